//! Numbers in columns, each table with a button that copies it.

use egui::{Align, Align2, Color32, FontId, Label, Layout, Rect, Response, RichText, Sense, Ui, WidgetInfo, vec2};
use glam::Mat4;
use lucide_icons::Icon;

use crate::editor::matrices::{brief, numbers_text};
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{Workspace, widgets};

const CELL_WIDTH: f32 = 53.0;
const LINE_HEIGHT: f32 = 20.0;
const PADDING: f32 = 6.0;
pub(super) const MATRIX_WIDTH: f32 = 4.0 * CELL_WIDTH + PADDING;
/// Of a table with a name and four numbers in each row.
pub(super) const TABLE_WIDTH: f32 = 400.0;
const NAME_WIDTH: f32 = 104.0;

/// A part of a page, which stands beside the others.
pub(super) fn column(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 1.0;
        contents(ui);
    });
}

/// A row with `contents` at its left and a copy button at its right. Tells whether that was clicked.
pub(super) fn heading(ui: &mut Ui, copy: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ROW_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            let clicked = widgets::icon_button(ui, Icon::Copy, copy).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), contents);
            clicked
        },
    );
    row.inner
}

pub(super) fn title(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).strong()).truncate());
}

/// Numbers that are the identity's are dimmed, so that the eye goes to what the matrix does.
pub(super) fn matrix(workspace: &mut Workspace, ui: &mut Ui, name: &str, matrix: Mat4) {
    let (notation, colors) = (workspace.preferences.notation, theme::colors(ui));
    if heading(ui, &format!("Copy “{name}”"), |ui| title(ui, name)) {
        super::copy_matrix(workspace, matrix);
    }
    let (rect, response) = ui.allocate_exact_size(vec2(MATRIX_WIDTH, 4.0 * LINE_HEIGHT + PADDING), Sense::hover());
    ui.painter().rect_filled(rect, theme::ROUNDING, colors.well);
    let rows = notation.rows(matrix).map(|row| row.map(brief));
    for (row, column) in (0..16).map(|cell| (cell / 4, cell % 4)) {
        let text = &rows[row][column];
        let is_plain = text == if row == column { "1" } else { "0" };
        let place = rect.min + vec2((column + 1) as f32 * CELL_WIDTH, (row as f32 + 0.5) * LINE_HEIGHT + PADDING / 2.0);
        number(ui, place, text, 11.0, if is_plain { colors.weak.gamma_multiply(0.8) } else { colors.strong });
    }
    let spoken = || format!("{name}: {}", rows.each_ref().map(|row| row.join(" ")).join("; "));
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, spoken()));
    response.on_hover_ui(|ui| _ = ui.add(Label::new(RichText::new(notation.text(matrix)).monospace()).extend()));
}

fn number(ui: &Ui, right: egui::Pos2, text: &str, size: f32, color: Color32) {
    ui.painter().text(right, Align2::RIGHT_CENTER, text, FontId::monospace(size), color);
}

/// Where the numbers of a table's row go.
pub(super) fn cell(row: Rect, index: usize) -> Rect {
    let width = (TABLE_WIDTH - NAME_WIDTH) / 4.0;
    Rect::from_min_size(row.min + vec2(NAME_WIDTH + width * index as f32, 0.0), vec2(width, row.height()))
}

pub(super) fn row_name(ui: &Ui, row: Rect, name: &str) {
    let painter = ui.painter().with_clip_rect(row.with_max_x(row.left() + NAME_WIDTH));
    let left = row.left_center() + vec2(PADDING, 0.0);
    painter.text(left, Align2::LEFT_CENTER, name, FontId::proportional(13.0), theme::colors(ui).text);
}

pub(super) fn row_number(ui: &Ui, row: Rect, index: usize, text: &str, color: Color32) {
    number(ui, cell(row, index).right_center() - vec2(PADDING, 0.0), text, 12.0, color);
}

/// The names of a table's columns; the first three are the axes.
pub(super) fn column_names(ui: &mut Ui, last: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let colors = theme::colors(ui);
    for (index, name) in ["x", "y", "z", last].into_iter().enumerate() {
        let color = colors.axes.get(index).copied().unwrap_or(colors.weak);
        row_number(ui, rect, index, name, color);
    }
}

/// A named row of up to four numbers. With none, it shows that there is no answer.
pub(super) struct Row<'a> {
    pub name: &'a str,
    pub help: &'a str,
    pub numbers: Vec<f32>,
}

impl Row<'_> {
    /// `chosen` makes it a button, and says whether it is the one that is pressed.
    pub fn show(&self, ui: &mut Ui, chosen: Option<bool>) -> Response {
        let sense = if chosen.is_some() { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), sense);
        let colors = theme::colors(ui);
        if chosen == Some(true) || (chosen.is_some() && (response.hovered() || response.has_focus())) {
            ui.painter().rect_filled(
                rect,
                theme::ROUNDING,
                if chosen == Some(true) { colors.selected } else { colors.field },
            );
        }
        row_name(ui, rect, self.name);
        let mut texts: Vec<String> = self.numbers.iter().copied().map(brief).collect();
        if texts.is_empty() {
            texts.push("none".into());
        }
        for (index, text) in texts.iter().enumerate() {
            row_number(ui, rect, index, text, colors.strong);
        }
        let spoken = || format!("{}: {}", self.name, texts.join(" "));
        response.widget_info(|| match chosen {
            Some(chosen) => WidgetInfo::selected(egui::Role::Button, true, chosen, spoken()),
            None => WidgetInfo::labeled(egui::Role::Label, true, spoken()),
        });
        response.on_hover_ui(|ui| {
            ui.label(self.help);
            ui.monospace(numbers_text(&self.numbers));
        })
    }
}

pub(super) fn copy_rows(workspace: &mut Workspace, rows: &[Row]) {
    let line = |row: &Row| {
        format!("{}: {}", row.name, if row.numbers.is_empty() { "none".into() } else { numbers_text(&row.numbers) })
    };
    workspace.context.copy_text(rows.iter().map(line).collect::<Vec<_>>().join("\n"));
    workspace.announce("Copied the table.");
}

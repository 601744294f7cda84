//! The layout of a form: sections, an aligned label column, and equal cells.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Atom, Button, Id, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use crate::ui::theme::{self, ROW_HEIGHT};

const LABEL_WIDTH: f32 = 88.0;
const GAP: f32 = 3.0;

/// A heading that folds what is under it.
pub fn section(ui: &mut Ui, title: &str, starts_open: bool, body: impl FnOnce(&mut Ui)) {
    if section_with(ui, title, starts_open, |_| {}) {
        body(ui);
    }
}

/// A heading with tools at its right. Tells whether it is unfolded.
pub fn section_with(ui: &mut Ui, title: &str, starts_open: bool, tools: impl FnOnce(&mut Ui)) -> bool {
    let mut state =
        CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(("section", title)), starts_open);
    ui.add(egui::Separator::default().spacing(5.0).grow(8.0));
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        tools(ui);
        let chevron = super::icon(if state.is_open() { Icon::ChevronDown } else { Icon::ChevronRight }).weak();
        let heading = Button::new((chevron, RichText::new(title).strong(), Atom::grow())).frame(false).truncate();
        let size = vec2(ui.available_width().max(0.0), ROW_HEIGHT);
        let heading = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(heading.min_size(size))).inner;
        if heading.accessible_name(format!("{title} section")).clicked() {
            state.toggle(ui);
        }
    });
    state.store(ui.ctx());
    state.is_open()
}

/// A row of the form: `contents` gets the room to the right of the label column.
///
/// Its ids come from `label` alone, so that rows which come and go above it cannot end a drag in it.
pub fn labelled<R>(ui: &mut Ui, label: &str, help: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width().max(0.0), ROW_HEIGHT), Sense::hover());
    let (left, right) = row.split_left_right_at_x(row.left() + LABEL_WIDTH.min(row.width() * 0.4));
    let id = ui.make_persistent_id(("row", label, help));
    let text = child(ui, id.with("label"), left)
        .add(Label::new(RichText::new(label).color(theme::colors(ui).weak)).truncate());
    if !help.is_empty() {
        text.on_hover_text(help);
    }
    contents(&mut child(ui, id, right))
}

/// Cuts the room that is left in a row into `count` equal cells.
pub fn cells(ui: &mut Ui, count: usize, mut cell: impl FnMut(&mut Ui, usize)) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width().max(0.0), ROW_HEIGHT), Sense::hover());
    let step = (room.width() + GAP) / count as f32;
    for index in 0..count {
        let left = room.left() + step * index as f32;
        let rect = Rect::from_x_y_ranges(left.round()..=(left + step - GAP).round().max(left.round()), room.y_range());
        let id = ui.unique_id().with(("cell", room.top() as i32 - ui.max_rect().top() as i32, index));
        cell(&mut child(ui, id, rect), index);
    }
}

fn child(ui: &mut Ui, id: Id, rect: Rect) -> Ui {
    let mut child =
        ui.new_child(UiBuilder::new().scope_id(id).max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    child.shrink_clip_rect(rect.expand(1.0));
    child.spacing_mut().item_spacing.x = GAP;
    child
}

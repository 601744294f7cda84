//! The grid of thumbnails. Only the rows in sight are laid out, or decoded.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Key, Modifiers, Rect, ScrollArea, Sense, Ui, Vec2, pos2, vec2};
use lucide_icons::Icon;

use super::{AssetBrowser, dragging};
use crate::assets::Listed;
use crate::ui::widgets::{self, picture};
use crate::ui::{Workspace, theme};

const TILE: Vec2 = vec2(92.0, 92.0);
const MARGIN: f32 = 6.0;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let catalogue = &workspace.asset_browser.catalogue;
    let (listing, shown) = (catalogue.listing().clone(), catalogue.shown().clone());
    if shown.is_empty() {
        return widgets::empty_panel(ui, Icon::Search, "No file matches.");
    }
    let width = ui.available_width() - 2.0 * MARGIN;
    let columns = ((width / TILE.x) as usize).max(1);
    let size = vec2((width / columns as f32).floor().max(1.0), TILE.y);

    let grid =
        ui.interact(ui.available_rect_before_wrap(), ui.make_persistent_id("files"), Sense::focusable_noninteractive());
    grid.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Grid, true, "Files"));
    widgets::hold_arrow_keys(&grid);
    let files = |place: usize| &listing.files[shown[place]];
    let walked_to = grid.has_focus().then(|| walk(workspace, ui, shown.len(), columns, files)).flatten();

    ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, in_sight| {
        let origin = ui.max_rect().min + vec2(MARGIN, 0.0);
        let rect = |place: usize| {
            Rect::from_min_size(origin + vec2((place % columns) as f32, (place / columns) as f32) * size, size)
        };
        ui.set_height(shown.len().div_ceil(columns) as f32 * size.y);
        let [first, last] = [in_sight.top(), in_sight.bottom() + size.y].map(|y| (y / size.y) as usize * columns);
        for place in first..last.min(shown.len()) {
            if tile(workspace, ui, rect(place), files(place)) {
                grid.request_focus();
            }
        }
        if let Some(place) = walked_to {
            ui.scroll_to_rect(rect(place), None);
        }
    });
}

/// The arrow keys choose a file, and Enter adds it. Tells where the choice has moved to.
fn walk<'a>(
    workspace: &mut Workspace,
    ui: &Ui,
    count: usize,
    columns: usize,
    files: impl Fn(usize) -> &'a Listed,
) -> Option<usize> {
    let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    if let Some(path) = workspace.asset_browser.chosen.clone().filter(|_| pressed(Key::Enter)) {
        dragging::add(workspace, &path, None);
    }
    let row = columns as isize;
    let moves = [(Key::ArrowLeft, -1), (Key::ArrowRight, 1), (Key::ArrowUp, -row), (Key::ArrowDown, row)];
    let (_, step) = moves.into_iter().find(|&(key, _)| pressed(key))?;
    let chosen = &mut workspace.asset_browser.chosen;
    let from = (0..count).find(|&place| Some(&files(place).path) == chosen.as_ref());
    let place = from.map_or(0, |from| from.saturating_add_signed(step).min(count - 1));
    *chosen = Some(files(place).path.clone());
    Some(place)
}

/// Tells whether it was clicked.
fn tile(workspace: &mut Workspace, ui: &Ui, rect: Rect, file: &Listed) -> bool {
    let Workspace { asset_browser: AssetBrowser { catalogue, chosen, .. }, graphics, status, .. } = workspace;
    let (name, colors, rect) = (file.path.file_name(), theme::colors(ui), rect.shrink(1.0));
    // The grid as a whole takes the keyboard's focus.
    let response = ui.interact(rect, ui.make_persistent_id(&file.path), Sense::CLICK | Sense::DRAG);
    let is_chosen = chosen.as_ref() == Some(&file.path);
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::GridCell, true, is_chosen, &name));
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(rect, theme::ROUNDING, if is_chosen { colors.selected } else { colors.field });
    }

    let (well, caption) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - 19.0);
    let glyph = |at, align, icon: Icon, size, color| {
        ui.painter().text(at, align, icon.unicode(), theme::icon_font(size), color)
    };
    let users = catalogue.users(&file.path);
    ui.painter().rect_filled(well, 3.0, colors.well);
    let mut cargo = dragging::Cargo { path: file.path.clone(), play: None, texture: None };
    match catalogue.tile(file, graphics.renderer.gpu(), ui.ctx()) {
        Some(Ok(tile)) => {
            let fitted = picture::fit(tile.texture.size_vec2(), well);
            picture::checkerboard(ui, ui.painter(), fitted);
            ui.painter().image(tile.texture.id(), fitted, picture::WHOLE, egui::Color32::WHITE);
            (cargo.play, cargo.texture) = (tile.about.play.clone(), Some(tile.texture.clone()));
        }
        Some(Err(_)) => _ = glyph(well.center(), Align2::CENTER_CENTER, Icon::TriangleAlert, 22.0, colors.warning),
        None => {}
    }
    let badges = [(users > 0, Icon::Check, 1.0), (cargo.play.is_some(), Icon::Play, -1.0)];
    for (_, icon, side) in badges.into_iter().filter(|(applies, ..)| *applies) {
        let at = pos2(well.center().x + side * (well.width() / 2.0 - 8.0), well.top() + 8.0);
        ui.painter().circle_filled(at, 7.0, colors.panel);
        glyph(at, Align2::CENTER_CENTER, icon, 10.0, if side > 0.0 { colors.good } else { colors.text });
    }
    let color = if file.on_disk.is_some() { colors.text } else { colors.warning };
    let mut text = LayoutJob::simple_singleline(name.to_string(), FontId::proportional(11.5), color);
    text.wrap = TextWrapping::truncate_at_width(caption.width());
    let text = ui.painter().layout_job(text);
    ui.painter().galley(caption.center_top() + vec2(-text.size().x / 2.0, 2.0), text, color);

    if response.hovered() {
        status.hint = "Drag it into the viewport, or double-click to add it.".into();
    }
    if response.clicked() || response.drag_started() {
        *chosen = Some(file.path.clone());
    }
    if file.on_disk.is_some() {
        response.dnd_set_drag_payload(cargo);
        if response.double_clicked() {
            dragging::add(workspace, &file.path, None);
        }
    }
    response.on_hover_ui(|ui| _ = ui.label(file.path.to_string())).clicked()
}

//! Dragging rows to reorder and reparent them.

use egui::{CursorIcon, DragAndDrop, Rect, Stroke, StrokeKind, Ui, vec2};

use super::row::indent;
use crate::scene::Place;
use crate::ui::Workspace;
use crate::ui::theme::{self, ROW_HEIGHT};

/// The selection is being dragged from the hierarchy.
pub(super) struct DraggedNodes;

/// `all` is the rectangle of every row, on screen or not.
pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, all: Rect, least_depth: u32) {
    let pointer = ui.ctx().pointer_latest_pos().filter(|&pointer| ui.clip_rect().contains(pointer));
    let Some(pointer) = pointer.filter(|_| DragAndDrop::has_payload_of_type::<DraggedNodes>(ui.ctx())) else { return };
    workspace.status.hint =
        "Drop on a row to parent, or between rows to reorder. Nothing moves; hold Shift to keep the numbers instead."
            .into();
    scroll_near_edges(ui, pointer.y);

    let Workspace { editor, hierarchy: panel, .. } = workspace;
    let (scene, along) = (editor.scene(), ((pointer.y - all.top()) / ROW_HEIGHT).max(0.0));
    let index = (along as usize).min(panel.outline.rows().len());
    let rect = Rect::from_min_size(all.min + vec2(0.0, index as f32 * ROW_HEIGHT), vec2(all.width(), ROW_HEIGHT));
    // The line's height and depth; none for a drop into the row.
    let (place, line) = match panel.outline.rows().get(index).filter(|row| scene.contains(row.key)) {
        None => (Place::default(), Some((rect.top(), 0))),
        Some(row) if along.fract() < 0.25 => {
            (Place { before: Some(row.key), ..scene.place(row.key) }, Some((rect.top(), row.depth)))
        }
        Some(row) if along.fract() < 0.75 => (Place::last_in(Some(row.key)), None),
        Some(row) => match scene.children(Some(row.key)).next().filter(|_| panel.outline.is_open(row.key)) {
            Some(first) => (Place { parent: Some(row.key), before: Some(first) }, Some((rect.bottom(), row.depth + 1))),
            None => (scene.place(row.key), Some((rect.bottom(), row.depth))),
        },
    };
    if std::iter::successors(place.parent, |&key| scene.parent(key)).any(|key| editor.selection().contains(key)) {
        return ui.set_cursor_icon(CursorIcon::NotAllowed);
    }
    let stroke = Stroke::new(2.0, theme::colors(ui).accent);
    match line {
        Some((y, depth)) => {
            ui.painter().hline(indent(rect, depth.saturating_sub(least_depth)) + 14.0..=rect.right() - 4.0, y, stroke)
        }
        None => ui.painter().rect_stroke(rect.shrink2(vec2(3.0, 0.0)), theme::ROUNDING, stroke, StrokeKind::Inside),
    };
    if ui.input(|input| input.pointer.primary_released()) {
        DragAndDrop::clear_payload(ui.ctx());
        let (roots, stay_put) = (editor.selection().roots(scene), !ui.input(|input| input.modifiers.shift));
        let label = if roots.iter().all(|&root| scene.parent(root) == place.parent) { "Reorder" } else { "Reparent" };
        place.parent.into_iter().for_each(|parent| panel.outline.set_open(parent, true));
        workspace.perform(label, move |editing| editing.reparent(&roots, place, stay_put));
    }
}

fn scroll_near_edges(ui: &Ui, y: f32) {
    let calm = ui.clip_rect().y_range().shrink(ROW_HEIGHT.min(ui.clip_rect().height() / 3.0));
    let beyond = calm.clamp(y) - y;
    if beyond != 0.0 {
        ui.scroll_with_delta_animation(
            vec2(0.0, beyond * 30.0 * ui.input(|input| input.stable_dt.min(0.05))),
            egui::style::ScrollAnimation::none(),
        );
        ui.ctx().request_repaint();
    }
}

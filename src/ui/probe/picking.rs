//! Choosing the pixel in the viewport, and marking it there.

use egui::{Color32, CursorIcon, Key, Rect, StrokeKind, Ui};
use glam::{UVec2, Vec2};

use crate::ui::viewport::Stage;
use crate::ui::{Tab, Workspace};

/// Tells whether it has taken the left button.
pub(super) fn overlay(workspace: &mut Workspace, ui: &Ui, stage: &Stage) -> bool {
    let was_picking = workspace.probe.is_picking;
    if was_picking {
        pick(workspace, ui, stage);
    }
    if let Some(pixel) = workspace.probe.pixel().filter(|_| workspace.is_visible(Tab::Probe)) {
        mark(workspace, stage, pixel);
    }
    was_picking
}

fn pick(workspace: &mut Workspace, ui: &Ui, stage: &Stage) {
    let (viewpoint, settings) = (&workspace.editor.viewpoint, workspace.editor.scene().settings());
    let on_canvas = |point: &Vec2| point.cmpge(Vec2::ZERO).all() && point.cmplt(settings.canvas.as_vec2()).all();
    let point = stage.pointer().and_then(|pixel| viewpoint.canvas_point(settings, pixel)).filter(on_canvas);
    let (probe, aim) = (&mut workspace.probe, point.map(|point| point.as_uvec2()));
    let is_chosen = stage.response.clicked() || stage.response.drag_stopped_by(egui::PointerButton::Primary);
    if is_chosen && aim.is_some() {
        (probe.pin, probe.is_picking) = (aim, false);
    } else if ui.input(|input| input.key_pressed(Key::Escape)) || viewpoint.canvas_corners(settings).is_none() {
        probe.is_picking = false;
    } else if stage.response.hovered() {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let aim = aim.filter(|_| probe.is_picking);
    if std::mem::replace(&mut probe.aim, aim) != aim {
        ui.ctx().request_repaint();
    }
    if probe.is_picking {
        let at = stage.rect.center_bottom() - egui::vec2(0.0, 8.0);
        stage.label(at, egui::Align2::CENTER_BOTTOM, "Click a pixel to pin it. Escape cancels.");
    }
}

/// A frame round the pixel and four ticks towards it, in black and white so that they show on anything.
fn mark(workspace: &Workspace, stage: &Stage, pixel: UVec2) {
    let (viewpoint, settings) = (&workspace.editor.viewpoint, workspace.editor.scene().settings());
    let Some([corner, _]) = viewpoint.canvas_corners(settings) else { return };
    let zoom = viewpoint.canvas_view(settings).zoom;
    let centre = stage.position(corner + (pixel.as_vec2() + 0.5) * zoom);
    let side = (zoom / stage.scale).max(5.0);
    for (width, color) in [(3.0, Color32::BLACK), (1.0, Color32::WHITE)] {
        let frame = Rect::from_center_size(centre, egui::Vec2::splat(side + 3.0));
        stage.painter.rect_stroke(frame, 0.0, (width, color), StrokeKind::Middle);
        for way in [egui::Vec2::LEFT, egui::Vec2::RIGHT, egui::Vec2::UP, egui::Vec2::DOWN] {
            stage.painter.line_segment([3.0, 10.0].map(|far| centre + way * (side / 2.0 + far)), (width, color));
        }
    }
}

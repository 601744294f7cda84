//! Panning, zooming and orbiting.

use egui::{CursorIcon, PointerButton};
use glam::{Vec2, Vec3};

use super::Stage;
use crate::editor::Looking;
use crate::ui::Workspace;

const DEGREES_PER_POINT: f32 = 0.4;

/// Tells whether the left button is taken.
pub(super) fn navigate(workspace: &mut Workspace, stage: &Stage) -> bool {
    let (response, editor) = (&stage.response, &mut workspace.editor);
    let (settings, before) = (editor.scene().settings().clone(), editor.viewpoint);
    let modifiers = response.ctx.input(|input| input.modifiers);
    // For a trackpad, which has no other button to drag with.
    let takes_left = modifiers.alt && !editor.has_gesture();
    let turns =
        response.dragged_by(PointerButton::Secondary) || (takes_left && response.dragged_by(PointerButton::Primary));
    let travel = Vec2::new(response.drag_delta().x, response.drag_delta().y);
    if turns && editor.viewpoint.looking == Looking::Around && !modifiers.shift {
        editor.viewpoint.orbit.turn(travel * Vec2::new(-1.0, 1.0) * DEGREES_PER_POINT);
    } else if turns || response.dragged_by(PointerButton::Middle) {
        editor.viewpoint.pan(&settings, travel * stage.scale);
        response.ctx.set_cursor_icon(CursorIcon::Grabbing);
    }
    if let Some(pixel) = stage.pointer().filter(|_| response.hovered()) {
        let factor = response.ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 220.0).exp());
        if factor != 1.0 {
            editor.viewpoint.zoom(&settings, factor, pixel);
        }
    }
    if editor.viewpoint != before {
        editor.refresh();
    }
    takes_left
}

pub(super) fn describe_pointer(workspace: &mut Workspace, stage: &Stage) {
    let Some(pixel) = stage.pointer() else { return };
    let (viewpoint, settings) = (&workspace.editor.viewpoint, workspace.editor.scene().settings());
    let on_plane = |normal| stage.view.point_on_plane(pixel, Vec3::ZERO, normal);
    workspace.status.readout = match viewpoint.canvas_point(settings, pixel) {
        Some(_) if viewpoint.is_2d(settings) => {
            on_plane(Vec3::Z).map(|at| format!("X {:.0}  Y {:.0}", at.x.floor(), at.y.floor()))
        }
        Some(at) => Some(format!("pixel {:.0}, {:.0}", at.x.floor(), at.y.floor())),
        None => on_plane(Vec3::Y).map(|at| format!("ground X {:.2}  Z {:.2}", at.x, at.z)),
    }
    .unwrap_or_default();
}

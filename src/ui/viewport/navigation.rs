//! Panning, zooming and orbiting.

use egui::{CursorIcon, PointerButton};
use glam::{Vec2, Vec3};

use super::Stage;
use crate::editor::Looking;
use crate::editor::tools::{Ruler, turn_view};
use crate::ui::Workspace;

/// Tells whether the left button is taken.
pub(super) fn navigate(workspace: &mut Workspace, stage: &Stage) -> bool {
    let (response, editor) = (&stage.response, &mut workspace.editor);
    let (settings, before) = (editor.scene().settings().clone(), editor.viewpoint);
    let modifiers = response.ctx.input(|input| input.modifiers);
    // For a trackpad, which has no other button to drag with.
    let takes_left = modifiers.alt && !editor.has_gesture() && workspace.viewport.tools.is_idle();
    let turns =
        response.dragged_by(PointerButton::Secondary) || (takes_left && response.dragged_by(PointerButton::Primary));
    let travel = Vec2::new(response.drag_delta().x, response.drag_delta().y);
    if turns && editor.viewpoint.looking == Looking::Around && !modifiers.shift {
        turn_view(editor, travel);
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
    let on_ground = || stage.view.point_on_plane(pixel, Vec3::ZERO, Vec3::Y);
    workspace.status.readout = match viewpoint.canvas_point(settings, pixel) {
        Some(_) if viewpoint.is_2d(settings) => {
            let y_down = workspace.preferences.tools.y_down;
            let from = if y_down { " from the top left" } else { "" };
            let rulers = Ruler::pair(&workspace.editor, y_down);
            rulers.map(|[x, y]| format!("X {}  Y {}{from}", x.reading(pixel.x), y.reading(pixel.y)))
        }
        Some(at) => Some(format!("pixel {:.0}, {:.0}", at.x.floor(), at.y.floor())),
        None => on_ground().map(|at| format!("ground X {:.2}  Z {:.2}", at.x, at.z)),
    }
    .unwrap_or_default();
}

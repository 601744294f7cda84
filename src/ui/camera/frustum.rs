//! The scene's camera, seen from outside.

use egui::{Align2, Color32, Ui};
use glam::Vec3;
use lucide_icons::Icon;

use crate::editor::Frustum;
use crate::scene::Camera;
use crate::ui::viewport::Stage;
use crate::ui::{Workspace, theme};

const MARKER_RADIUS: f32 = 11.0;

pub(super) fn show(workspace: &mut Workspace, ui: &Ui, stage: &Stage) {
    let settings = workspace.editor.scene().settings();
    let frustum = Frustum::of(settings);
    let line = |from, to, strength: f32| {
        // The dark line beneath keeps it visible on a pale background.
        stage.line(from, to, (2.5, Color32::BLACK.gamma_multiply(strength * 0.3)));
        stage.line(from, to, (1.0, Color32::from_gray(225).gamma_multiply(strength)));
    };
    let ring = |corners: &[Vec3; 4], strength| {
        (0..4).for_each(|index| line(corners[index], corners[(index + 1) % 4], strength));
    };
    let canvas = frustum.section(frustum.focus.clamp(frustum.near, frustum.far));
    ring(&canvas, 0.7);
    // Its depth is 20,000 pixels, so the canvas is all of it that tells anything.
    if settings.camera == Camera::Flat {
        return;
    }
    let [near, far] = [frustum.near, frustum.far].map(|distance| frustum.section(distance));
    ring(&near, 0.7);
    ring(&far, 0.15);
    for corner in 0..4 {
        line(near[corner], canvas[corner], 0.55);
        line(canvas[corner], far[corner], 0.15);
    }
    // A roof on the top edge says which way is up.
    let [bottom_left, _, top_right, top_left] = canvas;
    let (middle, across, up) = (top_left.midpoint(top_right), top_right - top_left, top_left - bottom_left);
    for eave in [-0.05, 0.05] {
        line(middle + across * eave, middle + up * 0.08, 0.7);
    }

    // Seen from the camera itself, the eye is anywhere and nowhere.
    let is_in_sight = stage.view.project(frustum.eye).is_some_and(|screen| screen.z >= 0.0);
    let is_at_view = frustum.axes[2].abs_diff_eq(stage.view.forward(), 1e-3);
    let inside = stage.rect.shrink(MARKER_RADIUS);
    if let Some(eye) = stage.project(frustum.eye).filter(|&eye| is_in_sight && !is_at_view && inside.contains(eye)) {
        marker(workspace, ui, stage, eye);
    }
}

fn marker(workspace: &mut Workspace, ui: &Ui, stage: &Stage, eye: egui::Pos2) {
    let response = super::spot(ui, eye, MARKER_RADIUS, "The scene's camera");
    let color = Color32::from_gray(if response.hovered() || response.has_focus() { 255 } else { 200 });
    stage.painter.circle(eye, MARKER_RADIUS, Color32::from_black_alpha(200), (1.0, color));
    stage.painter.text(eye, Align2::CENTER_CENTER, Icon::Video.unicode(), theme::icon_font(13.0), color);
    if response.on_hover_text("The scene's camera. Click to edit it.").clicked() {
        super::edit_settings(workspace);
    }
}

//! The canvas's frame, and the grids.

use egui::{Color32, Rect, Stroke, StrokeKind};
use glam::{Vec2, Vec3};

use super::Stage;
use crate::editor::Looking;
use crate::scene::Camera;
use crate::ui::{Workspace, theme};

/// Points between lines, at the least.
const SPACING: f32 = 14.0;

/// The side of the ground grid's cells, if there is to be one. The presenter draws it, so that solids can hide it.
pub(super) fn ground_cell(workspace: &Workspace) -> Option<f32> {
    let (viewpoint, preferences) = (&workspace.editor.viewpoint, &workspace.preferences);
    let is_wanted = match viewpoint.looking {
        Looking::Around => !preferences.hide_ground,
        Looking::ThroughCamera => preferences.grid && workspace.editor.scene().settings().camera != Camera::Flat,
    };
    is_wanted.then(|| viewpoint.orbit.reach() / 8.0)
}

pub(super) fn paint(workspace: &Workspace, stage: &Stage) {
    let (viewpoint, settings) = (&workspace.editor.viewpoint, workspace.editor.scene().settings());
    let Some(corners) = viewpoint.canvas_corners(settings) else { return };
    let canvas = Rect::from_min_max(stage.position(corners[0]), stage.position(corners[1]));
    let points_per_unit = viewpoint.canvas_view(settings).zoom / stage.scale;
    if workspace.preferences.grid && viewpoint.is_2d(settings) {
        // While drags snap to a grid, that is the one to show.
        let snapping = &workspace.preferences.tools.snapping;
        let finest = if snapping.on && snapping.grid { snapping.cell(settings) } else { 1.0 };
        let spacing = if finest == 1.0 { SPACING } else { SPACING / 3.0 };
        let cell = finest * 10f32.powf((spacing / points_per_unit / finest).log10().ceil()).max(1.0);
        lines(stage, stage.rect, cell, Color32::from_rgba_unmultiplied(150, 150, 150, 50));
        lines(stage, stage.rect, cell * 10.0, Color32::from_rgba_unmultiplied(170, 170, 170, 90));
        let reach = 1e7;
        stage.line(Vec3::X * -reach, Vec3::X * reach, (1.0, theme::OVERLAY_AXES[0]));
        stage.line(Vec3::Y * -reach, Vec3::Y * reach, (1.0, theme::OVERLAY_AXES[1]));
    } else if viewpoint.is_2d(settings) && points_per_unit >= 12.0 {
        lines(stage, canvas.intersect(stage.rect), 1.0, Color32::from_rgba_unmultiplied(128, 128, 128, 60));
    }
    stage.painter.rect_stroke(canvas, 0.0, (1.0, Color32::from_gray(110)), StrokeKind::Outside);
}

/// Lines `cell` units of the world apart, across `area`.
fn lines(stage: &Stage, area: Rect, cell: f32, color: Color32) {
    let world = |position| stage.view.unproject(stage.pixel(position).extend(0.5)).truncate();
    let (first, last) = ((world(area.left_bottom()) / cell).ceil(), (world(area.right_top()) / cell).floor());
    let stroke = Stroke::new(1.0 / stage.scale, color);
    for axis in 0..2 {
        for step in 0..((last - first)[axis] + 1.0).min(1000.0) as i32 {
            let Some(at) = stage.project((Vec2::AXES[axis] * (first[axis] + step as f32) * cell).extend(0.0)) else {
                continue;
            };
            if axis == 0 {
                stage.painter.vline(at.x, area.y_range(), stroke)
            } else {
                stage.painter.hline(area.x_range(), at.y, stroke)
            };
        }
    }
}

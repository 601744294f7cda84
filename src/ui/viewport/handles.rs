//! Paints what the tools describe: handles, guides and the selection box.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, vec2};
use glam::Vec2;

use super::Stage;
use crate::editor::tools::{Feedback, Handle, Shape};
use crate::ui::{Workspace, theme};

const ACTIVE: Color32 = Color32::from_rgb(255, 232, 92);
const PLAIN: Color32 = Color32::from_gray(245);
const GUIDE: Color32 = Color32::from_rgb(255, 84, 214);
/// Beneath every line, so that it shows over art of its own colour.
const RIM: Color32 = Color32::from_black_alpha(150);

pub(super) fn paint(workspace: &mut Workspace, stage: &Stage) {
    let active = super::tools::active_handle(workspace, stage);
    let (editor, tools) = (&workspace.editor, &mut workspace.viewport.tools);
    if let Some(Shape::Arcs(arcs)) = tools.orbit_path(editor) {
        for arc in arcs {
            stage.painter.line(positions(stage, &arc), (1.0, theme::OVERLAY_SELECTION.gamma_multiply(0.45)));
        }
    }
    let is_dragging = tools.feedback().is_some();
    for grip in tools.grips(editor) {
        let is_active = active == Some(grip.handle);
        let color = if is_active { ACTIVE } else { grip.handle.axis().map_or(PLAIN, |axis| theme::OVERLAY_AXES[axis]) };
        // During a drag the others only hide the art, but for the points that a pivot can land on.
        if is_active || !is_dragging || matches!(grip.handle, Handle::PivotSpot(_) | Handle::Pivot(_)) {
            shape(stage, &grip.shape, color);
        }
    }
    if let Some(corners) = tools.selection_box() {
        let (rect, color) = (Rect::from_points(&positions(stage, &corners)), theme::OVERLAY_SELECTION);
        stage.painter.rect(rect, 0.0, color.gamma_multiply(0.12), (1.0, color), StrokeKind::Inside);
    }
    if let Some(shown) = tools.feedback() {
        feedback(stage, shown);
    }
}

fn feedback(stage: &Stage, Feedback { text, guides, spokes }: &Feedback) {
    for (lines, color) in [(guides, GUIDE), (spokes, ACTIVE)] {
        lines.iter().for_each(|[from, to]| stage.line(from.as_vec3(), to.as_vec3(), (1.0, color)));
    }
    if let Some(pixel) = stage.pointer().filter(|_| !text.is_empty()) {
        let room = Rect::from_min_max(stage.rect.min, (stage.rect.max - vec2(170.0, 28.0)).max(stage.rect.min));
        stage.label(room.clamp(stage.position(pixel) + vec2(18.0, 18.0)), Align2::LEFT_TOP, text);
    }
}

fn positions(stage: &Stage, pixels: &[Vec2]) -> Vec<Pos2> {
    pixels.iter().map(|&pixel| stage.position(pixel)).collect()
}

fn shape(stage: &Stage, shape: &Shape, color: Color32) {
    let (painter, rim) = (&stage.painter, Stroke::new(1.0, Color32::from_black_alpha(210)));
    let line = |points: Vec<Pos2>, width: f32| {
        painter.line(points.clone(), (width + 1.5, RIM));
        painter.line(points, (width, color));
    };
    let square = |pixel, side| {
        let rect = Rect::from_center_size(stage.position(pixel), egui::Vec2::splat(side));
        painter.rect(rect, 1.0, color, rim, StrokeKind::Outside);
    };
    let circle = |pixel, radius| {
        painter.circle_stroke(stage.position(pixel), radius, (3.5, RIM));
        painter.circle_stroke(stage.position(pixel), radius, (2.0, color));
    };
    match shape {
        Shape::Arrow(ends) => {
            let [from, to] = ends.map(|pixel| stage.position(pixel));
            let along = (to - from).normalized();
            let (base, across) = (to - along * 7.0, along.rot90() * 5.5);
            line(vec![from, base], 2.0);
            painter.add(egui::Shape::convex_polygon(vec![to + along * 7.0, base - across, base + across], color, rim));
        }
        Shape::Rod(ends) => {
            line(positions(stage, ends), 2.0);
            square(ends[1], 9.0);
        }
        Shape::Patch(corners) => {
            painter.add(egui::Shape::closed_line(positions(stage, corners), (3.0, RIM)));
            painter.add(egui::Shape::convex_polygon(
                positions(stage, corners),
                color.gamma_multiply(0.4),
                (1.2, color),
            ));
        }
        Shape::Square(pixel) => square(*pixel, 6.0),
        Shape::Dot(pixel) => drop(painter.circle(stage.position(*pixel), 3.5, color, rim)),
        Shape::Knob(pixel) => circle(*pixel, 7.5),
        Shape::Sight(pixel) => {
            circle(*pixel, 7.5);
            for direction in [egui::Vec2::RIGHT, egui::Vec2::UP, egui::Vec2::LEFT, egui::Vec2::DOWN] {
                line([8.0, 13.0].map(|distance| stage.position(*pixel) + direction * distance).into(), 1.5);
            }
        }
        Shape::Arcs(arcs) => arcs.iter().for_each(|arc| line(positions(stage, arc), 2.0)),
    }
}

//! The corner widget: the axes as the 3D view sees them, and the view's angles.

use egui::{Align2, Color32, FontId, Key, Pos2, Rect, Sense, Ui, WidgetInfo, vec2};
use glam::Vec2;

use super::{SIDES, axis_view, spot};
use crate::editor::Direction;
use crate::ui::viewport::Stage;
use crate::ui::{Workspace, theme};

const RADIUS: f32 = 44.0;
const ARM: f32 = 31.0;
const BALL: f32 = 8.0;
const DEGREES_PER_POINT: f32 = 1.0;

pub(super) fn show(workspace: &mut Workspace, ui: &Ui, stage: &Stage) {
    if stage.rect.size().min_elem() < RADIUS * 3.0 {
        return;
    }
    let centre = stage.rect.right_top() + vec2(-RADIUS - 14.0, RADIUS + 6.0);
    let [right, up, forward] = workspace.editor.viewpoint.orbit.axes();
    dial(workspace, ui, stage, centre);

    let mut sides = SIDES;
    // Far to near, so that the nearest is both on top and the one that is clicked.
    sides.sort_by(|a, b| b.0.vector().dot(forward).total_cmp(&a.0.vector().dot(forward)));
    for side in sides {
        let way = side.0.vector();
        let place = centre + vec2(way.dot(right), -way.dot(up)) * ARM;
        ball(workspace, ui, stage, [centre, place], if way.dot(forward) > 0.01 { 0.6 } else { 1.0 }, side);
    }
    super::light::show(workspace, ui, stage, centre - vec2(RADIUS + 32.0, RADIUS - 28.0));
    angles(workspace, ui, stage, centre + vec2(0.0, RADIUS + 3.0));
}

/// The disc behind the axes, which orbits the view when it is dragged.
fn dial(workspace: &mut Workspace, ui: &Ui, stage: &Stage, centre: Pos2) {
    let rect = Rect::from_center_size(centre, egui::Vec2::splat(RADIUS * 1.7));
    let response = ui.interact(rect, ui.make_persistent_id("compass"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "Orbit the view"));
    let is_lit = response.contains_pointer() || response.dragged();
    stage.painter.circle_filled(centre, RADIUS, Color32::from_black_alpha(if is_lit { 130 } else { 80 }));
    if response.dragged() {
        let travel = response.drag_delta();
        workspace.editor.viewpoint.orbit.turn(Vec2::new(-travel.x, travel.y) * DEGREES_PER_POINT);
    }
    response.on_hover_text("Drag to orbit, or click an axis to look from it.");
}

fn ball(
    workspace: &mut Workspace,
    ui: &Ui,
    stage: &Stage,
    [centre, place]: [Pos2; 2],
    strength: f32,
    entry @ (side, name, _): (Direction, &'static str, Key),
) {
    let response = spot(ui, place, BALL, name);
    let is_lit = response.hovered() || response.has_focus();
    let color = Color32::from_gray(30).lerp_to_gamma(theme::OVERLAY_AXES[side.axis()], strength);
    let rim = (1.5, if is_lit { Color32::WHITE } else { color });
    if side.is_positive() {
        stage.painter.line_segment([centre, place], (2.0, color));
        stage.painter.circle(place, BALL - 0.5, color, rim);
        stage.painter.text(place, Align2::CENTER_CENTER, side.letter(), FontId::monospace(11.0), Color32::BLACK);
    } else {
        stage.painter.circle(place, BALL - 2.0, Color32::from_gray(30).lerp_to_gamma(color, 0.25), rim);
    }
    let command = axis_view(entry);
    let help = format!("{name}, from {} ({})", side.name(), command.shortcut_text(ui.ctx()));
    if response.on_hover_text(help).clicked() {
        // It hides its opposite then, which a second click must be able to reach.
        let orbit = &mut workspace.editor.viewpoint.orbit;
        orbit.look_from(if orbit.looks_from(side) { side.opposite() } else { side });
    }
}

fn angles(workspace: &Workspace, ui: &Ui, stage: &Stage, top: Pos2) {
    let orbit = &workspace.editor.viewpoint.orbit;
    let angle = |degrees: f32| match workspace.preferences.radians {
        true => format!("{:.2}", (degrees.to_radians() * 100.0).round() / 100.0 + 0.0),
        false => format!("{}°", degrees.round() + 0.0),
    };
    let text = format!("θ {}  φ {}", angle(orbit.theta), angle(orbit.phi));
    let rect = stage.label(top, Align2::CENTER_TOP, &text);
    let response = ui.interact(rect, ui.make_persistent_id("angles"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &text));
    response
        .on_hover_text("θ is how far round the Y axis the eye is, from −Z towards +X. φ is how far above the ground.");
}

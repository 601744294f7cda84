//! The rulers along the top and the left of the canvas view.

use egui::epaint::TextShape;
use egui::{FontId, Rect, Ui, Vec2, vec2};

use super::Stage;
use crate::editor::tools::Ruler;
use crate::ui::{Workspace, theme};

const WIDTH: f32 = 16.0;
/// Points between numbers, at the least.
const SPACING: f32 = 56.0;

pub(super) fn paint(workspace: &Workspace, ui: &Ui, stage: &Stage) {
    let options = &workspace.preferences.tools;
    let Some(rulers) = Ruler::pair(&workspace.editor, options.y_down).filter(|_| options.rulers) else { return };
    let (colors, painter, corner) = (theme::colors(ui), &stage.painter, stage.rect.min);
    for (axis, ruler) in rulers.into_iter().enumerate() {
        let (along, across) = if axis == 0 { (Vec2::X, Vec2::Y) } else { (Vec2::Y, Vec2::X) };
        painter.rect_filled(Rect::from_min_size(corner, along * stage.rect.size() + across * WIDTH), 0.0, colors.panel);
        let tick = |pixel: f32, length: f32, color| {
            let foot = corner + along * (pixel.floor() + 0.5) / stage.scale + across * WIDTH;
            painter.line_segment([foot, foot - across * length], (1.0 / stage.scale, color));
        };
        for mark in ruler.marks(SPACING * stage.scale) {
            tick(mark.pixel, if mark.is_numbered { WIDTH } else { 3.0 }, colors.weak.gamma_multiply(0.6));
            if mark.is_numbered {
                let number = painter.layout_no_wrap(mark.value.to_string(), FontId::proportional(10.0), colors.weak);
                let (offset, degrees) = if axis == 0 { (vec2(3.0, 0.0), 0.0) } else { (vec2(0.0, -3.0), -90f32) };
                let place = corner + along * mark.pixel / stage.scale + offset;
                painter.add(TextShape::new(place, number, colors.weak).with_angle(degrees.to_radians()));
            }
        }
        if let Some(pointer) = stage.pointer() {
            tick(pointer[axis], WIDTH, colors.accent);
        }
    }
    painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(WIDTH)), 0.0, colors.panel);
}

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Stroke, Ui};
use glam::{Vec2, Vec3, Vec4};

use crate::scene::View;
use crate::ui::Workspace;

/// The viewport's picture as a surface for overlays: the way between the world, its pixels and egui's points.
pub struct Stage {
    pub rect: Rect,
    /// Physical pixels for each point.
    pub scale: f32,
    pub view: View,
    pub painter: Painter,
    pub response: Response,
}

impl Stage {
    pub(super) fn new(workspace: &Workspace, ui: &Ui, response: &Response) -> Self {
        let (rect, view) = (response.rect, workspace.editor.viewpoint.view(workspace.editor.scene().settings()));
        Self { rect, scale: ui.pixels_per_point(), view, painter: ui.painter_at(rect), response: response.clone() }
    }

    pub fn pixel(&self, position: Pos2) -> Vec2 {
        Vec2::new(position.x - self.rect.left(), position.y - self.rect.top()) * self.scale
    }

    pub fn position(&self, pixel: Vec2) -> Pos2 {
        self.rect.min + egui::vec2(pixel.x, pixel.y) / self.scale
    }

    /// None if the point is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        Some(self.position(self.view.project(point)?.truncate())).filter(|position| position.is_finite())
    }

    /// The pixel under the pointer, if that is over the viewport or dragging from it.
    pub fn pointer(&self) -> Option<Vec2> {
        Some(self.pixel(self.response.interact_pointer_pos().or(self.response.hover_pos())?))
    }

    /// A smooth line between two points of the world, cut to what is in sight.
    pub fn line(&self, from: Vec3, to: Vec3, stroke: impl Into<Stroke>) {
        let clip_from_world = self.view.clip_from_world();
        let [mut from, mut to] = [from, to].map(|point| clip_from_world * point.extend(1.0));
        // The near plane, and four just outside the sides.
        for plane in [
            Vec4::Z,
            Vec4::X + Vec4::W * 1.1,
            Vec4::W * 1.1 - Vec4::X,
            Vec4::Y + Vec4::W * 1.1,
            Vec4::W * 1.1 - Vec4::Y,
        ] {
            match (from.dot(plane), to.dot(plane)) {
                (a, b) if a >= 0.0 && b >= 0.0 => {}
                (a, b) if a >= 0.0 => to = from.lerp(to, a / (a - b)),
                (a, b) if b >= 0.0 => from = from.lerp(to, a / (a - b)),
                _ => return,
            }
        }
        let ends = [from, to].map(|clip| {
            self.position(self.view.screen_from_clip().project_point3(clip.truncate() / clip.w).truncate())
        });
        if ends.iter().all(|end| end.is_finite()) {
            self.painter.line_segment(ends, stroke);
        }
    }

    /// The edges between corners ordered as by [`box_corners`](crate::world::box_corners); four, if the box is flat.
    pub fn wire_box(&self, corners: [Vec3; 8], stroke: impl Into<Stroke>) {
        let (stroke, count) = (stroke.into(), if corners[..4] == corners[4..] { 4 } else { 8 });
        for (from, bit) in (0..count).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))) {
            if from & bit == 0 && from | bit < count {
                self.line(corners[from], corners[from | bit], stroke);
            }
        }
    }

    /// Text that can be read over any scene.
    pub fn label(&self, position: Pos2, anchor: Align2, text: &str) -> Rect {
        let galley = self.painter.layout_no_wrap(text.into(), FontId::proportional(12.5), Color32::from_gray(235));
        let rect = anchor.anchor_size(position, galley.size() + egui::vec2(14.0, 8.0));
        self.painter.rect_filled(rect, 4.0, Color32::from_black_alpha(170));
        self.painter.galley(rect.min + egui::vec2(7.0, 4.0), galley, Color32::WHITE);
        rect
    }
}

//! The surface on which a picture lies to be worked on. The wheel zooms, and the right or middle button pans.

use egui::{Align2, FontId, Painter, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use glam::UVec2;

use super::{SheetPanel, Subject, Tool};
use crate::assets::TexelRect;
use crate::assets::sheet::Frame;
use crate::scene::NodeKey;
use crate::ui::theme;
use crate::ui::widgets::picture;

const CAPTION_HEIGHT: f32 = 18.0;

#[derive(Default)]
pub(super) struct Table {
    /// What the zoom and the pan are of.
    showing: Option<(NodeKey, Tool)>,
    /// Times the size that just fits.
    zoom: f32,
    pan: Vec2,
}

/// A picture as it lies on the table in this frame.
pub(super) struct Laid {
    pub response: Response,
    pub painter: Painter,
    pub picture: Rect,
    points_per_texel: f32,
}

impl Laid {
    pub fn position(&self, texel: glam::Vec2) -> Pos2 {
        self.picture.min + vec2(texel.x, texel.y) * self.points_per_texel
    }

    pub fn texel(&self, position: Pos2) -> glam::Vec2 {
        glam::Vec2::new(position.x - self.picture.left(), position.y - self.picture.top()) / self.points_per_texel
    }

    pub fn rect(&self, TexelRect { corner, size }: TexelRect) -> Rect {
        Rect::from_min_max(self.position(corner.as_vec2()), self.position((corner + size).as_vec2()))
    }
}

pub(super) fn lay(panel: &mut SheetPanel, ui: &mut Ui, subject: &Subject, frame: &Frame, caption: &str) -> Laid {
    let (colors, room) = (theme::colors(ui), ui.available_rect_before_wrap().shrink2(vec2(8.0, 0.0)));
    let (above, well) = room.split_top_bottom_at_y(room.top() + CAPTION_HEIGHT + 4.0);
    let well = well.with_max_y((well.bottom() - 2.0).max(well.top()));
    ui.painter_at(above).text(
        above.left_center(),
        Align2::LEFT_CENTER,
        caption,
        FontId::proportional(12.0),
        colors.weak,
    );
    let response = ui.interact(well, ui.make_persistent_id("table"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "The sprite's picture"));

    let (table, showing) = (&mut panel.table, Some((subject.key, panel.tool)));
    if table.showing != showing {
        *table = Table { showing, zoom: 1.0, pan: Vec2::ZERO };
    }
    let UVec2 { x, y } = frame.rect.size;
    let fitted = picture::fit(vec2(x as f32, y as f32), well.shrink(8.0)).size().max(Vec2::splat(1e-3));
    table.steer(ui, &response, fitted, (64.0 * x as f32 / fitted.x).max(1.0));
    let rect = Rect::from_center_size(well.center() + table.pan, fitted * table.zoom);

    let painter = ui.painter_at(well);
    painter.rect_filled(well, theme::ROUNDING, colors.well);
    picture::checkerboard(ui, &painter, rect);
    panel.previews.large(frame, ui.ctx()).inspect(|preview| preview.paint(&painter, rect));
    Laid { response, painter, picture: rect, points_per_texel: rect.width() / x as f32 }
}

impl Table {
    fn steer(&mut self, ui: &Ui, response: &Response, fitted: Vec2, max_zoom: f32) {
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
            let (zoom, from_centre) = ((self.zoom * factor).clamp(1.0, max_zoom), pointer - response.rect.center());
            (self.pan, self.zoom) = (from_centre + (self.pan - from_centre) * zoom / self.zoom, zoom);
        }
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            self.pan += response.drag_delta();
        }
        let slack = fitted * (self.zoom - 1.0) / 2.0;
        self.pan = self.pan.clamp(-slack, slack);
    }
}

//! The fault under a magnifying glass, as it is and as each fix would leave it.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};
use image::{GenericImageView, Rgba, RgbaImage};

use super::{Cause, Finding, Fix, Patient, Shade};
use crate::assets::Picture;
use crate::assets::picture::bleed_edges;
use crate::scene::{Address, AlphaMode, Color, Filter};
use crate::world::Texture;

/// A square of a frame, in texels from its top left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub centre: Vec2,
    pub side: f32,
}

impl Finding {
    /// An opaque square of `side` pixels, over the backdrop on which the fault shows most.
    pub fn close_up(&self, fix: Option<Fix>, side: u32) -> RgbaImage {
        let mut patient = fix.map_or_else(|| self.patient.clone(), |fix| self.patient.treated(fix));
        let (frame, mut origin) = (patient.texture.rect.size.as_vec2(), Vec2::ZERO);
        if fix == Some(Fix::Alpha(AlphaMode::BleedOnLoad)) {
            (patient.texture, origin) = bled(&patient.texture, self.window);
        }
        // Under the glass, a mipmap's averaging looks like the Linear filter's.
        if matches!(self.cause, Cause::HiddenColor(_)) {
            patient.texture.filter = Filter::Linear;
        }
        let backdrop = match self.cause {
            Cause::HiddenColor(Shade::Dark) | Cause::MultipliedTwice => Color::rgb(176, 206, 235),
            Cause::HiddenColor(_) | Cause::NotPremultiplied => Color::rgb(36, 42, 56),
            Cause::IgnoredAlpha => Color::rgb(96, 120, 150),
        };
        let (space, blend) = (patient.space, patient.draw.gpu_blend());
        let behind = space.decode(backdrop);
        RgbaImage::from_fn(side, side, |x, y| {
            let at = self.window.centre + ((UVec2::new(x, y).as_vec2() + 0.5) / side as f32 - 0.5) * self.window.side;
            if at.cmplt(Vec2::ZERO).any() || at.cmpge(frame).any() {
                return Rgba(backdrop.0);
            }
            let source = patient.draw.source(patient.filtered(at - origin), space);
            Rgba(space.encode(blend.apply(source, behind)).opaque().0)
        })
    }
}

impl Patient {
    fn filtered(&self, at: Vec2) -> Vec4 {
        let texel = |at: Vec2| self.as_loaded(self.space.decode(self.texture.nearest(at)));
        if self.texture.filter == Filter::Point {
            return texel(at);
        }
        let low = (at - 0.5).floor();
        let weight = at - 0.5 - low;
        let row = |start: Vec2| texel(start).lerp(texel(start + Vec2::X), weight.x);
        row(low).lerp(row(low + Vec2::Y), weight.y)
    }
}

/// Only what the window shows, bled, and where that starts in the frame.
fn bled(texture: &Texture, window: Window) -> (Texture, Vec2) {
    let reach = window.side / 2.0 + 3.0;
    let (least, most) = ((window.centre - reach).as_uvec2(), (window.centre + reach).as_uvec2().min(texture.rect.size));
    let (corner, size) = (texture.rect.corner + least, most - least);
    let mut pixels = texture.picture.pixels().view(corner.x, corner.y, size.x, size.y).to_image();
    bleed_edges(&mut pixels);
    let picture = Arc::new(Picture::new(pixels));
    (Texture { rect: picture.whole(), picture, address: [Address::Clamp; 2], ..texture.clone() }, least.as_vec2())
}

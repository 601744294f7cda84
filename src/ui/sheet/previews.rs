//! A sheet's pictures as egui can paint them.

use egui::{Color32, Context, Painter, Rect, TextureHandle, TextureId, pos2};
use glam::Vec2;

use crate::assets::picture::shrink;
use crate::assets::sheet::Frame;
use crate::assets::{AssetId, OnDemand, TexelRect};
use crate::ui::widgets::picture;

const SMALL_SIDE: u32 = 96;
const MODEST_SIDE: u32 = 512;
/// What every graphics device can hold.
const LARGE_SIDE: u32 = 2048;

pub(super) struct Previews {
    /// Single frames, for the strip.
    small: OnDemand<(AssetId, TexelRect), TextureHandle>,
    /// Whole pictures: enough modest ones for an animation to play from, and a few large ones.
    modest: OnDemand<AssetId, TextureHandle>,
    large: OnDemand<AssetId, TextureHandle>,
}

impl Default for Previews {
    fn default() -> Self {
        Self { small: OnDemand::new(512), modest: OnDemand::new(128), large: OnDemand::new(12) }
    }
}

/// A texture, and the part of it that holds a frame.
#[derive(Clone, Copy)]
pub(super) struct Preview {
    pub texture: TextureId,
    pub part: Rect,
}

impl Preview {
    pub fn paint(self, painter: &Painter, rect: Rect) {
        painter.image(self.texture, rect, self.part, Color32::WHITE);
    }
}

impl Previews {
    pub fn is_busy(&self) -> bool {
        self.small.is_busy() || self.modest.is_busy() || self.large.is_busy()
    }

    pub fn small(&mut self, frame: &Frame, context: &Context) -> Option<Preview> {
        let make = || (upload(frame, frame.rect, SMALL_SIDE, context), picture::waker(context));
        let texture = self.small.get(&(frame.picture.id(), frame.rect), make)?.id();
        Some(Preview { texture, part: picture::WHOLE })
    }

    /// The small one stands in until it is ready.
    pub fn large(&mut self, frame: &Frame, context: &Context) -> Option<Preview> {
        let make = || (upload(frame, frame.picture.whole(), LARGE_SIDE, context), picture::waker(context));
        let kept = if frame.picture.size().max_element() <= MODEST_SIDE { &mut self.modest } else { &mut self.large };
        let Some(texture) = kept.get(&frame.picture.id(), make) else { return self.small(frame, context) };
        let place = |texel: glam::UVec2| {
            let Vec2 { x, y } = texel.as_vec2() / frame.picture.size().as_vec2();
            pos2(x, y)
        };
        let part = Rect::from_min_max(place(frame.rect.corner), place(frame.rect.corner + frame.rect.size));
        Some(Preview { texture: texture.id(), part })
    }
}

fn upload(frame: &Frame, rect: TexelRect, side: u32, context: &Context) -> impl FnOnce() -> TextureHandle + use<> {
    let (source, context) = (frame.picture.clone(), context.clone());
    move || picture::upload(&context, &shrink(&source, rect, side))
}

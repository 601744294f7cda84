use glam::{UVec2, Vec4};
use image::{GenericImage, GenericImageView, Rgba, RgbaImage};

use super::{Picture, TexelRect};
use crate::scene::{BlendSpace, Color};

/// All that decides what a frame's smaller copies hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mipmaps {
    /// Each frame gets a chain of its own, so that no level mixes in a neighbour.
    pub rect: TexelRect,
    pub space: BlendSpace,
    /// Colours count by their alpha, as they would if premultiplied first.
    pub weigh_by_alpha: bool,
}

impl Mipmaps {
    /// Each level's place in the chain's picture: the frame on the left, and its halvings in a column to its right.
    /// The shader finds them by the same rule.
    fn levels(self) -> impl Iterator<Item = TexelRect> {
        let width = self.rect.size.x;
        std::iter::successors(Some(TexelRect { corner: UVec2::ZERO, size: self.rect.size }), move |above| {
            let top = if above.corner.x == 0 { 0 } else { above.corner.y + above.size.y };
            let size = (above.size / 2).max(UVec2::ONE);
            (above.size != UVec2::ONE).then_some(TexelRect { corner: UVec2::new(width, top), size })
        })
    }

    pub(super) fn size(self) -> UVec2 {
        self.levels().fold(UVec2::ZERO, |size, level| size.max(level.corner + level.size))
    }

    pub(super) fn build(self, source: &Picture) -> Picture {
        let TexelRect { corner, size } = self.rect;
        let mut level = source.pixels().view(corner.x, corner.y, size.x, size.y).to_image();
        let mut chain = RgbaImage::new(self.size().x, self.size().y);
        let decoded: [f32; 256] = std::array::from_fn(|byte| self.space.decode(Color([byte as u8; 4])).x);
        for TexelRect { corner, size } in self.levels() {
            if corner != UVec2::ZERO {
                level = RgbaImage::from_fn(size.x, size.y, |x, y| self.average(&level, x * 2, y * 2, &decoded));
            }
            chain.copy_from(&level, corner.x, corner.y).expect("the chain was sized to hold every level");
        }
        Picture::new(chain)
    }

    fn average(self, above: &RgbaImage, x: u32, y: u32, decoded: &[f32; 256]) -> Rgba<u8> {
        let mut sum = Vec4::ZERO;
        for (x, y) in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] {
            let Rgba([red, green, blue, alpha]) = above[(x.min(above.width() - 1), y.min(above.height() - 1))];
            let alpha = f32::from(alpha) / 255.0;
            let color = glam::Vec3::from([red, green, blue].map(|byte| decoded[usize::from(byte)]));
            sum += (color * if self.weigh_by_alpha { alpha } else { 1.0 }).extend(alpha);
        }
        let weight = if self.weigh_by_alpha { sum.w.max(1e-6) } else { 4.0 };
        Rgba(self.space.encode((sum.truncate() / weight).extend(sum.w / 4.0)).0)
    }
}

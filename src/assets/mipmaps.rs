use glam::{UVec2, Vec4};
use image::RgbaImage;
use rayon::prelude::*;

use super::{Picture, TexelRect};
use crate::scene::{BlendSpace, Color};

type Texel = [u8; 4];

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
        let mut chain = RgbaImage::new(self.size().x, self.size().y);
        let decoded: [f32; 256] = std::array::from_fn(|byte| self.space.decode(Color([byte as u8; 4])).x);
        let mut level: Vec<&[Texel]> = rows(source.pixels(), self.rect).collect();
        let mut halved: Vec<Vec<Texel>>;
        for TexelRect { corner, size } in self.levels() {
            if corner != UVec2::ZERO {
                halved = (0..size.y as usize).into_par_iter().map(|y| self.halve(&level, y, &decoded)).collect();
                level = halved.iter().map(Vec::as_slice).collect();
            }
            let width = chain.width() as usize;
            let lines = chain.as_chunks_mut().0.par_chunks_mut(width).skip(corner.y as usize);
            lines.zip(&level).for_each(|(line, row)| line[corner.x as usize..][..row.len()].copy_from_slice(row));
        }
        Picture::new(chain)
    }

    /// One row of the level below `above`.
    fn halve(self, above: &[&[Texel]], y: usize, decoded: &[f32; 256]) -> Vec<Texel> {
        let [upper, lower] = [2 * y, 2 * y + 1].map(|y| above[y.min(above.len() - 1)]);
        let last = upper.len() - 1;
        let square = |x: usize| [upper[2 * x], upper[last.min(2 * x + 1)], lower[2 * x], lower[last.min(2 * x + 1)]];
        (0..(upper.len() / 2).max(1)).map(|x| self.average(square(x), decoded)).collect()
    }

    fn average(self, texels: [Texel; 4], decoded: &[f32; 256]) -> Texel {
        if self.space == BlendSpace::Gamma && !self.weigh_by_alpha {
            let sum = |channel: usize| texels.iter().map(|texel| u16::from(texel[channel])).sum::<u16>();
            return std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8);
        }
        let mut sum = Vec4::ZERO;
        for [red, green, blue, alpha] in texels {
            let alpha = f32::from(alpha) / 255.0;
            let color = glam::Vec3::from([red, green, blue].map(|byte| decoded[usize::from(byte)]));
            sum += (color * if self.weigh_by_alpha { alpha } else { 1.0 }).extend(alpha);
        }
        let weight = if self.weigh_by_alpha { sum.w.max(1e-6) } else { 4.0 };
        self.space.encode((sum.truncate() / weight).extend(sum.w / 4.0)).0
    }
}

fn rows(pixels: &RgbaImage, TexelRect { corner, size }: TexelRect) -> impl Iterator<Item = &[Texel]> {
    let lines = pixels.as_chunks().0.chunks(pixels.width() as usize).skip(corner.y as usize).take(size.y as usize);
    lines.map(move |line| &line[corner.x as usize..][..size.x as usize])
}

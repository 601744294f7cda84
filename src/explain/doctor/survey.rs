//! What a frame's texels say about how it was made.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::close_up::Window;
use super::{Cause, Shade};
use crate::scene::{BlendSpace, Color};
use crate::world::Texture;

/// Of a larger frame, only evenly spaced rows are read.
const MAX_TEXELS: u32 = 1 << 16;
/// A fault of fewer bytes than this, on average, is not worth a word.
const VISIBLE: f32 = 8.0;

pub(super) struct Survey {
    /// The average colour under the transparent texels, in the blend space.
    pub hidden: Option<Vec4>,
    pub fringe: Option<Shade>,
    /// Neither of these holds for a picture that would look the same both ways.
    pub is_premultiplied: bool,
    pub is_straight: bool,
    size: UVec2,
    /// How many texels wide its half-transparent rim is.
    softness: f32,
    worst_fringe: UVec2,
    most_blended: UVec2,
}

/// A texel that is neither solid nor transparent, in bytes.
#[derive(Clone, Copy)]
struct Partial {
    brightness: f32,
    alpha: f32,
}

impl Survey {
    pub(super) fn of(texture: &Texture, space: BlendSpace) -> Self {
        let (size, pixels) = (texture.rect.size, texture.picture.pixels());
        let texel = |at: UVec2| Vec4::from(pixels[(texture.rect.corner + at).into()].0.map(f32::from));
        let decoded: [f32; 256] = std::array::from_fn(|byte| space.decode(Color([byte as u8; 4])).x * 255.0);
        let (mut hidden, mut fringe) = (Mean::default(), Mean::default());
        let (mut worst_fringe, mut most_blended) = ((0.0, size / 2), (0.0, size / 2));
        let mut partials = Vec::new();
        let (mut coloured, mut overbright, mut is_within_alpha) = (0, 0, true);

        let rows = (0..size.y).step_by(size.element_product().div_ceil(MAX_TEXELS) as usize);
        for at in rows.flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let (color, alpha) = (texel(at).truncate(), texel(at).w);
            let brightness = color.max_element();
            if alpha == 255.0 {
                continue;
            }
            is_within_alpha &= brightness <= alpha + 1.0;
            coloured += usize::from(brightness > VISIBLE);
            overbright += usize::from(decoded[brightness as usize] > alpha + 2.0 * VISIBLE);
            if alpha > 0.0 {
                partials.push(Partial { brightness, alpha });
                keep_greater(&mut most_blended, brightness.min(alpha) * (255.0 - alpha), at);
                continue;
            }
            hidden.add(color);
            let (least, most) = (at.saturating_sub(UVec2::ONE), (at + 1).min(size - 1));
            let around = (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| UVec2::new(x, y)));
            let (mut edge, mut edge_alpha) = (Vec4::ZERO, 0.0_f32);
            for other in around.map(texel).filter(|other| other.w > 0.0) {
                (edge, edge_alpha) = (edge + other.with_w(1.0) * other.w, edge_alpha.max(other.w));
            }
            if edge_alpha > 0.0 {
                // Half way to the edge, half of the wrong colour shows at half of the edge's alpha.
                let error = (color - edge.truncate() / edge.w) * edge_alpha / 255.0 / 4.0;
                fringe.add(error);
                keep_greater(&mut worst_fringe, error.abs().max_element(), at);
            }
        }
        Self {
            hidden: hidden.value().map(|mean| space.decode(Color::from_unit(mean.extend(0.0) / 255.0))),
            fringe: fringe.value().and_then(shade),
            is_premultiplied: is_within_alpha && fades_with_alpha(&partials),
            is_straight: overbright * 4 > coloured,
            size,
            softness: partials.len() as f32 / fringe.count.max(1) as f32,
            worst_fringe: worst_fringe.1,
            most_blended: most_blended.1,
        }
    }

    /// The part of the frame that shows `cause` best.
    pub(super) fn window(&self, cause: Cause) -> Window {
        const CLOSEST: f32 = 14.0;
        let whole = Window { centre: self.size.as_vec2() / 2.0, side: self.size.max_element() as f32 * 1.25 };
        let around = |at: UVec2, side: f32| {
            if side < whole.side { Window { centre: at.as_vec2() + Vec2::splat(0.5), side } } else { whole }
        };
        match cause {
            Cause::HiddenColor(_) => around(self.worst_fringe, CLOSEST),
            Cause::MultipliedTwice | Cause::NotPremultiplied => {
                around(self.most_blended, (self.softness * 6.0).max(CLOSEST))
            }
            Cause::IgnoredAlpha => whole,
        }
    }
}

#[derive(Default)]
struct Mean {
    sum: Vec3,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: Vec3) {
        (self.sum, self.count) = (self.sum + value, self.count + 1);
    }

    fn value(&self) -> Option<Vec3> {
        (self.count > 0).then(|| self.sum / self.count as f32)
    }
}

fn keep_greater(best: &mut (f32, UVec2), score: f32, at: UVec2) {
    if score > best.0 {
        *best = (score, at);
    }
}

fn shade(error: Vec3) -> Option<Shade> {
    match (error.min_element() < -VISIBLE, error.max_element() > VISIBLE) {
        (true, false) => Some(Shade::Dark),
        (false, true) => Some(Shade::Bright),
        (true, true) => Some(Shade::Coloured),
        (false, false) => None,
    }
}

/// Dark straight art also keeps its colour below its alpha. Only premultiplied art has it in proportion.
fn fades_with_alpha(partials: &[Partial]) -> bool {
    // Brightness, alpha, and how much darker a second multiplication makes it.
    let mean_of = |belongs: &dyn Fn(f32) -> bool| {
        let mut mean = Mean::default();
        for &Partial { brightness, alpha } in partials.iter().filter(|partial| belongs(partial.alpha)) {
            mean.add(Vec3::new(brightness, alpha, brightness * (1.0 - alpha / 255.0)));
        }
        mean.value()
    };
    let Some(all) = mean_of(&|_| true).filter(|all| all.z >= VISIBLE) else { return false };
    match (mean_of(&|alpha| alpha < all.y - 4.0), mean_of(&|alpha| alpha > all.y + 4.0)) {
        (Some(faint), Some(dense)) => {
            let (brightness, alpha) = (faint.x / dense.x, faint.y / dense.y);
            // Below this range lies a bright shape over its own black shadow.
            (alpha * 0.6..alpha.midpoint(1.0)).contains(&brightness)
        }
        // With one level of alpha, the only sign is a colour that just reaches it.
        _ => all.y - all.x <= 1.0,
    }
}

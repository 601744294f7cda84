//! Rectangles of a target, and those of them that some edits have made stale.

use glam::{UVec2, Vec2};

use crate::scene::View;
use crate::world::{Ball, Sight};

/// The pixels from `from` up to, but not with, `to`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub from: UVec2,
    pub to: UVec2,
}

impl Area {
    pub fn whole(size: UVec2) -> Self {
        Self { from: UVec2::ZERO, to: size }
    }

    pub fn size(self) -> UVec2 {
        self.to - self.from
    }

    pub fn pixels(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    pub fn is_empty(self) -> bool {
        self.pixels() == 0
    }

    /// The least area that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { from: self.from.min(other.from), to: self.to.max(other.to) },
        }
    }

    pub(super) fn corners(self) -> [Vec2; 2] {
        [self.from, self.to].map(|corner| corner.as_vec2())
    }

    /// Those of its pixels that the box between two corners touches.
    #[inline]
    pub(super) fn touched_by(self, [least, most]: [Vec2; 2]) -> Self {
        let from = least.as_uvec2().clamp(self.from, self.to);
        Self { from, to: (most + 1.0).as_uvec2().clamp(from, self.to) }
    }

    /// The pixels of `onto` that show this area of a picture of `size`, when that is stretched between two corners.
    pub(super) fn stretched(self, size: UVec2, [from, to]: [Vec2; 2], onto: Self) -> Self {
        /// A stretched picture is placed to the nearest pixel, and averaging reaches into the next.
        const BLUR: f32 = 2.0;
        let [least, most] = self.corners().map(|corner| from + corner / size.as_vec2() * (to - from));
        if self.is_empty() { self } else { onto.touched_by([least - BLUR, most + BLUR]) }
    }

    pub(super) fn confine(self, pass: &mut wgpu::RenderPass) {
        pass.set_scissor_rect(self.from.x, self.from.y, self.size().x, self.size().y);
    }
}

/// A few areas that hold all of `balls`; none if they would take up most of the screen.
pub(super) fn areas_round(balls: impl Iterator<Item = Ball>, view: &View) -> Option<Vec<Area>> {
    /// Each is a drawing of its own, which is worth as much as filling this many pixels.
    const COST_OF_ONE: u64 = 64 * 64;
    const MOST: usize = 4;
    let (sight, screen, mut areas) = (Sight::new(view), Area::whole(view.size), Vec::<Area>::new());
    let boxes = balls.filter_map(|ball| sight.box_round(ball));
    for new in boxes.map(|corners| screen.touched_by(corners)).filter(|area| !area.is_empty()) {
        let (is_full, growth) = (areas.len() == MOST, |area: &Area| area.union(new).pixels() - area.pixels());
        match areas.iter_mut().min_by_key(|area| growth(area)) {
            Some(nearest) if is_full || growth(nearest) <= new.pixels() + COST_OF_ONE => *nearest = nearest.union(new),
            _ => areas.push(new),
        }
    }
    (areas.iter().map(|area| area.pixels()).sum::<u64>() <= screen.pixels() / 2).then_some(areas)
}

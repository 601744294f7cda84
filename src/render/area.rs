//! Rectangles of a target, and those of them that some edits have made stale.

use glam::{UVec2, Vec2};
use smallvec::{SmallVec, smallvec};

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

    fn holds(self, other: Self) -> bool {
        (self.from.cmple(other.from) & other.to.cmple(self.to)).all()
    }

    fn overlaps(self, other: Self) -> bool {
        (self.from.cmplt(other.to) & other.from.cmplt(self.to)).all()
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

/// A few areas that share no pixel, and hold all those that were added.
#[derive(Clone, Debug, Default)]
pub(super) struct Patches(SmallVec<[Area; Patches::MOST]>);

impl Patches {
    const MOST: usize = 4;
    /// Each is drawn by itself, which is worth as much as filling this many pixels.
    const COST_OF_ONE: u64 = 64 * 64;

    #[inline]
    pub fn add(&mut self, new: Area) {
        if !new.is_empty() && !self.0.iter().any(|area| area.holds(new)) {
            self.add_outside(new);
        }
    }

    fn add_outside(&mut self, mut new: Area) {
        let growth = |&index: &usize| self.0[index].union(new).pixels() - self.0[index].pixels();
        let is_worthwhile =
            |index: &usize| self.0.len() == Self::MOST || growth(index) <= new.pixels() + Self::COST_OF_ONE;
        let mut to_join = (0..self.0.len()).min_by_key(growth).filter(is_worthwhile);
        while let Some(index) = to_join.take().or_else(|| self.0.iter().position(|area| area.overlaps(new))) {
            new = new.union(self.0.swap_remove(index));
        }
        self.0.push(new);
    }

    pub fn areas(&self) -> &[Area] {
        &self.0
    }

    /// Whether drawing each is less work than drawing all of `whole` once.
    pub fn are_sparse_in(&self, whole: Area) -> bool {
        self.0.iter().map(|area| area.pixels()).sum::<u64>() <= whole.pixels() / 2
    }
}

impl From<Area> for Patches {
    fn from(area: Area) -> Self {
        Self(smallvec![area])
    }
}

/// Patches that hold all of `balls`; none if they would take up most of the screen.
pub(super) fn patches_round(balls: impl Iterator<Item = Ball>, view: &View) -> Option<Patches> {
    let (sight, screen, mut patches) = (Sight::new(view), Area::whole(view.size), Patches::default());
    balls.filter_map(|ball| sight.box_round(ball)).for_each(|corners| patches.add(screen.touched_by(corners)));
    patches.are_sparse_in(screen).then_some(patches)
}

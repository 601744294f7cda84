//! Following the pointer along a line or across a plane, and snapping the result.

use glam::{BVec3, DMat3, DVec3, Vec2};

use super::guides::{Catch, Targets};
use super::{Feedback, Hand, Press, stepped};
use crate::editor::Editor;
use crate::editor::placing::Bounds;
use crate::editor::tools::gizmo::normal_of;
use crate::editor::tools::subject::Subject;
use crate::editor::tools::{Along, Lens};
use crate::scene::shortest_near;

pub(super) struct Slide {
    origin: DVec3,
    pub axes: DMat3,
    along: Along,
    /// The point that was grabbed.
    pub start: DVec3,
    targets: Targets,
}

/// How far a slide has gone.
pub(super) struct Travel {
    /// Along each of its axes.
    pub amounts: DVec3,
    /// The axes that the pointer decides, and no snap has.
    pub loose: BVec3,
    catches: Vec<Catch>,
}

impl Slide {
    /// A free slide is square to the view, and counts along the world's axes.
    pub fn new(press: &Press, origin: DVec3, axes: DMat3, along: Along) -> Option<Self> {
        let (axes, along) = match along {
            Along::Free if press.lens.is_2d => (DMat3::IDENTITY, Along::Plane(2)),
            Along::Free => (DMat3::IDENTITY, along),
            _ => (axes, along),
        };
        let slide = Self { origin, axes, along, start: origin, targets: Targets::default() };
        Some(Self { start: slide.point_under(&press.lens, press.pixel)?, ..slide })
    }

    fn point_under(&self, lens: &Lens, pixel: Vec2) -> Option<DVec3> {
        match self.along {
            Along::Axis(axis) => lens.on_line(pixel, self.origin, self.axes.col(axis)),
            Along::Plane(axis) => lens.on_plane(pixel, self.origin, normal_of(self.axes, axis)),
            Along::Free => lens.on_plane(pixel, self.origin, lens.axes()[2]),
        }
    }

    /// With `straight`, only along the axis that it has gone furthest on.
    pub fn travel(&self, hand: &Hand, straight: bool) -> Option<Travel> {
        let amounts = self.axes.inverse() * (self.point_under(&hand.lens, hand.pointer.pixel)? - self.start);
        let loose =
            self.along.mask() & if straight { Along::Axis(amounts.abs().max_position()).mask() } else { BVec3::TRUE };
        Some(Travel { amounts: DVec3::select(loose, amounts, DVec3::ZERO), loose, catches: Vec::new() })
    }

    /// The world axis that one of its own lies along, if any, and whether that is forwards (1) or backwards (-1).
    fn world_axis(&self, axis: usize) -> Option<(usize, f64)> {
        let direction = self.axes.col(axis);
        let nearest = direction.abs().max_position();
        (direction[nearest].abs() > 1.0 - 1e-12).then(|| (nearest, direction[nearest].signum()))
    }

    /// Lines the box that is being moved up with other nodes.
    pub fn snap_to_nodes(
        &mut self,
        travel: &mut Travel,
        editor: &Editor,
        subject: &Subject,
        hand: &Hand,
        from: Bounds,
    ) {
        let moved = from.map(|corner| corner + self.step(travel));
        for axis in 0..3 {
            if let Some((world_axis, sign)) = self.world_axis(axis).filter(|_| travel.loose.test(axis))
                && let Some(catch) = self.targets.catch(editor, subject, hand, moved, world_axis)
            {
                travel.amounts[axis] += catch.shift * sign;
                travel.loose.set(axis, false);
                travel.catches.push(catch);
            }
        }
    }

    /// Puts the point that began at `from` on the grid.
    pub fn snap_to_grid(&self, travel: &mut Travel, editor: &Editor, hand: &Hand, from: DVec3) {
        let snapping = &hand.options.snapping;
        if hand.snaps() && snapping.grid {
            self.round(travel, from, |value| stepped(value, snapping.cell(editor.scene().settings())));
        }
    }

    /// Settles the loose axes: the coordinates of the point that began at `from`, or on a slant the distance gone.
    pub fn round(&self, travel: &mut Travel, from: DVec3, round: impl Fn(f64) -> f64) {
        for axis in (0..3).filter(|&axis| travel.loose.test(axis)) {
            let before = self.world_axis(axis).map_or(0.0, |(world_axis, sign)| from[world_axis] * sign);
            travel.amounts[axis] = round(before + travel.amounts[axis]) - before;
        }
        travel.loose = BVec3::FALSE;
    }

    /// In the world.
    pub fn step(&self, travel: &Travel) -> DVec3 {
        self.axes * travel.amounts
    }

    pub fn feedback(&self, travel: &Travel, hand: &Hand, from: Bounds) -> Feedback {
        let counts_down = hand.options.y_down && hand.lens.is_2d && self.axes == DMat3::IDENTITY;
        let amounts = travel.amounts * DVec3::new(1.0, if counts_down { -1.0 } else { 1.0 }, 1.0);
        let precision = hand.lens.pixel_at(self.origin).map_or(0.0, |pixel| pixel / 20.0);
        let free = (0..3).filter(|&axis| self.along.mask().test(axis));
        let parts: Vec<_> = free
            .map(|axis| format!("{} {:+}", ["X", "Y", "Z"][axis], shortest_near(amounts[axis], precision)))
            .collect();
        let moved = from.map(|corner| corner + self.step(travel));
        let guides = travel.catches.iter().flat_map(|catch| catch.lines(moved)).collect();
        Feedback { text: parts.join("   "), guides, ..Feedback::default() }
    }
}

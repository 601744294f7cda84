//! The handles on the corners and edges of flat things.

use glam::{DAffine3, DVec3};

use super::scaling::{settle, stretching};
use super::slide::Slide;
use super::{Drag, Feedback, Hand, Press, shown};
use crate::editor::tools::Along;
use crate::editor::tools::subject::Subject;
use crate::editor::{Editor, Side, Spot};

pub(super) struct Resizing {
    subject: Subject,
    slide: Slide,
    /// The axes that the handle stretches.
    along: Along,
    grabbed: DVec3,
    opposite: DVec3,
    /// In the node's own space.
    size: DVec3,
    /// Its `size` changes instead of its scale, so that its borders keep their width.
    is_nine_slice: bool,
}

impl Resizing {
    pub fn new(press: Press, spot: Spot) -> Option<Self> {
        let subject = &press.subject;
        let along = match spot {
            Spot(_, Side::Middle) => Along::Axis(0),
            Spot(Side::Middle, _) => Along::Axis(1),
            _ => Along::Plane(2),
        };
        let (grabbed, opposite) =
            (subject.place_of(spot)?, subject.place_of(Spot(spot.0.opposite(), spot.1.opposite()))?);
        // Across the plane even for an edge, so that a slanting edge stays under the pointer.
        let slide = Slide::new(&press, grabbed, subject.local_axes, Along::Plane(2))?;
        let size = subject.bounds.map(|[least, most]| most - least)?;
        let sprite = press.editor.scene()[subject.leader].content.sprite();
        let is_nine_slice = sprite.is_some_and(|sprite| sprite.nine_slice.is_some());
        Some(Self { subject: press.subject, slide, along, grabbed, opposite, size, is_nine_slice })
    }

    fn resize_nine_slice(&self, editor: &mut Editor, label: &str, factors: DVec3, fixed: DVec3, grain: f64) {
        // A size grows from the node's origin, so the node must move for the fixed point to stay.
        let origin = self.subject.world_from_local().translation;
        let drifted = stretching(origin, self.subject.local_axes, factors).transform_point3(fixed);
        editor.preview(label, |editing| {
            editing.transaction.update(self.subject.leader, |node| {
                if let Some(sprite) = node.content.sprite_mut() {
                    let signs = sprite.size.map_or(glam::Vec2::ONE, glam::Vec2::signum);
                    sprite.size = Some((self.size * factors).truncate().as_vec2() * signs);
                }
            })?;
            editing.transform_tidily(&self.subject.keys, DAffine3::from_translation(fixed - drifted), grain)
        });
    }
}

impl Drag for Resizing {
    fn follow(&mut self, editor: &mut Editor, label: &str, hand: &Hand) -> Option<Feedback> {
        let fixed = if hand.pointer.alt { self.subject.centre } else { self.opposite };
        let arm = self.slide.axes.inverse() * (self.grabbed - fixed);
        // An edge that passes through the fixed point has nothing to pull on.
        let pulls = self.along.mask() & arm.abs().cmpgt(DVec3::splat(hand.lens.pixel_at(fixed)?));
        let mut travel = self.slide.travel(hand, false)?;
        travel.loose = pulls;
        if !hand.pointer.shift {
            self.slide.snap_to_nodes(&mut travel, editor, &self.subject, hand, [self.grabbed; 2]);
        }

        let half_pixel = hand.lens.pixel_at(self.grabbed)? / 2.0;
        let step = hand.snaps().then_some(hand.options.snapping.scale);
        let round = |factor: f64, axis: usize, length: f64| match self.is_nine_slice {
            true => {
                settle(factor.max(0.0), self.size[axis], half_pixel / length, (self.size[axis] > 4.0).then_some(1.0))
            }
            false => settle(factor, self.subject.shown.scale[axis].into(), half_pixel / length, step),
        };
        let mut factors = DVec3::ONE;
        if hand.pointer.shift {
            let arm = DVec3::select(pulls, arm, DVec3::ZERO);
            let factor = round(1.0 + travel.amounts.dot(arm) / arm.length_squared(), 0, arm.length())?;
            factors = DVec3::new(factor, factor, 1.0);
        } else {
            for axis in (0..2).filter(|&axis| pulls.test(axis)) {
                let factor = 1.0 + travel.amounts[axis] / arm[axis];
                let is_caught = !travel.loose.test(axis) && factor.abs() > 1e-3;
                factors[axis] = if is_caught { factor } else { round(factor, axis, arm[axis].abs())? };
            }
        }

        let grain = hand.grain(fixed)?;
        if self.is_nine_slice {
            self.resize_nine_slice(editor, label, factors, fixed, grain);
        } else {
            let change = stretching(fixed, self.subject.local_axes, factors);
            editor.preview(label, |editing| editing.transform_tidily(&self.subject.keys, change, grain));
        }
        let size = (self.size * factors * self.subject.shown.scale.as_dvec3()).abs();
        let text = format!("{} × {}", shown(size.x), shown(size.y));
        Some(Feedback { text, ..self.slide.feedback(&travel, hand, [self.grabbed; 2]) })
    }
}

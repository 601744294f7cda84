use glam::{BVec3, DAffine3, DMat3, DVec3, Vec2};

use super::{Drag, Feedback, Hand, Press, shown, stepped, tidy};
use crate::editor::Editor;
use crate::editor::tools::Along;
use crate::editor::tools::dial::about;
use crate::editor::tools::gizmo::near_quarter;
use crate::editor::tools::subject::Subject;

/// Dragging the centre this many points doubles the size.
const DOUBLING: f32 = 100.0;

pub(super) struct Scaling {
    subject: Subject,
    axes: DMat3,
    stretched: BVec3,
    grab: Grab,
    /// The scale that the leader had, so that it is the scale that comes out round rather than the factor.
    before: f64,
}

enum Grab {
    /// From the centre to the point that was grabbed, which follows the pointer.
    Arm(DVec3),
    Centre(Vec2),
}

impl Scaling {
    pub fn new(press: Press, along: Along) -> Option<Self> {
        let (subject, is_local) = (press.subject, press.is_local || along == Along::Free);
        let (axes, centre) = (subject.axes(is_local), subject.centre);
        let arm = |direction| Some(Grab::Arm(press.lens.on_line(press.pixel, centre, direction)? - centre));
        let grab = match along {
            Along::Axis(axis) => arm(axes.col(axis))?,
            Along::Plane(axis) => arm(near_quarter(axes, axis, press.lens.sight_of(centre)).into_iter().sum())?,
            Along::Free => Grab::Centre(press.pixel),
        };
        // Flat art has no depth to scale, and its numbers are plainer without.
        let is_solid = |key| press.editor.scene()[key].content.surface().is_some();
        let mut all = subject.keys.iter().flat_map(|&key| press.editor.scene().subtree(key));
        let keeps_depth = along == Along::Free && press.lens.is_2d && !all.any(is_solid);
        let stretched = if keeps_depth { Along::Plane(2).mask() } else { along.mask() };
        let first = stretched.bitmask().trailing_zeros() as usize;
        let before = if is_local && subject.keys.len() == 1 { subject.shown.scale[first].into() } else { 1.0 };
        Some(Self { subject, axes, stretched, grab, before })
    }
}

impl Drag for Scaling {
    fn follow(&mut self, editor: &mut Editor, label: &str, hand: &Hand) -> Option<Feedback> {
        let (centre, lens) = (self.subject.centre, &hand.lens);
        let (factor, half_pixel) = match self.grab {
            Grab::Arm(arm) => {
                let reached = lens.on_line(hand.pointer.pixel, centre, arm)? - centre;
                (reached.dot(arm) / arm.length_squared(), lens.pixel_at(centre)? / 2.0 / arm.length())
            }
            Grab::Centre(pixel) => {
                let points = (hand.pointer.pixel - pixel) / lens.scale;
                let factor = f64::from((points.x - points.y) / DOUBLING).exp2();
                (factor, factor * 0.004)
            }
        };
        let factor = settle(factor, self.before, half_pixel, hand.steps().then_some(hand.options.snapping.scale))?;
        let change = stretching(centre, self.axes, DVec3::select(self.stretched, DVec3::splat(factor), DVec3::ONE));
        let grain = hand.grain(centre)?;
        editor.preview(label, |editing| editing.transform_tidily(&self.subject.keys, change, grain));
        Some(Feedback { text: format!("× {}", shown(factor)), ..Feedback::default() })
    }
}

/// A factor near `factor` that takes the scale `before` to a round number. Never zero, which no drag could undo.
pub(super) fn settle(factor: f64, before: f64, tolerance: f64, step: Option<f32>) -> Option<f64> {
    let before = if before == 0.0 { 1.0 } else { before };
    let scale = before * factor;
    let scale = step.map_or_else(|| tidy(scale, tolerance * before.abs()), |step| stepped(scale, step));
    Some(scale / before).filter(|factor| factor.is_normal())
}

/// Stretches the world along `axes`, away from `centre`.
pub(super) fn stretching(centre: DVec3, axes: DMat3, factors: DVec3) -> DAffine3 {
    about(centre, axes * DMat3::from_diagonal(factors) * axes.inverse())
}

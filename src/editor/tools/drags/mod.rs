//! What each handle does when dragged. A drag keeps the state at its press and works out the whole edit from that on
//! every move, so that no error builds up.

mod guides;
mod moving;
mod pivoting;
mod resizing;
mod scaling;
mod slide;
mod turning;

use glam::{DVec3, Vec2};

use super::subject::Subject;
use super::{Handle, Lens, Options, Pointer};
use crate::editor::Editor;
use crate::scene::shortest_near;

/// What to show while a drag goes on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feedback {
    /// How far it has gone.
    pub text: String,
    /// Lines in the world, along what has been snapped to.
    pub guides: Vec<[DVec3; 2]>,
    /// Lines in the world, from the centre of a turn to where it began and where it is.
    pub spokes: Vec<[DVec3; 2]>,
}

/// All that a drag depends on besides its press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hand {
    pub pointer: Pointer,
    pub lens: Lens,
    pub options: Options,
}

impl Hand {
    fn snaps(&self) -> bool {
        self.options.snapping.on != self.pointer.command
    }

    /// Where Shift has no direction or shape to keep, it asks for steps.
    fn steps(&self) -> bool {
        self.snaps() || self.pointer.shift
    }

    /// A distance at a point that is too small to see, and so not worth digits.
    fn grain(&self, at: DVec3) -> Option<f64> {
        Some(self.lens.pixel_at(at)? / 100.0)
    }
}

pub(super) trait Drag {
    /// Previews the edit under `label`. None, with the last preview left alone, if the pointer means nothing there.
    fn follow(&mut self, editor: &mut Editor, label: &str, hand: &Hand) -> Option<Feedback>;
}

/// How a drag began.
pub(super) struct Press<'a> {
    pub editor: &'a Editor,
    pub subject: Subject,
    pub lens: Lens,
    pub pixel: Vec2,
    pub is_local: bool,
    /// On a handle's own shape, rather than on the node.
    pub on_grip: bool,
}

pub(super) fn begin(handle: Handle, press: Press) -> Option<Box<dyn Drag>> {
    Some(match handle {
        Handle::Move(along) => Box::new(moving::Moving::new(press, along)?),
        Handle::Rotate(axis) => Box::new(turning::Turning::rotate(press, axis)?),
        Handle::Orbit(axis) => Box::new(turning::Turning::orbit(press, axis)?),
        Handle::Scale(along) => Box::new(scaling::Scaling::new(press, along)?),
        Handle::Resize(spot) => Box::new(resizing::Resizing::new(press, spot)?),
        Handle::Pivot(along) => Box::new(pivoting::Pivoting::new(press, along)?),
        Handle::PivotSpot(_) => {
            Box::new(pivoting::Pivoting::new(Press { on_grip: false, ..press }, super::Along::Free)?)
        }
    })
}

/// The nearest multiple of `step`.
fn stepped(value: f64, step: f32) -> f64 {
    let step = tidy(step.into(), f64::from(step) * 1e-6);
    if step > 0.0 { (value / step).round() * step } else { value }
}

/// [`shortest_near`], without the error that f32 would add to it.
fn tidy(value: f64, tolerance: f64) -> f64 {
    shortest_near(value, tolerance).to_string().parse().unwrap_or(value)
}

/// A number for the eye, with no more decimals than it needs.
fn shown(value: f64) -> f32 {
    shortest_near(value, (value.abs() * 2e-4).max(1e-5))
}

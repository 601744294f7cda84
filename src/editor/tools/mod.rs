//! The viewport's tools, as state machines that are fed the pointer and know nothing of any window.

mod dial;
mod drags;
mod gizmo;
mod handle;
mod lens;
mod machine;
mod options;
mod ruler;
mod select;
mod subject;

use glam::Vec2;

pub use drags::Feedback;
pub use handle::{Along, Cursor, Grip, Handle, Shape};
pub(crate) use lens::Lens;
pub use machine::Tools;
pub use options::{Options, Snapping, Tool};
pub use ruler::{Mark, Ruler};

use super::Editor;

/// The pointer, in the viewport's physical pixels from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    pub pixel: Vec2,
    pub shift: bool,
    /// Ctrl, or Cmd on a Mac.
    pub command: bool,
    pub alt: bool,
}

impl Pointer {
    pub fn at(pixel: Vec2) -> Self {
        Self { pixel, ..Self::default() }
    }
}

/// Turns the 3D view as a drag of so many points does.
pub fn turn_view(editor: &mut Editor, points: Vec2) {
    const DEGREES_PER_POINT: f32 = 0.4;
    editor.viewpoint.orbit.turn(points * Vec2::new(-1.0, 1.0) * DEGREES_PER_POINT);
}

//! The viewport's tools, as state machines that are fed the pointer and know nothing of any window.

mod select;

use glam::Vec2;

pub use select::SelectTool;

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

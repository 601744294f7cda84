//! What a [`Recorder`](super::Recorder) is given, and what it gives back.

use glam::{Affine3A, UVec2, Vec4};

use crate::world::Draw;

/// A draw with all that its world knew of it.
#[derive(Clone, Debug)]
pub struct Placed {
    pub draw: Draw,
    pub world_from_content: Affine3A,
    pub mirrored: bool,
}

/// Evenly spaced pixels of a view, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    pub corner: UVec2,
    pub stride: u32,
    pub count: UVec2,
}

impl Lattice {
    /// Every pixel of a rectangle, or as many as leave about `most` of them.
    pub fn over(corner: UVec2, size: UVec2, most: u32) -> Self {
        let stride = (size.as_vec2().element_product() / most as f32).sqrt().ceil().max(1.0) as u32;
        Self { corner, stride, count: size.map(|side| side.div_ceil(stride)) }
    }

    pub fn pixels(self) -> impl Iterator<Item = UVec2> {
        let cell = move |index| UVec2::new(index % self.count.x, index / self.count.x);
        (0..self.count.element_product()).map(move |index| self.corner + cell(index) * self.stride)
    }
}

/// One fragment, laid out as in `record.wgsl`.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Recorded {
    /// The shader's output.
    pub source: Vec4,
    /// Its number in the lattice.
    pub pixel: u32,
    /// Which of the draws made it.
    pub draw: u32,
    pub(super) primitive: u32,
    pub depth: f32,
}

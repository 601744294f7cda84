//! What a drawing leaves in its target: the picture, or something that explains it.

use wgpu::TextureFormat;

use super::batch::Primitive;
use super::target::COLOR_FORMAT;
use crate::scene::{Blend, Equation, Factor, Operation, WriteMask};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Output {
    Picture,
    /// The same blends into a target that can hold values outside 0..1.
    Unclamped,
    /// How many fragments were blended into each pixel.
    Overdraw,
    /// Nothing: each fragment is written into a buffer instead.
    Trace,
}

impl Output {
    pub(super) fn format(self) -> TextureFormat {
        match self {
            Self::Picture => COLOR_FORMAT,
            Self::Unclamped | Self::Overdraw => TextureFormat::Rgba16Float,
            Self::Trace => TextureFormat::R8Unorm,
        }
    }

    /// What takes the place of a draw's own blend.
    pub(super) fn blend(self, own: Blend) -> Blend {
        let sum = Equation::new(Factor::One, Factor::One, Operation::Add);
        match self {
            Self::Picture | Self::Unclamped => own,
            Self::Overdraw => Blend { color: sum, alpha: sum, ..Blend::default() },
            Self::Trace => Blend { write: WriteMask([false; 4]), ..Blend::default() },
        }
    }

    /// The entry point in `explain.wgsl` that takes the place of the scene's own fragment shader.
    pub(super) fn fragment_shader(self, primitive: Primitive) -> Option<&'static str> {
        Some(match (self, primitive) {
            (Self::Picture | Self::Unclamped, _) => return None,
            (Self::Overdraw, Primitive::Quad) => "count_quad",
            (Self::Overdraw, Primitive::Target) => "count_target",
            (Self::Overdraw, _) => "count_part",
            (Self::Trace, Primitive::Quad) => "trace_quad",
            (Self::Trace, _) => "trace_part",
        })
    }
}

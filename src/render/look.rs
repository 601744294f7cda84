//! A draw as the shader reads it. The layout and the flags are those of `scene.wgsl`.

use glam::{UVec2, Vec4};

use super::atlas::Spot;
use crate::assets::model::Coverage;
use crate::scene::{Address, BlendSpace, Filter};
use crate::world::{Draw, Geometry, Texture};

const LINEAR: u32 = 1;
const MIPMAPS: u32 = 2;
const PREMULTIPLY_TEXELS: u32 = 4;
const PREMULTIPLY: u32 = 8;
const SOLID: u32 = 16;
const LIT: u32 = 32;
const LINEAR_SPACE: u32 = 64;
const ADDRESS_SHIFT: [u32; 2] = [8, 10];

#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Look {
    shape: Vec4,
    texels: Vec4,
    color: Vec4,
    corner: u32,
    size: u32,
    flags: u32,
    node: u32,
}

impl Look {
    /// `texture` is the draw's, or plain white if it has none.
    pub(super) fn new(draw: &Draw, texture: &Texture, spot: Spot, space: BlendSpace) -> Self {
        let pair = |[from, to]: [glam::Vec2; 2]| Vec4::from((from, to));
        let (shape, texels) = match &draw.geometry {
            Geometry::Quad { corners, texels } => (pair(*corners), pair(*texels)),
            Geometry::Part { scale, .. } => (scale.extend(draw.cutoff().unwrap_or(-1.0)), Vec4::ZERO),
            Geometry::Target => (Vec4::ZERO, Vec4::ZERO),
        };
        let flags = [
            (LINEAR, texture.filter == Filter::Linear),
            (MIPMAPS, texture.mipmaps),
            (PREMULTIPLY_TEXELS, texture.premultiply_texels),
            (PREMULTIPLY, draw.gpu_blend().premultiply),
            (SOLID, draw.coverage != Coverage::Translucent),
            (LIT, draw.lit),
            (LINEAR_SPACE, space == BlendSpace::Linear),
        ];
        let address = |axis: usize| (texture.address[axis] as u32) << ADDRESS_SHIFT[axis];
        let pack = |pair: UVec2| pair.x | pair.y << 16;
        Self {
            shape,
            texels,
            color: draw.color(space),
            corner: pack(spot.corner + texture.rect.corner),
            size: pack(texture.rect.size),
            flags: flags.iter().map(|(flag, set)| flag * u32::from(*set)).sum::<u32>() | address(0) | address(1),
            node: draw.node.index() as u32,
        }
    }
}

/// Whether the shader's short way of sampling would be wrong for this texture.
pub(super) fn needs_general_sampling(texture: &Texture) -> bool {
    texture.filter != Filter::Point
        || texture.address != [Address::Clamp; 2]
        || texture.mipmaps
        || texture.premultiply_texels
}

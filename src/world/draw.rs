//! One draw, described with no GPU in sight: the renderer, picking and hand-off code all read this.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use crate::assets::model::{Coverage, Part};
use crate::assets::{Model, Picture, TexelRect};
use crate::scene::{Address, Blend, BlendSpace, Color, Cull, Filter, NodeKey};

/// A handle to a [`Draw`], good until its node next changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawId(u32);

impl DrawId {
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// Below [`World::draw_limit`](super::World::draw_limit).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub enum Geometry {
    /// A rectangle in the node's XY plane, from its bottom left to its top right, with the picture's coordinates at
    /// those two corners in texels from the frame's top left.
    Quad { corners: [Vec2; 2], texels: [Vec2; 2] },
    /// One part of a model, scaled about the node's origin.
    Part { model: Arc<Model>, part: u32, scale: Vec3, lines: bool },
    /// The picture that a render-target group's children made, pixel for pixel.
    Target,
}

impl Geometry {
    /// The model and its part, if this is one.
    pub fn part(&self) -> Option<(&Arc<Model>, &Part)> {
        if let Self::Part { model, part, .. } = self { Some((model, &model.parts[*part as usize])) } else { None }
    }

    /// The least and greatest corner in the node's own space.
    pub fn local_bounds(&self) -> Option<[Vec3; 2]> {
        let [a, b] = match self {
            Self::Quad { corners, .. } => corners.map(|corner| corner.extend(0.0)),
            Self::Part { model, scale, .. } => model.bounds.map(|corner| corner * *scale),
            Self::Target => return None,
        };
        Some([a.min(b), a.max(b)])
    }
}

/// A frame and how to read it. Nothing outside `rect` is ever read, at any scale or filter.
#[derive(Clone, Debug)]
pub struct Texture {
    pub picture: Arc<Picture>,
    pub rect: TexelRect,
    pub filter: Filter,
    /// Across, then down.
    pub address: [Address; 2],
    /// `picture` is a chain from [`Assets::mipmaps`](crate::assets::Assets::mipmaps), and `rect` its first level.
    pub mipmaps: bool,
    /// Each texel's colour is multiplied by its alpha before filtering.
    pub premultiply_texels: bool,
}

impl Texture {
    pub fn plain(picture: Arc<Picture>, rect: TexelRect) -> Self {
        let (filter, address) = (Filter::Point, [Address::Clamp; 2]);
        Self { picture, rect, filter, address, mipmaps: false, premultiply_texels: false }
    }

    /// The stored texel at a place given in texels from the frame's top left.
    pub fn nearest(&self, at: Vec2) -> Color {
        let [x, y] = [0, 1].map(|axis| {
            let (texel, size) = (at[axis].floor() as i64, i64::from(self.rect.size[axis]));
            let inside = match self.address[axis] {
                Address::Clamp => texel.clamp(0, size - 1),
                Address::Wrap => texel.rem_euclid(size),
                Address::Mirror => texel.rem_euclid(2 * size).min(2 * size - 1 - texel.rem_euclid(2 * size)),
            };
            self.rect.corner[axis] + inside as u32
        });
        Color(self.picture.pixels()[(x, y)].0)
    }
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub node: NodeKey,
    pub geometry: Geometry,
    pub texture: Option<Texture>,
    pub tint: Color,
    /// White but for a model's part.
    pub material: Color,
    /// The node's own, times its ancestors' up to the nearest render target.
    pub opacity: f32,
    /// As the user set it; the GPU gets [`Self::gpu_blend`].
    pub blend: Blend,
    /// The filtered texel's colour is already multiplied by its alpha.
    pub premultiplied: bool,
    pub coverage: Coverage,
    pub lit: bool,
    /// Never [`Cull::Auto`].
    pub cull: Cull,
    pub depth_test: bool,
    pub depth_write: bool,
}

impl Draw {
    pub fn gpu_blend(&self) -> Blend {
        if self.premultiplied { self.blend.for_premultiplied_source() } else { self.blend }
    }

    /// Whether blending nothing leaves what is behind as it is. `Opaque`, for one, does not.
    pub fn spares_empty_pixels(&self) -> bool {
        // No two channels are equal or add up to one, so only a factor of exactly one gives them back.
        let behind = Vec4::new(0.13, 0.29, 0.47, 0.61);
        self.gpu_blend().apply(Vec4::ZERO, behind) == behind
    }

    /// What the texel is multiplied by.
    pub fn color(&self, space: BlendSpace) -> Vec4 {
        let material = if self.coverage == Coverage::Translucent { self.material } else { self.material.opaque() };
        let color = space.decode(self.tint) * space.decode(material);
        let alpha = color.w * self.opacity;
        (color * if self.premultiplied { alpha } else { 1.0 }).with_w(alpha)
    }

    /// The shader's output for a filtered texel, before any light.
    pub fn source(&self, texel: Vec4, space: BlendSpace) -> Vec4 {
        let texel = if self.coverage == Coverage::Translucent { texel } else { texel.with_w(1.0) };
        let source = texel * self.color(space);
        if self.gpu_blend().premultiply { (source * source.w).with_w(source.w) } else { source }
    }

    /// A fragment whose texel has less alpha than this is discarded.
    pub fn cutoff(&self) -> Option<f32> {
        let Coverage::Cutout(cutoff) = self.coverage else { return None };
        Some(cutoff / self.material.to_unit().w.max(1e-6))
    }
}

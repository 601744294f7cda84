use glam::{Mat4, Vec3, Vec4};

use crate::scene::{Address, Blend, BlendSpace, Color, Factor, Filter, Light};

/// Everything about one draw that another renderer needs in order to repeat it.
///
/// The default is an untextured white shape with the `Normal` blend.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawState {
    pub name: String,
    pub id: String,
    /// The picture's file name, if it has one.
    pub picture: Option<String>,
    /// As the node holds it, even if the texels are premultiplied.
    pub blend: Blend,
    pub space: BlendSpace,
    pub tint: Color,
    /// The node's own times its ancestors'.
    pub opacity: f32,
    /// The colour of a mesh part's material.
    pub material: Color,
    pub coverage: Coverage,
    /// None if unlit.
    pub light: Option<Light>,
    /// The texels' colour is already multiplied by their alpha.
    pub premultiplied: bool,
    pub depth_test: bool,
    pub depth_write: bool,
    /// None draws both sides.
    pub cull: Option<CulledFace>,
    /// `world` mirrors, so front faces wind the other way.
    pub mirrored: bool,
    /// None if untextured.
    pub sampler: Option<Sampler>,
    pub topology: Topology,
    pub world: Mat4,
    /// The worked pixel's texel. An untextured draw uses white instead.
    pub texel: Color,
    /// The target's bytes under the worked pixel.
    pub destination: Color,
}

/// What becomes of the alpha of texel times material, before tint and opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// It is kept.
    Blended,
    /// It is taken as 1.
    Solid,
    /// It is taken as 1 where it reaches this value; other fragments are discarded.
    Cutout(f32),
}

/// The side of a triangle that is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CulledFace {
    Back,
    Front,
}

/// How the picture is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler {
    /// Within a mip level and between levels.
    pub filter: Filter,
    /// Across, then down.
    pub address: [Address; 2],
    pub mipmaps: bool,
}

/// What the vertices are joined into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Triangles,
    Lines,
}

impl Default for DrawState {
    fn default() -> Self {
        Self {
            name: String::new(),
            id: String::new(),
            picture: None,
            blend: Blend::default(),
            space: BlendSpace::Gamma,
            tint: Color::WHITE,
            opacity: 1.0,
            material: Color::WHITE,
            coverage: Coverage::Blended,
            light: None,
            premultiplied: false,
            depth_test: true,
            depth_write: false,
            cull: None,
            mirrored: false,
            sampler: None,
            topology: Topology::Triangles,
            world: Mat4::IDENTITY,
            // All eight bytes differ, so that a wrong factor shows, and both are valid as premultiplied colours.
            texel: Color([150, 100, 40, 160]),
            destination: Color([60, 90, 130, 200]),
        }
    }
}

impl DrawState {
    /// The worked pixel's surface faces the `Flat` camera.
    pub(super) const WORKED_NORMAL: Vec3 = Vec3::NEG_Z;

    /// The blender's state, in the form that every API accepts.
    pub(super) fn gpu_blend(&self) -> Blend {
        let mut blend = if self.premultiplied { self.blend.for_premultiplied_source() } else { self.blend };
        for factor in [&mut blend.alpha.src, &mut blend.alpha.dst] {
            if *factor == Factor::SrcAlphaSat {
                *factor = Factor::One;
            }
        }
        blend.normalized()
    }

    /// Most APIs write depth only while the test is on, so writing alone needs a test that always passes.
    pub(super) fn uses_depth(&self) -> bool {
        self.depth_test || self.depth_write
    }

    /// What to say after the line that sets the winding.
    pub(super) fn mirror_remark(&self) -> &'static str {
        if self.mirrored { " // flipped, since the world matrix mirrors" } else { "" }
    }

    pub(super) fn is_linear(&self) -> bool {
        self.space == BlendSpace::Linear
    }

    /// The tint's alpha times opacity.
    pub(super) fn fade(&self) -> f32 {
        self.tint.to_unit().w * self.opacity
    }

    pub(super) fn worked_texel(&self) -> Color {
        if self.sampler.is_some() { self.texel } else { Color::WHITE }
    }

    /// The shader's output for the worked pixel; none if the cutout discards it.
    pub(super) fn worked_source(&self) -> Option<Vec4> {
        let decode = |color| self.space.decode(color);
        let base = decode(self.worked_texel()) * decode(self.material);
        let alpha = match self.coverage {
            Coverage::Blended => base.w * self.fade(),
            Coverage::Cutout(threshold) if base.w < threshold => return None,
            Coverage::Solid | Coverage::Cutout(_) => self.fade(),
        };
        let mut color = base * decode(self.tint);
        if let Some(light) = &self.light {
            let facing = Self::WORKED_NORMAL.dot(-light.direction.normalize_or_zero()).max(0.0);
            color = (color * (decode(light.ambient) + decode(light.color) * facing)).min(Vec4::ONE);
        }
        if self.premultiplied {
            color *= self.fade();
        } else if self.blend.premultiply {
            color *= alpha;
        }
        Some(color.with_w(alpha))
    }
}

/// Which way an API's Z axis points by custom.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handedness {
    /// As in a scene: into the screen.
    Left,
    /// As in glTF: out of the screen.
    Right,
}

impl Handedness {
    pub fn vector(self, vector: Vec3) -> Vec3 {
        if self == Self::Left { vector } else { vector.with_z(-vector.z) }
    }

    pub fn matrix(self, matrix: Mat4) -> Mat4 {
        let flip = Mat4::from_scale(self.vector(Vec3::ONE));
        flip * matrix * flip
    }
}

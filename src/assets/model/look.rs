//! Materials as a file states them, before their textures are read.

use std::sync::Arc;

use glam::Vec4;

use super::{Coverage, Material};
use crate::assets::Picture;
use crate::scene::Color;

#[derive(Clone, Default)]
pub struct Look {
    /// With no picture yet, and with the coverage that the file asks for.
    pub material: Material,
    /// Into [`super::contents::Contents::textures`].
    pub texture: Option<usize>,
    /// The file does not say what alpha is for, so the colours and the texture must show it.
    pub infer_coverage: bool,
}

/// A decoded texture.
#[derive(Clone)]
pub struct Skin {
    picture: Arc<Picture>,
    /// Its alpha is on or off nearly everywhere, so it is a shape's outline and not gloss or a spare channel.
    has_holes: bool,
}

impl Skin {
    pub fn new(picture: Picture) -> Self {
        let has_holes = !picture.is_opaque() && {
            let alphas = || picture.pixels().pixels().map(|texel| texel[3]);
            let clear = alphas().filter(|&alpha| alpha < 16).count();
            let solid = alphas().filter(|&alpha| alpha >= 240).count();
            clear > 0 && solid > 0 && (clear + solid) * 5 >= picture.pixels().pixels().len() * 4
        };
        Self { picture: Arc::new(picture), has_holes }
    }
}

impl Look {
    /// A material of `.x` or OBJ.
    pub fn classic(mut diffuse: Vec4, texture: Option<usize>) -> Self {
        // Exporters write zero for an alpha that is not set, and black for a colour that a texture replaces.
        if diffuse.w <= 0.0 || diffuse.w.is_nan() {
            diffuse.w = 1.0;
        }
        let mut color = Color::from_unit(diffuse);
        if texture.is_some() && color.0[..3] == [0; 3] {
            color.0[..3].fill(255);
        }
        Self { material: Material { color, ..Material::default() }, texture, infer_coverage: true }
    }

    /// The look of faces that name no material.
    pub fn plain() -> Self {
        Self::classic(Vec4::ONE, None)
    }

    pub fn finish(&self, skin: Option<&Skin>, faded_vertices: bool) -> Material {
        let faded = faded_vertices || !self.material.color.is_opaque();
        let see_through = faded || skin.is_some_and(|skin| !skin.picture.is_opaque());
        let coverage = match self.material.coverage {
            _ if !see_through => Coverage::Solid,
            _ if self.infer_coverage && faded => Coverage::Translucent,
            _ if self.infer_coverage && skin.is_some_and(|skin| skin.has_holes) => Coverage::Cutout(0.5),
            stated => stated,
        };
        Material { picture: skin.map(|skin| skin.picture.clone()), coverage, ..self.material.clone() }
    }
}

//! The base colour of a glTF material, and how it is sampled.

use foldhash::HashMap;
use glam::{Affine2, Vec2};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{self, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::document::{Document, Uri};
use crate::assets::AssetError;
use crate::assets::model::contents::Contents;
use crate::assets::model::look::Look;
use crate::assets::model::{Coverage, Material, limits};
use crate::scene::{Address, BlendSpace, Filter};

/// What a primitive needs to know of its material.
#[derive(Clone, Copy, Default)]
pub struct Mapping {
    pub look: usize,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// Reads materials and images as primitives ask for them, each once.
#[derive(Default)]
pub struct Materials {
    mappings: HashMap<usize, Mapping>,
    textures: HashMap<usize, Option<usize>>,
    embedded_bytes: usize,
}

impl Materials {
    pub fn mapping(
        &mut self,
        document: &Document,
        index: Index<json::Material>,
        contents: &mut Contents,
    ) -> Result<Mapping, AssetError> {
        if let Some(&mapping) = self.mappings.get(&index.value()) {
            return Ok(mapping);
        }
        let stated = document.get("material", index)?;
        let extensions = stated.extensions.as_ref();
        let metallic = &stated.pbr_metallic_roughness;
        let (factor, info) = match extensions.and_then(|extensions| extensions.pbr_specular_glossiness.as_ref()) {
            Some(glossy) => (glossy.diffuse_factor.0, &glossy.diffuse_texture),
            None => (metallic.base_color_factor.0, &metallic.base_color_texture),
        };
        let material = Material {
            color: BlendSpace::Linear.encode(factor.into()),
            coverage: match stated.alpha_mode {
                Checked::Valid(AlphaMode::Mask) => Coverage::Cutout(stated.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)),
                Checked::Valid(AlphaMode::Blend) => Coverage::Translucent,
                _ => Coverage::Solid,
            },
            two_sided: stated.double_sided,
            unlit: extensions.is_some_and(|extensions| extensions.unlit.is_some()),
            ..Material::default()
        };
        let mut look = Look { material, ..Look::default() };
        let mut mapping = Mapping::default();
        if let Some(info) = info {
            let texture = document.get("texture", info.index)?;
            if let Some(sampler) = texture.sampler {
                apply_sampler(document.get("sampler", sampler)?, &mut look.material);
            }
            look.texture = self.texture(document, texture.source, contents)?;
            mapping.uv_set = info.tex_coord;
            if let Some(transform) = info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref()) {
                let (scale, offset) = (Vec2::from(transform.scale.0), Vec2::from(transform.offset.0));
                // The angle is counter-clockwise, and V points down.
                mapping.uv_transform = Affine2::from_scale_angle_translation(scale, -transform.rotation.0, offset);
                mapping.uv_set = transform.tex_coord.unwrap_or(info.tex_coord);
            }
        }
        mapping.look = contents.add_look(look)?;
        self.mappings.insert(index.value(), mapping);
        Ok(mapping)
    }

    fn texture(
        &mut self,
        document: &Document,
        index: Index<json::Image>,
        contents: &mut Contents,
    ) -> Result<Option<usize>, AssetError> {
        let number = index.value();
        if let Some(&texture) = self.textures.get(&number) {
            return Ok(texture);
        }
        let Some(image) = document.root.get(index) else {
            contents.fault("a texture has no image, or has one only in an extension".into());
            return Ok(None);
        };
        let source = match (image.buffer_view, &image.uri) {
            (Some(view), _) => Uri::Data(document.view(view).map(|(bytes, _)| bytes.to_vec())),
            (None, Some(uri)) => Uri::parse(uri),
            (None, None) => Uri::Data(Err(AssetError::damaged("it has no data"))),
        };
        let texture = match source {
            Uri::File(name) => Some(contents.textures.file(&name, None)),
            Uri::Data(Ok(bytes)) => {
                self.embedded_bytes += bytes.len();
                limits::UNPACKED_MIB.allow_bytes(self.embedded_bytes)?;
                Some(contents.textures.embedded(number, bytes))
            }
            Uri::Data(Err(error)) => {
                contents.fault(format!("image {number}: {error}"));
                None
            }
        };
        self.textures.insert(number, texture);
        Ok(texture)
    }
}

fn apply_sampler(sampler: &texture::Sampler, material: &mut Material) {
    if sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)) {
        material.filter = Filter::Point;
    }
    material.address = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Address::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Address::Mirror,
        _ => Address::Wrap,
    });
}

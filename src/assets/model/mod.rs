//! Triangles and materials, from model files or made from numbers.

mod contents;
mod gltf;
mod limits;
mod look;
mod mesh;
mod normals;
mod obj;
mod polygons;
mod search;
mod text;
mod textures;
mod triangulate;
mod x;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{AssetError, AssetId, Loading, Picture};
use crate::scene::{Address, Color, Filter};

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    /// Of length one.
    pub normal: Vec3,
    /// (0, 0) is the picture's top left.
    pub uv: Vec2,
    /// sRGB, multiplied with the material's colour.
    pub color: [u8; 4],
}

/// What a material does with its alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// Alpha is 1 everywhere, whatever the picture says.
    Solid,
    /// Solid where alpha reaches this value, and absent elsewhere.
    Cutout(f32),
    /// Alpha is blended, and somewhere it is below 1.
    Translucent,
}

#[derive(Clone, Debug)]
pub struct Material {
    pub color: Color,
    pub picture: Option<Arc<Picture>>,
    pub filter: Filter,
    /// Across, then down.
    pub address: [Address; 2],
    pub coverage: Coverage,
    pub two_sided: bool,
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            picture: None,
            filter: Filter::Linear,
            address: [Address::Wrap; 2],
            coverage: Coverage::Solid,
            two_sided: false,
            unlit: false,
        }
    }
}

/// A run of triangles with one material.
#[derive(Clone, Debug)]
pub struct Part {
    /// Into [`Model::indices`].
    pub indices: Range<u32>,
    pub material: Material,
}

/// Left-handed triangles with clockwise front faces, with the file's own hierarchy already applied.
#[derive(Debug)]
pub struct Model {
    id: AssetId,
    /// All are finite, and all are used by some triangle.
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub parts: Vec<Part>,
    /// The least and the greatest corner.
    pub bounds: [Vec3; 2],
    /// What is wrong but does not stop the model from showing, such as a missing texture.
    pub faults: Vec<String>,
    /// What is amiss though nothing has gone missing, such as a material that was never defined.
    pub oversights: Vec<String>,
}

impl Model {
    pub const EXTENSIONS: [&str; 4] = ["x", "gltf", "glb", "obj"];

    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>, parts: Vec<Part>) -> Self {
        let bounds = vertices.iter().fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[least, greatest], vertex| {
            [least.min(vertex.position), greatest.max(vertex.position)]
        });
        Self { id: AssetId::fresh(), vertices, indices, parts, bounds, faults: Vec::new(), oversights: Vec::new() }
    }

    /// Reads a DirectX `.x`, glTF, GLB or OBJ file with its materials and textures.
    pub fn load(path: &Path, loading: &Loading) -> Result<Self, AssetError> {
        let bytes = loading.read(path)?;
        loading.advance(0.0)?;
        if bytes.is_empty() {
            return Err(AssetError::damaged("the file is empty"));
        }
        let mut search = search::Search::new(path, loading);
        let contents = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("x") => x::read(&bytes, loading),
            Some("gltf" | "glb") => gltf::read(&bytes, &mut search, loading),
            Some("obj") => obj::read(&bytes, &mut search, loading),
            _ => Err(AssetError::damaged("a model's name must end in .x, .gltf, .glb or .obj")),
        }?;
        drop(bytes);
        contents.into_model(&mut search, loading)
    }

    pub fn id(&self) -> AssetId {
        self.id
    }
}

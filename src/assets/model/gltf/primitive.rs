//! glTF primitives into meshes.

use glam::{Vec2, Vec3, Vec4Swizzles};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::accessor::Array;
use super::document::{Document, known};
use super::material::Mapping;
use crate::assets::AssetError;
use crate::assets::model::limits::{self, Tally};
use crate::assets::model::mesh::{Mesh, Run};
use crate::assets::model::{Vertex, normals};
use crate::scene::BlendSpace;

#[derive(Default)]
pub struct Primitives {
    tally: Tally,
    sparse_bytes: usize,
    /// For each vertex of the accessors, one more than its place in the mesh. It is all zero between primitives, so
    /// one that uses a little of a large shared accessor costs little.
    places: Vec<u32>,
}

impl Primitives {
    /// Points and lines make an empty mesh.
    pub fn read(&mut self, document: &Document, primitive: &Primitive, mapping: Mapping) -> Result<Mesh, AssetError> {
        let mode = known("mode", primitive.mode)?;
        if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            return Ok(Mesh::default());
        }
        let mut open = |index| Array::open(document, index, &mut self.sparse_bytes);
        let mut attribute = |name| primitive.attributes.get(&Checked::Valid(name)).map(|&at| open(at)).transpose();
        let Some(positions) = attribute(Semantic::Positions)? else { return Ok(Mesh::default()) };
        let normals = attribute(Semantic::Normals)?;
        let uvs = attribute(Semantic::TexCoords(mapping.uv_set))?;
        let colors = attribute(Semantic::Colors(0))?.map(Array::into_fractions);
        let indices = primitive.indices.map(open).transpose()?;
        if [&normals, &uvs, &colors].into_iter().flatten().any(|array| array.count < positions.count) {
            return Err(AssetError::damaged("one of its attributes has fewer elements than it has positions"));
        }

        let corners = indices.as_ref().unwrap_or(&positions).count;
        self.tally.add(0, if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) })?;
        limits::VERTICES.allow(positions.count)?;
        let indices = indices.map_or_else(|| Ok((0..corners as u32).collect()), |indices| indices.indices())?;
        let mut indices = triangle_list(mode, indices);
        if indices.is_empty() {
            return Ok(Mesh::default());
        }

        let used = self.renumber(&mut indices, positions.count)?;
        self.tally.add(used.len(), 0)?;
        let vertex = |at: usize| Vertex {
            position: positions.vector::<3>(at).xyz(),
            normal: normals.as_ref().map_or(Vec3::ZERO, |normals| normals.vector::<3>(at).xyz()),
            uv: mapping.uv_transform.transform_point2(uvs.as_ref().map_or(Vec2::ZERO, |uvs| uvs.vector::<2>(at).xy())),
            color: colors.as_ref().map_or([255; 4], |colors| BlendSpace::Linear.encode(colors.vector::<4>(at)).0),
        };
        let mut vertices: Vec<Vertex> = used.iter().map(|&at| vertex(at as usize)).collect();
        if !vertices.iter().all(has_normal) {
            self.tally.add(indices.len() - used.len(), 0)?;
            vertices = with_flat_normals(&vertices, &mut indices);
        }
        Ok(Mesh { vertices, runs: vec![Run { look: mapping.look, indices }], normals_computed: normals.is_none() })
    }

    /// Numbers the vertices in order of first use, and gives the old number of each.
    fn renumber(&mut self, indices: &mut [u32], count: usize) -> Result<Vec<u32>, AssetError> {
        if self.places.len() < count {
            self.places.resize(count, 0);
        }
        let places = &mut self.places[..count];
        let mut used = Vec::with_capacity(count.min(indices.len()));
        for index in indices {
            let Some(place) = places.get_mut(*index as usize) else {
                return Err(AssetError::damaged(format!("there is no vertex {index}; it has {count}")));
            };
            if *place == 0 {
                used.push(*index);
                *place = used.len() as u32;
            }
            *index = *place - 1;
        }
        used.iter().for_each(|&index| places[index as usize] = 0);
        Ok(used)
    }
}

fn triangle_list(mode: Mode, mut indices: Vec<u32>) -> Vec<u32> {
    let triangles = 0..indices.len().saturating_sub(2);
    match mode {
        Mode::TriangleStrip => triangles.flat_map(|i| [i, i + 1 + i % 2, i + 2 - i % 2]).map(|i| indices[i]).collect(),
        Mode::TriangleFan => triangles.flat_map(|i| [0, i + 1, i + 2]).map(|i| indices[i]).collect(),
        _ => {
            indices.truncate(indices.len() / 3 * 3);
            indices
        }
    }
}

fn has_normal(vertex: &Vertex) -> bool {
    vertex.normal.length_squared().is_normal()
}

/// glTF asks for flat shading where normals are missing, so each corner gets a vertex of its own.
fn with_flat_normals(shared: &[Vertex], indices: &mut [u32]) -> Vec<Vertex> {
    let mut vertices = Vec::with_capacity(indices.len());
    for triangle in indices.as_chunks_mut::<3>().0 {
        let corners = triangle.map(|index| shared[index as usize]);
        let normal = normals::of_polygon(corners.iter().map(|corner| corner.position));
        *triangle = [0, 1, 2].map(|corner| vertices.len() as u32 + corner);
        vertices.extend(corners.map(|corner| if has_normal(&corner) { corner } else { Vertex { normal, ..corner } }));
    }
    vertices
}

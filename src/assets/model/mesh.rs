//! One mesh of a file, in its own space.

use glam::{Mat3, Mat4, Vec2, Vec3};
use rayon::prelude::*;

use super::Vertex;
use crate::assets::AssetError;

/// Triangles whose front is where `(b - a) x (c - a)` points, which holds for either handedness.
#[derive(Clone, Default)]
pub struct Mesh {
    /// All are used by some triangle.
    pub vertices: Vec<Vertex>,
    /// None is empty.
    pub runs: Vec<Run>,
    /// The normals follow from the winding, so they say nothing about it.
    pub normals_computed: bool,
}

/// The triangles of a mesh that have one material.
#[derive(Clone)]
pub struct Run {
    /// Into [`super::contents::Contents::looks`].
    pub look: usize,
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn triangle_count(&self) -> usize {
        self.runs.iter().map(|run| run.indices.len() / 3).sum()
    }

    /// Moves the mesh into the model's space. A mirrored one keeps its outside.
    pub fn transform(&mut self, model_from_mesh: Mat4) -> Result<(), AssetError> {
        let mirrored = mirrors(model_from_mesh);
        // Cofactors carry normals as the inverse transpose does, and exist for a zero scale too.
        let [x, y, z] = proportions(model_from_mesh);
        let turn_normal = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if mirrored { -1.0 } else { 1.0 };
        let finite = self.vertices.par_iter_mut().with_min_len(1 << 15).all(|vertex| {
            vertex.position = model_from_mesh.transform_point3(vertex.position);
            vertex.normal = (turn_normal * vertex.normal).normalize_or(Vec3::Y);
            if !vertex.uv.is_finite() {
                vertex.uv = Vec2::ZERO;
            }
            vertex.position.is_finite()
        });
        if mirrored {
            self.reverse_winding();
        }
        if finite { Ok(()) } else { Err(AssetError::damaged("a vertex's position is infinite or not a number")) }
    }

    /// Turns the mesh if its front faces are on its inside, going by its normals or else by its volume.
    pub fn turn_outside_out(&mut self) {
        let centre = self.vertices.iter().map(|vertex| vertex.position).sum::<Vec3>() / self.vertices.len() as f32;
        let (mut outwards, mut area) = (0.0, 0.0);
        for triangle in self.runs.iter().flat_map(|run| run.indices.as_chunks::<3>().0) {
            let [a, b, c] = triangle.map(|index| self.vertices[index as usize]);
            let front = (b.position - a.position).cross(c.position - a.position);
            let outside = if self.normals_computed { a.position - centre } else { a.normal + b.normal + c.normal };
            outwards += f64::from(front.dot(outside));
            area += f64::from(front.length() * outside.length());
        }
        // A flat mesh has no inside, and its volume is noise.
        if outwards < -0.01 * area {
            self.reverse_winding();
            if self.normals_computed {
                self.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
            }
        }
    }

    fn reverse_winding(&mut self) {
        for run in &mut self.runs {
            run.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }
}

pub fn mirrors(transform: Mat4) -> bool {
    let [x, y, z] = proportions(transform);
    x.cross(y).dot(z) < 0.0
}

/// The axes of a transform, scaled together so that their products neither overflow nor vanish.
fn proportions(transform: Mat4) -> [Vec3; 3] {
    let axes = [transform.x_axis, transform.y_axis, transform.z_axis].map(|axis| axis.truncate());
    let largest = axes.iter().fold(f32::MIN_POSITIVE, |largest, axis| largest.max(axis.abs().max_element()));
    axes.map(|axis| axis / largest)
}

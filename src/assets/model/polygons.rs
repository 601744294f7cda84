//! Faces as `.x` and OBJ state them: of any size, with an index per attribute at each corner.

use std::ops::Range;

use foldhash::HashMap;
use glam::{Vec2, Vec3};

use super::mesh::{Mesh, Run};
use super::triangulate::Triangulator;
use super::{Vertex, limits, normals};
use crate::assets::{AssetError, Loading};

/// The index of a normal or texture coordinate that the file leaves out.
pub const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub struct Polygons {
    pub positions: Vec<Vec3>,
    /// By position; white past its end.
    pub colors: Vec<[u8; 4]>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// For each corner of each face. The reader has checked them.
    pub corner_positions: Vec<u32>,
    pub corner_normals: CornerIndices,
    pub corner_uvs: CornerIndices,
    /// The number of corners of each face. Points and lines are left out of the mesh.
    pub sides: Vec<u32>,
    /// Each face at which the look changes, with the new look, in order. Look 0 holds until the first.
    pub looks: Vec<(usize, usize)>,
}

/// An index for each corner. Most files repeat the position's index, which takes no memory here.
#[derive(Default)]
pub struct CornerIndices(Vec<u32>);

impl CornerIndices {
    #[inline]
    pub fn get(&self, corner: usize, positions: &[u32]) -> u32 {
        *self.0.get(corner).unwrap_or(&positions[corner])
    }

    #[inline]
    pub fn set(&mut self, corner: usize, index: u32, positions: &[u32]) {
        if let Some(stored) = self.0.get_mut(corner) {
            *stored = index;
        } else if index != positions[corner] {
            if self.0.len() < corner {
                self.0.extend_from_slice(&positions[self.0.len()..corner]);
            }
            self.0.push(index);
        }
    }
}

/// The corners of each face.
pub fn faces(sides: &[u32]) -> impl Iterator<Item = Range<usize>> {
    sides.iter().scan(0, |end, &sides| {
        *end += sides as usize;
        Some(*end - sides as usize..*end)
    })
}

impl Polygons {
    pub fn into_mesh(mut self, loading: &Loading) -> Result<Mesh, AssetError> {
        let normals_computed = self.normals.is_empty();
        normals::complete(&mut self);

        let mut welder = Welder::new(&self);
        let mut triangulator = Triangulator::default();
        let mut runs: Vec<Run> = Vec::new();
        let mut run_of_look = HashMap::default();
        let mut faces = faces(&self.sides);
        let starts = std::iter::once((0, 0)).chain(self.looks.iter().copied());
        let ends = self.looks.iter().map(|&(face, _)| face).chain([self.sides.len()]);
        for ((start, look), end) in starts.zip(ends) {
            let run = *run_of_look.entry(look).or_insert_with(|| {
                runs.push(Run { look, indices: Vec::new() });
                runs.len() - 1
            });
            let indices = &mut runs[run].indices;
            indices.reserve((end - start) * 3);
            for face in faces.by_ref().take(end - start) {
                if face.len() == 3 {
                    indices.extend(face.map(|corner| welder.vertex(corner)));
                } else {
                    let outline = self.corner_positions[face.clone()].iter().map(|&at| self.positions[at as usize]);
                    let corners = triangulator.cut(outline, loading)?;
                    indices.extend(corners.iter().map(|&corner| welder.vertex(face.start + corner as usize)));
                }
                limits::VERTICES.allow(welder.vertices.len())?;
            }
        }
        runs.retain(|run| !run.indices.is_empty());
        Ok(Mesh { vertices: welder.vertices, runs, normals_computed })
    }
}

/// Gives one vertex to all corners that have the same three indices.
struct Welder<'a> {
    polygons: &'a Polygons,
    vertices: Vec<Vertex>,
    /// For each position its first vertex, normal and texture coordinate. Most have no other, and need no hashing.
    first: Vec<[u32; 3]>,
    others: HashMap<[u32; 3], u32>,
}

impl<'a> Welder<'a> {
    fn new(polygons: &'a Polygons) -> Self {
        let count = polygons.positions.len();
        let vertices = Vec::with_capacity(count.min(polygons.corner_positions.len()));
        Self { polygons, vertices, first: vec![[ABSENT; 3]; count], others: HashMap::default() }
    }

    #[inline]
    fn vertex(&mut self, corner: usize) -> u32 {
        let Polygons { positions, colors, normals, uvs, corner_positions, .. } = self.polygons;
        let position = corner_positions[corner];
        let normal = self.polygons.corner_normals.get(corner, corner_positions);
        let uv = self.polygons.corner_uvs.get(corner, corner_positions);
        let mut add = || {
            self.vertices.push(Vertex {
                position: positions[position as usize],
                normal: normals[normal as usize],
                uv: uvs.get(uv as usize).copied().unwrap_or_default(),
                color: colors.get(position as usize).copied().unwrap_or([255; 4]),
            });
            self.vertices.len() as u32 - 1
        };
        let first = &mut self.first[position as usize];
        if first[0] == ABSENT {
            *first = [add(), normal, uv];
        }
        if first[1..] == [normal, uv] {
            first[0]
        } else {
            *self.others.entry([position, normal, uv]).or_insert_with(add)
        }
    }
}

//! The few triangles and lines of a world that may cover one pixel. Whether they do is for the GPU to say.

use glam::{Mat4, UVec2, Vec3, Vec4};

use super::meshes::distinct_edges;
use crate::scene::View;
use crate::world::{Geometry, Step, World, box_corners};

/// How far from a pixel's centre a corner may be and still cover it once the rasteriser has snapped it, in pixels.
const TRIANGLE_REACH: f32 = 0.125;
const LINE_REACH: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Quad,
    /// Its number in the part, and its vertices.
    Triangle(u32, [u32; 3]),
    Line([u32; 2]),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// Into [`World::steps`].
    pub step: u32,
    pub shape: Shape,
    /// Some of its draw lies outside the camera's depth range.
    pub may_be_clipped: bool,
}

/// In the order in which they are drawn; none if there are more than `limit`.
pub(super) fn candidates(world: &World, view: &View, pixel: UVec2, limit: usize) -> Option<Vec<Candidate>> {
    let around = |reach: f32| [-reach, reach].map(|reach| pixel.as_vec2() + 0.5 + reach);
    let [around_triangles, around_lines] = [TRIANGLE_REACH, LINE_REACH].map(|reach| view.fence(around(reach)));
    let mut found = Vec::new();
    for step in world.steps_near(view, around(LINE_REACH), None) {
        let Step::Draw(id) = world.steps()[step as usize] else { continue };
        let draw = &world[id];
        let Some(bounds) = draw.geometry.local_bounds() else { continue };
        let is_lines = matches!(draw.geometry, Geometry::Part { lines: true, .. });
        let world_from_content = Mat4::from(world.world_from_content(draw.node));
        let fence = if is_lines { around_lines } else { around_triangles } * world_from_content;
        if is_outside(fence, bounds) {
            continue;
        }
        let clip_from_content = view.clip_from_world() * world_from_content;
        let corners = box_corners(bounds).map(|corner| clip_from_content * corner.extend(1.0));
        let may_be_clipped = corners.iter().any(|corner| corner.z < 0.0 || corner.z > corner.w);
        let candidate = |shape| Candidate { step, shape, may_be_clipped };

        if let Geometry::Part { model, part, scale, .. } = &draw.geometry {
            let fence = fence * Mat4::from_scale(*scale);
            let is_near = |vertices: &[u32]| {
                let beyond = |&vertex: &u32| fence * model.vertices[vertex as usize].position.extend(1.0);
                !vertices.iter().map(beyond).fold(Vec4::INFINITY, Vec4::min).cmpgt(Vec4::ZERO).any()
            };
            let range = &model.parts[*part as usize].indices;
            let (triangles, _) = model.indices[range.start as usize..range.end as usize].as_chunks::<3>();
            let near = (0..).zip(triangles).filter(|(_, triangle)| is_near(*triangle));
            if is_lines {
                let edges = distinct_edges(&near.map(|(_, triangle)| *triangle).collect::<Vec<_>>());
                found.extend(edges.into_iter().filter(|edge| is_near(edge)).map(Shape::Line).map(candidate));
            } else {
                found.extend(near.map(|(number, triangle)| candidate(Shape::Triangle(number, *triangle))));
            }
        } else {
            found.push(candidate(Shape::Quad));
        }
        if found.len() > limit {
            return None;
        }
    }
    Some(found)
}

/// Whether a whole box is past one side of the fence.
fn is_outside(fence: Mat4, [least, most]: [Vec3; 2]) -> bool {
    let nearest = |axis: usize| (fence.col(axis) * least[axis]).min(fence.col(axis) * most[axis]);
    (nearest(0) + nearest(1) + nearest(2) + fence.w_axis).cmpgt(Vec4::ZERO).any()
}

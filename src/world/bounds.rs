//! How big things are.

use glam::Vec3;

use super::{Geometry, World};
use crate::scene::NodeKey;

/// The least and greatest corner of the box round `points`.
pub fn enclose(points: impl IntoIterator<Item = Vec3>) -> Option<[Vec3; 2]> {
    points.into_iter().map(|point| [point; 2]).reduce(|[least, most], [point, _]| [least.min(point), most.max(point)])
}

/// The eight corners of a box. Bits 0, 1 and 2 of the index choose the greater x, y and z.
pub fn box_corners([least, most]: [Vec3; 2]) -> [Vec3; 8] {
    std::array::from_fn(|index| Vec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), most, least))
}

impl World {
    /// The box round what a node itself draws, in its own space.
    pub fn local_bounds(&self, key: NodeKey) -> Option<[Vec3; 2]> {
        enclose(self.draws_of(key).filter_map(|draw| draw.geometry.local_bounds()).flatten())
    }

    /// The corners of [`Self::local_bounds`] in the world, as [`box_corners`] orders them.
    pub fn corners(&self, key: NodeKey) -> Option<[Vec3; 8]> {
        let matrix = self.world_from_content(key);
        let corners = box_corners(self.local_bounds(key)?).map(|corner| matrix.transform_point3(corner));
        corners.iter().all(|corner| corner.is_finite()).then_some(corners)
    }

    /// A box in the world that holds these nodes; one that draws nothing counts as its origin.
    pub fn rough_bounds(&self, keys: impl IntoIterator<Item = NodeKey>) -> Option<[Vec3; 2]> {
        let (mut drawn, mut origins) = (None, None);
        for key in keys {
            let origin = Some(Vec3::from(self.world_from_local(key).translation)).filter(|origin| origin.is_finite());
            match self.corners(key) {
                Some(corners) => drawn = enclose(drawn.into_iter().flatten().chain(corners)),
                None => origins = enclose(origins.into_iter().flatten().chain(origin)),
            }
        }
        drawn.or(origins)
    }

    /// The exact box round the vertices that a node itself draws, in the world.
    pub fn vertex_bounds(&self, key: NodeKey) -> Option<[Vec3; 2]> {
        let corners = self.corners(key)?;
        let Geometry::Part { model, scale, .. } = &self.draws_of(key).next()?.geometry else { return enclose(corners) };
        let matrix = self.world_from_content(key);
        enclose(model.vertices.iter().map(|vertex| matrix.transform_point3(vertex.position * *scale)))
    }

    /// How many triangles a node itself is made of.
    pub fn triangles(&self, key: NodeKey) -> usize {
        match self.draws_of(key).next().map(|draw| &draw.geometry) {
            // An outline's triangles are lines: two of their corners are the same.
            Some(Geometry::Part { model, lines: true, .. }) if model.indices.get(1) == model.indices.get(2) => 0,
            Some(Geometry::Part { model, .. }) => model.indices.len() / 3,
            Some(Geometry::Quad { .. }) => 2 * self.draws_of(key).count(),
            Some(Geometry::Target) | None => 0,
        }
    }
}

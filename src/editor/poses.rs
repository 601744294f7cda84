use std::cell::RefCell;

use foldhash::HashMap;
use glam::{DAffine3, DMat3, DVec3, Vec3};

use crate::scene::{NodeKey, Scene, Transform, rotation_matrix};

/// World matrices in double precision, for edits that write numbers back into one scene.
/// It remembers those of parents for as long as they hold, so that an edit deep in a tree does not cost its depth.
#[derive(Debug, Default)]
pub struct Poses(RefCell<Memory>);

#[derive(Debug, Default)]
struct Memory {
    /// The time, and the scene's lineage.
    holds_for: (f64, u64),
    known: HashMap<NodeKey, DAffine3>,
}

impl Poses {
    /// The world matrix of a node `seconds` into its motion, or the identity for the top level.
    pub fn world_from(&self, scene: &Scene, key: Option<NodeKey>, seconds: f64) -> DAffine3 {
        /// Remembering a matrix costs more than working it out, so of remote ancestors only two in this many are kept.
        const STRIDE: usize = 32;
        let Memory { holds_for, known } = &mut *self.0.borrow_mut();
        if std::mem::replace(holds_for, (seconds, scene.lineage())) != *holds_for {
            *known = HashMap::default();
        }
        let line = std::iter::successors(key, |&key| scene.parent(key));
        let unknown: smallvec::SmallVec<[_; 4]> = line.take_while(|key| !known.contains_key(key)).collect();
        let above = unknown.last().map_or(key, |&top| scene.parent(top));
        let mut matrix = above.map_or(DAffine3::IDENTITY, |key| known[&key]);
        for (height, &key) in unknown.iter().enumerate().rev() {
            matrix *= scene[key].transform_at(seconds).parent_from_local_f64();
            if height % STRIDE < 2 && scene.has_children(key) {
                known.insert(key, matrix);
            }
        }
        matrix
    }

    /// The world matrix and its inverse; none if the node is flattened.
    pub fn invertible(&self, scene: &Scene, key: Option<NodeKey>, seconds: f64) -> Option<(DAffine3, DAffine3)> {
        let matrix = self.world_from(scene, key, seconds);
        let axes = matrix.matrix3;
        // Rounding leaves a flattened, turned node a sliver of volume, which this sees through at any scale.
        let roundness = axes.determinant().abs() / (axes.x_axis.length() * axes.y_axis.length() * axes.z_axis.length());
        (roundness > 1e-12).then(|| (matrix, matrix.inverse()))
    }

    /// None if the parent is flattened.
    pub(super) fn parent_space(&self, scene: &Scene, key: NodeKey, seconds: f64) -> Option<ParentSpace> {
        let (world_from_parent, parent_from_world) = self.invertible(scene, scene.parent(key), seconds)?;
        Some(ParentSpace { world_from_parent, parent_from_world })
    }
}

/// The space that a node's own numbers are in.
#[derive(Clone, Copy, Debug)]
pub(super) struct ParentSpace {
    pub world_from_parent: DAffine3,
    pub parent_from_world: DAffine3,
}

impl ParentSpace {
    /// What a change to the world is, seen from here.
    pub fn version_of(&self, change: DAffine3) -> DAffine3 {
        self.parent_from_world * change * self.world_from_parent
    }

    /// The length in the world of its longest unit.
    pub fn stretch(&self) -> f64 {
        lengths(self.world_from_parent.matrix3).max_element()
    }

    /// The space in which a child's position and rotation count: this one, after the child's orbit.
    pub fn world_from_orbit(&self, child: &Transform) -> DAffine3 {
        self.world_from_parent * DAffine3::from_mat3(rotation_matrix(child.orbit))
    }

    /// Where a child's own axes point in the world, before its scale, which may have flattened them.
    pub fn unscaled_axes(&self, child: &Transform) -> DMat3 {
        self.world_from_orbit(child).matrix3 * Transform { scale: Vec3::ONE, ..*child }.linear()
    }
}

pub(super) fn lengths(axes: DMat3) -> DVec3 {
    DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length())
}

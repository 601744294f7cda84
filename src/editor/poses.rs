use foldhash::HashMap;
use glam::DAffine3;

use crate::scene::{NodeKey, Scene};

/// World matrices in double precision, for edits that write numbers back into the scene.
/// It remembers what it has worked out, so it is good only until one of those nodes moves.
#[derive(Debug, Default)]
pub struct Poses {
    seconds: f64,
    known: HashMap<NodeKey, DAffine3>,
}

impl Poses {
    pub fn at(seconds: f64) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// The world matrix of a node, or the identity for the top level.
    pub fn world_from(&mut self, scene: &Scene, key: Option<NodeKey>) -> DAffine3 {
        let line = std::iter::successors(key, |&key| scene.parent(key));
        let unknown: Vec<NodeKey> = line.take_while(|key| !self.known.contains_key(key)).collect();
        let above = unknown.last().map_or(key, |&top| scene.parent(top));
        unknown.into_iter().rev().fold(above.map_or(DAffine3::IDENTITY, |key| self.known[&key]), |matrix, key| {
            let matrix = matrix * scene[key].transform_at(self.seconds).parent_from_local_f64();
            self.known.insert(key, matrix);
            matrix
        })
    }

    /// The world matrix and its inverse; none if the node is flattened.
    pub fn invertible(&mut self, scene: &Scene, key: Option<NodeKey>) -> Option<(DAffine3, DAffine3)> {
        let matrix = self.world_from(scene, key);
        let axes = matrix.matrix3;
        // Rounding leaves a flattened, turned node a sliver of volume, which this sees through at any scale.
        let roundness = axes.determinant().abs() / (axes.x_axis.length() * axes.y_axis.length() * axes.z_axis.length());
        (roundness > 1e-12).then(|| (matrix, matrix.inverse()))
    }
}

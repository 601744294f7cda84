//! What a node would draw after a change that has not been made.

use super::pieces::Pieces;
use super::{Draw, World};
use crate::assets::Assets;
use crate::scene::{BlendSpace, Node, NodeKey};

impl World {
    /// The draws of `key` if it were `node` and the scene blended in `space`. What it inherits stays as it is.
    pub fn draws_if(&self, key: NodeKey, node: &Node, space: BlendSpace, assets: &mut Assets) -> Vec<Draw> {
        let (opacity, seconds, mut draws) = (self.inherited(key).opacity, self.moment.seconds, Vec::new());
        Pieces { key, node, opacity, space, seconds, assets, draws: &mut draws, problems: Vec::new() }.build();
        draws
    }
}

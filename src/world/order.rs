//! The one total order in which things are drawn.

use super::{DrawId, Geometry, World};
use crate::scene::{NodeKey, Scene};

/// One entry of the draw list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A render-target group starts on a clear target. The steps up to its own [`Step::Draw`] go into that.
    Open(DrawId),
    Draw(DrawId),
}

impl Step {
    pub fn id(self) -> DrawId {
        let (Self::Open(id) | Self::Draw(id)) = self;
        id
    }
}

/// Why a draw comes where it does among those that share its target: the fields, in order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey {
    /// Low first.
    pub layer: i32,
    /// Whatever writes depth comes first.
    pub leaves_depth: bool,
    /// Far first. It grows as the rounded view-space z of the node's origin falls.
    pub nearness: i32,
    /// Hierarchy order.
    pub rank: u32,
}

impl World {
    pub fn sort_key(&self, id: DrawId) -> SortKey {
        let draw = &self[id];
        // A float's bits order as an integer once the negative ones are turned round.
        let bits = (0.0 - self.poses[draw.node.index()].depth).to_bits() as i32;
        SortKey {
            layer: self.inherited(draw.node).layer,
            leaves_depth: !draw.depth_write,
            nearness: if bits < 0 { bits ^ i32::MAX } else { bits },
            rank: self.rank(draw.node),
        }
    }

    /// Builds the draw list again, and tells whether it changed.
    pub(super) fn sort(&mut self, scene: &Scene) -> bool {
        let mut entries: Vec<(Option<NodeKey>, SortKey, DrawId, bool)> = Vec::with_capacity(self.draws.len());
        for key in scene.keys() {
            let inherited = self.inherited(key);
            if inherited.visible && !self.poses[key.index()].overflows {
                entries.extend(self.draws_of[key.index()].iter().map(|&id| {
                    (inherited.target, self.sort_key(id), id, matches!(self[id].geometry, Geometry::Target))
                }));
            }
        }
        // Stable, for the pieces of one node; and linear in a flat scene, which is in order already.
        entries.sort_by_key(|&(target, key, ..)| (target, key));

        let drawn_into = |group: Option<NodeKey>| {
            let start = entries.partition_point(|entry| entry.0 < group);
            entries[start..].iter().take_while(move |entry| entry.0 == group)
        };
        let mut steps = Vec::with_capacity(entries.len());
        let mut open = vec![(None, drawn_into(None))];
        while let Some((group, rest)) = open.last_mut() {
            match rest.next() {
                Some(&(_, _, id, true)) => {
                    steps.push(Step::Open(id));
                    open.push((Some(id), drawn_into(Some(self[id].node))));
                }
                Some(&(_, _, id, false)) => steps.push(Step::Draw(id)),
                None => {
                    steps.extend(group.map(Step::Draw));
                    open.pop();
                }
            }
        }
        std::mem::replace(&mut self.steps, steps) != self.steps
    }
}

//! Why each entry of the draw list comes where it does.

use std::fmt;

use crate::world::{Geometry, Step, World};

/// What puts an entry after the one before it in the same target: the first rule that tells the two apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderReason {
    First,
    HigherLayer {
        layer: i32,
        previous: i32,
    },
    WritesNoDepth,
    Nearer,
    LaterInHierarchy,
    SameNode,
    /// It is the picture of the render-target group that has just been drawn.
    GroupIsDone,
}

impl OrderReason {
    /// For the entry at `index` of [`World::steps`].
    pub fn of(world: &World, index: usize) -> Self {
        let steps = world.steps();
        if matches!(steps[index], Step::Draw(id) if matches!(world[id].geometry, Geometry::Target)) {
            return Self::GroupIsDone;
        }
        // A group ends with its own draw, so the entry before is always a sibling or the start of the target.
        let Some(&Step::Draw(previous)) = steps[..index].last() else { return Self::First };
        let (key, previous) = (world.sort_key(steps[index].id()), world.sort_key(previous));
        if key.layer != previous.layer {
            Self::HigherLayer { layer: key.layer, previous: previous.layer }
        } else if key.leaves_depth != previous.leaves_depth {
            Self::WritesNoDepth
        } else if key.nearness != previous.nearness {
            Self::Nearer
        } else if key.rank != previous.rank {
            Self::LaterInHierarchy
        } else {
            Self::SameNode
        }
    }
}

impl fmt::Display for OrderReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "First into its target",
            Self::HigherLayer { layer, previous } => return write!(f, "Layer {layer} comes after layer {previous}"),
            Self::WritesNoDepth => "Writes no depth, so it follows all that do",
            Self::Nearer => "Its origin is nearer the camera",
            Self::LaterInHierarchy => "Same layer and depth, later in the hierarchy",
            Self::SameNode => "Another piece of the same node",
            Self::GroupIsDone => "The group's finished picture is blended",
        })
    }
}

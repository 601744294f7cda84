//! Actions that place the selection without a drag: align, distribute, flip, nudge, and choosing a pivot.

mod align;
mod attach;
mod flip;
mod nudge;
mod pivot;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

pub use align::Side;
pub use nudge::NUDGE;
pub use pivot::Spot;

use super::{Editor, Notice};
use crate::scene::{Camera, NodeKey};

/// The least and greatest corner of a box.
pub(super) type Bounds = [DVec3; 2];

pub(super) fn union(boxes: impl IntoIterator<Item = Bounds>) -> Option<Bounds> {
    boxes.into_iter().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// How far off the world's single-precision matrices may have put a box.
fn noise([least, most]: Bounds) -> f64 {
    least.abs().max(most.abs()).max_element() * 1e-6
}

impl Editor {
    /// Those of `keys` that are not locked. If that leaves none, [`Self::notice`] says so.
    fn unlocked(&mut self, mut keys: Vec<NodeKey>) -> Option<Vec<NodeKey>> {
        let had_any = !keys.is_empty();
        keys.retain(|&key| !self.world.inherited(key).locked);
        if had_any && keys.is_empty() {
            self.decline("the selection is locked");
        }
        Some(keys).filter(|keys| !keys.is_empty())
    }

    fn unlocked_roots(&mut self) -> Option<Vec<NodeKey>> {
        self.unlocked(self.selection.roots(self.scene()))
    }

    pub(super) fn decline(&mut self, reason: &str) {
        self.notice = Some(Notice::Refused(format!("Not done: {reason}")));
    }

    /// The box in the world round each of `roots` and all that shows under it.
    pub(super) fn extents(&self, roots: &[NodeKey]) -> Vec<(NodeKey, Bounds)> {
        let (scene, world) = (self.scene(), &self.world);
        let extent = |&root: &NodeKey| {
            let shown = scene.subtree(root).filter(|&key| key == root || world.inherited(key).visible);
            Some((root, world.rough_bounds(shown)?.map(DVec3::from)))
        };
        roots.par_iter().with_min_len(1024).filter_map(extent).collect()
    }

    /// The box round all their [`Self::extents`].
    pub(super) fn extent(&self, roots: &[NodeKey]) -> Option<Bounds> {
        union(self.extents(roots).into_iter().map(|(_, bounds)| bounds))
    }

    /// The canvas as a box of the world, where a unit is a pixel.
    pub(super) fn canvas_extent(&self) -> Option<Bounds> {
        let settings = self.scene().settings();
        (settings.camera == Camera::Flat).then(|| [Vec3::ZERO, settings.canvas.as_vec2().extend(0.0)].map(DVec3::from))
    }
}

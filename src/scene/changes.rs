use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::NodeKey;

/// What some edits touched, so that only that is derived again. A key may be listed twice, or be gone since.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Nodes with a [`Difference::Placing`](super::Difference::Placing).
    pub moved: Vec<NodeKey>,
    /// Nodes with a [`Difference::Look`](super::Difference::Look).
    pub restyled: Vec<NodeKey>,
    /// Nodes that changed in any other way, are new, or have a new place in the hierarchy.
    pub altered: Vec<NodeKey>,
    /// Those of `altered` that are new or have a new place.
    pub linked: Vec<NodeKey>,
    /// Every node that left the scene.
    pub removed: Vec<NodeKey>,
    pub settings: bool,
    pub tally: Tally,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        !self.settings && [&self.moved, &self.restyled, &self.altered, &self.removed].iter().all(|keys| keys.is_empty())
    }

    /// Whether nodes were added, removed or rearranged.
    pub fn touch_hierarchy(&self) -> bool {
        !self.linked.is_empty() || !self.removed.is_empty()
    }
}

/// Counts a node when it is edited and again when it is derived, so that another thread can show progress.
#[derive(Clone, Debug, Default)]
pub struct Tally(Arc<AtomicUsize>);

impl Tally {
    pub fn count(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// Only one thread counts at a time, so this need not pay for an atomic addition.
    pub(crate) fn add_one(&self) {
        self.0.store(self.count() + 1, Relaxed);
    }
}

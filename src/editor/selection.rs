use std::sync::Arc;

use crate::edit::Revision;
use crate::scene::{NodeKey, NodeSet, Scene};

/// The selected nodes, in the order in which they were chosen. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    keys: Arc<[NodeKey]>,
    members: Arc<NodeSet>,
    revision: Revision,
}

impl Selection {
    pub fn keys(&self) -> &Arc<[NodeKey]> {
        &self.keys
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = NodeKey> {
        self.keys.iter().copied()
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn contains(&self, key: NodeKey) -> bool {
        self.members.contains(key)
    }

    /// The one chosen last.
    pub fn primary(&self) -> Option<NodeKey> {
        self.keys.last().copied()
    }

    /// Changes whenever the selection does.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn set(&mut self, keys: impl IntoIterator<Item = NodeKey>) {
        let mut members = NodeSet::default();
        let keys: Arc<[NodeKey]> = keys.into_iter().filter(|&key| members.insert(key)).collect();
        if keys != self.keys {
            *self = Self { keys, members: Arc::new(members), revision: Revision::default() };
        }
    }

    pub(super) fn keep_existing(&mut self, scene: &Scene) {
        if !self.iter().all(|key| scene.contains(key)) {
            self.set(self.keys.clone().iter().copied().filter(|&key| scene.contains(key)));
        }
    }

    /// The selected nodes that are not under another, in hierarchy order, so that nothing is moved or copied twice.
    pub fn roots(&self, scene: &Scene) -> Vec<NodeKey> {
        if self.len() < 2 {
            return self.keys.to_vec();
        }
        self.outermost(scene).filter(|&key| self.contains(key)).take(self.len()).collect()
    }

    /// Every node of the scene that is not under a selected one, in hierarchy order.
    pub fn outermost(&self, scene: &Scene) -> impl Iterator<Item = NodeKey> {
        scene.keys_outside(&self.members)
    }
}

use fixedbitset::FixedBitSet;

use super::NodeKey;

/// Some of a scene's nodes, as a bit for each. Asking about every node in turn costs next to nothing.
#[derive(Clone, Debug, Default)]
pub struct NodeSet(FixedBitSet);

impl NodeSet {
    #[inline]
    pub fn contains(&self, key: NodeKey) -> bool {
        self.0.contains(key.index())
    }

    /// Tells whether it is new.
    #[inline]
    pub fn insert(&mut self, key: NodeKey) -> bool {
        if key.index() >= self.0.len() {
            self.0.grow((key.index() + 1).next_power_of_two());
        }
        !self.0.put(key.index())
    }

    /// Tells whether it was there.
    pub fn remove(&mut self, key: NodeKey) -> bool {
        let was_there = self.contains(key);
        if was_there {
            self.0.remove(key.index());
        }
        was_there
    }
}

impl FromIterator<NodeKey> for NodeSet {
    fn from_iter<I: IntoIterator<Item = NodeKey>>(keys: I) -> Self {
        let mut set = Self::default();
        keys.into_iter().for_each(|key| _ = set.insert(key));
        set
    }
}

//! Collections that are copied a part at a time, and only when that part is written. A snapshot of a scene then copies
//! little but its links, and an edit while a save still holds the snapshot copies only the parts that it touches.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Node, NodeId, NodeKey};

const SLOTS_PER_PART: usize = 256;

/// The nodes, by [`NodeKey::index`]. Each is shared too, so that the history holds a pointer rather than a copy.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots(Vec<Arc<[Option<Arc<Node>>; SLOTS_PER_PART]>>);

impl Slots {
    #[inline]
    pub fn get(&self, key: NodeKey) -> Option<&Node> {
        self.0.get(key.index() / SLOTS_PER_PART)?[key.index() % SLOTS_PER_PART].as_deref()
    }

    pub fn slot_mut(&mut self, key: NodeKey) -> &mut Option<Arc<Node>> {
        let part = key.index() / SLOTS_PER_PART;
        if part >= self.0.len() {
            self.0.resize_with(part + 1, || Arc::new([const { None }; SLOTS_PER_PART]));
        }
        &mut Arc::make_mut(&mut self.0[part])[key.index() % SLOTS_PER_PART]
    }
}

const ID_PARTS: usize = 64;

/// The key of each id.
#[derive(Clone, Debug)]
pub(super) struct Ids {
    parts: [Arc<HashMap<NodeId, NodeKey>>; ID_PARTS],
    len: usize,
}

impl Default for Ids {
    fn default() -> Self {
        let empty = Arc::default();
        Self { parts: std::array::from_fn(|_| Arc::clone(&empty)), len: 0 }
    }
}

impl Ids {
    fn part_of(id: &NodeId) -> usize {
        std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), id) as usize % ID_PARTS
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, id: &NodeId) -> Option<NodeKey> {
        self.parts[Self::part_of(id)].get(id).copied()
    }

    pub fn reserve(&mut self, additional: usize) {
        self.parts.iter_mut().for_each(|part| Arc::make_mut(part).reserve(additional / ID_PARTS));
    }

    pub fn insert(&mut self, id: &NodeId, key: NodeKey) {
        self.len += usize::from(Arc::make_mut(&mut self.parts[Self::part_of(id)]).insert(id.clone(), key).is_none());
    }

    pub fn remove(&mut self, id: &NodeId) {
        self.len -= usize::from(Arc::make_mut(&mut self.parts[Self::part_of(id)]).remove(id).is_some());
    }
}

use std::iter::successors;
use std::num::NonZeroU32;
use std::ops::Index;
use std::sync::Arc;

use super::shared::{Ids, Slots};
use super::{Node, NodeId, NodeSet, Settings};

/// A handle to a node of one open scene. It survives undo and redo; after a delete it may be given to a new node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeKey(NonZeroU32);

impl NodeKey {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// Below [`Scene::key_limit`], so that derived data can live in plain arrays.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A place in the hierarchy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// None for the top level.
    pub parent: Option<NodeKey>,
    /// The sibling that follows; none for the last place.
    pub before: Option<NodeKey>,
}

impl Place {
    pub fn last_in(parent: Option<NodeKey>) -> Self {
        Self { parent, before: None }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Ends {
    first: Option<NodeKey>,
    last: Option<NodeKey>,
}

/// Siblings are a linked list, so that any move costs the same in a scene of any size.
#[derive(Clone, Copy, Debug, Default)]
struct Links {
    parent: Option<NodeKey>,
    previous: Option<NodeKey>,
    next: Option<NodeKey>,
    children: Ends,
}

/// The settings and a tree of nodes. It is changed only through a [`Document`](crate::edit::Document).
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) settings: Settings,
    nodes: Slots,
    /// By [`NodeKey::index`].
    links: Vec<Links>,
    roots: Ends,
    ids: Ids,
    /// May hold keys that undo has filled again.
    vacated: Vec<NodeKey>,
    lineage: u64,
}

impl Scene {
    pub const MAX_NODES: usize = 2_000_000;

    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One more than the highest [`NodeKey::index`] so far.
    pub fn key_limit(&self) -> usize {
        self.links.len()
    }

    /// While this stays the same, every node that has children keeps some, and stays where it is in the world.
    pub fn lineage(&self) -> u64 {
        self.lineage
    }

    pub fn get(&self, key: NodeKey) -> Option<&Node> {
        self.nodes.get(key)
    }

    pub fn contains(&self, key: NodeKey) -> bool {
        self.get(key).is_some()
    }

    pub fn key_of(&self, id: &NodeId) -> Option<NodeKey> {
        self.ids.get(id)
    }

    pub fn parent(&self, key: NodeKey) -> Option<NodeKey> {
        self.links[key.index()].parent
    }

    pub fn previous_sibling(&self, key: NodeKey) -> Option<NodeKey> {
        self.links[key.index()].previous
    }

    pub fn place(&self, key: NodeKey) -> Place {
        let links = self.links[key.index()];
        Place { parent: links.parent, before: links.next }
    }

    /// The children of `parent`, or the top-level nodes.
    pub fn children(&self, parent: Option<NodeKey>) -> impl Iterator<Item = NodeKey> {
        let ends = parent.map_or(self.roots, |parent| self.links[parent.index()].children);
        successors(ends.first, |key| self.links[key.index()].next)
    }

    pub fn has_children(&self, key: NodeKey) -> bool {
        self.links[key.index()].children.first.is_some()
    }

    /// The parent, its parent, and so on.
    pub fn ancestors(&self, key: NodeKey) -> impl Iterator<Item = NodeKey> {
        successors(self.parent(key), |&key| self.parent(key))
    }

    /// Every node, depth first: hierarchy order.
    pub fn keys(&self) -> impl Iterator<Item = NodeKey> {
        successors(self.roots.first, |&key| self.step(key, None, true))
    }

    /// `root` and everything under it, depth first.
    pub fn subtree(&self, root: NodeKey) -> impl Iterator<Item = NodeKey> {
        successors(Some(root), move |&key| self.step(key, Some(root), true))
    }

    /// Hierarchy order, but for all that is under the nodes of `closed`.
    pub fn keys_outside(&self, closed: &NodeSet) -> impl Iterator<Item = NodeKey> {
        successors(self.roots.first, |&key| self.step(key, None, !closed.contains(key)))
    }

    /// The node after `key` in a depth-first walk that stays under `root`, and passes over `key`'s children unless
    /// told to `descend`.
    #[inline]
    pub fn step(&self, mut key: NodeKey, root: Option<NodeKey>, descend: bool) -> Option<NodeKey> {
        if descend && let Some(child) = self.links[key.index()].children.first {
            return Some(child);
        }
        while Some(key) != root {
            let links = &self.links[key.index()];
            if links.next.is_some() {
                return links.next;
            }
            key = links.parent?;
        }
        None
    }

    /// The node before `key` in hierarchy order.
    pub fn step_back(&self, key: NodeKey) -> Option<NodeKey> {
        let Links { parent, previous, .. } = self.links[key.index()];
        successors(previous, |key| self.links[key.index()].children.last).last().or(parent)
    }

    pub(crate) fn reserve(&mut self, additional: usize) {
        self.links.reserve(with_room_to_spare(additional));
        self.ids.reserve(with_room_to_spare(additional));
    }

    /// A key that no node has. History is linear, so an undo that needs it back has freed it by then.
    pub(crate) fn vacant_key(&mut self) -> NodeKey {
        while let Some(key) = self.vacated.pop() {
            if !self.contains(key) {
                return key;
            }
        }
        self.links.push(Links::default());
        NodeKey::from_index(self.links.len() - 1)
    }

    /// Stores a node, which must then be given a place with [`Self::link`].
    pub(crate) fn occupy(&mut self, key: NodeKey, node: Arc<Node>) {
        self.ids.insert(&node.id, key);
        *self.nodes.slot_mut(key) = Some(node);
    }

    /// Takes out a node that has no children.
    pub(crate) fn vacate(&mut self, key: NodeKey) -> Arc<Node> {
        self.unlink(key);
        let node = self.nodes.slot_mut(key).take().expect("edits name nodes that exist");
        self.ids.remove(&node.id);
        if self.vacated.len() > 2 * self.links.len() {
            self.vacated.sort_unstable();
            self.vacated.dedup();
        }
        self.vacated.push(key);
        node
    }

    /// Swaps in another value with the same id.
    pub(crate) fn replace(&mut self, key: NodeKey, node: Arc<Node>) -> Arc<Node> {
        let placing = |node: &Node| (node.transform, node.spin_rate, node.orbit_rate);
        self.lineage += u64::from(self.has_children(key) && placing(&self[key]) != placing(&node));
        self.nodes.slot_mut(key).replace(node).expect("edits name nodes that exist")
    }

    pub(crate) fn link(&mut self, key: NodeKey, Place { parent, before }: Place) {
        let previous = match before {
            Some(next) => self.links[next.index()].previous.replace(key),
            None => self.ends_mut(parent).last.replace(key),
        };
        match previous {
            Some(previous) => self.links[previous.index()].next = Some(key),
            None => self.ends_mut(parent).first = Some(key),
        }
        let links = &mut self.links[key.index()];
        *links = Links { parent, previous, next: before, ..*links };
    }

    pub(crate) fn unlink(&mut self, key: NodeKey) {
        let Links { parent, previous, next, .. } = self.links[key.index()];
        self.lineage += u64::from(self.has_children(key) || previous.or(next).is_none());
        match previous {
            Some(previous) => self.links[previous.index()].next = next,
            None => self.ends_mut(parent).first = next,
        }
        match next {
            Some(next) => self.links[next.index()].previous = previous,
            None => self.ends_mut(parent).last = previous,
        }
    }

    fn ends_mut(&mut self, parent: Option<NodeKey>) -> &mut Ends {
        match parent {
            Some(parent) => &mut self.links[parent.index()].children,
            None => &mut self.roots,
        }
    }
}

impl Index<NodeKey> for Scene {
    type Output = Node;

    fn index(&self, key: NodeKey) -> &Node {
        self.get(key).expect("the key belongs to a node of this scene")
    }
}

/// The capacity for an array with an entry for each node or draw. The next node added then moves none of the others,
/// and a large scene does not take twice its memory, as it would by doubling.
pub(crate) fn with_room_to_spare(length: usize) -> usize {
    length + length / 8
}

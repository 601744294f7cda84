use std::sync::Arc;

use rayon::prelude::*;

use super::primitive::Edit;
use crate::scene::{Changes, Checked, Invalid, Node, NodeId, NodeKey, NodeSet, Place, Scene, Settings};

/// Why an edit was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("a node cannot go inside itself or its own children")]
    Cycle,
    #[error("\"{0}\" is flattened by a scale of zero, so nothing can stay in place under it")]
    FlatParent(String),
    #[error("a scene holds at most {} nodes", Scene::MAX_NODES)]
    TooManyNodes,
    #[error("the node is no longer in the scene")]
    Gone,
}

/// The way to change a document's scene. Whatever it accepts can be saved and opened again.
#[derive(Debug)]
pub struct Transaction<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) inverses: &'a mut Vec<Edit>,
    pub(super) changes: &'a mut Changes,
}

impl Transaction<'_> {
    pub fn scene(&self) -> &Scene {
        self.scene
    }

    /// Changes anything about a node but its id.
    pub fn update(&mut self, key: NodeKey, change: impl FnOnce(&mut Node)) -> Result<(), Refusal> {
        changed(self.scene, key, change)?.into_iter().for_each(|edit| self.apply(edit));
        Ok(())
    }

    /// Like [`Self::update`] for each of `keys`, on every core if they are many. None may be listed twice.
    pub fn update_each(
        &mut self,
        keys: &[NodeKey],
        change: impl Fn(&Scene, NodeKey, &mut Node) + Sync,
    ) -> Result<(), Refusal> {
        const NODES_PER_TASK: usize = 2048;
        let (scene, keys) = (&*self.scene, keys.par_iter().with_min_len(NODES_PER_TASK));
        let edits: Vec<_> = keys.map(|&key| changed(scene, key, |node| change(scene, key, node))).collect();
        for edit in edits {
            edit?.into_iter().for_each(|edit| self.apply(edit));
        }
        Ok(())
    }

    pub fn update_settings(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), Refusal> {
        let mut settings = self.scene.settings.clone();
        change(&mut settings);
        settings.check("settings")?;
        if settings != self.scene.settings {
            self.apply(Edit::Settings(Box::new(settings)));
        }
        Ok(())
    }

    /// Adds a node, under a new id if it has none or its own is taken.
    pub fn insert(&mut self, mut node: Node, place: Place) -> Result<NodeKey, Refusal> {
        self.check_place(place)?;
        node.check("node")?;
        if self.scene.len() >= Scene::MAX_NODES {
            return Err(Refusal::TooManyNodes);
        }
        while node.id.0.is_empty() || self.scene.key_of(&node.id).is_some() {
            // Random, so that nodes added on two branches do not collide in a merge.
            node.id = NodeId(std::iter::repeat_with(|| fastrand::digit(36)).take(8).collect());
        }
        let key = self.scene.vacant_key();
        self.apply(Edit::Insert(key, Arc::new(node), place));
        Ok(key)
    }

    /// Adds `copy` in the stead of `root`, and under it a copy of all that is under `root`, from `source` or else from
    /// this scene. `place` must lie outside it.
    pub fn graft(
        &mut self,
        source: Option<&Scene>,
        root: NodeKey,
        copy: Node,
        place: Place,
    ) -> Result<NodeKey, Refusal> {
        let top = self.insert(copy, place)?;
        // Each ancestor of the next original, with its copy.
        let mut line = smallvec::SmallVec::<[_; 8]>::from_slice(&[(root, top)]);
        let mut latest = root;
        while let Some(original) = source.unwrap_or(self.scene).step(latest, Some(root), true) {
            let source = source.unwrap_or(self.scene);
            line.truncate(
                line.iter().rposition(|&(above, _)| Some(above) == source.parent(original)).map_or(1, |at| at + 1),
            );
            let copy = self.insert(source[original].clone(), Place::last_in(line.last().map(|&(_, parent)| parent)))?;
            line.push((original, copy));
            latest = original;
        }
        Ok(top)
    }

    /// Removes a node and all under it.
    pub fn remove(&mut self, root: NodeKey) {
        if self.scene.contains(root) {
            let doomed: Vec<NodeKey> = self.scene.subtree(root).collect();
            doomed.into_iter().rev().for_each(|key| self.apply(Edit::Remove(key)));
        }
    }

    /// Moves nodes, in this order, to one place in the hierarchy. Their transforms are not touched.
    pub fn relocate(&mut self, keys: &[NodeKey], mut place: Place) -> Result<(), Refusal> {
        self.check_place(place)?;
        let moving: NodeSet = keys.iter().copied().collect();
        if !keys.iter().all(|&key| self.scene.contains(key)) {
            return Err(Refusal::Gone);
        }
        if std::iter::successors(place.parent, |&key| self.scene.parent(key)).any(|key| moving.contains(key)) {
            return Err(Refusal::Cycle);
        }
        while let Some(next) = place.before.filter(|&next| moving.contains(next)) {
            place.before = self.scene.place(next).before;
        }
        keys.iter().for_each(|&key| self.apply(Edit::Move(key, place)));
        Ok(())
    }

    fn check_place(&self, Place { parent, before }: Place) -> Result<(), Refusal> {
        let exists = parent.is_none_or(|parent| self.scene.contains(parent))
            && before.is_none_or(|next| self.scene.contains(next) && self.scene.parent(next) == parent);
        if exists { Ok(()) } else { Err(Refusal::Gone) }
    }

    fn apply(&mut self, edit: Edit) {
        self.inverses.push(edit.apply(self.scene, self.changes));
    }
}

/// The edit that `change` comes to, if any.
fn changed(scene: &Scene, key: NodeKey, change: impl FnOnce(&mut Node)) -> Result<Option<Edit>, Refusal> {
    let old = scene.get(key).ok_or(Refusal::Gone)?;
    let mut node = old.clone();
    change(&mut node);
    node.id.clone_from(&old.id);
    node.check("node")?;
    Ok((node != *old).then(|| Edit::Replace(key, Arc::new(node))))
}

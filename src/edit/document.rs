use std::sync::Arc;

use super::primitive::Edit;
use super::{History, Transaction};
use crate::scene::{Changes, NodeKey, Scene, Tally};

/// A scene with its history.
///
/// Edits made through [`Self::transaction`] show at once and stay open, over as many frames as a gesture lasts,
/// until [`Self::commit`] makes them one step or [`Self::rewind`] takes them back.
#[derive(Debug, Default)]
pub struct Document {
    scene: Scene,
    history: History,
    open_inverses: Vec<Edit>,
    changes: Changes,
}

impl Document {
    pub fn new(scene: Scene) -> Self {
        Self { scene, ..Self::default() }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// With the open edits in it.
    pub fn into_scene(self) -> Scene {
        self.scene
    }

    /// A copy of the scene without the open edits.
    pub fn committed_scene(&self) -> Scene {
        let mut scene = self.scene.clone();
        Edit::unwind(self.open_inverses.clone(), &mut scene, &mut Changes::default());
        scene
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn transaction(&mut self) -> Transaction<'_> {
        Transaction { scene: &mut self.scene, inverses: &mut self.open_inverses, changes: &mut self.changes }
    }

    pub fn has_open_edits(&self) -> bool {
        !self.open_inverses.is_empty()
    }

    /// Takes back the open edits.
    pub fn rewind(&mut self) {
        Edit::unwind(std::mem::take(&mut self.open_inverses), &mut self.scene, &mut self.changes);
    }

    /// Makes the open edits one step, unless they come to nothing. `selections` are those before and after it.
    pub fn commit(&mut self, label: impl Into<String>, selections: [Arc<[NodeKey]>; 2]) {
        let mut inverses = std::mem::take(&mut self.open_inverses);
        Edit::condense(&mut inverses, &self.scene);
        if !inverses.is_empty() {
            inverses.shrink_to_fit();
            self.history.push(label.into(), inverses, selections);
        }
    }

    /// Drops the open edits, then undoes or redoes until `done` steps are in effect.
    /// Returns what was selected there, if that is anywhere new.
    pub fn travel(&mut self, done: usize) -> Option<Arc<[NodeKey]>> {
        self.rewind();
        self.history.travel(done, &mut self.scene, &mut self.changes)
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Changes {
        let none = Changes { tally: self.tally().clone(), ..Changes::default() };
        std::mem::replace(&mut self.changes, none)
    }

    pub fn tally(&self) -> &Tally {
        &self.changes.tally
    }
}

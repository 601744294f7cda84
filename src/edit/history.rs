use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::primitive::Edit;
use crate::scene::{Changes, NodeKey, Scene};

/// Names one state of one document. Undo and redo return to the same revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Default for Revision {
    /// One that no other state has.
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// One gesture. It holds whatever leads to its other side: back while it is done, forward once it is undone.
#[derive(Debug)]
pub(super) struct Step {
    pub label: String,
    pub edits: Vec<Edit>,
    /// What was selected before it and after it.
    pub selections: [Arc<[NodeKey]>; 2],
    pub revision: Revision,
}

/// The steps that can be undone, then those that can be redone.
#[derive(Debug, Default)]
pub struct History {
    steps: VecDeque<Step>,
    done: usize,
    revision: Revision,
}

impl History {
    /// Past either limit the oldest steps go, though never the latest.
    pub const MAX_STEPS: usize = 1000;
    pub const MAX_NODE_EDITS: usize = 1_000_000;

    /// The names of all steps, oldest first.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.label.as_str())
    }

    /// How many of the steps are in effect.
    pub fn done(&self) -> usize {
        self.done
    }

    /// How many nodes it takes editing until `done` steps are in effect.
    pub fn distance_to(&self, done: usize) -> usize {
        self.steps.iter().take(done.max(self.done)).skip(done.min(self.done)).map(|step| step.edits.len()).sum()
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn push(&mut self, label: String, edits: Vec<Edit>, selections: [Arc<[NodeKey]>; 2]) {
        self.steps.truncate(self.done);
        let revision = std::mem::take(&mut self.revision);
        self.steps.push_back(Step { label, edits, selections, revision });
        let mut held: usize = self.steps.iter().map(|step| step.edits.len()).sum();
        while self.steps.len() > Self::MAX_STEPS || (held > Self::MAX_NODE_EDITS && self.steps.len() > 1) {
            held -= self.steps.pop_front().map_or(0, |step| step.edits.len());
        }
        self.done = self.steps.len();
    }

    /// Undoes or redoes until `done` steps are in effect, and returns what was selected there.
    pub(super) fn travel(&mut self, done: usize, scene: &mut Scene, changes: &mut Changes) -> Option<Arc<[NodeKey]>> {
        let mut selection = None;
        while self.done != done.min(self.steps.len()) {
            let forward = self.done < done;
            let index = if forward { self.done } else { self.done - 1 };
            let step = &mut self.steps[index];
            step.edits = Edit::unwind(std::mem::take(&mut step.edits), scene, changes);
            std::mem::swap(&mut step.revision, &mut self.revision);
            selection = Some(step.selections[usize::from(forward)].clone());
            self.done = index + usize::from(forward);
        }
        selection
    }
}

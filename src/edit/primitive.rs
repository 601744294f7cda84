use std::sync::Arc;

use crate::scene::{Changes, Difference, Node, NodeKey, NodeSet, Place, Scene, Settings};

/// The only five things that can happen to a scene.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Replace(NodeKey, Arc<Node>),
    /// A node with no children yet.
    Insert(NodeKey, Arc<Node>, Place),
    /// A node with no children left.
    Remove(NodeKey),
    Move(NodeKey, Place),
    Settings(Box<Settings>),
}

impl Edit {
    /// Makes the edit and returns the one that undoes it.
    pub(super) fn apply(self, scene: &mut Scene, changes: &mut Changes) -> Self {
        changes.tally.add_one();
        match self {
            Self::Replace(key, node) => {
                let old = scene.replace(key, node);
                match scene[key].difference(&old) {
                    Difference::Placing => changes.moved.push(key),
                    Difference::Look => changes.restyled.push(key),
                    Difference::Substance => changes.altered.push(key),
                }
                Self::Replace(key, old)
            }
            Self::Insert(key, node, place) => {
                scene.occupy(key, node);
                scene.link(key, place);
                changes.altered.push(key);
                changes.linked.push(key);
                Self::Remove(key)
            }
            Self::Remove(key) => {
                let place = scene.place(key);
                changes.removed.push(key);
                Self::Insert(key, scene.vacate(key), place)
            }
            Self::Move(key, place) => {
                let old = scene.place(key);
                scene.unlink(key);
                scene.link(key, place);
                changes.altered.push(key);
                changes.linked.push(key);
                Self::Move(key, old)
            }
            Self::Settings(mut settings) => {
                std::mem::swap(&mut scene.settings, &mut settings);
                changes.settings = true;
                Self::Settings(settings)
            }
        }
    }

    /// Applies `edits` last first, and returns the edits that undo that, to be applied in the same way.
    pub(super) fn unwind(edits: Vec<Self>, scene: &mut Scene, changes: &mut Changes) -> Vec<Self> {
        edits.into_iter().rev().map(|edit| edit.apply(scene, changes)).collect()
    }

    /// Shortens a gesture's inverses, oldest first, to what undoing it needs: nothing, if it made no net change.
    pub(super) fn condense(inverses: &mut Vec<Self>, scene: &Scene) {
        if inverses.iter().any(|edit| matches!(edit, Self::Insert(..) | Self::Remove(_))) {
            return;
        }
        // The first inverse for each value holds what it was when the gesture began.
        let (mut replaced, mut moved) = (NodeSet::default(), NodeSet::default());
        let (mut rearranged, mut has_settings) = (false, false);
        inverses.retain(|edit| match edit {
            Self::Replace(key, node) => replaced.insert(*key) && **node != scene[*key],
            Self::Settings(settings) => !std::mem::replace(&mut has_settings, true) && **settings != scene.settings,
            Self::Move(key, place) => {
                rearranged |= moved.insert(*key) && *place != scene.place(*key);
                true
            }
            Self::Insert(..) | Self::Remove(_) => true,
        });
        inverses.retain(|edit| rearranged || !matches!(edit, Self::Move(..)));
    }
}

//! Taking in what another program has written to the open scene's file.

use super::Incoming;
use crate::edit::{Refusal, Transaction};
use crate::editor::Editor;
use crate::scene::{NodeKey, Place, Scene};

impl Editor {
    /// Shows a newer state of the open scene's file, with the view and the selection as they are.
    ///
    /// That is a step of the history, so that Undo brings back what it replaced; this tells whether it is. A large
    /// scene is swapped whole instead, and starts a new history.
    pub fn reload(&mut self, incoming: Incoming) -> bool {
        let is_step = self.scene().len().max(incoming.scene.len()) <= Self::LARGE_SCENE
            && self.perform("Reload from disk", |editing| make_equal(&mut editing.transaction, &incoming.scene));
        if is_step {
            (self.file.origin, self.file.saved) = (incoming.origin, Some(self.history().revision()));
            self.file.is_lost = false;
        } else {
            let twin = |key: NodeKey| incoming.scene.key_of(&self.scene()[key].id);
            let selected: Vec<_> = self.selection.iter().filter_map(twin).collect();
            self.swap_in(incoming);
            self.select(selected);
        }
        is_step
    }
}

/// Edits only what differs. Nodes with the same id keep their keys.
fn make_equal(transaction: &mut Transaction, model: &Scene) -> Result<(), Refusal> {
    transaction.update_settings(|settings| settings.clone_from(model.settings()))?;
    // Depth first, so a node's parent and elder sibling are in their places before it seeks its own.
    for key in model.keys() {
        let scene = transaction.scene();
        let twin = |key: NodeKey| scene.key_of(&model[key].id);
        let parent = model.parent(key).and_then(twin);
        let before = match model.previous_sibling(key).and_then(twin) {
            Some(elder) => scene.place(elder).before,
            None => scene.children(parent).next(),
        };
        let Some(own) = twin(key) else {
            transaction.insert(model[key].clone(), Place { parent, before })?;
            continue;
        };
        transaction.update(own, |node| node.clone_from(&model[key]))?;
        if before != Some(own) {
            transaction.relocate(&[own], Place { parent, before })?;
        }
    }
    let scene = transaction.scene();
    let gone: Vec<_> = scene.keys().filter(|&key| model.key_of(&scene[key].id).is_none()).collect();
    gone.into_iter().for_each(|key| transaction.remove(key));
    Ok(())
}

//! Rigging in the viewport, without a trip to the hierarchy.

use crate::edit::Refusal;
use crate::editor::Editing;
use crate::scene::Place;

impl Editing<'_> {
    /// Makes the node that was selected last the parent of the others. Nothing moves.
    pub fn attach_to_primary(&mut self) -> Result<(), Refusal> {
        let Some(parent) = self.selection.primary() else { return Ok(()) };
        let mut others = self.selection.clone();
        others.set(self.selection.iter().filter(|&key| key != parent));
        let mut children = others.roots(self.scene());
        children.retain(|&key| self.scene().parent(key) != Some(parent));
        self.reparent(&children, Place::last_in(Some(parent)), true)
    }

    /// Moves the selection to the top level. Nothing moves.
    pub fn detach(&mut self) -> Result<(), Refusal> {
        let mut children = self.roots();
        children.retain(|&key| self.scene().parent(key).is_some());
        self.reparent(&children, Place::default(), true)
    }
}

//! The clipboard holds RON text: a scene of the copied nodes, or a blend.

use std::path::Path;

use glam::DAffine3;

use super::{Editor, Notice, Poses};
use crate::format;
use crate::scene::{Node, Place};

impl Editor {
    /// The selection as a scene of its own, each part where it is in the world.
    pub fn copy(&mut self) -> Option<String> {
        let (scene, mut poses) = (self.document.scene(), Poses::default());
        let in_world = |key| {
            let world_from_parent =
                poses.invertible(scene, scene.parent(key)).map_or(DAffine3::IDENTITY, |pair| pair.0);
            (key, Node { transform: scene[key].transform.followed_by(world_from_parent), ..scene[key].clone() })
        };
        let roots: Vec<_> = self.selection.roots(scene).into_iter().map(in_world).collect();
        let text = format::fragment_to_text(scene, &roots);
        self.notice = text.as_ref().err().map(|error| Notice::Refused(format!("Not copied: {error}")));
        text.ok().filter(|_| !roots.is_empty())
    }

    pub fn copy_blend(&self) -> Option<String> {
        self.selection.primary().map(|key| format::blend_to_text(self.scene()[key].blend))
    }

    /// Pastes nodes beside the selection, where they were in the world, or a blend onto it.
    pub fn paste(&mut self, text: &str) {
        if let Ok(blend) = format::blend_from_text(text) {
            if self.selection.is_empty() {
                self.notice =
                    Some(Notice::Refused("The clipboard holds a blend; select the nodes to give it to".into()));
            } else {
                self.perform("Paste blend", |editing| editing.update_blends(|old| *old = blend));
            }
            return;
        }
        let source = match format::from_text(text, self.folder().as_deref().unwrap_or(Path::new(""))) {
            Ok(source) => source,
            Err(error) => {
                self.notice = Some(Notice::Refused(format!("The clipboard holds neither nodes nor a blend ({error})")));
                return;
            }
        };
        self.perform("Paste", |editing| {
            let place = editing.selection.primary().map_or(Place::default(), |key| editing.scene().place(key));
            let graft = |root| editing.transaction.graft(Some(&source), root, Place::default());
            let pasted: Vec<_> = source.children(None).map(graft).collect::<Result<_, _>>()?;
            editing.reparent(&pasted, place, true)?;
            editing.selection.set(pasted);
            Ok(())
        });
    }
}

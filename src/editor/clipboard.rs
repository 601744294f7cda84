//! The clipboard holds RON text: a scene of the copied nodes, or a blend.

use std::path::Path;

use glam::DAffine3;

use super::{Editor, Notice, Poses, Selection};
use crate::format::{self, FormatError};
use crate::scene::{Blend, Node, Place, Scene};

/// What the clipboard's text turned out to be.
pub enum Clipping {
    Blend(Blend),
    Nodes(Box<Scene>),
}

impl Clipping {
    /// Relative paths start from `folder`.
    pub fn read(text: &str, folder: Option<&Path>) -> Result<Self, FormatError> {
        let nodes = |_| Ok(Self::Nodes(Box::new(format::from_text(text, folder.unwrap_or(Path::new("")))?)));
        format::blend_from_text(text).map(Self::Blend).or_else(nodes)
    }

    /// The selected nodes as a scene of their own, each where it is in the world.
    pub fn write(scene: &Scene, selection: &Selection) -> Result<String, FormatError> {
        let poses = Poses::default();
        let in_world = |key| {
            let world_from_parent =
                poses.invertible(scene, scene.parent(key), 0.0).map_or(DAffine3::IDENTITY, |pair| pair.0);
            (key, Node { transform: scene[key].transform.followed_by(world_from_parent), ..scene[key].clone() })
        };
        format::fragment_to_text(scene, &selection.roots(scene).into_iter().map(in_world).collect::<Vec<_>>())
    }
}

impl Editor {
    /// The selection as [`Clipping::write`] gives it; none if it is empty.
    pub fn copy(&mut self) -> Option<String> {
        let text = (!self.selection.is_empty()).then(|| Clipping::write(self.scene(), &self.selection))?;
        self.copied(text)
    }

    /// Tells the user if a copy failed.
    pub fn copied(&mut self, text: Result<String, FormatError>) -> Option<String> {
        self.notice = text.as_ref().err().map(|error| Notice::Refused(format!("Not copied: {error}")));
        text.ok()
    }

    pub fn copy_blend(&self) -> Option<String> {
        self.selection.primary().map(|key| format::blend_to_text(self.scene()[key].blend))
    }

    /// Pastes nodes beside the selection, where they were in the world, or a blend onto it.
    pub fn paste(&mut self, text: &str) {
        self.paste_clipping(Clipping::read(text, self.folder().as_deref()));
    }

    pub fn paste_clipping(&mut self, clipping: Result<Clipping, FormatError>) {
        let refusal = match clipping {
            Ok(Clipping::Nodes(source)) => return self.paste_nodes(&source),
            Ok(Clipping::Blend(blend)) if !self.selection.is_empty() => {
                self.perform("Paste blend", |editing| editing.update_blends(|old| *old = blend));
                return;
            }
            Ok(Clipping::Blend(_)) => "The clipboard holds a blend; select the nodes to give it to".into(),
            Err(error) => format!("The clipboard holds neither nodes nor a blend ({error})"),
        };
        self.notice = Some(Notice::Refused(refusal));
    }

    fn paste_nodes(&mut self, source: &Scene) {
        self.perform("Paste", |editing| {
            let place = editing.selection.primary().map_or(Place::default(), |key| editing.scene().place(key));
            let graft = |root| editing.transaction.graft(Some(source), root, source[root].clone(), Place::default());
            let pasted: Vec<_> = source.children(None).map(graft).collect::<Result<_, _>>()?;
            editing.reparent(&pasted, place, true)?;
            editing.selection.set(pasted);
            Ok(())
        });
    }
}

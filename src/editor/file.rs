//! Which file a scene belongs to, and whether it is saved there.

mod incoming;
mod reload;
mod save;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use incoming::Incoming;
pub use save::{Save, Saved};

use super::Editor;
use crate::edit::Revision;
use crate::format::{self, Fingerprint};
use crate::scene::Scene;

/// Where a scene comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub name: String,
    /// None until the scene is first saved.
    pub path: Option<PathBuf>,
    /// What the file held when it was last read or written.
    pub content: Option<Fingerprint>,
}

impl Origin {
    pub fn untitled(name: &str) -> Self {
        Self { name: name.into(), path: None, content: None }
    }

    fn at(path: &Path, content: Fingerprint) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self { name, path: Some(path), content: Some(content) }
    }
}

#[derive(Debug)]
pub(super) struct File {
    origin: Origin,
    /// The state that the file holds, or that an untitled scene began with; none for recovered work.
    saved: Option<Revision>,
    /// The file has since been deleted or spoilt, so the open scene may be the only copy.
    is_lost: bool,
    /// Tells this open scene from those before and after it.
    opening: Revision,
}

impl File {
    pub(super) fn untitled(name: &str, saved: Revision) -> Self {
        Self::new(Origin::untitled(name), Some(saved))
    }

    fn new(origin: Origin, saved: Option<Revision>) -> Self {
        Self { origin, saved, is_lost: false, opening: Revision::default() }
    }
}

impl Editor {
    /// Copying, reading or writing a scene of more nodes than this takes too long for a frame.
    pub const LARGE_SCENE: usize = 5_000;

    pub fn origin(&self) -> &Origin {
        &self.file.origin
    }

    /// None until the scene is first saved.
    pub fn path(&self) -> Option<&Path> {
        self.file.origin.path.as_deref()
    }

    pub fn folder(&self) -> Option<PathBuf> {
        self.path().map(format::folder_of)
    }

    pub fn name(&self) -> &str {
        &self.file.origin.name
    }

    pub fn is_large(&self) -> bool {
        self.scene().len() > Self::LARGE_SCENE
    }

    /// Whether closing now would lose anything. Undoing back to the saved state clears it.
    pub fn is_modified(&self) -> bool {
        self.has_unsaved_edits() || self.file.is_lost
    }

    pub fn has_unsaved_edits(&self) -> bool {
        Some(self.history().revision()) != self.file.saved || self.is_mid_edit()
    }

    /// Says whether the file has been deleted or spoilt by another program.
    pub fn set_file_lost(&mut self, is_lost: bool) {
        self.file.is_lost = is_lost;
    }

    /// Names the state of [`Self::work`].
    pub fn work_revision(&self) -> Revision {
        if self.is_mid_edit() { self.scene_revision } else { self.history().revision() }
    }

    /// What the user has made: the scene with a drag in progress, but without a choice that is only being tried.
    pub fn work(&self) -> Scene {
        if self.is_trying_out() { self.document.committed_scene() } else { self.scene().clone() }
    }

    fn is_mid_edit(&self) -> bool {
        self.document.has_open_edits() && !self.is_trying_out()
    }
}

//! Which file a scene belongs to, and whether it is saved there.

use std::path::{Path, PathBuf};

use super::{Clock, Editor, Notice, Selection, Viewpoint};
use crate::edit::{Document, Revision};
use crate::format::{self, FormatError};
use crate::scene::Scene;
use crate::world::World;

#[derive(Debug)]
pub(super) struct File {
    path: Option<PathBuf>,
    name: String,
    /// The state that the file holds, or that an untitled scene began with.
    saved: Revision,
}

impl File {
    pub(super) fn untitled(name: &str, saved: Revision) -> Self {
        Self { path: None, name: name.into(), saved }
    }

    fn at(path: &Path, saved: Revision) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { path: Some(std::path::absolute(path).unwrap_or_else(|_| path.to_owned())), name, saved }
    }
}

impl Editor {
    /// None until the scene is first saved.
    pub fn path(&self) -> Option<&Path> {
        self.file.path.as_deref()
    }

    pub fn folder(&self) -> Option<PathBuf> {
        self.path().map(format::folder_of)
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// Whether closing now would lose anything. Undoing back to the saved state clears it.
    pub fn is_modified(&self) -> bool {
        self.history().revision() != self.file.saved || (self.document.has_open_edits() && !self.is_trying_out())
    }

    /// Drops the open scene for one that has no file yet.
    pub fn start(&mut self, scene: Scene, name: &str) {
        self.viewpoint = Viewpoint::for_scene(scene.settings(), self.viewpoint.panel);
        self.document = Document::new(scene);
        self.file = File::untitled(name, self.history().revision());
        (self.scene_revision, self.hierarchy_revision) = <_>::default();
        (self.world, self.selection, self.clock) = (World::default(), Selection::default(), Clock::default());
        (self.gesture, self.notice) = (None, None);
        self.arrivals.clear();
        self.assets.retry();
        self.refresh();
    }

    /// Drops the open scene for the one in a file; or, if that cannot be read, changes nothing.
    pub fn open(&mut self, path: &Path) -> Result<(), FormatError> {
        self.start(format::load(path)?, "");
        self.file = File::at(path, self.history().revision());
        Ok(())
    }

    /// If this fails, the old file is whole and the scene stays modified.
    pub fn save_as(&mut self, path: &Path) -> Result<(), FormatError> {
        self.end_gesture();
        format::save(self.scene(), path)?;
        self.file = File::at(path, self.history().revision());
        self.notice = Some(Notice::Done(format!("Saved {}", path.display())));
        Ok(())
    }
}

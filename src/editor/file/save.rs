//! Saving, in three parts: the writing needs no editor, so editing can go on meanwhile.

use std::path::{Path, PathBuf};

use super::{File, Origin};
use crate::edit::Revision;
use crate::editor::{Editor, Notice};
use crate::format::{self, Fingerprint, Progress, SaveError, UNWATCHED};
use crate::scene::Scene;

/// A scene as it was when the user chose Save.
pub struct Save {
    scene: Scene,
    path: PathBuf,
    /// What the file should still hold; none if anything there may be replaced.
    expected: Option<Fingerprint>,
    is_unedited: bool,
    revision: Revision,
    opening: Revision,
}

/// A save that has reached the disk.
pub struct Saved(File);

impl Save {
    /// Agrees to replace what another program has written.
    pub fn overwriting(self) -> Self {
        Self { expected: None, ..self }
    }

    /// If this fails, the old file is whole.
    pub fn write(self, progress: Progress) -> Result<Saved, SaveError> {
        let path = &self.path;
        // With no edit the file stays as it was typed.
        let content = match self.expected.filter(|&content| self.is_unedited && format::holds(path, content)) {
            Some(content) => content,
            None => format::save_over(&format::text_for(&self.scene, path, progress)?, path, self.expected)?,
        };
        Ok(Saved(File { opening: self.opening, ..File::new(Origin::at(path, content), Some(self.revision)) }))
    }
}

impl Editor {
    /// If this fails, the old file is whole and the scene stays modified.
    pub fn save_as(&mut self, path: &Path) -> Result<(), SaveError> {
        let saved = self.begin_save(path).write(UNWATCHED)?;
        self.finish_save(saved);
        Ok(())
    }

    pub fn begin_save(&mut self, path: &Path) -> Save {
        self.end_gesture();
        let is_own_file = self.path().is_some_and(|own| format::real_path(own) == format::real_path(path));
        Save {
            scene: self.scene().clone(),
            path: path.to_owned(),
            expected: self.file.origin.content.filter(|_| is_own_file),
            is_unedited: !self.has_unsaved_edits(),
            revision: self.history().revision(),
            opening: self.file.opening,
        }
    }

    /// Edits made since [`Self::begin_save`] leave the scene modified.
    pub fn finish_save(&mut self, Saved(file): Saved) {
        self.notice = file.origin.path.as_ref().map(|path| Notice::Done(format!("Saved {}", path.display())));
        if file.opening == self.file.opening {
            self.file = file;
        }
    }
}

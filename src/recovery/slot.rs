//! One editor's folder: a lock, and a scene file whose first line says where the scene came from.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::editor::Origin;
use crate::format::{self, FormatError, Progress, Stored};
use crate::scene::Scene;

const HEADING: &str = "// Unsaved work: ";

pub(super) fn parent_of_all(data_folder: &Path) -> PathBuf {
    data_folder.join("recovery")
}

/// Dropping it gives up the lock and leaves the work.
#[derive(Debug)]
pub(super) struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    pub fn create(data_folder: &Path) -> io::Result<Self> {
        let parent = parent_of_all(data_folder);
        std::fs::create_dir_all(&parent)?;
        let folder = tempfile::Builder::new().prefix("editor-").tempdir_in(parent)?.keep();
        let slot = Self { lock: File::create_new(folder.join("lock"))?, folder };
        // On a disk with no locks, work that another editor may offer too is better than none.
        _ = slot.lock.lock();
        Ok(slot)
    }

    /// None while an editor has it.
    pub fn claim(folder: PathBuf) -> Option<Self> {
        let lock = File::options().create(true).truncate(false).write(true).open(folder.join("lock")).ok()?;
        (!matches!(lock.try_lock(), Err(TryLockError::WouldBlock))).then(|| Self { folder, lock })
    }

    pub fn file_in(folder: &Path) -> PathBuf {
        folder.join("scene.ron")
    }

    pub fn file(&self) -> PathBuf {
        Self::file_in(&self.folder)
    }

    pub fn write(&self, scene: &Scene, origin: &Origin) -> Result<(), FormatError> {
        // A path that is not Unicode cannot be noted; that work comes back as untitled.
        let note = serde_json::to_string(origin).or_else(|_| serde_json::to_string(&Origin::untitled(&origin.name)));
        let text = format::to_placeless_text(scene)?;
        format::save_with(&self.file(), |file| write!(file, "{HEADING}{}\n{text}", note?))
    }

    /// Reads only the first line.
    pub fn origin(&self) -> Option<Origin> {
        let mut line = String::new();
        BufReader::new(File::open(self.file()).ok()?.take(1 << 16)).read_line(&mut line).ok()?;
        serde_json::from_str(line.strip_prefix(HEADING)?).ok()
    }

    pub fn scene(&self, progress: Progress) -> Result<Scene, FormatError> {
        let file = self.file();
        let stored = Stored::read(&file)?;
        let text = stored.text()?;
        // The line break stays, so that an error names the right line.
        let start = text.find('\n').filter(|_| text.starts_with(HEADING)).unwrap_or(0);
        format::parse(&text[start..], &self.folder, progress).map_err(|error| error.in_file(&file))
    }

    pub fn remove(self) {
        // The work goes while the lock is held, so that no other editor can offer it in between.
        _ = std::fs::remove_file(self.file());
        let folder = self.folder.clone();
        drop(self);
        _ = std::fs::remove_dir_all(folder);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the file.
        _ = self.lock.unlock();
    }
}

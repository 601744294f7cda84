use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::slot::{self, Slot};
use crate::editor::{Incoming, Origin};
use crate::format::{self, Fingerprint, FormatError, Progress};

/// A folder that has had no work in it for this long is not one that an editor is just setting up.
const LEFT_OVER_AFTER: Duration = Duration::from_secs(60 * 60);

/// Work that an editor left unsaved. No other editor finds it while this exists; dropping this leaves it for later.
#[derive(Debug)]
pub struct Abandoned {
    pub(super) slot: Slot,
    pub origin: Origin,
    pub kept_at: SystemTime,
}

impl Abandoned {
    /// All that there is, the latest first.
    pub fn find(data_folder: &Path) -> Vec<Self> {
        let entries = std::fs::read_dir(slot::parent_of_all(data_folder)).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries.filter_map(|entry| Self::claim(entry.path())).collect();
        found.sort_by_key(|work| std::cmp::Reverse(work.kept_at));
        found
    }

    fn claim(folder: PathBuf) -> Option<Self> {
        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        if !Slot::file_in(&folder).is_file() {
            if modified(&folder)?.elapsed().ok()? > LEFT_OVER_AFTER {
                Slot::claim(folder).filter(|slot| matches!(slot.file().try_exists(), Ok(false)))?.remove();
            }
            return None;
        }
        let slot = Slot::claim(folder)?;
        let origin = slot.origin().unwrap_or_else(|| Origin::untitled("Untitled"));
        Some(Self { kept_at: modified(&slot.file())?, origin, slot })
    }

    /// An ordinary scene file.
    pub fn file(&self) -> PathBuf {
        self.slot.file()
    }

    /// The work, as unsaved changes to the file that it belongs to.
    pub fn read(&self, progress: Progress) -> Result<Incoming, FormatError> {
        let mut incoming = Incoming::new(self.slot.scene(progress)?, self.origin.clone());
        // An editor may have ended between saving and clearing its copy.
        let saved_after_all = self.origin.path.as_ref().and_then(|path| {
            let content = Fingerprint::of(format::text_for(&incoming.scene, path, progress).ok()?.as_bytes());
            format::holds(path, content).then_some(content)
        });
        incoming.is_saved = saved_after_all.is_some();
        incoming.origin.content = saved_after_all.or(self.origin.content);
        Ok(incoming)
    }

    pub fn discard(self) {
        self.slot.remove();
    }
}

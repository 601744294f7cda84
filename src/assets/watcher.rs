use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use foldhash::HashSet;
use notify::event::{AccessKind, AccessMode, EventKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Waker;

/// Tells which files changed on disk.
///
/// It watches their folders, since many programs save by renaming a new file over the old one.
pub struct Watcher {
    watcher: RecommendedWatcher,
    folders: HashSet<PathBuf>,
    touched: Receiver<PathBuf>,
}

impl Watcher {
    /// `wake` is called from another thread when [`Self::touched`] has news.
    pub fn new(wake: Waker) -> Result<Self, notify::Error> {
        let (sender, touched) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            let is_write = match event.kind {
                EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
                EventKind::Modify(ModifyKind::Metadata(_)) => false,
                _ => true,
            };
            if is_write && event.paths.into_iter().all(|path| sender.send(path).is_ok()) {
                wake();
            }
        })?;
        Ok(Self { watcher, folders: HashSet::default(), touched })
    }

    /// Starts watching a file or folder, which need not exist yet.
    pub fn watch(&mut self, path: &Path) {
        if let Some(folder) = path.ancestors().find(|folder| folder.is_dir())
            && !self.folders.contains(folder)
            && self.watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
        {
            self.folders.insert(folder.to_owned());
        }
    }

    /// The files and folders that were written, made, renamed or removed since the last call.
    pub fn touched(&mut self) -> HashSet<PathBuf> {
        let touched: HashSet<PathBuf> = self.touched.try_iter().collect();
        // A folder that was removed and made again needs a new watch.
        touched.iter().for_each(|path| _ = self.folders.remove(path));
        touched
    }
}

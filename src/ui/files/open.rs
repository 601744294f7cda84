//! Reading scenes: small ones at once, large ones in the background.

use std::path::Path;
use std::rc::Rc;

use crate::assets::Assets;
use crate::edit::Revision;
use crate::editor::Incoming;
use crate::format::{FormatError, Progress, UNWATCHED};
use crate::ui::{Workspace, safety};

/// A larger file takes too long to read within a frame.
const LARGE_FILE_BYTES: u64 = 1 << 19;

/// The part of the progress bar that is for the text; the rest is for the scene's files and its world.
const READING_SHARE: f32 = 0.7;

impl Workspace {
    /// Drops the open scene, saved or not, for the one in a file; unless that cannot be read.
    pub fn open(&mut self, path: &Path) {
        self.open_then(path, |_| {});
    }

    /// `then` runs only if the scene does get opened.
    pub(super) fn open_then(&mut self, path: &Path, then: impl FnOnce(&mut Self) + 'static) {
        let (label, source) = (format!("Opening {}", path.file_stem().unwrap_or_default().display()), path.to_owned());
        let (file, before) = (path.to_owned(), safety::mark(path));
        let then = move |workspace: &mut Self| {
            workspace.safety.watch.knows(&file, before);
            then(workspace);
        };
        let read = move |progress: Progress| Incoming::read(&source, progress);
        self.read_scene(label, path, read, |workspace, outcome| match outcome {
            Ok(incoming) => workspace.take_in(incoming, then),
            Err(error) => workspace.alert("The scene cannot be opened", error),
        });
    }

    /// Runs `read`, which reads `file`, and then `then`; unless the user stops it or asks for another scene first.
    pub(in crate::ui) fn read_scene(
        &mut self,
        label: String,
        file: &Path,
        read: impl FnOnce(Progress) -> Result<Incoming, FormatError> + Send + 'static,
        then: impl FnOnce(&mut Self, Result<Incoming, FormatError>) + 'static,
    ) {
        let (wanted, running, traffic) = (Revision::default(), Rc::new(()), &mut self.safety.traffic);
        (traffic.wanted, traffic.work_before) = (wanted, self.editor.work_revision());
        if !file.metadata().is_ok_and(|metadata| metadata.len() > LARGE_FILE_BYTES) {
            return then(self, read(UNWATCHED));
        }
        traffic.reading = Rc::downgrade(&running);
        let (mut assets, wake) = (Assets::new(self.editor.assets().max_picture_side()), safety::waker(&self.context));
        let work = move |loading: &crate::assets::Loading| {
            let outcome = read(&|done| loading.advance(done * READING_SHARE).is_ok()).map(|mut incoming| {
                // If folders cannot be watched, the user was told so at the start.
                _ = assets.watch(wake);
                incoming.prepare(assets);
                incoming
            });
            loading.advance(1.0).ok().map(|()| outcome)
        };
        self.start_job(label, work, move |workspace, outcome| {
            drop(running);
            if let Some(outcome) = outcome.filter(|_| workspace.safety.traffic.wanted == wanted) {
                then(workspace, outcome);
            }
        });
    }

    /// Shows the scene that [`Self::read_scene`] has read. If the old one was edited meanwhile, it asks first.
    pub(in crate::ui) fn take_in(&mut self, incoming: Incoming, then: impl FnOnce(&mut Self) + 'static) {
        let show = |workspace: &mut Self| {
            workspace.editor.take_in(incoming);
            workspace.scene_replaced();
            workspace.remember_scene();
            then(workspace);
        };
        let traffic = &self.safety.traffic;
        match traffic.work_before == self.editor.work_revision() && !traffic.is_saving() {
            true => show(self),
            false => self.unless_work_is_lost(show),
        }
    }
}

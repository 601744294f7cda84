//! New, Open, Save and drops, with the questions that they raise.

mod open;
mod save;

use std::path::PathBuf;
use std::rc::Weak;

use egui::ViewportCommand;

use super::Workspace;
use super::chooser::{FileKind, Request};
use super::question::{Question, either};
use super::samples::Sample;
use super::workspace::Action;
use crate::edit::Revision;
use crate::format;
use crate::scene::{AssetPath, Scene};

/// The reading and writing of scenes that is going on in the background.
#[derive(Default)]
pub(super) struct Traffic {
    /// Each job holds the other end, so these run out however it ends.
    reading: Weak<()>,
    saving: Weak<()>,
    /// Changes when another scene is asked for, which makes one that is still being read unwanted.
    wanted: Revision,
    /// The state of the open scene when reading began.
    work_before: Revision,
    after_save: Vec<Action>,
}

impl Traffic {
    fn is_saving(&self) -> bool {
        self.saving.strong_count() > 0
    }

    pub fn is_idle(&self) -> bool {
        !self.is_saving() && self.reading.strong_count() == 0
    }
}

impl Workspace {
    /// Shows what the command line named, or else a sample.
    pub(super) fn begin(&mut self, files: &[PathBuf]) {
        match Sample::all().find(|sample| sample.name == Sample::FIRST) {
            Some(sample) if files.is_empty() => self.open_sample(&sample),
            _ => self.receive(files.to_vec(), None),
        }
        self.offer_abandoned_work();
    }

    /// Runs `then` once there is no unsaved work, or the user has let it go.
    pub(super) fn unless_work_is_lost(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        if self.safety.traffic.is_saving() {
            return self.after_the_save(|workspace| workspace.unless_work_is_lost(then));
        }
        self.editor.end_gesture();
        if !self.editor.is_modified() {
            return then(self);
        }
        let [save, drop] = either([true, false], |workspace, saves| match saves {
            // Asked again, since a long save leaves time for more edits.
            true => workspace.save(|workspace| workspace.unless_work_is_lost(Box::new(then) as Action)),
            false => then(workspace),
        });
        let question =
            Question::new(format!("Save the changes to {}?", self.editor.name()), "They are lost if you do not.");
        self.ask(question.answer("Save", save).answer("Don't save", drop));
    }

    pub(super) fn may_close(&self) -> bool {
        let is_all_saved = !self.editor.is_modified() && !self.safety.traffic.is_saving();
        self.is_quitting || is_all_saved || self.safety.device_loss.cause().is_some()
    }

    pub(super) fn quit(&mut self) {
        self.unless_work_is_lost(|workspace| {
            workspace.is_quitting = true;
            workspace.context.send_viewport_cmd(ViewportCommand::Close);
        });
    }

    /// Drops the open scene, saved or not, for one that has no file yet.
    pub fn start(&mut self, scene: Scene, name: &str) {
        self.safety.traffic.wanted = Revision::default();
        self.editor.start(scene, name);
        self.scene_replaced();
    }

    pub(super) fn open_sample(&mut self, sample: &Sample) {
        match sample.load(&self.data_folder) {
            Ok(scene) => self.start(scene, &sample.name),
            Err(error) => self.alert("The sample cannot be opened", error),
        }
    }

    pub(super) fn choose_scene(&mut self) {
        self.unless_work_is_lost(|workspace| {
            workspace
                .choose_file(Request::open("Open a scene", FileKind::SCENE), |workspace, path| workspace.open(&path));
        });
    }

    fn remember_scene(&mut self) {
        if let Some(path) = self.editor.path() {
            self.preferences.remember(path);
        }
    }

    /// Asks where a missing file is now, and points all its users there.
    pub(super) fn locate(&mut self, missing: AssetPath) {
        let kind = if crate::editor::is_model_file(missing.as_path()) { FileKind::MODEL } else { FileKind::PICTURE };
        self.choose_file(Request::open(format!("Locate {}", missing.file_name()), kind), move |workspace, path| {
            let found = format::asset_path(&path);
            workspace
                .editor
                .perform(&format!("Relink {}", missing.file_name()), |editing| editing.relink(&missing, &found));
            workspace.editor.assets_mut().retry();
        });
    }

    pub(super) fn take_dropped_files(&mut self) {
        let files: Vec<_> = self
            .context
            .input_mut(|input| input.raw.dropped_files.drain(..).map(|file| file.path().to_owned()).collect());
        if !files.is_empty() && !self.is_blocked() && !super::mock_up::take_drop(self, &files) {
            let at = self.context.pointer_hover_pos().and_then(|position| self.viewport.pixel_under(position));
            self.receive(files, at);
        }
    }

    /// Opens the first scene among `files`, and adds the others at a pixel of the viewport or else in its middle.
    pub(super) fn receive(&mut self, mut files: Vec<PathBuf>, at: Option<glam::Vec2>) {
        files.first().into_iter().for_each(|file| self.chooser.start_beside(file));
        match files.iter().position(|file| FileKind::SCENE.includes(file)).map(|index| files.remove(index)) {
            Some(scene) => self.unless_work_is_lost(move |workspace| {
                workspace.open_then(&scene, move |workspace| workspace.editor.add_files(&files, None));
            }),
            None => self.editor.add_files(&files, at),
        }
    }
}

//! New, Open, Save and drops, with the questions that they raise.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::ViewportCommand;

use super::Workspace;
use super::chooser::{FileKind, Request};
use super::question::Question;
use super::samples::Sample;
use crate::format;
use crate::scene::{AssetPath, Scene};

fn is_scene_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

impl Workspace {
    /// Shows what the command line named, or else a sample.
    pub(super) fn begin(&mut self, files: &[PathBuf]) {
        match Sample::all().find(|sample| sample.name == Sample::FIRST) {
            Some(sample) if files.is_empty() => self.open_sample(&sample),
            _ => self.receive(files.to_vec(), None),
        }
    }

    /// Runs `then` once there is no unsaved work, or the user has let it go.
    pub(super) fn unless_work_is_lost(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.editor.end_gesture();
        if !self.editor.is_modified() {
            return then(self);
        }
        // Two answers lead to it, and only one is given.
        let then = Rc::new(Cell::new(Some(then)));
        let go_on = move |workspace: &mut Self| then.take().map_or((), |then| then(workspace));
        let after_saving = go_on.clone();
        let question =
            Question::new(format!("Save the changes to {}?", self.editor.name()), "They are lost if you do not.");
        self.ask(question.answer("Save", |workspace| workspace.save(after_saving)).answer("Don't save", go_on));
    }

    pub(super) fn may_close(&self) -> bool {
        self.is_quitting || !self.editor.is_modified()
    }

    pub(super) fn quit(&mut self) {
        self.unless_work_is_lost(|workspace| {
            workspace.is_quitting = true;
            workspace.context.send_viewport_cmd(ViewportCommand::Close);
        });
    }

    /// Drops the open scene, saved or not, for one that has no file yet.
    pub fn start(&mut self, scene: Scene, name: &str) {
        self.editor.start(scene, name);
        self.scene_replaced();
    }

    pub(super) fn open_sample(&mut self, sample: &Sample) {
        match sample.load(&self.data_folder) {
            Ok(scene) => self.start(scene, &sample.name),
            Err(error) => self.alert("The sample cannot be opened", error),
        }
    }

    /// Drops the open scene, saved or not, for the one in a file; unless that cannot be read.
    pub fn open(&mut self, path: &Path) {
        match self.editor.open(path) {
            Ok(()) => {
                self.scene_replaced();
                self.remember_scene();
            }
            Err(error) => self.alert("The scene cannot be opened", error),
        }
    }

    pub(super) fn choose_scene(&mut self) {
        self.unless_work_is_lost(|workspace| {
            workspace
                .choose_file(Request::open("Open a scene", FileKind::SCENE), |workspace, path| workspace.open(&path));
        });
    }

    /// `then` runs only if the scene does get saved.
    pub(super) fn save(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        match self.editor.path().map(Path::to_owned) {
            Some(path) => self.save_to(&path, then),
            None => self.save_as(then),
        }
    }

    pub(super) fn save_as(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        let request = Request::save("Save the scene", FileKind::SCENE, self.editor.name());
        self.choose_file(request, |workspace, path| workspace.save_to(&path, then));
    }

    fn save_to(&mut self, path: &Path, then: impl FnOnce(&mut Self) + 'static) {
        match self.editor.save_as(path) {
            Ok(()) => {
                self.remember_scene();
                then(self);
            }
            Err(error) => {
                let question = Question::new("The scene is not saved", error.to_string());
                self.ask(question.answer("Save somewhere else", |workspace| workspace.save_as(then)));
            }
        }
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
        match files.iter().position(|file| is_scene_file(file)).map(|index| files.remove(index)) {
            Some(scene) => self.unless_work_is_lost(move |workspace| {
                workspace.open(&scene);
                workspace.editor.add_files(&files, None);
            }),
            None => self.editor.add_files(&files, at),
        }
    }
}

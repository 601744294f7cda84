//! Saving: small scenes at once, large ones in the background, and one at a time.

use std::path::PathBuf;
use std::rc::Rc;

use crate::editor::{Save, Saved};
use crate::format::{SaveError, UNWATCHED};
use crate::ui::chooser::{FileKind, Request};
use crate::ui::question::{Question, either};
use crate::ui::workspace::Action;
use crate::ui::{Workspace, safety};

impl Workspace {
    /// `then` runs only if the scene does get saved.
    pub(in crate::ui) fn save(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        let then: Action = Box::new(then);
        match self.editor.path() {
            // The save that is running may be giving the scene another file.
            _ if self.safety.traffic.is_saving() => self.after_the_save(|workspace| workspace.save(then)),
            Some(path) => self.save_to(path.to_owned(), std::convert::identity, then),
            None => self.save_as(then),
        }
    }

    pub(in crate::ui) fn save_as(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        let request = Request::save("Save the scene", FileKind::SCENE, self.editor.name());
        self.choose_file(request, |workspace, path| workspace.save_to(path, std::convert::identity, Box::new(then)));
    }

    fn save_to(&mut self, path: PathBuf, manner: fn(Save) -> Save, then: Action) {
        if self.safety.traffic.is_saving() {
            return self.after_the_save(move |workspace| workspace.save_to(path, manner, then));
        }
        let save = manner(self.editor.begin_save(&path));
        if !self.editor.is_large() {
            return self.finish_save(save.write(UNWATCHED), then);
        }
        let running = Rc::new(());
        self.safety.traffic.saving = Rc::downgrade(&running);
        let work = |loading: &crate::assets::Loading| {
            let outcome = save.write(&|done| loading.advance(done * 0.9).is_ok());
            (outcome.is_ok() || loading.advance(0.0).is_ok()).then_some(outcome)
        };
        let label = format!("Saving {}", path.file_stem().unwrap_or_default().display());
        self.start_job(label, work, move |workspace, outcome| {
            drop(running);
            match outcome {
                Some(outcome) => workspace.finish_save(outcome, then),
                None => workspace.refuse("Not saved: you stopped it. The file is as it was."),
            }
        });
    }

    fn finish_save(&mut self, outcome: Result<Saved, SaveError>, then: Action) {
        match outcome {
            Ok(saved) => {
                self.editor.finish_save(saved);
                self.editor.path().into_iter().for_each(|path| self.safety.watch.knows(path, safety::mark(path)));
                self.remember_scene();
                then(self);
            }
            Err(SaveError::Changed(path)) => {
                let text = format!("{} is not as it was when you opened or last saved it.", path.display());
                let [elsewhere, overwrite] = either([None, Some(path)], |workspace, path| match path {
                    Some(path) => workspace.save_to(path, Save::overwriting, then),
                    None => workspace.save_as(then),
                });
                let question = Question::new("Saving would overwrite another program's changes", text);
                self.ask(question.answer("Save somewhere else", elsewhere).answer("Overwrite", overwrite));
            }
            Err(SaveError::Failed(error)) => {
                let question = Question::new("The scene is not saved", error.to_string());
                self.ask(question.answer("Save somewhere else", |workspace| workspace.save_as(then)));
            }
        }
    }

    pub(super) fn after_the_save(&mut self, action: impl FnOnce(&mut Self) + 'static) {
        self.safety.traffic.after_save.push(Box::new(action));
    }

    pub(in crate::ui) fn run_what_waited_for_the_save(&mut self) {
        if !self.safety.traffic.is_saving() {
            std::mem::take(&mut self.safety.traffic.after_save).into_iter().for_each(|action| action(self));
        }
    }
}

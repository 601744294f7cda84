//! Export and collect, from the window. The work is done in the background, on a copy of the scene.

mod dialog;

use std::path::{Path, PathBuf};

use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::Workspace;
use super::chooser::{FileKind, Request};
use super::commands::{Command, Entry, SHIFT_COMMAND};
use super::question::Question;
use crate::export::{self, ExportError, Format};
use crate::scene::Scene;

pub(super) use dialog::{Export, show};

pub(super) fn commands() -> Vec<Entry> {
    let png = Command::new("Export PNG…", Icon::ImageDown, Workspace::export_png)
        .help("The canvas as it is now, exactly as `multiplane render` draws it.")
        .key(Modifiers::COMMAND, Key::E);
    let animation = Command::new("Export animation…", Icon::Clapperboard, dialog::open)
        .help("The scene or the selection over time, as numbered PNG files, a GIF, an APNG or a sprite sheet.")
        .key(SHIFT_COMMAND, Key::E);
    let collect = Command::new("Collect into a folder…", Icon::FolderOutput, Workspace::collect)
        .help("Copies the scene and every file that it needs into one new folder, to send to someone.");
    vec![png.even_while_typing().into(), animation.even_while_typing().into(), collect.into()]
}

impl Workspace {
    pub(super) fn export_png(&mut self) {
        let export = export::Export { start: self.editor.clock.seconds, ..export::Export::new(Format::Picture) };
        self.export_as(export, Request::save("Export the canvas", FileKind::PNG, self.editor.name()));
    }

    fn export_as(&mut self, export: export::Export, request: Request) {
        self.editor.end_gesture();
        let scene = self.editor.scene().clone();
        self.choose_file(request, |workspace, output| workspace.start_export(export, scene, output));
    }

    fn start_export(&mut self, export: export::Export, scene: Scene, output: PathBuf) {
        let (gpu, scene_file) = (self.graphics.renderer.gpu().clone(), self.editor.path().map(Path::to_owned));
        let work = move |loading: &_| {
            let outcome = export.run(&scene, scene_file.as_deref(), &output, &gpu, loading);
            (outcome, export, scene, output)
        };
        self.start_job("Exporting", work, |workspace, (outcome, export, scene, output)| match outcome {
            Ok(exported) => workspace.announce(exported.to_string()),
            Err(error @ ExportError::InTheWay(_)) => {
                let again = move |workspace: &mut Self| {
                    workspace.start_export(export::Export { replace: true, ..export }, scene, output);
                };
                workspace.ask(Question::new("Replace the files?", format!("{error}.")).answer("Replace", again));
            }
            Err(error) => workspace.report_failure("Nothing is exported", error),
        });
    }

    fn collect(&mut self) {
        let request = Request::new_folder("Collect into a new folder", &format!("{} collected", self.editor.name()));
        self.choose_file(request, |workspace, folder| {
            workspace.editor.end_gesture();
            let editor = &workspace.editor;
            let (scene, name, home) = (editor.scene().clone(), editor.name().to_owned(), editor.folder());
            let work = move |loading: &_| export::collect(&scene, &name, home.as_deref(), &folder, loading);
            workspace.start_job("Collecting", work, |workspace, outcome| match outcome {
                Ok(copy) => workspace.announce(format!("Collected {}", copy.display())),
                Err(error) => workspace.report_failure("Nothing is collected", error),
            });
        });
    }

    fn report_failure(&mut self, title: &str, error: ExportError) {
        match error {
            ExportError::Cancelled => self.refuse(format!("{title}: {error}")),
            _ => self.alert(title, error),
        }
    }
}

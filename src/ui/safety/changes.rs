//! Notices when another program changes the open scene's file: a clean scene follows it, and a modified one asks.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::assets::Watcher;
use crate::editor::Incoming;
use crate::format::{self, FormatError};
use crate::ui::Workspace;
use crate::ui::question::Question;

const CHANGED: &str = "The file has changed on disk";
const SPOILT: &str = "The changed file cannot be read";

/// Many programs empty a file before they fill it, so it must be left alone this long before it is read.
const QUIET: Duration = Duration::from_millis(200);

/// A cheap sign that a file is worth reading again; none if there is no file.
type Mark = Option<(SystemTime, u64)>;

pub fn mark(path: &Path) -> Mark {
    path.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

#[derive(Default)]
pub struct Watch {
    watched: Option<(PathBuf, Option<Watcher>)>,
    seen: Mark,
    due: Option<Instant>,
}

impl Watch {
    /// The open scene is this file as it was at `then`, so only a later change is news.
    pub fn knows(&mut self, path: &Path, then: Mark) {
        (self.seen, self.due) = (mark(path), None);
        if self.seen != then {
            self.look_again();
        }
    }

    /// For a scene that was not read from its file just now.
    pub(super) fn look_again(&mut self) {
        self.due = Some(Instant::now() + QUIET);
    }

    /// Tells whether anything in the file's folder may have changed.
    fn follow(&mut self, path: &Path, context: &egui::Context) -> bool {
        let is_new = self.watched.as_ref().is_none_or(|(watched, _)| watched != path);
        if is_new {
            // With no watcher, changes are still found when the window gets the focus, and before a save.
            self.watched = Some((path.to_owned(), Watcher::new(super::waker(context)).ok()));
        }
        let Some((_, Some(watcher))) = &mut self.watched else { return is_new };
        let is_stirred = is_new || !watcher.touched().is_empty();
        if is_stirred {
            // Again each time, since the folder may have been made anew, or a link pointed elsewhere.
            [path, &format::real_path(path)].into_iter().for_each(|file| watcher.watch(file));
        }
        is_stirred
    }
}

pub(super) fn poll(workspace: &mut Workspace) {
    let (watch, context) = (&mut workspace.safety.watch, &workspace.context);
    let Some(path) = workspace.editor.path() else { return *watch = Watch::default() };
    // Network drives tell no watcher, but whoever changed the file has most likely just come back to this window.
    let has_come_back = context.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
    if watch.follow(path, context) | has_come_back && std::mem::replace(&mut watch.seen, mark(path)) != watch.seen {
        watch.look_again();
    }
    let Some(due) = watch.due else { return };
    if let Some(left) = due.checked_duration_since(Instant::now()) {
        return context.request_repaint_after(left);
    }
    let path = path.to_owned();
    [CHANGED, SPOILT].into_iter().for_each(|title| workspace.withdraw(title));
    // Whatever this waits for ends with a frame, and so with another call.
    if !workspace.is_blocked() && !workspace.editor.has_gesture() && workspace.safety.traffic.is_idle() {
        workspace.safety.watch.due = None;
        examine(workspace, path);
    }
}

fn examine(workspace: &mut Workspace, path: PathBuf) {
    if !path.exists() {
        workspace.editor.set_file_lost(true);
        return workspace.refuse(format!("{} was deleted or moved. Save to write it again.", path.display()));
    }
    let (label, source) = (format!("Reloading {}", workspace.editor.name()), path.clone());
    let known = workspace.editor.origin().content;
    let read = move |progress: format::Progress| Incoming::read(&source, progress);
    workspace.read_scene(label, &path, read, move |workspace, outcome| {
        // A save has come between, and has asked its own question.
        if known == workspace.editor.origin().content {
            follow_file(workspace, outcome);
        }
    });
}

fn follow_file(workspace: &mut Workspace, outcome: Result<Incoming, FormatError>) {
    workspace.editor.set_file_lost(outcome.is_err());
    match outcome {
        Err(error) => {
            workspace.alert(SPOILT, format!("{error}\n\nThe scene stays as it was until the file is mended."))
        }
        Ok(incoming) if incoming.origin.content == workspace.editor.origin().content => {}
        Ok(incoming) if !workspace.editor.has_unsaved_edits() => reload(workspace, incoming),
        Ok(incoming) => {
            let is_large = workspace.editor.is_large() || incoming.scene.len() > crate::editor::Editor::LARGE_SCENE;
            let text = format!(
                "Another program has changed {}, and you have unsaved changes too. Loading the file replaces yours{}.",
                workspace.editor.name(),
                if is_large { " for good" } else { "; Undo brings them back" }
            );
            let question = Question::new(CHANGED, text)
                .answer("Save mine as…", |workspace| workspace.save_as(|_| {}))
                .answer("Load the file", |workspace| reload(workspace, incoming));
            workspace.ask(question.dismissal("Keep mine"));
        }
    }
}

fn reload(workspace: &mut Workspace, incoming: Incoming) {
    if !workspace.editor.reload(incoming) {
        workspace.scene_replaced();
    }
    workspace.announce(format!("Reloaded {}, which another program changed", workspace.editor.name()));
}

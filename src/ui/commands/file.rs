use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::{Command, Entry, SHIFT_COMMAND};
use crate::scene::Scene;
use crate::ui::Workspace;
use crate::ui::samples::Sample;

pub(super) fn menu(workspace: &Workspace) -> Vec<Entry> {
    let new = |workspace: &mut Workspace| {
        workspace.unless_work_is_lost(|workspace| workspace.start(Scene::default(), "Untitled"))
    };
    let anywhere = |command: Command, modifiers, key| command.key(modifiers, key).even_while_typing().into();
    let mut entries = vec![
        anywhere(Command::new("New", Icon::FilePlus, new), Modifiers::COMMAND, Key::N),
        anywhere(Command::new("Open…", Icon::FolderOpen, Workspace::choose_scene), Modifiers::COMMAND, Key::O),
        Entry::Submenu("Open recent", Icon::Clock, workspace.preferences.recent.iter().cloned().map(recent).collect()),
        crate::ui::safety::command().into(),
        Entry::Separator,
        anywhere(Command::new("Save", Icon::Save, |workspace| workspace.save(|_| {})), Modifiers::COMMAND, Key::S),
        anywhere(Command::new("Save as…", Icon::SaveAll, |workspace| workspace.save_as(|_| {})), SHIFT_COMMAND, Key::S),
        Entry::Separator,
    ];
    entries.extend(crate::ui::export::commands());
    entries.extend([
        Entry::Separator,
        anywhere(Command::new("Quit", Icon::LogOut, Workspace::quit), Modifiers::COMMAND, Key::Q),
    ]);
    entries
}

fn recent(path: std::path::PathBuf) -> Entry {
    let (name, help) = (path.file_name().unwrap_or_default().display().to_string(), path.display().to_string());
    Command::new(name, Icon::File, move |workspace| workspace.receive(vec![path.clone()], None)).help(help).into()
}

pub(super) fn samples() -> Vec<Entry> {
    let entry = |sample: Sample| {
        let (name, help) = (sample.name.clone(), sample.help());
        let open = move |workspace: &mut Workspace| {
            let sample = sample.clone();
            workspace.unless_work_is_lost(move |workspace| workspace.open_sample(&sample));
        };
        Command::new(name, Icon::Sparkles, open).help(help).into()
    };
    Sample::all().map(entry).collect()
}

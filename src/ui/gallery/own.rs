//! The user's own presets: kept in the data folder, and shared as files.

use std::path::PathBuf;

use egui::{Button, Key, TextEdit, Ui};
use lucide_icons::Icon;

use super::Page;
use crate::format::{FormatError, NamedBlend, Presets};
use crate::scene::Content;
use crate::ui::chooser::{FileKind, Request};
use crate::ui::commands::Command;
use crate::ui::question::Question;
use crate::ui::{Tab, Workspace, widgets};

const PRESET_FILES: FileKind = FileKind { name: "Blend presets", extensions: &["ron"] };

#[derive(Default)]
pub(super) struct OwnPresets {
    /// None until they are first wanted.
    stored: Option<Presets>,
    /// The name being typed for a new one, and whether its field has yet to get the focus.
    naming: Option<(String, bool)>,
}

impl OwnPresets {
    pub fn all(&self) -> &[NamedBlend] {
        self.stored.as_ref().map_or(&[], Presets::all)
    }
}

fn store(workspace: &Workspace) -> PathBuf {
    workspace.data_folder.join("presets.ron")
}

fn read(workspace: &Workspace) -> Result<Presets, FormatError> {
    let store = store(workspace);
    if store.exists() { Presets::load(&store) } else { Ok(Presets::default()) }
}

pub(super) fn load(workspace: &mut Workspace) {
    if workspace.gallery.own.stored.is_none() {
        let stored = read(workspace).map_err(|error| workspace.alert("Your presets cannot be read", error));
        workspace.gallery.own.stored = Some(stored.unwrap_or_default());
    }
}

/// Starts from the file, so that neither a damaged one nor another window's presets are written over.
fn change(workspace: &mut Workspace, done: String, edit: impl FnOnce(&mut Presets) -> Result<(), FormatError>) {
    let changed = read(workspace).and_then(|mut presets| {
        edit(&mut presets)?;
        // If this fails then so does saving, which says why.
        _ = std::fs::create_dir_all(&workspace.data_folder);
        presets.save(&store(workspace)).map(|()| presets)
    });
    match changed {
        Ok(presets) => {
            (workspace.gallery.own.stored, workspace.gallery.page) = (Some(presets), Page::Presets);
            workspace.reveal(Tab::Gallery);
            workspace.announce(done);
        }
        Err(error) => workspace.alert("Your presets are not changed", error),
    }
}

pub(super) fn keep() -> Command {
    let start = |workspace: &mut Workspace| {
        workspace.gallery.own.naming = Some((String::new(), true));
        workspace.reveal(Tab::Gallery);
    };
    let has_blend = |workspace: &Workspace| {
        let editor = &workspace.editor;
        editor.selection().primary().is_some_and(|key| editor.scene()[key].content != Content::Group)
    };
    Command::new("Keep the blend as a preset…", Icon::BookmarkPlus, start)
        .help("Names the selected node's blend, for use in any scene.")
        .when(has_blend)
}

pub(super) fn name_row(workspace: &mut Workspace, ui: &mut Ui) {
    let Some((mut name, is_new)) = workspace.gallery.own.naming.take() else { return };
    ui.horizontal(|ui| {
        let field =
            TextEdit::singleline(&mut name).hint_text("A name for this blend").char_limit(60).desired_width(220.0);
        let field = ui.add(field).accessible_name("Name of the preset");
        if is_new {
            field.request_focus();
        }
        let has_name = !name.trim().is_empty();
        let is_kept = ui.add_enabled(has_name, Button::new("Keep")).on_hover_text("Adds it to your presets.").clicked();
        let is_cancelled = ui.button("Cancel").on_hover_text("Adds no preset.").clicked();
        let ended_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        if has_name && (is_kept || ended_by(Key::Enter)) {
            let (done, blend) = (format!("Kept the preset {}", name.trim()), workspace.gallery.committed.0);
            change(workspace, done, |presets| presets.add(NamedBlend { name, blend }));
        } else if !is_cancelled && !ended_by(Key::Escape) {
            workspace.gallery.own.naming = Some((name, false));
        }
    });
}

pub(super) fn delete(workspace: &mut Workspace, name: String) {
    let question = Question::new(format!("Delete the preset {name}?"), "Nodes that use it keep their blend.");
    workspace.ask(question.answer("Delete", move |workspace| {
        change(workspace, format!("Deleted the preset {name}"), |presets| {
            presets.remove(&name);
            Ok(())
        });
    }));
}

pub(super) fn import() -> Command {
    let import = |workspace: &mut Workspace, path: PathBuf| match Presets::load(&path) {
        Ok(shared) => {
            let done = format!("Imported {}", widgets::count(shared.all().len(), "preset"));
            change(workspace, done, |own| shared.all().iter().try_for_each(|preset| own.add(preset.clone())));
        }
        Err(error) => workspace.alert("The presets cannot be imported", error),
    };
    let choose =
        move |workspace: &mut Workspace| workspace.choose_file(Request::open("Import presets", PRESET_FILES), import);
    Command::new("Import presets…", Icon::Import, choose).help("Adds the presets in a file to your own.")
}

pub(super) fn export() -> Command {
    let export = |workspace: &mut Workspace, path: PathBuf| match read(workspace).and_then(|own| own.save(&path)) {
        Ok(()) => workspace.announce(format!("Your presets are in {}", path.display())),
        Err(error) => workspace.alert("The presets are not exported", error),
    };
    let choose = move |workspace: &mut Workspace| {
        load(workspace);
        if workspace.gallery.own.all().is_empty() {
            return workspace.refuse("You have no presets of your own yet. Keep a blend as a preset first.");
        }
        workspace.choose_file(Request::save("Export your presets", PRESET_FILES, "presets"), export);
    };
    Command::new("Export presets…", Icon::Share, choose)
        .help("Writes your own presets to a file that others can import.")
}

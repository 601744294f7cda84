use std::sync::Arc;

use egui::{Key, Modifiers, ViewportCommand};
use lucide_icons::Icon;

use super::{Command, Entry, SHIFT_COMMAND, has_selection};
use crate::assets::Loading;
use crate::edit::Refusal;
use crate::editor::{Clipping, Editing, Editor};
use crate::scene::Node;
use crate::ui::{Tab, Workspace};

/// A larger copy or paste is written or read in the background.
const MOST_NODES_COPIED_AT_ONCE: usize = 10_000;
const MOST_BYTES_AT_ONCE: usize = 2 << 20;

pub(super) fn menu() -> Vec<Entry> {
    let undo = Command::new("Undo", Icon::Undo2, |workspace| step(workspace, "Undo", -1, Editor::undo))
        .when(|workspace| workspace.editor.can_undo());
    let redo = Command::new("Redo", Icon::Redo2, |workspace| step(workspace, "Redo", 1, Editor::redo))
        .when(|workspace| workspace.editor.can_redo());
    let mut entries = vec![
        undo.key(Modifiers::COMMAND, Key::Z).into(),
        redo.key(SHIFT_COMMAND, Key::Z).key(Modifiers::COMMAND, Key::Y).into(),
        Entry::Separator,
    ];
    entries.extend(node_menu());
    entries.extend([
        Entry::Separator,
        Command::new("Select all", Icon::SquareDashed, |workspace| workspace.editor.select_all())
            .key(Modifiers::COMMAND, Key::A)
            .into(),
        select_none().into(),
        Command::new("Find a node", Icon::Search, find).key(Modifiers::COMMAND, Key::F).even_while_typing().into(),
    ]);
    entries
}

fn step(workspace: &mut Workspace, label: &str, direction: isize, take: fn(&mut Editor)) {
    workspace.editor.end_gesture();
    let history = workspace.editor.history();
    workspace.edit(label, history.distance_to(history.done().saturating_add_signed(direction)), take);
}

/// For a right-click on a node, in the hierarchy or the viewport.
pub fn context_menu() -> Vec<Entry> {
    node_menu().into_iter().chain(super::transform::context_menu()).collect()
}

/// What can be done to the selection.
fn node_menu() -> Vec<Entry> {
    vec![
        cut().into(),
        copy().into(),
        paste().into(),
        copy_blend().into(),
        Entry::Separator,
        on_selection("Duplicate", Icon::CopyPlus, |editing| editing.duplicate()).key(Modifiers::COMMAND, Key::D).into(),
        Command::new("Rename", Icon::Pencil, rename).when(has_selection).key(Modifiers::NONE, Key::F2).into(),
        on_selection("Delete", Icon::Trash2, |editing| editing.delete())
            .key(Modifiers::NONE, Key::Delete)
            .key(Modifiers::NONE, Key::Backspace)
            .into(),
        on_selection("Group", Icon::Group, |editing| editing.group())
            .help("Puts the selection under a new node. Nothing moves.")
            .key(Modifiers::COMMAND, Key::G)
            .into(),
        on_selection("Ungroup", Icon::Ungroup, |editing| editing.ungroup())
            .help("Lifts the children out of the selection. Nothing moves.")
            .key(SHIFT_COMMAND, Key::G)
            .into(),
        switch("Hide or show", Icon::EyeOff, |node| &mut node.visible).key(SHIFT_COMMAND, Key::H).into(),
        switch("Lock or unlock", Icon::Lock, |node| &mut node.locked)
            .help("The viewport's tools leave a locked node alone.")
            .key(SHIFT_COMMAND, Key::L)
            .into(),
        Entry::Separator,
        on_selection("Bring forward", Icon::BringToFront, |editing| editing.shift_order(true))
            .help("Moves it one place down the hierarchy, so that it is drawn later.")
            .key(Modifiers::COMMAND, Key::CloseBracket)
            .into(),
        on_selection("Send backward", Icon::SendToBack, |editing| editing.shift_order(false))
            .help("Moves it one place up the hierarchy, so that it is drawn earlier.")
            .key(Modifiers::COMMAND, Key::OpenBracket)
            .into(),
        send_behind_parent().into(),
    ]
}

/// The hierarchy alone cannot do this: a child always comes after its parent.
fn send_behind_parent() -> Command {
    const NAME: &str = "Send behind the parent";
    let send = |workspace: &mut Workspace| {
        let lower = |editing: &mut Editing| {
            let mut children = editing.roots();
            children.retain(|&key| editing.scene().parent(key).is_some());
            editing.transaction.update_each(&children, |_, _, node| node.layer = node.layer.min(-1))
        };
        if workspace.editor.perform(NAME, lower) {
            workspace.announce(
                "It is on a lower layer than its parent now. If a backdrop hides it, lower that one's Layer.",
            );
        }
    };
    let has_parent = |workspace: &Workspace| {
        workspace.editor.selection().primary().is_some_and(|key| workspace.editor.scene().parent(key).is_some())
    };
    Command::new(NAME, Icon::Layers, send)
        .help("Sets its Layer to -1, as for a character's far arm.")
        .when(has_parent)
        .key(Modifiers::ALT, Key::OpenBracket)
}

/// One step of the history, named like the command.
pub fn on_selection(
    name: &'static str,
    icon: Icon,
    action: impl Fn(&mut Editing) -> Result<(), Refusal> + Copy + Send + 'static,
) -> Command {
    Command::new(name, icon, move |workspace| workspace.perform(name, action)).when(has_selection)
}

/// Turns a flag of the primary node over, and gives the rest of the selection the same.
fn switch(name: &'static str, icon: Icon, flag: fn(&mut Node) -> &mut bool) -> Command {
    on_selection(name, icon, move |editing| {
        let was_on = editing.selection.primary().is_some_and(|key| *flag(&mut editing.scene()[key].clone()));
        editing.update_selected(|node| *flag(node) = !was_on)
    })
}

pub fn select_none() -> Command {
    let command = Command::new("Select none", Icon::Settings, |workspace| workspace.editor.select([]));
    command.help("The inspector then shows the scene's own settings.").key(SHIFT_COMMAND, Key::A)
}

/// Tells whether there was anything to copy.
fn copy_nodes(workspace: &mut Workspace) -> bool {
    let (scene, selection) = (workspace.editor.scene(), workspace.editor.selection());
    if selection.iter().flat_map(|key| scene.subtree(key)).nth(MOST_NODES_COPIED_AT_ONCE).is_none() {
        return workspace.editor.copy().map(|text| workspace.context.copy_text(text)).is_some();
    }
    let (scene, selection) = (scene.clone(), selection.clone());
    workspace.start_job(
        "Copying",
        move |_| Clipping::write(&scene, &selection),
        |workspace, text| {
            workspace.editor.copied(text).into_iter().for_each(|text| workspace.context.copy_text(text));
        },
    );
    true
}

pub(super) fn copy() -> Command {
    Command::new("Copy", Icon::Copy, |workspace| _ = copy_nodes(workspace))
        .when(has_selection)
        .key(Modifiers::COMMAND, Key::C)
}

pub(super) fn cut() -> Command {
    let cut = |workspace: &mut Workspace| {
        if copy_nodes(workspace) {
            workspace.perform("Cut", |editing| editing.delete());
        }
    };
    Command::new("Cut", Icon::Scissors, cut).when(has_selection).key(Modifiers::COMMAND, Key::X)
}

/// Only the window system can read the clipboard; it answers with an event that leads to [`paste_text`].
pub fn paste() -> Command {
    Command::new("Paste", Icon::ClipboardPaste, |workspace| {
        workspace.context.send_viewport_cmd(ViewportCommand::RequestPaste)
    })
    .help("Pastes copied nodes, or gives a copied blend to the selection.")
    .key(Modifiers::COMMAND, Key::V)
}

pub(super) fn paste_text(text: Arc<String>) -> Command {
    Command::new("Paste", Icon::ClipboardPaste, move |workspace| {
        if text.len() <= MOST_BYTES_AT_ONCE {
            return workspace.editor.paste(&text);
        }
        let (text, folder) = (text.clone(), workspace.editor.folder());
        let read = move |loading: &Loading| (Clipping::read(&text, folder.as_deref()), loading.advance(1.0).is_ok());
        workspace.start_job("Pasting", read, |workspace, (clipping, is_still_wanted)| {
            if is_still_wanted {
                let nodes = if let Ok(Clipping::Nodes(scene)) = &clipping { scene.len() } else { 0 };
                workspace.edit("Paste", nodes, |editor| editor.paste_clipping(clipping));
            }
        });
    })
}

pub fn copy_blend() -> Command {
    let copy = |workspace: &mut Workspace| {
        workspace.editor.end_gesture();
        if let Some(text) = workspace.editor.copy_blend() {
            workspace.context.copy_text(text);
            workspace.announce("Copied the blend. Select other nodes and paste.");
        }
    };
    Command::new("Copy blend", Icon::Blend, copy)
        .help("Paste then gives it to whatever is selected.")
        .when(has_selection)
        .key(Modifiers::COMMAND, Key::B)
}

fn rename(workspace: &mut Workspace) {
    workspace.reveal(Tab::Hierarchy);
    workspace.hierarchy.rename(&workspace.editor);
}

fn find(workspace: &mut Workspace) {
    workspace.reveal(Tab::Hierarchy);
    workspace.hierarchy.focus_search();
}

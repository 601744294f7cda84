//! Drive mode's keys, and the card that shows them.

mod card;
mod keys;

use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::commands::{Command, Entry, has_selection};
use super::viewport::Stage;
use super::{Tab, Workspace, widgets};
use crate::editor::drive::{self, Effect, Handling, Scheme};

/// What a key is worth that goes down and up between two frames.
const TAP_SECONDS: f64 = 1.0 / 60.0;
/// After a stall longer than this, the rest is dropped rather than leapt over.
const LONGEST_FRAME_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(super) struct Drive {
    current: Option<drive::Drive>,
    keys: keys::Held,
    /// When `keys` were last read.
    read_at: f64,
    /// The speeds from before one was typed in. Escape has taken the field's focus by the time that a frame sees it.
    before_typing: Option<Handling>,
}

fn is_driving(workspace: &Workspace) -> bool {
    workspace.drive.current.as_ref().is_some_and(|drive| drive.goes_on(&workspace.editor))
}

fn handling(workspace: &mut Workspace) -> &mut Handling {
    workspace.preferences.drive.under(&workspace.editor.scene().settings().camera)
}

fn start(workspace: &mut Workspace) {
    workspace.drive = Drive { current: drive::Drive::start(&mut workspace.editor), ..Drive::default() };
    match workspace.drive.current {
        Some(_) => workspace.reveal(Tab::Viewport),
        None => workspace.refuse("Not done: the selection is locked"),
    }
}

pub(super) fn toggle() -> Command {
    let set = |workspace: &mut Workspace, on| if on { start(workspace) } else { workspace.editor.end_gesture() };
    Command::toggle("Drive", Icon::Gamepad2, is_driving, set)
        .help("Moves the selection from the keyboard, as a game would.")
        .when(has_selection)
        .key(Modifiers::NONE, Key::D)
}

pub(super) fn commands() -> Vec<Entry> {
    let with = |name, icon, scheme| {
        let run = move |workspace: &mut Workspace| {
            handling(workspace).scheme = scheme;
            if !is_driving(workspace) {
                start(workspace);
            }
        };
        Command::new(name, icon, run).help(card::help(scheme)).when(has_selection).into()
    };
    let schemes = vec![
        with("Drive along the axes", Icon::Move3d, Scheme::Axes),
        with("Drive by steering", Icon::Car, Scheme::Steer),
    ];
    vec![toggle().into(), Entry::Submenu("Drive scheme", Icon::Keyboard, schemes)]
}

/// Escape first leaves whatever has the keyboard during a drive: a speed's field, a menu or a dialog.
pub(super) fn survives_escape(workspace: &mut Workspace) -> bool {
    if !is_driving(workspace) {
        return false;
    }
    let restored = workspace.drive.before_typing.take().map(|before| *handling(workspace) = before);
    restored.is_some() || workspace.is_blocked() || egui::Popup::is_any_open(&workspace.context)
}

/// Runs before the shortcuts, so that it can take their keys.
pub(super) fn take_keys(workspace: &mut Workspace) {
    if !is_driving(workspace) {
        return workspace.drive.current = None;
    }
    let (context, handling) = (workspace.context.clone(), *handling(workspace));
    let is_listening = !(workspace.is_blocked() || context.text_edit_focused() || egui::Popup::is_any_open(&context));
    let Workspace { editor, drive: Drive { current: Some(drive), keys, read_at, .. }, .. } = workspace else { return };
    let effects = |keys: &[Key]| -> Vec<Effect> { keys::effects(handling.scheme, keys).collect() };

    // The time since the last frame belongs to the keys that were down during it.
    let now = context.input(|input| input.time);
    let elapsed = (now - std::mem::replace(read_at, now)).min(LONGEST_FRAME_SECONDS);
    drive.advance(editor, handling, &effects(keys.down()), elapsed);
    if !is_listening {
        return *keys = keys::Held::default();
    }
    let tapped = keys.take(&context);
    drive.advance(editor, handling, &effects(&tapped), TAP_SECONDS);
    if !keys.down().is_empty() {
        context.request_repaint();
    }
    if !widgets::has_focused_control(&context)
        && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
    {
        editor.end_gesture();
    }
}

/// Tells whether it has taken the left button.
pub(super) fn overlay(workspace: &mut Workspace, ui: &mut egui::Ui, stage: &Stage) -> bool {
    let is_driving = is_driving(workspace);
    if is_driving {
        let before = workspace.drive.before_typing.unwrap_or(*handling(workspace));
        card::show(workspace, ui, stage);
        workspace.drive.before_typing = ui.ctx().text_edit_focused().then_some(before);
    }
    is_driving
}

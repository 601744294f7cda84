//! Every action, described once. The description drives its menu item, its shortcut and its line in the palette.

pub(super) mod add;
pub(super) mod edit;
mod file;
pub(super) mod transform;
pub(super) mod view;

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Response, Ui};
use lucide_icons::Icon;

use super::held_input::{HeldInput, is_from_keyboard};
use super::{Workspace, widgets};

pub(super) const SHIFT_COMMAND: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

type Condition = dyn Fn(&Workspace) -> bool;

#[derive(Clone)]
pub(super) struct Command {
    pub name: Cow<'static, str>,
    pub icon: Icon,
    pub help: Cow<'static, str>,
    /// The first is the one shown.
    shortcuts: Vec<KeyboardShortcut>,
    /// Its shortcuts mean nothing to a text field, so they work in one.
    works_while_typing: bool,
    enabled: fn(&Workspace) -> bool,
    checked: Option<Rc<Condition>>,
    run: Rc<dyn Fn(&mut Workspace)>,
}

pub(super) enum Entry {
    Command(Command),
    Separator,
    Submenu(&'static str, Icon, Vec<Entry>),
}

impl From<Command> for Entry {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

/// The menu bar. Whatever is in it has its shortcuts and is in the palette.
pub(super) fn menus(workspace: &Workspace) -> Vec<(&'static str, Vec<Entry>)> {
    vec![
        ("File", file::menu(workspace)),
        ("Edit", edit::menu()),
        ("Add", add::menu()),
        ("Transform", transform::menu()),
        ("Blend", blend_menu()),
        ("View", view::menu()),
        ("Samples", file::samples()),
    ]
}

fn blend_menu() -> Vec<Entry> {
    let groups =
        [super::gallery::commands(), super::probe::commands(), super::mock_up::commands(), super::code::commands()];
    groups.into_iter().flat_map(|group| std::iter::once(Entry::Separator).chain(group)).skip(1).collect()
}

/// Every command, with the menu that it is in.
pub(super) fn all(workspace: &Workspace) -> Vec<(&'static str, Command)> {
    let (mut commands, mut menus) = (Vec::new(), std::collections::VecDeque::from(menus(workspace)));
    while let Some((menu, entries)) = menus.pop_front() {
        for entry in entries {
            match entry {
                Entry::Command(command) => commands.push((menu, command)),
                Entry::Submenu(name, _, entries) => menus.push_back((name, entries)),
                Entry::Separator => {}
            }
        }
    }
    commands
}

impl Workspace {
    /// The name of every command, with its shortcuts.
    pub fn command_keys(&self) -> Vec<(String, Vec<String>)> {
        let keys = |command: &Command| command.shortcuts.iter().map(|keys| written(keys, &self.context)).collect();
        all(self).iter().map(|(_, command)| (command.name.to_string(), keys(command))).collect()
    }
}

/// With punctuation as it is on the key: "Ctrl+]", not "Ctrl+CloseBracket".
fn written(shortcut: &KeyboardShortcut, context: &egui::Context) -> String {
    let (key, text) = (shortcut.logical_key, context.format_shortcut(shortcut));
    let symbol = if key == Key::Minus { "-" } else { key.symbol_or_name() };
    if symbol.is_ascii() { text.replace(key.name(), symbol) } else { text }
}

pub(super) fn has_selection(workspace: &Workspace) -> bool {
    !workspace.editor.selection().is_empty()
}

impl Command {
    pub fn new(name: impl Into<Cow<'static, str>>, icon: Icon, run: impl Fn(&mut Workspace) + 'static) -> Self {
        let (name, help, shortcuts, run) = (name.into(), Cow::Borrowed(""), Vec::new(), Rc::new(run));
        Self { name, icon, help, shortcuts, works_while_typing: false, enabled: |_| true, checked: None, run }
    }

    /// Turns a flag of the workspace on and off.
    pub fn toggle(name: &'static str, icon: Icon, get: fn(&Workspace) -> bool, set: fn(&mut Workspace, bool)) -> Self {
        Self::new(name, icon, move |workspace| set(workspace, !get(workspace))).checked(get)
    }

    pub fn help(self, help: impl Into<Cow<'static, str>>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn key(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.shortcuts.push(KeyboardShortcut::new(modifiers, key));
        self
    }

    pub fn even_while_typing(self) -> Self {
        Self { works_while_typing: true, ..self }
    }

    pub fn when(self, enabled: fn(&Workspace) -> bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn checked(self, checked: impl Fn(&Workspace) -> bool + 'static) -> Self {
        Self { checked: Some(Rc::new(checked)), ..self }
    }

    pub fn is_enabled(&self, workspace: &Workspace) -> bool {
        (self.enabled)(workspace)
    }

    fn is_checked(&self, workspace: &Workspace) -> bool {
        self.checked.as_ref().is_some_and(|checked| checked(workspace))
    }

    pub fn shortcut_text(&self, context: &egui::Context) -> String {
        self.shortcuts.first().map(|shortcut| written(shortcut, context)).unwrap_or_default()
    }

    /// Runs it at the end of the frame, if it is still allowed then.
    pub fn invoke(&self, workspace: &mut Workspace) {
        let command = self.clone();
        workspace.defer(move |workspace| command.run_if_enabled(workspace));
    }

    fn run_if_enabled(&self, workspace: &mut Workspace) {
        if self.is_enabled(workspace) {
            (self.run)(workspace);
        }
    }

    pub fn menu_item(&self, workspace: &mut Workspace, ui: &mut Ui) {
        let icon = if self.is_checked(workspace) { Icon::Check } else { self.icon };
        let button =
            Button::new((widgets::icon(icon), &*self.name)).gap(8.0).shortcut_text(self.shortcut_text(ui.ctx()));
        let response = self.add(workspace, ui, button);
        if !self.help.is_empty() {
            response.on_hover_text(&*self.help);
        }
    }

    /// A toolbar button with only its icon.
    pub fn icon_button(&self, workspace: &mut Workspace, ui: &mut Ui) -> Response {
        self.tool_button(workspace, ui, widgets::flat_icon(self.icon))
    }

    /// A toolbar button with its icon and a short text.
    pub fn text_button(&self, workspace: &mut Workspace, ui: &mut Ui, text: &str) -> Response {
        self.tool_button(workspace, ui, Button::new((widgets::icon(self.icon), text)))
    }

    fn tool_button(&self, workspace: &mut Workspace, ui: &mut Ui, button: Button) -> Response {
        let checked = self.is_checked(workspace);
        self.add(workspace, ui, button.selected(checked).frame_when_inactive(checked)).on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.strong(&*self.name);
                ui.weak(self.shortcut_text(ui.ctx()));
            });
            if !self.help.is_empty() {
                ui.label(&*self.help);
            }
        })
    }

    fn add(&self, workspace: &mut Workspace, ui: &mut Ui, button: Button) -> Response {
        let response = ui.add_enabled(self.is_enabled(workspace), button).accessible_name(&*self.name);
        if response.clicked() {
            self.invoke(workspace);
        }
        response
    }

    fn answers(&self, key: Key, held: Modifiers) -> bool {
        // On most keyboards a plus takes Shift to type.
        let held = Modifiers { shift: held.shift && key != Key::Plus, ..held };
        self.shortcuts.iter().any(|shortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers))
    }
}

pub(super) fn show_entries(workspace: &mut Workspace, ui: &mut Ui, entries: &[Entry]) {
    ui.set_min_width(190.0);
    // The Add menu alone is nearly as tall as a small window.
    let room = ui.ctx().content_rect().height() - 60.0;
    egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for entry in entries {
            match entry {
                Entry::Command(command) => command.menu_item(workspace, ui),
                Entry::Separator => drop(ui.separator()),
                Entry::Submenu(name, icon, entries) => {
                    let button = egui::containers::menu::SubMenuButton::new((widgets::icon(*icon), *name));
                    let button = egui::containers::menu::SubMenuButton::from_button(button.button.gap(8.0));
                    ui.add_enabled_ui(!entries.is_empty(), |ui| {
                        button.ui(ui, |ui| show_entries(workspace, ui, entries)).0.accessible_name(*name)
                    });
                }
            }
        }
    });
}

/// Runs the commands whose keys were pressed, and keeps those keys from the panels.
pub(super) fn take_shortcuts(workspace: &mut Workspace) {
    let context = workspace.context.clone();
    let is_shortcut =
        |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::Copy | Event::Cut | Event::Paste(_));
    if workspace.is_blocked() || !context.input(|input| input.events.iter().any(is_shortcut)) {
        return;
    }
    let is_typing = context.text_edit_focused() || egui::Popup::is_any_open(&context);
    let commands = all(workspace);
    let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
    let mut later = Vec::new();
    events.retain_mut(|event| {
        if workspace.long_edit.is_busy() && is_from_keyboard(event) {
            later.push(event.clone());
            return false;
        }
        let command = match event {
            // Space presses whatever has the focus.
            Event::Key { key: Key::Space, .. } if widgets::has_focused_control(&context) => None,
            &mut Event::Key { key, modifiers, pressed: true, .. } => {
                commands.iter().map(|(_, command)| command).find(|command| command.answers(key, modifiers)).cloned()
            }
            Event::Copy => Some(edit::copy()),
            Event::Cut => Some(edit::cut()),
            // A copied scene can be hundreds of megabytes.
            Event::Paste(text) if !is_typing => Some(edit::paste_text(Arc::new(std::mem::take(text)))),
            _ => None,
        };
        let command = command.filter(|command| !is_typing || command.works_while_typing);
        command.inspect(|command| command.run_if_enabled(workspace)).is_none()
    });
    context.input_mut(|input| input.events = events);
    HeldInput::with(&context, |held| held.put_back(later));
}

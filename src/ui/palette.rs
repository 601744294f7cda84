//! Finds any command by a few letters of its name.

use egui::{Align2, Button, Id, Key, Modal, Modifiers, ScrollArea, TextEdit, vec2};

use super::commands::{self, Command};
use super::{Workspace, widgets};

#[derive(Default)]
pub(super) struct Palette(Option<Search>);

#[derive(Default)]
struct Search {
    typed: String,
    highlighted: usize,
}

impl Palette {
    pub fn open(&mut self) {
        self.0 = Some(Search::default());
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }
}

/// Lower is better; none if it does not match.
fn distance(typed: &str, menu: &str, command: &Command) -> Option<usize> {
    let name = command.name.to_lowercase();
    let with_menu = format!("{} {name}", menu.to_lowercase());
    let with_help = format!("{with_menu} {}", command.help.to_lowercase());
    let has_all_words = |text: &str| typed.split_whitespace().all(|word| text.contains(word));
    [name == typed, name.starts_with(typed), has_all_words(&name), has_all_words(&with_menu), has_all_words(&with_help)]
        .into_iter()
        .position(|matches| matches)
}

pub(super) fn show(workspace: &mut Workspace) {
    let Some(mut search) = workspace.palette.0.take() else { return };
    let (context, id) = (workspace.context.clone(), Id::unique("palette"));
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
    let modal = Modal::new(id).area(area).show(&context, |ui| {
        ui.set_width(460.0);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(&mut search.typed)
            .hint_text("Type part of a command's name")
            .desired_width(f32::INFINITY);
        let field = ui.add(field.margin(vec2(6.0, 5.0))).accessible_name("Command");
        field.request_focus();

        let typed = search.typed.trim().to_lowercase();
        let rank = |(menu, command): (&'static str, Command)| {
            Some(((!command.is_enabled(workspace), distance(&typed, menu, &command)?), menu, command))
        };
        let mut found: Vec<_> = commands::all(workspace).into_iter().filter_map(rank).collect();
        found.sort_by_key(|(rank, ..)| *rank);
        let moved = (search.highlighted + usize::from(down)).saturating_sub(usize::from(up));
        search.highlighted = if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };

        let mut chosen = enter.then_some(search.highlighted);
        ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, ((is_disabled, _), menu, command)) in found.iter().enumerate() {
                let atoms = (widgets::icon(command.icon), &*command.name, egui::RichText::new(*menu).weak().small());
                let button = Button::selectable(index == search.highlighted, atoms)
                    .gap(8.0)
                    .min_size(vec2(ui.available_width(), 24.0));
                let row = ui
                    .add_enabled(!is_disabled, button.shortcut_text(command.shortcut_text(&context)))
                    .accessible_name(&*command.name);
                if index == search.highlighted && (up || down || field.changed()) {
                    row.scroll_to_me(None);
                }
                chosen = chosen.or(row.clicked().then_some(index));
            }
            if found.is_empty() {
                ui.weak("No command has that name.");
            }
        });
        chosen.and_then(|index| found.into_iter().nth(index))
    });
    match modal.inner {
        Some((_, _, command)) => command.invoke(workspace),
        None if modal.should_close() => {}
        None => workspace.palette.0 = Some(search),
    }
}

//! The menus, and a button for each panel that starts closed.

use egui::{Align, Layout, MenuBar, Ui};

use super::tab::Home;
use super::{Tab, Workspace, commands};

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, entries) in commands::menus(workspace) {
            ui.menu_button(name, |ui| commands::show_entries(workspace, ui, &entries));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands::view::palette().icon_button(workspace, ui);
            ui.separator();
            // The status bar leads to the problems.
            let tabs: Vec<_> =
                Tab::ALL.iter().filter(|&&tab| tab.home() == Home::Drawer && tab != Tab::Problems).collect();
            let has_room_for_names = ui.available_width() > tabs.len() as f32 * 86.0;
            for &tab in tabs.into_iter().rev() {
                let command = commands::view::panel(tab);
                _ = if has_room_for_names {
                    command.text_button(workspace, ui, tab.name())
                } else {
                    command.icon_button(workspace, ui)
                };
            }
        });
    });
}

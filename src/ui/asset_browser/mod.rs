//! The Assets panel: the files round the scene, to look through and to drag in.

mod catalogue;
mod details;
mod dragging;
mod tiles;

use egui::{Align, Frame, Layout, Margin, Panel, Ui};
use lucide_icons::Icon;

use super::{Workspace, theme, widgets};
use crate::assets::Listing;
use crate::scene::AssetPath;
use catalogue::{Catalogue, Filter};

pub(super) use dragging::overlay;

#[derive(Default)]
pub(super) struct AssetBrowser {
    catalogue: Catalogue,
    filter: Filter,
    chosen: Option<AssetPath>,
}

impl AssetBrowser {
    pub fn is_busy(&self) -> bool {
        self.catalogue.is_busy()
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let Workspace { asset_browser: browser, editor, .. } = workspace;
    browser.catalogue.update(editor, &browser.filter, ui.ctx());
    if browser.catalogue.listing().files.is_empty() {
        let text = match editor.folder() {
            _ if browser.is_busy() => "Looking for files…".to_owned(),
            Some(folder) => format!("There are no pictures or models in {}.", folder.display()),
            None => "Drop a picture on the window, or save the scene, to see the files beside it.".to_owned(),
        };
        return widgets::empty_panel(ui, Icon::Images, &text);
    }
    let frame = Frame::new().inner_margin(Margin::symmetric(8, 6));
    let side = Panel::right("asset details").frame(frame).resizable(false);
    side.exact_size((ui.available_width() * 0.4).min(210.0)).show(ui, |ui| details::show(workspace, ui));
    Panel::top("asset search").frame(frame).show_separator_line(false).show(ui, |ui| search(workspace, ui));
    tiles::show(workspace, ui);
}

fn search(workspace: &mut Workspace, ui: &mut Ui) {
    let AssetBrowser { catalogue, filter, .. } = &mut workspace.asset_browser;
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let (shown, all) = (catalogue.shown().len(), catalogue.listing().files.len());
        ui.weak(if shown == all { widgets::count(all, "file") } else { format!("{shown} of {all} files") });
        if catalogue.listing().is_cut_short {
            let (files, folders) = (Listing::MAX_FILES, Listing::MAX_FOLDERS);
            ui.colored_label(theme::colors(ui).warning, "cut short")
                .on_hover_text(format!("Only the first {files} files and {folders} folders are listed."));
        }
        ui.toggle_value(&mut filter.used_only, "In use").on_hover_text("Shows only the files that this scene uses.");
        widgets::search_field(ui, &mut filter.text, "Search files");
    });
}

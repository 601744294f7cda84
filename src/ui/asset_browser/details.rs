//! What is known of the chosen file, and what can be done with it.

use egui::{Atom, Button, Label, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::{AssetBrowser, dragging};
use crate::scene::AssetPath;
use crate::ui::{Workspace, theme, widgets};

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let AssetBrowser { catalogue, chosen, .. } = &mut workspace.asset_browser;
    let listing = catalogue.listing().clone();
    let is_chosen =
        |path: &AssetPath| chosen.as_ref().is_some_and(|it| it.as_path().as_os_str() == path.as_path().as_os_str());
    let Some(file) = listing.files.iter().find(|file| is_chosen(&file.path)) else {
        return widgets::empty_panel(
            ui,
            Icon::MousePointerClick,
            "Drag a file into the viewport, or click it to see more.",
        );
    };
    let (path, users) = (&file.path, catalogue.users(&file.path));
    let tile = catalogue.tile(file, workspace.graphics.renderer.gpu(), ui.ctx());
    let play = tile.and_then(|tile| tile.as_ref().ok()?.about.play.clone());
    let on_disk = file.on_disk.map_or(0, |(size, _)| size);
    let facts = match tile {
        Some(Ok(tile)) => {
            let (summary, memory) = (&tile.about.summary, bytes(tile.about.memory_bytes));
            RichText::new(format!("{summary}\n{memory} in memory\n{} on disk", bytes(on_disk)))
        }
        Some(Err(error)) => RichText::new(format!("It cannot be shown: {error}.")).color(theme::colors(ui).warning),
        None => RichText::new("Reading…").weak(),
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.add(Label::new(RichText::new(path.file_name()).strong()).truncate());
        let folder = path.as_path().parent().and_then(|folder| folder.file_name()).unwrap_or_default();
        ui.add(Label::new(RichText::new(format!("in {}", folder.display())).weak()).truncate());
        ui.label(facts);
        ui.add_space(2.0);

        let is_there = file.on_disk.is_some();
        if action(ui, is_there, Icon::Plus, "Add to the scene", "Puts it in the middle of the viewport.") {
            dragging::add(workspace, path, None);
        }
        let editor = &workspace.editor;
        let suits = is_there && editor.selection().primary().is_some_and(|key| editor.can_show(key, path));
        if action(
            ui,
            suits,
            Icon::Replace,
            "Use for the selection",
            "The selected nodes show it in place of their own.",
        ) {
            dragging::show_on(workspace, &editor.selection().keys().clone(), path, play.as_ref());
        }
        let used =
            if users == 0 { "Not used".to_owned() } else { format!("Used by {}", widgets::count(users, "node")) };
        if action(ui, users > 0, Icon::Crosshair, &used, "Selects the nodes that use it.") {
            let scene = workspace.editor.scene();
            let uses_it = |&key: &_| scene[key].content.paths().any(|used| used == path);
            workspace.editor.select(scene.keys().filter(uses_it).collect::<Vec<_>>());
        }
        if action(ui, users > 0, Icon::Link, "Relink…", "Points every node that uses it at another file.") {
            workspace.locate(path.clone());
        }
    });
}

fn action(ui: &mut Ui, enabled: bool, icon: Icon, text: &str, help: &str) -> bool {
    let button = Button::new((widgets::icon(icon), text, Atom::grow())).gap(6.0).truncate();
    let response = ui.add_enabled(enabled, button.min_size(vec2(ui.available_width(), theme::ROW_HEIGHT)));
    response.accessible_name(text).on_hover_text(help).clicked()
}

fn bytes(count: u64) -> String {
    match count {
        0..1024 => format!("{count} bytes"),
        1024..0x10_0000 => format!("{:.0} KiB", count as f64 / 1024.0),
        _ => format!("{:.1} MiB", count as f64 / 1024.0 / 1024.0),
    }
}

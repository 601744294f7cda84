//! The list of steps that can be undone and redone.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use super::{Workspace, theme, widgets};

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let history = workspace.editor.history();
    let mut destination = None;
    widgets::padded(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, theme::ROW_HEIGHT, history.labels().len() + 1, |ui, rows| {
            let labels = std::iter::once("The start").chain(history.labels()).enumerate();
            for (done, label) in labels.take(rows.end).skip(rows.start) {
                let is_undone = done > history.done();
                ui.visuals_mut().override_text_color = is_undone.then_some(theme::colors(ui).weak);
                let icon = if is_undone { Icon::Redo2 } else { Icon::Dot };
                destination = destination
                    .or(widgets::list_row(ui, icon, label, done == history.done()).clicked().then_some(done));
            }
        });
    });
    if let Some(done) = destination {
        let label = if done < history.done() { "Undo" } else { "Redo" };
        workspace.edit(label, history.distance_to(done), move |editor| editor.travel(done));
    }
}

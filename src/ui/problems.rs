//! What keeps nodes from showing as they should. Each line leads to its node.

use egui::{Align, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{Workspace, theme, widgets};
use crate::world::Problem;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let count = workspace.editor.world().problems().count();
    if count == 0 {
        return widgets::empty_panel(ui, Icon::CircleCheck, "Every node shows as it should.");
    }
    widgets::padded(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, count, |ui, rows| {
            let problems = workspace.editor.world().problems().take(rows.end).skip(rows.start);
            for (key, problem) in problems.map(|(key, problem)| (key, problem.clone())).collect::<Vec<_>>() {
                let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    remedies(workspace, ui, &problem);
                    let text = format!("{}: {}", workspace.editor.scene()[key].label(), in_brief(&problem));
                    let is_selected = workspace.editor.selection().contains(key);
                    let row = ui.vertical(|ui| widgets::list_row(ui, Icon::TriangleAlert, &text, is_selected)).inner;
                    if row.on_hover_text(problem.to_string()).clicked() {
                        workspace.go_to(key);
                    }
                });
            }
        });
    });
}

/// With the file's name in place of its whole path.
pub(super) fn in_brief(problem: &Problem) -> String {
    match problem {
        Problem::File { path, error } => format!("{}: {error}", path.file_name()),
        other => other.to_string(),
    }
}

pub(super) fn remedies(workspace: &mut Workspace, ui: &mut Ui, problem: &Problem) {
    let Problem::File { path, .. } = problem else { return };
    if ui.button("Locate…").on_hover_text("Choose the file. Every node that uses it follows.").clicked() {
        workspace.locate(path.clone());
    }
    if ui.button("Try again").on_hover_text("Reads every missing or broken file again.").clicked() {
        workspace.editor.assets_mut().retry();
    }
}

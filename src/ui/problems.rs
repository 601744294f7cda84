//! What keeps nodes from showing as they should. Each line leads to its nodes.

use std::sync::Arc;

use egui::{Align, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{Workspace, theme, widgets};
use crate::scene::NodeKey;
use crate::world::{Problem, Stamp, World};

/// A problem, and the nodes that have it.
type Line = (Problem, Vec<NodeKey>);

/// A file that thousands of nodes use is still one thing to mend.
fn lines_of(world: &World) -> Arc<[Line]> {
    let (mut lines, mut by_file) = (Vec::<Line>::new(), foldhash::HashMap::default());
    for (key, problem) in world.problems() {
        let index = match problem {
            Problem::File { path, .. } => *by_file.entry(path).or_insert(lines.len()),
            _ => lines.len(),
        };
        match lines.get_mut(index) {
            Some((_, nodes)) => nodes.push(key),
            None => lines.push((problem.clone(), vec![key])),
        }
    }
    lines.into()
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let (world, id) = (workspace.editor.world(), ui.make_persistent_id("lines"));
    let kept = ui.data(|data| data.get_temp::<(Stamp, Arc<[Line]>)>(id)).filter(|(stamp, _)| *stamp == world.stamp());
    let lines = kept.map_or_else(|| lines_of(world), |(_, lines)| lines);
    ui.data_mut(|data| data.insert_temp(id, (world.stamp(), lines.clone())));
    if lines.is_empty() {
        return widgets::empty_panel(ui, Icon::CircleCheck, "Every node shows as it should.");
    }
    widgets::padded(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, lines.len(), |ui, rows| {
            for line in &lines[rows] {
                let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| row(workspace, ui, line));
            }
        });
    });
}

fn row(workspace: &mut Workspace, ui: &mut Ui, (problem, nodes): &Line) {
    remedies(workspace, ui, problem);
    let editor = &workspace.editor;
    let Some(first) = editor.scene().get(nodes[0]) else { return };
    let others = if nodes.len() > 1 { format!(" and {} more", nodes.len() - 1) } else { String::new() };
    let text = format!("{}{others}: {}", first.label(), in_brief(problem));
    let is_selected = editor.selection().contains(nodes[0]);
    let row = ui.vertical(|ui| widgets::list_row(ui, Icon::TriangleAlert, &text, is_selected)).inner;
    if row.on_hover_text(problem.to_string()).clicked() {
        workspace.go_to(nodes);
    }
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

//! The Matrices panel: why the selected node is where it is.

mod ghosts;
mod spaces;
mod steps;
mod tables;
mod vectors;

use egui::{Align, Button, Layout, ScrollArea, Ui, vec2};
use glam::Mat4;
use lucide_icons::Icon;

use super::commands::{Command, Entry, has_selection};
use super::theme::ROW_HEIGHT;
use super::viewport::Stage;
use super::{Tab, Workspace, widgets};
use crate::editor::Editor;
use crate::editor::matrices::Notation;
use crate::scene::NodeKey;

/// The pages are laid out for this width; in less they scroll.
const PAGE_WIDTH: f32 = 688.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Steps,
    Spaces,
    Vectors,
    Pair,
}

const PAGES: [(Page, &str, &str); 4] = [
    (Page::Steps, "Steps", "How its world matrix is built, one step at a time."),
    (Page::Spaces, "Spaces", "Follows one of its points or directions all the way to the screen."),
    (Page::Vectors, "Vectors", "Its right, up and forward vectors, its determinant and its inverse."),
    (Page::Pair, "Two nodes", "The distance and the angle between two selected nodes."),
];

#[derive(Default)]
pub(super) struct Matrices {
    page: Page,
    steps: steps::Steps,
    spaces: spaces::Spaces,
    pair: vectors::Comparison,
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let Some(key) = workspace.editor.selection().primary() else {
        return widgets::empty_panel(ui, Icon::Brackets, "Select a node to see why it is where it is.");
    };
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        widgets::padded(ui, |ui| {
            ui.set_width(ui.available_width().max(PAGE_WIDTH));
            header(workspace, ui);
            ui.separator();
            match workspace.matrices.page {
                Page::Steps => steps::show(workspace, ui, key),
                Page::Spaces => spaces::show(workspace, ui, key),
                Page::Vectors => vectors::show(workspace, ui, key),
                Page::Pair => vectors::show_pair(workspace, ui),
            }
        });
    });
}

fn header(workspace: &mut Workspace, ui: &mut Ui) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (page, name, help) in PAGES {
            ui.selectable_value(&mut workspace.matrices.page, page, name).on_hover_text(help);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let copy = copy_world();
            let button = ui.add(Button::new((widgets::icon(copy.icon), &*copy.name))).accessible_name(&*copy.name);
            if button.on_hover_text(&*copy.help).clicked() {
                copy.invoke(workspace);
            }
            ui.add_space(10.0);
            for (notation, name, help) in [
                (
                    Notation::ColumnVectors,
                    "Column vectors",
                    "M × v, as in GLSL and Unity. Translation is on the right.",
                ),
                (Notation::RowVectors, "Row vectors", "v × M, as in DirectXMath. Translation is at the bottom."),
            ] {
                ui.selectable_value(&mut workspace.preferences.notation, notation, name).on_hover_text(help);
            }
        });
    });
}

/// It only draws, so it never takes the left button.
pub(super) fn overlay(workspace: &mut Workspace, _: &mut Ui, stage: &Stage) -> bool {
    if let Some(key) = workspace.editor.selection().primary().filter(|_| workspace.is_visible(Tab::Matrices)) {
        match workspace.matrices.page {
            Page::Steps => ghosts::steps(workspace, stage, key),
            Page::Spaces => ghosts::followed(workspace, stage, key),
            Page::Vectors => ghosts::vectors(workspace, stage, key),
            Page::Pair => ghosts::pair(workspace, stage),
        }
    }
    false
}

pub(super) fn commands() -> Vec<Entry> {
    let columns = Command::toggle(
        "Write matrices for column vectors",
        Icon::Columns3,
        |workspace| workspace.preferences.notation == Notation::ColumnVectors,
        |workspace, on| {
            workspace.preferences.notation = if on { Notation::ColumnVectors } else { Notation::RowVectors }
        },
    );
    let local = of_node("Copy local matrix", |editor, key| {
        editor.scene()[key].transform_at(editor.clock.seconds).parent_from_local().into()
    });
    let of_camera = |name: &'static str, matrix: fn(crate::scene::View) -> Mat4| {
        let run =
            move |workspace: &mut Workspace| copy_matrix(workspace, matrix(workspace.editor.scene().settings().view()));
        Command::new(name, Icon::Copy, run).help("That of the scene's camera.").into()
    };
    let mut entries = vec![
        copy_world().into(),
        local.help("The node's own transform, without its parent's.").into(),
        of_camera("Copy view matrix", |view| view.view_from_world),
        of_camera("Copy projection matrix", |view| view.clip_from_view),
        columns.help("Transposes what is shown and copied.").into(),
        Entry::Separator,
    ];
    entries.extend(steps::commands().map(Entry::from));
    entries
}

fn copy_world() -> Command {
    of_node("Copy world matrix", |editor, key| editor.world().world_from_local(key).into())
        .help("Copies the selected node's 16 numbers as text, a line for each row.")
}

fn of_node(name: &'static str, matrix: fn(&Editor, NodeKey) -> Mat4) -> Command {
    let run = move |workspace: &mut Workspace| {
        if let Some(key) = workspace.editor.selection().primary() {
            copy_matrix(workspace, matrix(&workspace.editor, key));
        }
    };
    Command::new(name, Icon::Copy, run).when(has_selection)
}

fn copy_matrix(workspace: &mut Workspace, matrix: Mat4) {
    let notation = workspace.preferences.notation;
    workspace.context.copy_text(notation.text(matrix));
    let side = if notation == Notation::RowVectors { "row" } else { "column" };
    workspace.announce(format!("Copied the matrix, laid out for {side} vectors."));
}

//! The tree of nodes. A frame costs only the rows on screen.

mod dragging;
mod keys;
mod row;

use egui::{Align, Layout, Popup, Rect, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::theme::ROW_HEIGHT;
use super::{Workspace, commands, widgets};
use crate::edit::Revision;
use crate::editor::{Editor, Outline};
use crate::scene::{NodeKey, Scene};

#[derive(Default)]
pub(super) struct Hierarchy {
    outline: Outline,
    renaming: Option<Renaming>,
    /// Where a Shift+click's range starts.
    anchor: Option<NodeKey>,
    /// The selection and hierarchy for which the primary node was last brought into sight.
    revealed: (Revision, Revision),
    wants_search: bool,
}

struct Renaming {
    key: NodeKey,
    typed: String,
    is_new: bool,
}

impl Hierarchy {
    pub fn for_scene(scene: &Scene) -> Self {
        Self { outline: Outline::for_scene(scene), ..Self::default() }
    }

    pub fn rename(&mut self, editor: &Editor) {
        self.renaming = editor.selection().primary().map(|key| Renaming {
            key,
            typed: editor.scene()[key].name.to_string(),
            is_new: true,
        });
        self.revealed = <_>::default();
        if editor.selection().primary().is_some_and(|key| self.outline.position(key).is_none()) {
            self.outline.search.clear();
        }
    }

    pub fn focus_search(&mut self) {
        self.wants_search = true;
    }

    /// Selects as a click on a row does.
    fn select(&mut self, editor: &mut Editor, key: NodeKey, modifiers: egui::Modifiers) {
        let anchor = self.anchor.filter(|&anchor| editor.selection().contains(anchor)).or(editor.selection().primary());
        match anchor.and_then(|anchor| self.outline.position(anchor)).zip(self.outline.position(key)) {
            Some((from, to)) if modifiers.shift => {
                let range = self.outline.rows()[from.min(to)..=from.max(to)]
                    .iter()
                    .filter(|row| row.matches)
                    .map(|row| row.key);
                editor.select(range.filter(|&other| other != key).chain([key]));
                return self.anchor = anchor;
            }
            _ if modifiers.command => editor.toggle_selected(key),
            _ => editor.select([key]),
        }
        self.anchor = Some(key);
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    widgets::padded(ui, |ui| header(workspace, ui));
    let area = ui.available_rect_before_wrap();
    let tree = ui.interact(area, ui.make_persistent_id("tree"), Sense::click());
    tree.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Tree, true, "Nodes"));
    widgets::hold_arrow_keys(&tree);
    if tree.clicked_by(egui::PointerButton::Primary) {
        workspace.editor.select([]);
    }
    tree.context_menu(|ui| commands::show_entries(workspace, ui, &commands::add::menu()));

    let Workspace { editor, hierarchy: panel, .. } = workspace;
    panel.outline.update(editor);
    if tree.has_focus() {
        keys::navigate(panel, editor, ui);
    }
    let now = (editor.selection().revision(), editor.hierarchy_revision());
    let is_newly_selected = std::mem::replace(&mut panel.revealed, now) != now;
    // After Select all, the last node of the scene is not what the user wants to see.
    let sought = editor.selection().primary().filter(|_| {
        let is_everything = editor.selection().len() == editor.scene().len() && editor.scene().len() > 1;
        is_newly_selected && (!is_everything || panel.renaming.is_some())
    });
    sought.into_iter().for_each(|key| panel.outline.reveal(editor.scene(), key));
    panel.outline.update(editor);
    let (sought_row, count) = (sought.and_then(|key| panel.outline.position(key)), panel.outline.rows().len());
    if count == 0 {
        let text = if editor.scene().is_empty() { "What you add is listed here." } else { "No node has that name." };
        return widgets::empty_panel(ui, Icon::ListTree, text);
    }
    if tree.contains_pointer() {
        workspace.status.hint =
            "Lower rows are drawn on top. Drag to reorder or reparent; double-click to rename.".into();
    }

    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::float_scroll_bar(ui);
    ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, visible| {
        // One row more, to drop on and to click away in.
        let (all, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), (count + 1) as f32 * ROW_HEIGHT), Sense::hover());
        let rect_of = |index: usize| {
            Rect::from_min_size(all.min + vec2(0.0, index as f32 * ROW_HEIGHT), vec2(all.width(), ROW_HEIGHT))
        };
        if let Some(index) = sought_row {
            ui.scroll_to_rect_animation(rect_of(index), None, egui::style::ScrollAnimation::none());
        }
        let end = ((visible.max.y / ROW_HEIGHT) as usize + 1).min(count);
        let start = ((visible.min.y / ROW_HEIGHT) as usize).min(end);
        let rows = workspace.hierarchy.outline.rows()[start..end].to_vec();
        // Deep in a tree, the ancestors' indents would leave no room for a name.
        let least_depth = rows.iter().map(|row| row.depth).min().unwrap_or(0).saturating_sub(3);
        for (index, row) in (start..).zip(rows) {
            if row::show(workspace, ui, rect_of(index), row, row.depth - least_depth) {
                tree.request_focus();
            }
        }
        dragging::show(workspace, ui, all, least_depth);
    });
}

fn header(workspace: &mut Workspace, ui: &mut Ui) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        let add = widgets::icon_button(ui, Icon::Plus, "Add a node");
        Popup::menu(&add).show(|ui| commands::show_entries(workspace, ui, &commands::add::menu()));
        let Workspace { editor, hierarchy: panel, .. } = workspace;
        let search = ui.vertical(|ui| widgets::search_field(ui, &mut panel.outline.search, "Search nodes")).inner;
        if std::mem::take(&mut panel.wants_search) {
            widgets::focus_and_select_all(&search, &panel.outline.search);
        }
        if search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            panel.outline.search.clear();
        }
        if search.lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
            && !panel.outline.search.trim().is_empty()
        {
            panel.outline.update(editor);
            editor.select(panel.outline.rows().iter().filter(|row| row.matches).map(|row| row.key));
        }
        search.on_hover_text("By name or id. Enter selects all that match.");
    });
}

//! The fields of the selection, or of the scene when nothing is selected.

mod blend;
mod field;
mod parent;
mod value;

use egui::{Align, Frame, Layout, Margin, RichText, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::theme::{self, ROW_HEIGHT};
use super::widgets::{self, Edited};
use super::{Workspace, commands, problems};
use crate::edit::Revision;
use crate::editor::fields::{Field, NODE_FIELDS, Reading, SETTINGS_FIELDS, Section};
use crate::scene::NodeKey;
use field::Inspected;

#[derive(Default)]
pub(super) struct Inspector {
    /// One for each field of a node, or of the settings.
    readings: Vec<Option<Reading>>,
    blend: blend::BlendReading,
    parent: parent::ParentPicker,
    /// The scene and selection that the readings are of. Reading a large selection is too slow for every frame.
    read_at: Option<(Revision, Revision)>,
}

impl Inspector {
    fn read(&mut self, editor: &crate::editor::Editor) {
        let now = Some((editor.scene_revision(), editor.selection().revision()));
        if std::mem::replace(&mut self.read_at, now) == now {
            return;
        }
        let (scene, selection) = (editor.scene(), editor.selection());
        self.readings = match selection.is_empty() {
            true => Field::read_all(SETTINGS_FIELDS, std::iter::once(scene.settings().clone())),
            false => crate::editor::fields::read_nodes(scene, selection.keys()),
        };
        self.blend.read(editor);
        self.parent.read(editor);
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    workspace.inspector.read(&workspace.editor);
    if workspace.editor.is_trying_out() {
        workspace.status.hint = "This is only a preview. Click or press Enter to keep it.".into();
    } else if ui.rect_contains_pointer(ui.max_rect()) {
        workspace.status.hint =
            "Drag a number, with Shift for fine steps, or click it and type: sums such as 1920/2 work. Esc cancels."
                .into();
    }
    let primary = workspace.editor.selection().primary();
    let margin = |top, bottom| Frame::new().inner_margin(Margin { left: 8, right: 8, top, bottom });
    ui.spacing_mut().item_spacing.y = 3.0;
    // It does not scroll, so that it always says whose fields these are and what is wrong.
    margin(6, 0).show(ui, |ui| match primary {
        Some(key) => {
            header(workspace, ui, key);
            warnings(workspace, ui, key);
        }
        None => drop(ui.horizontal(|ui| (ui.label(widgets::icon(Icon::Settings)), ui.strong("Scene settings")))),
    });
    widgets::float_scroll_bar(ui);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        margin(0, 6).show(ui, |ui| if primary.is_some() { nodes(workspace, ui) } else { settings(workspace, ui) });
    });
}

/// Some of the selection's fields, for another panel to show.
pub(super) fn rows(workspace: &mut Workspace, ui: &mut Ui, labels: &[&str]) {
    workspace.inspector.read(&workspace.editor);
    let scope = ui.make_persistent_id(workspace.editor.selection().revision());
    ui.scope_builder(egui::UiBuilder::new().scope_id(scope), |ui| {
        for label in labels {
            let mut readings = NODE_FIELDS.iter().zip(&workspace.inspector.readings);
            if let Some((field, Some(reading))) = readings.find(|(field, read)| field.label == *label && read.is_some())
            {
                field::show(workspace, ui, field, &reading.clone());
            }
        }
    });
}

fn settings(workspace: &mut Workspace, ui: &mut Ui) {
    for (section, title) in [(Section::Canvas, "Canvas"), (Section::Camera, "Camera"), (Section::Light, "Light")] {
        widgets::section(ui, title, true, |ui| {
            fields(workspace, ui, SETTINGS_FIELDS, section);
            super::camera::inspector_row(workspace, ui, section);
        });
    }
}

fn warnings(workspace: &mut Workspace, ui: &mut Ui, primary: NodeKey) {
    for problem in workspace.editor.world().problems_of(primary).to_vec() {
        widgets::callout(ui, theme::colors(ui).warning, |ui| {
            ui.label(problems::in_brief(&problem)).on_hover_text(problem.to_string());
            if matches!(problem, crate::world::Problem::File { .. }) {
                ui.horizontal(|ui| problems::remedies(workspace, ui, &problem));
            }
        });
    }
    super::doctor::callout(workspace, ui);
}

fn nodes(workspace: &mut Workspace, ui: &mut Ui) {
    let units = |ui: &mut Ui| {
        let radians = &mut workspace.preferences.radians;
        let button = egui::Button::new(RichText::new(if *radians { "radians" } else { "degrees" }).weak().small())
            .frame_when_inactive(false);
        *radians ^=
            ui.add(button).on_hover_text("Switches how angles are shown. The file always holds degrees.").clicked();
    };
    if widgets::section_with(ui, "Transform", true, units) {
        parent::show(workspace, ui);
        fields(workspace, ui, NODE_FIELDS, Section::Transform);
    }
    widgets::section(ui, "Look", true, |ui| fields(workspace, ui, NODE_FIELDS, Section::Look));
    blend::show(workspace, ui);
    for (section, title, starts_open) in [
        (Section::Content, "Content", true),
        (Section::Sheet, "Frames and slices", false),
        (Section::Motion, "Motion", false),
        (Section::Notes, "Notes", false),
    ] {
        if NODE_FIELDS
            .iter()
            .zip(&workspace.inspector.readings)
            .any(|(field, reading)| field.section == section && reading.is_some())
        {
            let unit = |ui: &mut Ui| {
                _ = (section == Section::Motion).then(|| ui.label(RichText::new("per second").weak().small()))
            };
            if widgets::section_with(ui, title, starts_open, unit) {
                fields(workspace, ui, NODE_FIELDS, section);
            }
        }
    }
}

fn header(workspace: &mut Workspace, ui: &mut Ui, primary: NodeKey) {
    let (node, count) = (workspace.editor.scene()[primary].clone(), workspace.editor.selection().len());
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if widgets::icon_button(ui, Icon::Settings, "Scene settings").clicked() {
            commands::edit::select_none().invoke(workspace);
        }
        let (visible, locked) = (node.visible, node.locked);
        let (icon, verb) = if node.visible { (Icon::Eye, "Hide") } else { (Icon::EyeOff, "Show") };
        if widgets::icon_toggle(ui, icon, verb, !node.visible).clicked() {
            workspace.perform(verb, move |editing| editing.update_selected(|each| each.visible = !visible));
        }
        let (icon, verb) = if node.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
        if widgets::icon_toggle(ui, icon, verb, node.locked).clicked() {
            workspace.perform(verb, move |editing| editing.update_selected(|each| each.locked = !locked));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.label(widgets::icon(widgets::content_icon(&node.content))).on_hover_text(format!(
                "{}, with the id {}",
                node.content.kind(),
                node.id
            ));
            if count > 1 {
                ui.strong(widgets::count(count, "node"));
                return;
            }
            let mut name = node.name.to_string();
            let field = TextEdit::singleline(&mut name)
                .id(ui.make_persistent_id(("name", primary)))
                .hint_text(node.id.to_string());
            let field = ui.add(field.margin(vec2(5.0, 3.0)).desired_width(f32::INFINITY)).accessible_name("Name");
            Edited::of(&field, field.changed().then_some(name)).apply(
                &mut workspace.editor,
                "Rename",
                |editing, name| editing.update_selected(|node| node.name = name.as_str().into()),
            );
        });
    });
}

fn fields<T: Inspected>(workspace: &mut Workspace, ui: &mut Ui, fields: &'static [Field<T>], section: Section) {
    // With another selection they are other fields, and must not inherit half-typed text.
    let scope = ui.make_persistent_id((section, workspace.editor.selection().revision()));
    ui.scope_builder(egui::UiBuilder::new().scope_id(scope), |ui| {
        for (index, field) in fields.iter().enumerate().filter(|(_, field)| field.section == section) {
            if let Some(Some(reading)) = workspace.inspector.readings.get(index).cloned() {
                field::show(workspace, ui, field, &reading);
            }
        }
    });
}

//! The control for each shape of value.

use egui::{Atom, Button, Checkbox, TextEdit, Ui, vec2};
use glam::Vec2;
use lucide_icons::Icon;

use super::field::{Inspected, slider_and_number};
use crate::assets::SheetSource;
use crate::editor::Editor;
use crate::editor::drive::magnitude;
use crate::editor::fields::{Field, Numbers, Patch, Reading, Role, Unit, Value};
use crate::scene::AssetPath;
use crate::ui::chooser::{FileKind, Request};
use crate::ui::widgets::{self, Edited, NumberField};
use crate::ui::{Workspace, theme};

pub(super) fn show<T: Inspected>(workspace: &mut Workspace, ui: &mut Ui, field: &'static Field<T>, reading: &Reading) {
    let (label, is_mixed) = (field.label, reading.mixed.contains(&true));
    let set = |editing: &mut crate::editor::Editing, value| T::patch(editing, field, &Patch::Whole(value));
    if reading.is_optional {
        let mut on = reading.value != Value::Off;
        if ui
            .add(Checkbox::without_text(&mut on))
            .accessible_name(format!("Set {}", label.to_lowercase()))
            .on_hover_text(field.help)
            .changed()
        {
            let start = Value::Numbers(Numbers::new(&(field.start)(frame_size(&workspace.editor))));
            workspace.editor.perform(label, |editing| set(editing, if on { start } else { Value::Off }));
        }
    }
    let editor = &mut workspace.editor;
    match &reading.value {
        Value::Off => drop(ui.weak(if is_mixed { "mixed" } else { field.unset })),
        Value::Numbers(values) => numbers(workspace, ui, field, values.as_slice(), reading.mixed),
        &Value::Flag(mut on) => {
            if ui
                .add(Checkbox::without_text(&mut on).indeterminate(is_mixed))
                .accessible_name(label)
                .on_hover_text(field.help)
                .changed()
            {
                editor.perform(label, |editing| set(editing, Value::Flag(on || is_mixed)));
            }
        }
        &Value::Color(color) => {
            widgets::color_field(ui, label, (!is_mixed).then_some(color)).map(Value::Color).apply(editor, label, set)
        }
        &Value::Choice(index) => {
            if let Some(picked) = widgets::choice(ui, label, (!is_mixed).then_some(index), &reading.options) {
                picked.map(Value::Choice).apply(editor, label, set);
            }
        }
        Value::Text(current) => {
            let names = sheet_names(editor, field.role);
            let none = if field.role == Role::ClipName { "All frames" } else { "The first" };
            let mut options: Vec<(&str, &str)> =
                std::iter::once(none).chain(names.iter().map(String::as_str)).map(|name| (name, "")).collect();
            let position = names.iter().position(|name| name == current).map(|index| index + 1);
            let position = position.unwrap_or_else(|| {
                if current.is_empty() {
                    0
                } else {
                    options.push((current, ""));
                    options.len() - 1
                }
            });
            if let Some(picked) = widgets::choice(ui, label, (!is_mixed).then_some(position), &options) {
                picked
                    .map(|index| Value::Text(if index == 0 { "" } else { options[index].0 }.into()))
                    .apply(editor, label, set);
            }
        }
        Value::File(path) => file(workspace, ui, field, (!is_mixed).then_some(path)),
    }
}

fn numbers<T: Inspected>(workspace: &mut Workspace, ui: &mut Ui, field: &Field<T>, values: &[f32], mixed: [bool; 4]) {
    let Workspace { editor, preferences, .. } = workspace;
    let speed = match field.unit {
        Unit::Length => magnitude(&editor.scene().settings().camera).map_or(1.0, |power| 0.01 * 10f64.powi(power)),
        Unit::Ratio | Unit::Fraction => 0.01,
        Unit::Angle => 1.0,
        Unit::Whole => 0.25,
    };
    widgets::cells(ui, values.len(), |ui, index| {
        let (letter, colors) = (field.components[index], theme::colors(ui));
        let name = if values.len() == 1 { field.label.to_owned() } else { format!("{} {letter}", field.label) };
        let mut number =
            NumberField::new(&name, values[index]).mixed(mixed[index]).speed(speed).range(field.range.clone());
        if values.len() > 1 {
            number = number.letter(letter, if values.len() < 4 { colors.axes[index] } else { colors.weak });
        }
        let edited = match field.unit {
            Unit::Fraction => slider_and_number(ui, &name, values[index], 0.0..=1.0, 0.01, number),
            Unit::Angle => number.angle(preferences.radians).show(ui),
            _ => number.show(ui),
        };
        let patch =
            if field.role == Role::Scale && preferences.linked_scale { Patch::Linked } else { Patch::Component };
        edited.apply(editor, &name, |editing, number| T::patch(editing, field, &patch(index, number)));
    });
}

pub(super) fn long_text<T: Inspected>(workspace: &mut Workspace, ui: &mut Ui, field: &Field<T>, reading: &Reading) {
    let Value::Text(text) = &reading.value else { return };
    let (mut text, hint) = if reading.mixed[0] { (String::new(), "mixed") } else { (text.to_string(), field.help) };
    let editor = TextEdit::multiline(&mut text).id(ui.make_persistent_id(field.label)).hint_text(hint).desired_rows(3);
    let response = ui.add(editor.desired_width(f32::INFINITY)).accessible_name(field.label);
    Edited::of(&response, response.changed().then(|| Patch::Whole(Value::Text(text.into())))).apply(
        &mut workspace.editor,
        field.label,
        |editing, patch| T::patch(editing, field, &patch),
    );
}

fn file<T: Inspected>(workspace: &mut Workspace, ui: &mut Ui, field: &'static Field<T>, path: Option<&AssetPath>) {
    let text = path.map_or("mixed".into(), |path| if path.is_empty() { "Choose…".into() } else { path.file_name() });
    let button = Button::new((&*text, Atom::grow(), widgets::icon(Icon::FolderOpen).weak())).truncate();
    let mut response =
        ui.add(button.min_size(vec2(ui.available_width().max(0.0), theme::ROW_HEIGHT))).accessible_name(field.label);
    if let Some(path) = path.filter(|path| !path.is_empty()) {
        response = response.on_hover_text(path.to_string());
    }
    if response.clicked() {
        let kind = if field.role == Role::ModelFile { FileKind::MODEL } else { FileKind::PICTURE };
        workspace.choose_file(
            Request::open(format!("Choose a {}", field.label.to_lowercase()), kind),
            |workspace, file| {
                let patch = Patch::Whole(Value::File(crate::format::asset_path(&file)));
                workspace.editor.perform(field.label, |editing| T::patch(editing, field, &patch));
            },
        );
    }
}

/// The size in texels of what the primary node shows.
fn frame_size(editor: &Editor) -> Vec2 {
    let draw = editor.selection().primary().and_then(|key| editor.world().draws_of(key).next());
    draw.and_then(|draw| draw.texture.as_ref()).map_or(Vec2::splat(100.0), |texture| texture.rect.size.as_vec2())
}

/// The frames or clips of the primary node's sheet.
fn sheet_names(editor: &mut Editor, role: Role) -> Vec<String> {
    let sprite =
        editor.selection().primary().and_then(|key| editor.scene()[key].content.sprite()).cloned().unwrap_or_default();
    let Some(Ok(sheet)) =
        (!sprite.image.is_empty()).then(|| editor.assets_mut().sheet(SheetSource::of(&sprite))).flatten()
    else {
        return Vec::new();
    };
    match (role, sheet.frame_list(&sprite)) {
        (Role::ClipName, _) => sheet.clips.iter().map(|clip| clip.name.to_string()).collect(),
        (_, Ok(frames)) => (0..frames.count().min(crate::assets::Sheet::MAX_FRAMES))
            .map(|index| frames.frame(index).name.to_string())
            .collect(),
        (_, Err(_)) => Vec::new(),
    }
}

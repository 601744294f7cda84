//! The page that follows a point or a direction from the node to the screen.

use egui::{Sense, Ui, UiBuilder, vec2};
use glam::Vec3;

use super::tables::{self, MATRIX_WIDTH, Row, TABLE_WIDTH};
use crate::editor::matrices::{Followed, Journey, Outcome, Space};
use crate::scene::NodeKey;
use crate::ui::Workspace;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::widgets::NumberField;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spaces {
    point: Vec3,
    direction: Vec3,
    follows_direction: bool,
    /// The one whose matrix shows.
    chosen: Space,
}

impl Default for Spaces {
    fn default() -> Self {
        Self { point: Vec3::ZERO, direction: Vec3::X, follows_direction: false, chosen: Space::World }
    }
}

pub(super) fn journey(workspace: &Workspace, key: NodeKey) -> Journey {
    let (editor, spaces) = (&workspace.editor, &workspace.matrices.spaces);
    Journey {
        world_from_local: editor.world().world_from_local(key).into(),
        view: editor.scene().settings().view(),
        followed: if spaces.follows_direction {
            Followed::Direction(spaces.direction)
        } else {
            Followed::Point(spaces.point)
        },
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, key: NodeKey) {
    let (journey, before) = (journey(workspace, key), workspace.matrices.spaces);
    let rows = Space::ALL.map(|space| {
        let numbers = journey.at(space).map_or(Vec::new(), |at| at.to_array().into());
        Row { name: space.name(), help: space.help(), numbers }
    });
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        tables::column(ui, TABLE_WIDTH, |ui| {
            if tables::heading(ui, "Copy the table", |ui| choices(workspace, ui, key)) {
                tables::copy_rows(workspace, &rows);
            }
            tables::column_names(ui, "w");
            local_fields(workspace, ui, key);
            for (space, row) in Space::ALL.into_iter().zip(&rows).skip(1) {
                if row.show(ui, Some(space == before.chosen)).clicked() {
                    workspace.matrices.spaces.chosen = space;
                }
            }
        });
        tables::column(ui, ui.available_width(), |ui| {
            let (name, matrix) = journey.matrix(before.chosen);
            tables::column(ui, MATRIX_WIDTH, |ui| tables::matrix(workspace, ui, name, matrix));
            ui.add_space(4.0);
            ui.weak(before.chosen.help());
            ui.add_space(2.0);
            verdict(ui, &journey);
        });
    });
    if workspace.matrices.spaces != before {
        ui.ctx().request_repaint();
    }
}

fn choices(workspace: &mut Workspace, ui: &mut Ui, key: NodeKey) {
    let (editor, spaces) = (&workspace.editor, &mut workspace.matrices.spaces);
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.selectable_value(&mut spaces.follows_direction, false, "Point")
        .accessible_name("Follow a point")
        .on_hover_text("A place on the node. Its w is 1, so translation moves it.");
    ui.selectable_value(&mut spaces.follows_direction, true, "Direction")
        .accessible_name("Follow a direction")
        .on_hover_text("An arrow from the node's origin. Its w is 0, so translation leaves it alone.");
    ui.add_space(14.0);
    let corner = editor.world().local_bounds(key).map(|[least, most]| most.with_z(least.z));
    let (value, presets) = match spaces.follows_direction {
        true => (&mut spaces.direction, [("right", Some(Vec3::X)), ("up", Some(Vec3::Y)), ("forward", Some(Vec3::Z))]),
        false => {
            let pivot = editor.scene()[key].transform.pivot;
            (&mut spaces.point, [("origin", Some(Vec3::ZERO)), ("pivot", Some(pivot)), ("corner", corner)])
        }
    };
    ui.weak("Use its");
    ui.add_space(2.0);
    for (name, preset) in presets.into_iter().filter_map(|(name, preset)| Some((name, preset?))) {
        let label = format!("Follow its {name}");
        if ui.button(name).accessible_name(&label).on_hover_text(label).clicked() {
            *value = preset;
        }
    }
}

/// The table's first row, which is typed in.
fn local_fields(workspace: &mut Workspace, ui: &mut Ui, key: NodeKey) {
    let size = workspace.editor.world().local_bounds(key).map_or(2.0, |[least, most]| (most - least).max_element());
    let spaces = &mut workspace.matrices.spaces;
    let w = if spaces.follows_direction { "0" } else { "1" };
    let value = if spaces.follows_direction { &mut spaces.direction } else { &mut spaces.point };
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    response.on_hover_text(Space::Local.help());
    tables::row_name(ui, row, Space::Local.name());
    tables::row_number(ui, row, 3, w, theme::colors(ui).strong);
    for (axis, name) in ["Local X", "Local Y", "Local Z"].into_iter().enumerate() {
        let cell = tables::cell(row, axis).shrink2(vec2(1.0, 0.0));
        let ui =
            &mut ui.new_child(UiBuilder::new().max_rect(cell).layout(egui::Layout::left_to_right(egui::Align::Center)));
        let field = NumberField::new(name, value[axis]).speed(f64::from(size.max(1e-3)) / 100.0);
        value[axis] = field.show(ui).value.unwrap_or(value[axis]);
    }
}

fn verdict(ui: &mut Ui, journey: &Journey) {
    let subject = if matches!(journey.followed, Followed::Point(_)) { "The point" } else { "The arrow's tip" };
    let (place, colors) = (journey.outcome(), theme::colors(ui));
    let text = match place {
        Outcome::OnCanvas => "is on the canvas",
        Outcome::OffCanvas => "is off the canvas",
        Outcome::TooNear => "is cut away by the near plane",
        Outcome::TooFar => "is cut away by the far plane",
        Outcome::BehindCamera => "is behind the camera",
    };
    ui.colored_label(
        if place == Outcome::OnCanvas { colors.good } else { colors.warning },
        format!("{subject} {text}."),
    );
}

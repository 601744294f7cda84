//! The pages that read one node's axes, and compare two nodes.

use egui::Ui;
use glam::{DMat4, DVec3};
use lucide_icons::Icon;

use super::tables::{self, MATRIX_WIDTH, Row, TABLE_WIDTH};
use crate::editor::matrices::{Basis, Pair, brief};
use crate::scene::NodeKey;
use crate::ui::{Workspace, theme, widgets};

pub(super) struct Comparison {
    /// Forward, unless the user asks otherwise: in a 2D scene every node's forward is the same.
    pub axis: usize,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { axis: 2 }
    }
}

pub(super) fn basis(workspace: &Workspace, key: NodeKey) -> Basis {
    Basis::new(workspace.editor.world().world_from_local(key))
}

pub(super) fn selected_pair(workspace: &Workspace) -> Option<[NodeKey; 2]> {
    workspace.editor.selection().keys()[..].try_into().ok()
}

fn numbers(vector: Option<DVec3>) -> Vec<f32> {
    vector.map_or(Vec::new(), |vector| vector.as_vec3().to_array().into())
}

fn with_length(vector: Option<DVec3>, length: f64) -> Vec<f32> {
    numbers(vector).into_iter().chain(vector.map(|_| length as f32)).collect()
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, key: NodeKey) {
    let (basis, name) = (basis(workspace, key), workspace.editor.scene()[key].label().to_owned());
    let helps = [
        "Where its own +X points in the world, one unit long; then its scale that way.",
        "Where its own +Y points in the world, one unit long; then its scale that way.",
        "Where its own +Z points in the world, one unit long; then its scale that way.",
    ];
    let axis = |axis: usize| Row {
        name: Basis::AXES[axis],
        help: helps[axis],
        numbers: with_length(basis.direction(axis), basis.length(axis)),
    };
    let determinant = basis.determinant();
    let rows = [
        axis(0),
        axis(1),
        axis(2),
        Row {
            name: "Origin",
            help: "Where its own (0, 0, 0) is in the world.",
            numbers: numbers(Some(basis.origin())),
        },
        Row { name: "Determinant", help: "What volumes are multiplied by.", numbers: vec![determinant as f32] },
    ];
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        tables::column(ui, TABLE_WIDTH, |ui| {
            if tables::heading(ui, "Copy the table", |ui| tables::title(ui, &format!("{name} in the world"))) {
                tables::copy_rows(workspace, &rows);
            }
            tables::column_names(ui, "scale");
            rows[..4].iter().for_each(|row| _ = row.show(ui, None));
            ui.separator();
            rows[4].show(ui, None);
            ui.add_space(4.0);
            // A small node's determinant is too small for the table's cell.
            let volume = if determinant.abs() < 1e-3 {
                format!("{:.2e}", determinant.abs())
            } else {
                brief(determinant.abs() as f32)
            };
            ui.weak(match determinant {
                0.0 => "It is flattened: a scale of zero leaves it no volume.".to_owned(),
                ..0.0 => format!("It is mirrored, and its volume is multiplied by {volume}."),
                _ => format!("It is not mirrored, and its volume is multiplied by {volume}."),
            });
        });
        tables::column(ui, MATRIX_WIDTH, |ui| match basis.inverse() {
            Some(inverse) => {
                tables::matrix(workspace, ui, "Inverse world matrix", DMat4::from(inverse).as_mat4());
                ui.add_space(4.0);
                ui.weak("Takes a point of the world into the node's own space.");
            }
            None => widgets::callout(ui, theme::colors(ui).warning, |ui| {
                ui.label("It has no inverse: what is flattened cannot be got back.");
            }),
        });
    });
}

pub(super) fn show_pair(workspace: &mut Workspace, ui: &mut Ui) {
    let Some(keys) = selected_pair(workspace) else {
        return widgets::empty_panel(ui, Icon::Ruler, "Select exactly two nodes to compare them.");
    };
    let names = keys.map(|key| workspace.editor.scene()[key].label().to_owned());
    let (bases, axis) = (keys.map(|key| basis(workspace, key)), workspace.matrices.pair.axis);
    let (pair, offset) = (Pair::of(bases, axis), bases[1].origin() - bases[0].origin());
    let radians = workspace.preferences.radians;
    let single = |read: &dyn Fn(Pair) -> f64| Vec::from_iter(pair.map(|pair| read(pair) as f32));
    let direction = |which: usize| Row {
        name: &names[which],
        help: "The compared vector of this node, one unit long.",
        numbers: numbers(bases[which].direction(axis)),
    };
    let rows = [
        direction(0),
        direction(1),
        Row {
            name: "Cross product",
            help: "The first crossed with the second: the axis that turns one to the other.",
            numbers: numbers(pair.map(|pair| pair.cross)),
        },
        Row { name: "Offset", help: "From the first one's origin to the second's.", numbers: numbers(Some(offset)) },
        Row { name: "Distance", help: "Between their origins, in the world.", numbers: vec![offset.length() as f32] },
        Row {
            name: "Dot product",
            help: "1 if they point the same way, 0 at a right angle, −1 if opposite.",
            numbers: single(&|pair| pair.dot),
        },
        Row {
            name: if radians { "Angle, radians" } else { "Angle, degrees" },
            help: "Between the two compared vectors.",
            numbers: single(&|pair| if radians { pair.degrees.to_radians() } else { pair.degrees }),
        },
    ];
    let (vectors, measures) = rows.split_at(4);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        tables::column(ui, TABLE_WIDTH, |ui| {
            if tables::heading(ui, "Copy the table", |ui| axis_choice(ui, &mut workspace.matrices.pair.axis)) {
                tables::copy_rows(workspace, &rows);
            }
            tables::column_names(ui, "");
            vectors.iter().for_each(|row| _ = row.show(ui, None));
        });
        tables::column(ui, MATRIX_WIDTH, |ui| {
            ui.add_space(theme::ROW_HEIGHT);
            widgets::well(ui).show(ui, |ui| measures.iter().for_each(|row| _ = row.show(ui, None)));
        });
    });
    if workspace.matrices.pair.axis != axis {
        ui.ctx().request_repaint();
    }
}

fn axis_choice(ui: &mut Ui, chosen: &mut usize) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.weak("Compare their");
    ui.add_space(2.0);
    for axis in [2, 0, 1] {
        let name = Basis::AXES[axis].to_lowercase();
        let label = format!("Compare their {name} vectors");
        ui.selectable_value(chosen, axis, name).accessible_name(&label).on_hover_text(label);
    }
}

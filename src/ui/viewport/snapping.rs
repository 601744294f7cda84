//! The toolbar's snapping switch, and the form behind it.

use egui::{Id, Popup, PopupCloseBehavior, Ui};
use lucide_icons::Icon;

use crate::scene::Camera;
use crate::ui::commands::transform;
use crate::ui::widgets::NumberField;
use crate::ui::{Workspace, widgets};

fn form_id() -> Id {
    Id::unique("snapping form")
}

pub fn open_snapping_form(workspace: &mut Workspace) {
    workspace.reveal(crate::ui::Tab::Viewport);
    Popup::open_id(&workspace.context, form_id());
}

pub(super) fn toolbar(workspace: &mut Workspace, ui: &mut Ui) {
    transform::snap().icon_button(workspace, ui);
    let button = widgets::icon_button(ui, Icon::ChevronDown, "Snapping settings");
    let popup = Popup::menu(&button).id(form_id()).accessible_name("What to snap to");
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| form(workspace, ui));
}

fn form(workspace: &mut Workspace, ui: &mut Ui) {
    ui.reset_style();
    ui.set_width(220.0);
    let is_flat = workspace.editor.scene().settings().camera == Camera::Flat;
    let snapping = &mut workspace.preferences.tools.snapping;
    let check = |ui: &mut Ui, on: &mut bool, name: &str, help: &str| drop(ui.checkbox(on, name).on_hover_text(help));
    let number = |ui: &mut Ui, value: &mut f32, name: &str, help: &str, suffix: &str, speed: f64| {
        let field = NumberField::new(name, *value).range(0.001..=100_000.0).speed(speed).suffix(suffix);
        *value = widgets::labelled(ui, name, help, |ui| field.show(ui)).value.unwrap_or(*value);
    };
    check(ui, &mut snapping.pixels, "Whole pixels, always", transform::PIXELS_HELP);
    ui.separator();
    ui.weak("With snapping on, or Ctrl held:");
    check(ui, &mut snapping.nodes, "Edges and centres", transform::NODES_HELP);
    check(ui, &mut snapping.grid, "Grid points", transform::GRID_HELP);
    let (cell, suffix, speed) =
        if is_flat { (&mut snapping.grid_pixels, " px", 1.0) } else { (&mut snapping.grid_units, "", 0.01) };
    number(ui, cell, "Grid step", "The side of a cell of the grid.", suffix, speed);
    number(ui, &mut snapping.degrees, "Angle step", "For rotations and orbits.", "°", 1.0);
    number(ui, &mut snapping.scale, "Scale step", "Scales become multiples of this.", "", 0.01);
}

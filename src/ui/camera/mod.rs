//! The scene's camera and light as the 3D view shows them, and the ways to turn that view.

mod compass;
mod frustum;
mod light;

use egui::{Button, Key, Modifiers, Ui};
use lucide_icons::Icon;

use super::commands::{self, Command, Entry};
use super::viewport::Stage;
use super::{Tab, Workspace, theme, widgets};
use crate::editor::fields::Section;
use crate::editor::{Direction, Looking};

/// The views along the axes. The odd digits are those of a numeric keypad in other 3D tools.
const SIDES: [(Direction, &str, Key); 6] = [
    (Direction::MinusZ, "Front view", Key::Num1),
    (Direction::PlusZ, "Back view", Key::Num2),
    (Direction::PlusX, "Right view", Key::Num3),
    (Direction::MinusX, "Left view", Key::Num4),
    (Direction::PlusY, "Top view", Key::Num7),
    (Direction::MinusY, "Bottom view", Key::Num8),
];

fn is_looking_around(workspace: &Workspace) -> bool {
    workspace.editor.viewpoint.looking == Looking::Around
}

/// Its controls lie over the scene and take their own clicks, so it never needs the left button.
pub(super) fn overlay(workspace: &mut Workspace, ui: &mut Ui, stage: &Stage) -> bool {
    if is_looking_around(workspace) {
        if !workspace.preferences.hide_frustum {
            frustum::show(workspace, ui, stage);
        }
        compass::show(workspace, ui, stage);
    }
    false
}

pub(super) fn commands() -> Vec<Entry> {
    let frustum = Command::toggle(
        "Show the camera's frustum",
        Icon::Pyramid,
        |workspace| !workspace.preferences.hide_frustum,
        |workspace, on| workspace.preferences.hide_frustum = !on,
    );
    let mut entries = Vec::from(SIDES.map(|side| axis_view(side).into()));
    entries.extend([
        orthographic().into(),
        Entry::Separator,
        camera_from_view().into(),
        view_from_camera().into(),
        light_from_view().into(),
        frustum.help("Outlines what the scene's camera sees, while you look around.").into(),
    ]);
    entries
}

pub(super) fn toolbar(workspace: &mut Workspace, ui: &mut Ui) {
    if is_looking_around(workspace) {
        orthographic().icon_button(workspace, ui);
    }
    super::drive::toggle().icon_button(workspace, ui);
}

/// The buttons under a section of the scene's settings.
pub(super) fn inspector_row(workspace: &mut Workspace, ui: &mut Ui, section: Section) {
    let buttons = match section {
        Section::Camera => vec![("Set from view", camera_from_view()), ("Go to camera", view_from_camera())],
        Section::Light => vec![("Set from view", light_from_view())],
        _ => return,
    };
    widgets::labelled(ui, "3D view", &buttons[0].1.help, |ui| {
        widgets::cells(ui, buttons.len(), |ui, index| {
            let (text, command) = &buttons[index];
            let button = Button::new(*text).truncate().min_size(egui::vec2(ui.available_width(), theme::ROW_HEIGHT));
            let response = ui.add_enabled(command.is_enabled(workspace), button).accessible_name(&*command.name);
            if response
                .on_hover_text(&*command.help)
                .on_disabled_hover_text("Switch the viewport to 3D first.")
                .clicked()
            {
                command.invoke(workspace);
            }
        });
    });
}

fn axis_view((side, name, key): (Direction, &'static str, Key)) -> Command {
    let look = move |workspace: &mut Workspace| {
        workspace.editor.viewpoint.looking = Looking::Around;
        workspace.editor.viewpoint.orbit.look_from(side);
    };
    Command::new(name, Icon::Axis3d, look)
        .help(format!("Looks from {}.", side.name()))
        .checked(move |workspace| is_looking_around(workspace) && workspace.editor.viewpoint.orbit.looks_from(side))
        .key(Modifiers::ALT, key)
}

fn orthographic() -> Command {
    Command::toggle(
        "Orthographic view",
        Icon::Cuboid,
        |workspace| workspace.editor.viewpoint.orbit.orthographic,
        |workspace, on| workspace.editor.viewpoint.orbit.orthographic = on,
    )
    .help("Switches the 3D view's perspective off, so that far things are as large as near ones.")
    .when(is_looking_around)
    .key(Modifiers::ALT, Key::Num5)
}

fn camera_from_view() -> Command {
    let set = |workspace: &mut Workspace| {
        if workspace.editor.set_camera_from_view() {
            workspace.announce("The scene's camera now sees this view.");
        }
    };
    Command::new("Set the camera from the view", Icon::SwitchCamera, set)
        .help("Moves the scene's camera to where you are looking from.")
        .when(is_looking_around)
        .key(Modifiers::ALT, Key::Num9)
}

fn view_from_camera() -> Command {
    Command::new("Go to the camera", Icon::ScanEye, |workspace| workspace.editor.set_view_from_camera())
        .help("Moves the 3D view to where the scene's camera is.")
        .key(Modifiers::ALT, Key::Num0)
}

fn light_from_view() -> Command {
    Command::new("Set the light from the view", Icon::Sun, |workspace| _ = workspace.editor.set_light_from_view())
        .help("Makes the light shine the way that you are looking.")
}

/// Brings the camera's and the light's fields into the inspector.
fn edit_settings(workspace: &mut Workspace) {
    commands::edit::select_none().invoke(workspace);
    workspace.reveal(Tab::Inspector);
}

/// A round button that its caller paints.
fn spot(ui: &Ui, centre: egui::Pos2, radius: f32, name: &str) -> egui::Response {
    let rect = egui::Rect::from_center_size(centre, egui::Vec2::splat(radius * 2.0));
    let response = ui.interact(rect, ui.make_persistent_id(("spot", name)), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    response
}

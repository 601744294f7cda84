use egui::{Align, Button, Layout, Ui, vec2};

use crate::editor::Looking;
use crate::scene::Camera;
use crate::ui::commands::{transform, view};
use crate::ui::{Workspace, theme, widgets};

/// In less room than this, the tools fold into one list.
const ROOM_FOR_TOOLS: f32 = 580.0;
/// In less than this, the buttons that the View menu also has are left out.
const ROOM_FOR_VIEW_BUTTONS: f32 = 420.0;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 5.0;
    let room = ui.available_width();
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), theme::ROW_HEIGHT),
        Layout::left_to_right(Align::Center),
        |ui| {
            let is_flat = workspace.editor.scene().settings().camera == Camera::Flat;
            view::through_camera().text_button(workspace, ui, if is_flat { "2D" } else { "Camera" });
            view::around().text_button(workspace, ui, "3D");
            ui.separator();
            tools(workspace, ui, room >= ROOM_FOR_TOOLS);
            super::snapping::toolbar(workspace, ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                crate::ui::probe::toolbar(workspace, ui);
                if room < ROOM_FOR_VIEW_BUTTONS {
                    return;
                }
                view::grid().icon_button(workspace, ui);
                view::frame_selection().icon_button(workspace, ui);
                if workspace.editor.viewpoint.looking == Looking::ThroughCamera {
                    view::fit_canvas().icon_button(workspace, ui);
                    zoom(workspace, ui);
                }
                crate::ui::camera::toolbar(workspace, ui);
            });
        },
    );
}

fn tools(workspace: &mut Workspace, ui: &mut Ui, has_room: bool) {
    let tools = transform::tools();
    if has_room {
        tools.iter().for_each(|(_, command)| drop(command.icon_button(workspace, ui)));
        ui.separator();
        transform::local_axes().icon_button(workspace, ui);
    } else if let Some((_, current)) = tools.iter().find(|(tool, _)| *tool == workspace.viewport.tools.tool) {
        egui::Popup::menu(&widgets::icon_button(ui, current.icon, "Tools")).accessible_name("Tool list").show(|ui| {
            tools.iter().for_each(|(_, command)| command.menu_item(workspace, ui));
            transform::local_axes().menu_item(workspace, ui);
        });
    }
}

fn zoom(workspace: &mut Workspace, ui: &mut Ui) {
    let percent = workspace.editor.viewpoint.canvas_view(workspace.editor.scene().settings()).zoom * 100.0;
    let button = Button::new(format!("{percent:.*}%", usize::from(percent < 10.0))).frame_when_inactive(false);
    if ui.add(button).accessible_name("Zoom").on_hover_text("Click for true 100%").clicked() {
        view::actual_size().invoke(workspace);
    }
}

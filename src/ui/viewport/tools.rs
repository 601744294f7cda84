//! Feeds the pointer to the editor's tools.

use egui::Key;

use super::Stage;
use crate::editor::Looking;
use crate::editor::tools::{Pointer, SelectTool};
use crate::ui::{Workspace, commands};

pub(super) fn update(workspace: &mut Workspace, _: &mut egui::Ui, stage: &Stage, is_taken: bool) {
    let (editor, tool, response) = (&mut workspace.editor, &mut workspace.viewport.tool, &stage.response);
    let input = response.ctx.input(Clone::clone);
    let pointer = |position| {
        let egui::Modifiers { shift, command, alt, .. } = input.modifiers;
        Pointer { pixel: stage.pixel(position), shift, command, alt }
    };
    if input.pointer.primary_pressed()
        && response.hovered()
        && !is_taken
        && let Some(origin) = input.pointer.press_origin().or(input.pointer.interact_pos())
    {
        tool.press(editor, pointer(origin));
    }
    if input.key_pressed(Key::Escape) {
        tool.cancel(editor);
    }
    if let Some(position) = input.pointer.interact_pos() {
        tool.drag(editor, pointer(position));
    }
    if !input.pointer.primary_down() {
        tool.release(editor);
    }
    if response.hovered() || *tool != SelectTool::Idle {
        let navigation = match editor.viewpoint.looking {
            Looking::ThroughCamera => "Right-drag pans, the wheel zooms",
            Looking::Around => "Right-drag orbits, middle-drag pans, the wheel zooms",
        };
        workspace.status.hint = format!("{}. {navigation}.", tool.hint());
    }
    response.context_menu(|ui| commands::show_entries(workspace, ui, &commands::edit::node_menu()));
}

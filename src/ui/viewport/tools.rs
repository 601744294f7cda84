//! Feeds the pointer and the arrow keys to the editor's tools.

use egui::{CursorIcon, Event, Key, Modifiers, PointerButton, Pos2};
use glam::Vec2;

use super::Stage;
use crate::editor::NUDGE;
use crate::editor::tools::{Cursor, Handle, Pointer};
use crate::ui::Workspace;
use crate::ui::commands::{self, transform};

fn pointer(stage: &Stage, position: Pos2, Modifiers { shift, command, alt, .. }: Modifiers) -> Pointer {
    Pointer { pixel: stage.pixel(position), shift, command, alt }
}

/// Where the left button went down, or up, in this frame. In a slow frame the pointer may be far from there by now.
fn left_button(stage: &Stage, went_down: bool) -> Option<Pointer> {
    stage.response.ctx.input(|input| {
        input.events.iter().rev().find_map(|event| match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }
                if pressed == went_down =>
            {
                Some(pointer(stage, pos, modifiers))
            }
            _ => None,
        })
    })
}

/// Carries on with a press that has begun. It comes before any painting, so that overlays do not trail the picture.
pub(super) fn follow(workspace: &mut Workspace, stage: &Stage) {
    let (editor, tools) = (&mut workspace.editor, &mut workspace.viewport.tools);
    (tools.options, tools.scale) = (workspace.preferences.tools, stage.scale);
    let (is_cancelled, is_down, now) = stage.response.ctx.input(|input| {
        let now = input.pointer.interact_pos().map(|position| pointer(stage, position, input.modifiers));
        (input.key_pressed(Key::Escape), input.pointer.primary_down(), now)
    });
    if is_cancelled {
        tools.cancel(editor);
    }
    if let Some(pointer) = left_button(stage, false).filter(|_| !is_down).or(now) {
        tools.drag(editor, pointer);
    }
    if !is_down {
        tools.release(editor);
    }
}

/// Starts a press, unless some overlay has taken it, and says what one would do.
pub(super) fn offer(workspace: &mut Workspace, stage: &Stage, is_taken: bool) {
    let response = &stage.response;
    let press = left_button(stage, true).filter(|press| stage.rect.contains(stage.position(press.pixel)));
    if let Some(press) = press.filter(|_| response.hovered() && !is_taken) {
        workspace.viewport.tools.press(&mut workspace.editor, press);
        follow(workspace, stage);
    }
    workspace.viewport.is_taken = is_taken;
    if (response.hovered() && !is_taken) || !workspace.viewport.tools.is_idle() {
        let active = active_handle(workspace, stage);
        let (editor, tools) = (&workspace.editor, &mut workspace.viewport.tools);
        if let Some(icon) = cursor_icon(tools.cursor(editor, active)) {
            response.ctx.set_cursor_icon(icon);
        }
        if workspace.status.hint.is_empty() {
            workspace.status.hint = tools.hint(editor, active);
        }
    }
    if let Some(pixel) = stage.pointer().filter(|_| response.secondary_clicked()) {
        workspace.viewport.tools.select_for_menu(&mut workspace.editor, pixel);
    }
    response.context_menu(|ui| commands::show_entries(workspace, ui, &commands::edit::context_menu()));
}

pub(super) fn active_handle(workspace: &mut Workspace, stage: &Stage) -> Option<Handle> {
    let pointer = stage.pointer().filter(|_| stage.response.hovered() && !workspace.viewport.is_taken);
    workspace.viewport.tools.active_handle(&workspace.editor, pointer)
}

fn cursor_icon(cursor: Cursor) -> Option<CursorIcon> {
    use CursorIcon::{ResizeHorizontal, ResizeNeSw, ResizeNwSe, ResizeVertical};
    Some(match cursor {
        Cursor::Arrow => return None,
        Cursor::Move => CursorIcon::Move,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::Aim => CursorIcon::Crosshair,
        Cursor::Resize(direction) => {
            let eighths = (direction.to_angle().to_degrees() / 45.0).round() as i32;
            [ResizeHorizontal, ResizeNwSe, ResizeVertical, ResizeNeSw][eighths.rem_euclid(4) as usize]
        }
    })
}

/// The arrows are not shortcuts, because lists and sliders have their own use for them.
pub(super) fn nudge(workspace: &mut Workspace, stage: &Stage) {
    let context = &stage.response.ctx;
    let is_elsewhere = context.memory(|memory| memory.focused()).is_some_and(|focused| focused != stage.response.id);
    if is_elsewhere
        || workspace.is_blocked()
        || egui::Popup::is_any_open(context)
        || !workspace.viewport.tools.is_idle()
    {
        return;
    }
    let steps_of = |event: &Event| {
        let &Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
        let (.., direction) = transform::NUDGES.into_iter().find(|(_, _, arrow, _)| *arrow == key)?;
        (!modifiers.command && !modifiers.alt).then_some(direction * if modifiers.shift { 10.0 } else { 1.0 })
    };
    let steps: Vec2 = context.input(|input| input.events.iter().filter_map(steps_of).sum());
    if steps != Vec2::ZERO && !workspace.editor.selection().is_empty() {
        transform::nudge(workspace, steps);
        // Or egui would hand the focus to some control in that direction.
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    if context.input(|input| transform::NUDGES.iter().any(|(_, _, arrow, _)| input.key_down(*arrow))) {
        workspace.editor.hold(NUDGE);
    }
}

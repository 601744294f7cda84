//! One node's line in the hierarchy.

use egui::{Align2, Color32, DragAndDrop, Key, Rect, Response, Role, Sense, TextEdit, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::Hierarchy;
use super::dragging::DraggedNodes;
use crate::editor::{Editor, Row};
use crate::scene::{Choice, Node, NodeKey, Preset};
use crate::ui::{Workspace, commands, theme, widgets};

const ICON_WIDTH: f32 = 19.0;

/// Where a row of this depth starts.
pub(super) fn indent(row: Rect, depth: u32) -> f32 {
    row.left() + 4.0 + (depth as f32 * 13.0).min(row.width() * 0.5)
}

/// Tells whether the tree should take the keyboard.
pub(super) fn show(
    workspace: &mut Workspace,
    ui: &mut Ui,
    rect: Rect,
    Row { key, matches, .. }: Row,
    depth: u32,
) -> bool {
    let Workspace { editor, hierarchy: panel, .. } = workspace;
    let Some(node) = editor.scene().get(key).cloned() else { return false };
    let (colors, inherited, is_selected) =
        (theme::colors(ui), editor.world().inherited(key), editor.selection().contains(key));
    // The tree takes the focus as a whole, so that Tab does not stop at every row.
    let response = ui.interact(rect, ui.make_persistent_id(key), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, node.label()));
    if is_selected || response.contains_pointer() {
        ui.painter().rect_filled(
            rect.shrink2(vec2(3.0, 0.5)),
            theme::ROUNDING,
            if is_selected { colors.selected } else { colors.field },
        );
    }

    let slot = |left: f32| Rect::from_x_y_ranges(left..=left + ICON_WIDTH, rect.y_range());
    let (left, is_open) = (indent(rect, depth), panel.outline.is_open(key));
    if editor.scene().has_children(key) {
        let (icon, verb) = if is_open { (Icon::ChevronDown, "Fold") } else { (Icon::ChevronRight, "Unfold") };
        if switch(ui, slot(left - 2.0), &response, icon, verb, node.label(), true) {
            match ui.input(|input| input.modifiers.shift) {
                true => panel.outline.set_all_open(editor.scene(), key, !is_open),
                false => panel.outline.set_open(key, !is_open),
            }
        }
    }
    let color = if inherited.visible && matches { colors.text } else { colors.weak.gamma_multiply(0.75) };
    match editor.world().problems_of(key) {
        [] => glyph(ui, slot(left + 14.0), widgets::content_icon(&node.content), color.gamma_multiply(0.8)),
        _ => glyph(ui, slot(left + 14.0), Icon::TriangleAlert, colors.warning),
    }

    let (is_hovered, right) = (response.contains_pointer(), rect.right() - 8.0);
    let (eye, verb) = if node.visible { (Icon::Eye, "Hide") } else { (Icon::EyeOff, "Show") };
    if switch(ui, slot(right - ICON_WIDTH), &response, eye, verb, node.label(), is_hovered || !node.visible) {
        change(editor, key, verb, |changed| changed.visible = !node.visible);
    }
    let (lock, verb) = if node.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    if switch(ui, slot(right - 2.0 * ICON_WIDTH), &response, lock, verb, node.label(), is_hovered || node.locked) {
        change(editor, key, verb, |changed| changed.locked = !node.locked);
    }

    let switches = if is_hovered || node.locked { 2.0 } else { f32::from(!node.visible) };
    let text_rect = Rect::from_x_y_ranges(
        left + 16.0 + ICON_WIDTH..=(right - switches * ICON_WIDTH).max(left + 36.0),
        rect.y_range(),
    );
    let has_renamed = if panel.renaming.as_ref().is_some_and(|renaming| renaming.key == key) {
        rename(panel, editor, ui, text_rect.with_max_x(right.max(text_rect.right())))
    } else {
        name(ui, text_rect, node.label(), &remarks(&node), color);
        false
    };

    let modifiers = ui.input(|input| input.modifiers);
    if response.clicked() || (!is_selected && (response.secondary_clicked() || response.drag_started())) {
        panel.select(editor, key, modifiers);
        // Taking a row out of the selection must not scroll away to another.
        panel.revealed.0 = editor.selection().revision();
    }
    if response.double_clicked() && modifiers.is_none() {
        panel.rename(editor);
    }
    if response.drag_started_by(egui::PointerButton::Primary) {
        DragAndDrop::set_payload(ui.ctx(), DraggedNodes);
    }
    response.context_menu(|ui| commands::show_entries(workspace, ui, &commands::edit::context_menu()));
    has_renamed || (response.clicked() && !response.double_clicked())
}

/// What the row's place does not tell of how the node is drawn: its blend and its layer, unless they are the usual.
fn remarks(node: &Node) -> String {
    let blend = match node.blend.preset() {
        Some(Preset::Normal) => None,
        preset => Some(preset.map_or("Custom", Choice::name).to_owned()),
    };
    let layer = (node.layer != 0).then(|| format!("layer {}", node.layer));
    blend.into_iter().chain(layer).collect::<Vec<_>>().join(", ")
}

/// The name, then the remarks if there is room for them.
fn name(ui: &Ui, rect: Rect, label: &str, remarks: &str, color: Color32) {
    let layout = |text: egui::RichText, width| {
        egui::WidgetText::from(text).into_galley(ui, Some(egui::TextWrapMode::Truncate), width, egui::TextStyle::Body)
    };
    let label = layout(label.chars().take(200).collect::<String>().replace('\n', " ").into(), rect.width());
    let tag = layout(egui::RichText::new(remarks).small(), f32::INFINITY);
    if label.size().x + tag.size().x + 8.0 <= rect.width() {
        ui.painter().galley(
            pos2(rect.right() - tag.size().x, rect.center().y - tag.size().y / 2.0),
            tag,
            theme::colors(ui).weak,
        );
    }
    ui.painter().galley(pos2(rect.left(), rect.center().y - label.size().y / 2.0), label, color);
}

fn glyph(ui: &Ui, rect: Rect, icon: Icon, color: Color32) {
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), theme::icon_font(13.0), color);
}

/// A small button in a row. Tells whether it was clicked.
fn switch(ui: &Ui, rect: Rect, row: &Response, icon: Icon, verb: &str, label: &str, is_shown: bool) -> bool {
    let response = ui.interact(rect, row.id.with(verb), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {label}")));
    if is_shown {
        glyph(ui, rect, icon, if response.hovered() { theme::colors(ui).strong } else { theme::colors(ui).weak });
    }
    response.on_hover_text(verb).clicked()
}

/// Changes the whole selection if the node is in it.
fn change(editor: &mut Editor, key: NodeKey, label: &str, change: impl Fn(&mut Node) + Sync) {
    editor.perform(label, |editing| match editing.selection.contains(key) {
        true => editing.update_selected(change),
        false => editing.transaction.update(key, change),
    });
}

/// Tells whether the user ended it from the keyboard.
fn rename(panel: &mut Hierarchy, editor: &mut Editor, ui: &mut Ui, rect: Rect) -> bool {
    let Some(mut renaming) = panel.renaming.take() else { return false };
    let field = TextEdit::singleline(&mut renaming.typed).id(ui.make_persistent_id("rename")).margin(vec2(2.0, 2.0));
    let field = ui.place(rect, field).accessible_name("New name");
    let [escape, enter] = [Key::Escape, Key::Enter].map(|key| ui.input(|input| input.key_pressed(key)));
    if std::mem::take(&mut renaming.is_new) {
        widgets::focus_and_select_all(&field, &renaming.typed);
    } else if !field.has_focus() {
        if !escape {
            editor.perform("Rename", |editing| {
                editing.transaction.update(renaming.key, |node| node.name = renaming.typed.trim().into())
            });
        }
        return escape || enter;
    }
    panel.renaming = Some(renaming);
    false
}

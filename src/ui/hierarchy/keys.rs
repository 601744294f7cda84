use egui::{Key, Modifiers, Ui};

use super::Hierarchy;
use crate::editor::Editor;

/// Up and down move the selection, and with Shift grow it; left and right fold and unfold.
pub(super) fn navigate(panel: &mut Hierarchy, editor: &mut Editor, ui: &Ui) {
    const KEYS: [Key; 9] = [
        Key::ArrowUp,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::Home,
        Key::End,
        Key::PageUp,
        Key::PageDown,
        Key::Enter,
    ];
    let Some(key) = KEYS.into_iter().find(|&key| ui.input(|input| input.key_pressed(key))) else { return };
    let modifiers = Modifiers { shift: ui.input(|input| input.modifiers.shift), ..Modifiers::NONE };
    let (scene, outline) = (editor.scene(), &mut panel.outline);
    let last = outline.rows().len().saturating_sub(1);
    let page = (ui.available_height() / crate::ui::theme::ROW_HEIGHT) as usize;
    let current = editor.selection().primary().and_then(|node| Some((node, outline.position(node)?)));
    let index = match (key, current) {
        (Key::End, _) => last,
        (Key::Home, _) | (_, None) => 0,
        (Key::Enter, _) => return panel.rename(editor),
        (Key::ArrowLeft, Some((node, _))) if scene.has_children(node) && outline.is_open(node) => {
            return outline.set_open(node, false);
        }
        (Key::ArrowLeft, Some((node, index))) => {
            scene.parent(node).and_then(|parent| outline.position(parent)).unwrap_or(index)
        }
        (Key::ArrowRight, Some((node, _))) if !scene.has_children(node) || !outline.is_open(node) => {
            return outline.set_open(node, true);
        }
        (Key::ArrowUp, Some((_, index))) => index.saturating_sub(1),
        (Key::PageUp, Some((_, index))) => index.saturating_sub(page),
        (Key::PageDown, Some((_, index))) => index + page,
        (_, Some((_, index))) => index + 1,
    };
    if let Some(&row) = outline.rows().get(index.min(last)) {
        panel.select(editor, row.key, modifiers);
    }
}

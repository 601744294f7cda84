//! The reference, or the difference from it, over the viewport's canvas.

use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{Showing, comparing};
use crate::ui::viewport::Stage;
use crate::ui::{Tab, Workspace};

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Tells whether it has taken the left button.
pub fn overlay(workspace: &mut Workspace, ui: &mut Ui, stage: &Stage) -> bool {
    if workspace.mock_up.showing == Showing::Nothing {
        return false;
    }
    comparing::keep_up(workspace);
    let is_tab_shown = workspace.is_visible(Tab::Match);
    let (mock_up, editor) = (&mut workspace.mock_up, &workspace.editor);
    let corners = editor.viewpoint.canvas_corners(editor.scene().settings());
    let Some((reference, [least, most])) = mock_up.reference.as_ref().zip(corners) else { return false };
    let canvas = Rect::from_min_max(stage.position(least), stage.position(most));
    let comparison = mock_up.comparing.latest.as_ref().and_then(|latest| latest.as_ref().ok());
    let mut is_taken = false;
    match (mock_up.showing, comparison) {
        (Showing::Wipe, _) => is_taken = wipe(ui, stage, canvas, reference.texture.id(), &mut mock_up.wipe),
        (Showing::Overlay, _) => {
            stage.painter.image(reference.texture.id(), canvas, WHOLE, Color32::WHITE.gamma_multiply(mock_up.opacity));
        }
        (Showing::Difference, Some(comparison)) => {
            stage.painter.image(comparison.texture.id(), canvas, WHOLE, Color32::WHITE);
        }
        _ => {}
    }
    if let Some(comparison) = comparison.filter(|_| !is_tab_shown) {
        stage.label(stage.rect.center_bottom() - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, &comparison.summary());
    }
    is_taken
}

/// Tells whether the pointer is on the line.
fn wipe(ui: &Ui, stage: &Stage, canvas: Rect, reference: egui::TextureId, share: &mut f32) -> bool {
    let seen = canvas.intersect(stage.rect);
    if !seen.is_positive() {
        return false;
    }
    // It stays in sight at any zoom.
    let x = egui::lerp(canvas.x_range(), *share).clamp(seen.left(), seen.right());
    let painter = stage.painter.with_clip_rect(seen.with_min_x(x));
    // The scene must not show through a see-through reference.
    painter.rect_filled(canvas, 0.0, Color32::from_gray(121));
    painter.image(reference, canvas, WHOLE, Color32::WHITE);
    for (width, color) in [(3.0, Color32::from_black_alpha(140)), (1.0, Color32::WHITE)] {
        stage.painter.vline(x, seen.y_range(), (width, color));
    }
    stage.label(pos2(x - 6.0, seen.top() + 6.0), Align2::RIGHT_TOP, "Scene");
    stage.label(pos2(x + 6.0, seen.top() + 6.0), Align2::LEFT_TOP, "Reference");

    let grip = Rect::from_x_y_ranges(x - 4.0..=x + 4.0, seen.y_range());
    let line =
        ui.interact(grip, ui.make_persistent_id("wipe"), Sense::DRAG).on_hover_cursor(CursorIcon::ResizeHorizontal);
    line.widget_info(|| WidgetInfo::labeled(egui::Role::Splitter, true, "Wipe line"));
    if let Some(pointer) = line.interact_pointer_pos() {
        *share = egui::remap_clamp(pointer.x, canvas.x_range(), 0.0..=1.0);
    }
    line.hovered() || line.dragged()
}

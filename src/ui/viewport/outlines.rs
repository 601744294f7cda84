//! Shows what is selected.

use egui::{Color32, Stroke};

use super::Stage;
use crate::ui::{Workspace, theme};

/// More outlines than this would be a tangle, and cost more than the scene.
const MOST_OUTLINES: usize = 400;

pub(super) fn paint(workspace: &Workspace, stage: &Stage) {
    let (scene, world, selection) = (workspace.editor.scene(), workspace.editor.world(), workspace.editor.selection());
    let outline = |corners, stroke: Stroke| {
        // The dark line beneath keeps it visible over art of its own colour.
        stage.wire_box(corners, (stroke.width + 1.5, Color32::from_black_alpha(stroke.color.a() / 3)));
        stage.wire_box(corners, stroke);
    };
    let shown = || selection.iter().take(MOST_OUTLINES);
    let descendants =
        shown().flat_map(|key| scene.subtree(key).skip(1)).take(MOST_OUTLINES).filter(|&key| !selection.contains(key));
    for corners in descendants.filter_map(|key| world.corners(key)) {
        outline(corners, Stroke::new(1.0, theme::OVERLAY_SELECTION.gamma_multiply(0.45)));
    }
    for corners in shown().filter_map(|key| world.corners(key)) {
        outline(corners, Stroke::new(1.5, theme::OVERLAY_SELECTION));
    }
    for key in shown() {
        if let Some(pivot) = stage.project(world.world_from_local(key).transform_point3(scene[key].transform.pivot)) {
            stage.painter.circle(pivot, 3.0, theme::OVERLAY_SELECTION, (1.0, Color32::BLACK));
        }
    }
}

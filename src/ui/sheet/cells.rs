//! The whole sheet with its grid drawn over it. A click chooses a cell.

use egui::{Color32, Rect, Stroke, StrokeKind, Ui};
use glam::UVec2;

use super::Subject;
use super::table::{self, Laid};
use crate::assets::TexelRect;
use crate::assets::sheet::FrameList;
use crate::scene::Grid;
use crate::ui::{Workspace, theme, widgets};

const LINE: Color32 = Color32::from_rgba_premultiplied(60, 150, 190, 190);

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, subject: &Subject) {
    let (Subject { sprite, sheet, .. }, current) = (subject, subject.frame_number());
    let frames = sheet.frame_list(sprite).ok();
    let shown = frames.map_or_else(|| sheet.frames[0].clone(), |frames| frames.frame(current.unwrap_or(0)));
    let (name, UVec2 { x, y }) = (sprite.image.file_name(), shown.rect.size);
    let caption = match frames.map_or(1, |frames| frames.count()) {
        1 => format!("{name}: {x} × {y}"),
        count if sprite.grid.is_some() => format!("{name}: {} of {x} × {y}", widgets::count(count, "frame")),
        count => format!("{name}: frame {} of {count}, {x} × {y}, {} ms", shown.name, shown.milliseconds),
    };
    let Some(grid) = &sprite.grid else { return drop(table::lay(&mut workspace.sheet, ui, subject, &shown, &caption)) };
    let laid = table::lay(&mut workspace.sheet, ui, subject, &sheet.frames[0], &caption);
    let Some(frames) = frames else { return };
    let rect = |number| {
        let cell = frames.frame(number).rect;
        laid.rect(TexelRect { corner: cell.corner - sheet.frames[0].rect.corner, ..cell })
    };
    lines(&laid, grid, frames, rect);

    let outline =
        |number, stroke: (f32, Color32)| laid.painter.rect_stroke(rect(number), 0.0, stroke, StrokeKind::Middle);
    current.map(|number| outline(number, (2.0, theme::OVERLAY_SELECTION)));
    let texel = laid.response.hover_pos().map(|pointer| laid.texel(pointer)).filter(|texel| texel.min_element() >= 0.0);
    if let Some(number) = texel.and_then(|texel| frames.cell_at(texel.as_uvec2() + sheet.frames[0].rect.corner)) {
        outline(number, (1.5, Color32::WHITE));
        workspace.status.hint = format!("Click to show frame {number}. The wheel zooms, right-drag pans.");
        if laid.response.clicked() {
            workspace.editor.perform("Choose frame", |editing| editing.show_frame(number, &number.to_string()));
        }
    }
}

/// Draws by rows and columns, since a grid may have a million cells.
fn lines(laid: &Laid, grid: &Grid, frames: FrameList, rect: impl Fn(usize) -> Rect) {
    let (count, columns, stroke) = (frames.count(), grid.columns as usize, Stroke::new(1.0, LINE));
    let columns_in_use = (0..columns.min(count)).map(|top| (top, top + (count - 1 - top) / columns * columns));
    let rows = (0..count).step_by(columns).map(|left| (left, (left + columns).min(count) - 1));
    for (first, last) in columns_in_use.chain(rows) {
        laid.painter.rect_stroke(rect(first).union(rect(last)), 0.0, stroke, StrokeKind::Middle);
    }
}

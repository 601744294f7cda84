//! Lines that are dragged over the frame: the edges of its region, and its nine-slice borders.

use egui::{Color32, CursorIcon, PointerButton, Pos2, Rect, Sense, StrokeKind, Ui, vec2};
use glam::{UVec2, Vec2};

use super::Subject;
use super::table::{self, Laid};
use crate::assets::TexelRect;
use crate::assets::sheet::Frame;
use crate::scene::Sprite;
use crate::ui::{Workspace, theme};

const SIDES: [&str; 4] = ["Left", "Top", "Right", "Bottom"];
const GRIP: f32 = 9.0;

/// The places of a left, a top, a right and a bottom line, in texels from the frame's top left.
type Edges = [u32; 4];

fn uncropped(subject: &Subject) -> Frame {
    let playlist = subject.sheet.playlist(&subject.sprite);
    playlist.map_or_else(|_| subject.sheet.frames[0].clone(), |it| it.frame(it.step_at(subject.seconds)))
}

pub(super) fn region(workspace: &mut Workspace, ui: &mut Ui, subject: &Subject) {
    let frame = uncropped(subject);
    let (laid, size) =
        (table::lay(&mut workspace.sheet, ui, subject, &frame, "Drag over the part to show."), frame.rect.size);
    let [left, top, width, height] = subject.sprite.region.map_or([0, 0, size.x, size.y], |it| it.map(u32::from));
    let edges = [left, top, left + width, top + height];

    let kept = laid.rect(TexelRect { corner: UVec2::new(left, top), size: UVec2::new(width, height) });
    let veil = (laid.painter.clip_rect().size().max_elem(), Color32::from_black_alpha(130));
    let visible = kept.intersect(laid.painter.clip_rect().expand(1.0));
    laid.painter.with_clip_rect(laid.picture).rect_stroke(visible, 0.0, veil, StrokeKind::Outside);
    let moved = lines(ui, &laid, "edge", edges, size, kept, 1);
    if let Some([left, top, right, bottom]) = moved.or_else(|| marquee(ui, &laid, size)) {
        let region = [left, top, right - left, bottom - top].map(|texels| texels as u16);
        let region = (UVec2::new(right - left, bottom - top) != size).then_some(region);
        edit(workspace, "Drag region", |sprite| sprite.region = region);
    }
}

pub(super) fn borders(workspace: &mut Workspace, ui: &mut Ui, subject: &Subject) {
    let frame = subject.sheet.frame_for(&subject.sprite, subject.seconds).unwrap_or_else(|_| uncropped(subject));
    let caption = "Drag the lines inwards past the corners, then set Size.";
    let (laid, size) = (table::lay(&mut workspace.sheet, ui, subject, &frame, caption), frame.rect.size);
    let [left, top, right, bottom] = subject.sprite.nine_slice.unwrap_or_default().map(u32::from);
    let edges = [left, top, size.x.saturating_sub(right), size.y.saturating_sub(bottom)];
    if let Some([left, top, right, bottom]) = lines(ui, &laid, "border", edges, size, laid.picture, 0) {
        let borders = [left, top, size.x - right, size.y - bottom].map(|texels| texels as u16);
        edit(workspace, "Drag nine-slice border", |sprite| {
            sprite.nine_slice = Some(borders).filter(|borders| *borders != [0; 4]);
        });
    }
}

fn edit(workspace: &mut Workspace, label: &str, change: impl Fn(&mut Sprite) + Sync) {
    workspace.editor.preview(label, |editing| editing.update_sheet_users(change));
    workspace.editor.hold(label);
}

/// Draws four lines across `span`, and tells where they are while one is dragged. Opposite ones stay `gap` apart.
fn lines(ui: &Ui, laid: &Laid, noun: &str, edges: Edges, size: UVec2, span: Rect, gap: u32) -> Option<Edges> {
    // Whatever was typed, they are inside the frame and in order.
    let far = UVec2::new(edges[2], edges[3]).clamp(UVec2::splat(gap), size);
    let near = UVec2::new(edges[0], edges[1]).min(far - gap);
    let (edges, mut moved) = ([near.x, near.y, far.x, far.y], None);
    for (side, name) in SIDES.into_iter().enumerate() {
        let (axis, at) = (side % 2, laid.position(Vec2::splat(edges[side] as f32)));
        let (line, cursor) = match axis {
            0 => (Rect::from_x_y_ranges(at.x..=at.x, span.y_range()), CursorIcon::ResizeHorizontal),
            _ => (Rect::from_x_y_ranges(span.x_range(), at.y..=at.y), CursorIcon::ResizeVertical),
        };
        // The keyboard has the number fields.
        let grip = line.expand(GRIP / 2.0).intersect(laid.response.rect);
        let response = ui.interact(grip, laid.response.id.with(side), Sense::DRAG).on_hover_and_drag_cursor(cursor);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Splitter, true, format!("{name} {noun}")));
        let is_hot = response.hovered() || response.dragged();
        let color = if is_hot { Color32::WHITE } else { theme::OVERLAY_SELECTION };
        laid.painter.line_segment([line.min, line.max], (3.0, Color32::from_black_alpha(120)));
        laid.painter.line_segment([line.min, line.max], (1.0, color));
        let knob = if axis == 0 { vec2(5.0, 14.0) } else { vec2(14.0, 5.0) };
        laid.painter.rect_filled(Rect::from_center_size(line.center(), knob), 2.0, color);

        if let Some(pointer) = dragged_to(&response) {
            let (least, most) = if side < 2 { (0, edges[side + 2] - gap) } else { (edges[axis] + gap, size[axis]) };
            moved.get_or_insert(edges)[side] = (laid.texel(pointer)[axis].round() as u32).clamp(least, most);
        }
    }
    moved
}

/// The rectangle that is being dragged out, of every texel that it touches.
fn marquee(ui: &Ui, laid: &Laid, size: UVec2) -> Option<Edges> {
    let ends = [ui.input(|input| input.pointer.press_origin())?, dragged_to(&laid.response)?];
    let [from, to] = ends.map(|end| laid.texel(end).as_uvec2().min(size - 1));
    let (least, most) = (from.min(to), from.max(to) + 1);
    Some([least.x, least.y, most.x, most.y])
}

/// A mere click moves nothing.
fn dragged_to(response: &egui::Response) -> Option<Pos2> {
    let has_moved = response.ctx.input(|input| input.pointer.is_decidedly_dragging());
    response.interact_pointer_pos().filter(|_| has_moved && response.dragged_by(PointerButton::Primary))
}

//! Every source factor against every destination factor.

use egui::text::LayoutJob;
use egui::{Align, Align2, FontId, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2, pos2, vec2};

use super::cell::{Cells, badge};
use super::studio;
use crate::choose::{blend_title, with_color_row};
use crate::scene::{Blend, Choice, Equation, Factor, NodeKey};
use crate::ui::{Workspace, theme};

/// The room for the names of the rows, and of the columns.
const MARGINS: Vec2 = vec2(88.0, 28.0);
const GAP: f32 = 2.0;
const SCROLL_BAR: f32 = 14.0;
/// Of a thumbnail. The whole grid is fitted into the panel, but scrolls rather than go below the least.
const SIDES: std::ops::RangeInclusive<f32> = 42.0..=80.0;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, key: NodeKey) {
    let gallery = &workspace.gallery;
    let op = gallery.operation;
    let factors = if op.uses_factors() { Factor::ALL } else { &[Factor::One] };
    let rows = factors.iter().flat_map(|&src| factors.iter().map(move |&dst| Equation::new(src, dst, op)));
    let blends: Vec<Blend> = rows.map(|row| with_color_row(gallery.committed.0, row, gallery.premultiply)).collect();
    let cell = (ui.available_size() - MARGINS - Vec2::splat(SCROLL_BAR)) / factors.len() as f32 - Vec2::splat(GAP);
    let side = (cell.x / gallery.spaces().len() as f32).min(cell.y).floor().clamp(*SIDES.start(), *SIDES.end());
    let Ok(sheet) = studio::thumbnails(workspace, ui, key, &blends, side) else { return };
    let name = |index: usize| blend_title(blends[index]);
    let mut cells = Cells::new(&workspace.gallery, &blends, &name, sheet, side);
    if !op.uses_factors() {
        ui.weak(format!("{} ignores the factors, so there is only one picture.", op.name()));
        let (_, rect) = ui.allocate_space(cells.size());
        return cells.add(&mut workspace.editor, ui, 0, rect.min);
    }

    let (room, _) = ui.allocate_exact_size(ui.available_size().max(MARGINS), Sense::hover());
    let (body, step) = (Rect::from_min_max(room.min + MARGINS, room.max), cells.size() + Vec2::splat(GAP));
    // Bars that float would hide that there is more.
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let area = ScrollArea::both().id_salt("factors").auto_shrink(false).min_scrolled_height(0.0);
    let scrolled = area.show(&mut ui.new_child(UiBuilder::new().max_rect(body)), |ui| {
        let corner = ui.allocate_space(step * factors.len() as f32 + Vec2::splat(GAP)).1.min + Vec2::splat(GAP);
        for (index, blend) in blends.iter().enumerate() {
            let corner = corner + vec2((index % factors.len()) as f32, (index / factors.len()) as f32) * step;
            cells.add(&mut workspace.editor, ui, index, corner);
            if blend.preset().is_some() {
                badge(ui, Rect::from_min_size(corner, cells.size()), Align2::LEFT_TOP, "P");
            }
        }
        cells.mark_look_alikes(ui);
        corner
    });

    // The names stay in sight while the cells scroll.
    let (colors, font) = (theme::colors(ui), FontId::proportional(10.5));
    let lit = cells.considered.or((0..blends.len()).find(|&index| cells.is_chosen(index)));
    let color = |is_lit: bool| if is_lit { colors.accent } else { colors.text };
    let (above, beside) = (ui.painter_at(room.with_min_x(body.left())), ui.painter_at(room.with_min_y(body.top())));
    for (index, factor) in factors.iter().enumerate() {
        let middle = scrolled.inner + step * index as f32 + cells.size() / 2.0;
        let row_color = color(lit.is_some_and(|lit| lit / factors.len() == index));
        beside.text(pos2(body.left() - 4.0, middle.y), Align2::RIGHT_CENTER, factor.name(), font.clone(), row_color);
        let column_color = color(lit.is_some_and(|lit| lit % factors.len() == index));
        let job = LayoutJob::simple(on_two_lines(factor.name()), font.clone(), column_color, f32::INFINITY);
        let galley = above.layout_job(LayoutJob { halign: Align::Center, ..job });
        above.galley(pos2(middle.x, body.top() - galley.size().y - 1.0), galley, column_color);
    }
    let painter = ui.painter();
    painter.text(pos2(body.left() - 4.0, room.top()), Align2::RIGHT_TOP, "Destination ›", font.clone(), colors.weak);
    painter.text(pos2(room.left(), body.top()), Align2::LEFT_BOTTOM, "Source", font, colors.weak);
}

/// Breaks a name before its last word.
fn on_two_lines(name: &str) -> String {
    match name.rfind(char::is_uppercase) {
        Some(last_word @ 1..) => format!("{}\n{}", &name[..last_word], &name[last_word..]),
        _ => name.into(),
    }
}

//! One step's sum as a table: each term with a swatch, in bytes and from 0 to 1.

use egui::{Align2, FontId, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};

use crate::explain::{Quantity, Term, Touch};
use crate::scene::{BlendSpace, Choice, Scene};
use crate::ui::{theme, widgets};

const LINE: f32 = 18.0;
const LABEL: f32 = 158.0;
const SWATCH: f32 = 26.0;
const BYTE: f32 = 29.0;
const UNIT: f32 = 43.0;
const GAP: f32 = 10.0;
const TABLE: f32 = LABEL + SWATCH + 4.0 * BYTE + GAP + 4.0 * UNIT;
/// With its margins.
pub(super) const WIDTH: f32 = TABLE + 20.0;

pub(super) fn show(scene: &Scene, ui: &mut Ui, touch: &Touch, space: BlendSpace) {
    let width = ui.available_width() - 16.0;
    ScrollArea::both().id_salt("sum").auto_shrink(false).show(ui, |ui| {
        widgets::padded(ui, |ui| {
            ui.set_max_width(width.max(100.0));
            ui.spacing_mut().item_spacing.y = 0.0;
            let color = if touch.rejection.is_some() { theme::colors(ui).warning } else { theme::colors(ui).text };
            ui.label(RichText::new(touch.verdict(scene)).size(12.0).color(color));
            ui.add_space(3.0);
            heading(ui, touch, space);
            touch.terms(space).iter().for_each(|term| line(ui, term));
        });
    });
}

/// The right edges of a channel's two columns.
fn columns(row: Rect, channel: usize) -> [egui::Pos2; 2] {
    let (start, count) = (LABEL + SWATCH, channel as f32 + 1.0);
    [start + count * BYTE, start + 4.0 * BYTE + GAP + count * UNIT].map(|x| pos2(row.left() + x, row.center().y))
}

fn heading(ui: &mut Ui, touch: &Touch, space: BlendSpace) {
    let (row, response) = ui.allocate_exact_size(vec2(TABLE, LINE - 2.0), Sense::hover());
    let (colors, font) = (theme::colors(ui), FontId::proportional(11.0));
    let place = touch.place().map(|at| format!("at texel {:.1}, {:.1}", at.x, at.y));
    let triangle = touch.fragment.and_then(|fragment| fragment.triangle).map(|number| format!("triangle {number}"));
    let place = place.or(triangle).unwrap_or_default();
    ui.painter().text(row.left_center(), Align2::LEFT_CENTER, place, font.clone(), colors.weak);
    for (channel, letter) in ["R", "G", "B", "A"].into_iter().enumerate() {
        let color = colors.axes.get(channel).copied().unwrap_or(colors.weak);
        for at in columns(row, channel) {
            ui.painter().text(at, Align2::RIGHT_CENTER, letter, font.clone(), color);
        }
    }
    response.on_hover_text(match space {
        BlendSpace::Gamma => "Each value as bytes, then from 0 to 1.",
        BlendSpace::Linear => "Each value as sRGB bytes, then as the amount of light that the blender works on.",
    });
}

fn line(ui: &mut Ui, term: &Term) {
    let (row, response) = ui.allocate_exact_size(vec2(TABLE, LINE), Sense::hover());
    let colors = theme::colors(ui);
    let is_main = matches!(term.quantity, Quantity::Source | Quantity::Destination | Quantity::Result);
    if is_main {
        ui.painter().rect_filled(row.expand2(vec2(4.0, -0.5)), 3.0, ui.visuals().faint_bg_color);
    }
    let color = match term.quantity {
        Quantity::Result => colors.strong,
        Quantity::Texel | Quantity::Source | Quantity::Destination => colors.text,
        _ => colors.weak,
    };
    let label = ui.painter().with_clip_rect(row.with_max_x(row.left() + LABEL - 2.0).intersect(ui.clip_rect()));
    label.text(row.left_center(), Align2::LEFT_CENTER, &term.label, FontId::proportional(12.0), color);
    let swatch = Rect::from_min_size(row.left_top() + vec2(LABEL, 2.0), vec2(SWATCH - 2.0, LINE - 4.0));
    widgets::swatch(ui, swatch, term.bytes);
    for channel in 0..4 {
        let texts = [term.bytes.0[channel].to_string(), format!("{:.3}", term.value[channel])];
        for (at, text) in columns(row, channel).into_iter().zip(texts) {
            ui.painter().text(at, Align2::RIGHT_CENTER, text, FontId::monospace(11.5), color);
        }
    }
    let spoken = || format!("{}: {:?}", term.label, term.bytes.0);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, spoken()));
    response.on_hover_text(format!("{}\n{}", term.label, term.quantity.help()));
}

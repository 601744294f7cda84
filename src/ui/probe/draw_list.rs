//! Everything that is drawn, first to last, each with the reason that it follows the one above.

use egui::{Align2, Atom, Button, FontId, Rect, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::steps::INDENT;
use crate::explain::{OrderReason, blend_name};
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{Workspace, widgets};
use crate::world::Step;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let count = workspace.editor.world().steps().len();
    if count == 0 {
        return widgets::empty_panel(ui, Icon::ListOrdered, "Nothing is drawn.");
    }
    let mut clicked = None;
    widgets::padded(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            rows.for_each(|index| clicked = row(workspace, ui, index).or(clicked));
        });
    });
    if let Some(key) = clicked {
        workspace.editor.select([key]);
    }
}

/// Gives its node if it is clicked.
fn row(workspace: &Workspace, ui: &mut Ui, index: usize) -> Option<crate::scene::NodeKey> {
    let (editor, world) = (&workspace.editor, workspace.editor.world());
    let step = *world.steps().get(index)?;
    let (draw, reason) = (&world[step.id()], OrderReason::of(world, index));
    let (node, inherited) = (editor.scene().get(draw.node)?, world.inherited(draw.node));
    let blend = if matches!(step, Step::Open(_)) { "new target" } else { blend_name(draw.blend) };

    let button = Button::selectable(editor.selection().contains(draw.node), Atom::grow());
    let response = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    let (rect, colors) = (response.rect, theme::colors(ui));
    let cell = |from: f32, to: f32, text: &str, font: FontId, color| {
        let cell = Rect::from_x_y_ranges(rect.left() + from..=rect.left() + to - 6.0, rect.y_range());
        let painter = ui.painter().with_clip_rect(cell.intersect(ui.clip_rect()));
        painter.text(cell.left_center(), Align2::LEFT_CENTER, text, font, color);
    };
    let (indent, body) = (50.0 + f32::from(inherited.nesting) * INDENT, || FontId::proportional(13.0));
    let name_end = (rect.width() * 0.36).clamp(140.0, 340.0);
    cell(4.0, 54.0, &(index + 1).to_string(), FontId::monospace(11.0), colors.weak);
    cell(
        indent,
        name_end,
        &widgets::content_icon(&node.content).unicode().to_string(),
        theme::icon_font(14.0),
        colors.weak,
    );
    cell(indent + 20.0, name_end, node.label(), body(), colors.text);
    cell(name_end, name_end + 80.0, blend, body(), colors.weak);
    cell(name_end + 80.0, name_end + 145.0, &format!("layer {}", inherited.layer), body(), colors.weak);
    cell(name_end + 145.0, rect.width(), &reason.to_string(), body(), colors.text);
    let help = "The order is by layer, then whatever writes depth, then far to near, then the hierarchy.";
    let response = response.accessible_name(format!("Draw {}: {}. {reason}", index + 1, node.label()));
    response.on_hover_text(help).clicked().then_some(draw.node)
}

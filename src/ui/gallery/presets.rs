//! The presets, then the user's own.

use egui::{Align, Direction, Label, Layout, RichText, ScrollArea, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::cell::Cells;
use super::{own, studio};
use crate::scene::{Blend, Choice, NodeKey, Preset};
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{Workspace, widgets};

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, key: NodeKey) {
    let built_in = Preset::ALL.iter().map(|preset| (preset.name().to_owned(), preset.blend()));
    let own = workspace.gallery.own.all().iter().map(|preset| (preset.name.clone(), preset.blend));
    let (names, blends): (Vec<String>, Vec<Blend>) = built_in.chain(own).unzip();
    let side = workspace.gallery.side;
    let Ok(sheet) = studio::thumbnails(workspace, ui, key, &blends, side) else { return };
    let name = |index: usize| names[index].clone();
    let mut cells = Cells::new(&workspace.gallery, &blends, &name, sheet, side);
    ScrollArea::vertical().id_salt("presets").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            for (index, name) in names.iter().enumerate() {
                let rect = ui.allocate_space(cells.size() + vec2(0.0, ROW_HEIGHT + 2.0)).1.translate(vec2(1.0, 2.0));
                cells.add(&mut workspace.editor, ui, index, rect.min);
                let caption = egui::Rect::from_min_size(rect.min + vec2(0.0, side), vec2(rect.width(), ROW_HEIGHT));
                let mut row =
                    ui.new_child(UiBuilder::new().max_rect(caption).layout(Layout::right_to_left(Align::Center)));
                row.spacing_mut().item_spacing.x = 0.0;
                let is_own = index >= Preset::ALL.len();
                if is_own && widgets::icon_button(&mut row, Icon::X, &format!("Delete the preset {name}")).clicked() {
                    own::delete(workspace, name.clone());
                }
                let color = if cells.is_chosen(index) { theme::colors(ui).accent } else { theme::colors(ui).text };
                row.with_layout(Layout::centered_and_justified(Direction::LeftToRight), |ui| {
                    ui.add(Label::new(RichText::new(name).size(12.0).color(color)).truncate());
                });
            }
            cells.mark_look_alikes(ui);
        });
    });
}

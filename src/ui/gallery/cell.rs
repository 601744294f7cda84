//! One blend's thumbnails, as buttons.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Pos2, Rect, RectAlign, Response, Sense, StrokeKind, Tooltip, Ui, Vec2, WidgetInfo, vec2,
};

use super::Gallery;
use super::studio::Sheet;
use crate::editor::{Editing, Editor};
use crate::scene::{Blend, BlendSpace, Choice, NodeKey, WriteMask};
use crate::ui::{theme, widgets};

/// Between a blend's two thumbnails.
const SEAM: f32 = 1.0;

/// Makes a control preview a blend and a space while it is pointed at or has the focus, and apply them on a click:
/// to one node, or else to the whole selection.
pub fn offer(editor: &mut Editor, control: &Response, only: Option<NodeKey>, blend: Blend, space: BlendSpace) {
    let apply = |editing: &mut Editing| {
        editing.transaction.update_settings(|settings| settings.blend_space = space)?;
        match only {
            Some(key) => editing.transaction.update(key, |node| node.blend = blend),
            None => editing.update_blends(|own| *own = blend),
        }
    };
    let trial = || format!("Offer {blend:?} {space:?}");
    // Once it is chosen, or something else is looked at, the focus alone no longer previews it.
    let is_focused = control.has_focus() && (control.gained_focus() || editor.gesture() == Some(&trial()));
    if control.clicked() {
        editor.perform("Blend", apply);
    } else if is_focused || widgets::is_pointed_at(control) {
        editor.try_out(&trial(), apply);
    }
    if control.gained_focus() {
        control.scroll_to_me(None);
    }
}

/// A tooltip beside the list that `ui` shows, where it hides none of the other choices.
pub fn tooltip_beside(ui: &Ui, control: &Response, contents: impl FnOnce(&mut Ui)) {
    let mut tooltip = Tooltip::for_enabled(control).gap(12.0).width(280.0);
    let row = Rect::from_x_y_ranges(ui.clip_rect().x_range(), control.rect.y_range());
    tooltip.popup = tooltip.popup.anchor(row).align(RectAlign::RIGHT).align_alternatives(&[RectAlign::LEFT]);
    tooltip.show(contents);
}

/// A blend written out.
pub fn describe(ui: &mut Ui, blend: Blend) {
    if let Some(preset) = blend.preset() {
        ui.label(preset.help());
    }
    let lines = [
        blend.premultiply.then(|| "src.rgb = src.rgb × src.a".into()),
        Some(format!("rgb = {}", blend.color.formula("rgb"))),
        Some(format!("a = {}", blend.alpha.formula("a"))),
        blend.uses_constant().then(|| format!("constant = {}", blend.constant)),
        (blend.write != WriteMask::ALL).then(|| format!("writes only \"{}\"", blend.write)),
    ];
    lines.into_iter().flatten().for_each(|line| drop(ui.weak(line)));
}

/// The cells of one page.
pub(super) struct Cells<'a> {
    blends: &'a [Blend],
    name: &'a dyn Fn(usize) -> String,
    sheet: Option<Arc<Sheet>>,
    spaces: Vec<BlendSpace>,
    committed: (Blend, BlendSpace),
    side: f32,
    /// Each cell so far, with where it is.
    laid: Vec<(usize, Rect)>,
    /// The one under the pointer or the focus.
    pub considered: Option<usize>,
}

impl<'a> Cells<'a> {
    pub fn new(
        gallery: &Gallery,
        blends: &'a [Blend],
        name: &'a dyn Fn(usize) -> String,
        sheet: Option<Arc<Sheet>>,
        side: f32,
    ) -> Self {
        let (spaces, committed) = (gallery.spaces(), (gallery.committed.0.normalized(), gallery.committed.1));
        Self { blends, name, sheet, spaces, committed, side, laid: Vec::new(), considered: None }
    }

    pub fn size(&self) -> Vec2 {
        vec2((self.side + SEAM) * self.spaces.len() as f32 - SEAM, self.side)
    }

    /// Whether the node has this blend.
    pub fn is_chosen(&self, index: usize) -> bool {
        self.blends[index].normalized() == self.committed.0
    }

    fn original(&self, index: usize) -> usize {
        self.sheet.as_ref().map_or(index, |sheet| sheet.originals[index])
    }

    pub fn add(&mut self, editor: &mut Editor, ui: &Ui, index: usize, corner: Pos2) {
        // On whole pixels, so that none of a thumbnail's is dropped or doubled.
        let snapped = |at: Pos2| (at * ui.pixels_per_point()).round() / ui.pixels_per_point();
        let (colors, painter) = (theme::colors(ui), ui.painter());
        for (half, &space) in self.spaces.iter().enumerate() {
            let corner = snapped(corner + vec2((self.side + SEAM) * half as f32, 0.0));
            let rect = Rect::from_min_max(corner, snapped(corner + Vec2::splat(self.side)));
            let control = ui.interact(rect, ui.make_persistent_id(("cell", index, half)), Sense::click());
            let is_chosen = self.is_chosen(index) && space == self.committed.1;
            let name = || format!("{} in {}", (self.name)(index), space.name());
            control.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, name()));
            offer(editor, &control, None, self.blends[index], space);
            if !ui.is_rect_visible(rect) {
                continue;
            }
            match self.sheet.as_ref().map(|sheet| sheet.place(index, half)) {
                Some((texture, place)) => painter.image(texture, rect, place, Color32::WHITE),
                None => painter.rect_filled(rect, 0.0, colors.well),
            };
            if self.spaces.len() > 1 {
                badge(ui, rect, Align2::LEFT_BOTTOM, &space.name()[..1]);
            }
            let is_considered = control.hovered() || control.has_focus();
            if is_chosen || is_considered {
                let color = if is_considered { colors.strong } else { colors.accent };
                outline(ui, rect, color);
            }
            self.considered = self.considered.or(is_considered.then_some(index));
            tooltip_beside(ui, &control, |ui| {
                ui.strong(name());
                describe(ui, self.blends[index]);
                if let Some(likeness) = self.likeness(index) {
                    ui.colored_label(colors.warning, likeness);
                }
            });
        }
        let rect = Rect::from_min_size(corner, self.size());
        if self.original(index) != index {
            badge(ui, rect, Align2::RIGHT_TOP, "=");
        }
        self.laid.push((index, rect));
    }

    fn likeness(&self, index: usize) -> Option<String> {
        let original = self.original(index);
        match (0..self.blends.len()).filter(|&other| self.original(other) == original).count() - 1 {
            0 => None,
            others if original == index => Some(format!("{} here.", widgets::count(others, "look-alike"))),
            _ => Some(format!("Here it looks like {}.", (self.name)(original))),
        }
    }

    /// Outlines all that look like the cell that is being considered.
    pub fn mark_look_alikes(&self, ui: &Ui) {
        let Some(considered) = self.considered else { return };
        for &(index, rect) in &self.laid {
            if index != considered && self.original(index) == self.original(considered) {
                outline(ui, rect, theme::colors(ui).warning);
            }
        }
    }
}

/// A line of the panel's colour parts it from the picture, so that it shows on any.
fn outline(ui: &Ui, cell: Rect, color: Color32) {
    for (width, color) in [(4.0, theme::colors(ui).panel), (2.5, color)] {
        ui.painter().rect_stroke(cell.expand(1.0), 0.0, (width, color), StrokeKind::Inside);
    }
}

/// One sign in a corner, readable over any picture.
pub(super) fn badge(ui: &Ui, cell: Rect, corner: Align2, sign: &str) {
    let rect = corner.align_size_within_rect(Vec2::splat(11.0), cell);
    if !ui.is_rect_visible(rect) {
        return;
    }
    ui.painter().rect_filled(rect, 0.0, Color32::from_black_alpha(170));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, FontId::proportional(10.0), Color32::from_gray(235));
}

use egui::color_picker::show_color_at;
use egui::{Popup, PopupCloseBehavior, Rect, Sense, StrokeKind, TextEdit, Ui, vec2};

use super::Edited;
use crate::scene::Color;
use crate::ui::theme::{self, ROW_HEIGHT};

/// Paints a colour: over a checkerboard on the left, and without its alpha on the right.
pub fn swatch(ui: &Ui, rect: Rect, color: Color) {
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    if color.is_opaque() {
        ui.painter().rect_filled(rect, 2.0, theme::to_egui(color));
    } else {
        show_color_at(ui.painter(), egui::Color32::TRANSPARENT, left);
        ui.painter().rect_filled(left, 0.0, theme::to_egui(color));
        ui.painter().rect_filled(right, 0.0, theme::to_egui(color.opaque()));
    }
    ui.painter().rect_stroke(rect, 2.0, ui.visuals().window_stroke, StrokeKind::Inside);
}

/// A swatch that opens a picker, and the colour in hex. `color` is none when the selection is mixed.
pub fn color_field(ui: &mut Ui, name: &str, color: Option<Color>) -> Edited<Color> {
    picker(ui, name, color.unwrap_or(Color::WHITE)).or(hex(ui, name, color))
}

fn picker(ui: &mut Ui, name: &str, color: Color) -> Edited<Color> {
    let (rect, button) = ui.allocate_exact_size(vec2(44.0, ROW_HEIGHT), Sense::click());
    button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, true, format!("{name} picker")));
    let button = button.on_hover_text("Opens the colour picker.");
    swatch(ui, rect, color);
    if button.hovered() || button.has_focus() {
        ui.painter().rect_stroke(rect, 2.0, ui.visuals().widgets.active.bg_stroke, StrokeKind::Inside);
    }
    let popup = Popup::menu(&button).accessible_name(name).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| super::color_picker::show(ui, color)).map(|popup| popup.inner).unwrap_or_default()
}

fn hex(ui: &mut Ui, name: &str, color: Option<Color>) -> Edited<Color> {
    let id = ui.make_persistent_id("hex");
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id.with("typed")));
    let mut text = typed.unwrap_or_else(|| color.map(|color| color.to_string()).unwrap_or_default());
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .hint_text("mixed")
        .font(egui::TextStyle::Monospace)
        .margin(vec2(5.0, 4.0));
    let response =
        ui.add(field.background_color(theme::colors(ui).field).desired_width(f32::INFINITY)).accessible_name(name);
    if response.gained_focus() {
        super::focus_and_select_all(&response, &text);
    }
    let read = response.changed().then(|| text.parse().map(Some));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id.with("typed"), text));
    }
    Edited::typed(&response.on_hover_text("Red, green, blue and, if you like, alpha: #ff8800 or #ff880080."), read)
}

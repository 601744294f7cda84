//! The controls that the panels are made of.

mod choice;
mod color;
mod color_picker;
mod number;
pub(super) mod picture;
mod rows;

use egui::text::{CCursor, CCursorRange};
use egui::{Atom, Button, Event, Frame, Id, Margin, Response, RichText, TextEdit, Ui, Vec2};
use lucide_icons::Icon;
use thousands::Separable;

pub(super) use choice::{Picked, choice, choice_of, drop_down};
pub(super) use color::{color_field, swatch};
pub(super) use number::NumberField;
pub(super) use rows::{cells, labelled, section, section_with};

use super::theme;
use crate::scene::Content;

/// What a control did in this frame.
pub(super) struct Edited<T> {
    pub value: Option<T>,
    /// The user is still dragging or typing, so the gesture goes on.
    pub is_active: bool,
    /// Why the text that the user left in the control cannot be read.
    fault: Option<String>,
}

impl<T> Default for Edited<T> {
    fn default() -> Self {
        Self::new(None, false)
    }
}

impl<T> Edited<T> {
    pub fn new(value: Option<T>, is_active: bool) -> Self {
        Self { value, is_active, fault: None }
    }

    pub fn of(response: &Response, value: Option<T>) -> Self {
        // Escape ends a drag, and a slider takes that for a release at the pointer.
        let value = value.filter(|_| !response.ctx.input(|input| input.key_pressed(egui::Key::Escape)));
        Self::new(value, response.dragged() || response.is_pointer_button_down_on() || response.has_focus())
    }

    /// For a field that is read as it is typed in; `read` is none while its text stays the same.
    ///
    /// On the way to "12px" lies "12", which shows. It must not stay if the user leaves the field like that.
    fn typed(field: &Response, read: Option<Result<Option<T>, String>>) -> Self {
        let id = field.id.with("fault");
        let earlier = field.ctx.data_mut(|data| data.remove_temp::<String>(id));
        let (value, fault) = match read {
            Some(Ok(value)) => (value, None),
            Some(Err(fault)) => (None, Some(fault)),
            None => (None, earlier),
        };
        if let Some(fault) = fault.as_ref().filter(|_| field.has_focus()) {
            field.ctx.data_mut(|data| data.insert_temp(id, fault.clone()));
        }
        let is_left = !field.has_focus() && !field.ctx.input(|input| input.key_pressed(egui::Key::Escape));
        Self { fault: fault.filter(|_| is_left), ..Self::of(field, value) }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Edited<U> {
        Edited { value: self.value.map(convert), is_active: self.is_active, fault: self.fault }
    }

    /// For two controls of one value.
    pub fn or(self, other: Self) -> Self {
        Self {
            fault: self.fault.or(other.fault),
            ..Self::new(self.value.or(other.value), self.is_active || other.is_active)
        }
    }

    /// Shows the edit, and makes it one step of the history once the user lets go.
    pub fn apply(
        self,
        editor: &mut crate::editor::Editor,
        label: &str,
        action: impl FnOnce(&mut crate::editor::Editing, T) -> Result<(), crate::edit::Refusal>,
    ) {
        if let Some(value) = self.value {
            editor.preview(label, |editing| action(editing, value));
        }
        if let Some(fault) = self.fault {
            if editor.gesture() == Some(label) {
                editor.cancel_gesture();
            }
            editor.notice = Some(crate::editor::Notice::Refused(format!("Not done: {fault}")));
        }
        if self.is_active {
            editor.hold(label);
        }
    }
}

fn resting_id() -> Id {
    Id::unique("pointer rests")
}

pub(super) fn begin_frame(context: &egui::Context) {
    let last_act = context.input(|input| {
        input.events.iter().rev().find_map(|event| match event {
            Event::PointerMoved(_) => Some(false),
            Event::PointerButton { .. } | Event::Key { .. } => Some(true),
            _ => None,
        })
    });
    if let Some(rests) = last_act {
        context.data_mut(|data| data.insert_temp(resting_id(), rests));
    }
}

/// Hovered, and on purpose. A pointer left lying on a choice must not hide what an undo or the arrow keys do.
pub(super) fn is_pointed_at(response: &Response) -> bool {
    response.hovered()
        && (response.is_pointer_button_down_on() || response.ctx.data(|data| data.get_temp(resting_id())) != Some(true))
}

/// Lets a whole panel hold the keyboard's focus, and keeps the arrow keys for it.
pub(super) fn hold_arrow_keys(response: &Response) {
    if response.has_focus() {
        let filter = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        response.ctx.data_mut(|data| data.insert_temp(Id::unique("focused panel"), response.id));
    }
}

/// A button or field has the focus, rather than a whole panel or nothing.
pub(super) fn has_focused_control(context: &egui::Context) -> bool {
    let panel = context.data(|data| data.get_temp(Id::unique("focused panel")));
    context.memory(|memory| memory.focused()).is_some_and(|focused| Some(focused) != panel)
}

pub(super) fn focus_and_select_all(field: &Response, text: &str) {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
}

pub(super) fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icon_font(14.0))
}

pub(super) fn content_icon(content: &Content) -> Icon {
    match content {
        Content::Group => Icon::Folder,
        Content::RenderTarget => Icon::Layers2,
        Content::Sprite(sprite) if sprite.play.is_some() => Icon::Film,
        Content::Sprite(_) => Icon::Image,
        Content::Rect(_) => Icon::Square,
        Content::Circle(_) => Icon::Circle,
        Content::Cube(_) => Icon::Box,
        Content::Sphere(_) => Icon::Globe,
        Content::Mesh(_) => Icon::Package,
    }
}

pub(super) fn flat_icon(glyph: Icon) -> Button<'static> {
    Button::new(icon(glyph)).frame_when_inactive(false).min_size(Vec2::splat(theme::ROW_HEIGHT))
}

/// `name` is also its tooltip.
pub(super) fn icon_button(ui: &mut Ui, glyph: Icon, name: &str) -> Response {
    icon_toggle(ui, glyph, name, false)
}

pub(super) fn icon_toggle(ui: &mut Ui, glyph: Icon, name: &str, on: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, Vec2::splat(3.0));
    let response = ui.add(flat_icon(glyph).selected(on).frame_when_inactive(on));
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name).on_hover_text(name)
}

/// One line of a list, as wide as the list.
pub(super) fn list_row(ui: &mut Ui, glyph: Icon, text: &str, selected: bool) -> Response {
    let button = Button::selectable(selected, (icon(glyph), text, Atom::grow())).truncate();
    ui.add(button.min_size(egui::vec2(ui.available_width(), theme::ROW_HEIGHT))).accessible_name(text)
}

pub(super) fn search_field(ui: &mut Ui, text: &mut String, name: &'static str) -> Response {
    let field =
        TextEdit::singleline(text).prefix(icon(Icon::Search).weak()).hint_text(name).margin(Margin::symmetric(5, 3));
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(name)
}

/// The usual gap between a panel's edge and its controls.
pub(super) fn padded<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    Frame::new().inner_margin(Margin::symmetric(8, 6)).show(ui, contents).inner
}

/// A sunken box for lists, code and pictures.
pub(super) fn well(ui: &Ui) -> Frame {
    Frame::new().fill(theme::colors(ui).well).corner_radius(theme::ROUNDING).inner_margin(6)
}

/// A remark that the user should not miss.
pub(super) fn callout(ui: &mut Ui, color: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(color.gamma_multiply(0.14)).corner_radius(theme::ROUNDING).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// What a panel shows when it has nothing to show: why, or what to do.
pub(super) fn empty_panel(ui: &mut Ui, glyph: Icon, text: &str) {
    ui.add_space((ui.available_height() / 2.0 - 44.0).max(4.0));
    padded(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(icon(glyph).size(26.0).weak());
            ui.weak(text);
        });
    });
}

/// For a scroll area whose contents keep a margin of their own, in which the bar can lie.
pub(super) fn float_scroll_bar(ui: &mut Ui) {
    ui.spacing_mut().scroll.floating_allocated_width = 0.0;
}

/// "1 node", "2,000 nodes".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", number.separate_with_commas(), if number == 1 { "" } else { "s" })
}

use egui::{Atom, Button, Key, Modifiers, Popup, RectAlign, Response, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::edit::Refusal;
use crate::editor::{Editing, Editor};
use crate::scene::Choice;
use crate::ui::theme::ROW_HEIGHT;

/// What the user is doing with a list of choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked<T> {
    /// Hovering over it, or arrowing through it.
    Considered(T),
    Chosen(T),
}

impl<T: std::fmt::Debug> Picked<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Picked<U> {
        match self {
            Self::Considered(value) => Picked::Considered(convert(value)),
            Self::Chosen(value) => Picked::Chosen(convert(value)),
        }
    }

    pub fn chosen(self) -> Option<T> {
        if let Self::Chosen(value) = self { Some(value) } else { None }
    }

    /// Shows a choice that is being considered, and makes a step of one that is chosen.
    pub fn apply(self, editor: &mut Editor, label: &str, action: impl FnOnce(&mut Editing, T) -> Result<(), Refusal>) {
        match self {
            Self::Considered(value) => editor.try_out(&format!("{label} {value:?}"), |editing| action(editing, value)),
            Self::Chosen(value) => _ = editor.perform(label, |editing| action(editing, value)),
        }
    }
}

/// The button that opens a list. It takes all the room that is left.
pub fn drop_down(ui: &mut Ui, name: &str, text: &str) -> Response {
    let button =
        Button::new((text, Atom::grow(), super::icon(Icon::ChevronDown).size(11.0).weak())).gap(0.0).truncate();
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 5.0);
    let response = ui.add(button.min_size(vec2(ui.available_width().max(0.0), ROW_HEIGHT)));
    ui.spacing_mut().button_padding.x = padding;
    response.widget_info(|| egui::WidgetInfo {
        current_text_value: Some(text.into()),
        ..egui::WidgetInfo::labeled(egui::Role::ComboBox, ui.is_enabled(), name)
    });
    response
}

pub fn choice_of<T: Choice + std::fmt::Debug>(
    ui: &mut Ui,
    name: &str,
    current: Option<T>,
    offered: &[T],
) -> Option<Picked<T>> {
    let options: Vec<_> = offered.iter().map(|choice| (choice.name(), choice.help())).collect();
    let current = offered.iter().position(|&choice| Some(choice) == current);
    Some(choice(ui, name, current, &options)?.map(|index| offered[index]))
}

#[derive(Clone, Copy)]
struct OpenList {
    /// What was chosen when it opened; the scene may be showing a trial since.
    committed: Option<usize>,
    arrowed_to: Option<usize>,
    /// Where its button was then. A trial can move the button, and the list must not leave the pointer.
    anchor: egui::Rect,
}

/// A list of names with their help. `current` is none when the selection is mixed.
pub fn choice(ui: &mut Ui, name: &str, current: Option<usize>, options: &[(&str, &str)]) -> Option<Picked<usize>> {
    let id = ui.next_auto_id().with("list");
    let was_open = ui.data_mut(|data| data.remove_temp::<Option<OpenList>>(id)).flatten();
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| was_open.is_some() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    let shown = current.and_then(|index| options.get(index));
    let button = drop_down(ui, name, shown.map_or("mixed", |(name, _)| name));
    let mut list = was_open.unwrap_or(OpenList { committed: current, arrowed_to: None, anchor: button.rect });
    if up || down {
        let from = list.arrowed_to.or(list.committed);
        list.arrowed_to =
            Some(from.map_or(0, |from| (from + if up { options.len() - 1 } else { 1 }) % options.len().max(1)));
    }

    let mut picked = None;
    let popup = Popup::menu(&button).anchor(list.anchor).accessible_name(name);
    let popup = popup.show(|ui| {
        ui.set_min_width(list.anchor.width() - ui.spacing().menu_margin.sum().x);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            for (index, &(name, help)) in options.iter().enumerate() {
                let row = ui.add(Button::selectable(list.committed == Some(index), name));
                if super::is_pointed_at(&row) {
                    (list.arrowed_to, picked) = (None, Some(Picked::Considered(index)));
                } else if list.arrowed_to == Some(index) {
                    ui.painter().rect_stroke(
                        row.rect,
                        4.0,
                        ui.visuals().widgets.active.bg_stroke,
                        egui::StrokeKind::Inside,
                    );
                    row.scroll_to_me(None);
                }
                if !help.is_empty() && (picked == Some(Picked::Considered(index)) || list.arrowed_to == Some(index)) {
                    // Beside the list, so that it hides none of the choices.
                    let mut tooltip = egui::Tooltip::for_widget(&row).gap(12.0);
                    tooltip.popup = tooltip.popup.align(RectAlign::RIGHT).align_alternatives(&[RectAlign::LEFT]);
                    tooltip.width(190.0).show(|ui| ui.label(help));
                }
                if row.clicked() {
                    return picked = Some(Picked::Chosen(index));
                }
            }
        });
        if enter {
            ui.close();
        }
    });
    if popup.is_none() {
        if let Some((_, help)) = shown.filter(|(_, help)| !help.is_empty()) {
            button.on_hover_text(*help);
        }
        return None;
    }
    if Popup::is_id_open(ui.ctx(), Popup::default_response_id(&button)) {
        ui.data_mut(|data| data.insert_temp(id, Some(list)));
        // Otherwise the arrow keys would also walk the focus through the controls behind the list.
        button.request_focus();
        super::hold_arrow_keys(&button);
    }
    let arrowed = list.arrowed_to.filter(|&index| index < options.len());
    picked.or(arrowed.map(if enter { Picked::Chosen } else { Picked::Considered }))
}

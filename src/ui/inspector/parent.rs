//! The Parent field: a searchable list that offers no cycle.

use egui::{Key, Modifiers, Popup, PopupCloseBehavior, Rect, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::field::with_reset;
use crate::editor::Editor;
use crate::scene::{NodeKey, Place};
use crate::ui::{Workspace, theme, widgets};

#[derive(Default)]
pub(super) struct ParentPicker {
    /// None when the selection is mixed.
    shared: Option<Option<NodeKey>>,
    search: String,
    /// Worked out when the list opens, and when the search changes.
    offered: Option<Vec<Option<NodeKey>>>,
    /// The one that Enter chooses.
    highlighted: usize,
}

impl ParentPicker {
    pub fn read(&mut self, editor: &Editor) {
        let mut parents = editor.selection().iter().map(|key| editor.scene().parent(key));
        self.shared = parents.next().filter(|&first| parents.all(|parent| parent == first));
        self.offered = None;
    }

    fn candidates(&self, editor: &Editor) -> Vec<Option<NodeKey>> {
        let (scene, selection, search) = (editor.scene(), editor.selection(), self.search.trim().to_lowercase());
        let matching =
            selection.outermost(scene).filter(|&key| !selection.contains(key) && scene[key].answers_to(&search));
        search.is_empty().then_some(None).into_iter().chain(matching.map(Some)).collect()
    }

    fn list(&mut self, editor: &Editor, ui: &mut Ui, is_new: bool) -> Option<Option<NodeKey>> {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| !is_new && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let search = widgets::search_field(ui, &mut self.search, "Search parents");
        if is_new || ui.memory(|memory| memory.focused().is_none()) {
            search.request_focus();
        }
        let offered = self.offered.take().filter(|_| !search.changed()).unwrap_or_else(|| self.candidates(editor));
        let from = match (is_new, search.changed()) {
            (true, _) => offered.iter().position(|&parent| Some(parent) == self.shared).unwrap_or(0),
            (_, true) => 0,
            _ => self.highlighted,
        };
        self.highlighted =
            (from + usize::from(down)).saturating_sub(usize::from(up)).min(offered.len().saturating_sub(1));
        let mut chosen = offered.get(self.highlighted).copied().filter(|_| enter);
        ui.spacing_mut().item_spacing.y = 0.0;
        // Its height stays the same, so that the list does not jump about as the search narrows it.
        let area = ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).auto_shrink(false);
        area.show_rows(ui, theme::ROW_HEIGHT, offered.len(), |ui, rows| {
            if is_new || up || down || search.changed() {
                let top =
                    ui.cursor().min + vec2(0.0, (self.highlighted as f32 - rows.start as f32) * theme::ROW_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, theme::ROW_HEIGHT)), None);
            }
            for (index, &parent) in rows.clone().zip(&offered[rows]) {
                let node = parent.and_then(|key| editor.scene().get(key));
                let (icon, name) =
                    node.map_or((Icon::Ban, "None"), |node| (widgets::content_icon(&node.content), node.label()));
                chosen =
                    chosen.or(widgets::list_row(ui, icon, name, index == self.highlighted).clicked().then_some(parent));
            }
        });
        ui.add_space(4.0);
        ui.vertical(|ui| {
            ui.label(egui::RichText::new("Nothing moves. Hold Shift to keep the numbers instead.").small().weak())
        });
        self.offered = Some(offered);
        chosen.inspect(|_| ui.close())
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let (editor, picker) = (&mut workspace.editor, &mut workspace.inspector.parent);
    let mut chosen = None;
    widgets::labelled(ui, "Parent", "It moves, turns, scales and fades with its parent.", |ui| {
        let reset = with_reset(ui, "Parent", picker.shared != Some(None), |ui| {
            let text = picker.shared.map_or("mixed", |parent| {
                parent.and_then(|key| editor.scene().get(key)).map_or("None", |node| node.label())
            });
            let button = widgets::drop_down(ui, "Parent", text);
            if button.clicked() {
                (picker.search, picker.offered) = <_>::default();
            }
            let popup =
                Popup::menu(&button).accessible_name("Parents").close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            let list = |ui: &mut Ui| {
                ui.set_width(button.rect.width().max(200.0));
                picker.list(editor, ui, button.clicked())
            };
            chosen = popup.show(list).and_then(|popup| popup.inner);
        });
        chosen = chosen.or(reset.then_some(None));
    });
    if let Some(parent) = chosen {
        let stay_put = !ui.input(|input| input.modifiers.shift);
        workspace.perform("Reparent", move |editing| {
            let mut roots = editing.roots();
            roots.retain(|&root| editing.scene().parent(root) != parent);
            editing.reparent(&roots, Place::last_in(parent), stay_put)
        });
    }
}

//! Dialogs that wait for an answer, one at a time.

use std::cell::Cell;
use std::rc::Rc;

use egui::{Align, Button, Id, Layout, Modal};

use super::workspace::Action;
use super::{Workspace, theme};

pub(super) struct Question {
    title: String,
    text: String,
    /// Enter gives the first, unless it `is_risky`.
    answers: Vec<(&'static str, Action)>,
    /// What the button that does nothing says; Escape gives it too.
    dismissal: &'static str,
    is_risky: bool,
    is_new: bool,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        let (title, text) = (title.into(), text.into());
        Self { title, text, answers: Vec::new(), dismissal: "Cancel", is_risky: false, is_new: true }
    }

    pub fn answer(mut self, label: &'static str, action: impl FnOnce(&mut Workspace) + 'static) -> Self {
        self.answers.push((label, Box::new(action)));
        self
    }

    /// Every answer loses something, so Enter dismisses it.
    pub fn risky(self) -> Self {
        Self { is_risky: true, ..self }
    }

    pub fn dismissal(self, dismissal: &'static str) -> Self {
        Self { dismissal, ..self }
    }
}

/// One action for several answers, of which only one is given. It is told the value that goes with that answer.
pub(super) fn either<T: 'static, const N: usize>(
    values: [T; N],
    action: impl FnOnce(&mut Workspace, T) + 'static,
) -> [Action; N] {
    let action = Rc::new(Cell::new(Some(action)));
    values.map(|value| {
        let action = action.clone();
        Box::new(move |workspace: &mut Workspace| action.take().map_or((), |action| action(workspace, value))) as Action
    })
}

impl Workspace {
    /// Does nothing if the same is being asked already.
    pub(super) fn ask(&mut self, question: Question) {
        if !self.questions.iter().any(|open| (&open.title, &open.text) == (&question.title, &question.text)) {
            self.questions.push_back(question);
            self.context.request_repaint();
        }
    }

    /// Takes back the questions with this title, unanswered.
    pub(super) fn withdraw(&mut self, title: &str) {
        self.questions.retain(|question| question.title != title);
    }

    pub(super) fn alert(&mut self, title: impl Into<String>, text: impl ToString) {
        self.ask(Question::new(title, text.to_string()).dismissal("OK"));
    }
}

pub(super) fn show(workspace: &mut Workspace) {
    let Some(question) = workspace.questions.front_mut() else { return };
    let modal = Modal::new(Id::unique(("question", &question.title))).show(&workspace.context, |ui| {
        ui.set_width(420.0);
        ui.add_space(4.0);
        ui.heading(&question.title);
        ui.add_space(4.0);
        egui::ScrollArea::vertical()
            .max_height(260.0)
            .show(ui, |ui| ui.add(egui::Label::new(&question.text).selectable(true)));
        ui.add_space(10.0);
        let mut chosen = None;
        ui.allocate_ui_with_layout(egui::vec2(420.0, 26.0), Layout::right_to_left(Align::Center), |ui| {
            let labels = question.answers.iter().map(|(label, _)| *label).chain([question.dismissal]);
            let safe = if question.is_risky { question.answers.len() } else { 0 };
            for (index, label) in labels.enumerate() {
                let button = Button::new(label).min_size(egui::vec2(80.0, 26.0));
                let response = ui.add(if index == safe { button.fill(theme::colors(ui).selected) } else { button });
                if index == safe && !ui.is_sizing_pass() && std::mem::take(&mut question.is_new) {
                    response.request_focus();
                }
                chosen = chosen.or(response.clicked().then_some(index));
            }
        });
        chosen
    });
    let escaped = workspace.context.input(|input| input.key_pressed(egui::Key::Escape));
    if (modal.inner.is_some() || escaped)
        && let Some(question) = workspace.questions.pop_front()
        && let Some((_, action)) = modal.inner.and_then(|index| question.answers.into_iter().nth(index))
    {
        workspace.defer(action);
    }
}

//! How edits become steps of the history: at once, over a drag, or not at all.

use super::{Editing, Editor, Notice, Selection};
use crate::edit::Refusal;

/// Edits that show but are not yet in the history.
#[derive(Debug)]
pub(super) struct Gesture {
    label: String,
    selection_before: Selection,
    /// Only a look at a choice: it is taken back unless the user makes it.
    is_trial: bool,
    /// Someone has asked, this frame, for it to stay open.
    held: bool,
}

impl Editor {
    /// Makes one step of the history, and tells whether it was allowed. If not, [`Self::notice`] says why.
    pub fn perform(&mut self, label: &str, action: impl FnOnce(&mut Editing) -> Result<(), Refusal>) -> bool {
        self.end_gesture();
        let allowed = self.preview(label, action);
        self.end_gesture();
        allowed
    }

    /// Shows a gesture in progress. Each call starts again from the scene as it was when the gesture began, so no
    /// error builds up. It becomes one step in the first frame that does not [`Self::hold`] it.
    pub fn preview(&mut self, label: &str, action: impl FnOnce(&mut Editing) -> Result<(), Refusal>) -> bool {
        self.open_gesture(label, false);
        self.rewind();
        self.run(action)
    }

    /// Like [`Self::preview`], but on top of the gesture's edits so far.
    pub fn extend(&mut self, label: &str, action: impl FnOnce(&mut Editing) -> Result<(), Refusal>) -> bool {
        self.open_gesture(label, false);
        self.run(action)
    }

    /// Shows what a choice would do for as long as this is called every frame. `label` must tell choices apart.
    pub fn try_out(&mut self, label: &str, action: impl FnOnce(&mut Editing) -> Result<(), Refusal>) {
        if self.open_gesture(label, true) {
            self.run(action);
        }
        self.hold(label);
    }

    /// Keeps the gesture of this name open past the end of this frame.
    pub fn hold(&mut self, label: &str) {
        if let Some(gesture) = self.gesture.as_mut().filter(|gesture| gesture.label == label) {
            gesture.held = true;
        }
    }

    /// Ends the open gesture unless it was held.
    pub fn end_frame(&mut self) {
        if self.gesture.as_mut().is_some_and(|gesture| !std::mem::take(&mut gesture.held)) {
            self.end_gesture();
        }
    }

    pub fn has_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// The name of the open gesture.
    pub fn gesture(&self) -> Option<&str> {
        self.gesture.as_ref().map(|gesture| gesture.label.as_str())
    }

    /// Whether what shows is only a look at a choice.
    pub fn is_trying_out(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| gesture.is_trial)
    }

    /// Makes the open gesture a step, or takes it back if it was a trial.
    pub fn end_gesture(&mut self) {
        if self.is_trying_out() {
            self.cancel_gesture();
        } else if let Some(Gesture { label, selection_before, .. }) = self.gesture.take() {
            self.document.commit(label, [selection_before.keys().clone(), self.selection.keys().clone()]);
        }
    }

    /// Takes the open gesture back.
    pub fn cancel_gesture(&mut self) {
        self.rewind();
        self.gesture = None;
        self.refresh();
    }

    pub fn can_undo(&self) -> bool {
        self.history().done() > 0 || self.has_gesture()
    }

    pub fn can_redo(&self) -> bool {
        self.history().done() < self.history().labels().len()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some(step) = self.history().done().checked_sub(1) {
            self.travel(step);
            self.announce_step("Undone", step);
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        let step = self.history().done();
        self.travel(step + 1);
        self.announce_step("Redone", step);
    }

    /// What it changed may be out of sight.
    fn announce_step(&mut self, verb: &str, step: usize) {
        let label = self.history().labels().nth(step);
        self.notice = label.map(|label| Notice::Done(format!("{verb}: {label}")));
    }

    /// Undoes or redoes until `done` steps are in effect.
    pub fn travel(&mut self, done: usize) {
        self.end_gesture();
        if let Some(keys) = self.document.travel(done) {
            self.select(keys.iter().copied());
        }
        self.refresh();
    }

    /// Tells whether the gesture is a new one.
    fn open_gesture(&mut self, label: &str, is_trial: bool) -> bool {
        let is_new = !self.gesture.as_ref().is_some_and(|open| open.label == label && open.is_trial == is_trial);
        if is_new {
            self.end_gesture();
            let selection_before = self.selection.clone();
            self.gesture = Some(Gesture { label: label.into(), selection_before, is_trial, held: false });
        }
        is_new
    }

    fn rewind(&mut self) {
        self.document.rewind();
        if let Some(gesture) = &self.gesture {
            self.selection = gesture.selection_before.clone();
        }
    }

    fn run(&mut self, action: impl FnOnce(&mut Editing) -> Result<(), Refusal>) -> bool {
        let (transaction, selection) = (self.document.transaction(), &mut self.selection);
        let outcome = action(&mut Editing { transaction, selection, seconds: self.clock.seconds, poses: &self.poses });
        self.notice = outcome.as_ref().err().map(|refusal| Notice::Refused(format!("Not done: {refusal}")));
        if outcome.is_err() {
            self.rewind();
        }
        self.refresh();
        outcome.is_ok()
    }
}

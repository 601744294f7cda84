//! Keys and dropped files that arrive while the window cannot act on them. They reach egui afterwards, a stroke at a
//! time, so that each means what it would have meant had the user waited. A click is not held: it was aimed at a
//! stale picture.

use std::collections::VecDeque;

use egui::{Context, DroppedFileHandle, Event, Key, RawInput, Ui};

/// A stroke may open a panel, which then gives a field the focus. The next one must find it there.
const FRAMES_BETWEEN_STROKES: u8 = 2;

#[derive(Default)]
pub(super) struct HeldInput {
    pub is_holding: bool,
    events: VecDeque<Event>,
    files: Vec<DroppedFileHandle>,
    frames_to_wait: u8,
}

impl HeldInput {
    pub fn with<T>(context: &Context, action: impl FnOnce(&mut Self) -> T) -> T {
        action(&mut context.plugin_or_default::<Self>().lock())
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.files.is_empty()
    }

    /// Holds events of this frame, which are older than any that wait.
    pub fn put_back(&mut self, events: Vec<Event>) {
        events.into_iter().rev().for_each(|event| self.events.push_front(event));
    }

    fn is_down(&self, context: &Context, wanted: Key) -> bool {
        let state = |event: &Event| match *event {
            Event::Key { key, pressed, .. } if key == wanted => Some(pressed),
            _ => None,
        };
        self.events.iter().rev().find_map(state).unwrap_or_else(|| context.input(|input| input.key_down(wanted)))
    }

    /// All up to the first press, with the text that it types.
    fn take_stroke(&mut self) -> Vec<Event> {
        let is_idle = |event: &&Event| matches!(event, Event::Key { pressed: false, .. } | Event::ModifiersChanged(_));
        let first = self.events.iter().take_while(is_idle).count();
        let has_text = matches!(self.events.get(first + 1), Some(Event::Text(_)));
        self.events.drain(..self.events.len().min(first + 1 + usize::from(has_text))).collect()
    }
}

impl egui::Plugin for HeldInput {
    fn debug_name(&self) -> &'static str {
        "held input"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        if !self.is_holding && self.is_empty() {
            return;
        }
        self.files.append(&mut input.dropped_files);
        // A key that repeats would pile up edits faster than they are made.
        let mut is_repeat = false;
        for event in input.events.extract_if(.., |event| is_from_keyboard(event)) {
            is_repeat = match event {
                Event::Key { key, pressed, .. } => pressed && self.is_down(context, key),
                Event::Text(_) => is_repeat,
                _ => self.events.back() == Some(&event),
            };
            self.events.extend((!is_repeat).then_some(event));
        }
        if self.is_holding || self.frames_to_wait > 0 {
            self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        } else if self.events.is_empty() {
            input.dropped_files.append(&mut self.files);
        } else {
            input.events.extend(self.take_stroke());
            self.frames_to_wait = FRAMES_BETWEEN_STROKES;
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.is_holding && !self.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

pub(super) fn is_from_keyboard(event: &Event) -> bool {
    use Event::{Copy, Cut, Ime, ModifiersChanged, Paste, Text};
    matches!(event, Event::Key { .. } | ModifiersChanged(_) | Text(_) | Ime(_) | Copy | Cut | Paste(_))
}

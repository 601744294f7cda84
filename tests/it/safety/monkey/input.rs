//! What a monkey does with the mouse and the keyboard.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use multiplane::ui::Tab;

use super::{Monkey, key_events};

const TEXTS: [&str; 14] =
    ["0", "-1", "0.5", "3", "90", "720", "1e30", "-1e38", "1e-40", "0/0", "2*(", "#f80", "é \"a\"", "a"];
const SHIFT_COMMAND: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

impl Monkey {
    /// Mostly on a control, and else anywhere.
    fn spot(&mut self) -> Pos2 {
        let context = &self.window.harness.ctx;
        let selected = self.window.editor().selection().primary();
        let origin = selected.map(|key| self.window.editor().world().world_from_local(key).translation.into());
        let handle = origin.and_then(|origin| self.window.harness.state().workspace.position_of(origin));
        let area = match (self.random.u8(..10), handle.filter(|handle| handle.is_finite())) {
            (0, _) => None,
            (1 | 2, Some(handle)) => {
                Some(egui::Rect::from_center_size(handle, egui::Vec2::splat(self.random.f32() * 160.0)))
            }
            _ => {
                let mut controls = context.interactive_rects_last_pass();
                // They come in the order of a hash table, which no seed would repeat.
                controls.sort_by_key(|rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::to_bits));
                self.random.choice(controls)
            }
        };
        let area = area.unwrap_or(context.content_rect().expand(20.0));
        area.min + area.size() * vec2(self.random.f32(), self.random.f32())
    }

    fn modifiers(&mut self) -> Modifiers {
        let held = [Modifiers::COMMAND, Modifiers::SHIFT, Modifiers::ALT, SHIFT_COMMAND];
        held.get(self.random.usize(..12)).copied().unwrap_or_default()
    }

    pub(super) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.frame([vec![Event::ModifiersChanged(modifiers)], key_events(key, modifiers, &[true, false])].concat());
    }

    fn any_key(&mut self) {
        use Key::*;
        let common = [Escape, Enter, Tab, Delete, Backspace, Space, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Z, F2];
        let letter = Key::from_name(&self.random.alphanumeric().to_string()).unwrap();
        let key = [
            self.random.choice(common),
            self.random.choice(common),
            Some(letter),
            Some(letter),
            self.random.choice(Key::ALL).copied(),
        ];
        let (key, modifiers) = (self.random.choice(key).flatten().unwrap(), self.modifiers());
        if !(modifiers.command && key == Q) {
            // Held over a few frames, for what moves while a key is down.
            self.frame([vec![Event::ModifiersChanged(modifiers)], key_events(key, modifiers, &[true])].concat());
            self.frame(key_events(key, modifiers, &[false]));
        }
    }

    /// With no moves it is a click.
    fn drag(&mut self, moves: u8) {
        let buttons = [PointerButton::Secondary, PointerButton::Middle];
        let button = buttons.get(self.random.usize(..12)).copied().unwrap_or(PointerButton::Primary);
        let (mut pos, modifiers) = (self.spot(), self.modifiers());
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame(vec![Event::ModifiersChanged(modifiers), Event::PointerMoved(pos)]);
        self.frame(vec![event(pos, true)]);
        for _ in 0..moves {
            let nudge = vec2(self.random.f32() - 0.5, self.random.f32() - 0.5) * 120.0;
            pos = if self.random.bool() { pos + nudge } else { self.spot() };
            self.frame(vec![Event::PointerMoved(pos)]);
            match self.random.u8(..14) {
                0 => self.press(Modifiers::COMMAND, Key::Z),
                1 => self.press(Modifiers::NONE, Key::Delete),
                2 => self.any_key(),
                _ => {}
            }
        }
        self.frame(vec![event(pos, false)]);
        if moves == 0 && self.random.u8(..8) == 0 {
            self.frame(vec![event(pos, true), event(pos, false)]);
        }
    }

    fn command(&mut self) {
        let name = self.random.choice(&self.commands).unwrap().clone();
        self.press(Modifiers::COMMAND, Key::K);
        self.frame(vec![]);
        self.frame(vec![Event::Text(name)]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub(super) fn act(&mut self) {
        let text = self.random.choice(TEXTS).unwrap().to_owned();
        match self.random.u8(..100) {
            0..26 => self.drag(0),
            26..44 => {
                let moves = self.random.u8(1..5);
                self.drag(moves);
            }
            44..54 => {
                self.drag(0);
                self.frame(vec![Event::Text(text)]);
                self.press(Modifiers::NONE, Key::Enter);
            }
            54..68 => self.any_key(),
            68..78 => self.command(),
            78..83 => {
                let (pos, delta) = (self.spot(), vec2(0.0, self.random.f32() * 800.0 - 400.0));
                let (unit, phase, modifiers) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, self.modifiers());
                self.frame(vec![
                    Event::PointerMoved(pos),
                    Event::MouseWheel { unit, delta, phase, modifiers, source: egui::MouseWheelSource::Wheel },
                ]);
            }
            83..86 => {
                let clipboard = Event::Paste(self.window.clipboard.clone());
                let events = [Event::Copy, Event::Cut, clipboard, Event::Paste(text), Event::PointerGone];
                let event = self.random.choice(events);
                self.frame(event.into_iter().collect());
            }
            86..89 => {
                let tab = *self.random.choice(Tab::ALL).unwrap();
                self.window.workspace().reveal(tab);
                self.log.push(format!("reveal {tab:?}"));
                self.frame(vec![]);
            }
            89..98 => {
                let editor = &mut self.window.workspace().editor;
                let keys = self.random.clone().choose_multiple(editor.scene().keys(), 1 + self.random.usize(..5) / 3);
                editor.select(keys.iter().copied());
                self.log.push(format!("select {keys:?}"));
            }
            98 => {
                let asset = self.asset();
                self.log.push(format!("add {}", asset.display()));
                self.window.workspace().editor.add_files(&[asset], None);
            }
            _ => {
                _ = self
                    .window
                    .harness
                    .set_size(vec2(self.random.u32(640..1100) as f32, self.random.u32(400..700) as f32))
            }
        }
        // A dialog that stayed would swallow most of the events.
        if self.window.harness.ctx.memory(|memory| memory.top_modal_layer().is_some()) && self.random.u8(..3) > 0 {
            self.press(Modifiers::NONE, Key::Escape);
        }
        let workspace = self.window.workspace();
        self.tabs_seen.extend(Tab::ALL.iter().filter(|&&tab| workspace.is_visible(tab)).map(|tab| tab.name()));
    }
}

//! Which key does what, and which are down.

use egui::{Event, FocusDirection, Key};

use crate::editor::Direction::{MinusX, MinusY, MinusZ, PlusX, PlusY, PlusZ};
use crate::editor::drive::Effect::{self, Back, Forward, Grow, Left, Move, Right, Shrink, Turn};
use crate::editor::drive::Scheme;

/// A row of the card: keys that share a speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Move,
    Turn,
    Size,
}

pub(super) type Bindings = &'static [(Key, Effect)];

#[rustfmt::skip]
pub(super) fn groups(scheme: Scheme) -> &'static [(Group, Bindings)] {
    match scheme {
        Scheme::Axes => &[
            (Group::Move, &[
                (Key::W, Move(PlusZ)), (Key::S, Move(MinusZ)),
                (Key::A, Move(MinusX)), (Key::D, Move(PlusX)),
                (Key::Q, Move(PlusY)), (Key::E, Move(MinusY)),
            ]),
            (Group::Turn, &[
                (Key::T, Turn(PlusZ)), (Key::G, Turn(MinusZ)),
                (Key::F, Turn(MinusX)), (Key::H, Turn(PlusX)),
                (Key::R, Turn(PlusY)), (Key::Y, Turn(MinusY)),
            ]),
        ],
        Scheme::Steer => &[
            (Group::Move, &[(Key::ArrowUp, Forward), (Key::ArrowDown, Back)]),
            (Group::Turn, &[(Key::ArrowLeft, Left), (Key::ArrowRight, Right)]),
            (Group::Size, &[(Key::A, Grow), (Key::Z, Shrink)]),
        ],
    }
}

pub(super) fn effects(scheme: Scheme, keys: &[Key]) -> impl Iterator<Item = Effect> {
    let bindings = groups(scheme).iter().flat_map(|(_, bindings)| *bindings);
    bindings.filter(|(key, _)| keys.contains(key)).map(|&(_, effect)| effect)
}

/// The other scheme's keys are kept from the shortcuts too: a finger left on one must not change the tool.
fn is_taken(key: Key) -> bool {
    [Scheme::Axes, Scheme::Steer].into_iter().any(|scheme| effects(scheme, &[key]).next().is_some())
}

/// The keys that have gone down since the drive began, which leaves out the D that began it.
#[derive(Default)]
pub(super) struct Held(Vec<Key>);

impl Held {
    pub fn down(&self) -> &[Key] {
        &self.0
    }

    /// Follows this frame's keys and hides them from all else. Returns those that went both down and up in it.
    pub fn take(&mut self, context: &egui::Context) -> Vec<Key> {
        let (mut pressed_now, mut took_any) = (Vec::new(), false);
        context.input_mut(|input| {
            input.events.retain(|event| match *event {
                Event::Key { key, pressed, repeat, modifiers, .. }
                    if is_taken(key) && !modifiers.command && !modifiers.alt =>
                {
                    pressed_now.extend((pressed && !repeat).then_some(key));
                    took_any = true;
                    false
                }
                _ => true,
            });
            self.0.extend(&pressed_now);
            // egui also forgets its keys when the window loses the focus, and with it their release.
            self.0.retain(|&key| input.key_down(key));
            pressed_now.retain(|&key| !input.key_down(key));
        });
        if took_any {
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        pressed_now
    }
}

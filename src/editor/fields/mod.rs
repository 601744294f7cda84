//! Each field of the inspector, described once. The description drives its widget, what several nodes show together,
//! its reset, and the tests that walk every field.

mod node;
mod settings;
mod value;

use std::ops::RangeInclusive;

use glam::Vec2;
use rayon::prelude::*;

pub use node::NODE_FIELDS;
pub use settings::SETTINGS_FIELDS;
pub use value::{Numbers, Slot, Value};

use crate::scene::{Node, NodeKey, Scene};

/// What a field belongs to: a node, or the scene's settings.
pub trait Subject: Clone {
    /// What a reset goes back to: the same kind of thing, of the same file, with nothing set; then that with its optional parts on.
    fn blanks(&self) -> [Self; 2];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Transform,
    Content,
    Sheet,
    Look,
    Motion,
    Notes,
    Canvas,
    Camera,
    Light,
}

/// What a number means, and so how it is shown and how fast it drags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Units of the world.
    Length,
    /// Stored in degrees.
    Angle,
    Ratio,
    /// From 0 to 1, with a slider.
    Fraction,
    Whole,
}

/// A field's part in the inspector beyond its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Its components can be linked.
    Scale,
    /// 2D content gets the Clockwise slider beneath it.
    Rotation,
    /// Shown only while it is not at its default.
    Rare,
    PictureFile,
    ModelFile,
    FrameName,
    ClipName,
    LongText,
}

pub struct Field<T> {
    pub section: Section,
    pub label: &'static str,
    /// In a designer's words.
    pub help: &'static str,
    /// None where the subject has no such field.
    slot: fn(&mut T) -> Option<&mut dyn Slot>,
    pub unit: Unit,
    pub role: Role,
    /// Limits what is dragged or typed. A stored value outside it is shown, and left alone.
    pub range: RangeInclusive<f32>,
    /// One letter or word for each component.
    pub components: [&'static str; 4],
    /// What optional numbers start from when they are turned on, given the size of the sprite's frame.
    pub start: fn(Vec2) -> [f32; 4],
    /// What holds while optional numbers are turned off.
    pub unset: &'static str,
}

/// A change to one field.
#[derive(Clone, Debug, PartialEq)]
pub enum Patch {
    Whole(Value),
    /// One component; the others stay as each subject has them.
    Component(usize, f32),
    /// One component, and the others in proportion.
    Linked(usize, f32),
    Reset,
}

/// What a field shows for one or more subjects.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// That of the first subject.
    pub value: Value,
    /// By component, or all alike for a value that has none.
    pub mixed: [bool; 4],
    pub is_default: bool,
    /// The names and help of a choice's options.
    pub options: Vec<(&'static str, &'static str)>,
    /// It can be [`Value::Off`].
    pub is_optional: bool,
}

impl<T: Subject> Field<T> {
    const fn new(
        section: Section,
        label: &'static str,
        help: &'static str,
        slot: fn(&mut T) -> Option<&mut dyn Slot>,
    ) -> Self {
        let (unit, role, range) = (Unit::Length, Role::Plain, f32::MIN..=f32::MAX);
        Self {
            section,
            label,
            help,
            slot,
            unit,
            role,
            range,
            components: ["X", "Y", "Z", ""],
            start: |_| [1.0; 4],
            unset: "off",
        }
    }

    const fn unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    const fn range(self, least: f32, most: f32) -> Self {
        Self { range: least..=most, ..self }
    }

    const fn components(self, components: [&'static str; 4]) -> Self {
        Self { components, ..self }
    }

    const fn start(self, start: fn(Vec2) -> [f32; 4]) -> Self {
        Self { start, ..self }
    }

    const fn unset(self, unset: &'static str) -> Self {
        Self { unset, ..self }
    }

    pub fn get(&self, subject: &mut T) -> Option<Value> {
        (self.slot)(subject).map(|slot| slot.get())
    }

    fn default_for(&self, subject: &T) -> Option<Value> {
        subject.blanks().iter_mut().find_map(|blank| self.get(blank))
    }

    /// Does nothing to a subject that has no such field.
    pub fn apply(&self, subject: &mut T, patch: &Patch) {
        let value = match (patch, self.get(subject)) {
            (_, None) => None,
            (Patch::Whole(value), _) => Some(value.clone()),
            (Patch::Reset, _) => self.default_for(subject),
            (&Patch::Component(index, number), Some(Value::Numbers(old))) => {
                Some(Value::Numbers(old.with(index, number)))
            }
            (&Patch::Linked(index, number), Some(Value::Numbers(old))) => {
                Some(Value::Numbers(old.scaled_to(index, number)))
            }
            _ => None,
        };
        if let Some((value, slot)) = value.zip((self.slot)(subject)) {
            slot.set(value);
        }
    }

    /// What each of `fields` shows for `subjects`; none for a field that some subject lacks.
    pub fn read_all(fields: &[Self], mut subjects: impl Iterator<Item = T>) -> Vec<Option<Reading>> {
        let Some(mut first) = subjects.next() else { return vec![None; fields.len()] };
        let read = |field: &Self| {
            let default = field.default_for(&first);
            let slot = (field.slot)(&mut first)?;
            let (value, options, is_optional) = (slot.get(), slot.options(), slot.is_optional());
            let is_default = default.is_none_or(|default| default == value);
            Some(Reading { value, mixed: [false; 4], is_default, options, is_optional })
        };
        let mut readings: Vec<_> = fields.iter().map(read).collect();
        for mut subject in subjects {
            for (field, entry) in fields.iter().zip(&mut readings) {
                if let Some(reading) = entry {
                    match field.get(&mut subject) {
                        Some(value) => reading.include(&value, [false; 4]),
                        None => *entry = None,
                    }
                }
            }
        }
        readings
    }
}

impl Reading {
    fn include(&mut self, value: &Value, mixed: [bool; 4]) {
        if *value != self.value || mixed != [false; 4] {
            let differences = self.value.differences(value);
            self.mixed = std::array::from_fn(|index| self.mixed[index] || mixed[index] || differences[index]);
            self.is_default = false;
        }
    }
}

/// What [`NODE_FIELDS`] show for these nodes, read on every core if they are many.
pub fn read_nodes(scene: &Scene, keys: &[NodeKey]) -> Vec<Option<Reading>> {
    const NODES_PER_TASK: usize = 4096;
    let read = |keys: &[NodeKey]| Field::read_all(NODE_FIELDS, telling(keys.iter().map(|&key| &scene[key])).cloned());
    let merge = |(first, second): (Option<Reading>, Option<Reading>)| {
        let (mut first, second) = (first?, second?);
        first.include(&second.value, second.mixed);
        Some(first)
    };
    let parts = keys.par_chunks(NODES_PER_TASK).map(read);
    parts.reduce_with(|first, second| first.into_iter().zip(second).map(merge).collect()).unwrap_or_else(|| read(&[]))
}

/// The first of `nodes`, and those that may differ from it in a way that none before them does. Reading a node costs
/// far more than comparing it, and a large selection has few such.
fn telling<'a>(nodes: impl Iterator<Item = &'a Node>) -> impl Iterator<Item = &'a Node> {
    let (mut first, mut seen, mut latest_by_file) = (None, 0, foldhash::HashMap::default());
    nodes.filter(move |&node| {
        let unlike = node.unlike_parts(first.get_or_insert(node));
        let has_new_content = latest_by_file.insert(node.content.paths().next(), &node.content) != Some(&node.content);
        let has_new_part = unlike & !seen != 0;
        seen |= unlike;
        has_new_content || has_new_part
    })
}

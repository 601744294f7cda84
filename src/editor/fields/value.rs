//! The few shapes of value that the inspector knows, and how each type of the scene takes one.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3};
use smol_str::SmolStr;

use crate::scene::{
    Address, AlphaMode, AssetPath, BlendSpace, Camera, Choice, Color, Content, Cull, DepthWrite, Filter, Grid, Mesh,
    Play, Repeat, Sprite, shortest_near,
};

/// From one to four numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    values: [f32; 4],
    count: usize,
}

impl Numbers {
    pub fn new(numbers: &[f32]) -> Self {
        Self {
            values: std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0)),
            count: numbers.len().min(4),
        }
    }

    pub fn as_slice(&self) -> &[f32] {
        &self.values[..self.count]
    }

    pub(super) fn with(mut self, index: usize, number: f32) -> Self {
        self.values[index] = number;
        self
    }

    pub(super) fn scaled_to(self, index: usize, number: f32) -> Self {
        let old = f64::from(self.values[index]);
        let follow = |other: f32| {
            // Equal components stay equal, which also lets a scale of zero grow back.
            let scaled = f64::from(other) * (f64::from(number) / old).abs();
            match other == self.values[index] {
                true => number,
                false if old == 0.0 => other,
                false => shortest_near(scaled, scaled.abs() * 1e-6),
            }
        };
        Self { values: self.values.map(follow), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An optional field that is left out.
    Off,
    Numbers(Numbers),
    Flag(bool),
    Color(Color),
    /// Into the field's options.
    Choice(usize),
    Text(SmolStr),
    File(AssetPath),
}

impl Value {
    pub(super) fn differences(&self, other: &Self) -> [bool; 4] {
        match (self, other) {
            (Self::Numbers(a), Self::Numbers(b)) => std::array::from_fn(|index| a.values[index] != b.values[index]),
            _ => [self != other; 4],
        }
    }
}

/// A place in a node or the settings that holds a [`Value`].
pub trait Slot {
    fn get(&self) -> Value;

    /// A value of another shape is ignored.
    fn set(&mut self, value: Value);

    fn options(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    fn is_optional(&self) -> bool {
        false
    }
}

macro_rules! slots {
    ($($type:ty: $shape:ident, |$own:ident| $get:expr, |$new:ident| $set:expr;)+) => {$(
        impl Slot for $type {
            fn get(&self) -> Value {
                let $own = self;
                Value::$shape($get)
            }

            fn set(&mut self, value: Value) {
                if let Value::$shape($new) = value {
                    *self = $set;
                }
            }
        }
    )+};
}

slots! {
    f32: Numbers, |own| Numbers::new(&[*own]), |new| new.values[0];
    i32: Numbers, |own| Numbers::new(&[*own as f32]), |new| new.values[0].round() as i32;
    u32: Numbers, |own| Numbers::new(&[*own as f32]), |new| new.values[0].round() as u32;
    Vec2: Numbers, |own| Numbers::new(own.as_ref()), |new| Vec2::from_slice(&new.values);
    Vec3: Numbers, |own| Numbers::new(own.as_ref()), |new| Vec3::from_slice(&new.values);
    UVec2: Numbers, |own| Numbers::new(own.as_vec2().as_ref()), |new| Vec2::from_slice(&new.values).round().as_uvec2();
    [u16; 4]: Numbers, |own| Numbers::new(&own.map(f32::from)), |new| new.values.map(|number| number.round() as u16);
    bool: Flag, |own| *own, |new| new;
    Color: Color, |own| *own, |new| new;
    SmolStr: Text, |own| own.clone(), |new| new;
    AssetPath: File, |own| own.clone(), |new| new;
    Option<SmolStr>: Text, |own| own.clone().unwrap_or_default(), |new| Some(new).filter(|text| !text.is_empty());
    Option<Box<Grid>>: Flag, |own| own.is_some(), |new| new.then(Box::default);
    Option<Box<Play>>: Flag, |own| own.is_some(), |new| new.then(Box::default);
}

macro_rules! optional_slots {
    ($($type:ty),+) => {$(
        impl Slot for Option<$type> {
            fn get(&self) -> Value {
                self.as_ref().map_or(Value::Off, Slot::get)
            }

            fn set(&mut self, value: Value) {
                match value {
                    Value::Off => *self = None,
                    value => Slot::set(self.get_or_insert_default(), value),
                }
            }

            fn is_optional(&self) -> bool {
                true
            }
        }
    )+};
}

optional_slots!(f32, u32, Vec2, [u16; 4]);

/// A choice's name, its help, and the value that choosing it makes.
type Entry<T> = (&'static str, &'static str, T);

/// A slot that is one of a list.
macro_rules! choice_slot {
    ($type:ty, $entries:expr, $is_same:expr) => {
        const _: () = {
            static ENTRIES: LazyLock<Vec<Entry<$type>>> = LazyLock::new(|| Vec::from_iter($entries));

            impl Slot for $type {
                fn get(&self) -> Value {
                    Value::Choice(ENTRIES.iter().position(|(_, _, entry)| $is_same(entry, self)).unwrap_or(0))
                }

                fn set(&mut self, value: Value) {
                    let Value::Choice(index) = value else { return };
                    if let Some((_, _, entry)) = ENTRIES.get(index).filter(|(_, _, entry)| !$is_same(entry, self)) {
                        self.clone_from(entry);
                    }
                }

                fn options(&self) -> Vec<(&'static str, &'static str)> {
                    ENTRIES.iter().map(|&(name, help, _)| (name, help)).collect()
                }
            }
        };
    };
}

fn entries<T: Choice>() -> impl Iterator<Item = Entry<T>> {
    T::ALL.iter().map(|&choice| (choice.name(), choice.help(), choice))
}

fn same_kind<T>(a: &T, b: &T) -> bool {
    std::mem::discriminant(a) == std::mem::discriminant(b)
}

choice_slot!(Address, entries(), same_kind);
choice_slot!(AlphaMode, entries(), same_kind);
choice_slot!(BlendSpace, entries(), same_kind);
choice_slot!(Cull, entries(), same_kind);
choice_slot!(DepthWrite, entries(), same_kind);
choice_slot!(Filter, entries(), same_kind);
choice_slot!(Repeat, entries(), same_kind);
choice_slot!(
    Option<Filter>,
    std::iter::once(("Auto", "As the model's material says; Linear if it says nothing.", None))
        .chain(entries().map(|(name, help, filter)| (name, help, Some(filter)))),
    PartialEq::eq
);
choice_slot!(
    Camera,
    [
        ("Flat", "For 2D: a unit is a pixel, and (0, 0) is the bottom left.", Camera::Flat),
        ("Orthographic", "From any direction, with no perspective.", Camera::Orthographic(<_>::default())),
        ("Perspective", "Like a lens: far things look smaller.", Camera::Perspective(<_>::default())),
    ],
    same_kind
);
choice_slot!(Content, content_entries(), same_kind);

fn content_entries() -> impl Iterator<Item = Entry<Content>> {
    let entries = [
        ("Draws nothing; it only carries its children.", Content::Group),
        ("Draws its children into a picture of their own, then blends that as one.", Content::RenderTarget),
        ("A picture, or a frame of a sheet.", Content::Sprite(Sprite::default())),
        ("A plain rectangle.", Content::Rect(<_>::default())),
        ("A disc or its outline, with any number of sides.", Content::Circle(<_>::default())),
        ("A box.", Content::Cube(<_>::default())),
        ("A ball.", Content::Sphere(<_>::default())),
        ("A model from a .x, glTF or OBJ file.", Content::Mesh(Mesh::default())),
    ];
    entries.into_iter().map(|(help, content)| (content.kind(), help, content))
}

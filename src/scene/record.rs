//! The machinery that lets each field, its default and each set of choices be written down once.

use glam::{Vec2, Vec3};

/// A value that no scene may hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` {rule}")]
pub struct Invalid {
    pub field: &'static str,
    pub rule: String,
}

pub(super) fn require(holds: bool, field: &'static str, rule: impl std::fmt::Display) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid { field, rule: rule.to_string() }) }
}

/// Everything that enters a scene, from a file or an edit, passes through here.
pub(crate) trait Checked {
    /// Refuses impossible values and turns `-0.0` into `0.0`. `field` names the value in the error.
    fn check(&mut self, _field: &'static str) -> Result<(), Invalid> {
        Ok(())
    }
}

impl Checked for f32 {
    fn check(&mut self, field: &'static str) -> Result<(), Invalid> {
        *self += 0.0;
        require(self.is_finite(), field, "must be a finite number")
    }
}

impl Checked for Vec2 {
    fn check(&mut self, field: &'static str) -> Result<(), Invalid> {
        self.as_mut().iter_mut().try_for_each(|number| number.check(field))
    }
}

impl Checked for Vec3 {
    fn check(&mut self, field: &'static str) -> Result<(), Invalid> {
        self.as_mut().iter_mut().try_for_each(|number| number.check(field))
    }
}

impl<T: Checked> Checked for Option<T> {
    fn check(&mut self, field: &'static str) -> Result<(), Invalid> {
        self.as_mut().map_or(Ok(()), |value| value.check(field))
    }
}

impl<T: Checked> Checked for Box<T> {
    fn check(&mut self, field: &'static str) -> Result<(), Invalid> {
        T::check(self, field)
    }
}

impl Checked for bool {}
impl Checked for u32 {}
impl Checked for i32 {}
impl Checked for glam::UVec2 {}
impl Checked for [u16; 4] {}
impl Checked for smol_str::SmolStr {}

/// An enum that the user picks from a list. Its names are those of the scene file.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// What the choice does, in a designer's words.
    fn help(self) -> &'static str;
}

/// Defines a [`Choice`]; each variant's doc comment is its help text.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($(#[doc = $help:literal])+ $variant:ident,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[doc = $help])+ $variant,)+
        }

        impl $crate::scene::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant),)+
                }
            }

            fn help(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($($help),+).trim_start(),)+
                }
            }
        }

        impl $crate::scene::Checked for $name {}
    };
}

/// Defines a struct whose fields all have defaults, which a file may leave out and a save does leave out.
/// `where` names a method with the rules that go beyond finite numbers.
macro_rules! record {
    (
        $(#[$meta:meta])* $visibility:vis $name:ident $(where $rules:ident)? {
            $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr,)+
        }
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $(#[$meta])*
        $visibility struct $name {
            $($(#[$field_meta])* pub $field: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let default = Self::default();
                let count = 0 $(+ usize::from(self.$field != default.$field))+;
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                $(if self.$field != default.$field {
                    fields.serialize_field(stringify!($field), &self.$field)?;
                })+
                fields.end()
            }
        }

        impl $crate::scene::Checked for $name {
            fn check(&mut self, _: &'static str) -> Result<(), $crate::scene::Invalid> {
                $(self.$field.check(stringify!($field))?;)+
                $(self.$rules()?;)?
                Ok(())
            }
        }
    };
}

/// Stores a type as the text of its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($name:ident) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                smol_str::SmolStr::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl $crate::scene::Checked for $name {}
    };
}

pub(super) use serde_as_text;
pub(crate) use {choice, record};

//! The named blend states, and how a blend is written in a file: by its name if it has one.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{choice, record};
use super::{Blend, Checked, Choice, Color, Equation, Factor, Operation, WriteMask};

macro_rules! presets {
    ($($(#[doc = $help:literal])+ $name:ident = $color:expr, $alpha:expr, $premultiply:literal;)+) => {
        choice! {
            /// A name for one blend state.
            Preset { $($(#[doc = $help])+ $name,)+ }
        }

        impl Preset {
            pub const fn blend(self) -> Blend {
                use {Factor::*, Operation::*};
                let (color, alpha, premultiply) = match self {
                    $(Self::$name => ($color, $alpha, $premultiply),)+
                };
                Blend {
                    color: Equation::new(color.0, color.1, color.2),
                    alpha: Equation::new(alpha.0, alpha.1, alpha.2),
                    constant: Color::WHITE,
                    write: WriteMask::ALL,
                    premultiply,
                }
            }
        }

        #[derive(Deserialize)]
        #[serde(rename = "Blend")]
        enum Written {
            $($name,)+
            Custom(Custom),
        }

        impl<'de> Deserialize<'de> for Blend {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(match Written::deserialize(deserializer)? {
                    $(Written::$name => Preset::$name.blend(),)+
                    Written::Custom(custom) => custom.into(),
                })
            }
        }
    };
}

presets! {
    /// Covers what is behind, as far as it is solid.
    Normal = (SrcAlpha, InvSrcAlpha, Add), (One, InvSrcAlpha, Add), false;
    /// Adds light. For glows, fire and sparks.
    Additive = (SrcAlpha, One, Add), (Zero, One, Add), false;
    /// Darkens like tinted glass. For shadows and grime.
    Multiply = (DestColor, InvSrcAlpha, Add), (Zero, One, Add), true;
    /// Brightens gently and never burns out. For haze and light shafts.
    Screen = (One, InvSrcColor, Add), (One, InvSrcAlpha, Add), true;
    /// Takes light away. For dark magic and thick smoke.
    Subtract = (SrcAlpha, One, RevSubtract), (Zero, One, Add), false;
    /// Keeps whichever is brighter, so that overlapping lights do not pile up.
    Lighten = (One, One, Max), (Zero, One, Add), true;
    /// White turns what is behind into its negative. For cursors and flashes.
    Invert = (InvDestColor, InvSrcAlpha, Add), (Zero, One, Add), true;
    /// Cuts a hole in what is behind.
    Erase = (Zero, InvSrcAlpha, Add), (Zero, InvSrcAlpha, Add), false;
    /// Shows only where nothing solid has been drawn yet.
    Behind = (InvDestAlpha, One, Add), (InvDestAlpha, One, Add), true;
    /// Replaces what is behind. Ignores alpha, so the whole box shows.
    Opaque = (One, Zero, Add), (One, Zero, Add), false;
    /// Adds the stored colour. Ignores alpha; for art painted on black.
    AddRaw = (One, One, Add), (Zero, One, Add), false;
    /// Multiplies by the stored colour. Ignores alpha; for art painted on white.
    Modulate = (DestColor, Zero, Add), (Zero, One, Add), false;
}

record! {
    Row {
        src: Option<Factor> = None,
        dst: Option<Factor> = None,
        op: Option<Operation> = None,
    }
}

impl Row {
    fn or(self, normal: Equation) -> Equation {
        Equation::new(self.src.unwrap_or(normal.src), self.dst.unwrap_or(normal.dst), self.op.unwrap_or(normal.op))
    }
}

impl From<Equation> for Row {
    fn from(Equation { src, dst, op }: Equation) -> Self {
        Self { src: Some(src), dst: Some(dst), op: Some(op) }
    }
}

record! {
    Custom {
        color: Row = Blend::default().color.into(),
        alpha: Row = Blend::default().alpha.into(),
        constant: Color = Color::WHITE,
        write: WriteMask = WriteMask::ALL,
        premultiply: bool = false,
    }
}

impl From<Custom> for Blend {
    fn from(Custom { color, alpha, constant, write, premultiply }: Custom) -> Self {
        let normal = Self::default();
        Self { color: color.or(normal.color), alpha: alpha.or(normal.alpha), constant, write, premultiply }
    }
}

impl Serialize for Blend {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Only an exact match is saved by name: factors that Min or Max ignore are still the user's.
        if let Some(preset) = Preset::ALL.iter().find(|preset| preset.blend() == *self) {
            return preset.serialize(serializer);
        }
        let Self { color, alpha, constant, write, premultiply } = *self;
        let custom = Custom { color: color.into(), alpha: alpha.into(), constant, write, premultiply };
        serializer.serialize_newtype_variant("Blend", Preset::ALL.len() as u32, "Custom", &custom)
    }
}

impl Checked for Blend {
    fn check(&mut self, _: &'static str) -> Result<(), super::Invalid> {
        self.alpha = Equation::new(self.alpha.src.alpha_twin(), self.alpha.dst.alpha_twin(), self.alpha.op);
        Ok(())
    }
}

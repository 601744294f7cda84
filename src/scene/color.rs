use std::fmt;
use std::str::FromStr;

use glam::Vec4;

use super::record::{choice, serde_as_text};

/// sRGB bytes with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const CLEAR: Self = Self([0; 4]);

    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    /// The same colour at full alpha.
    pub fn opaque(self) -> Self {
        Self::rgb(self.0[0], self.0[1], self.0[2])
    }

    /// Each byte over 255, with no decoding.
    pub fn to_unit(self) -> Vec4 {
        Vec4::from(self.0.map(f32::from)) / 255.0
    }

    /// The nearest bytes to `unit`, clamped to 0..1.
    pub fn from_unit(unit: Vec4) -> Self {
        Self(unit.to_array().map(|channel| (channel * 255.0 + 0.5) as u8))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let packed = u32::from_be_bytes(self.0);
        if self.is_opaque() { write!(f, "#{:06x}", packed >> 8) } else { write!(f, "#{packed:08x}") }
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let hex = text.trim();
        let digits: Option<Vec<u8>> =
            hex.strip_prefix('#').unwrap_or(hex).chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        let mut bytes = [255; 4];
        match digits {
            Some(digits) if matches!(digits.len(), 3 | 4) => {
                bytes.iter_mut().zip(digits).for_each(|(byte, digit)| *byte = digit * 17);
            }
            Some(digits) if matches!(digits.len(), 6 | 8) => {
                bytes.iter_mut().zip(digits.chunks(2)).for_each(|(byte, pair)| *byte = pair[0] * 16 + pair[1]);
            }
            _ => return Err(format!("{text:?} is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"")),
        }
        Ok(Self(bytes))
    }
}

serde_as_text!(Color);

choice! {
    /// The numbers that the blender works on.
    BlendSpace {
        /// Blends the bytes as stored, like most 2D games and paint programs.
        Gamma,
        /// Blends amounts of light, like most 3D engines. Half-transparent things look brighter.
        Linear,
    }
}

impl BlendSpace {
    /// The 0..1 values that the blender sees for these bytes.
    pub fn decode(self, color: Color) -> Vec4 {
        self.convert(color.to_unit(), |c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
    }

    /// The bytes that the target stores for the blender's result.
    pub fn encode(self, value: Vec4) -> Color {
        let to_srgb = |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        Color::from_unit(self.convert(value, to_srgb))
    }

    fn convert(self, value: Vec4, curve: impl Fn(f32) -> f32) -> Vec4 {
        match self {
            Self::Gamma => value,
            Self::Linear => value.truncate().map(curve).extend(value.w),
        }
    }
}

use std::fmt;
use std::str::FromStr;

use glam::Vec4;

use super::record::{choice, serde_as_text};
use super::{Choice, Color, Preset};

choice! {
    /// What the source or the destination is multiplied by.
    Factor {
        /// Leaves it out.
        Zero,
        /// Takes it whole.
        One,
        /// Times this node's colour.
        SrcColor,
        /// Times the opposite of this node's colour.
        InvSrcColor,
        /// Times how solid this node is.
        SrcAlpha,
        /// Times how see-through this node is.
        InvSrcAlpha,
        /// Times the colour behind.
        DestColor,
        /// Times the opposite of the colour behind.
        InvDestColor,
        /// Times how solid it is behind.
        DestAlpha,
        /// Times how see-through it is behind.
        InvDestAlpha,
        /// Times how solid this node is, but no more than the room left behind.
        SrcAlphaSat,
        /// Times the blend constant.
        BlendFactor,
        /// Times the opposite of the blend constant.
        InvBlendFactor,
    }
}

impl Factor {
    /// The factor that gives the same value in the alpha channel, where D3D11 allows no `*Color` factor.
    pub fn alpha_twin(self) -> Self {
        match self {
            Self::SrcColor => Self::SrcAlpha,
            Self::InvSrcColor => Self::InvSrcAlpha,
            Self::DestColor => Self::DestAlpha,
            Self::InvDestColor => Self::InvDestAlpha,
            other => other,
        }
    }

    /// The factor's value in each channel.
    pub fn value(self, source: Vec4, destination: Vec4, constant: Vec4) -> Vec4 {
        match self {
            Self::Zero => Vec4::ZERO,
            Self::One => Vec4::ONE,
            Self::SrcColor => source,
            Self::InvSrcColor => 1.0 - source,
            Self::SrcAlpha => Vec4::splat(source.w),
            Self::InvSrcAlpha => Vec4::splat(1.0 - source.w),
            Self::DestColor => destination,
            Self::InvDestColor => 1.0 - destination,
            Self::DestAlpha => Vec4::splat(destination.w),
            Self::InvDestAlpha => Vec4::splat(1.0 - destination.w),
            Self::SrcAlphaSat => Vec4::splat(source.w.min(1.0 - destination.w)).with_w(1.0),
            Self::BlendFactor => constant,
            Self::InvBlendFactor => 1.0 - constant,
        }
    }

    /// `term` times this factor as text; none if that is zero.
    fn times(self, term: &str, channel: &str) -> Option<String> {
        let factor = match self {
            Self::Zero => return None,
            Self::One => return Some(term.to_owned()),
            Self::SrcAlphaSat if channel == "a" => return Some(term.to_owned()),
            Self::SrcColor => format!("src.{channel}"),
            Self::InvSrcColor => format!("(1 − src.{channel})"),
            Self::SrcAlpha => "src.a".into(),
            Self::InvSrcAlpha => "(1 − src.a)".into(),
            Self::DestColor => format!("dst.{channel}"),
            Self::InvDestColor => format!("(1 − dst.{channel})"),
            Self::DestAlpha => "dst.a".into(),
            Self::InvDestAlpha => "(1 − dst.a)".into(),
            Self::SrcAlphaSat => "min(src.a, 1 − dst.a)".into(),
            Self::BlendFactor => format!("constant.{channel}"),
            Self::InvBlendFactor => format!("(1 − constant.{channel})"),
        };
        Some(format!("{term} × {factor}"))
    }
}

choice! {
    /// How the two products are combined.
    Operation {
        /// This node plus what is behind.
        Add,
        /// This node minus what is behind.
        Subtract,
        /// What is behind minus this node.
        RevSubtract,
        /// The darker of the two. The factors are ignored.
        Min,
        /// The brighter of the two. The factors are ignored.
        Max,
    }
}

impl Operation {
    pub fn uses_factors(self) -> bool {
        !matches!(self, Self::Min | Self::Max)
    }
}

/// `op(source * src, destination * dst)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Equation {
    pub src: Factor,
    pub dst: Factor,
    pub op: Operation,
}

impl Equation {
    pub const fn new(src: Factor, dst: Factor, op: Operation) -> Self {
        Self { src, dst, op }
    }

    /// Whether `factor` is one of the two and counts.
    pub fn uses(self, factor: Factor) -> bool {
        self.op.uses_factors() && (self.src == factor || self.dst == factor)
    }

    fn normalized(self) -> Self {
        if self.op.uses_factors() { self } else { Self::new(Factor::One, Factor::One, self.op) }
    }

    fn apply(self, source: Vec4, destination: Vec4, constant: Vec4) -> Vec4 {
        let scaled_source = source * self.src.value(source, destination, constant);
        let scaled_destination = destination * self.dst.value(source, destination, constant);
        match self.op {
            Operation::Add => scaled_source + scaled_destination,
            Operation::Subtract => scaled_source - scaled_destination,
            Operation::RevSubtract => scaled_destination - scaled_source,
            Operation::Min => source.min(destination),
            Operation::Max => source.max(destination),
        }
    }

    /// The equation written out for `channel`, `"rgb"` or `"a"`.
    pub fn formula(self, channel: &str) -> String {
        let (source, destination) = (format!("src.{channel}"), format!("dst.{channel}"));
        let terms = (self.src.times(&source, channel), self.dst.times(&destination, channel));
        let (sign, terms) = match self.op {
            Operation::Min => return format!("min({source}, {destination})"),
            Operation::Max => return format!("max({source}, {destination})"),
            Operation::Add => ('+', terms),
            Operation::Subtract => ('−', terms),
            Operation::RevSubtract => ('−', (terms.1, terms.0)),
        };
        match terms {
            (Some(left), Some(right)) => format!("{left} {sign} {right}"),
            (Some(left), None) => left,
            (None, Some(right)) if sign == '+' => right,
            // The target cannot hold less than zero.
            (None, _) => "0".into(),
        }
    }
}

/// Which of red, green, blue and alpha a draw may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WriteMask(pub [bool; 4]);

impl WriteMask {
    pub const ALL: Self = Self([true; 4]);
}

impl fmt::Display for WriteMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        "rgba".chars().zip(self.0).filter(|(_, written)| *written).try_for_each(|(letter, _)| write!(f, "{letter}"))
    }
}

impl FromStr for WriteMask {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut mask = [false; 4];
        for letter in text.trim().chars() {
            let channel = "rgba".find(letter.to_ascii_lowercase());
            mask[channel.ok_or_else(|| format!("{text:?} is not a write mask; use the letters r, g, b and a"))?] = true;
        }
        Ok(Self(mask))
    }
}

serde_as_text!(WriteMask);

/// The whole state of the GPU's blender for one draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    pub color: Equation,
    pub alpha: Equation,
    /// The value of [`Factor::BlendFactor`]. It is never decoded from sRGB.
    pub constant: Color,
    pub write: WriteMask,
    /// The shader multiplies the source's colour by its alpha.
    pub premultiply: bool,
}

impl Default for Blend {
    fn default() -> Self {
        Preset::Normal.blend()
    }
}

impl Blend {
    /// The same behaviour with every ignored choice at its default, so that equal behaviour compares equal.
    pub fn normalized(self) -> Self {
        let alpha = Equation::new(self.alpha.src.alpha_twin(), self.alpha.dst.alpha_twin(), self.alpha.op);
        Self {
            color: self.color.normalized(),
            alpha: alpha.normalized(),
            constant: if self.uses_constant() { self.constant } else { Color::WHITE },
            ..self
        }
    }

    pub fn uses_constant(self) -> bool {
        [self.color, self.alpha].iter().any(|row| row.uses(Factor::BlendFactor) || row.uses(Factor::InvBlendFactor))
    }

    /// The preset that behaves like this state.
    pub fn preset(self) -> Option<Preset> {
        let normalized = self.normalized();
        Preset::ALL.iter().copied().find(|preset| preset.blend() == normalized)
    }

    /// The state that gives the intended picture when the source's colour is already multiplied by its alpha.
    pub fn for_premultiplied_source(mut self) -> Self {
        if self.color.src == Factor::SrcAlpha && !self.premultiply {
            self.color.src = Factor::One;
        }
        self.premultiply = false;
        self
    }

    /// Whether the source's alpha, and so opacity, can change the resulting colour.
    pub fn color_depends_on_alpha(self) -> bool {
        let reads_alpha = [Factor::SrcAlpha, Factor::InvSrcAlpha, Factor::SrcAlphaSat];
        self.premultiply || reads_alpha.into_iter().any(|factor| self.color.uses(factor))
    }

    /// What the blender writes, in exact arithmetic. `source` is the shader's output, after `premultiply`.
    pub fn apply(self, source: Vec4, destination: Vec4) -> Vec4 {
        let (source, constant) = (source.clamp(Vec4::ZERO, Vec4::ONE), self.constant.to_unit());
        let color = self.color.apply(source, destination, constant);
        let result = color.with_w(self.alpha.apply(source, destination, constant).w);
        Vec4::select(self.write.0.into(), result.clamp(Vec4::ZERO, Vec4::ONE), destination)
    }
}

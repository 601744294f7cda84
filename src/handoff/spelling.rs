//! What the APIs call each choice. Most follow either Direct3D's words or Khronos's.

use super::{CulledFace, Topology};
use crate::scene::{Address, Blend, Factor, Filter, Operation, WriteMask};

/// A choice's name in capitals, without an API's prefix.
pub trait Spelling: Copy {
    /// In Direct3D 11, then in Vulkan.
    fn spellings(self) -> (&'static str, &'static str);

    fn direct3d(self) -> &'static str {
        self.spellings().0
    }

    fn khronos(self) -> &'static str {
        self.spellings().1
    }

    /// Khronos's words as `OneMinusSrcAlpha`.
    fn pascal_case(self) -> String {
        self.khronos().split('_').map(|word| word[..1].to_owned() + &word[1..].to_lowercase()).collect()
    }
}

impl Spelling for Factor {
    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Zero => ("ZERO", "ZERO"),
            Self::One => ("ONE", "ONE"),
            Self::SrcColor => ("SRC_COLOR", "SRC_COLOR"),
            Self::InvSrcColor => ("INV_SRC_COLOR", "ONE_MINUS_SRC_COLOR"),
            Self::SrcAlpha => ("SRC_ALPHA", "SRC_ALPHA"),
            Self::InvSrcAlpha => ("INV_SRC_ALPHA", "ONE_MINUS_SRC_ALPHA"),
            Self::DestColor => ("DEST_COLOR", "DST_COLOR"),
            Self::InvDestColor => ("INV_DEST_COLOR", "ONE_MINUS_DST_COLOR"),
            Self::DestAlpha => ("DEST_ALPHA", "DST_ALPHA"),
            Self::InvDestAlpha => ("INV_DEST_ALPHA", "ONE_MINUS_DST_ALPHA"),
            Self::SrcAlphaSat => ("SRC_ALPHA_SAT", "SRC_ALPHA_SATURATE"),
            // In the alpha row these read the constant's alpha, so WebGL never sees a mix that it forbids.
            Self::BlendFactor => ("BLEND_FACTOR", "CONSTANT_COLOR"),
            Self::InvBlendFactor => ("INV_BLEND_FACTOR", "ONE_MINUS_CONSTANT_COLOR"),
        }
    }
}

impl Spelling for Operation {
    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Add => ("ADD", "ADD"),
            Self::Subtract => ("SUBTRACT", "SUBTRACT"),
            Self::RevSubtract => ("REV_SUBTRACT", "REVERSE_SUBTRACT"),
            Self::Min => ("MIN", "MIN"),
            Self::Max => ("MAX", "MAX"),
        }
    }
}

impl Spelling for Filter {
    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Point => ("POINT", "NEAREST"),
            Self::Linear => ("LINEAR", "LINEAR"),
        }
    }
}

impl Spelling for Address {
    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Clamp => ("CLAMP", "CLAMP_TO_EDGE"),
            Self::Wrap => ("WRAP", "REPEAT"),
            Self::Mirror => ("MIRROR", "MIRRORED_REPEAT"),
        }
    }
}

impl Spelling for Option<CulledFace> {
    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            None => ("NONE", "NONE"),
            Some(CulledFace::Back) => ("BACK", "BACK"),
            Some(CulledFace::Front) => ("FRONT", "FRONT"),
        }
    }
}

impl Spelling for Topology {
    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Triangles => ("TRIANGLE", "TRIANGLE"),
            Self::Lines => ("LINE", "LINE"),
        }
    }
}

/// Source factor, destination factor and operation for colour, then the same for alpha.
pub fn six_choices<T>(blend: Blend, factor: impl Fn(Factor) -> T, operation: impl Fn(Operation) -> T) -> [T; 6] {
    let Blend { color, alpha, .. } = blend;
    [
        factor(color.src),
        factor(color.dst),
        operation(color.op),
        factor(alpha.src),
        factor(alpha.dst),
        operation(alpha.op),
    ]
}

/// The written channels as bit flags joined by `|`, or `none`. `flag` is given `RED`, `GREEN`, `BLUE` or `ALPHA`.
pub fn mask_flags(mask: WriteMask, none: &str, flag: impl Fn(&str) -> String) -> String {
    let written = ["RED", "GREEN", "BLUE", "ALPHA"].into_iter().zip(mask.0).filter(|(_, written)| *written);
    written.map(|(channel, _)| flag(channel)).reduce(|flags, next| format!("{flags} | {next}")).unwrap_or(none.into())
}

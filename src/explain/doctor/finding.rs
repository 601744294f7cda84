//! What the doctor can find, and what it says about it.

use super::close_up::Window;
use super::{Patient, Repair};
use crate::scene::{AlphaMode, Blend, Choice, Node, Preset};

#[derive(Clone, Debug)]
pub struct Finding {
    pub cause: Cause,
    /// The best first.
    pub fixes: Vec<Fix>,
    pub(super) patient: Patient,
    /// Where in the frame it shows most.
    pub(super) window: Window,
}

impl Finding {
    /// The change to a copy of the picture that would cure it too.
    pub fn repair(&self) -> Option<Repair> {
        match self.cause {
            Cause::HiddenColor(_) => Some(Repair::Bleed),
            Cause::MultipliedTwice => Some(Repair::Unpremultiply),
            Cause::NotPremultiplied => Some(Repair::Premultiply(self.patient.space)),
            Cause::IgnoredAlpha => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Filtering mixes in the colour stored under transparent texels.
    HiddenColor(Shade),
    /// Premultiplied art is drawn as straight.
    MultipliedTwice,
    /// Straight art is drawn as premultiplied.
    NotPremultiplied,
    /// The blend draws transparent texels like any others.
    IgnoredAlpha,
}

/// How the colour under the transparent texels differs from the edge beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Dark,
    Bright,
    Coloured,
}

impl Cause {
    /// What the designer sees.
    pub fn symptom(self) -> &'static str {
        match self {
            Self::HiddenColor(Shade::Dark) => "Dark halo",
            Self::HiddenColor(Shade::Bright) => "Bright halo",
            Self::HiddenColor(Shade::Coloured) => "Coloured halo",
            Self::MultipliedTwice => "Dark edges",
            Self::NotPremultiplied => "Bright edges",
            Self::IgnoredAlpha => "A box shows",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::HiddenColor(Shade::Dark) => {
                "The picture is black, or dark, under its transparent texels. Filtering mixes that into the edge \
                 whenever the sprite is scaled, turned or between pixels."
            }
            Self::HiddenColor(Shade::Bright) => {
                "The picture is white, or bright, under its transparent texels. Filtering mixes that into the edge \
                 whenever the sprite is scaled, turned or between pixels."
            }
            Self::HiddenColor(Shade::Coloured) => {
                "The picture has another colour under its transparent texels. Filtering mixes that into the edge \
                 whenever the sprite is scaled, turned or between pixels."
            }
            Self::MultipliedTwice => {
                "The picture looks premultiplied: its colour fades along with its alpha. It is drawn as straight, so it \
                 is multiplied by alpha a second time."
            }
            Self::NotPremultiplied => {
                "The picture looks straight: its colour is brighter than its alpha. It is drawn as premultiplied, so \
                 see-through texels add their whole colour."
            }
            Self::IgnoredAlpha => {
                "This blend ignores alpha, so the colour stored under the transparent texels is drawn like the rest."
            }
        }
    }
}

/// One change to the sprite's node. No file is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fix {
    Alpha(AlphaMode),
    Blend(Preset),
    /// Turns on the blend's own `premultiply`.
    Premultiply,
}

impl Fix {
    pub fn name(self) -> String {
        match self {
            Self::Alpha(AlphaMode::Straight) => "Mark as straight".into(),
            Self::Alpha(AlphaMode::Premultiplied) => "Mark premultiplied".into(),
            Self::Alpha(AlphaMode::PremultiplyOnLoad) => "Premultiply on load".into(),
            Self::Alpha(AlphaMode::BleedOnLoad) => "Bleed the edges".into(),
            Self::Blend(preset) => format!("Use {}", preset.name()),
            Self::Premultiply => "Premultiply in blend".into(),
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Alpha(mode) => mode.help(),
            Self::Blend(preset) => preset.help(),
            Self::Premultiply => "The shader multiplies the colour by its alpha before blending.",
        }
    }

    pub fn apply(self, node: &mut Node) {
        if let Some(sprite) = node.content.sprite_mut() {
            self.change(&mut sprite.alpha, &mut node.blend);
        }
    }

    pub(super) fn change(self, alpha: &mut AlphaMode, blend: &mut Blend) {
        match self {
            Self::Alpha(mode) => *alpha = mode,
            Self::Blend(preset) => *blend = preset.blend(),
            Self::Premultiply => blend.premultiply = true,
        }
    }
}

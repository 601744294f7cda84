//! One step of a pixel's history as a sum that a reader can follow. The window and the command line both show this.

use glam::{Vec2, Vec4};

use super::{Rejection, Touch};
use crate::assets::model::Coverage;
use crate::scene::{Blend, BlendSpace, Choice, Color, Cull, Equation, Factor, Node, Scene, WriteMask, choice};

choice! {
    /// What a term of the sum is.
    Quantity {
        /// The picture's colour here, after filtering. White for a plain shape; for a group, its own target's pixel.
        Texel,
        /// The model's own colour at its corners.
        VertexColor,
        /// Tint times material, with opacity in its alpha. For a premultiplied picture, its colour fades too.
        Tint,
        /// Ambient light plus the lamp's. The product is cut off at 1.
        Light,
        /// What the shader hands to the blender.
        Source,
        /// What the source is multiplied by: the colour row's factor, then the alpha row's.
        SourceFactor,
        /// What the target held here before.
        Destination,
        /// What the destination is multiplied by: the colour row's factor, then the alpha row's.
        DestinationFactor,
        /// What the graphics card wrote, cut to 0..1 and rounded to bytes.
        Result,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub quantity: Quantity,
    pub label: String,
    /// In the blend space.
    pub value: Vec4,
    /// As a picture would store a colour; a factor is only scaled to 255.
    pub bytes: Color,
}

/// The preset's name, if the state has one.
pub fn blend_name(blend: Blend) -> &'static str {
    blend.preset().map_or("Custom", Choice::name)
}

impl Touch {
    /// Where its picture was read, in texels from the frame's top left.
    pub fn place(&self) -> Option<Vec2> {
        self.fragment.filter(|_| self.draw.texture.is_some()).map(|fragment| fragment.sample.place)
    }

    /// From the texel to the result. Terms that play no part are left out.
    pub fn terms(&self, space: BlendSpace) -> Vec<Term> {
        let (draw, blend, behind) = (&self.draw, self.draw.gpu_blend().normalized(), space.decode(self.before));
        let color =
            |quantity, label: &str, value| Term { quantity, label: label.into(), value, bytes: space.encode(value) };
        let factor = |quantity, of: fn(Equation) -> Factor| {
            let [color, alpha] = [blend.color, blend.alpha].map(of);
            let value_of = |factor: Factor| factor.value(self.source, behind, blend.constant.to_unit());
            let value = value_of(color).with_w(value_of(alpha).w);
            let names =
                if color == alpha { color.name().into() } else { format!("{}, {}", color.name(), alpha.name()) };
            Term { quantity, label: format!("× {names}"), value, bytes: Color::from_unit(value) }
        };
        // A solid material takes alpha as 1, whatever its picture says.
        let covering = |value: Vec4| if draw.coverage == Coverage::Translucent { value } else { value.with_w(1.0) };
        let sample = self.fragment.map(|fragment| fragment.sample);
        let vertex_color = sample.map(|sample| covering(sample.vertex_color));
        let is_blended = self.rejection.is_none();

        let terms = [
            Some(color(
                Quantity::Texel,
                if sample.is_some() { "Texel" } else { "Group's pixel" },
                covering(self.texel),
            )),
            (vertex_color.filter(|value| !value.abs_diff_eq(Vec4::ONE, 1e-5)))
                .map(|value| color(Quantity::VertexColor, "× Vertex colour", value)),
            Some(color(Quantity::Tint, "× Tint and opacity", draw.color(space))),
            sample.filter(|_| draw.lit).map(|sample| color(Quantity::Light, "× Light", sample.light)),
            Some(color(
                Quantity::Source,
                if blend.premultiply { "Source, premultiplied" } else { "Source" },
                self.source,
            )),
            is_blended.then(|| factor(Quantity::SourceFactor, |row| row.src)),
            Some(color(Quantity::Destination, "Destination", behind)),
            is_blended.then(|| factor(Quantity::DestinationFactor, |row| row.dst)),
            Some(color(Quantity::Result, "Result", space.decode(self.after))),
        ];
        terms.into_iter().flatten().collect()
    }

    /// How the terms are combined, or why they are not.
    pub fn verdict(&self, scene: &Scene) -> String {
        if let Some(rejection) = self.rejection {
            return rejection.explain(scene);
        }
        let blend = self.draw.gpu_blend().normalized();
        let written = match blend.write {
            WriteMask::ALL => String::new(),
            WriteMask([false, false, false, false]) => "; no channel is written".into(),
            some => format!("; only {some} is written"),
        };
        format!("rgb = {}; a = {}{written}", blend.color.formula("rgb"), blend.alpha.formula("a"))
    }
}

impl Rejection {
    /// In a word or two.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clipped => "clipped",
            Self::Culled(_) => "culled",
            Self::CutOut { .. } => "cut out",
            Self::Hidden { .. } => "hidden",
        }
    }

    fn explain(self, scene: &Scene) -> String {
        match self {
            Self::Clipped => "Clipped: here it is outside the camera's near and far planes.".into(),
            Self::Culled(Cull::Front) => "Culled: this triangle faces the camera, and front faces are left out.".into(),
            Self::Culled(_) => "Culled: this triangle faces away, and back faces are left out.".into(),
            Self::CutOut { alpha, cutoff } => {
                format!("Cut out: its alpha of {alpha:.3} is below the material's cutoff of {cutoff:.3}.")
            }
            Self::Hidden { depth, by, at } => {
                let by = scene.get(by).map_or("", Node::label);
                format!("Failed the depth test: at {depth} it is behind {by:?}, which wrote {at}.")
            }
        }
    }
}

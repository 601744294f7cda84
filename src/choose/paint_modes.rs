//! The layer modes of paint programs: those of W3C Compositing and Blending Level 1, and the usual others.

use glam::{Vec3, Vec4};

/// From the colour behind and the layer's, the colour where both are solid.
#[derive(Clone, Copy, Debug)]
enum Mix {
    EachChannel(fn(f32, f32) -> f32),
    WholeColor(fn(Vec3, Vec3) -> Vec3),
}

#[derive(Clone, Copy, Debug)]
pub struct PaintMode {
    pub name: &'static str,
    mix: Mix,
}

impl PaintMode {
    /// In the order of a paint program's menu.
    pub const ALL: &[Self] = &[
        Self::each("Normal", |_, layer| layer),
        Self::each("Darken", f32::min),
        Self::each("Multiply", |behind, layer| behind * layer),
        Self::each("Colour Burn", burn),
        Self::each("Linear Burn", |behind, layer| behind + layer - 1.0),
        Self::whole(
            "Darker Colour",
            |behind, layer| if luminosity(layer) < luminosity(behind) { layer } else { behind },
        ),
        Self::each("Lighten", f32::max),
        Self::each("Screen", screen),
        Self::each("Colour Dodge", dodge),
        Self::each("Linear Dodge (Add)", |behind, layer| behind + layer),
        Self::whole(
            "Lighter Colour",
            |behind, layer| if luminosity(layer) > luminosity(behind) { layer } else { behind },
        ),
        Self::each("Overlay", |behind, layer| hard_light(layer, behind)),
        Self::each("Soft Light", soft_light),
        Self::each("Hard Light", hard_light),
        Self::each("Vivid Light", |behind, layer| {
            if layer <= 0.5 { burn(behind, 2.0 * layer) } else { dodge(behind, 2.0 * layer - 1.0) }
        }),
        Self::each("Linear Light", |behind, layer| behind + 2.0 * layer - 1.0),
        Self::each("Pin Light", |behind, layer| behind.min(2.0 * layer).max(2.0 * layer - 1.0)),
        Self::each("Hard Mix", |behind, layer| f32::from(behind + layer >= 1.0)),
        Self::each("Difference", |behind, layer| (behind - layer).abs()),
        Self::each("Exclusion", |behind, layer| behind + layer - 2.0 * behind * layer),
        Self::each("Subtract", |behind, layer| behind - layer),
        Self::each("Divide", |behind, layer| dodge(behind, 1.0 - layer)),
        Self::whole("Hue", |behind, layer| with_luminosity(with_saturation(layer, behind), behind)),
        Self::whole("Saturation", |behind, layer| with_luminosity(with_saturation(behind, layer), behind)),
        Self::whole("Colour", |behind, layer| with_luminosity(layer, behind)),
        Self::whole("Luminosity", with_luminosity),
    ];

    const fn each(name: &'static str, mix: fn(f32, f32) -> f32) -> Self {
        Self { name, mix: Mix::EachChannel(mix) }
    }

    const fn whole(name: &'static str, mix: fn(Vec3, Vec3) -> Vec3) -> Self {
        Self { name, mix: Mix::WholeColor(mix) }
    }

    /// A layer with straight alpha over a premultiplied colour. The result is premultiplied.
    pub fn apply(self, layer: Vec4, behind: Vec4) -> Vec4 {
        let (over, under) = (layer.truncate(), (behind.truncate() / behind.w.max(1e-6)).min(Vec3::ONE));
        let mixed = match self.mix {
            Mix::EachChannel(mix) => Vec3::from([0, 1, 2].map(|channel| mix(under[channel], over[channel]))),
            Mix::WholeColor(mix) => mix(under, over),
        };
        behind.lerp(over.lerp(mixed.clamp(Vec3::ZERO, Vec3::ONE), behind.w).extend(1.0), layer.w)
    }
}

fn screen(behind: f32, layer: f32) -> f32 {
    behind + layer - behind * layer
}

fn dodge(behind: f32, layer: f32) -> f32 {
    if behind <= 0.0 { 0.0 } else { (behind / (1.0 - layer)).min(1.0) }
}

fn burn(behind: f32, layer: f32) -> f32 {
    1.0 - dodge(1.0 - behind, 1.0 - layer)
}

fn hard_light(behind: f32, layer: f32) -> f32 {
    if layer <= 0.5 { behind * 2.0 * layer } else { screen(behind, 2.0 * layer - 1.0) }
}

fn soft_light(behind: f32, layer: f32) -> f32 {
    let lifted = if behind <= 0.25 { ((16.0 * behind - 12.0) * behind + 4.0) * behind } else { behind.sqrt() };
    behind + (2.0 * layer - 1.0) * if layer <= 0.5 { behind * (1.0 - behind) } else { lifted - behind }
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

/// `color` as bright as `model`, drawn towards grey as far as it takes to stay in range.
fn with_luminosity(color: Vec3, model: Vec3) -> Vec3 {
    let (grey, chroma) = (luminosity(model), color - luminosity(color));
    let room = (grey / (-chroma.min_element()).max(1e-6)).min((1.0 - grey) / chroma.max_element().max(1e-6));
    grey + chroma * room.min(1.0)
}

fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let spread = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * spread(model) / spread(color).max(1e-6)
}

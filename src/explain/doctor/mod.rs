//! The alpha doctor: names the likely cause of a halo or a box round a sprite, and the fixes that remove it.

mod close_up;
mod finding;
mod repair;
mod survey;

use glam::Vec4;

pub use finding::{Cause, Finding, Fix, Shade};
pub use repair::Repair;

use crate::scene::{AlphaMode, Blend, BlendSpace, Factor, Filter, NodeKey, Preset, Scene};
use crate::world::{Draw, Problem, Texture, World};
use survey::Survey;

/// All that the doctor looks at of one sprite: the frame that it shows, and how that is read and blended.
#[derive(Clone, Debug)]
pub struct Patient {
    /// With no tint or fade, which could only hide the symptom.
    draw: Draw,
    texture: Texture,
    alpha: AlphaMode,
    space: BlendSpace,
}

impl PartialEq for Patient {
    fn eq(&self, other: &Self) -> bool {
        let facts = |Self { draw, texture, alpha, space }: &Self| {
            (draw.node, draw.blend, texture.picture.id(), texture.rect, texture.filter, *alpha, *space)
        };
        facts(self) == facts(other)
    }
}

impl Patient {
    /// None unless the node is a sprite that shows its picture.
    pub fn of(scene: &Scene, world: &World, key: NodeKey) -> Option<Self> {
        let alpha = scene.get(key)?.content.sprite()?.alpha;
        let is_real = !world.problems_of(key).iter().any(Problem::shows_placeholder);
        let draw = world.draws_of(key).next().filter(|_| is_real)?;
        let (texture, space) = (draw.texture.clone()?, world.settings().blend_space);
        Some(Self {
            draw: Draw { tint: crate::scene::Color::WHITE, opacity: 1.0, ..draw.clone() },
            texture,
            alpha,
            space,
        })
    }

    pub fn node(&self) -> NodeKey {
        self.draw.node
    }

    /// The gravest thing wrong. It looks at a bounded number of texels, so it is quick for any picture.
    pub fn diagnose(&self) -> Option<Finding> {
        if self.texture.picture.is_opaque() {
            return None;
        }
        let survey = Survey::of(&self.texture, self.space);
        let cause = self.cause(&survey)?;
        let mut fixes = self.remedies(cause);
        // Bleeding changes the very texels that were surveyed, and always works.
        fixes.retain(|&fix| {
            fix == Fix::Alpha(AlphaMode::BleedOnLoad) || self.treated(fix).cause(&survey) != Some(cause)
        });
        Some(Finding { cause, fixes, patient: self.clone(), window: survey.window(cause) })
    }

    fn cause(&self, survey: &Survey) -> Option<Cause> {
        let blend = self.draw.gpu_blend();
        let row = blend.normalized().color;
        let multiplies = self.texture.premultiply_texels || blend.premultiply || row.src == Factor::SrcAlpha;
        let is_smoothed = self.texture.filter == Filter::Linear || self.texture.mipmaps;
        if blend.write.0[..3] == [false; 3] {
            None
        } else if survey.hidden.is_some_and(|hidden| self.shows_box(hidden)) {
            Some(Cause::IgnoredAlpha)
        } else if !multiplies {
            let expects_premultiplied = self.draw.premultiplied || row.dst == Factor::InvSrcAlpha;
            (expects_premultiplied && row.src != Factor::Zero && survey.is_straight).then_some(Cause::NotPremultiplied)
        } else if survey.is_premultiplied {
            Some(Cause::MultipliedTwice)
        } else {
            survey.fringe.filter(|_| is_smoothed && !self.texture.premultiply_texels).map(Cause::HiddenColor)
        }
    }

    /// Whether a transparent texel of this colour changes what is behind it. A mask does so too, but on purpose: its
    /// factors read the source's alpha.
    fn shows_box(&self, hidden: Vec4) -> bool {
        const FAINTEST: f32 = 8.0 / 255.0;
        let reads_alpha = Blend { premultiply: false, ..self.draw.blend }.color_depends_on_alpha();
        let source = self.draw.source(self.as_loaded(hidden), self.space);
        let changes =
            |behind: Vec4| !self.draw.gpu_blend().apply(source, behind).with_w(1.0).abs_diff_eq(behind, FAINTEST);
        !reads_alpha && [0.25, 0.75].into_iter().any(|grey| changes(Vec4::splat(grey).with_w(1.0)))
    }

    fn as_loaded(&self, texel: Vec4) -> Vec4 {
        if self.texture.premultiply_texels { (texel * texel.w).with_w(texel.w) } else { texel }
    }

    fn remedies(&self, cause: Cause) -> Vec<Fix> {
        use AlphaMode::*;
        match (cause, self.draw.blend.preset()) {
            (Cause::HiddenColor(_), _) => vec![Fix::Alpha(BleedOnLoad), Fix::Alpha(PremultiplyOnLoad)],
            (Cause::MultipliedTwice, _) => vec![Fix::Alpha(Premultiplied)],
            (Cause::NotPremultiplied, _) => vec![Fix::Alpha(Straight), Fix::Alpha(PremultiplyOnLoad), Fix::Premultiply],
            (Cause::IgnoredAlpha, Some(Preset::AddRaw)) => {
                vec![Fix::Blend(Preset::Additive), Fix::Blend(Preset::Screen)]
            }
            (Cause::IgnoredAlpha, Some(Preset::Modulate)) => vec![Fix::Blend(Preset::Multiply)],
            (Cause::IgnoredAlpha, _) => vec![Fix::Premultiply, Fix::Blend(Preset::Normal)],
        }
    }

    /// With the fix made, on the same texels.
    fn treated(&self, fix: Fix) -> Self {
        let mut treated = self.clone();
        fix.change(&mut treated.alpha, &mut treated.draw.blend);
        treated.draw.premultiplied = treated.alpha.is_premultiplied();
        treated.texture.premultiply_texels = treated.alpha == AlphaMode::PremultiplyOnLoad;
        treated
    }
}

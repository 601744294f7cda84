//! Does without the blend constant, for Unity, by moving it into the shader's output.

use glam::{BVec4A, Vec4};

use super::Likeness;
use super::comparison::{Gap, premultiplied};
use super::shader::Language;
use crate::scene::{Blend, Factor};

/// A state with no constant factor, and what the shader must do to the source for it.
pub struct StandIn {
    pub blend: Blend,
    /// The source's colour is first multiplied by its alpha.
    premultiply: bool,
    /// It then becomes `source * scale + offset`.
    scale: Vec4,
    offset: Vec4,
}

/// One way to free a factor. Which of them combine without harm is found by trial.
#[derive(Clone, Copy)]
enum Move {
    /// The shader applies the colour row's source factor.
    ScaleColor,
    /// The shader applies the alpha row's source factor.
    ScaleAlpha,
    /// The output's colour is the colour row's destination factor.
    FactorAsColor,
    /// The output's alpha is the colour row's destination factor, which must then be grey.
    FactorAsGrey,
    /// The output's alpha is the alpha row's destination factor.
    FactorAsAlpha,
}

impl StandIn {
    /// The simplest of the stand-ins that come closest to `blend`, and how close that is.
    pub fn closest_to(blend: Blend) -> (Self, Option<Likeness>) {
        use Move::*;
        const MOVES: [Move; 5] = [ScaleColor, ScaleAlpha, FactorAsColor, FactorAsGrey, FactorAsAlpha];
        let with = |chosen: u32| {
            let moves = MOVES.into_iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
            moves.fold(Self::plain(blend), |stand_in, (_, next)| stand_in.after(next)).with_constant_rounded()
        };
        let gap = |stand_in: &Self| {
            Gap::between(|source, behind| blend.apply(source, behind), |source, behind| stand_in.apply(source, behind))
        };
        let combinations = if blend.uses_constant() { 1 << MOVES.len() } else { 1 };
        let chosen = (0..combinations).min_by_key(|&chosen: &u32| (gap(&with(chosen)), chosen.count_ones()));
        let stand_in = with(chosen.unwrap_or(0));
        let likeness = gap(&stand_in).likeness();
        (stand_in, likeness)
    }

    /// HLSL statements that turn `source` into the output.
    pub fn statements(&self) -> Vec<String> {
        let vector = |value: Vec4| Language::Hlsl.vector(&value.to_array());
        let steps = [
            (self.premultiply, "source.rgb *= source.a;".to_owned()),
            (self.scale != Vec4::ONE, format!("source *= {};", vector(self.scale))),
            (self.offset != Vec4::ZERO, format!("source += {};", vector(self.offset))),
        ];
        let mut statements: Vec<_> = steps.into_iter().filter_map(|(needed, step)| needed.then_some(step)).collect();
        if !statements.is_empty() {
            statements.insert(0, "source = saturate(source); // the next steps stand in for the blend constant".into());
        }
        statements
    }

    fn plain(blend: Blend) -> Self {
        Self { blend, premultiply: false, scale: Vec4::ONE, offset: Vec4::ZERO }
    }

    fn after(mut self, next: Move) -> Self {
        const COLOR: BVec4A = BVec4A::new(true, true, true, false);
        let constant = self.blend.constant.to_unit();
        let Blend { color, alpha, .. } = &mut self.blend;
        let (factor, replacement, channels) = match next {
            Move::ScaleColor => (&mut color.src, Factor::One, COLOR),
            Move::ScaleAlpha => (&mut alpha.src, Factor::One, !COLOR),
            Move::FactorAsColor => (&mut color.dst, Factor::SrcColor, COLOR),
            Move::FactorAsGrey => (&mut color.dst, Factor::SrcAlpha, !COLOR),
            Move::FactorAsAlpha => (&mut alpha.dst, Factor::SrcAlpha, !COLOR),
        };
        let Some(value) = constant_value(*factor, constant) else { return self };
        *factor = replacement;
        let (scale, offset) = match next {
            Move::ScaleColor | Move::ScaleAlpha => (value, Vec4::ZERO),
            Move::FactorAsColor | Move::FactorAsAlpha => (Vec4::ZERO, value),
            Move::FactorAsGrey => (Vec4::ZERO, Vec4::splat(value.x)),
        };
        self.scale = Vec4::select(channels, scale, self.scale);
        self.offset = Vec4::select(channels, offset, self.offset);
        // The output's alpha is no longer the source's, so the blender cannot weigh the colour by it.
        if channels != COLOR && color.src == Factor::SrcAlpha {
            (color.src, self.premultiply) = (Factor::One, true);
        }
        self
    }

    /// Each constant factor that is left becomes the nearer of `Zero` and `One`.
    fn with_constant_rounded(mut self) -> Self {
        let constant = self.blend.constant.to_unit();
        let grey = Vec4::splat(constant.truncate().element_sum() / 3.0);
        for (row, level) in [(&mut self.blend.color, grey), (&mut self.blend.alpha, constant)] {
            for factor in [&mut row.src, &mut row.dst] {
                if let Some(value) = constant_value(*factor, level) {
                    *factor = if value.w < 0.5 { Factor::Zero } else { Factor::One };
                }
            }
        }
        self
    }

    fn apply(&self, source: Vec4, destination: Vec4) -> Vec4 {
        let source = if self.premultiply { premultiplied(source) } else { source };
        self.blend.apply(source * self.scale + self.offset, destination)
    }
}

/// The value of `factor` if it reads the constant.
fn constant_value(factor: Factor, constant: Vec4) -> Option<Vec4> {
    matches!(factor, Factor::BlendFactor | Factor::InvBlendFactor)
        .then(|| factor.value(Vec4::ZERO, Vec4::ZERO, constant))
}

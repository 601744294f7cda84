//! Tells whether two ways of blending agree, by trying them.

use glam::Vec4;

/// How much of a result another way of blending reproduces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Colour and alpha.
    Same,
    /// Colour, but it leaves another alpha in the target.
    SameColor,
}

/// The largest gap between two blends in colour and in alpha, in quarters of a byte. Colour counts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    color: u16,
    alpha: u16,
}

impl Gap {
    const TRIALS: usize = 128;

    /// Each function takes a source and a destination.
    pub fn between(ours: impl Fn(Vec4, Vec4) -> Vec4, theirs: impl Fn(Vec4, Vec4) -> Vec4) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let mut pixel = || Vec4::from(std::array::from_fn(|_| random.f32()));
        let largest = (0..Self::TRIALS).fold(Vec4::ZERO, |largest, _| {
            let (source, destination) = (pixel(), pixel());
            largest.max((ours(source, destination) - theirs(source, destination)).abs())
        });
        let quarters = largest * 255.0 * 4.0;
        Self { color: quarters.truncate().max_element() as u16, alpha: quarters.w as u16 }
    }

    pub fn likeness(self) -> Option<Likeness> {
        match self {
            Self { color: 0, alpha: 0 } => Some(Likeness::Same),
            Self { color: 0, .. } => Some(Likeness::SameColor),
            _ => None,
        }
    }
}

pub(super) fn premultiplied(color: Vec4) -> Vec4 {
    (color * color.w).with_w(color.w)
}

//! Pixels with the colours that they should have, to judge blend states by.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::compare::largest_error;
use super::tape::Tapes;
use crate::render::finish_pixel;
use crate::scene::{Blend, Color, Settings};

/// Bytes are right to within this.
pub(super) const TOLERANCE: u8 = 1;

/// A trial in one blend space.
pub(super) struct Trial {
    pub settings: Settings,
    pub tapes: Tapes,
    /// For each pixel of the tapes, [as seen](as_seen).
    pub wanted: Vec<Color>,
    /// The cost of the rest of the canvas in this space.
    pub elsewhere: u64,
}

/// How well one state does on some pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    /// The sum of all errors beyond the tolerance.
    pub cost: u64,
    /// The sum of all errors.
    pub total: u64,
    pub largest: u8,
    pub differing: usize,
    /// The same for states that give the same bytes.
    pub fingerprint: u64,
}

impl Score {
    /// In bytes, for each colour channel.
    pub fn mean_error(self, pixels: usize) -> f32 {
        self.total as f32 / pixels as f32 / 3.0
    }
}

/// An export's pixel over black, so that an error in a faint pixel counts for little.
pub(super) fn as_seen(Color([red, green, blue, alpha]): Color) -> Color {
    let faded = |byte: u8| ((u32::from(byte) * u32::from(alpha) + 127) / 255) as u8;
    Color([faded(red), faded(green), faded(blue), alpha])
}

pub(super) fn cost(Color(one): Color, Color(other): Color) -> u64 {
    let beyond = |channel: usize| u64::from(one[channel].abs_diff(other[channel]).saturating_sub(TOLERANCE));
    beyond(0) + beyond(1) + beyond(2) + beyond(3)
}

impl Trial {
    /// What `blend` makes of each of `pixels`, and what it should.
    pub fn outcomes(&self, blend: Blend, pixels: &[usize]) -> impl Iterator<Item = (Color, Color)> {
        let player = self.tapes.player(blend);
        pixels.iter().map(move |&pixel| (as_seen(finish_pixel(player.play(pixel), &self.settings)), self.wanted[pixel]))
    }

    /// None as soon as it reaches `limit`.
    pub fn cost_below(&self, limit: u64, blend: Blend, pixels: &[usize]) -> Option<u64> {
        let add = |sum: u64, (got, wanted)| Some(sum + cost(got, wanted)).filter(|&sum| sum < limit);
        self.outcomes(blend, pixels).try_fold(0, add)
    }

    pub fn score(&self, blend: Blend, pixels: &[usize]) -> Score {
        let (mut score, mut hasher) = (Score::default(), DefaultHasher::new());
        for (got, wanted) in self.outcomes(blend, pixels) {
            let error = largest_error(got.0, wanted.0);
            score.cost += cost(got, wanted);
            score.total += got.0.iter().zip(wanted.0).map(|(got, wanted)| u64::from(got.abs_diff(wanted))).sum::<u64>();
            score.largest = score.largest.max(error);
            score.differing += usize::from(error > TOLERANCE);
            u32::from_ne_bytes(got.0).hash(&mut hasher);
        }
        Score { fingerprint: hasher.finish(), ..score }
    }

    /// Whether the alpha row can change what is seen.
    pub fn shows_alpha(&self) -> bool {
        !self.settings.background.is_opaque() || self.tapes.usual().reads_alpha()
    }

    /// `count` of `pixels`, as unlike each other as can be.
    pub fn varied(&self, pixels: &[usize], count: usize) -> Vec<usize> {
        let mut met = BTreeMap::new();
        let mut turn_of =
            |pixel| *met.entry(self.tapes.usual().character(pixel)).and_modify(|met| *met += 1).or_insert(0);
        let mut turns: Vec<(usize, usize)> = pixels.iter().map(|&pixel| (turn_of(pixel), pixel)).collect();
        turns.sort_by_key(|&(turn, _)| turn);
        turns.into_iter().take(count).map(|(_, pixel)| pixel).collect()
    }
}

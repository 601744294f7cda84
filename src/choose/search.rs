//! Finds the blend states that do best in a trial.
//!
//! There are half a million, so they are sifted on a few pixels, one row of the state at a time, and only the best
//! meet more. Where the winner still fails, its worst pixels join the few and the sifting starts again.

use std::sync::LazyLock;

use foldhash::HashSet;
use rayon::prelude::*;

use super::trial::{Score, TOLERANCE, Trial, cost};
use super::with_color_row;
use crate::assets::{AssetError, Loading};
use crate::scene::{Blend, BlendSpace, Choice, Equation, Factor, Operation, Preset, WriteMask};

const ROUNDS: usize = 4;
const SIFTING_PIXELS: usize = 20;
const HEAT_PIXELS: usize = 128;
/// How many states each sifting passes on, and how many the final holds.
const SIFTED: usize = 8;
const FINALISTS: usize = 12;

/// Every row that behaves in its own way, the plainer first.
static COLOR_ROWS: LazyLock<Vec<Equation>> = LazyLock::new(|| {
    let of = |op: Operation| {
        let factors = if op.uses_factors() { Factor::ALL } else { &[Factor::One] };
        factors.iter().flat_map(move |&src| factors.iter().map(move |&dst| Equation::new(src, dst, op)))
    };
    Operation::ALL.iter().copied().flat_map(of).collect()
});

static ALPHA_ROWS: LazyLock<Vec<Equation>> = LazyLock::new(|| {
    let is_allowed = |factor: Factor| factor.alpha_twin() == factor && factor != Factor::SrcAlphaSat;
    COLOR_ROWS.iter().copied().filter(|row| is_allowed(row.src) && is_allowed(row.dst)).collect()
});

/// A state, and how near it comes on the pixels of the node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub blend: Blend,
    pub space: BlendSpace,
    /// In bytes, over the colour channels.
    pub mean_error: f32,
    pub largest_error: u8,
    /// The share of the pixels that are off by more than 1.
    pub differing: f32,
}

impl Match {
    /// Every byte is right to within 1.
    pub fn is_exact(&self) -> bool {
        self.largest_error <= TOLERANCE
    }

    /// Exact, or off by no more than a few layers' rounding on another device or in a paint program.
    pub fn is_faithful(&self) -> bool {
        self.is_exact() || (self.largest_error <= 4 && self.mean_error < 1.0)
    }
}

pub(super) struct Search<'a> {
    /// The scene's own space first.
    pub trials: &'a [Trial],
    /// The pixels that count. There is at least one.
    pub pixels: Vec<usize>,
    /// It gives the constant, and the alpha row where that makes no difference.
    pub current: Blend,
    /// It wins among equals, after the presets.
    pub favourite: Option<Blend>,
}

/// A state, and which trial it is in.
type Entrant = (Blend, usize);

impl Search<'_> {
    /// The best first, and only the most ordinary of equals.
    pub fn run(mut self, loading: &Loading) -> Result<Vec<Match>, AssetError> {
        // In a fixed order, so that the same question gets the same answer.
        fastrand::Rng::with_seed(0).shuffle(&mut self.pixels);
        let mut few = self.trials[0].varied(&self.pixels, SIFTING_PIXELS);
        let mut heat = [&few, &self.pixels[..self.pixels.len().min(HEAT_PIXELS)]].concat();
        let known = Preset::ALL.iter().map(|preset| preset.blend()).chain([self.current]).chain(self.favourite);
        let mut entrants: Vec<Entrant> =
            known.flat_map(|blend| (0..self.trials.len()).map(move |at| (blend, at))).collect();
        let ways: Vec<_> = (0..self.trials.len()).flat_map(|trial| [(trial, false), (trial, true)]).collect();
        let mut ranked: Vec<(Entrant, Score)> = Vec::new();
        for round in 0..ROUNDS {
            loading.advance(round as f32 / ROUNDS as f32)?;
            let sift = |&(trial, premultiply): &(usize, bool)| {
                let sieve = Sieve { trial: &self.trials[trial], pixels: &few, current: self.current, premultiply };
                sieve.sift(round > 0).into_iter().map(move |blend| (blend, trial))
            };
            entrants.par_extend(ways.par_iter().flat_map_iter(sift));
            entrants = self.finalists(self.rank(&entrants, &heat));
            let cost_before = ranked.first().map(|(_, score)| score.cost);
            ranked = self.rank(&entrants, &self.pixels);
            let ((blend, trial), best) = ranked[0];
            if best.cost == 0 || cost_before.is_some_and(|before| best.cost >= before) {
                break;
            }
            let costs = self.trials[trial].outcomes(blend, &self.pixels).map(|(got, wanted)| cost(got, wanted));
            let mut faults: Vec<_> = costs.zip(self.pixels.iter().copied()).collect();
            faults.sort_by_key(|&(cost, _)| std::cmp::Reverse(cost));
            let worst = faults.iter().take(SIFTING_PIXELS / 4).map(|&(_, pixel)| pixel);
            heat.extend(worst.clone());
            few.splice(..0, worst);
        }
        let (count, mut met) = (self.pixels.len(), HashSet::default());
        ranked.retain(|&((_, trial), score)| met.insert((trial, grade(score, count))));
        let describe = |((blend, trial), score): (Entrant, Score)| Match {
            blend,
            space: self.trials[trial].settings.blend_space,
            mean_error: score.mean_error(count),
            largest_error: score.largest,
            differing: score.differing as f32 / count as f32,
        };
        Ok(ranked.into_iter().map(describe).collect())
    }

    /// Sorts, and keeps only the most ordinary of those that give the same bytes.
    fn rank(&self, entrants: &[Entrant], pixels: &[usize]) -> Vec<(Entrant, Score)> {
        let mut met = HashSet::default();
        let distinct: Vec<Entrant> = entrants.iter().copied().filter(|&entrant| met.insert(entrant)).collect();
        let score = |(blend, trial): Entrant| ((blend, trial), self.trials[trial].score(blend, pixels));
        let mut ranked: Vec<_> = distinct.into_par_iter().map(score).collect();
        ranked.sort_by_cached_key(|&((blend, trial), score)| {
            let oddness =
                (blend.preset().is_none(), trial, Some(blend) != self.favourite, blend.write != WriteMask::ALL);
            (grade(score, pixels.len()), self.trials[trial].elsewhere, oddness, score.cost, score.total)
        });
        let mut met = HashSet::default();
        ranked.retain(|(_, score)| met.insert(score.fingerprint));
        ranked
    }

    /// The best, with the best preset and the best in the scene's own space however they did.
    fn finalists(&self, ranked: Vec<(Entrant, Score)>) -> Vec<Entrant> {
        let all = || ranked.iter().map(|(entrant, _)| *entrant);
        let preset = all().find(|(blend, _)| blend.preset().is_some());
        all().take(FINALISTS).chain(preset).chain(all().find(|&(_, trial)| trial == 0)).collect()
    }
}

/// The mean error in tenths of a byte; none if exact. States of one grade are equals, as only rounding parts them.
fn grade(score: Score, pixels: usize) -> Option<u64> {
    (score.cost > 0).then(|| (score.mean_error(pixels) * 10.0).round() as u64)
}

/// The states of one space that do or do not premultiply, on a few pixels.
struct Sieve<'a> {
    trial: &'a Trial,
    pixels: &'a [usize],
    current: Blend,
    premultiply: bool,
}

impl Sieve<'_> {
    fn sift(&self, is_thorough: bool) -> Vec<Blend> {
        let start = Blend { premultiply: self.premultiply, write: WriteMask::ALL, ..self.current };
        let shows_alpha = self.trial.shows_alpha();
        let alpha_rows = if shows_alpha { &ALPHA_ROWS[..] } else { std::slice::from_ref(&start.alpha) };
        let masks = [Some(WriteMask::ALL), self.mask(start, alpha_rows)];
        let mut sifted = Vec::new();
        for start in masks.into_iter().flatten().map(|write| Blend { write, ..start }) {
            let colors_for = |blend: Blend| COLOR_ROWS.iter().map(move |&color| Blend { color, ..blend });
            let best = self.best(colors_for(start));
            if !shows_alpha {
                sifted.extend(best.iter().map(|blend| with_color_row(*blend, blend.color, blend.premultiply)));
                continue;
            }
            let with_alpha = self.best(alpha_rows.iter().map(|&alpha| Blend { alpha, ..best[0] }));
            sifted.extend(self.best(colors_for(with_alpha[0])).into_iter().chain(with_alpha));
            // One row at a time can miss a pair of rows that only work together.
            if is_thorough {
                let all = alpha_rows.iter().flat_map(|&alpha| colors_for(Blend { alpha, ..start }));
                sifted.extend(all.filter(|&blend| self.trial.cost_below(1, blend, self.pixels).is_some()).take(SIFTED));
            }
        }
        sifted
    }

    /// Leaves out the colour channels that are right when left alone, if only some are.
    fn mask(&self, start: Blend, alpha_rows: &[Equation]) -> Option<WriteMask> {
        let is_right = |channel: usize, alpha| {
            let blend = Blend { alpha, write: WriteMask([false, false, false, true]), ..start };
            self.trial
                .outcomes(blend, self.pixels)
                .all(|(got, wanted)| got.0[channel].abs_diff(wanted.0[channel]) <= TOLERANCE)
        };
        let [red, green, blue] = [0, 1, 2].map(|channel| !alpha_rows.iter().any(|&alpha| is_right(channel, alpha)));
        (red != green || green != blue).then_some(WriteMask([red, green, blue, true]))
    }

    /// The cheapest first; the earlier among equals.
    fn best(&self, blends: impl Iterator<Item = Blend>) -> Vec<Blend> {
        let mut best: Vec<(u64, Blend)> = Vec::new();
        for blend in blends {
            let limit = best.get(SIFTED - 1).map_or(u64::MAX, |&(cost, _)| cost);
            if let Some(cost) = self.trial.cost_below(limit, blend, self.pixels) {
                best.insert(best.partition_point(|&(other, _)| other <= cost), (cost, blend));
                best.truncate(SIFTED);
            }
        }
        best.into_iter().map(|(_, blend)| blend).collect()
    }
}

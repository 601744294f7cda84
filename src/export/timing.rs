use foldhash::HashSet;

use super::ExportError;
use crate::assets::{Assets, Sheet, SheetSource};
use crate::scene::{NodeKey, Scene};

/// The moments that an export shows: from `start` up to, but not including, `end`, so that a loop has no doubled frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub start: f64,
    pub end: f64,
    pub fps: f64,
}

impl Timing {
    pub const RATES: std::ops::RangeInclusive<f64> = 0.1..=1000.0;
    /// A GIF's delays are hundredths of a second, and viewers slow a delay of one down to ten.
    pub const MAX_GIF_RATE: f64 = 50.0;
    const MOTION_RATE: f64 = 30.0;
    const LONGEST_TURN: f64 = 10.0;

    /// Once through the longest animation among `keys`, at a rate that catches every frame. Still nodes give one frame.
    pub fn natural(scene: &Scene, keys: impl Iterator<Item = NodeKey>, assets: &mut Assets) -> Self {
        let (mut end, mut fps) = (0.0f64, 0.0f64);
        let mut seen = HashSet::default();
        for node in keys.map(|key| &scene[key]) {
            if node.has_motion() {
                let rates = node.spin_rate.to_array().into_iter().chain(node.orbit_rate.to_array());
                let slowest = rates.filter(|&rate| rate != 0.0).map(f32::abs).fold(f32::MAX, f32::min);
                (end, fps) = (end.max(Self::LONGEST_TURN.min(360.0 / f64::from(slowest))), fps.max(Self::MOTION_RATE));
            }
            if let Some((sprite, play)) = node.content.sprite().and_then(|it| Some((it, it.play.as_deref()?)))
                && let cells = sprite.grid.as_deref().map(|grid| (grid.columns, grid.rows, grid.count))
                && let pace = (play.fps.map(f32::to_bits), play.speed.to_bits(), play.repeat as u8)
                && seen.insert((&sprite.image, sprite.sequence, &play.clip, cells, pace))
                && let Some(Ok(sheet)) = assets.sheet(SheetSource::of(sprite))
                && let Ok(playlist) = sheet.playlist(sprite)
                && let Some((seconds, rate)) = playlist.cycle_seconds().zip(playlist.peak_rate())
            {
                (end, fps) = (end.max(seconds), fps.max(rate));
            }
        }
        let fps = if fps > 0.0 { fps.clamp(*Self::RATES.start(), Self::MAX_GIF_RATE) } else { Self::MOTION_RATE };
        Self { start: 0.0, end: end.max(1.0 / fps), fps }
    }

    pub fn frames(self) -> usize {
        // An end that was rounded to milliseconds must not add a frame.
        const SLACK: f64 = 0.03;
        ((self.end - self.start) * self.fps - SLACK).ceil().max(1.0) as usize
    }

    pub fn check(self) -> Result<(), ExportError> {
        let refuse = |why: String| Err(ExportError::Refused(why));
        if !Self::RATES.contains(&self.fps) {
            refuse(format!("the frame rate must be from {} to {}", Self::RATES.start(), Self::RATES.end()))
        } else if self.end <= self.start {
            refuse(format!("the end, {} s, must come after the start, {} s", self.end, self.start))
        } else if self.frames() > Sheet::MAX_FRAMES {
            refuse(format!("{} frames are over the limit of {}", self.frames(), Sheet::MAX_FRAMES))
        } else {
            Ok(())
        }
    }

    pub(super) fn time_of(self, frame: usize) -> f64 {
        self.start + frame as f64 / self.fps
    }

    /// How many ticks a frame lasts. Each starts on the last tick before its time, so that rounding never adds up.
    pub(super) fn ticks_in(self, frame: usize, ticks_per_second: u32) -> u32 {
        let start = |frame: usize| (frame as f64 * f64::from(ticks_per_second) / self.fps + 1e-3) as u32;
        start(frame + 1) - start(frame)
    }
}

//! Which frame shows when.

use super::{Frame, FrameList, Sheet, nearest};
use crate::scene::{Play, Repeat, Sprite};

/// The millisecond at which each of a run of frames ends.
#[derive(Debug)]
pub struct Timeline(Vec<i64>);

impl Timeline {
    pub fn new<'a>(frames: impl Iterator<Item = &'a Frame>) -> Self {
        let mut end = 0;
        let ends = frames.map(|frame| {
            end += i64::from(frame.milliseconds);
            end
        });
        Self(ends.collect())
    }
}

/// Time in whole ticks, so that where one step ends and the next starts is exact.
#[derive(Clone, Copy, Debug)]
enum Ticks<'a> {
    /// A tick is a step.
    Even { per_second: f64 },
    /// A tick is a millisecond.
    Timed(&'a Timeline),
}

/// The steps of one pass through a sprite's clip, or through all its frames if it names none. Never empty.
#[derive(Clone, Copy, Debug)]
pub struct Playlist<'a> {
    frames: FrameList<'a>,
    clip: Option<&'a [usize]>,
    ticks: Ticks<'a>,
    pace: Pace<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Pace<'a> {
    Still { step: usize },
    Playing(&'a Play),
}

impl<'a> Playlist<'a> {
    pub(super) fn new(sheet: &'a Sheet, sprite: &'a Sprite) -> Result<Self, String> {
        let frames = sheet.frame_list(sprite)?;
        let play = sprite.play.as_deref();
        let pace = match (play, &sprite.frame) {
            (Some(play), _) => Pace::Playing(play),
            (None, Some(name)) => Pace::Still { step: frames.number_of(name)? },
            (None, None) => Pace::Still { step: 0 },
        };
        let (clip, timeline) = match play.and_then(|play| play.clip.as_ref()) {
            None => (None, &sheet.timeline),
            Some(name) if sprite.grid.is_some() => return Err(format!("there is no clip {name:?}; a grid has none")),
            Some(name) => {
                let &number = sheet.clip_numbers.get(name).ok_or_else(|| unknown_clip(sheet, name))?;
                (Some(&sheet.clips[number].frames[..]), &sheet.clip_timelines[number])
            }
        };
        let ticks = match play.and_then(|play| play.fps) {
            Some(fps) => Ticks::Even { per_second: fps.into() },
            None if sprite.grid.is_some() => {
                Ticks::Even { per_second: 1000.0 / f64::from(Frame::DEFAULT_MILLISECONDS) }
            }
            None => Ticks::Timed(timeline),
        };
        Ok(Self { frames, clip, ticks, pace })
    }

    pub fn step_count(&self) -> usize {
        self.clip.map_or(self.frames.count(), <[usize]>::len)
    }

    /// Which of the [`FrameList`]'s frames a step shows; the last step's if there are fewer.
    pub fn frame_number(&self, step: usize) -> usize {
        let step = step.min(self.step_count() - 1);
        self.clip.map_or(step, |clip| clip[step])
    }

    /// A step's frame, before the sprite's region is applied.
    pub fn frame(&self, step: usize) -> Frame {
        self.frames.frame(self.frame_number(step))
    }

    /// The step that shows at a time of the scene.
    pub fn step_at(&self, seconds: f64) -> usize {
        let play = match self.pace {
            Pace::Still { step } => return step,
            Pace::Playing(play) => play,
        };
        let total = self.total_ticks();
        let elapsed = self.elapsed_ticks(play, seconds);
        let backwards = play.speed < 0.0;
        let tick = match play.repeat {
            Repeat::Loop => elapsed.rem_euclid(total),
            Repeat::Once => elapsed.clamp(0, total - 1),
            Repeat::PingPong => {
                let turning_step = if backwards { 0 } else { self.step_count() - 1 };
                let tick = elapsed.rem_euclid(self.round_trip_ticks());
                if tick < total { tick } else { 2 * total - self.ticks_in(turning_step) - 1 - tick }
            }
        };
        let tick = if backwards { total - 1 - tick } else { tick };
        match self.ticks {
            Ticks::Even { .. } => tick as usize,
            Ticks::Timed(Timeline(ends)) => ends.partition_point(|&end| end <= tick),
        }
    }

    /// The nearest time after `seconds`, or before it, at which another step shows.
    pub fn next_change(&self, seconds: f64, forwards: bool) -> Option<f64> {
        /// Over a minute of one frame.
        const MAX_TICKS: u32 = 1 << 16;
        let Pace::Playing(play) = self.pace else { return None };
        let tick = if forwards { 1.0 } else { -1.0 } / (self.ticks_per_second() * f64::from(play.speed.abs()));
        let mut times = (1..=MAX_TICKS).map(|ticks| seconds + tick * f64::from(ticks));
        times.find(|&time| time.is_finite() && self.step_at(time) != self.step_at(seconds))
    }

    /// The frames a second that catch even the shortest step; none if it stands still.
    pub fn peak_rate(&self) -> Option<f64> {
        let Pace::Playing(play) = self.pace else { return None };
        let shortest = match self.ticks {
            Ticks::Even { .. } => 1,
            Ticks::Timed(_) => (0..self.step_count()).map(|step| self.ticks_in(step)).min()?,
        };
        (play.speed != 0.0).then(|| self.ticks_per_second() * f64::from(play.speed.abs()) / shortest as f64)
    }

    /// The length of one pass at speed 1.
    pub fn clip_seconds(&self) -> f64 {
        self.total_ticks() as f64 / self.ticks_per_second()
    }

    /// The scene's seconds until the sprite has shown all that it will, or `None` if it stands still.
    pub fn cycle_seconds(&self) -> Option<f64> {
        let Pace::Playing(play) = self.pace else { return None };
        let ticks = if play.repeat == Repeat::PingPong { self.round_trip_ticks() } else { self.total_ticks() };
        (play.speed != 0.0).then(|| ticks as f64 / self.ticks_per_second() / f64::from(play.speed.abs()))
    }

    /// Rounds down, except for a time that falls short of a tick only because 0.7 or 1/3 has no exact float.
    fn elapsed_ticks(&self, play: &Play, seconds: f64) -> i64 {
        let offset = f64::from(play.offset) * self.ticks_per_second();
        let played = seconds * f64::from(play.speed.abs()) * self.ticks_per_second();
        let float_error = (offset.abs() + played.abs()) * 2.0 * f64::from(f32::EPSILON);
        (offset + played + float_error.min(0.5)).floor() as i64
    }

    fn ticks_per_second(&self) -> f64 {
        match self.ticks {
            Ticks::Even { per_second } => per_second,
            Ticks::Timed(_) => 1000.0,
        }
    }

    /// The ticks that the first `steps` steps take.
    fn ticks_before(&self, steps: usize) -> i64 {
        match self.ticks {
            Ticks::Even { .. } => steps as i64,
            Ticks::Timed(Timeline(ends)) => ends[..steps].last().copied().unwrap_or(0),
        }
    }

    fn ticks_in(&self, step: usize) -> i64 {
        self.ticks_before(step + 1) - self.ticks_before(step)
    }

    fn total_ticks(&self) -> i64 {
        self.ticks_before(self.step_count())
    }

    /// There and back, with the steps at the ends shown once.
    fn round_trip_ticks(&self) -> i64 {
        let total = self.total_ticks();
        total.max(2 * total - self.ticks_in(0) - self.ticks_in(self.step_count() - 1))
    }
}

fn unknown_clip(sheet: &Sheet, name: &str) -> String {
    match nearest(name, sheet.clips.iter().map(|clip| &clip.name)) {
        Some(nearest) => format!("there is no clip {name:?}; the nearest is {nearest:?}"),
        None => format!("there is no clip {name:?}; the file has none"),
    }
}

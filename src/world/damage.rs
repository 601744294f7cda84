use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Ball, DrawId};

/// Names one state of one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp(u64);

impl Default for Stamp {
    /// One that no other state has.
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What one update derived again, and so what a copy on the GPU must replace.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Damage {
    /// Runs of [`NodeKey::index`](crate::scene::NodeKey::index).
    pub matrices: Vec<Range<usize>>,
    /// Draws that are new or changed. Some may be gone since.
    pub draws: Vec<DrawId>,
    /// The draw list changed.
    pub order: bool,
    /// Outside these, the picture is as it was.
    pub balls: Vec<Ball>,
}

impl Damage {
    /// Going through more would cost about as much as drawing everything.
    const MOST_BALLS: usize = 4096;

    /// Tells whether more are still of interest.
    pub(super) fn note_ball(&mut self, ball: Ball) -> bool {
        if self.balls.len() <= Self::MOST_BALLS && !ball.is_nowhere() {
            self.balls.push(if self.balls.len() == Self::MOST_BALLS { Ball::EVERYWHERE } else { ball });
        }
        self.balls.len() <= Self::MOST_BALLS
    }

    #[inline]
    pub(super) fn note_matrix(&mut self, index: usize) {
        match self.matrices.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => self.matrices.push(index..index + 1),
        }
    }
}

/// The last few updates, so that any number of readers can catch up, each at its own pace.
#[derive(Clone, Debug, Default)]
pub(super) struct DamageLog {
    pub now: Stamp,
    /// Each with the state that it started from.
    recent: VecDeque<(Stamp, Damage)>,
}

impl DamageLog {
    const KEPT: usize = 6;

    pub(super) fn push(&mut self, damage: Damage) {
        if damage != Damage::default() {
            self.recent.push_back((std::mem::take(&mut self.now), damage));
            self.recent.drain(..self.recent.len().saturating_sub(Self::KEPT));
        }
    }

    pub(super) fn since(&self, stamp: Stamp) -> Option<impl Iterator<Item = &Damage> + Clone> {
        let from_now = (stamp == self.now).then_some(self.recent.len());
        let first = from_now.or_else(|| self.recent.iter().position(|(from, _)| *from == stamp))?;
        Some(self.recent.range(first..).map(|(_, damage)| damage))
    }
}

//! Nodes are read and written a few hundred at a time, on every core.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::FormatError;

/// Enough to outweigh the cost of a task, few enough to stay in the cache.
pub(super) const NODES_PER_RUN: usize = 512;

/// Is told how far the work is, from 0 to 1, and answers whether to go on.
pub type Progress<'a> = &'a (dyn Fn(f32) -> bool + Sync);

/// For work that nobody watches or stops.
pub const UNWATCHED: Progress = &|_| true;

/// The results of `work(0)` to `work(count - 1)`.
pub(super) fn each_run<T: Send>(
    count: usize,
    progress: Progress,
    work: impl Fn(usize) -> T + Sync,
) -> Result<Vec<T>, FormatError> {
    let begun = AtomicUsize::new(0);
    let run = |index| progress(begun.fetch_add(1, Ordering::Relaxed) as f32 / count as f32).then(|| work(index));
    let results: Option<_> = (0..count).into_par_iter().map(run).collect();
    results.ok_or_else(|| FormatError::new("stopped before the end"))
}

//! Fewer draw calls for a list whose neighbours keep differing in state.
//!
//! Two draws that share no pixel give the same picture in either order. So a draw may join any earlier batch of its
//! state, as long as nothing between the two comes near it on screen.

use glam::UVec2;

use super::Area;
use super::batch::{Batch, Pass, Preparations, Prepared, Primitive};
use crate::world::{DrawId, Sight, Step, World};

/// Below this, the calls cost less than saving them does.
const FEWEST_CALLS: usize = 1000;
/// A draw that touches more cells is taken to touch them all.
const MOST_CELLS: u32 = 256;

pub(super) fn is_worthwhile(passes: &[Pass]) -> bool {
    passes.iter().map(|pass| pass.batches.len().saturating_sub(2)).sum::<usize>() > FEWEST_CALLS
}

/// The screen in cells, each with the last batch that draws there.
struct Cells {
    area: Area,
    /// A cell's side is 2 to the power of this.
    shift: u32,
    columns: usize,
    latest: Vec<u32>,
    /// No draw may join a batch before this one.
    floor: u32,
}

impl Cells {
    fn over(area: Area) -> Self {
        let shift = (area.size().max_element() / 256).max(8).next_power_of_two().ilog2();
        let UVec2 { x: columns, y: rows } = (area.size() >> shift) + 1;
        Self { area, shift, columns: columns as usize, latest: vec![0; (columns * rows) as usize], floor: 0 }
    }

    /// Gives `choose` the earliest batch that a draw over `pixels` may join, and notes the one that it takes.
    #[inline]
    fn place(&mut self, pixels: Area, last_batch: u32, choose: impl FnOnce(u32) -> u32) -> u32 {
        let [first, last] = [pixels.from, pixels.to - 1].map(|pixel| (pixel - self.area.from) >> self.shift);
        if (last - first + 1).element_product() > MOST_CELLS {
            self.floor = choose(last_batch.max(self.floor));
            return self.floor;
        }
        let columns = self.columns;
        let rows = (first.y..last.y + 1).map(|y| y as usize * columns);
        let runs = rows.map(|row| row + first.x as usize..row + last.x as usize + 1);
        let latest = |earliest: u32, run: std::ops::Range<usize>| {
            self.latest[run].iter().fold(earliest, |most: u32, &batch| most.max(batch))
        };
        let batch = choose(runs.clone().fold(self.floor, latest));
        runs.for_each(|run| self.latest[run].iter_mut().for_each(|latest| *latest = batch));
        batch
    }
}

/// Another order of draws, and the passes over it, that give the same pixels in `area` as `passes` over `steps`.
pub(super) fn regroup(
    world: &World,
    prepared: &Preparations,
    (steps, passes): (&[Step], &[Pass]),
    sight: &Sight,
    area: Area,
) -> (Vec<DrawId>, Vec<Pass>) {
    let mut cells = Cells::over(area);
    // Of all passes together, so that the cells never need clearing. Until the end, each one's range is its length.
    let mut batches: Vec<Batch> = Vec::new();
    let mut batches_by_preparation = vec![Vec::<u32>::new(); prepared.distinct()];
    let (mut placed, mut starts) = (Vec::with_capacity(steps.len()), Vec::new());
    for pass in passes {
        cells.floor = batches.len() as u32;
        starts.push(batches.len());
        for id in steps[pass.steps()].iter().map(|step| step.id()) {
            let Some(&Prepared { state, general_sampling, .. }) = prepared.get(id) else { continue };
            let pixels = match state.fixed.primitive {
                Primitive::Target => Some(area),
                _ => sight.box_round(world.ball(world[id].node)).map(|corners| area.touched_by(corners)),
            };
            let Some(pixels) = pixels.filter(|pixels| !pixels.is_empty()) else { continue };
            let (kin, next) = (&mut batches_by_preparation[prepared.number(id)], batches.len() as u32);
            let batch = cells.place(pixels, next.saturating_sub(1), |earliest| {
                kin.get(kin.partition_point(|&batch| batch < earliest)).copied().unwrap_or(next)
            });
            if batch == next {
                kin.push(next);
                batches.push(Batch { state, general_sampling, steps: 0..0 });
            }
            batches[batch as usize].steps.end += 1;
            placed.push((id, batch));
        }
    }

    let mut start = 0;
    for batch in &mut batches {
        (start, batch.steps) = (start + batch.steps.end, start..start);
    }
    let mut order = vec![DrawId::from_index(0); placed.len()];
    for (id, batch) in placed {
        let end = &mut batches[batch as usize].steps.end;
        order[*end as usize] = id;
        *end += 1;
    }
    let own = |(pass, &start): (&Pass, &usize)| Pass { batches: batches.split_off(start), ..*pass };
    let mut regrouped: Vec<Pass> = passes.iter().zip(&starts).rev().map(own).collect();
    regrouped.reverse();
    (order, regrouped)
}

//! Fewer draw calls for a list whose neighbours keep differing in state.
//!
//! Two draws that share no pixel give the same picture in either order. So a draw may join any earlier batch of its
//! state, as long as nothing between the two comes near it on screen.

use glam::{U16Vec2, UVec2, Vec2};
use rayon::prelude::*;

use super::Area;
use super::batch::{Batch, Pass, Preparations};
use crate::world::{Draw, DrawId, Geometry, Sight, Step, World};

/// Below this, the calls cost less than saving them does.
const FEWEST_CALLS: usize = 1000;
/// A draw that touches more cells is taken to touch them all.
const MOST_CELLS: usize = 256;

pub(super) fn is_worthwhile(passes: &[Pass]) -> bool {
    passes.iter().map(|pass| pass.batches.len().saturating_sub(2)).sum::<usize>() > FEWEST_CALLS
}

/// The screen in square cells.
#[derive(Clone, Copy)]
struct Grid {
    area: Area,
    /// A cell's side is 2 to the power of this.
    shift: u32,
    size: UVec2,
}

/// The first and last cell of a rectangle.
type Span = [U16Vec2; 2];

impl Grid {
    fn over(area: Area) -> Self {
        let shift = (area.size().max_element() / 128).max(16).next_power_of_two().ilog2();
        Self { area, shift, size: (area.size() >> shift) + 1 }
    }

    fn cells_under(self, corners: [Vec2; 2]) -> Option<Span> {
        let Area { from, to } = Some(self.area.touched_by(corners)).filter(|pixels| !pixels.is_empty())?;
        Some([from, to - 1].map(|pixel| ((pixel - self.area.from) >> self.shift).as_u16vec2()))
    }
}

/// The last batch that draws in each cell.
struct Cells {
    columns: usize,
    latest: Vec<u32>,
    /// No draw may join a batch before this one.
    floor: u32,
}

impl Cells {
    /// Gives `choose` the earliest batch that a draw over `span` may join, and notes the one that it takes.
    #[inline]
    fn place(&mut self, span: Span, last_batch: u32, choose: impl FnOnce(u32) -> u32) -> u32 {
        let ([first, last], columns) = (span.map(|cell| cell.as_usizevec2()), self.columns);
        let size = last - first + 1;
        if size.max_element() <= 2 {
            // Most draws of a crowded scene are this small, and a loop of unknown length would be mispredicted.
            let corners = [first, last, first.with_x(last.x), last.with_x(first.x)];
            self.place_in(corners.map(|cell| cell.y * columns + cell.x).into_iter(), choose)
        } else if size.element_product() <= MOST_CELLS {
            self.place_in((first.y..=last.y).flat_map(|y| y * columns + first.x..=y * columns + last.x), choose)
        } else {
            self.floor = choose(last_batch.max(self.floor));
            self.floor
        }
    }

    #[inline]
    fn place_in(&mut self, cells: impl Iterator<Item = usize> + Clone, choose: impl FnOnce(u32) -> u32) -> u32 {
        let batch = choose(cells.clone().fold(self.floor, |earliest, cell| earliest.max(self.latest[cell])));
        cells.for_each(|cell| self.latest[cell] = batch);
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
    let grid = Grid::over(area);
    let span_of = |step: &Step| match &world[step.id()] {
        Draw { geometry: Geometry::Target, .. } => grid.cells_under(area.corners()),
        draw => grid.cells_under(sight.box_round(world.ball(draw.node))?),
    };
    let spans: Vec<_> = steps.par_iter().with_min_len(4096).map(span_of).collect();
    let latest = vec![0; grid.size.element_product() as usize];
    let mut cells = Cells { columns: grid.size.x as usize, latest, floor: 0 };
    // Of all passes together, so that the cells never need clearing. Until the end, each one's range is its length.
    let mut batches: Vec<Batch> = Vec::new();
    let mut batches_by_preparation = vec![Vec::<u32>::new(); prepared.distinct()];
    let (mut placed, mut starts) = (Vec::with_capacity(steps.len()), Vec::new());
    for pass in passes {
        cells.floor = batches.len() as u32;
        starts.push(batches.len());
        for (id, span) in pass.steps().filter_map(|step| Some((steps[step].id(), spans[step]?))) {
            let Some(prepared_as) = prepared.get(id) else { continue };
            let (kin, next) = (&mut batches_by_preparation[prepared.number(id)], batches.len() as u32);
            let batch = cells.place(span, next.saturating_sub(1), |earliest| {
                kin.get(kin.partition_point(|&batch| batch < earliest)).copied().unwrap_or(next)
            });
            if batch == next {
                kin.push(next);
                batches.push(Batch {
                    state: prepared_as.state,
                    general_sampling: prepared_as.general_sampling,
                    steps: 0..0,
                });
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

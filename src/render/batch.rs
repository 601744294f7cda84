//! Neighbours in the draw list that need the same GPU state become one draw call.

use std::ops::Range;

use crate::assets::AssetId;
use crate::scene::{Blend, Cull};
use crate::world::{Draw, DrawId, Geometry, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Primitive {
    Quad,
    Triangles,
    Lines,
    Target,
}

/// The part of a draw's state that a pipeline holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fixed {
    pub primitive: Primitive,
    /// Normalised, and without `premultiply`, which the shader does.
    pub blend: Blend,
    pub cull: Cull,
    pub mirrored: bool,
    pub depth_test: bool,
    pub depth_write: bool,
}

/// All that two draws must have in common to share a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub fixed: Fixed,
    pub page: u32,
    pub part: Option<(AssetId, u32)>,
}

impl State {
    pub(super) fn new(draw: &Draw, page: usize, mirrored: bool) -> Self {
        let (primitive, part) = match &draw.geometry {
            Geometry::Quad { .. } => (Primitive::Quad, None),
            Geometry::Part { model, part, lines: false, .. } => (Primitive::Triangles, Some((model.id(), *part))),
            Geometry::Part { model, part, lines: true, .. } => (Primitive::Lines, Some((model.id(), *part))),
            Geometry::Target => (Primitive::Target, None),
        };
        let fixed = Fixed {
            primitive,
            blend: Blend { premultiply: false, ..draw.gpu_blend().normalized() },
            cull: draw.cull,
            mirrored: mirrored && primitive == Primitive::Triangles,
            depth_test: draw.depth_test,
            depth_write: draw.depth_write,
        };
        Self { fixed, page: page as u32, part }
    }
}

/// What the renderer remembers of each draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Prepared {
    pub state: State,
    pub general_sampling: bool,
    /// Depth is cleared between layers, which may end a batch.
    pub layer: i32,
}

/// Each draw's [`Prepared`]. A scene has few different ones, so a draw holds only a number.
#[derive(Default)]
pub(super) struct Preparations {
    by_draw: Vec<u32>,
    distinct: Vec<Prepared>,
    numbers: foldhash::HashMap<Prepared, u32>,
    latest: u32,
}

impl Preparations {
    pub(super) fn resize(&mut self, draws: usize) {
        self.by_draw.resize(draws, u32::MAX);
    }

    pub(super) fn get(&self, id: DrawId) -> Option<&Prepared> {
        self.distinct.get(self.number(id))
    }

    /// The same for draws that are prepared alike, and below [`Self::distinct`].
    pub(super) fn number(&self, id: DrawId) -> usize {
        self.by_draw[id.index()] as usize
    }

    pub(super) fn distinct(&self) -> usize {
        self.distinct.len()
    }

    pub(super) fn may_write_depth(&self) -> bool {
        self.distinct.iter().any(|prepared| prepared.state.fixed.depth_write)
    }

    /// Tells whether that changed it.
    pub(super) fn set(&mut self, id: DrawId, prepared: Prepared) -> bool {
        if self.get(id) == Some(&prepared) {
            return false;
        }
        if self.distinct.get(self.latest as usize) != Some(&prepared) {
            self.latest = *self.numbers.entry(prepared).or_insert_with(|| {
                self.distinct.push(prepared);
                self.distinct.len() as u32 - 1
            });
        }
        self.by_draw[id.index()] = self.latest;
        true
    }

    /// Most of what it holds is no longer any draw's.
    pub(super) fn is_bloated(&self) -> bool {
        self.distinct.len() > 2 * self.by_draw.len() + 10_000
    }
}

#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub state: State,
    pub general_sampling: bool,
    /// Into the list that was planned.
    pub steps: Range<u32>,
}

/// Batches that go into one surface with no clear between them.
#[derive(Clone, Debug)]
pub(super) struct Pass {
    /// How many render-target groups it is inside.
    pub nesting: usize,
    pub clears_color: bool,
    /// None while nothing in this layer has written depth, so that a flat scene never pays for a depth buffer.
    pub depth: Option<Depth>,
    pub batches: Vec<Batch>,
}

impl Pass {
    pub(super) fn steps(&self) -> Range<usize> {
        let ends = self.batches.first().zip(self.batches.last());
        ends.map_or(0..0, |(first, last)| first.steps.start as usize..last.steps.end as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    Cleared,
    Kept,
}

pub(super) fn plan(steps: &[Step], prepared: &Preparations) -> Vec<Pass> {
    let start = |nesting, clears_color, depth| Pass { nesting, clears_color, depth, batches: Vec::new() };
    let mut passes = Vec::new();
    let mut pass = start(0, true, None);
    // For each open surface, the layer whose depth its buffer holds.
    let mut depth_layers: Vec<Option<i32>> = vec![None];
    let mut previous = None;
    for (index, step) in (0..).zip(steps) {
        let number = prepared.number(step.id());
        if previous == Some(number)
            && let Some(batch) = pass.batches.last_mut()
        {
            batch.steps.end = index + 1;
            continue;
        }
        let Some(&Prepared { state, general_sampling, layer }) = prepared.get(step.id()) else { continue };
        previous = (state.fixed.primitive != Primitive::Target).then_some(number);
        if matches!(step, Step::Open(_)) {
            passes.push(std::mem::replace(&mut pass, start(depth_layers.len(), true, None)));
            depth_layers.push(None);
            continue;
        }
        let closes_group = state.fixed.primitive == Primitive::Target;
        depth_layers.truncate(depth_layers.len() - usize::from(closes_group));
        let nesting = depth_layers.len() - 1;
        let depth = match depth_layers[nesting] {
            Some(held) if held == layer => Some(Depth::Kept),
            _ => state.fixed.depth_write.then_some(Depth::Cleared),
        };
        depth_layers[nesting] = depth.map(|_| layer);
        if closes_group || depth == Some(Depth::Cleared) || depth.is_some() != pass.depth.is_some() {
            if pass.batches.is_empty() && !closes_group {
                pass.depth = depth;
            } else {
                passes.push(std::mem::replace(&mut pass, start(nesting, false, depth)));
            }
        }
        match pass.batches.last_mut() {
            Some(batch) if batch.state == state => {
                batch.steps.end = index + 1;
                batch.general_sampling |= general_sampling;
            }
            _ => pass.batches.push(Batch { state, general_sampling, steps: index..index + 1 }),
        }
    }
    passes.push(pass);
    passes
}

//! The one total order in which things are drawn.

use std::iter::successors;

use rayon::slice::ParallelSliceMut;
use smallvec::SmallVec;

use super::{Draw, DrawId, Geometry, World};
use crate::scene::{NodeKey, Scene};

/// One entry of the draw list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A render-target group starts on a clear target. The steps up to its own [`Step::Draw`] go into that.
    Open(DrawId),
    Draw(DrawId),
}

impl Step {
    pub fn id(self) -> DrawId {
        let (Self::Open(id) | Self::Draw(id)) = self;
        id
    }
}

/// Why a draw comes where it does among those that share its target: the fields, in order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey {
    /// Low first.
    pub layer: i32,
    /// Whatever writes depth comes first.
    pub leaves_depth: bool,
    /// Far first. It grows as the rounded view-space z of the node's origin falls.
    pub nearness: i32,
    /// Hierarchy order.
    pub rank: u64,
}

/// What an update has done to the draw order.
#[derive(Debug, Default)]
pub(super) struct Disorder {
    /// Too much to mend draw by draw.
    is_total: bool,
    /// Nodes whose draws may belong elsewhere now.
    nodes: Vec<NodeKey>,
    /// Draws that are gone, though their ids may have been given out again.
    dropped: Vec<DrawId>,
}

impl Disorder {
    /// Each draw that is put back shifts the list, so past this many a sort is quicker.
    const MOST_MENDED: usize = 48;

    pub fn note_all(&mut self) {
        self.is_total = true;
    }

    #[inline]
    pub fn note_node(&mut self, key: NodeKey) {
        self.is_total |= self.nodes.len() >= Self::MOST_MENDED;
        if !self.is_total && self.nodes.last() != Some(&key) {
            self.nodes.push(key);
        }
    }

    pub fn note_dropped(&mut self, id: DrawId, draw: &Draw) {
        self.is_total |= self.dropped.len() >= Self::MOST_MENDED || matches!(draw.geometry, Geometry::Target);
        if !self.is_total {
            self.dropped.push(id);
        }
    }
}

/// One level of a step's place among nested groups. A group opens before its children and is drawn after them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Opening,
    Among(SortKey),
    Closing,
}

/// A draw's group, its [`SortKey`] and its place in hierarchy order, packed into one number, which is quick to sort.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    const PLACE_BITS: u32 = 31;

    fn new(group: Option<NodeKey>, SortKey { layer, leaves_depth, nearness, .. }: SortKey, place: usize) -> Self {
        let [layer, nearness] = [layer, nearness].map(|signed| u128::from(signed.abs_diff(i32::MIN)));
        let key = Self::number_of(group) << 65 | layer << 33 | u128::from(leaves_depth) << 32 | nearness;
        Self(key << Self::PLACE_BITS | place as u128)
    }

    fn number_of(group: Option<NodeKey>) -> u128 {
        group.map_or(0, |key| key.index() as u128 + 1)
    }

    fn group(self) -> u128 {
        self.0 >> (65 + Self::PLACE_BITS)
    }

    fn place(self) -> usize {
        self.0 as usize & ((1 << Self::PLACE_BITS) - 1)
    }
}

impl World {
    pub fn sort_key(&self, id: DrawId) -> SortKey {
        self.sort_key_if(self[id].node, self[id].depth_write)
    }

    /// The key that a draw of this node would have.
    pub fn sort_key_if(&self, key: NodeKey, writes_depth: bool) -> SortKey {
        // A float's bits order as an integer once the negative ones are turned round.
        let bits = (0.0 - self.poses[key.index()].depth).to_bits() as i32;
        SortKey {
            layer: self.inherited(key).layer,
            leaves_depth: !writes_depth,
            nearness: if bits < 0 { bits ^ i32::MAX } else { bits },
            rank: self.rank(key),
        }
    }

    /// Puts the draw list in order again, and tells whether it changed.
    pub(super) fn reorder(&mut self, scene: &Scene, Disorder { is_total, mut nodes, dropped }: Disorder) -> bool {
        nodes.sort_unstable();
        nodes.dedup();
        let strays: Vec<DrawId> = nodes.iter().flat_map(|key| self.draws_of[key.index()].iter().copied()).collect();
        let has_group = strays.iter().any(|&id| matches!(self[id].geometry, Geometry::Target));
        if is_total || has_group || strays.len() > Disorder::MOST_MENDED {
            self.sort(scene)
        } else {
            !(strays.is_empty() && dropped.is_empty()) && self.mend(&strays, &dropped)
        }
    }

    /// Takes a few draws out of the list, and puts those that show back where they belong.
    fn mend(&mut self, strays: &[DrawId], dropped: &[DrawId]) -> bool {
        let indices = || strays.iter().chain(dropped).map(|id| id.index());
        let span = indices().min().unwrap_or(0)..=indices().max().unwrap_or(0);
        let is_loose = |id: DrawId| span.contains(&id.index()) && (strays.contains(&id) || dropped.contains(&id));
        let taken: Vec<_> = self.steps.iter().copied().enumerate().filter(|(_, step)| is_loose(step.id())).collect();
        taken.iter().rev().for_each(|&(index, _)| _ = self.steps.remove(index));

        let mut shown: Vec<_> =
            strays.iter().filter(|&&id| self.is_drawn(self[id].node)).map(|&id| Step::Draw(id)).collect();
        shown.sort_by_cached_key(|&step| self.levels(step));
        let put_back = |step| {
            let levels = self.levels(step);
            let index = self.steps.partition_point(|&other| self.levels(other) <= levels);
            self.steps.insert(index, step);
            (index, step)
        };
        shown.into_iter().map(put_back).collect::<Vec<_>>() != taken
    }

    /// Outermost first. The draw list is sorted by this.
    fn levels(&self, step: Step) -> SmallVec<[Level; 3]> {
        let group_of = |&id: &DrawId| self.draws_of[self.inherited(self[id].node).target?.index()].first().copied();
        let mut levels: SmallVec<_> =
            successors(Some(step.id()), group_of).map(|id| Level::Among(self.sort_key(id))).collect();
        levels.reverse();
        if matches!(self[step.id()].geometry, Geometry::Target) {
            levels.push(if matches!(step, Step::Open(_)) { Level::Opening } else { Level::Closing });
        }
        levels
    }

    fn is_drawn(&self, key: NodeKey) -> bool {
        self.inherited(key).visible && !self.poses[key.index()].overflows
    }

    fn sort(&mut self, scene: &Scene) -> bool {
        // Each draw, and whether it is a group's, in hierarchy order.
        let mut listed = Vec::with_capacity(self.draws.len());
        let mut entries = Vec::with_capacity(self.draws.len());
        for key in scene.keys().filter(|&key| self.is_drawn(key)) {
            for &id in &self.draws_of[key.index()] {
                entries.push(Entry::new(self.inherited(key).target, self.sort_key(id), listed.len()));
                listed.push((id, matches!(self[id].geometry, Geometry::Target)));
            }
        }
        // Linear in a flat scene, which is in order already.
        entries.par_sort_unstable();

        let drawn_into = |group: Option<NodeKey>| {
            let (group, listed) = (Entry::number_of(group), &listed);
            let start = entries.partition_point(|entry| entry.group() < group);
            entries[start..].iter().take_while(move |entry| entry.group() == group).map(|entry| listed[entry.place()])
        };
        let mut steps = Vec::with_capacity(entries.len());
        let mut open = vec![(None, drawn_into(None))];
        while let Some((group, rest)) = open.last_mut() {
            match rest.next() {
                Some((id, true)) => {
                    steps.push(Step::Open(id));
                    open.push((Some(id), drawn_into(Some(self[id].node))));
                }
                Some((id, false)) => steps.push(Step::Draw(id)),
                None => {
                    steps.extend(group.map(Step::Draw));
                    open.pop();
                }
            }
        }
        std::mem::replace(&mut self.steps, steps) != self.steps
    }
}

//! Lining nodes up, and spacing them out.

use foldhash::HashMap;
use glam::{DAffine3, DVec3};

use super::{Bounds, noise, union};
use crate::editor::Editor;
use crate::scene::NodeKey;

/// A place along one axis of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Least,
    Middle,
    Most,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Least, Self::Middle, Self::Most];

    pub(crate) fn of(self, [least, most]: Bounds, axis: usize) -> f64 {
        match self {
            Self::Least => least[axis],
            Self::Middle => least[axis].midpoint(most[axis]),
            Self::Most => most[axis],
        }
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[2 - self as usize]
    }
}

impl Editor {
    /// Lines the selection up along a world axis: with the box round it all, or with its locked nodes if it has any.
    /// A single node lines up with the canvas.
    pub fn align(&mut self, axis: usize, side: Side) {
        let Some(movable) = self.unlocked_roots() else { return };
        let boxes = self.extents(&movable);
        let locked = self.selection.iter().filter(|&key| self.world.inherited(key).locked);
        let frame = self.extent(&Vec::from_iter(locked)).or_else(|| match boxes.len() {
            1 => self.canvas_extent(),
            _ => union(boxes.iter().map(|(_, bounds)| *bounds)),
        });
        let Some(frame) = frame else { return self.decline("select two or more nodes to line up") };
        let shifts = boxes.iter().map(|&(key, bounds)| (key, side.of(frame, axis) - side.of(bounds, axis)));
        self.shift_each("Align", axis, shifts.collect(), noise(frame));
    }

    /// Makes the gaps along a world axis equal. The first and the last node stay.
    pub fn distribute(&mut self, axis: usize) {
        let Some(movable) = self.unlocked_roots() else { return };
        let mut boxes = self.extents(&movable);
        boxes.sort_by(|(_, a), (_, b)| Side::Middle.of(*a, axis).total_cmp(&Side::Middle.of(*b, axis)));
        let [(_, first), inner @ .., (_, last)] = &boxes[..] else { return self.decline(TOO_FEW) };
        if inner.is_empty() {
            return self.decline(TOO_FEW);
        }
        let width = |[least, most]: Bounds| most[axis] - least[axis];
        let filled: f64 = inner.iter().map(|(_, bounds)| width(*bounds)).sum();
        let gap = (last[0][axis] - first[1][axis] - filled) / (inner.len() + 1) as f64;
        let shifts = inner.iter().scan(first[1][axis], |edge, &(key, bounds)| {
            let shift = *edge + gap - bounds[0][axis];
            *edge += gap + width(bounds);
            Some((key, shift))
        });
        self.shift_each("Distribute", axis, shifts.collect(), noise(*first).max(noise(*last)));
    }

    fn shift_each(&mut self, label: &str, axis: usize, shifts: Vec<(NodeKey, f64)>, grain: f64) {
        let keys: Vec<NodeKey> = shifts.iter().map(|&(key, _)| key).collect();
        let shifts = HashMap::from_iter(shifts);
        self.perform(label, |editing| {
            editing.repose(&keys, Some(grain), |key, shown, parent| {
                shown.followed_by(parent.version_of(DAffine3::from_translation(DVec3::AXES[axis] * shifts[&key])))
            })
        });
    }
}

const TOO_FEW: &str = "select three or more nodes to space out";

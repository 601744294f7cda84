//! Moving a pivot, which moves nothing else.

use glam::{DVec3, Vec3};

use super::{Bounds, Side, noise};
use crate::edit::Refusal;
use crate::editor::editing::round_changes;
use crate::editor::poses::lengths;
use crate::editor::{Editing, Editor};
use crate::scene::NodeKey;
use crate::world::enclose;

/// One of nine points on the box round a node, across and up, half way through its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(pub Side, pub Side);

impl Spot {
    pub const CENTRE: Self = Self(Side::Middle, Side::Middle);
    pub const FEET: Self = Self(Side::Middle, Side::Least);

    /// In reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        Side::ALL.into_iter().rev().flat_map(|up| Side::ALL.map(|across| Self(across, up)))
    }

    pub(crate) fn on(self, bounds: Bounds) -> DVec3 {
        DVec3::new(self.0.of(bounds, 0), self.1.of(bounds, 1), Side::Middle.of(bounds, 2))
    }
}

impl Editor {
    /// Puts each selected node's pivot on a point of its own box.
    pub fn place_pivots(&mut self, spot: Spot) {
        if let Some(keys) = self.unlocked(self.selection.keys().to_vec()) {
            self.place_pivots_of(&keys, spot);
        }
    }

    pub(crate) fn place_pivots_of(&mut self, keys: &[NodeKey], spot: Spot) {
        let pivot_on = |bounds| round_changes(spot.on(bounds), Vec3::ZERO, DVec3::splat(noise(bounds)));
        let pivots: Vec<_> = keys.iter().filter_map(|&key| Some((key, pivot_on(self.local_box(key)?)))).collect();
        if pivots.is_empty() {
            return self.decline("the selection draws nothing, so it has no such point");
        }
        self.perform("Move pivot", |editing| {
            pivots.into_iter().try_for_each(|(key, pivot)| editing.set_pivot(key, pivot))
        });
    }

    /// The box round what a node draws, in its own space; for a group, round what is under it.
    pub(crate) fn local_box(&self, key: NodeKey) -> Option<Bounds> {
        let of_descendants = || {
            let local_from_world = self.world.world_from_local(key).as_daffine3().inverse();
            let corners = self.scene().subtree(key).filter_map(|below| self.world.corners(below)).flatten();
            let corners = corners.map(|corner| local_from_world.transform_point3(corner.into()).as_vec3());
            enclose(corners.filter(|corner| corner.is_finite()))
        };
        Some(self.world.local_bounds(key).or_else(of_descendants)?.map(DVec3::from))
    }
}

impl Editing<'_> {
    /// Neither the node, as it shows now, nor its children move.
    pub fn set_pivot(&mut self, key: NodeKey, pivot: Vec3) -> Result<(), Refusal> {
        let seconds = self.seconds;
        self.transaction.update(key, |node| {
            node.transform.position = node.transform_at(seconds).with_pivot(pivot).position;
            node.transform.pivot = pivot;
        })
    }

    /// Moves a pivot by a step in the world, give or take `grain`.
    pub(crate) fn shift_pivot(&mut self, key: NodeKey, step: DVec3, grain: f64) -> Result<(), Refusal> {
        self.repose(&[key], None, |_, shown, parent| {
            let (axes, scale) = (parent.unscaled_axes(&shown), shown.scale.as_dvec3());
            // Along a flattened axis, every pivot is in the same place.
            let per_scale = DVec3::select(scale.cmpeq(DVec3::ZERO), DVec3::ZERO, scale.recip());
            let pivot = shown.pivot.as_dvec3() + axes.inverse() * step * per_scale;
            shown.with_pivot(round_changes(pivot, shown.pivot, grain * per_scale.abs() / lengths(axes)))
        })
    }
}

use foldhash::HashMap;
use glam::{DAffine3, DVec3, Vec3};

use super::fields::{Field, Patch};
use super::poses::ParentSpace;
use super::{Poses, Selection};
use crate::edit::{Refusal, Transaction};
use crate::scene::{AssetPath, Blend, Content, Node, NodeKey, Scene, Transform, shortest_near};

/// What an action works on. Actions are its methods; if one is refused, all that it did is taken back.
pub struct Editing<'a> {
    pub transaction: Transaction<'a>,
    pub selection: &'a mut Selection,
    /// The time that the motion preview shows.
    pub seconds: f64,
    pub(super) poses: &'a Poses,
}

impl Editing<'_> {
    pub fn scene(&self) -> &Scene {
        self.transaction.scene()
    }

    pub fn roots(&self) -> Vec<NodeKey> {
        self.selection.roots(self.scene())
    }

    pub fn update_selected(&mut self, change: impl Fn(&mut Node) + Sync) -> Result<(), Refusal> {
        self.transaction.update_each(self.selection.keys(), |_, _, node| change(node))
    }

    /// Changes one field of every selected node. A new pivot moves nothing: the position makes up for it.
    pub fn patch_selected(&mut self, field: &Field<Node>, patch: &Patch) -> Result<(), Refusal> {
        let seconds = self.seconds;
        self.update_selected(|node| {
            let shown = node.transform_at(seconds);
            field.apply(node, patch);
            if node.transform.pivot != shown.pivot {
                node.transform.position = shown.with_pivot(node.transform.pivot).position;
            }
        })
    }

    /// Groups draw nothing, so they keep the blend that they have.
    pub fn update_blends(&mut self, change: impl Fn(&mut Blend) + Sync) -> Result<(), Refusal> {
        self.update_selected(|node| {
            if node.content != Content::Group {
                change(&mut node.blend);
            }
        })
    }

    /// Applies `change`, given in world space, to `keys` as they show now. None may be under another.
    /// A node under a flattened parent has no way to follow, and stays.
    pub fn transform_in_world(&mut self, keys: &[NodeKey], change: DAffine3) -> Result<(), Refusal> {
        self.repose(keys, None, |_, shown, parent| shown.followed_by(parent.version_of(change)))
    }

    /// Like [`Self::transform_in_world`], but drops the digits that move a node by less than `grain` in the world.
    pub fn transform_tidily(&mut self, keys: &[NodeKey], change: DAffine3, grain: f64) -> Result<(), Refusal> {
        self.repose(keys, Some(grain), |_, shown, parent| shown.followed_by(parent.version_of(change)))
    }

    /// Gives each node the transform that `change` makes of the one that shows, less what the motion preview added.
    pub(super) fn repose(
        &mut self,
        keys: &[NodeKey],
        grain: Option<f64>,
        change: impl Fn(NodeKey, Transform, ParentSpace) -> Transform + Sync,
    ) -> Result<(), Refusal> {
        let (scene, seconds, mut spaces) = (self.scene(), self.seconds, HashMap::default());
        for &key in keys {
            spaces.entry(scene.parent(key)).or_insert_with(|| self.poses.parent_space(scene, key, seconds));
        }
        self.transaction.update_each(keys, |scene, key, node| {
            let Some(parent) = spaces[&scene.parent(key)] else { return };
            let (stored, shown) = (node.transform, node.transform_at(seconds));
            let changed = change(key, shown, parent);
            let rotation = match node.has_motion() {
                true => stored.rotation + (changed.rotation - shown.rotation),
                false => changed.rotation,
            };
            let exact = Transform { rotation, orbit: stored.orbit, ..changed };
            node.transform = grain.map_or(exact, |grain| rounded(exact, stored, grain / parent.stretch()));
        })
    }

    /// Points every node that uses one file at another.
    pub fn relink(&mut self, from: &AssetPath, to: &AssetPath) -> Result<(), Refusal> {
        let scene = self.scene();
        let users: Vec<_> = scene.keys().filter(|&key| scene[key].content.paths().any(|path| path == from)).collect();
        self.transaction.update_each(&users, |_, _, node| {
            node.content.paths_mut().filter(|path| *path == from).for_each(|path| *path = to.clone());
        })
    }
}

/// Angles and ratios keep enough digits to stay within a tenth of a pixel at the far side of a screen.
fn rounded(new: Transform, old: Transform, distance: f64) -> Transform {
    const DEGREES: f64 = 0.005;
    const RATIO: f64 = 5e-5;
    Transform {
        position: round_changes(new.position.into(), old.position, DVec3::splat(distance)),
        rotation: round_changes(new.rotation.into(), old.rotation, DVec3::splat(DEGREES)),
        scale: round_changes(new.scale.into(), old.scale, new.scale.abs().as_dvec3() * RATIO),
        shear: round_changes(new.shear.into(), old.shear, DVec3::splat(RATIO)),
        ..new
    }
}

/// The shortest numbers within `tolerance` of `new`, but the `old` ones wherever those are as good.
pub(super) fn round_changes(new: DVec3, old: Vec3, tolerance: DVec3) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| match (new[axis] - f64::from(old[axis])).abs() <= tolerance[axis] {
        true => old[axis],
        false => shortest_near(new[axis], tolerance[axis]),
    }))
}

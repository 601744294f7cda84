use glam::DAffine3;

use super::fields::{Field, Patch};
use super::{Poses, Selection};
use crate::edit::{Refusal, Transaction};
use crate::scene::{AssetPath, Blend, Content, Node, NodeKey, Scene};

/// What an action works on. Actions are its methods; if one is refused, all that it did is taken back.
pub struct Editing<'a> {
    pub transaction: Transaction<'a>,
    pub selection: &'a mut Selection,
    /// The time that the motion preview shows.
    pub seconds: f64,
}

impl Editing<'_> {
    pub fn scene(&self) -> &Scene {
        self.transaction.scene()
    }

    pub fn roots(&self) -> Vec<NodeKey> {
        self.selection.roots(self.scene())
    }

    pub fn update_selected(&mut self, mut change: impl FnMut(&mut Node)) -> Result<(), Refusal> {
        self.selection.iter().try_for_each(|key| self.transaction.update(key, &mut change))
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
    pub fn update_blends(&mut self, mut change: impl FnMut(&mut Blend)) -> Result<(), Refusal> {
        self.update_selected(|node| {
            if node.content != Content::Group {
                change(&mut node.blend);
            }
        })
    }

    /// Applies `change`, given in world space, to `keys` as they show now. None may be under another.
    /// A node under a flattened parent has no way to follow, and stays.
    pub fn transform_in_world(&mut self, keys: &[NodeKey], change: DAffine3) -> Result<(), Refusal> {
        let (mut poses, seconds) = (Poses::at(self.seconds), self.seconds);
        for &key in keys {
            let scene = self.scene();
            let Some((world_from_parent, parent_from_world)) = poses.invertible(scene, scene.parent(key)) else {
                continue;
            };
            self.transaction.update(key, |node| {
                let shown = node.transform_at(seconds);
                let changed = shown.followed_by(parent_from_world * change * world_from_parent);
                let rotation = match node.has_motion() {
                    true => node.transform.rotation + (changed.rotation - shown.rotation),
                    false => changed.rotation,
                };
                node.transform = crate::scene::Transform { rotation, orbit: node.transform.orbit, ..changed };
            })?;
        }
        Ok(())
    }

    /// Points every node that uses one file at another.
    pub fn relink(&mut self, from: &AssetPath, to: &AssetPath) -> Result<(), Refusal> {
        let scene = self.scene();
        let users: Vec<_> = scene.keys().filter(|&key| scene[key].content.paths().any(|path| path == from)).collect();
        users.into_iter().try_for_each(|key| {
            self.transaction.update(key, |node| {
                node.content.paths_mut().filter(|path| *path == from).for_each(|path| *path = to.clone());
            })
        })
    }
}

impl super::Editor {
    /// For asking the world what a node would draw, which may need an asset.
    pub fn parts(&mut self) -> (&Scene, &crate::world::World, &mut crate::assets::Assets) {
        (self.document.scene(), &self.world, &mut self.assets)
    }
}

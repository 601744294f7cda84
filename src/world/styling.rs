//! The part of an update that derives what nodes inherit, and their draws.

use glam::Vec3;

use super::ball::reach;
use super::pieces::Pieces;
use super::update::Update;
use super::{Draw, DrawId, Geometry, Inherited, Problem, World};
use crate::scene::{Content, Node, NodeKey, NodeSet};

impl Update<'_> {
    /// Derives the draws of `keys` again, and of their descendants as far as what they inherit has changed.
    /// Those not among `rebuilt` have changed in nothing but their look.
    pub fn restyle(&mut self, keys: &mut Vec<NodeKey>, rebuilt: &NodeSet) {
        self.in_hierarchy_order(keys);
        for &root in keys.iter() {
            let mut next = Some(root).filter(|root| self.world.poses[root.index()].restyled != self.world.updates);
            while let Some(key) = next {
                let handed_down = self.scene.has_children(key).then(|| self.handed_down(key));
                self.inherit(key);
                if rebuilt.contains(key) || !self.dress(key) {
                    self.rebuild(key);
                }
                self.world.poses[key.index()].restyled = self.world.updates;
                self.changes.tally.add_one();
                next = self.scene.step(key, Some(root), handed_down.is_some_and(|old| old != self.handed_down(key)));
            }
        }
    }

    /// What the children of `key` start from.
    fn handed_down(&self, key: NodeKey) -> Inherited {
        let own = self.world.inherited[key.index()];
        let is_target = self.world.draws_of(key).any(|draw| matches!(draw.geometry, Geometry::Target));
        if is_target { Inherited { opacity: 1.0, target: Some(key), nesting: own.nesting + 1, ..own } } else { own }
    }

    fn inherit(&mut self, key: NodeKey) {
        let node = &self.scene[key];
        let above = self.scene.parent(key).map_or_else(Inherited::default, |parent| self.handed_down(parent));
        let inherited = Inherited {
            visible: above.visible && node.visible,
            locked: above.locked || node.locked,
            opacity: above.opacity * node.opacity,
            layer: above.layer.saturating_add(node.layer),
            ..above
        };
        let old = std::mem::replace(&mut self.world.inherited[key.index()], inherited);
        if (old.visible, old.layer, old.target) != (inherited.visible, inherited.layer, inherited.target) {
            self.disorder.note_node(key);
        }
    }

    /// Gives a node's draws its present look, and tells whether that is enough. It is not for a solid, whose look
    /// decides what draws it has, or for a placeholder, which ignores it.
    fn dress(&mut self, key: NodeKey) -> bool {
        let (world, node) = (&mut *self.world, &self.scene[key]);
        let is_flat = matches!(node.content, Content::Sprite(_) | Content::Rect(_) | Content::Circle(_));
        if !is_flat || world.problems.contains_key(&key) {
            return false;
        }
        let (inherited, pose) = (world.inherited[key.index()], &mut world.poses[key.index()]);
        pose.shows = pose.has_draws && inherited.visible;
        for &id in &world.draws_of[key.index()] {
            let draw = &mut world.draws[id.index()];
            (draw.tint, draw.opacity, draw.blend) = (node.tint, inherited.opacity, node.blend);
            self.damage.draws.push(id);
        }
        true
    }

    fn rebuild(&mut self, key: NodeKey) {
        let (node, inherited) = (&self.scene[key], self.world.inherited(key));
        let mut problems = if node.content == Content::RenderTarget && inherited.nesting >= World::MAX_NESTING {
            vec![Problem::Flawed(format!("render targets nest at most {} deep", World::MAX_NESTING))]
        } else {
            let (space, seconds) = (self.world.settings.blend_space, self.world.moment.seconds);
            let (assets, draws) = (&mut *self.assets, &mut self.scratch);
            Pieces { key, node, opacity: inherited.opacity, space, seconds, assets, draws, problems: vec![] }.build()
        };
        problems.extend(self.world.poses[key.index()].overflows.then_some(Problem::Overflow));
        if problems.is_empty() {
            self.world.problems.remove(&key);
        } else {
            self.world.problems.insert(key, problems);
        }
        self.store_draws(key, node);
    }

    fn store_draws(&mut self, key: NodeKey, node: &Node) {
        let world = &mut *self.world;
        let pose = &mut world.poses[key.index()];
        pose.has_draws = !self.scratch.is_empty();
        let farthest = self.scratch.iter().filter_map(reach).reduce(Vec3::max);
        pose.shows = farthest.is_some() && world.inherited[key.index()].visible;
        pose.reach = farthest.unwrap_or_default();
        pose.has_parts = self.scratch.iter().any(|draw| draw.geometry.part().is_some());
        pose.faces_camera = node.content.sprite().is_some_and(|sprite| sprite.face_camera);
        let plays = node.content.sprite().is_some_and(|sprite| sprite.play.is_some());
        let sets = [&mut world.playing, &mut world.moving, &mut world.facing];
        for (set, belongs) in sets.into_iter().zip([plays, node.has_motion(), pose.faces_camera]) {
            _ = if belongs { set.insert(key) } else { !set.is_empty() && set.remove(&key) };
        }

        // Ids are reused in place, so that a change of look leaves the draw list alone.
        let ids = &mut world.draws_of[key.index()];
        for id in ids.drain(self.scratch.len().min(ids.len())..) {
            self.disorder.note_dropped(id, &world.draws.remove(id.index()));
        }
        for (piece, draw) in self.scratch.drain(..).enumerate() {
            if let Some(id) = ids.get(piece) {
                let old = &mut world.draws[id.index()];
                let sorted_by = |draw: &Draw| (draw.depth_write, matches!(draw.geometry, Geometry::Target));
                if sorted_by(old) != sorted_by(&draw) {
                    self.disorder.note_dropped(*id, old);
                    self.disorder.note_node(key);
                }
                *old = draw;
            } else {
                ids.push(DrawId::from_index(world.draws.insert(draw)));
                self.disorder.note_node(key);
            }
        }
        self.damage.draws.extend(ids.iter());
    }
}

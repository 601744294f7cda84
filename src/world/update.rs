//! Bringing a world up to date with its scene.

use glam::{Affine3A, Mat3A, Mat4, Vec3, Vec3A};

use super::ball::reach;
use super::order::Disorder;
use super::pieces::Pieces;
use super::{Ball, Damage, Draw, DrawId, Geometry, Inherited, Pose, Problem, World};
use crate::assets::Assets;
use crate::scene::{Changes, Content, Node, NodeKey, Scene};

/// When, and from where, a world is seen. Draw order and sprites that face the camera depend on the latter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub seconds: f64,
    pub view_from_world: Mat4,
}

impl Default for Moment {
    fn default() -> Self {
        Self { seconds: 0.0, view_from_world: Mat4::IDENTITY }
    }
}

/// Depths that differ by less than one part in this of a unit are the same, so that noise cannot reorder.
const DEPTH_STEPS: f32 = 1024.0;

impl World {
    /// Follows `changes`, the assets that have arrived, and the moment. The first call derives everything.
    pub fn update(&mut self, scene: &Scene, changes: &Changes, assets: &mut Assets, moment: Moment) {
        let is_first = self.updates == 0;
        self.updates += 1;
        let before = std::mem::replace(&mut self.moment, moment);
        let space_changed = self.settings.blend_space != scene.settings().blend_space;
        let mut damage = Damage::default();
        if is_first || changes.settings {
            damage.note_ball(Ball::EVERYWHERE);
            self.settings = scene.settings().clone();
        }
        let (scratch, disorder, is_rearranged) = (Vec::new(), Disorder::default(), changes.hierarchy);
        let mut update = Update { world: self, scene, assets, damage, scratch, disorder, is_rearranged };

        update.make_room();
        if is_first {
            update.world.ranks.renumber(scene);
        } else if changes.hierarchy {
            update.world.ranks.follow(scene, &changes.linked);
        }
        changes.removed.iter().for_each(|&key| update.forget(key));

        let mut altered = if is_first || space_changed { scene.keys().collect() } else { changes.altered.clone() };
        let mut moved = changes.moved.clone();
        let arrived = update.assets.poll();
        if !arrived.is_empty() {
            altered.extend(scene.keys().filter(|&key| scene[key].content.paths().any(|path| arrived.contains(path))));
        }
        if moment.seconds != before.seconds {
            altered.extend(&update.world.playing);
            moved.extend(&update.world.moving);
        }
        update.restyle(&mut altered);
        moved.append(&mut altered);
        update.place(moved);
        // Panning and zooming change neither the order nor what faces the camera.
        if Mat3A::from_mat4(moment.view_from_world) != Mat3A::from_mat4(before.view_from_world) {
            update.turn_view();
        }

        let Update { mut damage, disorder, .. } = update;
        damage.order = self.reorder(scene, disorder);
        self.log.push(damage);
    }
}

struct Update<'a> {
    world: &'a mut World,
    scene: &'a Scene,
    assets: &'a mut Assets,
    damage: Damage,
    scratch: Vec<Draw>,
    disorder: Disorder,
    /// Whatever is placed may also have a new rank among the others.
    is_rearranged: bool,
}

impl Update<'_> {
    fn make_room(&mut self) {
        let (world, limit) = (&mut *self.world, self.scene.key_limit());
        world.parent_from_local.resize(limit, Affine3A::IDENTITY);
        world.world_from_local.resize(limit, Affine3A::IDENTITY);
        world.poses.resize(limit, Pose::default());
        world.inherited.resize(limit, Inherited::default());
        world.balls.resize(limit, Ball::NOWHERE);
        world.draws_of.resize(limit, <_>::default());
        if world.draws.capacity() < self.scene.len() {
            // Doubling would double what the GPU holds too.
            world.draws.reserve_exact(self.scene.len() * 9 / 8 - world.draws.len());
        }
    }

    fn forget(&mut self, key: NodeKey) {
        let world = &mut *self.world;
        for id in world.draws_of[key.index()].drain(..) {
            self.disorder.note_dropped(id, &world.draws.remove(id.index()));
        }
        world.poses[key.index()] = Pose::default();
        self.damage.note_ball(std::mem::replace(&mut world.balls[key.index()], Ball::NOWHERE));
        world.moving.remove(&key);
        world.playing.remove(&key);
        world.problems.remove(&key);
    }

    /// Parents come before their children, and no one twice.
    fn in_hierarchy_order(&self, keys: &mut Vec<NodeKey>) {
        keys.retain(|&key| self.scene.contains(key));
        keys.sort_by_key(|&key| self.world.rank(key));
        keys.dedup();
    }

    /// Derives the draws of `keys` again, and of their descendants as far as what they inherit has changed.
    fn restyle(&mut self, keys: &mut Vec<NodeKey>) {
        self.in_hierarchy_order(keys);
        for &root in keys.iter() {
            let mut next = Some(root).filter(|root| self.world.poses[root.index()].restyled != self.world.updates);
            while let Some(key) = next {
                let handed_down = self.handed_down(key);
                self.restyle_node(key);
                self.world.poses[key.index()].restyled = self.world.updates;
                next = self.scene.step(key, Some(root), handed_down != self.handed_down(key));
            }
        }
    }

    /// What the children of `key` start from.
    fn handed_down(&self, key: NodeKey) -> Inherited {
        let own = self.world.inherited[key.index()];
        let is_target = self.world.draws_of(key).any(|draw| matches!(draw.geometry, Geometry::Target));
        if is_target { Inherited { opacity: 1.0, target: Some(key), nesting: own.nesting + 1, ..own } } else { own }
    }

    fn restyle_node(&mut self, key: NodeKey) {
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
        for (set, belongs) in [(&mut world.playing, plays), (&mut world.moving, node.has_motion())] {
            _ = if belongs { set.insert(key) } else { set.remove(&key) };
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

    /// Derives the local matrices of `keys` again, and the world matrices of all under them.
    fn place(&mut self, mut keys: Vec<NodeKey>) {
        self.in_hierarchy_order(&mut keys);
        for &key in &keys {
            let transform = self.scene[key].transform_at(self.world.moment.seconds);
            self.world.parent_from_local[key.index()] = transform.parent_from_local();
        }
        let depth_row = self.depth_row();
        for root in keys {
            if self.world.poses[root.index()].placed == self.world.updates {
                continue;
            }
            for key in self.scene.subtree(root) {
                let world = &mut *self.world;
                let local = world.parent_from_local[key.index()];
                let matrix = self.scene.parent(key).map_or(local, |parent| world.world_from_local(parent) * local);
                world.world_from_local[key.index()] = matrix;
                self.damage.note_matrix(key.index());

                let pose = &mut world.poses[key.index()];
                pose.placed = world.updates;
                let ball = if pose.shows { Ball::new(matrix, pose.reach) } else { Ball::NOWHERE };
                self.damage.note_ball(std::mem::replace(&mut world.balls[key.index()], ball));
                self.damage.note_ball(ball);
                let depth = depth_of(matrix, depth_row);
                if pose.has_draws && (pose.depth != depth || self.is_rearranged) {
                    self.disorder.note_node(key);
                }
                pose.depth = depth;
                if pose.overflows == is_finite(matrix) || pose.has_parts {
                    self.note_rare_changes(key, matrix);
                }
            }
        }
    }

    fn note_rare_changes(&mut self, key: NodeKey, matrix: Affine3A) {
        let world = &mut *self.world;
        let pose = &mut world.poses[key.index()];
        if pose.mirrored != (matrix.matrix3.as_dmat3().determinant() < 0.0) {
            pose.mirrored = !pose.mirrored;
            self.damage.draws.extend(&world.draws_of[key.index()]);
        }
        if pose.overflows == is_finite(matrix) {
            pose.overflows = !pose.overflows;
            self.disorder.note_node(key);
            let mut problems = world.problems.remove(&key).unwrap_or_default();
            problems.retain(|problem| *problem != Problem::Overflow);
            problems.extend(pose.overflows.then_some(Problem::Overflow));
            world.problems.extend((!problems.is_empty()).then_some((key, problems)));
        }
    }

    fn turn_view(&mut self) {
        let depth_row = self.depth_row();
        for (index, (pose, matrix)) in self.world.poses.iter_mut().zip(&self.world.world_from_local).enumerate() {
            pose.depth = depth_of(*matrix, depth_row);
            if pose.faces_camera {
                self.damage.note_matrix(index);
            }
        }
        self.disorder.note_all();
        self.damage.note_ball(Ball::EVERYWHERE);
    }

    /// The eye's own position would shift every depth alike, and only make ties come and go as it moves.
    fn depth_row(&self) -> Vec3A {
        Vec3A::from_vec4(self.world.moment.view_from_world.row(2)) * DEPTH_STEPS
    }
}

#[inline]
fn depth_of(matrix: Affine3A, depth_row: Vec3A) -> f32 {
    // Adding and removing this rounds to a whole number without the library call that `round` is on plain x86-64.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    (f64::from(matrix.translation.dot(depth_row)) + ROUNDER - ROUNDER) as f32
}

#[inline]
fn is_finite(matrix: Affine3A) -> bool {
    let axes = matrix.matrix3;
    (axes.x_axis.abs() + axes.y_axis.abs() + axes.z_axis.abs() + matrix.translation.abs()).is_finite()
}

//! Bringing a world up to date with its scene.

use glam::{Affine3A, Mat3A, Mat4};

use super::order::Disorder;
use super::{Ball, Damage, Draw, Inherited, Pose, World};
use crate::assets::Assets;
use crate::scene::{Changes, NodeKey, Scene, with_room_to_spare};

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
        let (scratch, disorder) = (Vec::new(), Disorder::default());
        let mut update = Update { world: self, scene, changes, assets, damage, scratch, disorder };

        update.make_room();
        if is_first {
            update.world.ranks.renumber(scene);
        } else if changes.touch_hierarchy() {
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
        let rebuilt = altered.iter().copied().collect();
        altered.extend(&changes.restyled);
        update.restyle(&mut altered, &rebuilt);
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

/// One call of [`World::update`].
pub(super) struct Update<'a> {
    pub world: &'a mut World,
    pub scene: &'a Scene,
    pub changes: &'a Changes,
    pub assets: &'a mut Assets,
    pub damage: Damage,
    pub scratch: Vec<Draw>,
    pub disorder: Disorder,
}

impl Update<'_> {
    fn make_room(&mut self) {
        let (world, limit) = (&mut *self.world, self.scene.key_limit());
        lengthen(&mut world.parent_from_local, limit, Affine3A::IDENTITY);
        lengthen(&mut world.world_from_local, limit, Affine3A::IDENTITY);
        lengthen(&mut world.poses, limit, Pose::default());
        lengthen(&mut world.inherited, limit, Inherited::default());
        lengthen(&mut world.balls, limit, Ball::NOWHERE);
        lengthen(&mut world.draws_of, limit, <_>::default());
        if world.draws.capacity() < self.scene.len() {
            world.draws.reserve_exact(with_room_to_spare(self.scene.len()) - world.draws.len());
        }
    }

    fn forget(&mut self, key: NodeKey) {
        self.changes.tally.add_one();
        let world = &mut *self.world;
        for id in world.draws_of[key.index()].drain(..) {
            self.disorder.note_dropped(id, &world.draws.remove(id.index()));
        }
        world.poses[key.index()] = Pose::default();
        self.damage.note_ball(std::mem::replace(&mut world.balls[key.index()], Ball::NOWHERE));
        world.moving.remove(&key);
        world.playing.remove(&key);
        world.facing.remove(&key);
        world.problems.remove(&key);
    }

    /// Parents come before their children, and no one twice.
    pub fn in_hierarchy_order(&self, keys: &mut Vec<NodeKey>) {
        keys.retain(|&key| self.scene.contains(key));
        keys.sort_by_key(|&key| self.world.rank(key));
        keys.dedup();
    }
}

fn lengthen<T: Clone>(array: &mut Vec<T>, length: usize, blank: T) {
    if array.capacity() < length {
        array.reserve_exact(with_room_to_spare(length) - array.len());
    }
    array.resize(length, blank);
}

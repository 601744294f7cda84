//! The part of an update that derives matrices, and the depths and balls that follow from them.

use glam::{Affine3A, Vec3A};

use super::update::Update;
use super::{Ball, Problem, World};
use crate::scene::NodeKey;

/// Depths that differ by less than one part in this of a unit are the same, so that noise cannot reorder.
const DEPTH_STEPS: f32 = 1024.0;

impl Update<'_> {
    /// Derives the local matrices of `keys` again, and the world matrices of all under them.
    pub fn place(&mut self, mut keys: Vec<NodeKey>) {
        self.in_hierarchy_order(&mut keys);
        let (depth_row, scene, update) = (self.depth_row(), self.scene, self.world.updates);
        // Whatever is placed may then also have a new rank among the others.
        let is_rearranged = self.changes.touch_hierarchy();
        // As slices of one length, these stay in registers through the loop, which runs for all that moves.
        let World { parent_from_local, world_from_local, poses, balls, moment, .. } = &mut *self.world;
        let limit = poses.len();
        let (locals, matrices) = (&mut parent_from_local[..limit], &mut world_from_local[..limit]);
        let (poses, balls) = (&mut poses[..limit], &mut balls[..limit]);
        for &key in &keys {
            locals[key.index()] = scene[key].transform_at(moment.seconds).parent_from_local();
        }
        let (mut rare, mut notes_balls) = (Vec::new(), true);
        for root in keys {
            if poses[root.index()].restyled != update {
                self.changes.tally.add_one();
            }
            if poses[root.index()].placed == update {
                continue;
            }
            for key in scene.subtree(root) {
                let index = key.index();
                let (local, pose) = (locals[index], &mut poses[index]);
                let matrix = scene.parent(key).map_or(local, |parent| matrices[parent.index()] * local);
                let ball = if pose.shows { Ball::new(matrix, pose.reach) } else { Ball::NOWHERE };
                let depth = depth_of(matrix, depth_row);
                notes_balls = notes_balls && self.damage.note_ball(balls[index]) && self.damage.note_ball(ball);
                self.damage.note_matrix(index);
                if pose.has_draws && (pose.depth != depth || is_rearranged) {
                    self.disorder.note_node(key);
                }
                if pose.overflows == is_finite(matrix) || (pose.has_parts && pose.mirrored != is_mirror(matrix)) {
                    rare.push(key);
                }
                (matrices[index], balls[index], pose.depth, pose.placed) = (matrix, ball, depth, update);
            }
        }
        rare.into_iter().for_each(|key| self.note_rare_changes(key));
    }

    fn note_rare_changes(&mut self, key: NodeKey) {
        let (matrix, world) = (self.world.world_from_local(key), &mut *self.world);
        let pose = &mut world.poses[key.index()];
        if pose.mirrored != is_mirror(matrix) {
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

    pub fn turn_view(&mut self) {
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

fn is_mirror(matrix: Affine3A) -> bool {
    matrix.matrix3.as_dmat3().determinant() < 0.0
}

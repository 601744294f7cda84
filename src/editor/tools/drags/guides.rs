//! Snapping to the edges and centres of other nodes.

use glam::{DVec3, Vec2};

use super::Hand;
use crate::editor::placing::Bounds;
use crate::editor::tools::subject::Subject;
use crate::editor::{Editor, Side};
use crate::scene::NodeSet;
use crate::world::enclose;

/// An edge or centre catches from this many points away.
pub(super) const PULL: f32 = 6.0;
/// With more boxes than this, everywhere would be an edge.
const MOST_TARGETS: usize = 300;

/// The boxes that a drag can line up with. They are gathered the first time that they are wanted.
#[derive(Default)]
pub(super) struct Targets(Option<Vec<Bounds>>);

#[derive(Clone, Copy)]
pub(super) struct Catch {
    /// How much further the moving box must go.
    pub shift: f64,
    axis: usize,
    level: f64,
    target: Bounds,
}

impl Targets {
    /// The nearest match on a world axis between a side of `moving` and a side of a target.
    pub fn catch(
        &mut self,
        editor: &Editor,
        subject: &Subject,
        hand: &Hand,
        moving: Bounds,
        axis: usize,
    ) -> Option<Catch> {
        if !hand.snaps() || !hand.options.snapping.nodes {
            return None;
        }
        let pull = hand.lens.length_at(moving[0].midpoint(moving[1]), PULL)?;
        let targets = self.0.get_or_insert_with(|| gather(editor, subject, hand));
        let levels = targets.iter().flat_map(|&target| Side::ALL.map(|side| (target, side.of(target, axis))));
        let catches = levels.flat_map(|(target, level)| {
            Side::ALL.map(|side| Catch { shift: level - side.of(moving, axis), axis, level, target })
        });
        catches.filter(|catch| catch.shift.abs() <= pull).min_by(|a, b| a.shift.abs().total_cmp(&b.shift.abs()))
    }
}

impl Catch {
    /// A line past both boxes through each, which in 2D are one.
    pub fn lines(self, moved: Bounds) -> [[DVec3; 2]; 2] {
        let (least, most) = (moved[0].min(self.target[0]), moved[1].max(self.target[1]));
        let mut extent = most - least;
        extent[self.axis] = -1.0;
        let along = extent.max_position();
        [moved, self.target].map(|bounds| {
            [least, most].map(|end| {
                let mut point = bounds[0].midpoint(bounds[1]);
                (point[self.axis], point[along]) = (self.level, end[along]);
                point
            })
        })
    }
}

/// What is in sight and stays still, nearest first, and then the canvas.
fn gather(editor: &Editor, subject: &Subject, hand: &Hand) -> Vec<Bounds> {
    let (scene, world) = (editor.scene(), editor.world());
    let moving: NodeSet = subject.keys.iter().flat_map(|&key| scene.subtree(key)).collect();
    let (view, centre) = (editor.viewpoint.view(scene.settings()), subject.centre.as_vec3());
    let near = world.nodes_near(&view, [Vec2::ZERO, hand.lens.size]).filter(|&key| !moving.contains(key));
    // Balls are quicker to measure than boxes, but looser.
    let still = nearest(near.map(|key| (world.ball(key).gap_to(centre).into(), key)), 8 * MOST_TARGETS);
    let in_sight = |bounds: &Bounds| {
        let [Some(a), Some(b)] = bounds.map(|corner| hand.lens.project(corner)) else { return false };
        let (middle, radius) = (a.midpoint(b), a.distance(b) / 2.0);
        middle.clamp(Vec2::ZERO, hand.lens.size).distance(middle) <= radius
    };
    let boxes = still.filter_map(|key| Some(enclose(world.corners(key)?)?.map(DVec3::from))).filter(in_sight);
    let remoteness = |[least, most]: Bounds| subject.centre.clamp(least, most).distance_squared(subject.centre);
    nearest(boxes.map(|bounds| (remoteness(bounds), bounds)), MOST_TARGETS).chain(editor.canvas_extent()).collect()
}

/// At most `most` of some things that each come with a distance, nearest first.
fn nearest<T>(things: impl Iterator<Item = (f64, T)>, most: usize) -> impl Iterator<Item = T> {
    let mut things = Vec::from_iter(things);
    if things.len() > most {
        things.select_nth_unstable_by(most, |a, b| a.0.total_cmp(&b.0));
        things.truncate(most);
    }
    things.sort_by(|a, b| a.0.total_cmp(&b.0));
    things.into_iter().map(|(_, thing)| thing)
}

//! Snapping to the edges and centres of other nodes.

use foldhash::HashSet;
use glam::{DVec3, Vec2};

use super::Hand;
use crate::editor::placing::Bounds;
use crate::editor::tools::subject::Subject;
use crate::editor::{Editor, Side};
use crate::scene::NodeKey;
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
    let moving: HashSet<NodeKey> = subject.keys.iter().copied().collect();
    let walk = std::iter::successors(scene.keys().next(), |&key| scene.step(key, None, !moving.contains(&key)));
    let still = walk.filter(|key| !moving.contains(key) && world.inherited(*key).visible);
    let in_sight = |bounds: &Bounds| {
        let [Some(a), Some(b)] = bounds.map(|corner| hand.lens.project(corner)) else { return false };
        let (middle, radius) = (a.midpoint(b), a.distance(b) / 2.0);
        middle.clamp(Vec2::ZERO, hand.lens.size).distance(middle) <= radius
    };
    let boxes = still.filter_map(|key| Some(enclose(world.corners(key)?)?.map(DVec3::from))).filter(in_sight);
    let remoteness = |[least, most]: Bounds| subject.centre.clamp(least, most).distance_squared(subject.centre);
    let mut boxes: Vec<(f64, Bounds)> = boxes.map(|bounds| (remoteness(bounds), bounds)).collect();
    if boxes.len() > MOST_TARGETS {
        boxes.select_nth_unstable_by(MOST_TARGETS, |a, b| a.0.total_cmp(&b.0));
        boxes.truncate(MOST_TARGETS);
    }
    boxes.sort_by(|a, b| a.0.total_cmp(&b.0));
    boxes.into_iter().map(|(_, bounds)| bounds).chain(editor.canvas_extent()).collect()
}

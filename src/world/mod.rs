//! What follows from a scene: world matrices, draws and their order, bounds and picking.
//!
//! A [`World`] follows its scene edit by edit and derives again only what each one touched.

mod ball;
mod bounds;
mod damage;
mod draw;
mod order;
mod pick;
mod pieces;
mod placing;
mod problem;
mod ranks;
mod styling;
mod update;
mod what_if;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashSet;
use glam::{Affine3A, Mat3A, Mat4, Vec3};
use slab::Slab;
use smallvec::SmallVec;

pub use ball::{Ball, Sight};
pub use bounds::{box_corners, enclose};
pub use damage::{Damage, Stamp};
pub use draw::{Draw, DrawId, Geometry, Texture};
pub use order::{SortKey, Step};
pub use pick::Hit;
pub use pieces::sprite_quads;
pub use problem::Problem;
pub use update::Moment;

use crate::assets::Assets;
use crate::scene::{Changes, NodeKey, Scene, Settings};

/// What a node gets from its ancestors, with its own part applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inherited {
    pub visible: bool,
    pub locked: bool,
    pub opacity: f32,
    pub layer: i32,
    /// The render-target group that it is drawn into; none for the canvas.
    pub target: Option<NodeKey>,
    /// How many render targets it is inside.
    pub nesting: u8,
}

impl Default for Inherited {
    fn default() -> Self {
        Self { visible: true, locked: false, opacity: 1.0, layer: 0, target: None, nesting: 0 }
    }
}

/// The little that moving a node reads or writes besides its matrices, kept together for the cache's sake.
#[derive(Clone, Copy, Debug, Default)]
struct Pose {
    /// Rounded view-space z of the origin.
    depth: f32,
    /// How far its draws go along each of its axes, if it `shows`.
    reach: Vec3,
    /// The updates that last derived its matrix and its draws.
    placed: u32,
    restyled: u32,
    overflows: bool,
    /// Kept only for nodes with `has_parts`.
    mirrored: bool,
    has_parts: bool,
    has_draws: bool,
    shows: bool,
    faces_camera: bool,
}

/// Per-node data is in arrays by [`NodeKey::index`].
#[derive(Clone, Debug, Default)]
pub struct World {
    settings: Settings,
    moment: Moment,
    parent_from_local: Vec<Affine3A>,
    world_from_local: Vec<Affine3A>,
    poses: Vec<Pose>,
    inherited: Vec<Inherited>,
    balls: Vec<Ball>,
    ranks: ranks::Ranks,
    draws_of: Vec<SmallVec<[DrawId; 2]>>,
    draws: Slab<Draw>,
    steps: Vec<Step>,
    /// Nodes that time moves, sprites that it plays, and sprites that face the camera.
    moving: HashSet<NodeKey>,
    playing: HashSet<NodeKey>,
    facing: HashSet<NodeKey>,
    problems: BTreeMap<NodeKey, Vec<Problem>>,
    updates: u32,
    log: damage::DamageLog,
}

impl World {
    /// Render targets nest this deep; any deeper are drawn as plain groups.
    pub const MAX_NESTING: u8 = 16;

    /// The scene through its own camera, `seconds` into its motion, with every asset loaded.
    pub fn settled(scene: &Scene, assets: &mut Assets, seconds: f64) -> Self {
        let mut world = Self::default();
        world.settle(scene, assets, seconds);
        world
    }

    /// Like [`Self::settled`], for a world that is up to date with `scene` in all but time.
    pub fn settle(&mut self, scene: &Scene, assets: &mut Assets, seconds: f64) {
        let moment = Moment { seconds, view_from_world: scene.settings().view().view_from_world };
        self.update(scene, &Changes::default(), assets, moment);
        assets.wait();
        self.update(scene, &Changes::default(), assets, moment);
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn moment(&self) -> Moment {
        self.moment
    }

    pub fn world_from_local(&self, key: NodeKey) -> Affine3A {
        self.world_from_local[key.index()]
    }

    /// The matrix that a node's draws use: its world matrix, unless it faces the camera.
    #[inline]
    pub fn world_from_content(&self, key: NodeKey) -> Affine3A {
        let matrix = self.world_from_local[key.index()];
        if self.poses[key.index()].faces_camera { face_camera(matrix, self.moment.view_from_world) } else { matrix }
    }

    /// [`Self::world_from_content`] for a run of [`NodeKey::index`]. It is no copy unless one faces the camera.
    pub fn content_matrices(&self, run: Range<usize>) -> Cow<'_, [Affine3A]> {
        match !self.facing.is_empty() && self.poses[run.clone()].iter().any(|pose| pose.faces_camera) {
            true => run.map(|index| self.world_from_content(NodeKey::from_index(index))).collect(),
            false => Cow::Borrowed(&self.world_from_local[run]),
        }
    }

    /// Whether a model's front faces have become counter-clockwise.
    pub fn is_mirrored(&self, key: NodeKey) -> bool {
        self.poses[key.index()].mirrored
    }

    pub fn inherited(&self, key: NodeKey) -> Inherited {
        self.inherited[key.index()]
    }

    /// Grows in hierarchy order.
    pub fn rank(&self, key: NodeKey) -> u64 {
        self.ranks.of(key)
    }

    pub fn key_limit(&self) -> usize {
        self.poses.len()
    }

    /// What a node would draw, even while it is hidden.
    pub fn draws_of(&self, key: NodeKey) -> impl Iterator<Item = &Draw> {
        self.draws_of[key.index()].iter().map(|&id| &self[id])
    }

    pub fn draws(&self) -> impl Iterator<Item = (DrawId, &Draw)> {
        self.draws.iter().map(|(index, draw)| (DrawId::from_index(index), draw))
    }

    pub fn get(&self, id: DrawId) -> Option<&Draw> {
        self.draws.get(id.index())
    }

    pub fn draw_limit(&self) -> usize {
        self.draws.capacity()
    }

    /// The draw list.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether anything changes with time.
    pub fn is_animated(&self) -> bool {
        !self.moving.is_empty() || !self.playing.is_empty()
    }

    pub fn problems(&self) -> impl Iterator<Item = (NodeKey, &Problem)> {
        self.problems.iter().flat_map(|(key, problems)| problems.iter().map(|problem| (*key, problem)))
    }

    pub fn problems_of(&self, key: NodeKey) -> &[Problem] {
        self.problems.get(&key).map_or(&[], Vec::as_slice)
    }

    /// How many nodes have a problem.
    pub fn troubled_nodes(&self) -> usize {
        self.problems.len()
    }

    /// Changes whenever anything derived does.
    pub fn stamp(&self) -> Stamp {
        self.log.now
    }

    /// What has changed since `stamp`; none if that is too long ago, or of another world.
    pub fn damage_since(&self, stamp: Stamp) -> Option<impl Iterator<Item = &Damage> + Clone> {
        self.log.since(stamp)
    }
}

impl std::ops::Index<DrawId> for World {
    type Output = Draw;

    fn index(&self, id: DrawId) -> &Draw {
        &self.draws[id.index()]
    }
}

/// Keeps the place and size, and takes the camera's axes.
fn face_camera(world_from_local: Affine3A, view_from_world: Mat4) -> Affine3A {
    let Mat3A { x_axis, y_axis, z_axis } = world_from_local.matrix3;
    let handedness = world_from_local.matrix3.determinant().signum();
    let size = glam::Vec3::new(x_axis.length() * handedness, y_axis.length(), z_axis.length());
    let matrix3 = Mat3A::from_mat4(view_from_world).transpose() * Mat3A::from_diagonal(size);
    Affine3A { matrix3, ..world_from_local }
}

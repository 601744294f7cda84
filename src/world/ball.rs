//! A ball round all that each node draws. It is enough to tell which draws can reach a part of the screen.

use glam::{Affine3A, Mat4, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};

use super::{Draw, DrawId, Geometry, Step, World};
use crate::scene::{NodeKey, View};

/// Pixels of room for the rasteriser's rounding, and for lines, which are wider than their ends.
const MARGIN: f32 = 2.0;

/// A centre in the world, then a radius. One whose numbers are not finite is taken to reach everywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball(Vec4);

impl Ball {
    pub const NOWHERE: Self = Self(Vec4::new(0.0, 0.0, 0.0, f32::NEG_INFINITY));
    pub const EVERYWHERE: Self = Self(Vec4::new(0.0, 0.0, 0.0, f32::INFINITY));

    /// Round the node's origin, so that it also holds a sprite that turns to face the camera.
    #[inline]
    pub(super) fn new(world_from_local: Affine3A, reach: Vec3) -> Self {
        /// Far from the world's origin, single precision puts a vertex this much of the distance astray.
        const STRAY: f32 = 1e-6;
        let (axes, centre) = (world_from_local.matrix3, world_from_local.translation);
        let corner = axes.x_axis.abs() * reach.x + axes.y_axis.abs() * reach.y + axes.z_axis.abs() * reach.z;
        Self(centre.extend((corner + centre.abs() * STRAY).length()))
    }

    /// How far outside it a point is.
    pub fn gap_to(self, point: Vec3) -> f32 {
        self.0.xyz().distance(point) - self.0.w
    }

    #[inline]
    pub(super) fn is_nowhere(self) -> bool {
        self.0.w < 0.0
    }
}

/// How far along each of its node's axes a draw can change the picture; none if only its children can.
pub(super) fn reach(draw: &Draw) -> Option<Vec3> {
    match draw.geometry {
        Geometry::Target => (!draw.spares_empty_pixels()).then_some(Vec3::INFINITY),
        _ => draw.geometry.local_bounds().map(|[least, most]| least.abs().max(most.abs())),
    }
}

/// Puts balls on the screen of one view.
pub struct Sight {
    screen_from_world: Mat4,
    /// How x, y and w change across the world.
    slopes: [Vec3A; 3],
    steepest_w: f32,
}

impl Sight {
    pub fn new(view: &View) -> Self {
        let screen_from_world = view.screen_from_world();
        let slopes = [0, 1, 3].map(|row| Vec3A::from_vec4(screen_from_world.row(row)));
        Self { screen_from_world, slopes, steepest_w: slopes[2].length() }
    }

    /// The top left and bottom right of all the pixels that the ball's draws may touch. They may be infinite.
    #[inline]
    pub fn box_round(&self, ball: Ball) -> Option<[Vec2; 2]> {
        let (place, radius, [x, y, w]) = (self.screen_from_world * ball.0.with_w(1.0), ball.0.w, self.slopes);
        let depth = radius * self.steepest_w;
        if ball.is_nowhere() || place.w + depth < 0.0 {
            return None;
        }
        let pixel = place.xy() / place.w;
        let slope = Vec2::new((x - w * pixel.x).length(), (y - w * pixel.y).length());
        let half = slope * (radius / (place.w - depth)) + MARGIN;
        let is_before_the_eye = place.w > depth && (half + pixel).is_finite();
        Some(if is_before_the_eye { [pixel - half, pixel + half] } else { [Vec2::NEG_INFINITY, Vec2::INFINITY] })
    }
}

impl World {
    pub fn ball(&self, key: NodeKey) -> Ball {
        self.balls[key.index()]
    }

    /// The visible nodes that may draw between two corners on screen, in no order.
    pub fn nodes_near(&self, view: &View, [from, to]: [Vec2; 2]) -> impl Iterator<Item = NodeKey> {
        let sides = view.fence([from - MARGIN, to + MARGIN]).transpose();
        let [left, right, top, bottom] = [0, 1, 2, 3].map(|side| sides.col(side) / sides.col(side).xyz().length());
        let distances = Mat4::from_cols(left, right, top, bottom).transpose();
        let is_near = move |Ball(ball): &Ball| !(distances * ball.with_w(1.0)).cmpgt(Vec4::splat(ball.w)).any();
        self.balls
            .iter()
            .enumerate()
            .filter(move |(_, ball)| is_near(ball))
            .map(|(index, _)| NodeKey::from_index(index))
    }

    /// The indices of a part of [`Self::steps`] that draws the same picture between two corners on screen.
    /// It holds the draws of `also`, wherever they are.
    pub fn steps_near(&self, view: &View, corners: [Vec2; 2], also: Option<NodeKey>) -> Vec<u32> {
        let mut is_near = vec![false; self.draw_limit()];
        for key in self.nodes_near(view, corners).chain(also) {
            self.draws_of[key.index()].iter().for_each(|id| is_near[id.index()] = true);
        }
        // Each open group, and how many steps were kept once it had opened.
        let (mut kept, mut open) = (Vec::new(), Vec::<(DrawId, usize)>::new());
        let mut innermost = None;
        for (index, &step) in (0..).zip(&self.steps) {
            match step {
                Step::Draw(id) if Some(id) != innermost => kept.extend(is_near[id.index()].then_some(index)),
                Step::Draw(id) => {
                    let is_empty = open.pop().is_some_and(|(_, length)| length == kept.len());
                    if is_empty && !is_near[id.index()] {
                        _ = kept.pop()
                    } else {
                        kept.push(index)
                    }
                    innermost = open.last().map(|&(id, _)| id);
                }
                Step::Open(id) => {
                    kept.push(index);
                    open.push((id, kept.len()));
                    innermost = Some(id);
                }
            }
        }
        kept
    }
}

//! What lies under a pixel.

use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::{Draw, DrawId, Geometry, Step, World};
use crate::assets::model::Vertex;
use crate::scene::{BlendSpace, Color, Cull, NodeKey, View};

/// A thin line is hit from this many pixels away.
const LINE_REACH: f32 = 4.0;

/// A place where a draw's geometry covers a point of the screen, between the near and far planes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub draw: DrawId,
    /// From 0 to 1.
    pub depth: f32,
    /// In texels from the frame's top left.
    pub texel: Vec2,
    /// The triangle shows the side that the draw culls.
    pub culled: bool,
    /// Which triangle of the model's part; 0 for a quad.
    pub triangle: u32,
}

impl World {
    /// The nodes that show at `point`, topmost first, then those that solid things hide there.
    /// Transparent texels, and whatever else a blend leaves unchanged, do not count.
    pub fn pick(&self, view: &View, point: Vec2) -> Vec<NodeKey> {
        let (mut shown, mut hidden) = (Vec::new(), Vec::new());
        // Each target and layer has a depth buffer of its own.
        let mut nearest = foldhash::HashMap::default();
        for hit in self.hits(view, point) {
            let draw = &self[hit.draw];
            if hit.culled || !shows(draw, hit.texel) {
                continue;
            }
            let inherited = self.inherited(draw.node);
            let depth = nearest.entry((inherited.target, inherited.layer)).or_insert(1.0);
            if draw.depth_test && hit.depth > *depth {
                hidden.push(draw.node);
            } else {
                shown.push(draw.node);
                *depth = if draw.depth_write { hit.depth } else { *depth };
            }
        }
        let mut listed = foldhash::HashSet::default();
        shown.into_iter().rev().chain(hidden.into_iter().rev()).filter(|key| listed.insert(*key)).collect()
    }

    /// Every hit at `point`, in pixels from the top left, in the order in which they are drawn.
    pub fn hits(&self, view: &View, point: Vec2) -> Vec<Hit> {
        // With the point at the origin, a triangle covers it if three cross products agree. That needs no inverse,
        // so flattened nodes work, and no clipping, so triangles that reach behind the eye do.
        let probe_from_world = Mat4::from_translation(-point.extend(0.0)) * view.screen_from_world();
        let mut hits = Vec::new();
        for index in self.steps_near(view, [point - LINE_REACH, point + LINE_REACH], None) {
            let Step::Draw(id) = self.steps[index as usize] else { continue };
            let draw = &self[id];
            let matrix = probe_from_world * Mat4::from(self.world_from_content(draw.node));
            let mut note = |place: Vec4, texel: Vec2, culled: bool, triangle: usize| {
                if place.w > 0.0 && (0.0..=place.w).contains(&place.z) {
                    hits.push(Hit { draw: id, depth: place.z / place.w, texel, culled, triangle: triangle as u32 });
                }
            };
            match &draw.geometry {
                Geometry::Quad { corners: [from, to], texels } => {
                    let corners =
                        [*from, from.with_x(to.x), from.with_y(to.y)].map(|at| matrix * at.extend(0.0).extend(1.0));
                    let along = weights(corners).0;
                    let inside = Vec2::new(along.y, along.z);
                    if inside.cmpge(Vec2::ZERO).all() && inside.cmple(Vec2::ONE).all() {
                        note(mix(corners, along), texels[0] + (texels[1] - texels[0]) * inside, false, 0);
                    }
                }
                Geometry::Part { model, part, scale, lines } => {
                    let matrix = matrix * Mat4::from_scale(*scale);
                    if misses(super::box_corners(model.bounds).map(|corner| matrix * corner.extend(1.0))) {
                        continue;
                    }
                    let size = draw.texture.as_ref().map_or(Vec2::ONE, |texture| texture.rect.size.as_vec2());
                    let range = &model.parts[*part as usize].indices;
                    let (triangles, _) = model.indices[range.start as usize..range.end as usize].as_chunks::<3>();
                    for (index, triangle) in triangles.iter().enumerate() {
                        let vertices: [&Vertex; 3] = triangle.map(|vertex| &model.vertices[vertex as usize]);
                        let corners = vertices.map(|vertex| matrix * vertex.position.extend(1.0));
                        let (along, clockwise) = weights(corners);
                        let along =
                            if *lines { on_edge(corners) } else { along.cmpge(Vec3::ZERO).all().then_some(along) };
                        if let Some(along) = along {
                            let uv = mix(vertices.map(|vertex| vertex.uv.extend(0.0).extend(0.0)), along).xy();
                            let side = if clockwise != self.is_mirrored(draw.node) { Cull::Front } else { Cull::Back };
                            note(mix(corners, along), uv * size, draw.cull == side, index);
                        }
                    }
                }
                Geometry::Target => {}
            }
        }
        hits
    }
}

/// The mix of three homogeneous corners that lies at the origin, and whether they run clockwise on screen.
fn weights([a, b, c]: [Vec4; 3]) -> (Vec3, bool) {
    let areas = Vec3::new(b.xy().perp_dot(c.xy()), c.xy().perp_dot(a.xy()), a.xy().perp_dot(b.xy()));
    (areas / areas.element_sum(), areas.element_sum() > 0.0)
}

fn mix([a, b, c]: [Vec4; 3], weights: Vec3) -> Vec4 {
    a * weights.x + b * weights.y + c * weights.z
}

/// Whether all corners lie well to one side of the origin.
fn misses(corners: [Vec4; 8]) -> bool {
    let all_beyond = |side: Vec2| corners.iter().all(|corner| corner.xy().dot(side) > LINE_REACH * corner.w);
    [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().any(all_beyond)
}

/// The weights of a point on the triangle's edge that is within reach of the origin.
fn on_edge(corners: [Vec4; 3]) -> Option<Vec3> {
    (0..3).find_map(|edge| {
        let (from, to) = (corners[edge], corners[(edge + 1) % 3]);
        let (start, run) = (from.xy() / from.w, to.xy() / to.w - from.xy() / from.w);
        let along = (-start.dot(run) / run.length_squared()).clamp(0.0, 1.0);
        let weights = Vec3::AXES[edge] * (1.0 - along) + Vec3::AXES[(edge + 1) % 3] * along;
        ((start + run * along).length() <= LINE_REACH).then_some(weights)
    })
}

/// Whether the draw would visibly change any of a few backdrops here.
fn shows(draw: &Draw, texel: Vec2) -> bool {
    const FAINTEST: f32 = 2.5 / 255.0;
    let stored = draw.texture.as_ref().map_or(Color::WHITE, |texture| texture.nearest(texel)).to_unit();
    if draw.cutoff().is_some_and(|cutoff| stored.w < cutoff) {
        return false;
    }
    let weight = if draw.texture.as_ref().is_some_and(|texture| texture.premultiply_texels) { stored.w } else { 1.0 };
    let source = draw.source((stored * weight).with_w(stored.w), BlendSpace::Gamma);
    let changes = |behind: Vec4| !draw.gpu_blend().apply(source, behind).abs_diff_eq(behind, FAINTEST);
    [Vec4::ZERO, Vec4::W, Vec4::ONE].into_iter().any(changes)
}

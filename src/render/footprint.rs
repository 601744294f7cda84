//! The part of the screen that each render-target group can change. A small group is cleared and blended only there.

use glam::{Mat4, UVec2, Vec2, Vec4, Vec4Swizzles};

use crate::scene::View;
use crate::world::{Draw, DrawId, Geometry, Step, World, box_corners};

/// Pixels of room for the rasteriser's rounding and for lines.
const MARGIN: f32 = 2.0;
const NOWHERE: [Vec2; 2] = [Vec2::INFINITY, Vec2::NEG_INFINITY];
const EVERYWHERE: [Vec2; 2] = [Vec2::NEG_INFINITY, Vec2::INFINITY];

#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub group: DrawId,
    pub corner: UVec2,
    pub size: UVec2,
}

/// One for each group, in the order in which they open; none for one that takes most of the screen.
pub(super) fn footprints(world: &World, view: &View) -> Vec<Option<Footprint>> {
    let (screen_from_world, screen) = (view.screen_from_world(), view.size.as_vec2());
    let (mut footprints, mut open) = (Vec::new(), Vec::<(usize, [Vec2; 2])>::new());
    for &step in world.steps() {
        let covered = match step {
            Step::Open(_) => {
                open.push((footprints.len(), NOWHERE));
                footprints.push(None);
                continue;
            }
            Step::Draw(_) if open.is_empty() => continue,
            Step::Draw(group) if matches!(world[group].geometry, Geometry::Target) => {
                let Some((index, covered)) = open.pop() else { continue };
                let [least, most] = if spares_empty_pixels(&world[group]) { covered } else { EVERYWHERE };
                let corner = (least - MARGIN).floor().clamp(Vec2::ZERO, screen);
                let size = (most + MARGIN).ceil().clamp(corner, screen) - corner;
                let is_small = size.element_product() < screen.element_product() / 2.0;
                footprints[index] =
                    is_small.then(|| Footprint { group, corner: corner.as_uvec2(), size: size.as_uvec2() });
                [least, most]
            }
            Step::Draw(id) => on_screen(&world[id], screen_from_world * world.world_from_content(world[id].node)),
        };
        if let Some((_, [least, most])) = open.last_mut() {
            (*least, *most) = (least.min(covered[0]), most.max(covered[1]));
        }
    }
    footprints
}

/// Whether blending nothing leaves what is behind as it is. `Opaque`, for one, does not.
fn spares_empty_pixels(group: &Draw) -> bool {
    // No two channels are equal or add up to one, so only a factor of exactly one gives them back.
    let behind = Vec4::new(0.13, 0.29, 0.47, 0.61);
    group.gpu_blend().apply(Vec4::ZERO, behind) == behind
}

fn on_screen(draw: &Draw, screen_from_content: Mat4) -> [Vec2; 2] {
    let Some(bounds) = draw.geometry.local_bounds() else { return NOWHERE };
    let (corners, mut covered) = (box_corners(bounds), NOWHERE);
    for corner in &corners[..if bounds[0].z == bounds[1].z { 4 } else { 8 }] {
        let place = screen_from_content * corner.extend(1.0);
        let pixel = place.xy() / place.w;
        if place.w <= 0.0 || !pixel.is_finite() {
            return EVERYWHERE;
        }
        covered = [covered[0].min(pixel), covered[1].max(pixel)];
    }
    covered
}

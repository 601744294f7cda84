//! The history of one pixel of the canvas. The GPU gives every value; this decides which fragments reach the blender.

use glam::{UVec2, Vec4};

use crate::render::{Fragment, RenderError, Renderer, Replayer, Sample, Stroke, Tracer, finish_pixel};
use crate::scene::{BlendSpace, Color, Cull, NodeKey, Preset};
use crate::world::{Draw, Geometry, Step, World};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProbeError {
    #[error("pixel {}, {} is outside the canvas, which runs from 0, 0 to {}, {}", pixel.x, pixel.y, canvas.x - 1, canvas.y - 1)]
    Outside { pixel: UVec2, canvas: UVec2 },
    #[error(
        "too much is drawn at this pixel: the probe follows up to {} blends, among up to {} nearby triangles",
        Replayer::MAX_STROKES,
        Tracer::MAX_CANDIDATES
    )]
    Crowded,
    #[error(transparent)]
    Render(#[from] RenderError),
}

/// Why a fragment left the pixel alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rejection {
    /// It is nearer than the camera's near plane, or beyond its far one.
    Clipped,
    /// Its triangle shows the side that is culled.
    Culled(Cull),
    /// Its texel's alpha is below the material's cutoff.
    CutOut { alpha: f32, cutoff: f32 },
    /// It failed the depth test against what another fragment wrote.
    Hidden { depth: f32, by: NodeKey, at: f32 },
}

/// One fragment at the pixel, or one render-target group's picture.
#[derive(Clone, Debug)]
pub struct Touch {
    pub draw: Draw,
    /// How many render-target groups it is inside. `before` and `after` are of the innermost one's target.
    pub nesting: usize,
    /// None for a group's picture.
    pub fragment: Option<Fragment>,
    /// Filtered and in the blend space; for a group, its target's pixel.
    pub texel: Vec4,
    /// The shader's output.
    pub source: Vec4,
    pub before: Color,
    pub after: Color,
    pub rejection: Option<Rejection>,
}

/// All that happened to one pixel, in order.
#[derive(Clone, Debug)]
pub struct PixelHistory {
    pub pixel: UVec2,
    pub space: BlendSpace,
    /// The target's bytes once it is cleared.
    pub background: Color,
    pub touches: Vec<Touch>,
    /// The target's bytes at the end.
    pub result: Color,
    /// What an exported picture makes of the result.
    pub exported: Color,
}

/// Keeps the GPU's pipelines and targets from one probe to the next.
#[derive(Default)]
pub struct Prober {
    tracer: Tracer,
    replayer: Option<Replayer>,
}

impl Prober {
    /// `pixel` is from the canvas's top left. The world must be seen through the scene's own camera.
    pub fn probe(&mut self, renderer: &mut Renderer, world: &World, pixel: UVec2) -> Result<PixelHistory, ProbeError> {
        let (settings, space) = (world.settings(), world.settings().blend_space);
        if pixel.cmpge(settings.canvas).any() {
            return Err(ProbeError::Outside { pixel, canvas: settings.canvas });
        }
        let fragments = self.tracer.fragments(renderer, world, pixel)?.ok_or(ProbeError::Crowded)?;
        let Script { strokes, touches, .. } = Script::of(world, &fragments);
        if strokes.len() > Replayer::MAX_STROKES {
            return Err(ProbeError::Crowded);
        }
        let replay = self.replayer.get_or_insert_with(|| Replayer::new(renderer.gpu())).replay(&strokes, settings)?;

        let touches = touches.into_iter().map(|(done, mut touch)| {
            touch.before = replay.pixel(touch.nesting, done);
            touch.after = replay.pixel(touch.nesting, done + usize::from(touch.rejection.is_none()));
            if touch.fragment.is_none() {
                touch.texel = space.decode(replay.pixel(touch.nesting + 1, done));
                touch.source = touch.draw.source(touch.texel, space);
            }
            touch
        });
        let (background, result) = (replay.pixel(0, 0), replay.pixel(0, strokes.len()));
        let exported = finish_pixel(result, settings);
        Ok(PixelHistory { pixel, space, background, touches: touches.collect(), result, exported })
    }
}

/// The blends to replay, and the touches that wait for their bytes.
#[derive(Default)]
struct Script {
    strokes: Vec<Stroke>,
    /// Each after the number of strokes that come before it.
    touches: Vec<(usize, Touch)>,
    /// Each target and layer has a depth buffer of its own: its value here, and who wrote it.
    depths: foldhash::HashMap<(Option<NodeKey>, i32), (f32, NodeKey)>,
}

impl Script {
    fn of(world: &World, mut fragments: &[Fragment]) -> Self {
        let mut script = Self::default();
        // For each open group, how many strokes and touches came before it.
        let mut open = Vec::new();
        for (index, &step) in world.steps().iter().enumerate() {
            match step {
                Step::Open(_) => {
                    open.push((script.strokes.len(), script.touches.len()));
                    let (blend, color) = (Preset::Opaque.blend(), Vec4::ZERO);
                    script.strokes.push(Stroke { nesting: open.len(), blend, color, is_group: false });
                }
                Step::Draw(id) if !open.is_empty() && matches!(world[id].geometry, Geometry::Target) => {
                    let (strokes, touches) = open.pop().unwrap_or_default();
                    // A group covers the whole canvas, but is worth telling of only where it does something.
                    if script.touches.len() == touches && world[id].spares_empty_pixels() {
                        script.strokes.truncate(strokes);
                    } else {
                        script.add(world, &world[id], open.len(), None);
                    }
                }
                Step::Draw(id) => {
                    while let Some((fragment, rest)) = fragments.split_first().filter(|(next, _)| next.step == index) {
                        script.add(world, &world[id], open.len(), Some(*fragment));
                        fragments = rest;
                    }
                }
            }
        }
        script
    }

    fn add(&mut self, world: &World, draw: &Draw, nesting: usize, fragment: Option<Fragment>) {
        let rejection = fragment.and_then(|fragment| self.test(world, draw, fragment));
        // A see-through solid is drawn once for each side, so neither side is really left out.
        let has_twin = || world.draws_of(draw.node).any(|other| other.cull != draw.cull && is_same_part(draw, other));
        if matches!(rejection, Some(Rejection::Culled(_))) && has_twin() {
            return;
        }
        let (texel, source) = match fragment {
            Some(Fragment { sample, .. }) => (sample.texel, sample.source),
            None => (Vec4::ZERO, draw.color(world.settings().blend_space)),
        };
        let (before, after) = (Color::CLEAR, Color::CLEAR);
        let touch = Touch { draw: draw.clone(), nesting, fragment, texel, source, before, after, rejection };
        self.touches.push((self.strokes.len(), touch));
        if rejection.is_none() {
            self.strokes.push(Stroke { nesting, blend: draw.gpu_blend(), color: source, is_group: fragment.is_none() });
        }
    }

    /// The fixed tests, in the GPU's order.
    fn test(&mut self, world: &World, draw: &Draw, fragment: Fragment) -> Option<Rejection> {
        let sample @ Sample { depth, .. } = fragment.sample;
        let side = if sample.is_back_facing() { Cull::Back } else { Cull::Front };
        if draw.cull == side {
            return Some(Rejection::Culled(side));
        }
        if fragment.is_clipped {
            return Some(Rejection::Clipped);
        }
        if let Some(cutoff) = draw.cutoff().filter(|_| sample.is_cut_out()) {
            return Some(Rejection::CutOut { alpha: sample.texel.w * sample.vertex_color.w, cutoff });
        }
        let inherited = world.inherited(draw.node);
        let buffer = (inherited.target, inherited.layer);
        if let Some(&(at, by)) = self.depths.get(&buffer).filter(|(at, _)| draw.depth_test && depth > *at) {
            return Some(Rejection::Hidden { depth, by, at });
        }
        if draw.depth_write {
            self.depths.insert(buffer, (depth, draw.node));
        }
        None
    }
}

fn is_same_part(one: &Draw, other: &Draw) -> bool {
    one.geometry.part().zip(other.geometry.part()).is_some_and(|(one, other)| one.1.indices == other.1.indices)
}

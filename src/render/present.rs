//! The picture that a viewport shows: the scene, framed, over a checkerboard or a ground grid.

use std::time::Duration;

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

use super::buffer::Array;
use super::gpu::{TEXTURE, UNIFORM};
use super::pass::begin_plain_pass;
use super::shrink::Shrinker;
use super::target::COLOR_FORMAT;
use super::{Area, Gpu, Lens, RenderError, Renderer, Target};
use crate::scene::{BlendSpace, Color, View};
use crate::world::{Stamp, World};

/// How a panel looks at the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The whole panel, in physical pixels.
    pub view: View,
    /// The canvas's top left and bottom right in the panel, when it looks through the scene's camera.
    pub canvas: Option<[Vec2; 2]>,
    /// The side of a ground grid's cells, roughly; none for no ground.
    pub ground: Option<f32>,
}

/// The colours of everything that is not the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surroundings {
    /// Laid over what is outside the canvas.
    pub veil: Color,
    pub checker: [Color; 2],
    /// In physical pixels.
    pub checker_side: f32,
    pub axes: [Color; 3],
}

/// As in `present.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    clip_from_world: Mat4,
    ray_start: [Vec4; 3],
    ray_direction: [Vec4; 3],
    canvas: [Vec2; 2],
    veil: Vec4,
    checker: [Vec4; 2],
    axis_colors: [Vec4; 3],
    heat: [Vec4; Lens::HEAT.len()],
    clipped: [Vec4; 2],
    checker_side: f32,
    grid_cell: f32,
    grid_fade: f32,
    flags: u32,
}

/// What `present.wgsl` is compiled for. A software rasteriser runs both sides of every branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    lens: Lens,
    see_through: bool,
    has_ground: bool,
}

/// All that the output depends on, besides the world.
type Presentation = (Framing, Surroundings, Lens);

pub struct Presenter {
    pub lens: Lens,
    shader: wgpu::ShaderModule,
    pipelines: foldhash::HashMap<Variant, wgpu::RenderPipeline>,
    layout: wgpu::BindGroupLayout,
    uniforms: Array<Uniforms>,
    surround: Target,
    canvas: Target,
    shrinker: Shrinker,
    output: Target,
    /// With the shader's flags.
    shown: Option<(Stamp, Presentation, u32)>,
    scene_draws: u64,
}

impl Presenter {
    pub fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        Ok(Self {
            lens: Lens::Colour,
            shader: gpu.shader("present", include_str!("../../shaders/present.wgsl")),
            pipelines: <_>::default(),
            layout: gpu.bind_group_layout(&[UNIFORM, TEXTURE, TEXTURE, TEXTURE]),
            uniforms: Array::new(gpu, wgpu::BufferUsages::UNIFORM),
            surround: Target::new(gpu, UVec2::ONE)?,
            canvas: Target::new(gpu, UVec2::ONE)?,
            shrinker: Shrinker::new(gpu)?,
            output: Target::new(gpu, UVec2::ONE)?,
            shown: None,
            scene_draws: 0,
        })
    }

    /// The opaque, gamma-encoded picture of the last [`Self::present`].
    pub fn output(&self) -> &Target {
        &self.output
    }

    /// How many times the scene has been drawn.
    pub fn scene_draws(&self) -> u64 {
        self.scene_draws
    }

    /// If the output is a quick stand-in, how long until [`Self::present`] would give the true picture.
    pub fn sharpens_in(&self) -> Option<Duration> {
        self.shrinker.wait()
    }

    /// Brings [`Self::output`] up to date, and tells whether it changed.
    ///
    /// The canvas is drawn at its own size, so its pixels are those of an export, and then magnified or averaged down.
    pub fn present(
        &mut self,
        renderer: &mut Renderer,
        world: &World,
        framing: Framing,
        surroundings: Surroundings,
    ) -> Result<bool, RenderError> {
        let wanted = (framing, surroundings, self.lens);
        let is_shown = self.shown.is_some_and(|(stamp, shown, _)| (stamp, shown) == (world.stamp(), wanted));
        if is_shown && self.sharpens_in() != Some(Duration::ZERO) {
            return Ok(false);
        }
        let (shown, settings, size) = (self.shown.take(), world.settings(), framing.view.size);
        let (panel, mut stale, output) = (Area::whole(size), Area::default(), self.lens.output());
        let mut redraw = |target: &mut Target, view: View| {
            if (target.size(), target.output) != (view.size, output) {
                *target = Target::with_output(renderer.gpu(), view.size, output)?;
            }
            let area = renderer.redraw(world, &view, target)?.area;
            self.scene_draws += u64::from(!area.is_empty());
            Ok::<_, RenderError>(area)
        };
        let extent = framing.canvas.map(|[from, to]| to - from);
        let is_magnified = extent.is_some_and(|extent| extent.x > settings.canvas.x as f32 - 0.5);
        let shrunk_size = extent.filter(|_| !is_magnified).map(|extent| extent.round().as_uvec2().max(UVec2::ONE));
        let shrunk_view = self.shrinker.view_to_draw(world, &self.canvas, shrunk_size);
        let canvas_view = if is_magnified { Some(settings.view()) } else { shrunk_view };
        if let Some((view, corners)) = canvas_view.zip(framing.canvas) {
            let area = redraw(&mut self.canvas, view)?;
            self.shrinker.stale = self.shrinker.stale.union(area);
            stale = area.stretched(view.size, corners, panel);
        }
        let fills_panel = |[from, to]: [Vec2; 2]| from.cmple(Vec2::ZERO).all() && to.cmpge(size.as_vec2()).all();
        // The ground grid reads the surround's depth, also where the canvas hides its colour.
        if !(canvas_view.is_some() && framing.canvas.is_some_and(fills_panel)) || framing.ground.is_some() {
            stale = stale.union(redraw(&mut self.surround, framing.view)?);
        }
        let gpu = renderer.gpu();
        if self.output.size() != size {
            self.output = Target::new(gpu, size)?;
        }
        let canvas = match shrunk_view.and(shrunk_size) {
            Some(size) => self.shrinker.shrink(gpu, &self.canvas, size)?,
            None => &self.canvas,
        };

        let depth = self.surround.depth();
        let is_linear = settings.blend_space == BlendSpace::Linear;
        let flags = [canvas_view.is_some(), is_linear, depth.is_some(), shrunk_view.is_some()];
        let flags = (0..).zip(flags).map(|(bit, set)| u32::from(set) << bit).sum::<u32>();
        if shown.is_none_or(|(_, shown, shown_flags)| (shown, shown_flags) != (wanted, flags)) {
            stale = panel;
        }
        self.shown = Some((world.stamp(), wanted, flags));
        if stale.is_empty() {
            return Ok(false);
        }
        self.uniforms.write(gpu, 0..1, |_| uniforms(&framing, &surroundings, flags));
        let view_of = |target: &Target| target.texture().create_view(&Default::default());
        let (surround, canvas) = (view_of(&self.surround), view_of(canvas));
        let [surround, canvas, depth] =
            [&surround, &canvas, depth.unwrap_or(&surround)].map(wgpu::BindingResource::TextureView);
        let bindings =
            gpu.bind_group(&self.layout, &[self.uniforms.buffer.as_entire_binding(), surround, canvas, depth]);
        let (lens, see_through, has_ground) = (self.lens, !settings.background.is_opaque(), framing.ground.is_some());
        let pipeline = self.pipelines.entry(Variant { lens, see_through, has_ground }).or_insert_with(|| {
            let constants = [
                ("LENS", f64::from(lens as u32)),
                ("SEE_THROUGH", see_through.into()),
                ("HAS_GROUND", has_ground.into()),
            ];
            gpu.strip_pipeline(&self.shader, "fragment", &constants, &self.layout, &[], COLOR_FORMAT.into())
        });
        cover(gpu, &self.output, stale, pipeline, &bindings);
        Ok(true)
    }
}

/// Runs a fragment shader over an area of a target.
pub(super) fn cover(
    gpu: &Gpu,
    target: &Target,
    area: Area,
    pipeline: &wgpu::RenderPipeline,
    bindings: &wgpu::BindGroup,
) {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let view = target.texture().create_view(&Default::default());
    let mut pass = begin_plain_pass(&mut encoder, &view, None);
    area.confine(&mut pass);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, bindings, &[]);
    pass.draw(0..3, 0..1);
    drop(pass);
    gpu.submit(encoder);
}

fn uniforms(Framing { view, canvas, ground }: &Framing, surroundings: &Surroundings, flags: u32) -> Uniforms {
    // Both ends of a line of sight are linear in the pixel, so three pixels give them all.
    let size = view.size.as_vec2();
    let plane = |depth: f32| {
        let [origin, right, down] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|at| view.unproject((at * size).extend(depth)));
        [(right - origin) / size.x, (down - origin) / size.y, origin]
    };
    let (near, far) = (plane(0.0), plane(1.0));
    let columns = |columns: [Vec3; 3]| columns.map(|column| column.extend(0.0));
    let decade = ground.unwrap_or(1.0).log10();
    Uniforms {
        clip_from_world: view.clip_from_world(),
        ray_start: columns(near),
        ray_direction: columns([0, 1, 2].map(|column| far[column] - near[column])),
        canvas: canvas.unwrap_or([Vec2::ZERO, size]),
        veil: surroundings.veil.to_unit(),
        checker: surroundings.checker.map(Color::to_unit),
        axis_colors: surroundings.axes.map(Color::to_unit),
        heat: Lens::HEAT.map(|(count, color)| color.to_unit().with_w(count as f32)),
        clipped: Lens::CLIPPED.map(Color::to_unit),
        checker_side: surroundings.checker_side,
        grid_cell: 10f32.powf(decade.floor()),
        grid_fade: 1.0 - (decade - decade.floor()),
        flags,
    }
}

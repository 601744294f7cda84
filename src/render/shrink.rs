//! Below 100%, a viewport shows the canvas's true pixels averaged down.

use std::time::{Duration, Instant};

use glam::UVec2;

use super::gpu::TEXTURE;
use super::output::Output;
use super::present::cover;
use super::target::sampled_as;
use super::{Area, Gpu, RenderError, Target};
use crate::scene::{BlendSpace, View};
use crate::world::{Stamp, World};

/// A larger canvas is drawn with this many pixels before it is averaged.
const MAX_PIXELS: f32 = 4096.0 * 4096.0;
/// Past either of these, drawing all the canvas as well as the panel would slow a drag, so it waits for a rest.
const HEAVY_PIXELS: u32 = 2560 * 1440;
const HEAVY_STEPS: usize = 10_000;
const REST: Duration = Duration::from_millis(250);

pub(super) struct Shrinker {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    target: Target,
    /// What of the canvas has been drawn again since it was last averaged.
    pub stale: Area,
    /// The world and the size last asked for, and since when.
    subject: Option<((Stamp, UVec2), Instant)>,
    is_waiting: bool,
    max_side: u32,
}

impl Shrinker {
    /// Its format holds any lens's values.
    const OUTPUT: Output = Output::Unclamped;

    pub(super) fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        let layout = gpu.bind_group_layout(&[TEXTURE]);
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/shrink.wgsl"));
        let pipeline = gpu.strip_pipeline(&module, "fragment", &[], &layout, &[], Self::OUTPUT.format().into());
        let target = Target::with_output(gpu, UVec2::ONE, Self::OUTPUT)?;
        Ok(Self {
            pipeline,
            layout,
            target,
            stale: Area::default(),
            subject: None,
            is_waiting: false,
            max_side: gpu.max_texture_side(),
        })
    }

    /// How to draw the canvas for showing at `size`; none if the panel's own drawing must do.
    pub(super) fn view_to_draw(&mut self, world: &World, canvas: &Target, size: Option<UVec2>) -> Option<View> {
        self.is_waiting = false;
        let (view, size) = (world.settings().view(), size?);
        let scale = (MAX_PIXELS / view.size.as_vec2().element_product()).sqrt().min(1.0);
        let affordable = (view.size.as_vec2() * scale).round().as_uvec2();
        if affordable.cmplt(size).any() || affordable.max_element() > self.max_side {
            return None;
        }
        let subject = (world.stamp(), size);
        let since = self.subject.filter(|(old, _)| *old == subject).map_or_else(Instant::now, |(_, since)| since);
        self.subject = Some((subject, since));
        let view = View { size: affordable, ..view };
        let is_heavy = affordable.element_product() > HEAVY_PIXELS
            || (world.steps().len() > HEAVY_STEPS && canvas.stale_areas(world, &view).is_none());
        self.is_waiting = is_heavy && since.elapsed() < REST;
        (!self.is_waiting).then_some(view)
    }

    /// What is left of the rest that it is waiting for.
    pub(super) fn wait(&self) -> Option<Duration> {
        self.subject.filter(|_| self.is_waiting).map(|(_, since)| REST.saturating_sub(since.elapsed()))
    }

    pub(super) fn shrink(&mut self, gpu: &Gpu, canvas: &Target, size: UVec2) -> Result<&Target, RenderError> {
        if self.target.size() != size {
            (self.target, self.stale) = (Target::with_output(gpu, size, Self::OUTPUT)?, Area::whole(canvas.size()));
        }
        let whole = Area::whole(size);
        let stale = std::mem::take(&mut self.stale).stretched(canvas.size(), whole.corners(), whole);
        if !stale.is_empty() {
            // The stored bytes are averaged, as a picture viewer would average an export.
            let bindings = sampled_as(gpu, &self.layout, canvas.texture(), BlendSpace::Gamma);
            cover(gpu, &self.target, stale, &self.pipeline, &bindings);
        }
        Ok(&self.target)
    }
}

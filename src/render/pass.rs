//! Records a plan of passes and batches as GPU commands.

use std::ops::Range;

use glam::Vec4;

use super::area::Patches;
use super::batch::{Batch, Depth, Fixed, Pass, Primitive, State};
use super::output::Output;
use super::pipelines::PipelineKey;
use super::renderer::FrameUniforms;
use super::target::{sampled_as, view_as};
use super::{Area, Renderer, Target};
use crate::scene::{Blend, BlendSpace, Cull, Equation, Factor, Operation, Settings, View, WriteMask};

impl FrameUniforms {
    pub(super) fn new(settings: &Settings, view: &View) -> Self {
        let space = settings.blend_space;
        Self {
            clip_from_world: view.clip_from_world(),
            toward_light: -settings.light.direction.normalize().extend(0.0),
            light: space.decode(settings.light.color),
            ambient: space.decode(settings.light.ambient),
        }
    }
}

/// What to draw into one area of a target.
pub(super) struct Drawing<'a> {
    pub passes: &'a [Pass],
    /// From [`Renderer::bind_scene`], with the order that the passes refer to.
    pub scene: wgpu::BindGroup,
    pub area: Area,
    /// Of the render-target groups, in the order in which they open.
    pub footprints: Vec<Patches>,
}

/// A render pass, and what all its pipelines have in common.
struct Recording<'a> {
    pass: wgpu::RenderPass<'a>,
    space: BlendSpace,
    has_depth: bool,
    output: Output,
    area: Area,
    /// That of the last batch with buffers.
    bound: Option<State>,
}

impl Recording<'_> {
    /// Draws the triangle that covers a target, but only in `patches`.
    fn cover(&mut self, patches: &Patches, steps: Range<u32>) {
        for area in patches.areas() {
            area.confine(&mut self.pass);
            self.pass.draw(0..3, steps.clone());
        }
        self.area.confine(&mut self.pass);
    }
}

impl Renderer {
    /// Sets the camera and the light for the next submission.
    pub(super) fn bind_scene(&self, settings: &Settings, view: &View, order: &wgpu::Buffer) -> wgpu::BindGroup {
        self.frame.write(&self.gpu, 0..1, |_| FrameUniforms::new(settings, view));
        let buffers = [&self.frame.buffer, &self.matrices.buffer, &self.looks.buffer, order];
        self.gpu.bind_group(&self.pipelines.scene_layout, &buffers.map(wgpu::Buffer::as_entire_binding))
    }

    pub(super) fn submit(&mut self, settings: &Settings, drawing: Drawing, target: &mut Target) {
        let Drawing { passes, scene, area, footprints } = drawing;
        let (space, output, whole) = (settings.blend_space, target.output, Area::whole(target.size()));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let deepest = passes.iter().map(|plan| plan.nesting).max().unwrap_or(0);
        let mut colors = |nesting| target.surface(nesting, false).color.clone();
        let views: Vec<_> = (0..=deepest).map(|nesting| view_as(&colors(nesting), space)).collect();
        let layout = &self.pipelines.texture_layout;
        let groups: Vec<_> =
            (1..=deepest).map(|nesting| sampled_as(&self.gpu, layout, &colors(nesting), space)).collect();
        if area != whole {
            target.clear_area(&mut encoder, area, space, clear_color(settings, 0));
        }
        // Of the groups that are open, and of one that is about to be blended.
        let (mut footprints, mut open) = (footprints.into_iter(), Vec::new());
        for plan in passes {
            let (is_canvas, mut to_wipe) = (plan.nesting == 0, None);
            if plan.clears_color && !is_canvas {
                open.push(footprints.next().unwrap_or(area.into()));
                to_wipe = open.last().filter(|footprint| footprint.are_sparse_in(whole));
            }
            // A pass can only clear all of a texture, and outside the area the canvas must stay as it is.
            let may_clear = !is_canvas || area == whole;
            let color = match output {
                Output::Overdraw => wgpu::Color::TRANSPARENT,
                _ => clear_color(settings, plan.nesting),
            };
            let (has_depth, starts_depth) = (plan.depth.is_some(), plan.depth == Some(Depth::Cleared));
            let depth = target.surface(plan.nesting, has_depth).depth.as_ref().filter(|_| has_depth);
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &views[plan.nesting],
                    depth_slice: None,
                    resolve_target: None,
                    ops: clear_or_keep((plan.clears_color && may_clear && to_wipe.is_none()).then_some(color)),
                })],
                depth_stencil_attachment: depth.map(|view| {
                    let depth_ops = Some(clear_or_keep((starts_depth && may_clear).then_some(1.0)));
                    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
                }),
                ..Default::default()
            });
            pass.set_bind_group(0, &scene, &[]);
            area.confine(&mut pass);
            let mut recording = Recording { pass, space, has_depth, output, area, bound: None };
            if let Some(footprint) = to_wipe {
                self.wipe_color(&mut recording, footprint);
            }
            if starts_depth && !may_clear {
                self.wipe_depth(&mut recording, whole);
            }
            for batch in &plan.batches {
                self.set_pipeline(&mut recording, batch.state.fixed, batch.general_sampling);
                if batch.state.fixed.primitive == Primitive::Target {
                    recording.pass.set_bind_group(1, &groups[plan.nesting], &[]);
                    recording.cover(&open.pop().unwrap_or(area.into()), batch.steps.clone());
                } else {
                    self.draw_batch(&mut recording, batch);
                }
            }
        }
        self.gpu.submit(encoder);
    }

    fn set_pipeline(&mut self, recording: &mut Recording, fixed: Fixed, general_sampling: bool) {
        let Recording { ref mut pass, space, has_depth, output, .. } = *recording;
        pass.set_pipeline(self.pipelines.get(PipelineKey { fixed, general_sampling, space, has_depth, output }));
        if fixed.blend.uses_constant() {
            pass.set_blend_constant(wgpu_color(fixed.blend.constant.to_unit()));
        }
    }

    fn draw_batch(
        &self,
        Recording { pass, space, bound, .. }: &mut Recording,
        &Batch { state, ref steps, .. }: &Batch,
    ) {
        pass.set_bind_group(1, self.atlas.binding(state.page as usize, *space), &[]);
        let buffers = |state: State| (state.fixed.primitive, state.part.map(|(model, _)| model));
        let same_buffers = bound.replace(state).map(buffers) == Some(buffers(state));
        let Some((model, part)) = state.part else {
            if !same_buffers {
                pass.set_index_buffer(self.quad_indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
            }
            return pass.draw_indexed(steps.start * 6..steps.end * 6, 0, 0..1);
        };
        let Some(mesh) = self.meshes.get(model) else { return };
        let edges = mesh.edges.as_ref().filter(|_| state.fixed.primitive == Primitive::Lines);
        let indices = edges.unwrap_or(&mesh.triangles);
        if !same_buffers {
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_index_buffer(indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
        }
        pass.draw_indexed(indices.parts[part as usize].clone(), 0, steps.clone());
    }

    fn wipe_color(&mut self, recording: &mut Recording, patches: &Patches) {
        let nothing = Equation::new(Factor::Zero, Factor::Zero, Operation::Add);
        self.wipe(recording, patches, Blend { color: nothing, alpha: nothing, ..Blend::default() }, false);
    }

    fn wipe_depth(&mut self, recording: &mut Recording, whole: Area) {
        // A depth range of one value puts any triangle on the far plane.
        let (size, area) = (whole.size().as_vec2(), recording.area);
        recording.pass.set_viewport(0.0, 0.0, size.x, size.y, 1.0, 1.0);
        self.wipe(recording, &area.into(), Blend { write: WriteMask([false; 4]), ..Blend::default() }, true);
        recording.pass.set_viewport(0.0, 0.0, size.x, size.y, 0.0, 1.0);
    }

    /// Covers some patches with a blend that ignores its source.
    fn wipe(&mut self, recording: &mut Recording, patches: &Patches, blend: Blend, depth_write: bool) {
        let (primitive, cull) = (Primitive::Target, Cull::None);
        let fixed = Fixed { primitive, blend, cull, mirrored: false, depth_test: false, depth_write };
        self.set_pipeline(recording, fixed, false);
        let any_page = self.atlas.spot(&self.white.picture).page;
        recording.pass.set_bind_group(1, self.atlas.binding(any_page, recording.space), &[]);
        recording.cover(patches, 0..1);
    }
}

/// The canvas starts as the background, premultiplied, and a group's target as nothing.
pub(super) fn clear_color(settings: &Settings, nesting: usize) -> wgpu::Color {
    let background = settings.blend_space.decode(settings.background);
    wgpu_color(if nesting == 0 { (background * background.w).with_w(background.w) } else { Vec4::ZERO })
}

/// A pass into one texture, with no depth.
pub(super) fn begin_plain_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = clear_or_keep(clear);
    let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() })
}

fn clear_or_keep<T>(clear: Option<T>) -> wgpu::Operations<T> {
    wgpu::Operations { load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear), store: wgpu::StoreOp::Store }
}

pub(super) fn wgpu_color(color: Vec4) -> wgpu::Color {
    let [r, g, b, a] = color.as_dvec4().to_array();
    wgpu::Color { r, g, b, a }
}

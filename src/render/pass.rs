//! Records a plan of passes and batches as GPU commands.

use glam::Vec4;

use super::batch::{Batch, Depth, Fixed, Prepared, Primitive, State};
use super::footprint::{Footprint, footprints};
use super::output::Output;
use super::pipelines::PipelineKey;
use super::renderer::FrameUniforms;
use super::target::{sampled_as, view_as};
use super::{Renderer, Target};
use crate::scene::{Blend, Equation, Factor, Operation, Settings, View};
use crate::world::World;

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

impl Renderer {
    /// Sets the camera and the light for the next submission.
    pub(super) fn bind_scene(&self, settings: &Settings, view: &View) -> wgpu::BindGroup {
        self.frame.write(&self.gpu, 0..1, |_| FrameUniforms::new(settings, view));
        let buffers = [&self.frame.buffer, &self.matrices.buffer, &self.looks.buffer, &self.order.buffer];
        self.gpu.bind_group(&self.pipelines.scene_layout, &buffers.map(wgpu::Buffer::as_entire_binding))
    }

    /// Returns the number of draw calls.
    pub(super) fn submit(&mut self, world: &World, view: &View, target: &mut Target) -> usize {
        let (settings, view) = (world.settings(), &View { size: target.size(), ..*view });
        let (space, output, scene) = (settings.blend_space, target.output, self.bind_scene(settings, view));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        // The lenses report on every pixel of a group, also those that it leaves as they are.
        let has_groups = self.passes.iter().any(|plan| plan.nesting > 0);
        let mut groups =
            if has_groups && output == Output::Picture { footprints(world, view) } else { Vec::new() }.into_iter();
        // Of the groups that are open, and of one that is about to be blended.
        let mut open: Vec<Option<Footprint>> = Vec::new();
        for plan in &self.passes {
            let opens_group = plan.clears_color && plan.nesting > 0;
            if opens_group {
                open.push(groups.next().flatten());
            }
            let to_wipe = open.last().copied().flatten().filter(|_| opens_group);
            let surface = target.surface(plan.nesting, plan.depth.is_some());
            let clear_color = match output {
                Output::Overdraw => wgpu::Color::TRANSPARENT,
                _ => clear_color(settings, plan.nesting),
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &view_as(&surface.color, space),
                    depth_slice: None,
                    resolve_target: None,
                    ops: clear_or_keep((plan.clears_color && to_wipe.is_none()).then_some(clear_color)),
                })],
                depth_stencil_attachment: plan.depth.zip(surface.depth.as_ref()).map(|(depth, view)| {
                    let depth_ops = Some(clear_or_keep((depth == Depth::Cleared).then_some(1.0)));
                    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
                }),
                ..Default::default()
            });
            pass.set_bind_group(0, &scene, &[]);
            let has_depth = plan.depth.is_some();
            if let Some((footprint, Prepared { state, .. })) =
                to_wipe.and_then(|area| Some((area, self.prepared.get(area.group)?)))
            {
                let nothing = Equation::new(Factor::Zero, Factor::Zero, Operation::Add);
                let fixed =
                    Fixed { blend: Blend { color: nothing, alpha: nothing, ..Blend::default() }, ..state.fixed };
                pass.set_pipeline(self.pipelines.get(PipelineKey {
                    fixed,
                    general_sampling: false,
                    space,
                    has_depth,
                    output,
                }));
                pass.set_bind_group(1, self.atlas.binding(state.page as usize, space), &[]);
                cover(&mut pass, Some(footprint), view, 0..1);
            }
            let mut bound: Option<State> = None;
            for &Batch { state, general_sampling, ref steps } in &plan.batches {
                pass.set_pipeline(self.pipelines.get(PipelineKey {
                    fixed: state.fixed,
                    general_sampling,
                    space,
                    has_depth,
                    output,
                }));
                if state.fixed.blend.uses_constant() {
                    pass.set_blend_constant(wgpu_color(state.fixed.blend.constant.to_unit()));
                }
                if state.fixed.primitive == Primitive::Target {
                    let group = &target.surface(plan.nesting + 1, false).color;
                    pass.set_bind_group(1, &sampled_as(&self.gpu, &self.pipelines.texture_layout, group, space), &[]);
                    cover(&mut pass, open.pop().flatten(), view, steps.clone());
                    continue;
                }
                pass.set_bind_group(1, self.atlas.binding(state.page as usize, space), &[]);
                let same_buffers = bound.replace(state).is_some_and(|old| {
                    (old.fixed.primitive, old.part.map(|part| part.0))
                        == (state.fixed.primitive, state.part.map(|part| part.0))
                });
                let Some((model, part)) = state.part else {
                    if !same_buffers {
                        pass.set_index_buffer(self.quad_indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
                    }
                    pass.draw_indexed(steps.start * 6..steps.end * 6, 0, 0..1);
                    continue;
                };
                let Some(mesh) = self.meshes.get(model) else { continue };
                let edges = mesh.edges.as_ref().filter(|_| state.fixed.primitive == Primitive::Lines);
                let indices = edges.unwrap_or(&mesh.triangles);
                if !same_buffers {
                    pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                    pass.set_index_buffer(indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
                }
                pass.draw_indexed(indices.parts[part as usize].clone(), 0, steps.clone());
            }
        }
        self.gpu.submit(encoder);
        target.has_depth = self.passes.iter().any(|pass| pass.nesting == 0 && pass.depth.is_some());
        self.passes.iter().map(|pass| pass.batches.len()).sum()
    }
}

/// Draws the triangle that covers a target, within `footprint` if there is one.
fn cover(pass: &mut wgpu::RenderPass, footprint: Option<Footprint>, view: &View, steps: std::ops::Range<u32>) {
    if let Some(Footprint { corner, size, .. }) = footprint {
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
    }
    pass.draw(0..3, steps);
    pass.set_scissor_rect(0, 0, view.size.x, view.size.y);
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

pub(super) fn clear_or_keep<T>(clear: Option<T>) -> wgpu::Operations<T> {
    wgpu::Operations { load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear), store: wgpu::StoreOp::Store }
}

pub(super) fn wgpu_color(color: Vec4) -> wgpu::Color {
    let [r, g, b, a] = color.as_dvec4().to_array();
    wgpu::Color { r, g, b, a }
}

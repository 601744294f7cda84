//! Asks the GPU what each primitive gives at one pixel.
//!
//! The scene's own vertex shaders run at the canvas's own size, cut down by a scissor, so coverage, interpolation,
//! filtering and the choice of mipmap are those of the real picture.

use glam::{Mat4, UVec2, Vec2, Vec4};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::batch::Fixed;
use super::candidates::{Candidate, Shape, candidates};
use super::output::Output;
use super::pass::begin_plain_pass;
use super::pipelines::PipelineKey;
use super::{RenderError, Renderer, Target};
use crate::scene::{Blend, Cull, View};
use crate::world::World;

/// What the fragment shader saw and made, in the blend space. As in `explain.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Sample {
    /// After filtering.
    pub texel: Vec4,
    pub vertex_color: Vec4,
    pub light: Vec4,
    pub source: Vec4,
    /// In texels from the frame's top left.
    pub place: Vec2,
    pub depth: f32,
    flags: u32,
}

impl Sample {
    fn is_covered(&self) -> bool {
        self.flags & 1 != 0
    }

    pub fn is_back_facing(&self) -> bool {
        self.flags & 2 != 0
    }

    pub fn is_cut_out(&self) -> bool {
        self.flags & 4 != 0
    }
}

/// A primitive at the pixel, before culling and the depth test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fragment {
    /// Into [`World::steps`].
    pub step: usize,
    /// Its number in a model's part.
    pub triangle: Option<u32>,
    /// It would cover the pixel, but for the camera's near and far planes.
    pub is_clipped: bool,
    pub sample: Sample,
}

/// Keeps the target that tracing rasterises into.
#[derive(Default)]
pub struct Tracer(Option<Target>);

impl Tracer {
    pub const MAX_CANDIDATES: usize = 1 << 16;

    /// Every fragment at a pixel of the canvas, in drawing order; none if too many primitives come near it.
    pub fn fragments(
        &mut self,
        renderer: &mut Renderer,
        world: &World,
        pixel: UVec2,
    ) -> Result<Option<Vec<Fragment>>, RenderError> {
        let view = world.settings().view();
        let Some(candidates) = candidates(world, &view, pixel, Self::MAX_CANDIDATES) else { return Ok(None) };
        let target = match self.0.take().filter(|target| target.size() == view.size) {
            Some(target) => self.0.insert(target),
            None => self.0.insert(Target::with_output(renderer.gpu(), view.size, Output::Trace)?),
        };
        renderer.sync(world)?;
        let samples = renderer.trace(world, &view, target, pixel, &candidates)?;

        // With every depth squashed to the middle of the range, nothing is clipped.
        let squash = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::ZERO, Vec4::new(0.0, 0.0, 0.5, 1.0));
        let unbounded = View { clip_from_view: squash * view.clip_from_view, ..view };
        let is_doubtful =
            |(candidate, sample): &(&Candidate, &Sample)| candidate.may_be_clipped && !sample.is_covered();
        let doubtful: Vec<_> = candidates.iter().zip(&samples).filter(is_doubtful).map(|pair| *pair.0).collect();
        let mut second_tries = renderer.trace(world, &unbounded, target, pixel, &doubtful)?.into_iter();

        let fragments = candidates.iter().zip(&samples).filter_map(|pair @ (candidate, sample)| {
            let is_clipped = is_doubtful(&pair);
            let sample = if is_clipped { second_tries.next()? } else { *sample };
            let triangle = if let Shape::Triangle(number, _) = candidate.shape { Some(number) } else { None };
            sample.is_covered().then_some(Fragment { step: candidate.step as usize, triangle, is_clipped, sample })
        });
        Ok(Some(fragments.collect()))
    }
}

impl Renderer {
    /// One sample for each candidate.
    fn trace(
        &mut self,
        world: &World,
        view: &View,
        target: &Target,
        pixel: UVec2,
        candidates: &[Candidate],
    ) -> Result<Vec<Sample>, RenderError> {
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        let (gpu, space) = (self.gpu.clone(), world.settings().blend_space);
        let alignment = gpu.device.limits().min_storage_buffer_offset_alignment as usize;
        let stride = size_of::<Sample>().next_multiple_of(alignment);
        let size = (stride * candidates.len()) as u64;
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let buffer =
            gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let one = wgpu::BufferBinding { buffer: &buffer, offset: 0, size: wgpu::BufferSize::new(stride as u64) };
        let samples = gpu.bind_group(&self.pipelines.trace_layout, &[wgpu::BindingResource::Buffer(one)]);
        let vertices = |candidate: &Candidate| match candidate.shape {
            Shape::Quad => [0; 3],
            Shape::Triangle(_, vertices) => vertices,
            Shape::Line([from, to]) => [from, to, to],
        };
        let indices = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&candidates.iter().map(vertices).collect::<Vec<_>>()),
            usage: BufferUsages::INDEX,
        });

        let order = self.whole_order(world)?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_plain_pass(&mut encoder, &target.texture().create_view(&Default::default()), None);
        pass.set_scissor_rect(pixel.x, pixel.y, 1, 1);
        pass.set_bind_group(0, &self.bind_scene(world.settings(), view, &order), &[]);
        for (slot, &Candidate { step, shape, .. }) in (0..).zip(candidates) {
            let Some(&prepared) = self.prepared.get(world.steps()[step as usize].id()) else { continue };
            let state = prepared.state;
            pass.set_pipeline(self.pipelines.get(PipelineKey {
                fixed: Fixed {
                    blend: Blend::default(),
                    cull: Cull::None,
                    depth_test: false,
                    depth_write: false,
                    ..state.fixed
                },
                general_sampling: prepared.general_sampling,
                space,
                has_depth: false,
                output: Output::Trace,
            }));
            pass.set_bind_group(1, self.atlas.binding(state.page as usize, space), &[]);
            pass.set_bind_group(2, &samples, &[slot * stride as u32]);
            if let Some(mesh) = state.part.and_then(|(model, _)| self.meshes.get(model)) {
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                let count = if matches!(shape, Shape::Line(_)) { 2 } else { 3 };
                pass.draw_indexed(slot * 3..slot * 3 + count, 0, step..step + 1);
            } else {
                pass.set_index_buffer(self.quad_indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(step * 6..step * 6 + 6, 0, 0..1);
            }
        }
        drop(pass);
        let bytes =
            gpu.read_back(encoder, size, |encoder, into| encoder.copy_buffer_to_buffer(&buffer, 0, into, 0, size))?;
        Ok(bytes.chunks(stride).map(|slot| bytemuck::pod_read_unaligned(&slot[..size_of::<Sample>()])).collect())
    }
}

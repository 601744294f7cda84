//! Runs one pixel's blends through the GPU's own blender, and reads back the pixel after each.
//!
//! Blenders round in their own ways, so only the blender itself can give the bytes that the picture has.

use glam::{UVec2, Vec4};
use image::RgbaImage;
use lru::LruCache;
use wgpu::util::DeviceExt;

use super::gpu::TEXTURE;
use super::output::Output;
use super::pass::{begin_plain_pass, clear_color, wgpu_color};
use super::pipelines::{Pipelines, color_target};
use super::target::{sampled_as, view_as};
use super::{Gpu, RenderError, Target};
use crate::scene::{Blend, BlendSpace, Color, Settings};

/// One blend into the pixel.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// How many render-target groups it is inside.
    pub nesting: usize,
    pub blend: Blend,
    /// The shader's output.
    pub color: Vec4,
    /// The source is `color` times what the strokes one level further in have left.
    pub is_group: bool,
}

/// As `replay.wgsl` takes a stroke.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Instance {
    color: [f32; 4],
    column: u32,
    is_group: u32,
}

/// The pixel of every target through all the strokes.
pub struct Replay(Vec<RgbaImage>);

impl Replay {
    /// The bytes at one depth of nesting once this many strokes are done.
    pub fn pixel(&self, nesting: usize, strokes: usize) -> Color {
        self.0.get(nesting).map_or(Color::CLEAR, |strip| Color(strip[(strokes as u32, 0)].0))
    }
}

pub struct Replayer {
    gpu: Gpu,
    shader: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    pipelines: LruCache<(Blend, BlendSpace), wgpu::RenderPipeline>,
}

impl Replayer {
    /// The work grows with the square of the count, and every device has textures wider than this.
    pub const MAX_STROKES: usize = 4096;

    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            shader: gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/replay.wgsl")),
            layout: gpu.bind_group_layout(&[TEXTURE]),
            pipelines: LruCache::new(Pipelines::KEPT),
        }
    }

    pub fn replay(&mut self, strokes: &[Stroke], settings: &Settings) -> Result<Replay, RenderError> {
        let (gpu, space) = (self.gpu.clone(), settings.blend_space);
        let instance = |(column, stroke): (u32, &Stroke)| Instance {
            color: stroke.color.into(),
            column,
            is_group: stroke.is_group.into(),
        };
        let instances = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("strokes"),
            contents: bytemuck::cast_slice(&(1..).zip(strokes).map(instance).collect::<Vec<_>>()),
            usage: wgpu::BufferUsages::VERTEX,
        });
        let levels = strokes.iter().map(|stroke| stroke.nesting).max().unwrap_or(0) + 1;
        // One more than is drawn into, for the innermost level to bind.
        let strips = (0..=levels).map(|_| Target::new(&gpu, UVec2::new(strokes.len() as u32 + 1, 1)));
        let strips = strips.collect::<Result<Vec<_>, _>>()?;

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for nesting in (0..levels).rev() {
            let strip = view_as(strips[nesting].texture(), space);
            let mut pass = begin_plain_pass(&mut encoder, &strip, Some(clear_color(settings, nesting)));
            pass.set_bind_group(0, &sampled_as(&gpu, &self.layout, strips[nesting + 1].texture(), space), &[]);
            for (index, stroke) in (0..).zip(strokes).filter(|(_, stroke)| stroke.nesting == nesting) {
                pass.set_pipeline(self.pipeline(stroke.blend, space));
                pass.set_blend_constant(wgpu_color(stroke.blend.constant.to_unit()));
                pass.set_vertex_buffer(0, instances.slice(..));
                pass.draw(0..4, index..index + 1);
            }
        }
        gpu.submit(encoder);
        strips[..levels].iter().map(Target::read).collect::<Result<_, _>>().map(Replay)
    }

    fn pipeline(&mut self, blend: Blend, space: BlendSpace) -> &wgpu::RenderPipeline {
        let blend = Blend { constant: Color::WHITE, premultiply: false, ..blend.normalized() };
        self.pipelines.get_or_insert((blend, space), || {
            let instances = wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32, 2 => Uint32],
            };
            let target = color_target(blend, space, Output::Picture);
            self.gpu.strip_pipeline(&self.shader, "fragment", &[], &self.layout, &[Some(instances)], target)
        })
    }
}

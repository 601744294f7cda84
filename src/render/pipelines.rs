use std::num::NonZeroUsize;

use lru::LruCache;

use super::Gpu;
use super::batch::{Fixed, Primitive};
use super::gpu::{STORAGE, TEXTURE, UNIFORM};
use super::output::Output;
use super::target::{DEPTH_FORMAT, format_in};
use crate::assets::model::Vertex;
use crate::scene::{Blend, BlendSpace, Color, Cull, Equation, Factor, Operation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub fixed: Fixed,
    pub general_sampling: bool,
    pub space: BlendSpace,
    pub has_depth: bool,
    pub output: Output,
}

/// There are over 100,000 blend states, so pipelines are made on demand and only the latest are kept.
pub(super) struct Pipelines {
    device: wgpu::Device,
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    tracing: wgpu::PipelineLayout,
    pub scene_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    pub trace_layout: wgpu::BindGroupLayout,
    cache: LruCache<PipelineKey, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(super) const KEPT: NonZeroUsize = NonZeroUsize::new(512).unwrap();

    pub(super) fn new(gpu: &Gpu) -> Self {
        let scene_layout = gpu.bind_group_layout(&[UNIFORM, STORAGE, STORAGE, STORAGE]);
        let texture_layout = gpu.bind_group_layout(&[TEXTURE]);
        let ty = wgpu::BufferBindingType::Storage { read_only: false };
        let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: None };
        let entries =
            &[wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None }];
        let trace_layout =
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let groups = [&scene_layout, &texture_layout, &trace_layout].map(Some);
        let [layout, tracing] = [&groups[..2], &groups].map(|bind_group_layouts| {
            gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..<_>::default() })
        });
        let source = concat!(include_str!("../../shaders/scene.wgsl"), include_str!("../../shaders/explain.wgsl"));
        let shader = gpu.shader("scene", source);
        let cache = LruCache::new(Self::KEPT);
        Self { device: gpu.device.clone(), shader, layout, tracing, scene_layout, texture_layout, trace_layout, cache }
    }

    pub(super) fn get(&mut self, mut key: PipelineKey) -> &wgpu::RenderPipeline {
        // The pass holds the constant, so dragging it makes no pipelines.
        key.fixed.blend.constant = Color::WHITE;
        key.fixed.blend = key.output.blend(key.fixed.blend);
        let layout = if key.output == Output::Trace { &self.tracing } else { &self.layout };
        self.cache.get_or_insert(key, || build(&self.device, &self.shader, layout, key))
    }
}

fn build(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    PipelineKey { fixed, general_sampling, space, has_depth, output }: PipelineKey,
) -> wgpu::RenderPipeline {
    let vertices = [Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4],
    })];
    let (vertex, fragment, buffers) = match fixed.primitive {
        Primitive::Quad => ("quad_vertex", "quad_fragment", &[][..]),
        Primitive::Target => ("target_vertex", "target_fragment", &[][..]),
        Primitive::Triangles | Primitive::Lines => ("part_vertex", "part_fragment", &vertices[..]),
    };
    let constants = [("GENERAL_SAMPLING", f64::from(general_sampling))];
    let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(vertex),
        layout: Some(layout),
        vertex: wgpu::VertexState { module, entry_point: Some(vertex), compilation_options: options(), buffers },
        primitive: wgpu::PrimitiveState {
            topology: match fixed.primitive {
                Primitive::Lines => wgpu::PrimitiveTopology::LineList,
                _ => wgpu::PrimitiveTopology::TriangleList,
            },
            front_face: if fixed.mirrored { wgpu::FrontFace::Ccw } else { wgpu::FrontFace::Cw },
            cull_mode: match fixed.cull {
                Cull::Auto | Cull::Back => Some(wgpu::Face::Back),
                Cull::Front => Some(wgpu::Face::Front),
                Cull::None => None,
            },
            ..Default::default()
        },
        depth_stencil: has_depth.then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(fixed.depth_write),
            depth_compare: Some(match fixed.depth_test {
                true => wgpu::CompareFunction::LessEqual,
                false => wgpu::CompareFunction::Always,
            }),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: output.fragment_shader(fixed.primitive).or(Some(fragment)),
            compilation_options: options(),
            targets: &[Some(color_target(fixed.blend, space, output))],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// `blend` must be normalised.
pub(super) fn color_target(blend: Blend, space: BlendSpace, output: Output) -> wgpu::ColorTargetState {
    let written = (0..).zip(blend.write.0).map(|(channel, written)| u32::from(written) << channel).sum();
    wgpu::ColorTargetState {
        format: format_in(output.format(), space),
        blend: Some(wgpu::BlendState { color: component(blend.color), alpha: component(blend.alpha) }),
        write_mask: wgpu::ColorWrites::from_bits_truncate(written),
    }
}

fn component(Equation { src, dst, op }: Equation) -> wgpu::BlendComponent {
    let factor = |factor| match factor {
        Factor::Zero => wgpu::BlendFactor::Zero,
        Factor::One => wgpu::BlendFactor::One,
        Factor::SrcColor => wgpu::BlendFactor::Src,
        Factor::InvSrcColor => wgpu::BlendFactor::OneMinusSrc,
        Factor::SrcAlpha => wgpu::BlendFactor::SrcAlpha,
        Factor::InvSrcAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
        Factor::DestColor => wgpu::BlendFactor::Dst,
        Factor::InvDestColor => wgpu::BlendFactor::OneMinusDst,
        Factor::DestAlpha => wgpu::BlendFactor::DstAlpha,
        Factor::InvDestAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
        Factor::SrcAlphaSat => wgpu::BlendFactor::SrcAlphaSaturated,
        Factor::BlendFactor => wgpu::BlendFactor::Constant,
        Factor::InvBlendFactor => wgpu::BlendFactor::OneMinusConstant,
    };
    let operation = match op {
        Operation::Add => wgpu::BlendOperation::Add,
        Operation::Subtract => wgpu::BlendOperation::Subtract,
        Operation::RevSubtract => wgpu::BlendOperation::ReverseSubtract,
        Operation::Min => wgpu::BlendOperation::Min,
        Operation::Max => wgpu::BlendOperation::Max,
    };
    wgpu::BlendComponent { src_factor: factor(src), dst_factor: factor(dst), operation }
}

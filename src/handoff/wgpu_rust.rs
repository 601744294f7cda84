//! Rust for wgpu 30.

use super::shader::{Language, source_function};
use super::spelling::{Spelling, mask_flags, six_choices};
use super::state::Handedness;
use super::text::{numbers, when, world_lines};
use super::{DrawState, Sampler};
use crate::scene::{Factor, WriteMask};

pub fn code(state: &DrawState) -> String {
    let blend = state.gpu_blend();
    let factor = |f: Factor| f.pascal_case().replace("Color", "").replace("Saturate", "Saturated");
    let [src, dst, op, src_alpha, dst_alpha, op_alpha] = six_choices(blend, factor, Spelling::pascal_case);
    let flag = |channels: &str| format!("wgpu::ColorWrites::{channels}");
    let mask =
        if blend.write == WriteMask::ALL { flag("ALL") } else { mask_flags(blend.write, &flag("empty()"), flag) };
    let [r, g, b, a] = blend.constant.to_unit().to_array().map(|channel| numbers(&[channel], ""));
    let constant = when(
        blend.uses_constant(),
        format!(
            "\
// Pass this to set_blend_constant in each render pass, or the draw is refused.
let blend_constant = wgpu::Color {{ r: {r}, g: {g}, b: {b}, a: {a} }};
"
        ),
    );
    let format = format!("wgpu::TextureFormat::Rgba8Unorm{}", when(state.is_linear(), "Srgb"));
    let (write, test) = (state.depth_write, if state.depth_test { "LessEqual" } else { "Always" });
    let cull = state.cull.map_or("None".into(), |_| format!("Some(wgpu::Face::{})", state.cull.pascal_case()));
    let front = if state.mirrored { "Cw" } else { "Ccw" };
    let (topology, mirror_remark) = (state.topology.pascal_case(), state.mirror_remark());
    let sampler = state.sampler.map_or(String::new(), |sampler| texture_and_sampler(sampler, &format));
    let world = world_lines(state, Handedness::Right, "").map(|column| format!("    [{column}],\n")).concat();
    let function = source_function(state, Language::Wgsl, Handedness::Right);
    format!(
        "\
// For wgpu 30. Put target, depth_stencil and primitive in a RenderPipelineDescriptor.

let target = wgpu::ColorTargetState {{
    format: {format},
    blend: Some(wgpu::BlendState {{
        color: wgpu::BlendComponent {{
            src_factor: wgpu::BlendFactor::{src},
            dst_factor: wgpu::BlendFactor::{dst},
            operation: wgpu::BlendOperation::{op},
        }},
        alpha: wgpu::BlendComponent {{
            src_factor: wgpu::BlendFactor::{src_alpha},
            dst_factor: wgpu::BlendFactor::{dst_alpha},
            operation: wgpu::BlendOperation::{op_alpha},
        }},
    }}),
    write_mask: {mask},
}};
{constant}
let depth_stencil = wgpu::DepthStencilState {{
    format: wgpu::TextureFormat::Depth32Float,
    depth_write_enabled: Some({write}),
    depth_compare: Some(wgpu::CompareFunction::{test}),
    stencil: Default::default(),
    bias: Default::default(),
}};

let primitive = wgpu::PrimitiveState {{
    topology: wgpu::PrimitiveTopology::{topology}List,
    cull_mode: {cull},
    front_face: wgpu::FrontFace::{front},{mirror_remark}
    ..Default::default()
}};

{sampler}\
// Four columns, for world * position.
let world: [[f32; 4]; 4] = [
{world}\
];

// The fragment shader returns source_color().
let source_wgsl = \"
{function}
\";
"
    )
}

fn texture_and_sampler(sampler: Sampler, format: &str) -> String {
    let filter = sampler.filter.pascal_case();
    let [u, v] = sampler.address.map(|address| address.pascal_case().replace("Mirrored", "Mirror"));
    let mipmaps = match sampler.mipmaps {
        true => format!("mipmap_filter: wgpu::MipmapFilterMode::{filter}"),
        false => "lod_max_clamp: 0.0".into(),
    };
    format!(
        "\
let texture_format = {format};
let sampler = wgpu::SamplerDescriptor {{
    mag_filter: wgpu::FilterMode::{filter},
    min_filter: wgpu::FilterMode::{filter},
    address_mode_u: wgpu::AddressMode::{u},
    address_mode_v: wgpu::AddressMode::{v},
    {mipmaps},
    ..Default::default()
}};

"
    )
}

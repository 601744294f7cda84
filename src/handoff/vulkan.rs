//! C for Vulkan 1.0. Members are initialised in their declared order, so that it is also C++20.

use super::shader::glsl_in_c;
use super::spelling::{Spelling, mask_flags, six_choices};
use super::state::Handedness;
use super::text::{numbers, when, world_elements};
use super::{DrawState, Sampler};

pub fn code(state: &DrawState) -> String {
    let blend = state.gpu_blend();
    let [src, dst, op, src_alpha, dst_alpha, op_alpha] = six_choices(blend, Spelling::khronos, Spelling::khronos);
    let mask = mask_flags(blend.write, "0", |channel| format!("VK_COLOR_COMPONENT_{}_BIT", &channel[..1]));
    let constant = numbers(&blend.constant.to_unit().to_array(), "f");
    let constant = when(blend.uses_constant(), format!("    .blendConstants = {{{constant}}},\n"));
    let format = if state.is_linear() { "VK_FORMAT_R8G8B8A8_SRGB" } else { "VK_FORMAT_R8G8B8A8_UNORM" };
    let texture_format = when(state.sampler.is_some(), format!("const VkFormat texture_format = {format};\n"));
    let [depth, write] = [state.uses_depth(), state.depth_write].map(|on| if on { "VK_TRUE" } else { "VK_FALSE" });
    let test = if state.depth_test { "LESS_OR_EQUAL" } else { "ALWAYS" };
    let cull = state.cull.khronos().to_owned() + &when(state.cull.is_some(), "_BIT");
    let front = if state.mirrored { "CLOCKWISE" } else { "COUNTER_CLOCKWISE" };
    let (topology, mirror_remark) = (state.topology.khronos(), state.mirror_remark());
    let sampler = state.sampler.map_or(String::new(), sampler);
    let (world, shader) = (world_elements(state, Handedness::Right, "f"), glsl_in_c(state));
    format!(
        "\
// Needs <vulkan/vulkan.h>. Point a VkGraphicsPipelineCreateInfo at the four states.

const VkFormat target_format = {format};
{texture_format}
const VkPipelineColorBlendAttachmentState attachment = {{
    .blendEnable = VK_TRUE,
    .srcColorBlendFactor = VK_BLEND_FACTOR_{src},
    .dstColorBlendFactor = VK_BLEND_FACTOR_{dst},
    .colorBlendOp = VK_BLEND_OP_{op},
    .srcAlphaBlendFactor = VK_BLEND_FACTOR_{src_alpha},
    .dstAlphaBlendFactor = VK_BLEND_FACTOR_{dst_alpha},
    .alphaBlendOp = VK_BLEND_OP_{op_alpha},
    .colorWriteMask =
        {mask},
}};
const VkPipelineColorBlendStateCreateInfo blend_state = {{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
    .attachmentCount = 1,
    .pAttachments = &attachment,
{constant}\
}};

const VkPipelineDepthStencilStateCreateInfo depth_state = {{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
    .depthTestEnable = {depth},
    .depthWriteEnable = {write},
    .depthCompareOp = VK_COMPARE_OP_{test},
}};

// The winding is as seen on screen, once the projection or the viewport has turned Y up.
const VkPipelineRasterizationStateCreateInfo raster_state = {{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
    .polygonMode = VK_POLYGON_MODE_FILL,
    .cullMode = VK_CULL_MODE_{cull},
    .frontFace = VK_FRONT_FACE_{front},{mirror_remark}
    .lineWidth = 1.0f,
}};

const VkPipelineInputAssemblyStateCreateInfo assembly_state = {{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_{topology}_LIST,
}};

{sampler}\
// Column-major, for world * position.
const float world[16] = {{
{world},
}};

{shader}
"
    )
}

fn sampler(sampler: Sampler) -> String {
    let (filter, [u, v]) = (sampler.filter.khronos(), sampler.address.map(Spelling::khronos));
    let max_lod = if sampler.mipmaps { "VK_LOD_CLAMP_NONE" } else { "0.0f" };
    format!(
        "\
const VkSamplerCreateInfo sampler_info = {{
    .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
    .magFilter = VK_FILTER_{filter},
    .minFilter = VK_FILTER_{filter},
    .mipmapMode = VK_SAMPLER_MIPMAP_MODE_{filter},
    .addressModeU = VK_SAMPLER_ADDRESS_MODE_{u},
    .addressModeV = VK_SAMPLER_ADDRESS_MODE_{v},
    .maxLod = {max_lod},
}};

"
    )
}

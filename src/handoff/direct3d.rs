//! C++ for Direct3D 9, 11 and 12.

use super::shader::{Language, source_function};
use super::spelling::{Spelling, mask_flags, six_choices};
use super::state::Handedness;
use super::text::{numbers, when, world_elements};
use super::{CulledFace, DrawState, Sampler};
use crate::scene::{Color, Factor, WriteMask};

pub fn eleven(state: &DrawState) -> String {
    let fields = Fields { state, prefix: "D3D11" };
    let (blend, depth, raster) = (fields.blend("blendDesc"), fields.depth("depthDesc"), fields.raster("rasterDesc"));
    let (formats, topology, rest) = (fields.formats(), fields.topology(), fields.world_and_shader());
    let constant = fields.constant();
    let factor = if constant.is_empty() { "nullptr" } else { "blendFactor" };
    let sampler = state.sampler.map_or(String::new(), |sampler| {
        format!(
            "\
D3D11_SAMPLER_DESC samplerDesc = {{}};
{}
ComPtr<ID3D11SamplerState> samplerState;
if (SUCCEEDED(hr)) hr = device->CreateSamplerState(&samplerDesc, &samplerState);

",
            fields.sampler(sampler)
        )
    });
    let bind_sampler = when(state.sampler.is_some(), "context->PSSetSamplers(0, 1, samplerState.GetAddressOf());\n");
    format!(
        "\
// Needs <d3d11.h>, <DirectXMath.h>, <wrl/client.h>, ID3D11Device* device and ID3D11DeviceContext* context.
using Microsoft::WRL::ComPtr;

{formats}
D3D11_BLEND_DESC blendDesc = {{}};
{blend}
ComPtr<ID3D11BlendState> blendState;
HRESULT hr = device->CreateBlendState(&blendDesc, &blendState);

D3D11_DEPTH_STENCIL_DESC depthDesc = {{}};
{depth}
ComPtr<ID3D11DepthStencilState> depthState;
if (SUCCEEDED(hr)) hr = device->CreateDepthStencilState(&depthDesc, &depthState);

D3D11_RASTERIZER_DESC rasterDesc = {{}};
{raster}
ComPtr<ID3D11RasterizerState> rasterState;
if (SUCCEEDED(hr)) hr = device->CreateRasterizerState(&rasterDesc, &rasterState);

{sampler}\
// Check hr. Then, before each draw:
{constant}\
context->OMSetBlendState(blendState.Get(), {factor}, 0xffffffff);
context->OMSetDepthStencilState(depthState.Get(), 0);
context->RSSetState(rasterState.Get());
{bind_sampler}\
context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_{topology}LIST);

{rest}"
    )
}

pub fn twelve(state: &DrawState) -> String {
    let fields = Fields { state, prefix: "D3D12" };
    let (blend, depth) = (fields.blend("pso.BlendState"), fields.depth("pso.DepthStencilState"));
    let (raster, formats) = (fields.raster("pso.RasterizerState"), fields.formats());
    let (topology, rest, constant) = (fields.topology(), fields.world_and_shader(), fields.constant());
    let set_constant = when(!constant.is_empty(), "commandList->OMSetBlendFactor(blendFactor);\n");
    let sampler = state.sampler.map_or(String::new(), |sampler| {
        format!(
            "\
// For the root signature, at s0.
D3D12_STATIC_SAMPLER_DESC samplerDesc = {{}};
{}
samplerDesc.ShaderVisibility = D3D12_SHADER_VISIBILITY_PIXEL;

",
            fields.sampler(sampler)
        )
    });
    format!(
        "\
// Needs <d3d12.h>, <DirectXMath.h> and ID3D12GraphicsCommandList* commandList.

{formats}
// Add the root signature, shaders and input layout, then call CreateGraphicsPipelineState.
D3D12_GRAPHICS_PIPELINE_STATE_DESC pso = {{}};
pso.NumRenderTargets = 1;
pso.RTVFormats[0] = targetFormat;
pso.DSVFormat = DXGI_FORMAT_D32_FLOAT;
pso.SampleDesc.Count = 1;
pso.SampleMask = 0xffffffff;
pso.PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_{topology};

{blend}
target.LogicOp = D3D12_LOGIC_OP_NOOP;

{depth}

{raster}

{sampler}\
// Before each draw:
{constant}{set_constant}\
commandList->IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_{topology}LIST);

{rest}"
    )
}

/// The assignments that versions 11 and 12 spell alike but for their prefix.
struct Fields<'a> {
    state: &'a DrawState,
    prefix: &'static str,
}

impl Fields<'_> {
    fn formats(&self) -> String {
        let format = format!("DXGI_FORMAT_R8G8B8A8_UNORM{}", when(self.state.is_linear(), "_SRGB"));
        let texture = when(self.state.sampler.is_some(), format!("const DXGI_FORMAT textureFormat = {format};\n"));
        format!("const DXGI_FORMAT targetFormat = {format};\n{texture}")
    }

    fn blend(&self, desc: &str) -> String {
        let (prefix, blend) = (self.prefix, self.state.gpu_blend());
        let [src, dst, op, src_alpha, dst_alpha, op_alpha] = six_choices(blend, Spelling::direct3d, Spelling::direct3d);
        let flag = |channels: &str| format!("{prefix}_COLOR_WRITE_ENABLE_{channels}");
        let mask = if blend.write == WriteMask::ALL { flag("ALL") } else { mask_flags(blend.write, "0", flag) };
        format!(
            "\
{prefix}_RENDER_TARGET_BLEND_DESC& target = {desc}.RenderTarget[0];
target.BlendEnable = TRUE;
target.SrcBlend = {prefix}_BLEND_{src};
target.DestBlend = {prefix}_BLEND_{dst};
target.BlendOp = {prefix}_BLEND_OP_{op};
target.SrcBlendAlpha = {prefix}_BLEND_{src_alpha};
target.DestBlendAlpha = {prefix}_BLEND_{dst_alpha};
target.BlendOpAlpha = {prefix}_BLEND_OP_{op_alpha};
target.RenderTargetWriteMask = {mask};"
        )
    }

    fn constant(&self) -> String {
        let blend = self.state.gpu_blend();
        let constant = numbers(&blend.constant.to_unit().to_array(), "f");
        when(blend.uses_constant(), format!("const FLOAT blendFactor[4] = {{{constant}}};\n"))
    }

    fn depth(&self, desc: &str) -> String {
        let Self { state, prefix } = self;
        let enable = boolean(state.uses_depth());
        let write = if state.depth_write { "ALL" } else { "ZERO" };
        let test = if state.depth_test { "LESS_EQUAL" } else { "ALWAYS" };
        let comparison = if *prefix == "D3D12" { "COMPARISON_FUNC" } else { "COMPARISON" };
        format!(
            "\
{desc}.DepthEnable = {enable};
{desc}.DepthWriteMask = {prefix}_DEPTH_WRITE_MASK_{write};
{desc}.DepthFunc = {prefix}_{comparison}_{test};"
        )
    }

    fn raster(&self, desc: &str) -> String {
        let Self { state, prefix } = self;
        let mode = when(*prefix == "D3D12", "_MODE");
        let (cull, counter_clockwise) = (state.cull.direct3d(), boolean(state.mirrored));
        format!(
            "\
{desc}.FillMode = {prefix}_FILL{mode}_SOLID;
{desc}.CullMode = {prefix}_CULL{mode}_{cull};
{desc}.FrontCounterClockwise = {counter_clockwise};{}
{desc}.DepthClipEnable = TRUE;",
            state.mirror_remark()
        )
    }

    fn sampler(&self, sampler: Sampler) -> String {
        let (prefix, filter, [u, v]) =
            (self.prefix, sampler.filter.direct3d(), sampler.address.map(Spelling::direct3d));
        let address = format!("{prefix}_TEXTURE_ADDRESS{}", when(prefix == "D3D12", "_MODE"));
        let max_lod = if sampler.mipmaps { format!("{prefix}_FLOAT32_MAX") } else { "0.0f".into() };
        format!(
            "\
samplerDesc.Filter = {prefix}_FILTER_MIN_MAG_MIP_{filter};
samplerDesc.AddressU = {address}_{u};
samplerDesc.AddressV = {address}_{v};
samplerDesc.AddressW = {address}_CLAMP;
samplerDesc.MaxLOD = {max_lod};"
        )
    }

    fn topology(&self) -> &'static str {
        self.state.topology.direct3d()
    }

    fn world_and_shader(&self) -> String {
        let (world, shader) = (world_elements(self.state, Handedness::Left, "f"), shader(self.state));
        format!(
            "\
// Row-major, for mul(position, world). Declare it row_major in HLSL, or transpose it.
const DirectX::XMFLOAT4X4 world(
{world});

{shader}"
        )
    }
}

pub fn nine(state: &DrawState) -> String {
    let blend = state.gpu_blend();
    let [src, dst, op, src_alpha, dst_alpha, op_alpha] =
        six_choices(blend, Spelling::direct3d, Spelling::direct3d).map(|name| name.replace('_', ""));
    let mask = mask_flags(blend.write, "0", |channel| format!("D3DCOLORWRITEENABLE_{channel}"));
    let Color([red, green, blue, alpha]) = blend.constant;
    let constant = when(
        blend.uses_constant(),
        format!("device->SetRenderState(D3DRS_BLENDFACTOR, D3DCOLOR_RGBA({red}, {green}, {blue}, {alpha}));\n"),
    );
    let saturate_warning = when(
        blend.color.dst == Factor::SrcAlphaSat,
        "// WARNING: this destination factor works only if DestBlendCaps has D3DPBLENDCAPS_SRCALPHASAT.\n",
    );
    let linear_warning = when(
        state.is_linear(),
        "// WARNING: the device blends in linear light only if it has D3DPMISCCAPS_POSTBLENDSRGBCONVERT.\n",
    );
    let (srgb, write) = (boolean(state.is_linear()), boolean(state.depth_write));
    let (depth, test) = (boolean(state.uses_depth()), if state.depth_test { "LESSEQUAL" } else { "ALWAYS" });
    // Version 9 names the winding to drop, not the side.
    let cull =
        state.cull.map_or("NONE", |face| if (face == CulledFace::Back) == state.mirrored { "CW" } else { "CCW" });
    let texture_format = when(state.sampler.is_some(), "const D3DFORMAT textureFormat = D3DFMT_A8R8G8B8;\n");
    let sampler = state.sampler.map_or(String::new(), |sampler| {
        let (filter, [u, v]) = (sampler.filter.direct3d(), sampler.address.map(Spelling::direct3d));
        let mip_filter = if sampler.mipmaps { filter } else { "NONE" };
        format!(
            "\
device->SetSamplerState(0, D3DSAMP_MINFILTER, D3DTEXF_{filter});
device->SetSamplerState(0, D3DSAMP_MAGFILTER, D3DTEXF_{filter});
device->SetSamplerState(0, D3DSAMP_MIPFILTER, D3DTEXF_{mip_filter});
device->SetSamplerState(0, D3DSAMP_ADDRESSU, D3DTADDRESS_{u});
device->SetSamplerState(0, D3DSAMP_ADDRESSV, D3DTADDRESS_{v});
device->SetSamplerState(0, D3DSAMP_SRGBTEXTURE, {srgb});

"
        )
    });
    let (world, shader) = (world_elements(state, Handedness::Left, "f"), shader(state));
    let (topology, mirror_remark) = (state.topology.direct3d(), state.mirror_remark());
    format!(
        "\
// Needs <d3d9.h> and IDirect3DDevice9* device.

const D3DFORMAT targetFormat = D3DFMT_A8R8G8B8;
{texture_format}\
const D3DPRIMITIVETYPE topology = D3DPT_{topology}LIST;
{linear_warning}\
device->SetRenderState(D3DRS_SRGBWRITEENABLE, {srgb});

device->SetRenderState(D3DRS_ALPHABLENDENABLE, TRUE);
device->SetRenderState(D3DRS_SEPARATEALPHABLENDENABLE, TRUE);
device->SetRenderState(D3DRS_SRCBLEND, D3DBLEND_{src});
{saturate_warning}\
device->SetRenderState(D3DRS_DESTBLEND, D3DBLEND_{dst});
device->SetRenderState(D3DRS_BLENDOP, D3DBLENDOP_{op});
device->SetRenderState(D3DRS_SRCBLENDALPHA, D3DBLEND_{src_alpha});
device->SetRenderState(D3DRS_DESTBLENDALPHA, D3DBLEND_{dst_alpha});
device->SetRenderState(D3DRS_BLENDOPALPHA, D3DBLENDOP_{op_alpha});
{constant}\
device->SetRenderState(D3DRS_COLORWRITEENABLE,
    {mask});

device->SetRenderState(D3DRS_ZENABLE, D3DZB_{depth});
device->SetRenderState(D3DRS_ZWRITEENABLE, {write});
device->SetRenderState(D3DRS_ZFUNC, D3DCMP_{test});
device->SetRenderState(D3DRS_CULLMODE, D3DCULL_{cull});{mirror_remark}
device->SetRenderState(D3DRS_LIGHTING, FALSE);

{sampler}\
// Row-major, for row vectors. Direct3D 9 centres pixels on whole numbers, so for the same texels to show,
// shift the projection half a pixel left and up.
const D3DMATRIX world = {{{{{{
{world}}}}}}};
device->SetTransform(D3DTS_WORLD, &world);

{shader}"
    )
}

fn shader(state: &DrawState) -> String {
    let function = source_function(state, Language::Hlsl, Handedness::Left);
    format!("// The pixel shader returns source_color().\nconst char* sourceHlsl = R\"(\n{function}\n)\";\n")
}

fn boolean(value: bool) -> &'static str {
    if value { "TRUE" } else { "FALSE" }
}

//! A ShaderLab file for Unity.

use super::shader::{Language, normal_argument, source_function};
use super::spelling::{Spelling, six_choices};
use super::stand_in::StandIn;
use super::state::Handedness;
use super::text::{indented, when, world_lines};
use super::{DrawState, Likeness, Sampler};
use crate::scene::{Address, Choice, Filter, Operation};

pub fn code(state: &DrawState) -> String {
    let (stand_in, likeness) = StandIn::closest_to(state.gpu_blend());
    let warning = match likeness {
        Some(Likeness::Same) => "",
        Some(Likeness::SameColor) => {
            "// WARNING: Unity has no blend constant. This gives the same colour, but another alpha.\n"
        }
        None => "// WARNING: Unity has no blend constant, and this only approximates the blend: pixels will differ.\n",
    };
    let operation = |operation: Operation| operation.name().replace("Subtract", "Sub");
    let [src, dst, op, src_alpha, dst_alpha, op_alpha] = six_choices(stand_in.blend, Spelling::pascal_case, operation);
    let mask = Some(state.blend.write.to_string().to_uppercase()).filter(|mask| !mask.is_empty()).unwrap_or("0".into());
    let test = if state.depth_test { "LEqual" } else { "Always" };
    let (write, queue) = if state.depth_write { ("On", "Geometry") } else { ("Off", "Transparent") };
    // Unity itself flips the winding under a mirroring matrix.
    let cull = state.cull.map_or("Off".into(), |_| state.cull.pascal_case());
    let (space, topology) = (state.space.name(), state.topology.pascal_case());
    let import = state.sampler.map_or(String::new(), |sampler| import_settings(state, sampler));
    let world = world_lines(state, Handedness::Left, "f").map(|column| format!("//       new Vector4({column})"));
    let world = world.join(",\n");
    let properties = when(state.sampler.is_some(), "    Properties { _MainTex (\"Picture\", 2D) = \"white\" {} }\n");
    let program = indented(&program(state, &stand_in), 12);
    let name = shader_name(state);
    format!(
        "\
// Save as a .shader file. In Player settings, set Color Space to {space}; turn the camera's HDR off.
{import}\
// Draw a mesh of MeshTopology.{topology}s with these four columns, which may shear as a Transform cannot:
//   var world = new Matrix4x4(
{world});
//   Graphics.DrawMesh(mesh, world, material, 0);
{warning}\
Shader \"Multiplane/{name}\" {{
{properties}    SubShader {{
        Tags {{ \"Queue\" = \"{queue}\" }}
        Pass {{
            Blend {src} {dst}, {src_alpha} {dst_alpha}
            BlendOp {op}, {op_alpha}
            ColorMask {mask}
            ZTest {test}
            ZWrite {write}
            Cull {cull}

            CGPROGRAM
{program}
            ENDCG
        }}
    }}
}}
"
    )
}

/// ShaderLab's strings have no escapes, so only harmless characters of the node's name and id are kept.
fn shader_name(state: &DrawState) -> String {
    let text = format!("{} {}", state.name, state.id);
    let words: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "Node".into() } else { words.join(" ") }
}

fn import_settings(state: &DrawState, sampler: Sampler) -> String {
    let [srgb, mipmaps] = [state.is_linear(), sampler.mipmaps].map(|on| if on { "on" } else { "off" });
    format!(
        "// Import the picture as RGBA 32 bit, with sRGB {srgb}, mipmaps {mipmaps} and Alpha Is Transparency off.\n"
    )
}

/// Unity reads a sampler's state from its name.
fn sampler_name(sampler: Sampler) -> String {
    let filter = if sampler.mipmaps && sampler.filter == Filter::Linear { "Trilinear" } else { sampler.filter.name() };
    let [u, v] = sampler.address.map(|address| if address == Address::Wrap { "Repeat" } else { address.name() });
    format!("sampler_{filter}_{u}U_{v}V")
}

fn program(state: &DrawState, stand_in: &StandIn) -> String {
    let sampler = state.sampler.map(sampler_name);
    let resources =
        sampler.as_ref().map_or(String::new(), |name| format!("Texture2D _MainTex;\nSamplerState {name};\n\n"));
    let texel = sampler.map_or("float4(1, 1, 1, 1)".into(), |name| format!("_MainTex.Sample({name}, i.uv)"));
    let normal = normal_argument(state, "i.normal", "front");
    let front = when(state.light.is_some() && state.cull.is_none(), ", bool front : SV_IsFrontFace");
    let function = source_function(state, Language::Hlsl, Handedness::Left);
    let steps: String = stand_in.statements().iter().map(|statement| format!("    {statement}\n")).collect();
    format!(
        "\
#pragma target 3.0
#pragma vertex vert
#pragma fragment frag
#include \"UnityCG.cginc\"

{resources}\
struct Varyings {{
    float4 position : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 normal : TEXCOORD1;
}};

Varyings vert(appdata_base v) {{
    Varyings o;
    o.position = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord.xy;
    o.normal = UnityObjectToWorldNormal(v.normal);
    return o;
}}

{function}

float4 frag(Varyings i{front}) : SV_Target {{
    float4 source = source_color({texel}{normal});
{steps}    return source;
}}"
    )
}

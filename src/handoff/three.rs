//! JavaScript for three.js and its `WebGLRenderer`.

use super::shader::{Language, normal_argument, source_function};
use super::spelling::{Spelling, six_choices};
use super::state::Handedness;
use super::text::{indented, numbers, when, world_elements};
use super::{CulledFace, DrawState, Sampler, Topology};
use crate::scene::WriteMask;

pub fn code(state: &DrawState) -> String {
    let blend = state.gpu_blend();
    let [src, dst, op, src_alpha, dst_alpha, op_alpha] =
        six_choices(blend, Spelling::pascal_case, Spelling::pascal_case);
    let constant = blend.constant.to_unit().to_array();
    let (color, alpha) = (numbers(&constant[..3], ""), numbers(&constant[3..], ""));
    let constant =
        when(blend.uses_constant(), format!("    blendColor: new THREE.Color({color}),\n    blendAlpha: {alpha},\n"));
    let target = match state.is_linear() {
        true => {
            "// The canvas blends in Gamma space: draw into a WebGLRenderTarget whose colorSpace is SRGBColorSpace."
        }
        false => "// Draw to the canvas or to an 8-bit WebGLRenderTarget. The shader converts no colour.",
    };
    let (depth, write) = (state.uses_depth(), state.depth_write);
    let (test, transparent) = (if state.depth_test { "LessEqual" } else { "Always" }, !state.depth_write);
    // three.js names the side that shows, and itself flips the winding under a mirroring matrix.
    let side = match state.cull {
        None => "Double",
        Some(CulledFace::Back) => "Front",
        Some(CulledFace::Front) => "Back",
    };
    let class = if state.topology == Topology::Lines { "LineSegments" } else { "Mesh" };
    let needs = if state.sampler.is_some() {
        ", a BufferGeometry named geometry and a Texture named map"
    } else {
        " and a BufferGeometry named geometry"
    };
    let texture = state.sampler.map_or(String::new(), |sampler| texture(state, sampler));
    let (shaders, mask) = (shaders(state), write_mask(blend.write));
    let world = world_elements(state, Handedness::Right, "");
    format!(
        "\
// Needs THREE{needs}.
{target}

{texture}\
const material = new THREE.ShaderMaterial({{
    blending: THREE.CustomBlending,
    blendSrc: THREE.{src}Factor,
    blendDst: THREE.{dst}Factor,
    blendEquation: THREE.{op}Equation,
    blendSrcAlpha: THREE.{src_alpha}Factor,
    blendDstAlpha: THREE.{dst_alpha}Factor,
    blendEquationAlpha: THREE.{op_alpha}Equation,
{constant}    transparent: {transparent},
    depthTest: {depth},
    depthFunc: THREE.{test}Depth,
    depthWrite: {write},
    side: THREE.{side}Side,
{shaders}
}});

const object = new THREE.{class}(geometry, material);
{mask}\
// Column-major. Set whole, since position, rotation and scale cannot hold a shear.
object.matrixAutoUpdate = false;
object.matrix.fromArray([
{world},
]);
"
    )
}

fn texture(state: &DrawState, sampler: Sampler) -> String {
    let (filter, [s, t]) = (sampler.filter.pascal_case(), sampler.address.map(Spelling::pascal_case));
    let (mipmaps, between_levels) = (sampler.mipmaps, when(sampler.mipmaps, format!("Mipmap{filter}")));
    let space = if state.is_linear() { "SRGB" } else { "No" };
    format!(
        "\
map.colorSpace = THREE.{space}ColorSpace;
map.magFilter = THREE.{filter}Filter;
map.minFilter = THREE.{filter}{between_levels}Filter;
map.generateMipmaps = {mipmaps};
map.wrapS = THREE.{s}Wrapping;
map.wrapT = THREE.{t}Wrapping;

"
    )
}

fn shaders(state: &DrawState) -> String {
    let (textured, lit) = (state.sampler.is_some(), state.light.is_some());
    let varyings = when(textured, "varying vec2 vUv;\n") + &when(lit, "varying vec3 vNormal;\n");
    let outputs = when(textured, "    vUv = uv;\n")
        + &when(lit, "    vNormal = normalize(transpose(inverse(mat3(modelMatrix))) * normal);\n");
    let vertex = format!(
        "{varyings}void main() {{\n{outputs}    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);\n}}"
    );
    let function = source_function(state, Language::Glsl, Handedness::Right);
    let (uniform, normal) =
        (when(textured, "uniform sampler2D map;\n"), normal_argument(state, "vNormal", "gl_FrontFacing"));
    let texel = if textured { "texture2D(map, vUv)" } else { "vec4(1.0)" };
    let fragment =
        format!("{uniform}{varyings}{function}\nvoid main() {{\n    gl_FragColor = source_color({texel}{normal});\n}}");
    let uniforms = when(textured, "uniforms: { map: { value: map } },\n");
    let (vertex, fragment) = (indented(&vertex, 4), indented(&fragment, 4));
    indented(&format!("{uniforms}vertexShader: `\n{vertex}`,\nfragmentShader: `\n{fragment}`,"), 4)
}

fn write_mask(mask: WriteMask) -> String {
    let [red, green, blue, alpha] = mask.0;
    when(
        mask != WriteMask::ALL,
        format!(
            "\
// A material writes all channels or none. Once three.js has cached \"all\", it leaves this mask alone.
object.onBeforeRender = (renderer) => {{
    renderer.state.buffers.color.setMask(true);
    renderer.getContext().colorMask({red}, {green}, {blue}, {alpha});
}};
object.onAfterRender = (renderer) => renderer.getContext().colorMask(true, true, true, true);
"
        ),
    )
}

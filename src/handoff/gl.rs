//! C for OpenGL 3.3 and JavaScript for WebGL 2, which make the same calls in two spellings.

use super::DrawState;
use super::shader::{Language, glsl_in_c, source_function};
use super::spelling::{Spelling, six_choices};
use super::state::Handedness;
use super::text::{numbers, when, world_elements};
use crate::scene::{Factor, Operation};

pub fn opengl(state: &DrawState) -> String {
    let gl = Binding::C;
    let (formats, calls) = (gl.formats(state), gl.state_calls(state));
    let srgb = gl.switch("FRAMEBUFFER_SRGB", state.is_linear());
    let sampler = gl.sampler(state, "GLuint sampler;\nglGenSamplers(1, &sampler);");
    let (world, shader) = (world_elements(state, Handedness::Right, "f"), glsl_in_c(state));
    format!(
        "\
// Needs a current OpenGL 3.3 context.

{formats}{srgb}
{calls}
{sampler}\
// Column-major, for world * position: pass GL_FALSE as glUniformMatrix4fv's transpose.
const GLfloat world[16] = {{
{world},
}};

{shader}
"
    )
}

pub fn webgl(state: &DrawState) -> String {
    let gl = Binding::JavaScript;
    let (formats, calls) = (gl.formats(state), gl.state_calls(state));
    let linear =
        when(state.is_linear(), "// A default canvas blends in Gamma space: draw into a framebuffer of this format.\n");
    let saturate = when(
        state.gpu_blend().color.dst == Factor::SrcAlphaSat,
        "// WebGL 1 would refuse SRC_ALPHA_SATURATE as a destination factor.\n",
    );
    let sampler = gl.sampler(
        state,
        "\
// Before uploading the picture, so that the browser leaves its bytes alone:
gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);

const sampler = gl.createSampler();",
    );
    let world = world_elements(state, Handedness::Right, "");
    let function = source_function(state, Language::Glsl, Handedness::Right);
    format!(
        "\
// Needs a WebGL2RenderingContext named gl.

{linear}{formats}
{saturate}{calls}
{sampler}\
// Column-major, for world * position.
const world = new Float32Array([
{world},
]);

// The fragment shader outputs source_color().
const sourceGlsl = `
{function}
`;
"
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Binding {
    C,
    JavaScript,
}

impl Binding {
    fn constant(self, name: &str) -> String {
        if self == Self::C { format!("GL_{name}") } else { format!("gl.{name}") }
    }

    fn boolean(self, value: bool) -> String {
        if self == Self::C { self.constant(&value.to_string().to_uppercase()) } else { value.to_string() }
    }

    /// A line that calls `function`, which is given as C spells it, less the `gl`.
    fn call(self, function: &str, arguments: &[String]) -> String {
        let arguments = arguments.join(", ");
        match self {
            Self::C => format!("gl{function}({arguments});\n"),
            Self::JavaScript => format!("gl.{}{}({arguments});\n", function[..1].to_lowercase(), &function[1..]),
        }
    }

    fn call_with(self, function: &str, constants: &[&str]) -> String {
        self.call(function, &constants.iter().map(|name| self.constant(name)).collect::<Vec<_>>())
    }

    fn switch(self, capability: &str, on: bool) -> String {
        self.call_with(if on { "Enable" } else { "Disable" }, &[capability])
    }

    fn formats(self, state: &DrawState) -> String {
        let declare = |c_name: &str, script_name: &str, value: &str| match self {
            Self::C => format!("const GLenum {c_name} = {};\n", self.constant(value)),
            Self::JavaScript => format!("const {script_name} = {};\n", self.constant(value)),
        };
        let format = if state.is_linear() { "SRGB8_ALPHA8" } else { "RGBA8" };
        declare("target_format", "targetFormat", format)
            + &when(state.sampler.is_some(), declare("texture_format", "textureFormat", format))
            + &declare("topology", "topology", &format!("{}S", state.topology.khronos()))
    }

    fn state_calls(self, state: &DrawState) -> String {
        let blend = state.gpu_blend();
        let operation = |operation: Operation| when(operation.uses_factors(), "FUNC_") + operation.khronos();
        let [src, dst, op, src_alpha, dst_alpha, op_alpha] = six_choices(blend, |f| f.khronos().into(), operation);
        let constant = numbers(&blend.constant.to_unit().to_array(), if self == Self::C { "f" } else { "" });
        let winding = self.call_with("FrontFace", &[if state.mirrored { "CW" } else { "CCW" }]);
        [
            self.switch("BLEND", true),
            self.call_with("BlendFuncSeparate", &[&src, &dst, &src_alpha, &dst_alpha]),
            self.call_with("BlendEquationSeparate", &[&op, &op_alpha]),
            when(blend.uses_constant(), self.call("BlendColor", &[constant])),
            self.call("ColorMask", &blend.write.0.map(|written| self.boolean(written))),
            "\n".into(),
            self.switch("DEPTH_TEST", state.uses_depth()),
            self.call_with("DepthFunc", &[if state.depth_test { "LEQUAL" } else { "ALWAYS" }]),
            self.call("DepthMask", &[self.boolean(state.depth_write)]),
            self.switch("CULL_FACE", state.cull.is_some()),
            when(state.cull.is_some(), self.call_with("CullFace", &[state.cull.khronos()])),
            format!("{}{}\n", winding.trim_end(), state.mirror_remark()),
        ]
        .concat()
    }

    /// `creation` makes a sampler object named `sampler`.
    fn sampler(self, state: &DrawState, creation: &str) -> String {
        let Some(sampler) = state.sampler else { return String::new() };
        let (filter, [s, t]) = (sampler.filter.khronos(), sampler.address.map(Spelling::khronos));
        let minify = filter.to_owned() + &when(sampler.mipmaps, format!("_MIPMAP_{filter}"));
        let set = |(name, value)| {
            self.call(
                "SamplerParameteri",
                &["sampler".into(), self.constant(&format!("TEXTURE_{name}")), self.constant(value)],
            )
        };
        let parameters = [("MIN_FILTER", &*minify), ("MAG_FILTER", filter), ("WRAP_S", s), ("WRAP_T", t)].map(set);
        format!("{creation}\n{}{}\n", parameters.concat(), self.call("BindSampler", &["0".into(), "sampler".into()]))
    }
}

//! The shader function that turns a texel into the blender's source.

use glam::Vec3;

use super::state::Handedness;
use super::text::{indented, numbers, when};
use super::{Coverage, CulledFace, DrawState};
use crate::scene::Color;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Glsl,
    Hlsl,
    Wgsl,
}

impl Language {
    fn vector_type(self, size: usize) -> String {
        match self {
            Self::Glsl => format!("vec{size}"),
            Self::Hlsl => format!("float{size}"),
            Self::Wgsl => format!("vec{size}f"),
        }
    }

    pub fn vector(self, values: &[f32]) -> String {
        format!("{}({})", self.vector_type(values.len()), numbers(values, ""))
    }
}

/// `source_color(texel)`, which also takes a normal if the draw is lit.
pub fn source_function(state: &DrawState, language: Language, handedness: Handedness) -> String {
    let (vec3, vec4) = (language.vector_type(3), language.vector_type(4));
    let lit = state.light.is_some();
    let signature = match language {
        Language::Wgsl => format!("fn source_color(texel: {vec4}{}) -> {vec4}", when(lit, format!(", normal: {vec3}"))),
        _ => format!("{vec4} source_color({vec4} texel{})", when(lit, format!(", {vec3} normal"))),
    };
    let texel = if state.sampler.is_some() { "the picture's sample" } else { "white" };
    let normal = when(lit, "\n// normal: in world space, reversed on a back face.");
    let steps = indented(&steps(state, language, handedness).join("\n"), 4);
    format!(
        "// texel: {texel}, times any vertex colour.{normal}\n{signature} {{\n{steps}\n    return {vec4}(rgb, alpha);\n}}"
    )
}

/// The statements that leave the source in `rgb` and `alpha`.
fn steps(state: &DrawState, language: Language, handedness: Handedness) -> Vec<String> {
    let vector = |value: Vec3| language.vector(&value.to_array());
    let color = |color: Color| vector(state.space.decode(color).truncate());
    let (declare_rgb, declare_alpha) = match language {
        Language::Wgsl => ("var".to_owned(), "let"),
        _ => (language.vector_type(3), "float"),
    };
    let fade = numbers(&[state.fade()], "");
    let material_alpha = numbers(&[state.material.to_unit().w], "");
    let coverage = format!("texel.a{}", when(!state.material.is_opaque(), format!(" * {material_alpha}")));

    let mut steps = Vec::new();
    if let Coverage::Cutout(threshold) = state.coverage {
        steps.push(format!("if ({coverage} < {threshold:?}) {{ discard; }}"));
    }
    steps.push(format!("{declare_rgb} rgb = texel.rgb * {}; // tint {}", color(state.tint), state.tint));
    let alpha = when(state.coverage == Coverage::Blended, format!("{coverage} * ")) + &fade;
    steps.push(format!("{declare_alpha} alpha = {alpha}; // {fade} is tint alpha times opacity"));
    if state.material != Color::WHITE {
        steps.push(format!("rgb *= {}; // material {}", color(state.material), state.material));
    }
    if let Some(light) = &state.light {
        let to_light = vector(handedness.vector(-light.direction.normalize_or_zero()));
        steps.push(format!("{declare_alpha} facing = max(0.0, dot(normalize(normal), {to_light}));"));
        steps.push(format!("rgb *= {} + {} * facing; // ambient and light", color(light.ambient), color(light.color)));
        steps.push(format!("rgb = min(rgb, {});", vector(Vec3::ONE)));
    }
    if state.premultiplied {
        steps.push(format!("rgb *= {fade}; // premultiplied texels fade in colour too"));
    } else if state.blend.premultiply {
        steps.push("rgb *= alpha; // premultiply".into());
    }
    steps
}

/// The text that follows the texel in a call to `source_color`. `front` is the shader's test for a front face.
pub fn normal_argument(state: &DrawState, normal: &str, front: &str) -> String {
    let argument = match state.cull {
        Some(CulledFace::Back) => format!(", {normal}"),
        Some(CulledFace::Front) => format!(", -{normal}"),
        None => format!(", {front} ? {normal} : -{normal}"),
    };
    when(state.light.is_some(), argument)
}

/// [`source_function`] in right-handed GLSL, as a C string named `source_glsl`.
pub fn glsl_in_c(state: &DrawState) -> String {
    let function = source_function(state, Language::Glsl, Handedness::Right);
    let lines: String = function.lines().map(|line| format!("\n    \"{line}\\n\"")).collect();
    format!("// The fragment shader outputs source_color().\nconst char *source_glsl ={lines};")
}

//! Generated code runs on Mesa's OpenGL. The draws share a context, so each must also undo the one before.

use std::process::Command;

use glam::{Mat4, Vec3};
use multiplane::handoff::{Api, CulledFace, DrawState, code};
use multiplane::scene::{Blend, Choice, Color, Equation, Factor, Operation, Preset};

use super::drawn::{agrees, expected_pixel};
use super::reading::{between, blend_in, numbers_in};
use super::run;
use super::states::{sprite, visible_draws};
use crate::support::repository;

/// A block for `mesa.c` that runs the OpenGL text, then outputs the GLSL `color` given the C string `functions`.
fn block(state: &DrawState, functions: &str, color: &str) -> String {
    let [texel, destination] =
        [state.texel, state.destination].map(|Color([r, g, b, a])| format!("(GLubyte[]){{{r}, {g}, {b}, {a}}}"));
    let entry = format!("\"out vec4 color; void main() {{ color = {color}; }}\"");
    let draw =
        format!("draw(target_format, texture_format, topology, world, {functions}, {entry}, {texel}, {destination});");
    format!("{{\n{}{draw}\n}}\n", code(state, Api::OpenGl))
}

fn opengl_block(state: &DrawState) -> String {
    let texel = if state.sampler.is_some() { "texture(picture, vec2(0.5))" } else { "vec4(1)" };
    let normal = if state.light.is_some() { ", vec3(0, 0, 1)" } else { "" };
    block(state, "source_glsl", &format!("source_color({texel}{normal})"))
}

/// Unity's six choices and its fragment program, which a few macros turn into GLSL.
fn unity_block(state: &DrawState) -> String {
    const MACROS: &str = "#define float3 vec3\n#define float4 vec4\n#define saturate(x) clamp(x, 0.0, 1.0)\n\
        #define SAMPLE(state, uv) texture(picture, uv)\nstruct Varyings { vec2 uv; vec3 normal; };\n//";
    let text = code(state, Api::Unity);
    let program = between(&text, "// texel:", "ENDCG").replace(" : SV_Target", "").replace("_MainTex.Sample", "SAMPLE");
    let blend = Blend { write: state.blend.write, ..blend_in(&text, Api::Unity) };
    let fixed_function = DrawState { blend, premultiplied: false, ..state.clone() };
    block(&fixed_function, &format!("{:?}", MACROS.to_owned() + &program), "frag(Varyings(vec2(0.5), vec3(0, 0, -1)))")
}

/// The colour and the depth that each draw leaves, where the depth was 0.5.
fn draw_on_mesa(draws: &[DrawState], block: fn(&DrawState) -> String) -> Vec<(Color, f32)> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("draws.inc"), draws.iter().map(block).collect::<String>()).unwrap();
    run(Command::new("gcc")
        .args(["-std=c99", "-Wall", "-Werror", "-Wno-unused-variable", "-I.", "-o", "draws"])
        .arg(repository("tests/it/handoff/mesa.c"))
        .args(["-lEGL", "-lOpenGL"])
        .current_dir(folder.path()));
    // Softpipe is right to within 1 in sRGB, where llvmpipe strays by up to 4.
    let software = [("LIBGL_ALWAYS_SOFTWARE", "1"), ("GALLIUM_DRIVER", "softpipe")];
    let printed = run(Command::new(folder.path().join("draws")).envs(software));
    assert_eq!(printed.lines().count(), draws.len());
    let pixel = |numbers: Vec<f32>| (Color(std::array::from_fn(|channel| numbers[channel] as u8)), numbers[4]);
    printed.lines().map(numbers_in).map(pixel).collect()
}

#[test]
#[ignore = "needs gcc, libegl-dev, libopengl-dev, libegl-mesa0 and libgl1-mesa-dri"]
fn the_opengl_text_gives_our_pixels() {
    let draws = visible_draws(600);
    for (state, (drawn, _)) in draws.iter().zip(draw_on_mesa(&draws, opengl_block)) {
        let expected = expected_pixel(state);
        assert!(
            agrees(drawn, expected, state.space, 4),
            "{drawn:?}, not {expected:?}, from\n{}",
            code(state, Api::OpenGl)
        );
    }
}

#[test]
#[ignore = "needs gcc, libegl-dev, libopengl-dev, libegl-mesa0 and libgl1-mesa-dri"]
fn the_opengl_text_culls_and_tests_depth() {
    let at = |z: f32| DrawState { world: Mat4::from_translation(Vec3::Z * z), ..sprite(Preset::Opaque.blend()) };
    let mirrored = DrawState { world: Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)), mirrored: true, ..at(0.0) };
    let cases = [
        (at(0.0), true, 0.5),
        (at(2.0), false, 0.5),
        (at(-2.0), true, 0.5),
        (DrawState { depth_write: true, ..at(-2.0) }, true, 0.4),
        (DrawState { depth_test: false, ..at(2.0) }, true, 0.5),
        (DrawState { depth_test: false, depth_write: true, ..at(2.0) }, true, 0.6),
        (DrawState { cull: Some(CulledFace::Back), ..mirrored.clone() }, true, 0.5),
        (DrawState { cull: Some(CulledFace::Front), ..mirrored }, false, 0.5),
        (DrawState { cull: Some(CulledFace::Front), ..at(0.0) }, false, 0.5),
        (at(0.0), true, 0.5),
    ];
    let drawn = draw_on_mesa(&cases.clone().map(|(state, ..)| state), opengl_block);
    for ((state, shows, depth), drawn) in cases.into_iter().zip(drawn) {
        assert_eq!(drawn, (if shows { state.texel } else { state.destination }, depth), "{state:?}");
    }
}

#[test]
#[ignore = "needs gcc, libegl-dev, libopengl-dev, libegl-mesa0 and libgl1-mesa-dri"]
fn the_unity_shader_gives_our_pixels_unless_it_warns() {
    let mut draws = visible_draws(300);
    // Few random constants are grey, and a grey one allows more stand-ins.
    for &src in Factor::ALL {
        let color = Equation::new(src, Factor::InvBlendFactor, Operation::Add);
        let constant = Color([170, 170, 170, 60]);
        let alphas = [Preset::Normal, Preset::Additive].map(|preset| preset.blend().alpha);
        draws.extend(alphas.map(|alpha| sprite(Blend { color, alpha, constant, ..Blend::default() })));
    }
    let mut stand_ins = 0;
    for (state, (drawn, _)) in draws.iter().zip(draw_on_mesa(&draws, unity_block)) {
        let text = code(state, Api::Unity);
        if text.contains("pixels will differ") {
            assert!(state.blend.uses_constant());
            continue;
        }
        let channels = if text.contains("another alpha") { 3 } else { 4 };
        assert!(agrees(drawn, expected_pixel(state), state.space, channels), "{drawn:?} from\n{text}");
        stand_ins += usize::from(text.contains("stand in for the blend constant"));
    }
    assert!(stand_ins >= 30, "only {stand_ins} stand-ins were tried");
}

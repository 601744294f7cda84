//! What the generated text says, with no outside tool.

use glam::{Mat4, Vec3, Vec4};
use multiplane::handoff::{Api, CulledFace, DrawState, Sampler, Topology, code};
use multiplane::scene::{Address, Blend, BlendSpace, Color, Equation, Factor, Filter, Light, Operation, WriteMask};

use super::drawn::{agrees, expected_pixel};
use super::reading::{between, blend_in, numbers_in};
use super::states::{HOSTILE_NAMES, blender, sprite, visible_draws};

/// `expected` lists, for each API in the order of [`Api::ALL`], the pieces that its text must hold.
fn assert_says(state: &DrawState, expected: [&[&str]; 9]) {
    for (api, pieces) in Api::ALL.into_iter().zip(expected) {
        let text = code(state, api);
        pieces.iter().for_each(|piece| assert!(text.contains(piece), "no {piece:?} in\n{text}"));
    }
}

#[test]
fn apis_go_by_their_command_line_names() {
    assert_eq!(Api::ALL.map(Api::name).join(" "), "d3d11 d3d12 d3d9 opengl webgl vulkan wgpu unity threejs");
    Api::ALL.into_iter().for_each(|api| assert_eq!(api.name().to_uppercase().parse(), Ok(api)));
    assert!("metal".parse::<Api>().unwrap_err().contains("d3d11, d3d12"));
}

#[test]
fn every_api_gets_six_choices_that_behave_alike_and_that_it_accepts() {
    let (source, behind) = (Vec4::new(0.6, 0.3, 0.45, 0.35), Vec4::new(0.25, 0.55, 0.4, 0.8));
    for state in visible_draws(150) {
        let ours = Blend { write: WriteMask::ALL, ..blender(&state) };
        for api in Api::ALL.into_iter().filter(|&api| api != Api::Unity || !ours.uses_constant()) {
            let written = Blend { constant: ours.constant, ..blend_in(&code(&state, api), api) };
            assert_eq!(written.apply(source, behind), ours.apply(source, behind), "{api:?} {ours:?}");
            // Direct3D bans colour factors from the alpha row; wgpu wants One and One for Min and Max.
            assert_eq!((written.color, written.alpha), (written.normalized().color, written.normalized().alpha));
        }
    }
}

#[test]
fn the_worked_pixel_is_the_drawn_one() {
    for state in visible_draws(30) {
        let result = numbers_in(between(&code(&state, Api::D3d11), "//   result", "\n"));
        let result = Color(std::array::from_fn(|channel| result[channel] as u8));
        assert!(agrees(result, expected_pixel(&state), state.space, 4), "{result:?} for {state:?}");
    }
    for (space, result) in [(BlendSpace::Gamma, "(128, 128, 128, 255)"), (BlendSpace::Linear, "(188, 188, 188, 255)")] {
        let state = DrawState { space, opacity: 0.5, destination: Color::BLACK, ..DrawState::default() };
        assert_eq!(between(&code(&state, Api::Wgpu), "//   result", "\n").trim(), result);
    }
}

#[test]
fn the_world_matrix_moves_points_alike_in_each_handedness() {
    let world = Mat4::from_translation(Vec3::new(350.5, -7.0, 12.0)) * Mat4::from_rotation_x(0.4);
    let world = world * Mat4::from_rotation_y(1.1) * Mat4::from_scale(Vec3::new(2.0, 3.0, -1.0));
    let point = Vec3::new(1.0, 2.0, 3.0);
    for api in Api::ALL {
        let (start, z) = match api {
            Api::D3d11 | Api::D3d12 | Api::D3d9 | Api::Unity => (" world", 1.0),
            Api::ThreeJs => ("fromArray", -1.0),
            _ => (" world", -1.0),
        };
        let text = code(&DrawState { world, ..DrawState::default() }, api);
        let lines = text.lines().skip_while(|line| !(line.contains(start) && line.ends_with(['(', '{', '[']))).skip(1);
        let written = Mat4::from_cols_slice(&numbers_in(&lines.take(4).collect::<String>()));
        let flip = Vec3::new(1.0, 1.0, z);
        assert_eq!(written.transform_point3(point * flip), world.transform_point3(point) * flip, "{api:?}");
    }
}

#[test]
fn a_matrix_that_overflows_is_reported() {
    let state = DrawState { world: Mat4::from_scale(Vec3::INFINITY), ..DrawState::default() };
    assert_says(&state, [&["WARNING: the world matrix overflows"]; 9]);
}

#[test]
fn a_mirrored_solid_keeps_its_outside() {
    let solid = DrawState { cull: Some(CulledFace::Back), depth_write: true, ..DrawState::default() };
    assert_says(
        &solid,
        [
            &["CULL_BACK", "Clockwise = FALSE", "LESS_EQUAL", "WRITE_MASK_ALL"],
            &["CULL_MODE_BACK", "Clockwise = FALSE", "LESS_EQUAL", "WRITE_MASK_ALL"],
            &["D3DCULL_CCW", "D3DCMP_LESSEQUAL", "ZWRITEENABLE, TRUE"],
            &["glCullFace(GL_BACK)", "GL_CCW"],
            &["gl.enable(gl.CULL_FACE)", "gl.cullFace(gl.BACK)", "gl.CCW", "gl.LEQUAL", "depthMask(true)"],
            &["CULL_MODE_BACK_BIT", "FACE_COUNTER_CLOCKWISE", "LESS_OR_EQUAL", "depthWriteEnable = VK_TRUE"],
            &["Face::Back", "FrontFace::Ccw", "LessEqual", "depth_write_enabled: Some(true)"],
            &["Cull Back", "ZTest LEqual", "ZWrite On"],
            &["THREE.FrontSide", "LessEqualDepth", "depthWrite: true"],
        ],
    );
    assert_says(
        &DrawState { mirrored: true, ..solid },
        [
            &["CULL_BACK", "Clockwise = TRUE"],
            &["CULL_MODE_BACK", "Clockwise = TRUE"],
            &["D3DCULL_CW"],
            &["GL_CW"],
            &["gl.CW"],
            &["FACE_CLOCKWISE"],
            &["FrontFace::Cw"],
            &["Cull Back"],
            &["THREE.FrontSide"],
        ],
    );
}

#[test]
fn back_faces_are_lit_from_their_own_side() {
    let lit = |cull, api| code(&DrawState { light: Some(Light::default()), cull, ..DrawState::default() }, api);
    assert!(lit(None, Api::ThreeJs).contains(", gl_FrontFacing ? vNormal : -vNormal)"));
    assert!(lit(None, Api::Unity).contains("bool front : SV_IsFrontFace"));
    assert!(lit(Some(CulledFace::Front), Api::Unity).contains(", -i.normal)"));
}

#[test]
fn lines_can_write_depth_without_testing_it() {
    let state = DrawState { depth_test: false, depth_write: true, topology: Topology::Lines, ..DrawState::default() };
    assert_says(
        &state,
        [
            &["DepthEnable = TRUE", "COMPARISON_ALWAYS", "LINELIST", "CULL_NONE"],
            &["DepthEnable = TRUE", "FUNC_ALWAYS", "LINELIST", "TYPE_LINE;"],
            &["D3DZB_TRUE", "D3DCMP_ALWAYS", "LINELIST", "D3DCULL_NONE"],
            &["glEnable(GL_DEPTH_TEST)", "GL_ALWAYS", "GL_LINES"],
            &["gl.enable(gl.DEPTH_TEST)", "gl.ALWAYS", "gl.LINES", "gl.disable(gl.CULL_FACE)"],
            &["depthTestEnable = VK_TRUE", "OP_ALWAYS", "LINE_LIST", "CULL_MODE_NONE"],
            &["CompareFunction::Always", "LineList", "cull_mode: None"],
            &["ZTest Always", "MeshTopology.Lines", "Cull Off"],
            &["depthTest: true", "AlwaysDepth", "LineSegments", "DoubleSide"],
        ],
    );
}

#[test]
fn samplers_and_formats_follow_the_picture_and_the_space() {
    let sampler = Some(Sampler { filter: Filter::Linear, address: [Address::Wrap, Address::Mirror], mipmaps: true });
    assert_says(
        &DrawState { sampler, space: BlendSpace::Linear, ..DrawState::default() },
        [
            &[
                "UNORM_SRGB",
                "MIP_LINEAR",
                "U = D3D11_TEXTURE_ADDRESS_WRAP",
                "V = D3D11_TEXTURE_ADDRESS_MIRROR",
                "FLOAT32_MAX",
            ],
            &[
                "UNORM_SRGB",
                "MIP_LINEAR",
                "U = D3D12_TEXTURE_ADDRESS_MODE_WRAP",
                "V = D3D12_TEXTURE_ADDRESS_MODE_MIRROR",
            ],
            &["SRGBTEXTURE, TRUE", "MIPFILTER, D3DTEXF_LINEAR", "U, D3DTADDRESS_WRAP", "V, D3DTADDRESS_MIRROR"],
            &["GL_SRGB8_ALPHA8", "MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR", "S, GL_REPEAT", "T, GL_MIRRORED_REPEAT"],
            &["gl.SRGB8_ALPHA8", "MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR", "S, gl.REPEAT", "T, gl.MIRRORED_REPEAT"],
            &[
                "A8_SRGB",
                "LOD_CLAMP_NONE",
                "U = VK_SAMPLER_ADDRESS_MODE_REPEAT",
                "V = VK_SAMPLER_ADDRESS_MODE_MIRRORED",
            ],
            &["UnormSrgb", "MipmapFilterMode::Linear", "u: wgpu::AddressMode::Repeat", "v: wgpu::AddressMode::Mirror"],
            &["Color Space to Linear", "sRGB on", "sampler_Trilinear_RepeatU_MirrorV"],
            &["THREE.SRGBColorSpace", "LinearMipmapLinearFilter", "S = THREE.Repeat", "T = THREE.MirroredRepeat"],
        ],
    );
    assert_says(
        &sprite(Blend::default()),
        [
            &["UNORM;", "MIP_POINT", "MaxLOD = 0.0f"],
            &["UNORM;", "MIP_POINT", "MaxLOD = 0.0f"],
            &["SRGBWRITEENABLE, FALSE", "MAGFILTER, D3DTEXF_POINT", "MIPFILTER, D3DTEXF_NONE"],
            &["GL_RGBA8", "MIN_FILTER, GL_NEAREST)"],
            &["gl.RGBA8", "MIN_FILTER, gl.NEAREST)"],
            &["A8_UNORM", "VK_FILTER_NEAREST", "maxLod = 0.0f"],
            &["Rgba8Unorm,", "FilterMode::Nearest", "lod_max_clamp: 0.0"],
            &["Color Space to Gamma", "mipmaps off", "sampler_Point_ClampU_ClampV"],
            &["NoColorSpace", "minFilter = THREE.NearestFilter", "generateMipmaps = false"],
        ],
    );
    for api in Api::ALL {
        assert!(!code(&DrawState::default(), api).to_lowercase().contains("sampler"), "{api:?}");
    }
}

#[test]
fn the_constant_is_never_decoded_and_the_mask_is_kept() {
    let blend = Blend {
        color: Equation::new(Factor::BlendFactor, Factor::One, Operation::Add),
        constant: Color([51, 102, 153, 204]),
        write: WriteMask([true, false, false, true]),
        ..Blend::default()
    };
    assert_says(
        &DrawState { space: BlendSpace::Linear, ..sprite(blend) },
        [
            &["{0.2f, 0.4f, 0.6f, 0.8f}", "Get(), blendFactor", "_RED | D3D11_COLOR_WRITE_ENABLE_ALPHA"],
            &["{0.2f, 0.4f, 0.6f, 0.8f}", "OMSetBlendFactor", "_RED | D3D12_COLOR_WRITE_ENABLE_ALPHA"],
            &["D3DCOLOR_RGBA(51, 102, 153, 204)", "_RED | D3DCOLORWRITEENABLE_ALPHA"],
            &["glBlendColor(0.2f, 0.4f, 0.6f, 0.8f)"],
            &["blendColor(0.2, 0.4, 0.6, 0.8)", "colorMask(true, false, false, true)"],
            &["{0.2f, 0.4f, 0.6f, 0.8f}", "_R_BIT | VK_COLOR_COMPONENT_A_BIT"],
            &["r: 0.2, g: 0.4, b: 0.6, a: 0.8", "RED | wgpu::ColorWrites::ALPHA"],
            &["source *= float4(0.2, 0.4, 0.6, 1.0)", "ColorMask RA"],
            &["Color(0.2, 0.4, 0.6)", "blendAlpha: 0.8", "colorMask(true, false, false, true)"],
        ],
    );
}

#[test]
fn what_an_api_cannot_do_is_said() {
    use Factor::*;
    let text = |api, src, dst, constant| {
        code(&sprite(Blend { color: Equation::new(src, dst, Operation::Add), constant, ..Blend::default() }), api)
    };
    let (grey, orange) = (Color::rgb(77, 77, 77), Color::rgb(255, 128, 0));
    assert!(text(Api::D3d9, One, SrcAlphaSat, grey).contains("DestBlendCaps"));
    assert!(text(Api::WebGl, One, SrcAlphaSat, grey).contains("WebGL 1 would refuse"));
    assert!(text(Api::Unity, BlendFactor, InvBlendFactor, orange).contains("pixels will differ"));
    assert!(text(Api::Unity, BlendFactor, InvBlendFactor, grey).contains("same colour, but another alpha"));
    for (src, dst, constant) in
        [(BlendFactor, One, orange), (Zero, InvBlendFactor, orange), (One, BlendFactor, Color::BLACK)]
    {
        assert!(!text(Api::Unity, src, dst, constant).contains("WARNING"), "{src:?} {dst:?}");
    }
}

#[test]
fn names_stay_inside_their_comments() {
    let named = |name: &str| DrawState {
        name: name.into(),
        id: name.into(),
        picture: Some(name.into()),
        ..sprite(Blend::default())
    };
    for api in Api::ALL {
        let plain = code(&named("plain"), api);
        for name in HOSTILE_NAMES {
            let text = code(&named(name), api);
            assert_eq!(text.lines().count(), plain.lines().count());
            for (line, _) in text.lines().zip(plain.lines()).filter(|(line, plain)| line != plain) {
                assert!(line.starts_with("// ") || line.starts_with("Shader \"") && line.matches('"').count() == 2);
                assert!(!["*/", "/*", "??", "</", "<!"].iter().any(|pair| line.contains(pair)), "{line}");
                assert!(line.chars().all(|c| c.is_ascii_graphic() || c == ' ' || c.is_alphabetic()), "{line}");
                assert!(!line.ends_with('\\'));
            }
        }
        assert!(plain.is_ascii());
        assert!(code(&named("주인공 그림.png"), api).contains("\"주인공 그림.png\""));
    }
}

#[cfg(feature = "render")]
#[test]
fn the_wgsl_is_valid() {
    use wgpu::naga::{front::wgsl, valid};
    for state in visible_draws(60) {
        let text = code(&state, Api::Wgpu);
        let source = between(&text, "source_wgsl = \"", "\";");
        let module = wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        valid::Validator::new(valid::ValidationFlags::all(), Default::default()).validate(&module).unwrap();
    }
}

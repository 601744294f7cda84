//! DirectX `.x` files.

use glam::{Vec2, Vec3};
use multiplane::assets::model::Coverage;
use multiplane::assets::{AssetError, Model};
use multiplane::scene::Color;

use super::{area, assert_faces, assert_refused, triangles, try_load};

/// A triangle that faces the default camera.
pub const TRIANGLE: &str = "3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;";
const CUBE_CORNERS: &str = "8; -1;-1;-1;, -1;-1;1;, -1;1;-1;, -1;1;1;, 1;-1;-1;, 1;-1;1;, 1;1;-1;, 1;1;1;;";
const CUBE_FACES: &str = "6; 4;0,1,3,2;, 4;4,6,7,5;, 4;0,4,5,1;, 4;2,3,7,6;, 4;0,2,6,4;, 4;1,5,7,3;;";
const CUBE_FACES_TURNED: &str = "6; 4;2,3,1,0;, 4;5,7,6,4;, 4;1,5,4,0;, 4;6,7,3,2;, 4;4,6,2,0;, 4;3,7,5,1;;";

pub fn file(body: &str) -> String {
    format!("xof 0303txt 0032\n{body}\n")
}

fn load(body: &str) -> Result<Model, AssetError> {
    try_load("model.x", file(body))
}

pub fn material(color: &str, children: &str) -> String {
    format!("{{ {color};; 0; 0;0;0;; 0;0;0;; {children} }}")
}

/// Scales, then moves along X.
fn matrix([x, y, z]: [i32; 3], shift: i32) -> String {
    format!("FrameTransformMatrix {{ {x},0,0,0, 0,{y},0,0, 0,0,{z},0, {shift},0,0,1;; }}")
}

#[test]
fn frames_apply_from_the_inside_out() {
    let (outer, inner) = (matrix([2, 3, 1], 10), matrix([1, 1, 1], 5));
    let model = load(&format!("Frame A {{ {outer} Frame 2nd part {{ Mesh {{ {TRIANGLE} }} {inner} }} }}")).unwrap();
    assert_eq!(model.bounds, [Vec3::new(20.0, 0.0, 0.0), Vec3::new(22.0, 3.0, 0.0)]);
    assert_faces(&model, |_| Vec3::NEG_Z);
}

#[test]
fn references_reach_backwards_and_forwards() {
    let (left, right, red) = (matrix([1; 3], -5), matrix([1; 3], 5), material("1;0;0;1", ""));
    let model = load(&format!(
        "Frame Box {{ {left} {{ Box }} }}
         Mesh Box {{ {TRIANGLE} MeshMaterialList {{ 1; 1; 0;; {{Red}} }} }}
         Frame {{ {right} {{Box <00000000-0000-0000-0000-000000000000>}} {{ Gone }} }}
         Material Red {red}"
    ))
    .unwrap();
    assert_eq!((model.indices.len(), model.bounds[0].x, model.bounds[1].x), (6, -5.0, 6.0));
    assert_eq!(model.parts.iter().map(|part| part.material.color).collect::<Vec<_>>(), [Color::rgb(255, 0, 0)]);
    assert_eq!(model.faults, ["mesh or frame \"Gone\" is not defined"]);
}

#[test]
fn templates_comments_and_unknown_objects_are_passed_over() {
    let model = load(&format!(
        "template Mesh {{ <3d82ab44-62da-11cf-ab39-0020af71e433> DWORD n; array Vector v[n]; [...] }}
         # a brace }} in a comment
         Header {{ 1; 0; 1; }} // and {{ another
         MESH {{ {TRIANGLE} SkinWeights {{ \"}}\"; 1; 0; 1.0; }} }}
         AnimationSet {{ Animation {{ {{ Bone }} }} }} }}"
    ));
    assert_eq!(area(&model.unwrap()), 0.5);
}

#[test]
fn a_cube_with_no_normals_keeps_its_edges_and_its_outside() {
    for (scale, faces) in [([1, 1, 1], CUBE_FACES), ([-1, 2, 3], CUBE_FACES), ([1, 1, -1], CUBE_FACES_TURNED)] {
        let model = load(&format!("Frame {{ {} Mesh {{ {CUBE_CORNERS} {faces} }} }}", matrix(scale, 0))).unwrap();
        assert_eq!((model.vertices.len(), model.indices.len()), (24, 36));
        assert_faces(&model, |position| position);
    }
}

#[test]
fn a_mesh_that_was_turned_for_its_mirror_goes_by_its_normals() {
    for (normal, outside) in [("0;0;-1", Vec3::Z), ("0;0;1", Vec3::NEG_Z)] {
        let mesh = format!("Mesh {{ {TRIANGLE} MeshNormals {{ 1; {normal};; 1; 3;0,0,0;; }} }}");
        assert_faces(&load(&format!("Frame {{ {} {mesh} }}", matrix([1, 1, -1], 0))).unwrap(), |_| outside);
    }
}

#[test]
fn normals_that_are_not_numbers_are_computed() {
    let normals = "MeshNormals { 3; -1.#IND00;1.#QNAN0;-nan(ind);, 0;0;0;, 0;0;-7;; 1; 3;0,1,2;; }";
    assert_faces(&load(&format!("Mesh {{ {TRIANGLE} {normals} }}")).unwrap(), |_| Vec3::NEG_Z);
}

#[test]
fn the_last_face_material_goes_on_and_only_a_partial_alpha_blends() {
    let (unset, glass) = (material("1;1;1;0", ""), material("0;0;1;0.5", ""));
    let list = format!("MeshMaterialList {{ 2; 3; 1,0,1;; Material {unset} Material {glass} }}");
    let model = load(&format!("Mesh {{ {CUBE_CORNERS} {CUBE_FACES} {list} }}")).unwrap();
    let parts: Vec<_> =
        model.parts.iter().map(|p| (p.indices.len(), p.material.color.0, p.material.coverage)).collect();
    assert_eq!(parts, [(30, [0, 0, 255, 128], Coverage::Translucent), (6, [255; 4], Coverage::Solid)]);
}

#[test]
fn only_solid_parts_merge_past_others() {
    let parts = |colors: [&str; 4]| {
        let mesh =
            |color| format!("Mesh {{ {TRIANGLE} MeshMaterialList {{ 1;1;0;; Material {} }} }}", material(color, ""));
        let model = load(&colors.map(mesh).concat()).unwrap();
        model.parts.iter().map(|part| part.indices.len() / 3).collect::<Vec<_>>()
    };
    assert_eq!(parts(["1;0;0;1", "0;1;0;1", "1;0;0;1", "1;0;0;1"]), [3, 1]);
    assert_eq!(parts(["1;0;0;.5", "0;1;0;.5", "1;0;0;.5", "1;0;0;.5"]), [1, 1, 2]);
}

#[test]
fn vertex_colours_go_by_their_index() {
    let model = load(&format!("Mesh {{ {TRIANGLE} MeshVertexColors {{ 2; 2;0;1;0;0.5;;, 0;1;0;0;1;;; }} }}")).unwrap();
    let colors = triangles(&model).next().unwrap().map(|vertex| vertex.color);
    assert_eq!(colors, [[255, 0, 0, 255], [255; 4], [0, 255, 0, 128]]);
    assert_eq!(model.parts[0].material.coverage, Coverage::Translucent);
}

#[test]
fn decl_data_supplies_normals_coordinates_and_colours() {
    let [one, half] = [1_f32, 0.5].map(f32::to_bits);
    let vertex = format!("9,9,9, {one},0,0, {half},{one}, {},", 0xff10_2030_u32);
    let data = format!("DeclData {{ 4; 2;0;6;0;, 2;0;3;0;, 1;0;5;0;, 4;0;10;0;; 27; {} }}", vertex.repeat(3));
    let vertex = load(&format!("Mesh {{ {TRIANGLE} {data} }}")).unwrap().vertices[2];
    assert_eq!((vertex.normal, vertex.uv, vertex.color), (Vec3::X, Vec2::new(0.5, 1.0), [0x10, 0x20, 0x30, 255]));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (body, cause) in [
        ("Mesh {\n3; 0;0;0;,\r\n0;one;0;, 1;0;0;; 0; }", "line 4: expected a number, found \"one\""),
        ("Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;;\n1; 3;0,1,3;; }", "line 3: there is no vertex 3; the mesh has 3"),
        ("Mesh { 4000000000; 0;0;0; }", "line 2: the file is too short for 4000000000 vertices"),
        ("Mesh { 1; 0;0;0;; 1; 4000000000;0,0,0; }", "too short for 4000000000 corners"),
        ("Mesh { 3; 0;0;0;, 0;1e99;0;, 1;0;0;; 1; 3;0,1,2;; }", "infinite"),
        ("Frame {\nFrame { }", "the file is cut off"),
        ("Frame A { {B} } Frame B { {A} }", "cycle"),
        ("Frame { }", "no triangles"),
    ] {
        assert_refused(load(body), cause);
    }
    assert_refused(try_load("model.x", "xof 0303zip 0032"), "encoding \"zip\" is unknown");
    assert_refused(try_load("model.x", "solid cube, as an STL file"), "DirectX header");
}

#[test]
fn deep_nesting_and_runaway_instancing_are_refused() {
    for object in ["Frame {", "Unknown {"] {
        assert_refused(load(&object.repeat(100_000)), "limit of 1000 levels of nesting");
    }
    let doubling: String =
        (0..60).map(|level| format!("Frame F{} {{ {{F{level}}} {{F{level}}} }}", level + 1)).collect();
    assert_refused(load(&format!("Frame F0 {{ Mesh {{ {TRIANGLE} }} }} {doubling}")), "limit of 1000000 nodes");
    let heavy = format!("Mesh {{ 1; 0;0;0;; 1000; {} }}", "3;0,0,0;,".repeat(1000));
    assert_refused(load(&format!("Frame F0 {{ {heavy} }} {doubling}")), "limit of 10000000 triangles");
}

#[test]
fn a_decompression_bomb_is_refused_unopened() {
    let block = b"\x00\x80\x04\x00CK\x03\x00";
    let bomb = [&b"xof 0303bzip0032\0\0\0\0"[..], &block.repeat(20_000)].concat();
    assert_refused(try_load("model.x", &bomb), "limit of 512 MiB once decompressed");
    assert_refused(try_load("model.x", &bomb[..28]), "compressed block 1 is garbled");
}

//! Real files, against what Assimp reads from them.

use std::collections::HashSet;

use glam::Vec3;
use multiplane::assets::model::Coverage;
use multiplane::assets::{Loading, Model};

use super::{area, assert_sound, front, triangles};
use crate::support::{read_json, reference};

fn load(name: &str) -> Model {
    let loaded = Model::load(&reference("meshes").join(name), &Loading::default());
    loaded.inspect(assert_sound).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[test]
#[ignore = "reads the reference files"]
fn every_model_has_its_triangles_bounds_area_and_textures() {
    let mut checked = 0;
    for format in ["x", "gltf", "obj"] {
        for (name, expected) in read_json(&reference(&format!("meshes/{format}/expected.json"))).as_object().unwrap() {
            let model = load(&format!("{format}/{name}"));
            assert_eq!(model.indices.len() / 3, expected["triangles"], "{name}");

            let bounds: [Vec3; 2] = serde_json::from_value(expected["bbox_left_handed"].clone()).unwrap();
            let tolerance = bounds[0].distance(bounds[1]) * 1e-5;
            assert!(
                (0..2).all(|end| model.bounds[end].abs_diff_eq(bounds[end], tolerance)),
                "{name}: {:?}",
                model.bounds
            );
            let area = area(&model);
            assert!((area / expected["surface_area"].as_f64().unwrap() - 1.0).abs() < 1e-4, "{name}: {area}");

            let pictures: HashSet<_> =
                model.parts.iter().flat_map(|part| &part.material.picture).map(|p| p.id()).collect();
            // Of the six images in one file, four are copies of the other two.
            let repeats = if name == "AlphaBlendModeTest.glb" { 4 } else { 0 };
            assert_eq!(pictures.len() + repeats, expected["base_color_textures"].as_array().unwrap().len(), "{name}");
            let oversights: &[&str] =
                if name == "cube_usemtl.obj" { &["material \"mtl3\" is not defined"] } else { &[] };
            assert!(model.faults.is_empty() && model.oversights == oversights, "{name}: {:?}", model.faults);
            let coloured = model.vertices.iter().any(|vertex| vertex.color != [255; 4]);
            assert_eq!(coloured, expected["vertex_colors"], "{name}");

            let against_normals =
                triangles(&model).filter(|&[a, b, c]| front([a, b, c]).dot(a.normal + b.normal + c.normal) < 0.0);
            let wrong_area: f64 = against_normals.map(|triangle| f64::from(front(triangle).length())).sum();
            // These cubes state normals that point inwards on two of their six sides.
            let known = if name.starts_with("assimp/test_cube_") { 1.0 / 3.0 } else { 0.0 };
            assert!(
                (wrong_area / area - known).abs() < 0.05,
                "{name}: {wrong_area} of {area} is wound against its normals"
            );
            checked += 1;
        }
    }
    assert!(checked >= 40, "only {checked} models");
}

#[test]
#[ignore = "reads the reference files"]
fn closed_models_are_solid_bright_and_right_side_out() {
    let names = [
        "x/tiger/tiger.x",
        "x/dwarf/Dwarf.x",
        "x/tiny/tiny.x",
        "x/assimp/Testwuson.X",
        "x/assimp/test_cube_text.x",
        "x/dxsdk/Cube.x",
        "x/dxsdk/cube_on_plane.x",
        "gltf/Duck.glb",
        "gltf/Fox.glb",
        "obj/spider/spider.obj",
        "obj/box.obj",
    ];
    for name in names {
        let model = load(name);
        let volume: f32 = triangles(&model).map(|triangle| front(triangle).dot(triangle[0].position)).sum();
        assert!(volume > 0.0, "{name} is inside out");
        for material in model.parts.iter().map(|part| &part.material) {
            assert_eq!(material.coverage, Coverage::Solid, "{name}");
            assert!(material.color.is_opaque() && material.color.0[..3].iter().any(|&byte| byte > 128), "{name}");
        }
    }
}

#[test]
#[ignore = "reads the reference files"]
fn a_skin_with_a_clear_hat_is_cut_out() {
    assert_eq!(load("x/minetest/character.x").parts[0].material.coverage, Coverage::Cutout(0.5));
}

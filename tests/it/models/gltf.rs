//! glTF and GLB files.

use base64::prelude::*;
use glam::{Vec2, Vec3};
use multiplane::assets::model::{Coverage, Material};
use multiplane::assets::{AssetError, Model};
use multiplane::scene::{Address, Filter};
use serde_json::{Value, json};

use super::writers::{Shape, glb};
use super::{area, assert_faces, assert_is, assert_refused, load, png, try_load};

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

pub fn with_data_uri(shape: &Shape) -> Value {
    let (mut json, buffer) = shape.gltf();
    json["buffers"][0]["uri"] = data_uri(&buffer).into();
    json
}

/// The unit square on the ground. Its corners are in the order of a strip.
fn square() -> Shape {
    let uvs = vec![Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    let positions = uvs.iter().map(|uv| Vec3::new(uv.x, 0.0, uv.y)).collect();
    Shape { positions, normals: vec![Vec3::Y; 4], uvs, triangles: vec![[0, 2, 1], [1, 2, 3]] }
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Model, AssetError> {
    let mut json = with_data_uri(&square());
    edit(&mut json);
    try_load("model.gltf", json.to_string())
}

fn primitive(json: &mut Value) -> &mut Value {
    &mut json["meshes"][0]["primitives"][0]
}

fn push(json: &mut Value, list: &str, item: Value) -> usize {
    let list = json[list].as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

fn add_view(json: &mut Value, bytes: &[u8]) -> usize {
    let buffer = push(json, "buffers", json!({"byteLength": bytes.len(), "uri": data_uri(bytes)}));
    push(json, "bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))
}

/// An accessor of four elements of bytes.
fn add_bytes(json: &mut Value, kind: &str, bytes: &[u8]) -> usize {
    let view = add_view(json, bytes);
    push(json, "accessors", json!({"bufferView": view, "type": kind, "componentType": 5121, "count": 4}))
}

/// Gives the square `material`, and a half-clear texture 0 for it to use.
pub fn paint(json: &mut Value, material: Value) {
    primitive(json)["material"] = 0.into();
    json["materials"] = json!([material]);
    json["textures"] = json!([{"source": 0, "sampler": 0}]);
    json["samplers"] = json!([{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}]);
    json["images"] = json!([{"bufferView": add_view(json, &png(&[[9, 8, 7, 128]]))}]);
}

fn material(stated: Value) -> Material {
    edited(|json| paint(json, stated)).unwrap().parts.remove(0).material
}

#[test]
fn strips_and_fans_face_one_way() {
    for (mode, order) in [(5, [0, 1, 2, 3]), (6, [0, 1, 3, 2])] {
        let model = edited(|json| {
            let indices = add_bytes(json, "SCALAR", &order);
            *primitive(json) = json!({"attributes": {"POSITION": 0}, "mode": mode, "indices": indices});
        });
        let model = model.unwrap();
        assert_eq!(area(&model), 1.0);
        assert_faces(&model, |_| Vec3::Y);
    }
}

#[test]
fn nodes_nest_and_a_mirrored_one_keeps_its_outside() {
    let model = edited(|json| {
        json["nodes"] = json!([
            {"translation": [0, 0, 10], "scale": [2, -1, 1], "children": [1]},
            {"rotation": [0, 0, 0.382_683_4, 0.923_879_5], "mesh": 0},
            {"mesh": 0, "name": "in no scene"},
        ]);
    });
    let model = model.unwrap();
    assert!(model.bounds[0].abs_diff_eq(Vec3::new(0.0, -0.5_f32.sqrt(), -10.0), 1e-5));
    assert!(model.bounds[1].abs_diff_eq(Vec3::new(2_f32.sqrt(), 0.0, -9.0), 1e-5));
    assert_faces(&model, |_| Vec3::NEG_Y);
}

#[test]
fn a_sparse_accessor_overrides_its_base_or_zeros() {
    for has_base in [true, false] {
        let model = edited(|json| {
            let (places, values) =
                (add_view(json, &[3]), add_view(json, bytemuck::bytes_of(&Vec3::new(0.0, 7.0, 0.0))));
            let indices = json!({"bufferView": places, "componentType": 5121});
            json["accessors"][0]["sparse"] = json!({"count": 1, "indices": indices, "values": {"bufferView": values}});
            json["accessors"][0]["bufferView"] = json!(has_base.then_some(0));
        });
        let side = f32::from(has_base);
        assert_eq!(model.unwrap().bounds, [Vec3::ZERO, Vec3::new(side, 7.0, side)]);
    }
}

#[test]
fn linear_colours_become_srgb() {
    let stated = json!({"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 1, 0.5]}, "alphaMode": "BLEND"});
    assert_eq!(material(stated).color.0, [188, 0, 255, 128]);
    let model = edited(|json| {
        let colors = add_bytes(json, "VEC3", &[128, 0, 255].repeat(4));
        primitive(json)["attributes"]["COLOR_0"] = colors.into();
    });
    assert_eq!(model.unwrap().vertices[0].color, [188, 0, 255, 255]);
}

#[test]
fn materials_keep_their_alpha_mode_sides_and_sampler() {
    let textured = |mode| json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": mode, "alphaCutoff": 0.25});
    for (mode, coverage) in
        [("OPAQUE", Coverage::Solid), ("MASK", Coverage::Cutout(0.25)), ("BLEND", Coverage::Translucent)]
    {
        let material = material(textured(mode));
        assert_eq!(material.picture.unwrap().pixels().as_raw(), &[9, 8, 7, 128]);
        assert_eq!((material.coverage, material.filter), (coverage, Filter::Point));
        assert_eq!(
            (material.address, material.two_sided, material.unlit),
            ([Address::Clamp, Address::Mirror], false, false)
        );
    }
    let material =
        material(json!({"alphaMode": "BLEND", "doubleSided": true, "extensions": {"KHR_materials_unlit": {}}}));
    assert_eq!((material.coverage, material.two_sided, material.unlit), (Coverage::Solid, true, true));
}

#[test]
fn a_texture_transform_moves_the_coordinates() {
    let transform = json!({"offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.25]});
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
    let model = edited(|json| paint(json, json!({"pbrMetallicRoughness": {"baseColorTexture": texture}}))).unwrap();
    let far_corner = model.vertices.iter().find(|vertex| vertex.position == Vec3::new(1.0, 0.0, 1.0)).unwrap();
    assert!(far_corner.uv.abs_diff_eq(Vec2::new(0.25, 0.5), 1e-6), "{far_corner:?}");
}

#[test]
fn a_buffer_beside_the_model_may_be_percent_encoded() {
    let (mut json, buffer) = square().gltf();
    json["buffers"][0]["uri"] = "%EB%95%85%201.bin".into();
    push(&mut json, "buffers", json!({"byteLength": 4, "uri": "animation.bin"}));
    assert_is(&load(&[("model.gltf", json.to_string().as_bytes()), ("땅 1.bin", &buffer)]), &square());
    assert_refused(try_load("model.gltf", json.to_string()), "buffer \"땅 1.bin\": the file is missing");
}

#[test]
fn errors_name_the_object_and_the_cause() {
    for (pointer, value, cause) in [
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "mesh 0: there is no accessor 9"),
        ("/accessors/0/count", json!(u64::MAX), "accessor 0: its 18446744073709551615 elements run past the end"),
        ("/accessors/0/count", json!(3), "there is no vertex 3"),
        ("/accessors/1/count", json!(0), "fewer elements"),
        ("/accessors/3/componentType", json!(5126), "not unsigned"),
        ("/accessors/3/componentType", json!(1), "component type"),
        ("/accessors/3", json!({"type": "SCALAR", "componentType": 5125, "count": 4e9 as u64}), "limit of 512 MiB"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "past the end of buffer 0"),
        ("/bufferViews/0", json!({"buffer": 0, "byteLength": 48, "byteStride": 4}), "only 4 bytes apart"),
        ("/nodes/0", json!({"mesh": 0, "children": [0]}), "cycle"),
        ("/nodes/0", json!({"mesh": 0, "children": [5]}), "there is no node 5"),
        ("/asset/version", json!("1.0"), "version \"1.0\""),
    ] {
        assert_refused(edited(|json| *json.pointer_mut(pointer).unwrap() = value), cause);
    }
    let draco = "KHR_draco_mesh_compression";
    assert_refused(edited(|json| json["extensionsRequired"] = json!(["KHR_materials_unlit", draco])), draco);
    assert_refused(try_load("model.gltf", "{\n\"asset\": }"), "line 2");

    let (json, buffer) = square().gltf();
    let mut no_length = glb(&json, &buffer);
    no_length[8..12].fill(0);
    assert_refused(try_load("model.glb", no_length), "length in its header");
}

#[test]
fn deep_nesting_and_runaway_instancing_are_refused() {
    let chain = |length: usize, copies: usize| -> Value {
        (1..length).map(|next| json!({"children": vec![next; copies]})).chain([json!({"mesh": 0})]).collect()
    };
    assert_refused(edited(|json| json["nodes"] = chain(2000, 1)), "levels of nesting");
    assert_refused(edited(|json| json["nodes"] = chain(20, 50)), "limit of 1000000 nodes");
    assert_refused(try_load("model.gltf", format!("{{\"extras\": {}", "[".repeat(100_000))), "line 1");
}

//! The probe, the viewport's lenses, render-target groups and the alpha doctor.

mod doctor;
mod groups;
mod panels;
mod probing;
mod random;
mod truth;
mod viewing;

use std::path::{Path, PathBuf};

use glam::UVec2;
use multiplane::assets::Assets;
use multiplane::explain::{PixelHistory, Prober};
use multiplane::render::Renderer;
use multiplane::scene::{BlendSpace, Color, Scene};
use multiplane::world::World;
use serde_json::json;

use crate::support::gpu;

fn world_of(scene: &Scene) -> World {
    let world = World::settled(scene, &mut Assets::default(), 0.0);
    assert_eq!(world.problems().next(), None);
    world
}

fn probe(scene: &Scene, x: u32, y: u32) -> PixelHistory {
    Prober::default().probe(&mut Renderer::new(gpu()), &world_of(scene), UVec2::new(x, y)).unwrap()
}

#[track_caller]
fn assert_near<const N: usize>(found: [u8; 4], expected: [u8; N]) {
    assert!(expected.iter().zip(found).all(|(byte, found)| byte.abs_diff(found) <= 1), "{found:?}, not {expected:?}");
}

/// Writes a glTF beside `picture`: a square from -1 to 1 that faces -Z in a scene, with this material.
pub fn square_model(picture: &Path, color: Color, alpha_mode: &str, cutoff: f32) -> PathBuf {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0_f32]];
    let vertices = corners.map(|[x, y]| [x, y, 0.0, 0.0, 0.0, 1.0, (x + 1.0) / 2.0, (1.0 - y) / 2.0]);
    let bytes: &[u8] = bytemuck::cast_slice(&vertices);
    std::fs::write(picture.with_file_name("square.bin"), bytes).unwrap();
    let accessor =
        |offset, kind| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 6, "type": kind});
    let mut positions = accessor(0, "VEC3");
    (positions["min"], positions["max"]) = (json!([-1, -1, 0]), json!([1, 1, 0]));
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "material": 0}]}],
        "materials": [{
            "pbrMetallicRoughness": {"baseColorFactor": BlendSpace::Linear.decode(color), "baseColorTexture": {"index": 0}},
            "alphaMode": alpha_mode,
            "alphaCutoff": cutoff,
        }],
        "textures": [{"source": 0}],
        "images": [{"uri": picture.file_name().unwrap().to_str()}],
        "accessors": [positions, accessor(12, "VEC3"), accessor(24, "VEC2")],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len(), "byteStride": 32}],
        "buffers": [{"uri": "square.bin", "byteLength": bytes.len()}],
    });
    let file = picture.with_file_name("square.gltf");
    std::fs::write(&file, document.to_string()).unwrap();
    file
}

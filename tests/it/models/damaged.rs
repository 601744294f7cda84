//! Whatever is done to a file, loading it gives a sound model or an error.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::writers::Shape;
use super::x::{TRIANGLE, file, material};
use super::{assert_refused, every_file, gltf, try_load};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() }
}

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let shape = Shape::terrain(2);
    let glass = material("1;0;0;0.5", "TextureFilename { \"a.png\"; }");
    let busy = format!(
        "Material M {glass} Mesh A {{ {TRIANGLE} MeshMaterialList {{ 1; 1; 0;; {{M}} }}
         MeshVertexColors {{ 1; 0;1;1;1;1;; }} DeclData {{ 1; 4;0;10;0;; 3; 1,2,3; }} }}
         Frame B {{ FrameTransformMatrix {{ -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }} {{A}} }} Frame {{ {{B}} }}"
    );
    let mut painted = gltf::with_data_uri(&shape);
    gltf::paint(&mut painted, json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    let mut files = every_file(&shape);
    files.extend([("busy.x", file(&busy).into()), ("painted.gltf", painted.to_string().into())]);
    files
}

/// Bytes to put in place of a few others.
fn patch() -> impl Strategy<Value = Vec<u8>> {
    let words = ["{", "}", "\"", ";", "\n", "-", "0", "1", "7", "4294967295", "1e38", "nan", "/", " 1 2 3 4", "{B}"];
    prop_oneof![select(words.to_vec()).prop_map(Vec::from), prop::collection::vec(any::<u8>(), 0..5)]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_garbled_file_loads_soundly_or_is_refused(
        (name, mut bytes) in select(samples()),
        edits in prop::collection::vec((any::<Index>(), patch(), any::<bool>()), 1..4),
    ) {
        for (place, patch, overwrite) in edits {
            let start = place.index(bytes.len());
            let end = if overwrite { bytes.len().min(start + patch.len()) } else { start };
            bytes.splice(start..end, patch);
        }
        // `try_load` checks the soundness.
        if let Err(error) = try_load(name, bytes) {
            prop_assert!((10..400).contains(&error.to_string().len()), "{error}");
        }
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_says_so() {
    // OBJ has no end mark, so a shorter file is often a valid one.
    for (name, bytes) in every_file(&Shape::terrain(1)).into_iter().filter(|(name, _)| !name.ends_with("obj")) {
        let after_header = 18;
        for length in after_header..bytes.len() - 1 {
            assert_refused(try_load(name, &bytes[..length]), "cut off");
        }
    }
}

#[test]
fn other_files_are_refused() {
    assert_refused(try_load("model.obj", ""), "empty");
    assert_refused(try_load("model.fbx", "Kaydara"), "must end in .x, .gltf, .glb or .obj");
}

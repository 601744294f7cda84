//! How the textures that a model names are found and understood.

use std::sync::Arc;

use multiplane::assets::Loading;
use multiplane::assets::model::Coverage;

use super::x::{TRIANGLE, file, material};
use super::{load, load_among, png};

const RED: [u8; 4] = [255, 0, 0, 255];

fn mesh(color: &str, texture: &str) -> String {
    let material = material(color, &format!("TextureFilename {{ \"{texture}\"; }}"));
    format!("Mesh {{ {TRIANGLE} MeshMaterialList {{ 1; 1; 0;; Material {material} }} }}")
}

fn textured(texture: &str) -> Vec<u8> {
    file(&mesh("1;1;1;1", texture)).into()
}

#[test]
fn a_texture_is_found_however_it_is_named() {
    for (named, stored) in [
        (r"C:\\Users\\Art\\skin.png", "models/skin.png"),
        (r"\\server\art\skin.png", "models/skin.png"),
        ("/home/nobody/art/maps/skin.png", "models/maps/skin.png"),
        (r".\MAPS\Skin.PNG", "models/Maps/skin.png"),
        (r"..\art\SKIN.png", "art/skin.png"),
        ("skin.png", "models/Textures/skin.png"),
        ("file:///D:/Ölfass.png", "models/ölfass.png"),
        ("호랑이 무늬.png", "models/호랑이 무늬.png"),
    ] {
        let model = load(&[("models/model.x", &textured(named)), (stored, &png(&[RED]))]);
        assert!(model.faults.is_empty() && model.parts[0].material.picture.is_some(), "{named}: {:?}", model.faults);
    }
}

#[test]
fn the_longest_matching_tail_of_a_path_wins() {
    let model =
        load(&[("model.x", &textured(r"D:\art\red\a.png")), ("red/a.png", &png(&[RED])), ("a.png", &png(&[[9; 4]]))]);
    assert_eq!(model.parts[0].material.picture.as_ref().unwrap().pixels().as_raw(), &RED);
}

#[test]
fn a_name_may_be_in_cp949() {
    let text = String::from_utf8(textured(r"C:\그림\똠방.png")).unwrap();
    let model = load(&[("model.x", &encoding_rs::EUC_KR.encode(&text).0), ("똠방.png", &png(&[RED]))]);
    assert!(model.parts[0].material.picture.is_some(), "{:?}", model.faults);
}

#[test]
fn a_missing_or_damaged_texture_is_a_fault_and_is_watched_for() {
    let text = file(&[r"C:\art\gone.png", "cut.png"].map(|name| mesh("0;0;0;1", name)).concat());
    let loading = Loading::default();
    let model = load_among(&[("model.x", text.as_bytes()), ("cut.png", &png(&[RED])[..40])], &loading).unwrap();
    assert_eq!(model.faults[0], r#"texture "C:\art\gone.png": the file is missing"#);
    assert!(model.faults[1].starts_with("texture \"cut.png\": "));
    assert_eq!((model.indices.len(), model.parts[0].material.color.0), (6, [255; 4]));
    let files = loading.files();
    assert!(["gone.png", "cut.png"].iter().all(|name| files.contains(&files[0].with_file_name(name))), "{files:?}");
}

#[test]
fn one_file_is_decoded_once() {
    let text = file(&(mesh("1;1;1;1", "skin.png") + &mesh("1;0;0;1", r"C:\skin.png")));
    let model = load(&[("model.x", text.as_bytes()), ("skin.png", &png(&[RED]))]);
    let [first, second] = [0, 1].map(|part| model.parts[part].material.picture.as_ref().unwrap());
    assert!(Arc::ptr_eq(first, second));
}

#[test]
fn alpha_makes_holes_only_where_it_outlines_a_shape() {
    for (alphas, coverage) in [
        ([255; 6], Coverage::Solid),
        ([0; 6], Coverage::Solid),
        ([0, 40, 90, 130, 200, 255], Coverage::Solid),
        ([0, 0, 130, 255, 255, 255], Coverage::Cutout(0.5)),
    ] {
        let model = load(&[("model.x", &textured("a.png")), ("a.png", &png(&alphas.map(|alpha| [9, 9, 9, alpha])))]);
        assert_eq!(model.parts[0].material.coverage, coverage, "{alphas:?}");
    }
}

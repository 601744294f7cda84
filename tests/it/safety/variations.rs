//! The ways in which text editors and Windows tools save a file must not change what it means.

use multiplane::assets::{Loading, Model, Sheet, SheetSource};
use multiplane::scene::AssetPath;

use super::*;
use crate::support::{multiplane, render};

pub const ATLAS: &str = r#"{
    "frames": {
        "걷기 0": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "duration": 40, "pivot": {"x": 0.5, "y": 1}},
        "걷기 1": {"frame": {"x": 2, "y": 0, "w": 1, "h": 2}, "rotated": true, "trimmed": true,
            "spriteSourceSize": {"x": 1, "y": 1, "w": 1, "h": 2}, "sourceSize": {"w": 3, "h": 4}}
    },
    "animations": {"walk": ["걷기 1", "걷기 0"]},
    "meta": {"image": "그림/벽 돌.PNG", "frameTags": [{"name": "all", "from": 0, "to": 1, "direction": "pingpong"}]}
}
"#;

pub const X: &str = r#"xof 0303txt 0032
// One triangle.
Material 벽 {
    1.0; 0.5; 0.25; 1.0;; 8.0; 0.0; 0.0; 0.0;; 0.0; 0.0; 0.0;;
    TextureFilename { "그림/벽 돌.PNG"; }
}
Frame Root {
    FrameTransformMatrix { 2.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 5.0,0.0,0.0,1.0;; }
    Mesh {
        3; 0.0;0.0;0.0;, 0.0;1.5;0.0;, 1.0;0.0;0.0;;
        1; 3;0,1,2;;
        MeshNormals { 1; 0.0;0.0;-1.0;; 1; 3;0,0,0;; }
        MeshTextureCoords { 3; 0.0;0.0;, 0.0;1.0;, 1.0;0.0;; }
        MeshMaterialList { 1; 1; 0;; { 벽 } }
    }
}
"#;

const OBJ: &str =
    "mtllib 벽.mtl\n    v 0.0 0.0 0.0\nv 0.0 1.5 0.0\nv 1.0 0.0 0.0\nvt 0.0 1.0\nusemtl 벽\nf 1/1 2/1 3/1\n";
const MTL: &str = "newmtl 벽\n    Kd 1.0 0.5 0.25\n    map_Kd 그림/벽 돌.PNG\n    d 0.5\n";

const SCENE: &str = r##"Scene(
    version: 1,
    canvas: (8, 8),
    background: "#aabbcc", // 하늘
    nodes: [
        (id: "벽 돌", position: (4.0, 4.0, 0.0), opacity: 1.0, content: Sprite(image: "그림/벽 돌.PNG")),
    ],
)
"##;

fn variations(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let backslash = if text.contains('"') { "그림\\\\" } else { "그림\\" };
    vec![
        ("a byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("big-endian UTF-16", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("tabs", text.replace("    ", "\t").into()),
        ("trailing spaces and empty lines", text.replace('\n', " \t\n\n").into()),
        ("no last line break", text.trim_end().into()),
        ("whole numbers", text.replace(".0", "").into()),
        ("backslashes", text.replace("그림/", backslash).into()),
    ]
}

/// Holds the picture that all the texts name: a JPEG, whatever its name says.
pub fn folder_with_picture() -> Folder {
    let (folder, mut jpeg) = (Folder::new(), std::io::Cursor::new(Vec::new()));
    let picture = image::RgbImage::from_fn(4, 2, |x, y| image::Rgb([x as u8 * 80, y as u8 * 200, 30]));
    picture.write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    folder.write("그림/벽 돌.PNG", jpeg.into_inner());
    folder
}

#[track_caller]
fn assert_all_mean_the_same<T: PartialEq>(folder: &Folder, name: &str, text: &str, meaning: impl Fn(&Path) -> T) {
    let plain = meaning(&folder.write(name, text));
    for (variation, bytes) in variations(text) {
        assert!(meaning(&folder.write(name, bytes)) == plain, "{name} with {variation}");
    }
}

#[test]
fn scenes() {
    let (folder, meaning) = (folder_with_picture(), |path: &Path| text_of(&format::load(path).unwrap()));
    assert_all_mean_the_same(&folder, "장면 1.RON", SCENE, meaning);
    let file = folder.write("장면 1.RON", SCENE);
    for (plain, typed) in [("#aabbcc", "#AABBCC"), ("#aabbcc", "#abc"), ("#aabbcc", "AABBCCFF"), ("그림/", "그림\\")]
    {
        assert_eq!(meaning(&folder.write("other.ron", SCENE.replace(plain, typed))), meaning(&file), "{typed}");
    }
    assert!(multiplane().arg("check").arg(&file).status().unwrap().success());
    let picture = image::load_from_memory(&std::fs::read(folder.path("그림/벽 돌.PNG")).unwrap()).unwrap();
    assert_eq!(render(&format::load(&file).unwrap())[(5, 4)], picture.into_rgba8()[(3, 1)]);
}

#[test]
fn a_path_pasted_from_windows_keeps_its_backslashes() {
    let image_of = |typed: &str| {
        let text = format!("Scene(version: 1, nodes: [(id: \"a\", note: \"a\\nb\", content: Sprite(image: {typed}))])");
        let scene = format::from_text(&text, Path::new("")).unwrap();
        let node = &scene[key(&scene, "a")];
        assert_eq!(node.note, "a\nb");
        node.content.sprite().unwrap().image.to_string().replace('\\', "/")
    };
    // The first three are escapes that RON knows.
    for name in ["tree.png", "north.png", "0.png", "hero.png", "ui.png", "x1.png", "나무.png"] {
        for typed in [format!(r#""art\{name}""#), format!(r#""art\\{name}""#), format!(r#"r"art\{name}""#)] {
            assert_eq!(image_of(&typed), format!("art/{name}"), "{typed}");
        }
    }
}

#[test]
fn a_scene_in_a_legacy_encoding_is_refused_rather_than_garbled() {
    let file = Folder::new();
    let error = format::load(&file.write("a.ron", encoding_rs::EUC_KR.encode(SCENE).0)).map(|_| ()).unwrap_err();
    assert!(error.to_string().contains("a.ron:4:") && error.cause.contains("save the file as UTF-8"), "{error}");
}

#[test]
fn atlases() {
    assert_all_mean_the_same(&folder_with_picture(), "아틀라스.JSON", ATLAS, |path| {
        let sheet = Sheet::load(&SheetSource::plain(AssetPath::new(path)), &Loading::default()).unwrap();
        let frames = sheet.frames.iter().map(|frame| (frame.name.clone(), frame.rect, frame.milliseconds, frame.pivot));
        frames.collect::<Vec<_>>()
    });
}

#[test]
fn models_and_materials() {
    let folder = folder_with_picture();
    let meaning = |path: &Path| {
        let model = Model::load(path, &Loading::default()).unwrap();
        let material = &model.parts[0].material;
        assert!(material.picture.is_some() && model.faults.is_empty(), "{:?}", model.faults);
        (format!("{:?}", model.vertices), model.indices.clone(), material.color)
    };
    folder.write("벽.mtl", MTL);
    assert_all_mean_the_same(&folder, "모델.X", X, meaning);
    assert_all_mean_the_same(&folder, "모델.OBJ", OBJ, meaning);
    let model = folder.write("모델.OBJ", OBJ);
    assert_all_mean_the_same(&folder, "벽.mtl", MTL, |_| meaning(&model));
}

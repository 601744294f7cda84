//! Scene files: what comes back, and what is refused.

use fastrand::Rng;
use multiplane::assets::Assets;
use multiplane::editor::Editor;
use multiplane::format;
use multiplane::scene::{Node, Scene};
use proptest::prelude::*;

use super::{Folder, editor_on, random, text_of, tree};
use crate::pictures::{RED, damage, picture};
use crate::support::{render, repository, scene};

fn read(text: &str) -> Result<Scene, format::FormatError> {
    format::from_text(text, &repository("assets"))
}

fn contents(scene: &Scene) -> Vec<(&Node, Option<&Node>)> {
    scene.keys().map(|key| (&scene[key], scene.parent(key).map(|parent| &scene[parent]))).collect()
}

fn assert_comes_back(scene: &Scene) {
    let text = text_of(scene);
    let loaded = read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!((contents(&loaded), loaded.settings()), (contents(scene), scene.settings()));
    assert_eq!(text_of(&loaded), text);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..<_>::default()
    })]

    #[test]
    fn any_edited_scene_comes_back_from_its_text(seed: u64) {
        let (mut editor, mut random) = (random::editor(), Rng::with_seed(seed));
        (0..30).for_each(|_| random::edit(&mut editor, &mut random));
        assert_comes_back(editor.scene());
    }

    #[test]
    fn any_text_and_any_number_come_back(
        name in r#"[a-z가-힣"\\/*#:,()\[\]\n\r\t\x00 ]{0,12}"#,
        note: String,
        position in prop::array::uniform3(prop::num::f32::NORMAL | prop::num::f32::SUBNORMAL | prop::num::f32::ZERO | prop::num::f32::NEGATIVE | prop::num::f32::POSITIVE),
    ) {
        let mut editor = editor_on("nodes: [\n// Above\n(id: \"a\"), (id: \"b\")]");
        editor.select_all();
        editor.perform("Edit", |editing| {
            editing.update_selected(|node| (node.name, node.note, node.transform.position) = ((&name).into(), (&note).into(), position.into()))
        });
        assert_comes_back(editor.scene());
    }
}

#[test]
fn damaged_text_is_refused_or_read_whole() {
    let (text, mut random) = (text_of(random::editor().scene()), Rng::with_seed(3));
    for round in 0..1500 {
        let mut bytes = damage(text.as_bytes(), &mut random);
        if round % 2 == 0 {
            bytes = text.clone().into_bytes();
            bytes[random.usize(..text.len())] = *random.choice(b"()[]{},:\"/*#r\\").unwrap();
        }
        bytes.truncate(if round % 5 == 0 { random.usize(..bytes.len()) } else { bytes.len() });
        match read(&String::from_utf8_lossy(&bytes)) {
            Ok(scene) => assert_eq!(read(&text_of(&scene)).map(|again| again.len()), Ok(scene.len())),
            Err(error) => assert!(error.position.is_some(), "{error}"),
        }
    }
}

#[test]
fn a_scene_is_saved_depth_first_with_its_defaults_left_out() {
    let scene = scene(
        r##"canvas: (1280, 720), nodes: [
            (id: "glow", parent: "hero", tint: "#F80", scale: (1, 1, 1), position: (-0.0, 0.1, 0),
             blend: Custom(color: (dst: One), alpha: (src: Zero, dst: One))),
            (id: "hero", content: Sprite(image: "art\\hero.png", filter: Point), blend: Custom(alpha: (src: SrcColor)))]"##,
    );
    let expected = r##"#![enable(implicit_some)]
Scene(
    version: 1,
    nodes: [
        (
            id: "hero",
            content: Sprite(image: "art/hero.png"),
            blend: Custom(alpha: (src: SrcAlpha, dst: InvSrcAlpha, op: Add)),
        ),
        (
            id: "glow",
            parent: "hero",
            position: (0.0, 0.1, 0.0),
            tint: "#ff8800",
            blend: Additive,
        ),
    ],
)
"##;
    assert_eq!(text_of(&scene), expected);
}

#[test]
fn a_deep_chain_loads_saves_and_is_deleted() {
    let chain = (1..5000).map(|depth| format!(r#"(id: "{depth}", parent: "{}", position: (1, 0, 0)),"#, depth - 1));
    let mut editor = editor_on(&format!(r#"nodes: [{} (id: "0")]"#, chain.rev().collect::<String>()));
    assert_eq!(editor.world().world_from_local(editor.scene().keys().last().unwrap()).translation.x, 4999.0);
    assert_eq!(read(&text_of(editor.scene())).unwrap().len(), 5000);
    editor.select_all();
    editor.perform("Delete", |editing| editing.delete());
    assert!(editor.scene().is_empty());
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (line, cause) in [
        (r#"nodes: [(id: "a", postion: (1, 2, 3))]"#, "unknown field `postion`; did you mean `position`?"),
        (r#"nodes: [(id: "a", blend: Addative)]"#, "did you mean `Additive`?"),
        (r#"nodes: [(id: "a", scale: (inf, 1, 1))]"#, "`scale` must be a finite number"),
        (r#"nodes: [(id: "a", opacity: NaN)]"#, "`opacity` must be a finite number"),
        (r#"nodes: [(id: "a", tint: "orange")]"#, "not a colour"),
        (r#"nodes: [(id: "a"), (id: "a")]"#, "same id"),
        (r#"nodes: [(name: "a")]"#, "needs an `id`"),
        (r#"nodes: [(id: "a", parent: "b")]"#, r#"its parent "b" is not in the scene"#),
        (r#"nodes: [(id: "a", parent: "b"), (id: "b", parent: "a")]"#, "cycle"),
        (r#"nodes: [(id: "a", content: Circle(segments: 2))]"#, "`segments` must be from 3"),
        ("camera: Perspective(eye: (0, 0, 0))", "`target` must differ from `eye`"),
        ("canvas: (0, 720)", "`canvas` must be from 1"),
        ("<<<<<<< HEAD", "merge conflict"),
    ] {
        let error = read(&format!("Scene(\nversion: 1,\n{line}\n)")).map(|scene| tree(&scene)).unwrap_err();
        assert!(error.cause.contains(cause) && error.position.unwrap().0 == 3, "{line}: {error}");
    }
    for (text, cause) in
        [("Scene(version: 2, wonders: 3)", "update Multiplane"), ("Scene()", "version: 1"), ("", "empty")]
    {
        assert!(read(text).is_err_and(|error| error.cause.contains(cause)), "{text}");
    }
}

#[test]
fn a_scene_in_korean_folders_survives_its_picture_being_renamed_away() {
    let folder = Folder::new();
    let art = folder.picture("내 그림/불꽃 1.png", &picture(1, &[RED]));
    let text = r#"Scene(version: 1, canvas: (1, 1), nodes: [
        (id: "a", name: "작은 불꽃", content: Sprite(image: "../내 그림/불꽃 1.png", anchor: (0, 0)))])"#;
    let file = folder.write("새 장면/첫 장면.ron", format!("\u{feff}{text}"));
    let reopen_and_save = || {
        let mut editor = Editor::default();
        editor.open(&file).unwrap();
        editor.wait_for_assets();
        editor.save_as(&file).unwrap();
        (std::fs::read_to_string(&file).unwrap(), editor.world().troubled_nodes(), render(editor.scene())[(0, 0)].0)
    };
    let (saved, problems, pixel) = reopen_and_save();
    assert!(saved.contains(r#""작은 불꽃""#) && saved.contains(r#""../내 그림/불꽃 1.png""#), "{saved}");
    assert_eq!((problems, pixel), (0, RED));

    std::fs::rename(&art, folder.path("away.png")).unwrap();
    let (without, problems, placeholder) = reopen_and_save();
    assert!(without == saved && problems == 1 && placeholder != RED);
    std::fs::rename(folder.path("away.png"), &art).unwrap();
    assert_eq!(reopen_and_save(), (saved, 0, RED));
}

#[test]
fn a_picture_one_pixel_over_the_limit_is_named_and_the_rest_is_drawn() {
    let folder = Folder::new();
    let [fits, wide] = [("fits.png", 64), ("wide.png", 65)]
        .map(|(name, width)| folder.picture(name, &image::RgbaImage::new(width, 1)));
    let mut editor = Editor::new(Assets::new(64));
    editor.add_files(&[fits, wide], None);
    editor.wait_for_assets();
    let problems: Vec<_> = editor.world().problems().map(|(_, problem)| problem.to_string()).collect();
    assert!(matches!(&problems[..], [only] if only.contains("wide.png") && only.contains(" 64")), "{problems:?}");
    assert_eq!(editor.world().steps().len(), 2);
}

use multiplane::assets::Loading;
use multiplane::export::collect;
use multiplane::format;

use super::{BLUE, GREEN, RED, Studio, WHITE, atlas, plain};
use crate::support::{multiplane, render, repository};

#[test]
fn the_copy_renders_the_same_once_every_original_is_gone() {
    let (studio, elsewhere) = (Studio::new(), Studio::new());
    studio.picture("game/assets/a.png", &plain(2, 2, RED));
    studio.picture("one/art/a.png", &plain(2, 2, GREEN));
    studio.picture("two/art/a.png", &plain(2, 2, BLUE));
    studio.picture("pages/page.png", &plain(2, 2, WHITE));
    studio.write("atlases/near.json", atlas("../pages/page.png"));
    studio.write("atlases/far.json", atlas(studio.picture("far/away.png", &plain(2, 2, GREEN)).to_str().unwrap()));
    studio.picture("run/b_1.png", &plain(2, 2, RED));
    studio.picture("run/b_2.png", &plain(2, 2, BLUE));
    studio.picture("run/unused.png", &plain(2, 2, BLUE));
    studio.picture("models/skins/skin.png", &plain(2, 2, [200, 100, 0, 255]));
    studio.write("models/m.mtl", "newmtl a\nKd 1 1 1\nmap_Kd skins/skin.png\n");
    studio.write("models/m.obj", "mtllib m.mtl\nv 0 0 0\nv 8 0 0\nv 0 8 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    let contents = [
        r#"Sprite(image: "assets/a.png")"#,
        r#"Sprite(image: "../one/art/a.png")"#,
        r#"Sprite(image: "../two/art/a.png")"#,
        r#"Sprite(image: "../atlases/near.json")"#,
        r#"Sprite(image: "../atlases/far.json")"#,
        r#"Sprite(image: "../run/b_1.png", sequence: true, frame: "1")"#,
        r#"Mesh(file: "../models/m.obj")"#,
    ];
    let node =
        |(index, content)| format!(r#"(id: "{index}", position: ({}, 2, 0), content: {content}),"#, 2 + index * 4);
    let nodes: String = contents.iter().enumerate().map(node).collect();
    let file = studio.write("game/level.ron", format!("Scene(version: 1, canvas: (40, 12), nodes: [{nodes}])"));
    let before = render(&format::load(&file).unwrap());

    assert!(
        multiplane().arg("collect").arg(&file).arg("-o").arg(elsewhere.path("new/copy")).status().unwrap().success()
    );
    drop(studio);
    std::fs::rename(elsewhere.path("new/copy"), elsewhere.path("moved")).unwrap();
    assert_eq!(render(&format::load(&elsewhere.path("moved/level.ron")).unwrap()), before);
    let files = elsewhere.files();
    assert!(
        files.contains(&"moved/assets/a.png".into()) && !files.iter().any(|file| file.contains("unused")),
        "{files:?}"
    );
}

#[test]
fn a_missing_file_or_a_folder_in_use_stops_it_with_nothing_written() {
    let studio = Studio::new();
    let scene = studio.scene(r#"nodes: [(id: "a", content: Sprite(image: "gone.png"))]"#);
    let refusal =
        |folder| collect(&scene, "a", None, &studio.path(folder), &Loading::default()).unwrap_err().to_string();
    assert!(refusal("out").contains("gone.png: the file is missing"));
    assert!(refusal("").contains("new or empty folder"));
    assert_eq!(studio.files(), ["scene.ron"]);
}

#[test]
fn the_window_collects_unsaved_work_and_a_model_with_its_texture() {
    let studio = Studio::new();
    let mut window = studio.window("canvas: (64, 64)");
    window.drop_files(&[repository("assets/models/lighthouse.x")]);
    window.command("Collect into a folder…");
    window.give_path(&studio.path("to send"));
    assert!(studio.path("to send/assets/models/lighthouse.png").is_file(), "{:?}", studio.files());
    assert!(render(&format::load(&studio.path("to send/scene.ron")).unwrap()) == render(window.editor().scene()));
}

#[test]
fn files_named_by_absolute_paths_are_read_from_the_copy_even_if_they_share_a_name() {
    let (studio, elsewhere) = (Studio::new(), Studio::new());
    let names = ["wood/skin.png", "iron/skin.png", "pages/skin.png"];
    let [wood, iron, page] = [0, 1, 2].map(|at| studio.picture(names[at], &plain(2, 2, [RED, GREEN, BLUE][at])));
    let materials =
        format!("newmtl a\nKd 1 1 1\nmap_Kd {}\nnewmtl b\nKd 1 1 1\nmap_Kd {}\n", wood.display(), iron.display());
    studio.write("game/art/m.mtl", materials);
    let faces = "v 0 0 0\nv 8 0 0\nv 0 8 0\nv 8 8 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 2/1 4/1 3/1\n";
    studio.write("game/art/m.obj", format!("mtllib m.mtl\n{faces}"));
    studio.write("game/art/sheet.json", atlas(page.to_str().unwrap()));
    let nodes = r#"(id: "m", content: Mesh(file: "art/m.obj", lit: false)),
        (id: "s", position: (10, 4, 0), content: Sprite(image: "art/sheet.json"))"#;
    let file = studio.write("game/level.ron", format!("Scene(version: 1, canvas: (12, 8), nodes: [{nodes}])"));
    let draw = |file: &std::path::Path| render(&format::load(file).unwrap());
    let before = draw(&file);
    assert!([RED, GREEN, BLUE].iter().all(|color| before.pixels().any(|pixel| pixel.0 == *color)));

    let collected = |file: &std::path::Path, folder| {
        assert!(
            multiplane().arg("collect").arg(file).arg("-o").arg(elsewhere.path(folder)).status().unwrap().success()
        );
        elsewhere.path(folder).join("level.ron")
    };
    let copy = collected(&file, "copy");
    let files = elsewhere.files();
    let pictures = files.iter().filter(|file| file.ends_with(".png")).count();
    assert!(pictures == 3 && files.contains(&"copy/art/m.obj".into()), "{files:?}");
    names.iter().for_each(|name| _ = studio.picture(name, &plain(2, 2, WHITE)));
    assert_eq!(draw(&copy), before);
    drop(studio);
    assert_eq!(draw(&copy), before);
    assert_eq!(draw(&collected(&copy, "copy of the copy")), before);
}

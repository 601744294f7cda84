//! Scenes of version 1 open whole, and mean what they meant, in every later build.

use glam::Vec3;
use multiplane::assets::Assets;
use multiplane::world::World;

use super::*;
use crate::support::{repository, scene};

const FILES: [&str; 2] = ["tests/frozen/version_1.ron", "tests/frozen/version_1_orthographic.ron"];

#[test]
fn nothing_in_the_frozen_scenes_is_lost() {
    for file in FILES.map(repository) {
        let written = format::to_text(&format::load(&file).unwrap(), &format::folder_of(&file)).unwrap();
        assert_eq!(written, read(&file).replace("cull: r#None", "cull: None"));
    }
}

#[test]
fn the_frozen_transform_puts_a_point_where_it_always_has() {
    let scene = format::load(&repository(FILES[0])).unwrap();
    let world = World::settled(&scene, &mut Assets::default(), 0.0);
    // From the pivot (1, 1, 2); scaled (2, -1, 1); sheared (1.75, -0.875, 1); rolled (0.875, 1.75, 1);
    // placed (2.875, 3.75, 4); and swung half way round.
    let point = world.world_from_local(key(&scene, "sprite")).transform_point3(Vec3::new(2.0, 1.0, 2.0));
    assert!(point.abs_diff_eq(Vec3::new(-2.875, 3.75, -4.0), 1e-5), "{point}");
}

/// The reader itself lists the fields, when it is given one that it does not know.
#[test]
fn every_field_is_in_a_frozen_scene() {
    let frozen = FILES.map(|file| read(&repository(file))).concat();
    let contents = [
        "Sprite(?)",
        "Sprite(grid: (?))",
        "Sprite(play: (?))",
        "Rect(?)",
        "Circle(?)",
        "Cube(?)",
        "Sphere(?)",
        "Mesh(?)",
    ];
    let of_node = ["?", "blend: Custom(?)", "blend: Custom(color: (?))"].map(String::from).into_iter();
    let of_node = of_node.chain(contents.map(|content| format!("content: {content}")));
    let of_scene = ["?", "light: (?)", "camera: Perspective(?)", "camera: Orthographic(?)"].map(String::from);
    for place in of_node.map(|fields| format!("nodes: [({fields})]")).chain(of_scene) {
        let text = format!("Scene(version: 1, {})", place.replace('?', "qqq: 0"));
        let cause = format::from_text(&text, Path::new("")).map(|_| ()).unwrap_err().cause;
        for field in cause.split_once("expected one of ").expect(&cause).1.split(", ") {
            assert!(frozen.contains(&format!("{field}: ")), "no frozen scene has `{field}` of {place}; add a file");
        }
    }
}

/// A file leaves defaults out, so changing one would change every scene that was ever saved.
#[test]
fn what_is_left_out_means_what_it_always_has() {
    let assert_same = |short: &str, long: &str| assert_eq!(text_of(&scene(short)), text_of(&scene(long)));
    let look = "eye: (3, 3, -3), target: (0, 0, 0), up: (0, 1, 0), near: 0.1, far: 1000";
    assert_same(
        "",
        r##"canvas: (1280, 720), background: "#000000", blend_space: Gamma, camera: Flat,
        light: (direction: (-0.4, -0.8, 0.6), color: "#cccccc", ambient: "#595959")"##,
    );
    assert_same("camera: Perspective()", &format!("camera: Perspective({look}, fov_y: 45)"));
    assert_same(
        "camera: Orthographic()",
        &format!("camera: Orthographic({look}, left: -4, right: 4, bottom: -2.25, top: 2.25)"),
    );
    let surface = "lit: true, cull: Auto, wireframe: false, depth_test: true";
    for (short, long) in [
        ("", r##"scale: (1, 1, 1), content: Group, tint: "#ffffff", opacity: 1, visible: true, locked: false"##),
        ("", "layer: 0, depth_write: Auto, blend: Normal"),
        (
            "",
            r##"blend: Custom(color: (src: SrcAlpha, dst: InvSrcAlpha, op: Add), constant: "#ffffff", write: "rgba")"##,
        ),
        ("content: Sprite()", "content: Sprite(anchor: (0.5, 0.5), filter: Point, address: Clamp, alpha: Straight)"),
        ("content: Sprite()", "content: Sprite(mipmaps: false, tiles: (1, 1), sequence: false, frame_pivots: false)"),
        ("content: Sprite(grid: ())", "content: Sprite(grid: (columns: 1, rows: 1, margin: 0, spacing: 0))"),
        ("content: Sprite(play: ())", "content: Sprite(play: (speed: 1, repeat: Loop, offset: 0))"),
        ("content: Cube(cull: None)", "content: Cube(cull: r#None)"),
        ("content: Rect()", "content: Rect(size: (100, 100))"),
        ("content: Circle()", "content: Circle(radius: 50, segments: 64, filled: true)"),
        ("content: Cube()", &format!("content: Cube(size: (1, 1, 1), corner_colors: false, {surface})")),
        ("content: Sphere()", &format!("content: Sphere(radius: 0.5, segments: 48, {surface})")),
    ] {
        assert_same(&format!("nodes: [(id: \"a\", {short})]"), &format!("nodes: [(id: \"a\", {long})]"));
    }
}

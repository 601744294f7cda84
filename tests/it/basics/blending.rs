//! The blender, through the real renderer.

use image::{Rgba, RgbaImage};
use multiplane::assets::Assets;
use multiplane::render::Renderer;
use multiplane::scene::{Choice, Color, Factor, Preset, Scene};
use multiplane::world::World;

use super::{Folder, assert_pixel, editor_on, is_within_one};
use crate::pictures::{CLEAR, picture};
use crate::support::{gpu, key, reference, render, scene};

fn raw(scene: &Scene) -> RgbaImage {
    let world = World::settled(scene, &mut Assets::default(), 0.0);
    Renderer::new(gpu()).raw_picture(&world, scene.settings().canvas).unwrap()
}

/// Draws each row of a table into a pixel of its own: the destination as it is, then the source with the row's state.
fn check_table(table: &str, space: &str) -> usize {
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let bytes = |row: &[&str], from: usize| [0, 1, 2, 3].map(|channel| row[from + channel].parse::<u8>().unwrap());
    let (folder, count) = (Folder::new(), rows.len());
    for (name, from) in [("src.png", 10), ("dst.png", 14)] {
        folder.picture(name, &picture(count as u32, &rows.iter().map(|row| bytes(row, from)).collect::<Vec<_>>()));
    }
    let node = |(x, row): (usize, &Vec<&str>)| {
        let equation = |at: usize| format!("(src: {}, dst: {}, op: {})", row[at], row[at + 1], row[at + 2]);
        format!(
            r#"(id: "{x}", position: ({x}, 0, 0), content: Sprite(image: "src.png", anchor: (0, 0), region: ({x}, 0, 1, 1)),
                blend: Custom(color: {}, alpha: {}, constant: "{}")),"#,
            equation(0),
            equation(3),
            Color(bytes(row, 6)),
        )
    };
    let drawn = raw(&folder.scene(&format!(
        r#"canvas: ({count}, 1), blend_space: {space},
           nodes: [(id: "dst", content: Sprite(image: "dst.png", anchor: (0, 0)), blend: Opaque), {}]"#,
        rows.iter().enumerate().map(node).collect::<String>()
    )));
    // Drivers round sRGB a little differently from the formula, so either answer will do.
    let is_right = |row: &[&str], found| [18, 22].into_iter().any(|from| is_within_one(found, bytes(row, from)));
    let wrong: Vec<_> = rows.iter().zip(drawn.pixels()).filter(|(row, found)| !is_right(row, found.0)).collect();
    assert!(wrong.is_empty(), "{} rows are wrong in {space}, such as {:?}", wrong.len(), wrong[0]);
    count
}

/// The samples have every factor on each side, and every operation.
#[test]
fn samples_of_the_blend_tables_match() {
    assert_eq!(check_table(include_str!("vectors/blend_unorm.csv"), "Gamma"), 60);
    assert_eq!(check_table(include_str!("vectors/blend_srgb.csv"), "Linear"), 60);
}

#[test]
#[ignore = "reads the reference files, and compiles over a thousand pipelines"]
fn every_row_of_both_blend_tables_matches() {
    for (file, space) in [("blend/blend_unorm.csv", "Gamma"), ("blend/blend_srgb.csv", "Linear")] {
        assert_eq!(check_table(&std::fs::read_to_string(reference(file)).unwrap(), space), 3380);
    }
}

/// One rectangle with these fields, over a background.
fn over(background: &str, fields: &str) -> Scene {
    scene(&format!(r#"canvas: (1, 1), background: "{background}", nodes: [(id: "a", content: Rect(), {fields})]"#))
}

#[test]
fn operations_masks_and_opacity_give_the_known_bytes() {
    for (background, tint, rest, expected) in [
        ("#c8c8c8", "#323232", "blend: Custom(color: (src: One, dst: One, op: RevSubtract))", [150, 150, 150]),
        ("#c8c8c8", "#323232", "blend: Custom(color: (src: One, dst: One, op: Subtract))", [0, 0, 0]),
        ("#646464", "#c83200", "blend: Custom(color: (op: Max))", [200, 100, 100]),
        ("#000000", "#ffffff", "opacity: 0.5, blend: Additive", [128, 128, 128]),
        ("#102030", "#ffffff", r#"blend: Custom(write: "g")"#, [16, 255, 48]),
        ("#000000", "#ffffff80", "blend: Custom(color: (src: One), premultiply: true)", [128, 128, 128]),
    ] {
        let [red, green, blue] = expected;
        assert_pixel(&render(&over(background, &format!(r#"tint: "{tint}", {rest}"#))), 0, 0, [red, green, blue, 255]);
    }
}

#[test]
fn half_white_on_black_depends_on_the_blend_space() {
    let folder = Folder::new();
    folder.picture("half.png", &RgbaImage::from_pixel(2, 2, Rgba([255, 255, 255, 128])));
    for (space, grey) in [("Gamma", 128), ("Linear", 188)] {
        let fields =
            format!(r#"canvas: (1, 1), blend_space: {space}, nodes: [(id: "a", content: Sprite(image: "half.png"))]"#);
        assert_pixel(&render(&folder.scene(&fields)), 0, 0, [grey, grey, grey, 255]);
    }
}

#[test]
fn a_see_through_export_has_straight_alpha_and_keeps_glows() {
    for space in ["Gamma", "Linear"] {
        let fields =
            r##"canvas: (1, 1), background: "#00000000", nodes: [(id: "a", content: Rect(), tint: "#ffffff80")]"##;
        assert_pixel(&render(&scene(&format!("blend_space: {space}, {fields}"))), 0, 0, [255, 255, 255, 128]);
    }
    let glow = over("#00000000", r##"tint: "#804000", blend: Additive"##);
    assert_pixel(&raw(&glow), 0, 0, [128, 64, 0, 0]);
    assert_pixel(&render(&glow), 0, 0, [255, 128, 0, 128]);
}

#[test]
fn only_the_raw_presets_leave_a_box_or_ignore_opacity() {
    let folder = Folder::new();
    folder.picture("clear.png", &picture(1, &[[220, 120, 40, 0]]));
    let nodes = |(x, preset): (usize, &Preset)| {
        format!(
            r##"(id: "clear {x}", position: ({x}.5, 0.5, 0), content: Sprite(image: "clear.png"), blend: {preset:?}),
                (id: "faded {x}", position: ({x}.5, 1.5, 0), content: Rect(size: (1, 1)), tint: "#dc7828", opacity: 0,
                 blend: {preset:?}),"##
        )
    };
    let (count, nodes) = (Preset::ALL.len(), Preset::ALL.iter().enumerate().map(nodes).collect::<String>());
    let drawn = raw(&folder.scene(&format!(r##"canvas: ({count}, 2), background: "#6080a0c0", nodes: [{nodes}]"##)));
    for (x, _, pixel) in drawn.enumerate_pixels() {
        let preset = Preset::ALL[x as usize];
        let is_raw = [Preset::Opaque, Preset::AddRaw, Preset::Modulate].contains(&preset);
        assert_eq!(is_within_one(pixel.0, [72, 96, 120, 192]), !is_raw, "{preset:?} gives {pixel:?}");
    }
}

#[test]
fn editing_one_of_two_sprites_that_share_a_picture_changes_only_that_one() {
    let folder = Folder::new();
    let grey = folder.picture("grey.png", &picture(2, &[[100, 100, 100, 255], CLEAR]));
    let sprite =
        |id, x| format!("(id: {id:?}, position: ({x}, 0, 0), content: Sprite(image: {grey:?}, anchor: (0, 0)))");
    let mut editor = editor_on(&format!(
        r##"canvas: (4, 1), background: "#202020", nodes: [{}, {}]"##,
        sprite("a", 0),
        sprite("b", 2)
    ));
    let mut renderer = Renderer::new(gpu());
    let mut reds = |world: &World| {
        renderer.picture(world, world.settings().canvas).unwrap().pixels().map(|pixel| pixel[0]).collect::<Vec<_>>()
    };
    assert_eq!(reds(editor.world()), [100, 32, 100, 32]);
    editor.select([key(editor.scene(), "b")]);
    editor.perform("Blend", |editing| editing.update_blends(|blend| blend.color.dst = Factor::One));
    assert_eq!(reds(editor.world()), [100, 32, 132, 32]);
}

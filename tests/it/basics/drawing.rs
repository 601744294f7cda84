//! Which texel lands where, and what is drawn on top.

use image::{Rgba, RgbaImage};
use multiplane::assets::{Assets, Loading};
use multiplane::render::Renderer;
use multiplane::world::World;

use super::{Folder, assert_pixel, files_under, text_of};
use crate::pictures::{BLUE, GREEN, RED, WHITE, cleared, picture};
use crate::support::{gpu, read_json, reference, render, scene};

const BLACK: [u8; 4] = [0, 0, 0, 255];

#[test]
fn a_sprite_at_a_whole_position_shows_each_texel_once() {
    let (folder, mut renderer) = (Folder::new(), Renderer::new(gpu()));
    for (width, height) in [(1, 1), (3, 5), (4, 7), (33, 2), (201, 199)] {
        let texels = RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 255, 255]));
        folder.picture("a.png", &texels);
        for (canvas, anchor) in
            [("256, 256", "0.5, 0.5"), ("333, 301", "0.5, 0.5"), ("333, 301", "0.5, 0"), ("640, 360", "0, 0")]
        {
            let scene = folder.scene(&format!(
                r#"canvas: ({canvas}), nodes: [(id: "a", position: (127, 101, 0), content: Sprite(image: "a.png", anchor: ({anchor})))]"#
            ));
            let world = World::settled(&scene, &mut Assets::default(), 0.0);
            let drawn = renderer.raw_picture(&world, scene.settings().canvas).unwrap();
            let shown = drawn.as_chunks::<4>().0.iter().filter(|pixel| pixel[2] == 255);
            assert!(shown.eq(texels.as_chunks::<4>().0), "{width} x {height} at ({anchor}) on ({canvas})");
        }
    }
}

/// The red bytes across a black and a white texel, shown eight pixels wide.
fn reds_across(sprite: &str) -> Vec<u8> {
    let folder = Folder::new();
    folder.picture("a.png", &picture(2, &[BLACK, WHITE]));
    let content = format!(r#"Sprite(image: "a.png", size: (8, 1), anchor: (0, 0), {sprite})"#);
    let drawn = render(&folder.scene(&format!(r#"canvas: (8, 1), nodes: [(id: "a", content: {content})]"#)));
    drawn.pixels().map(|pixel| pixel[0]).collect()
}

#[test]
fn filters_and_address_modes_read_as_a_sampler_does() {
    for (sprite, expected) in [
        ("", [0, 0, 0, 0, 255, 255, 255, 255]),
        ("filter: Linear", [0, 0, 32, 96, 159, 223, 255, 255]),
        ("filter: Linear, address: Mirror", [0, 0, 32, 96, 159, 223, 255, 255]),
        ("filter: Linear, address: Wrap", [96, 32, 32, 96, 159, 223, 223, 159]),
        ("tiles: (2, 1)", [0, 0, 255, 255, 255, 255, 255, 255]),
        ("tiles: (2, 1), address: Wrap", [0, 0, 255, 255, 0, 0, 255, 255]),
        ("tiles: (2, 1), address: Mirror", [0, 0, 255, 255, 255, 255, 0, 0]),
    ] {
        let found = reds_across(sprite);
        assert!(
            found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1),
            "{sprite}: {found:?}"
        );
    }
}

#[test]
fn y_is_up_and_a_mirrored_sprite_still_shows() {
    let folder = Folder::new();
    folder.picture("a.png", &picture(2, &[RED, GREEN, BLUE, WHITE]));
    for (fields, expected) in [
        ("", [RED, GREEN, BLUE, WHITE]),
        ("rotation: (0, 0, 90)", [GREEN, WHITE, RED, BLUE]),
        ("scale: (-1, 1, 1)", [GREEN, RED, WHITE, BLUE]),
        ("rotation: (180, 0, 0)", [BLUE, WHITE, RED, GREEN]),
    ] {
        let node = format!(r#"(id: "a", position: (1, 1, 0), content: Sprite(image: "a.png"), {fields})"#);
        assert_eq!(
            render(&folder.scene(&format!("canvas: (2, 2), nodes: [{node}]"))),
            picture(2, &expected),
            "{fields}"
        );
    }
}

#[test]
fn a_circle_is_filled_or_an_outline_of_its_segments() {
    let circle = |fields| {
        render(&scene(&format!(
            r#"canvas: (41, 41), nodes: [(id: "a", position: (20.5, 20.5, 0), content: Circle(radius: 20, {fields}))]"#
        )))
    };
    let area = |drawn: &RgbaImage| drawn.pixels().filter(|pixel| pixel.0 == WHITE).count();
    assert!(area(&circle("")).abs_diff(1257) < 20);
    assert!(area(&circle("segments: 4")).abs_diff(800) < 45);
    let outline = circle("filled: false");
    assert_pixel(&outline, 20, 20, BLACK);
    assert!(area(&outline).abs_diff(113) < 10, "{}", area(&outline));
}

#[test]
fn layer_then_depth_then_hierarchy_decide_what_is_on_top() {
    let cube = "content: Cube(size: (9, 9, 9), lit: false)";
    let rect = "content: Rect()";
    for (red, blue, expected) in [
        (rect.into(), rect.into(), BLUE),
        (format!("{rect}, position: (0, 0, -1)"), rect.into(), RED),
        (format!("{rect}, layer: 1, position: (0, 0, 50)"), rect.into(), RED),
        (rect.into(), format!("{rect}, layer: -1"), RED),
        (format!(r#"{rect}, parent: "blue""#), format!("{rect}, layer: 5"), RED),
        (format!(r#"{rect}, parent: "blue", layer: -1"#), format!("{rect}, layer: 5"), BLUE),
        (format!(r#"{rect}, parent: "blue""#), format!("{rect}, visible: false"), BLACK),
        (format!(r#"{rect}, parent: "blue""#), "opacity: 0.5".to_owned(), [128, 0, 0, 255]),
        // A sprite's place does not change with its blend.
        (rect.into(), format!("{rect}, blend: Opaque"), BLUE),
        // A solid hides what is inside it, though that is drawn later; but not what is in a higher layer.
        (cube.into(), rect.into(), RED),
        (cube.into(), format!("{rect}, layer: 1"), BLUE),
        (format!("{cube}, depth_write: Off"), rect.into(), BLUE),
    ] {
        let nodes = format!(r##"(id: "red", tint: "#f00", {red}), (id: "blue", tint: "#00f", {blue})"##);
        let found = render(&scene(&format!("canvas: (1, 1), nodes: [{nodes}]")))[(0, 0)].0;
        assert!(super::is_within_one(found, expected), "{nodes}: {found:?}");
    }
}

#[test]
fn the_later_of_two_translucent_nodes_is_on_top_in_every_frame_and_after_reopening() {
    let mut editor = super::editor_on(
        r##"canvas: (1, 1), nodes: [(id: "z", content: Rect(), tint: "#ff000080"), (id: "a", content: Rect(), tint: "#0000ff80")]"##,
    );
    let mut renderer = Renderer::new(gpu());
    for frame in 0..8 {
        editor.select([crate::support::key(editor.scene(), ["z", "a"][frame % 2])]);
        editor.perform("Turn", |editing| editing.update_selected(|node| node.transform.rotation.z += 33.3));
        assert_pixel(&renderer.picture(editor.world(), glam::UVec2::ONE).unwrap(), 0, 0, [64, 0, 128, 255]);
    }
    let reopened = multiplane::format::from_text(&text_of(editor.scene()), "".as_ref()).unwrap();
    assert_pixel(&render(&reopened), 0, 0, [64, 0, 128, 255]);
}

/// `pictures.rs` holds the decoded bytes to each folder's `expected.json`.
#[test]
#[ignore = "reads the reference files"]
fn every_reference_picture_is_drawn_byte_for_byte() {
    let (mut renderer, mut checked) = (Renderer::new(gpu()), 0);
    for list in files_under(&reference("images")).into_iter().filter(|file| file.ends_with("expected.json")) {
        for name in read_json(&list).as_object().unwrap().keys() {
            let file = list.with_file_name(name);
            let decoded =
                multiplane::assets::picture::decode(&std::fs::read(&file).unwrap(), &file, &Loading::default());
            let decoded = decoded.unwrap();
            let scene = scene(&format!(
                r#"canvas: {:?}, nodes: [(id: "a", content: Sprite(image: {file:?}, anchor: (0, 0)), blend: Opaque)]"#,
                decoded.dimensions()
            ));
            let world = World::settled(&scene, &mut Assets::default(), 0.0);
            let drawn = renderer.raw_picture(&world, scene.settings().canvas).unwrap();
            // An animation's frames are composed on a clear canvas, which keeps no colour under an alpha of zero.
            let is_same = if name.ends_with(".gif") { cleared(drawn) == cleared(decoded) } else { drawn == decoded };
            assert!(is_same, "{name}");
            checked += 1;
        }
    }
    assert!(checked > 80, "{checked}");
}

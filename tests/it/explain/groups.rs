//! Render-target groups, judged by their pixels.

use glam::UVec2;
use image::RgbaImage;
use multiplane::editor::Editor;
use multiplane::render::Renderer;
use multiplane::scene::{Content, Place, Scene};
use multiplane::world::World;

use super::{assert_near, probe, world_of};
use crate::support::{gpu, key, render, repository, scene};

/// On a blue canvas of four pixels in a row.
fn row(space: &str, nodes: &str) -> Scene {
    scene(&format!(r##"canvas: (4, 1), background: "#0000ff", blend_space: {space}, nodes: [{nodes}]"##))
}

/// Covers the pixels `from..to`.
fn bar(id: &str, parent: &str, [from, to]: [u8; 2], more: &str) -> String {
    let (x, width) = (f32::from(from + to) / 2.0, to - from);
    format!(r#"(id: "{id}", parent: "{parent}", position: ({x:?}, 0, 0), content: Rect(size: ({width}, 9)), {more}),"#)
}

#[track_caller]
fn assert_row(picture: &RgbaImage, expected: [[u8; 3]; 4]) {
    picture.pixels().zip(expected).for_each(|(pixel, expected)| assert_near(pixel.0, expected));
}

const BLUE: [u8; 3] = [0, 0, 255];
const RED: &str = r##"tint: "#ff0000""##;
const GREEN: &str = r##"tint: "#00ff00""##;
const HALVES: [(&str, u8); 2] = [("Gamma", 128), ("Linear", 188)];

#[test]
fn a_fading_group_does_not_show_its_parts_through_each_other() {
    for (space, half) in HALVES {
        let parts = bar("a", "g", [0, 2], RED) + &bar("b", "g", [1, 3], GREEN);
        let faded = render(&row(space, &format!(r#"(id: "g", content: RenderTarget, opacity: 0.5), {parts}"#)));
        assert_row(&faded, [[half, 0, half], [0, half, half], [0, half, half], BLUE]);
        assert!(render(&row(space, &format!(r#"(id: "g", opacity: 0.5), {parts}"#)))[(1, 0)][0] > 50);
    }
}

#[test]
fn masks_and_erasers_keep_to_their_group() {
    let mask = "blend: Custom(color: (src: DestAlpha, dst: InvSrcAlpha), alpha: (src: Zero, dst: One))";
    for (space, half) in HALVES {
        let with = |second: String| {
            render(&row(space, &format!(r#"(id: "g", content: RenderTarget), {}{second}"#, bar("a", "g", [0, 2], RED))))
        };
        assert_row(&with(bar("b", "g", [1, 3], &format!("{GREEN}, {mask}"))), [[255, 0, 0], [0, 255, 0], BLUE, BLUE]);
        assert_row(&with(bar("b", "g", [1, 3], "blend: Erase")), [[255, 0, 0], BLUE, BLUE, BLUE]);
        assert_row(
            &with(bar("b", "g", [1, 3], "blend: Erase, opacity: 0.5")),
            [[255, 0, 0], [half, 0, half], BLUE, BLUE],
        );
        let behind = with(bar("b", "g", [1, 3], &format!("{GREEN}, blend: Behind")));
        assert_row(&behind, [[255, 0, 0], [255, 0, 0], [0, 255, 0], BLUE]);
        let glow = with(bar("b", "g", [1, 3], &format!("{GREEN}, blend: Additive")));
        assert_row(&glow, [[255, 0, 0], [255, 255, 0], [0, 255, 255], BLUE]);
    }
}

#[test]
fn a_group_blends_as_one_picture_would() {
    for preset in ["Normal", "Additive", "Multiply", "Screen", "Subtract", "Lighten", "Invert", "Erase"] {
        let look = format!(r##"blend: {preset}, opacity: 0.6, tint: "#f0c080""##);
        let over_grey =
            |nodes: String| render(&scene(&format!(r##"canvas: (4, 1), background: "#607080", nodes: [{nodes}]"##)));
        let alone = over_grey(format!(r#"(id: "g"), {}"#, bar("a", "g", [0, 2], &look)));
        let grouped = over_grey(format!(r#"(id: "g", content: RenderTarget, {look}), {}"#, bar("a", "g", [0, 2], "")));
        alone.pixels().zip(grouped.pixels()).for_each(|(alone, grouped)| assert_near(grouped.0, alone.0));
    }
}

#[test]
fn groups_nest_and_siblings_start_clear() {
    let nodes = [
        r#"(id: "outer", content: RenderTarget, opacity: 0.5),"#.into(),
        bar("base", "outer", [0, 3], RED),
        r#"(id: "hole", parent: "outer", content: RenderTarget, blend: Erase),"#.into(),
        bar("cutter", "hole", [0, 2], ""),
        bar("bridge", "hole", [1, 2], "blend: Erase"),
        r#"(id: "patch", parent: "outer", content: RenderTarget, opacity: 0.5),"#.into(),
        bar("green", "patch", [2, 3], GREEN),
        r#"(id: "empty", content: RenderTarget),"#.into(),
    ];
    let scene = row("Gamma", &nodes.concat());
    assert_row(&render(&scene), [BLUE, [128, 0, 128], [64, 64, 128], BLUE]);
    let steps: Vec<_> = probe(&scene, 1, 0).touches.iter().map(|touch| (touch.draw.node, touch.nesting)).collect();
    let expected = [("base", 1), ("cutter", 2), ("bridge", 2), ("hole", 1), ("outer", 0)];
    assert_eq!(steps, expected.map(|(id, nesting)| (key(&scene, id), nesting)));
}

#[test]
fn groups_nest_to_the_limit_and_deeper_ones_are_plain_and_reported() {
    let depth = World::MAX_NESTING + 1;
    let groups: String =
        (1..depth).map(|id| format!(r#"(id: "{id}", parent: "{}", content: RenderTarget),"#, id - 1)).collect();
    let inmost = bar("a", &(depth - 1).to_string(), [0, 1], RED);
    let scene = row("Linear", &format!(r#"(id: "0", content: RenderTarget), {groups}{inmost}"#));
    assert_row(&render(&scene), [[255, 0, 0], BLUE, BLUE, BLUE]);
    assert_eq!(World::settled(&scene, &mut <_>::default(), 0.0).troubled_nodes(), 1);
}

#[test]
fn meshes_in_a_group_hide_each_other_and_leave_the_depth_outside_alone() {
    let cube = |id: &str, parent: &str, x: u8, z: i8, tint: &str| {
        format!(
            r#"(id: "{id}", {parent} position: ({x}, 0, {z}), content: Cube(size: (2, 9, 2), lit: false), {tint}),"#
        )
    };
    for (space, half) in HALVES {
        let nodes = [
            cube("wall", "", 4, -50, ""),
            r#"(id: "g", content: RenderTarget, opacity: 0.5),"#.into(),
            cube("near", r#"parent: "g","#, 1, -20, RED),
            bar("far", "g", [1, 3], GREEN),
            r#"(id: "plain"),"#.into(),
            bar("after", "plain", [0, 1], r##"tint: "#000000""##),
            bar("walled", "plain", [3, 4], RED),
        ];
        assert_row(&render(&row(space, &nodes.concat())), [[0; 3], [half, 0, half], [0, half, half], [255; 3]]);
    }
}

#[test]
fn edits_to_groups_give_the_picture_of_a_fresh_load() {
    let (mut editor, mut renderer) = (Editor::default(), Renderer::new(gpu()));
    let nodes = format!(r#"(id: "g", opacity: 0.5), (id: "h", content: RenderTarget), {}"#, bar("a", "g", [0, 2], RED));
    editor.start(row("Gamma", &(nodes + &bar("b", "g", [1, 3], "blend: Erase"))), "Groups");
    let [g, h, b] = ["g", "h", "b"].map(|id| key(editor.scene(), id));
    let mut pictures = Vec::new();
    for step in 0..10 {
        editor.perform("Edit", |editing| match step {
            0 => editing.transaction.update(g, |node| node.content = Content::RenderTarget),
            1 => editing.transaction.relocate(&[b], Place::last_in(Some(h))),
            2 => editing.transaction.relocate(&[h], Place::last_in(Some(g))),
            3 => editing.transaction.update(h, |node| node.content = Content::Group),
            4 => editing.transaction.update(g, |node| node.visible = false),
            _ => Ok(()),
        });
        if step > 4 {
            editor.undo();
        }
        let picture = renderer.raw_picture(editor.world(), UVec2::new(4, 1)).unwrap();
        assert_eq!(picture, Renderer::new(gpu()).raw_picture(&world_of(editor.scene()), UVec2::new(4, 1)).unwrap());
        pictures.push(picture);
    }
    assert!(pictures[0] != pictures[1] && pictures[0] == pictures[3] && pictures[0] != pictures[9]);
}

#[test]
fn the_sample_s_sheen_stays_inside_the_robot() {
    let sample = multiplane::format::load(&repository("projects/masked_group.ron")).unwrap();
    let changes_pixel = |x, y| {
        let history = probe(&sample, x, y);
        let sheen = history.touches.iter().find(|touch| touch.draw.node == key(&sample, "sheen")).unwrap();
        sheen.before != sheen.after
    };
    assert!(changes_pixel(640, 344) && !changes_pixel(430, 442));
}

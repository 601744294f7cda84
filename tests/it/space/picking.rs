//! Clicks land on triangles, not on boxes.

use glam::{Vec2, Vec3};

use super::{editor, window};
use crate::support::{self, render};

#[test]
fn what_is_picked_is_what_is_drawn_there() {
    // Each is one pure colour, or at least has no other's channel alone.
    let editor = editor(
        r##"canvas: (48, 48), camera: Perspective(eye: (2, 3, -4), target: (0, 1, 0)), nodes: [
            (id: "ball", position: (1, 1, 0), content: Sphere(radius: 0.9, lit: false), tint: "#ff0000"),
            (id: "plank", position: (0, 1, 0), rotation: (10, 20, 40), scale: (-1, 1, 1),
                content: Cube(size: (5, 0.5, 0.5), lit: false), tint: "#00ff00"),
            (id: "floor", content: Cube(size: (40, 0.1, 40), lit: false), position: (0, -0.5, -17), tint: "#0000ff"),
        ]"##,
        &[],
    );
    let (scene, picture) = (editor.scene(), render(editor.scene()));
    let (mut seen, mut wrong) = ([0; 4], 0);
    for (x, y, pixel) in picture.enumerate_pixels() {
        let drawn = pixel.0.iter().position(|&channel| channel == 255).unwrap();
        let expected = ["ball", "plank", "floor"].get(drawn).map(|name| support::key(scene, name));
        let picked = editor.world().pick(&scene.settings().view(), Vec2::new(x as f32, y as f32) + 0.5);
        seen[drawn] += 1;
        wrong += usize::from(picked.first().copied() != expected);
    }
    assert!(seen.iter().all(|&pixels| pixels > 50), "{seen:?}");
    // A rasteriser snaps corners to a grid, so a centre that an edge all but touches may fall either way.
    assert!(wrong <= 3, "{wrong} pixels pick what they do not show");
}

#[test]
fn a_click_inside_a_models_box_but_beside_its_triangles_goes_through() {
    let mut window = window(
        r#"camera: Perspective(eye: (0, 1.5, -6), target: (0, 1.5, 0)), nodes: [
            (id: "tower", content: Mesh(file: "models/lighthouse.x")),
            (id: "wall", position: (0, 0, 5), content: Cube(size: (30, 30, 0.1))),
        ]"#,
        &[],
    );
    let [_, most] = window.editor().world().local_bounds(window.key("tower")).unwrap();
    window.click_at(window.at(Vec3::new(-0.42, 1.8, 0.0)));
    assert_eq!(window.selected(), ["tower"]);
    window.click_at(window.at(most.with_z(0.0) * 0.9));
    assert_eq!(window.selected(), ["wall"]);
}

//! Cubes, spheres and billboards, by their pixels.

use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;
use multiplane::assets::Assets;
use multiplane::editor::OrbitView;
use multiplane::render::{Renderer, Target};
use multiplane::scene::Scene;
use multiplane::world::World;

use crate::support::{self, gpu, render};

const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];

/// From -Z, with 16 pixels to a unit and the origin in the middle.
const FRONT: &str = "canvas: (64, 64), camera: Orthographic(eye: (0, 0, -9), left: -2, right: 2, bottom: -2, top: 2)";
/// Shines along the line of sight of [`FRONT`], so that a face's brightness is the cosine of its slant.
const HEADLIGHT: &str = r##"light: (direction: (0, 0, 1), color: "#ffffff", ambient: "#000000")"##;

fn front(nodes: &str) -> RgbaImage {
    render(&support::scene(&format!("{FRONT}, {HEADLIGHT}, nodes: [{nodes}]")))
}

/// The pixel of a [`FRONT`] picture that lies just right of and below a point.
fn at(picture: &RgbaImage, x: f32, y: f32) -> [u8; 3] {
    let [red, green, blue, _] = picture[((32.0 + x * 16.0) as u32, (32.0 - y * 16.0) as u32)].0;
    [red, green, blue]
}

#[track_caller]
fn assert_colour(found: [u8; 3], expected: [u8; 3]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?} should be {expected:?}");
}

/// The pictures that the 3D view shows on its way round and over the origin, through one renderer.
fn orbiting(fields: &str) -> impl Iterator<Item = RgbaImage> {
    let mut editor = super::editor(&format!("camera: Perspective(), {fields}"), &[]);
    editor.viewpoint.panel = UVec2::splat(64);
    let (mut renderer, mut target) = (Renderer::new(gpu()), Target::new(gpu(), UVec2::splat(64)).unwrap());
    (0..=60).map(move |step| {
        let (theta, phi) = (step as f32 * 15.0, step as f32 * 3.0 - 90.0);
        editor.viewpoint.orbit = OrbitView { theta, phi, distance: 6.0, ..OrbitView::default() };
        editor.refresh();
        renderer.draw(editor.world(), &editor.viewpoint.view(editor.scene().settings()), &mut target).unwrap();
        target.read().unwrap()
    })
}

#[test]
fn solids_that_cross_each_show_where_they_are_nearer() {
    let plank = |id, yaw, tint| {
        format!("(id: {id:?}, rotation: (0, {yaw}, 0), content: Cube(size: (4, 1, 0.1), lit: false), tint: {tint:?})")
    };
    let (red, green) = (plank("r", 30, "#ff0000"), plank("g", -30, "#00ff00"));
    let picture = front(&format!("{red}, {green}"));
    assert_eq!([at(&picture, -1.0, 0.0), at(&picture, 1.0, 0.0)], [GREEN, RED]);
    assert!(picture == front(&format!("{green}, {red}")));
}

#[test]
fn glass_shows_what_is_in_it_from_every_side_and_never_flickers() {
    // The glass comes first, and its origin is now behind the core's and now before it.
    let nodes = r##"nodes: [
        (id: "outer", position: (0.05, 0, 0), content: Sphere(radius: 1.8, lit: false), tint: "#0000ff", opacity: 0.5),
        (id: "core", position: (0, 0.02, 0.05), content: Cube(lit: false), tint: "#ff0000"),
    ]"##;
    orbiting(nodes).for_each(|picture| assert_colour(at(&picture, 0.0, 0.0), [128, 0, 128]));
}

#[test]
fn panes_of_glass_with_one_origin_keep_their_order_while_orbiting() {
    let nodes = r##"nodes: [
        (id: "a", position: (0.3, 0.1, -0.2), content: Cube(size: (2, 2, 2), lit: false), tint: "#00ff00", opacity: 0.5),
        (id: "b", position: (0.3, 0.1, -0.2), rotation: (20, 40, 0), content: Sphere(radius: 1.8, lit: false, cull: r#None),
            tint: "#0000ff", opacity: 0.5),
    ]"##;
    orbiting(nodes).for_each(|picture| assert_colour(at(&picture, 0.0, 0.0), [0, 32, 191]));
}

#[test]
fn a_slanted_face_is_lit_by_its_true_normal_under_any_scale() {
    for scale in
        [[1.0f32, 1.0, 1.0], [2.0, 1.0, 0.5], [0.6, 3.0, 2.0], [-2.0, 1.0, 0.5], [1.0, -1.0, -3.0], [1.0, 1.0, 0.001]]
    {
        let picture = front(&format!(
            r#"(id: "p", scale: {:?}), (id: "c", parent: "p", rotation: (0, 45, 0), content: Cube())"#,
            <(f32, f32, f32)>::from(scale),
        ));
        // The faces' normals are (±1, 0, ±1) before the scale, which divides them.
        let normal = Vec2::new(1.0 / scale[0], 1.0 / scale[2]).normalize();
        for x in [-0.2, 0.2] {
            assert_colour(at(&picture, x, 0.0), [(normal.y.abs() * 255.0).round() as u8; 3]);
        }
    }
}

#[test]
fn the_size_of_a_scale_does_not_change_the_light() {
    let ball = |scale: f32| {
        front(&format!(
            "(id: \"s\", scale: ({scale:?}, {scale:?}, {scale:?}), content: Sphere(radius: {:?}))",
            1.5 / scale
        ))
    };
    let plain = ball(1.0);
    assert_colour(at(&plain, 0.0, 0.0), [255; 3]);
    assert!(at(&plain, 1.2, 0.0)[0] < 170);
    for scale in [1e-6, 1e6, -1.0] {
        [0.0, 0.6, 1.2].into_iter().for_each(|x| assert_colour(at(&ball(scale), x, 0.0), at(&plain, x, 0.0)));
    }
}

#[test]
fn a_flattened_solid_is_still_lit() {
    assert_colour(at(&front(r#"(id: "c", scale: (1, 1, 0), content: Cube())"#), 0.0, 0.0), [255; 3]);
}

#[test]
fn under_a_mirror_a_cube_shows_its_outside_and_a_sprite_shows() {
    let under = |x: i32| {
        front(&format!(
            r#"(id: "p", scale: ({x}, 1, 1)),
            (id: "cube", parent: "p", position: (1, 1, 0), content: Cube(corner_colors: true)),
            (id: "sprite", parent: "p", position: (1, -1, 0), content: Sprite(image: "icon.png", size: (1, 1), filter: Linear))"#
        ))
    };
    let (plain, mirrored) = (under(1), image::imageops::flip_horizontal(&under(-1)));
    // Blue grows with Z, so the near face has none.
    let [red, green, blue] = at(&mirrored, 1.3, 1.3);
    assert!(red > 180 && green > 180 && blue == 0);
    assert_ne!(at(&mirrored, 1.0, -1.0), BLACK);
    assert!(plain.iter().zip(mirrored.iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn culling_chooses_the_near_face_or_the_far_one() {
    let blue = |options: &str, look: &str| {
        let cube = format!("(id: \"c\", content: Cube(corner_colors: true, lit: false, {options}), {look})");
        at(&front(&cube), 0.0, 0.0)[2]
    };
    assert_eq!(["", "cull: Back", "cull: Front", "cull: r#None"].map(|cull| blue(cull, "")), [0, 0, 255, 0]);
    assert_eq!(["cull: Back", "cull: r#None"].map(|cull| blue(cull, "blend: Additive")), [0, 255]);
}

#[test]
fn a_wireframe_has_edges_and_no_faces() {
    let picture = front(r#"(id: "c", content: Cube(size: (2.05, 2.05, 2), lit: false, wireframe: true))"#);
    assert_eq!([at(&picture, 1.0, 0.5), at(&picture, 0.5, 0.1)], [[255; 3], BLACK]);
}

#[test]
fn depth_test_and_depth_write_can_each_be_switched_off() {
    let centre = |near: &str, far_surface: &str| {
        let picture = front(&format!(
            r##"(id: "near", content: Cube(lit: false), tint: "#ff0000", {near}),
            (id: "far", position: (0, 0, 3), content: Cube(lit: false, {far_surface}), tint: "#00ff00", blend: Additive)"##
        ));
        at(&picture, 0.0, 0.0)
    };
    assert_eq!(centre("", ""), RED);
    assert_eq!(centre("", "depth_test: false"), [255, 255, 0]);
    assert_colour(centre("opacity: 0.5, depth_write: On", ""), [128, 0, 0]);
    assert_colour(centre("opacity: 0.5", ""), [128, 128, 0]);

    let inside = |shell: &str| {
        let nodes = format!(
            r##"(id: "shell", content: Cube(size: (2, 2, 2), lit: false), tint: "#ff0000", {shell}),
            (id: "core", content: Rect(size: (1, 1)), tint: "#00ff00")"##
        );
        at(&front(&nodes), 0.0, 0.0)
    };
    assert_eq!([inside(""), inside("depth_write: Off")], [RED, GREEN]);
}

#[test]
fn a_sprite_that_faces_the_camera_looks_the_same_from_everywhere() {
    let sprite = |faces: bool| {
        format!(
            r#"nodes: [(id: "s", content: Sprite(image: "icon.png", size: (3, 3), filter: Linear, face_camera: {faces}))]"#
        )
    };
    let differences = |faces| {
        let pictures: Vec<_> = orbiting(&sprite(faces)).collect();
        assert!(pictures[30].pixels().chain(pictures[24].pixels()).any(|pixel| pixel.0[..3] != BLACK));
        let differing =
            |picture: &RgbaImage| picture.iter().zip(pictures[30].iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count();
        pictures.iter().map(differing).max().unwrap()
    };
    assert_eq!(differences(true), 0);
    assert!(differences(false) > 500);
}

#[test]
fn ten_thousand_cubes_take_a_handful_of_draws() {
    let cube = |index: i32| {
        let place = Vec3::new((index % 100 - 50) as f32, (index % 7) as f32, (index / 100 - 50) as f32);
        let (size, tint) = (0.3 + (index % 5) as f32 / 10.0, index * 1677);
        format!(
            "(id: \"{index}\", position: {:?}, content: Cube(size: ({size}, 0.5, 0.5)), tint: \"#{tint:06x}\"),",
            <(f32, f32, f32)>::from(place)
        )
    };
    let nodes: String = (0..10_000).map(cube).collect();
    let scene: Scene =
        support::scene(&format!("canvas: (128, 128), camera: Perspective(eye: (30, 60, -60)), nodes: [{nodes}]"));
    let (world, mut target) =
        (World::settled(&scene, &mut Assets::default(), 0.0), Target::new(gpu(), UVec2::splat(128)).unwrap());
    let work = Renderer::new(gpu()).draw(&world, &scene.settings().view(), &mut target).unwrap();
    assert_eq!((world.steps().len(), work.draw_calls), (10_000, 1));
    assert!(target.read().unwrap().pixels().filter(|pixel| pixel.0[..3] != BLACK).count() > 3000);
}

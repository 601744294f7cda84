//! The motion preview shows spin and orbit, and changes nothing.

use egui::{Key, vec2};
use glam::{Mat4, Vec3};
use multiplane::format;

use super::{assert_near, inspect, read, window};
use crate::support::{self, multiplane};
use crate::ui::Window;

const SYSTEM: &str = r#"canvas: (64, 64), camera: Perspective(eye: (0, 9, -4)), nodes: [
    (id: "planet", position: (2, 0, 0), rotation: (0, 720, 0), spin_rate: (0, 45, 0), orbit_rate: (0, 45, 0), content: Cube()),
    (id: "moon", parent: "planet", position: (1, 0, 0), orbit_rate: (10, 0, 70), content: Cube(corner_colors: true)),
]"#;

fn world(window: &Window, name: &str) -> Mat4 {
    window.editor().world().world_from_local(window.key(name)).into()
}

#[test]
fn playing_pausing_and_scrubbing_leave_the_scene_as_it_was() {
    let mut window = window(SYSTEM, &["planet"]);
    let saved = |window: &Window| {
        format::save(window.editor().scene(), &window.path("now.ron")).unwrap();
        std::fs::read(window.path("now.ron")).unwrap()
    };
    let (file, still, revision) = (saved(&window), world(&window, "moon"), window.editor().scene_revision());

    window.tap(Key::Space);
    let start = window.editor().clock.seconds;
    (0..30).for_each(|_| window.send([]));
    assert!((window.editor().clock.seconds - start - 0.5).abs() < 1e-4);
    window.click("Play or pause");
    let paused = world(&window, "moon");
    window.settle();
    assert!(paused != still && world(&window, "moon") == paused);

    let grip = window.find("Scrub");
    window.drag(grip, grip + vec2(80.0, 0.0));
    assert!(window.editor().clock.seconds > 5.0 && world(&window, "moon") != paused);
    assert_eq!((saved(&window), window.editor().scene_revision()), (file, revision));
    assert!(!window.editor().is_modified() && !window.editor().can_undo());

    window.click("Back to time zero");
    assert_eq!(world(&window, "moon"), still);
}

#[test]
fn the_command_line_gives_the_pose_and_the_picture_that_the_preview_shows() {
    let mut window = window(SYSTEM, &[]);
    window.enter("Time", "2");
    // A quarter of an orbit, and a quarter of a spin on top of it.
    assert_near(world(&window, "planet").transform_point3(Vec3::ZERO), [0.0, 0.0, -2.0], 1e-6);
    assert_near(world(&window, "planet").transform_vector3(Vec3::X), Vec3::NEG_X, 1e-6);

    for time in ["2", "-0.37", "86400.5"] {
        window.enter("Time", time);
        let printed = inspect(window.editor().scene(), window.folder().path(), &["--time", time]);
        for (index, name) in ["planet", "moon"].into_iter().enumerate() {
            assert_eq!(read::<Mat4>(&printed["nodes"][index]["world"]), world(&window, name), "at {time}");
        }
    }
    let (scene, picture) = (window.path("inspected.ron"), window.path("later.png"));
    assert!(
        multiplane()
            .arg("render")
            .arg(scene)
            .args(["--time", "86400.5", "-o"])
            .arg(&picture)
            .status()
            .unwrap()
            .success()
    );
    let canvas = window.editor().scene().settings().canvas;
    let shown = multiplane::render::Renderer::new(support::gpu()).picture(window.editor().world(), canvas).unwrap();
    assert!(image::open(picture).unwrap().into_rgba8() == shown && shown != support::render(window.editor().scene()));
}

//! The scene's camera, and the 3D view's dealings with it.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use multiplane::editor::matrices::{Followed, Journey, Space};
use multiplane::editor::{Direction, Frustum, Looking, OrbitView};
use multiplane::scene::{Camera, Orthographic, Perspective, Scene, Settings};
use proptest::prelude::*;
use serde_json::Value;

use super::{assert_near, editor, inspect, read, seeded, vectors};
use crate::support::{self, read_json, reference};

fn settings_of(case: &Value) -> Settings {
    let ([eye, target, up], lens) = (["eye", "target", "up"].map(|name| read(&case[name])), &case["lens"]);
    let [near, far] = ["near", "far"].map(|name| read(&lens[name]));
    let camera = if lens["type"] == "perspective" {
        Camera::Perspective(Perspective { eye, target, up, fov_y: read(&lens["fov_y"]), near, far })
    } else {
        let [left, right, bottom, top] = ["left", "right", "bottom", "top"].map(|name| read(&lens[name]));
        Camera::Orthographic(Orthographic { eye, target, up, left, right, bottom, top, near, far })
    };
    let canvas = UVec2::from_array(["width", "height"].map(|name| read(&case["viewport"][name])));
    Settings { camera, canvas, ..Settings::default() }
}

#[test]
#[ignore = "reads the reference files"]
fn cameras_put_points_within_a_hundredth_of_a_pixel_of_directxmath() {
    let (cases, folder) = (read_json(&reference("transforms/cameras.json")), tempfile::tempdir().unwrap());
    let cases = cases["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 40);
    for case in cases {
        let (name, settings) = (&case["name"], settings_of(case));
        let (view, printed) = (settings.view(), inspect(&Scene::new(settings), folder.path(), &[]));
        let [view_from_world, clip_from_view] = ["view", "projection"].map(|matrix| {
            let (found, expected): (Mat4, Mat4) = (read(&printed[matrix]), read(&case[matrix]));
            assert!(found.abs_diff_eq(expected, 5e-5), "{name}: {matrix} is {found}");
            found
        });
        // A canvas always starts at (0, 0) and has the whole range of depth.
        let [x, y, min_z, max_z] = ["x", "y", "min_z", "max_z"].map(|field| read::<f32>(&case["viewport"][field]));
        for point in case["points"].as_array().unwrap() {
            let (world, clip, screen): (Vec3, Vec4, Vec3) =
                (read(&point["world"]), read(&point["clip"]), read(&point["screen"]));
            let journey = Journey { world_from_local: Mat4::IDENTITY, view, followed: Followed::Point(world) };
            if clip.w < 0.0 {
                assert_eq!((view.project(world), journey.at(Space::Screen)), (None, None), "{name}");
                continue;
            }
            let printed = (view.screen_from_clip() * clip_from_view * view_from_world).project_point3(world);
            for found in [printed, view.project(world).unwrap(), journey.at(Space::Screen).unwrap().truncate()] {
                assert!((found.truncate() + Vec2::new(x, y)).distance(screen.truncate()) < 0.01, "{name}: {found}");
                assert!((min_z + found.z * (max_z - min_z) - screen.z).abs() < 1e-5, "{name}: {found}");
            }
        }
    }
}

const CAMERAS: [&str; 5] = [
    "Flat",
    "Perspective()",
    "Perspective(eye: (0, 9, 0), up: (1, 0, 0), fov_y: 70)",
    "Perspective(eye: (1, -9, 2), target: (1, 0, 2), up: (0, 0, 1))",
    "Orthographic(eye: (-4, 1, 2), left: -1, right: 15, bottom: -2, top: 7)",
];

#[test]
fn the_frustum_passes_through_the_corners_of_the_canvas() {
    for camera in CAMERAS.into_iter().chain(["Perspective(up: (1, 2, 0), near: 2, far: 9)"]) {
        let scene = support::scene(&format!("camera: {camera}"));
        let (frustum, view) = (Frustum::of(scene.settings()), scene.settings().view());
        for (distance, depth) in [(frustum.near, 0.0), (frustum.far, 1.0)] {
            let corners = [(0.0, 720.0), (1280.0, 720.0), (1280.0, 0.0), (0.0, 0.0)];
            for (corner, (x, y)) in frustum.section(distance).into_iter().zip(corners) {
                let screen = view.project(corner).unwrap();
                assert!(screen.truncate().distance(Vec2::new(x, y)) < 0.1, "{camera}: {screen}");
                assert!((screen.z - depth).abs() < 1e-3, "{camera}: {screen}");
            }
        }
    }
}

#[test]
fn going_to_the_camera_shows_what_it_shows() {
    for camera in CAMERAS {
        let mut editor = editor(&format!("camera: {camera}"), &[]);
        editor.viewpoint.orbit = OrbitView::default();
        editor.set_view_from_camera();
        let settings = editor.scene().settings();
        assert_eq!((editor.viewpoint.looking, editor.viewpoint.panel), (Looking::Around, settings.canvas));
        for point in [Vec3::ZERO, Vec3::new(1.0, 0.5, -0.25)] {
            let [seen, drawn] =
                [editor.viewpoint.view(settings), settings.view()].map(|view| view.project(point).unwrap());
            assert!(seen.truncate().distance(drawn.truncate()) < 0.05, "{camera}: {seen} is not {drawn}");
        }
        assert!(!editor.is_modified());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_camera_set_from_the_view_draws_what_the_view_showed(
        target in vectors(20.0),
        offset in vectors(0.3),
        distance in 0.5f32..500.0,
        theta in -180f32..180.0,
        phi in prop_oneof![-88f32..88.0, Just(90.0), Just(-90.0)],
        orthographic: bool,
    ) {
        let mut editor = editor("camera: Perspective()", &[]);
        editor.viewpoint.orbit = OrbitView { target, distance, theta, phi, orthographic, fov_y: 45.0 };
        prop_assert!(editor.set_camera_from_view());
        let (settings, point) = (editor.scene().settings(), target + offset * distance);
        let [seen, drawn] = [editor.viewpoint.view(settings), settings.view()].map(|view| view.project(point).unwrap());
        prop_assert!(seen.truncate().distance(drawn.truncate()) < 2.0, "{seen} is not {drawn}");
        prop_assert!((0.0..1.0).contains(&drawn.z));
    }
}

#[test]
fn setting_the_camera_keeps_its_planes_unless_they_would_cut_the_target_away() {
    let mut editor = editor("camera: Perspective(near: 0.3, far: 77)", &[]);
    let mut planes_from = |distance| {
        editor.viewpoint.orbit.distance = distance;
        editor.set_camera_from_view();
        let frustum = Frustum::of(editor.scene().settings());
        (frustum.near, frustum.far)
    };
    assert_eq!(planes_from(10.0), (0.3, 77.0));
    assert_eq!(planes_from(300.0), (10.0, 100_000.0));
}

#[test]
fn an_axis_view_looks_from_its_side() {
    for side in Direction::ALL {
        let mut orbit = OrbitView::default();
        orbit.look_from(side);
        assert_near(orbit.axes()[2], side.opposite().vector(), 0.0);
        assert_eq!(Direction::ALL.into_iter().filter(|&other| orbit.looks_from(other)).collect::<Vec<_>>(), [side]);
    }
}

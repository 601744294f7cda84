//! Looking around, through the window.

use egui::{Key, Modifiers, Shape, vec2};
use glam::Vec3;
use lucide_icons::Icon;
use multiplane::editor::{Direction, Looking};
use multiplane::scene::{Camera, Perspective};

use super::{assert_near, window};
use crate::support::repository;

const CUBE: &str = r#"camera: Perspective(), nodes: [(id: "cube", content: Cube())]"#;

#[test]
fn the_corner_widget_and_its_keys_turn_the_view_and_tell_its_angles() {
    let mut window = window(CUBE, &[]);
    assert!(window.has("θ 45°  φ 35°"));
    window.click("Top view");
    assert!(window.has("θ 0°  φ 90°"));
    window.click("Top view");
    assert!(window.editor().viewpoint.orbit.looks_from(Direction::MinusY));
    window.press(Modifiers::ALT, Key::Num3);
    assert!(window.has("θ 90°  φ 0°"));
    assert!(window.at(Vec3::Z).x > window.at(Vec3::ZERO).x);

    let grip = window.find("Orbit the view") + vec2(18.0, 18.0);
    window.drag(grip, grip + vec2(30.0, 20.0));
    assert!(window.has("θ 60°  φ 20°"));
    window.command("Angles in radians");
    assert!(window.has("θ 1.05  φ 0.35"));
    assert!(window.steps().is_empty() && window.selected().is_empty());

    window.tap(Key::Num2);
    assert!(!window.has("Orbit the view"));
}

#[test]
fn without_perspective_far_things_are_as_large_as_near_ones() {
    let mut window = window(CUBE, &[]);
    window.press(Modifiers::ALT, Key::Num1);
    let shrinkage = |window: &crate::ui::Window| window.at(Vec3::X).x - window.at(Vec3::new(1.0, 0.0, 3.0)).x;
    assert!(shrinkage(&window) > 10.0);
    window.click("Orthographic view");
    assert!(shrinkage(&window).abs() < 0.01);
    window.press(Modifiers::ALT, Key::Num5);
    assert!(shrinkage(&window) > 10.0);
}

#[test]
fn the_inspector_sets_the_camera_and_the_light_from_the_view_and_goes_back_to_the_camera() {
    let mut window = window(CUBE, &[]);
    window.press(Modifiers::ALT, Key::Num3);
    window.click("Set the camera from the view");
    let Camera::Perspective(Perspective { eye, target, .. }) = window.editor().scene().settings().camera else {
        panic!()
    };
    assert_near(eye - target, Vec3::X * 27f32.sqrt(), 0.002);
    window.click("Set the light from the view");
    assert_eq!(window.editor().scene().settings().light.direction, Vec3::NEG_X);
    assert_eq!(window.steps(), ["Set the camera from the view", "Set the light from the view"]);

    window.workspace().editor.travel(0);
    window.click("Go to the camera");
    assert!(window.has("θ 45°  φ 35°"));
}

#[test]
fn the_camera_and_the_light_show_where_they_are_and_lead_to_their_fields() {
    let mut window = window(CUBE, &["cube"]);
    assert!(!window.has("The scene's camera"));
    window.workspace().editor.viewpoint.orbit.distance = 16.0;
    window.press(Modifiers::ALT, Key::Num1);
    assert!(window.find("The scene's camera").distance(window.at(Vec3::new(3.0, 3.0, -3.0))) < 1.0);
    // The light travels down and to the left.
    let sun = window.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        Shape::Text(text) if text.galley.text().starts_with(Icon::Sun.unicode()) => Some(text.visual_bounding_rect()),
        _ => None,
    });
    let sun = sun.unwrap().center() - window.find("The light");
    assert!(sun.x > 5.0 && sun.y < -5.0, "{sun}");

    window.click("The scene's camera");
    assert!(window.selected().is_empty() && window.has("Field of view"));
    window.command("Show the camera's frustum");
    assert!(!window.has("The scene's camera"));
}

#[test]
fn a_dropped_model_appears_framed() {
    for scene in ["", "camera: Perspective(eye: (900, 0, 0), target: (800, 0, 0))"] {
        let mut window = window(scene, &[]);
        window.drop_files(&[repository("assets/models/lighthouse.x")]);
        assert_eq!((window.selected(), window.editor().viewpoint.looking), (vec!["lighthouse"], Looking::Around));
        let corners = window.editor().world().corners(window.key("lighthouse")).unwrap();
        let (shown, stage) =
            (egui::Rect::from_points(&corners.map(|at| window.at(at))), window.control("Scene").rect());
        assert!(stage.contains_rect(shown) && shown.height() > stage.height() / 2.0, "{shown} in {stage}");
        assert_eq!(window.steps(), ["Add lighthouse"]);
    }
}

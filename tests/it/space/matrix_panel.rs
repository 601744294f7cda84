//! The Matrices panel, through the window.

use egui::{Shape, vec2};
use glam::Vec3;
use multiplane::ui::Tab;

use crate::ui::Window;

const RIG: &str = r#"nodes: [
    (id: "body", position: (400, 300, 0)),
    (id: "arm", parent: "body", position: (100, 0, 0), rotation: (0, 0, 90), scale: (-2, 1, 1), content: Rect(size: (40, 20))),
    (id: "eye", position: (500, 340, 30), rotation: (0, 90, 0)),
    (id: "flat", scale: (1, 0, 1)),
]"#;

fn panel(selected: &[&str]) -> Window {
    let mut window = super::window(RIG, selected);
    window.workspace().reveal(Tab::Matrices);
    window.settle();
    window
}

/// Whether a line of the last frame starts at this point of the world.
fn has_line_from(window: &Window, point: [f32; 2]) -> bool {
    let place = window.at(Vec3::new(point[0], point[1], 0.0));
    let starts_there =
        |shape: &Shape| matches!(shape, Shape::LineSegment { points, .. } if points[0].distance(place) < 0.05);
    window.harness.output().shapes.iter().any(|clipped| starts_there(&clipped.shape))
}

#[test]
fn the_world_matrix_is_copied_in_either_layout() {
    let mut window = panel(&["arm"]);
    window.click("Copy world matrix");
    assert_eq!(window.clipboard, "0, -2, 0, 0,\n-1, 0, 0, 0,\n0, 0, 1, 0,\n500, 300, 0, 1");
    window.click("Column vectors");
    window.click("Copy world matrix");
    assert_eq!(window.clipboard, "0, -1, 0, 500,\n-2, 0, 0, 300,\n0, 0, 1, 0,\n0, 0, 0, 1");
    assert!(window.has("Parent × Orbit × Translate × Spin × Scale"));
    window.command("Copy local matrix");
    assert!(window.clipboard.starts_with("0, -1, 0, 100,\n"));
}

#[test]
fn stepping_and_scrubbing_show_each_matrix_and_its_ghost() {
    let mut window = panel(&["arm"]);
    window.click("Scale step");
    assert!(window.has("Scale matrix: -2 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 1"));
    window.click("Next matrix step");
    assert!(window.has("Spin matrix: 0 1 0 0; -1 0 0 0; 0 0 1 0; 0 0 0 1"));
    assert!(window.has("All steps so far: 0 -2 0 0; -1 0 0 0; 0 0 1 0; 0 0 0 1"));
    // The rectangle's first corner, after Scale, Spin and Translate.
    assert!([[40.0, -10.0], [10.0, 40.0], [110.0, 40.0]].into_iter().all(|corner| has_line_from(&window, corner)));

    let middle = window.find("Scrub the steps");
    window.drag(middle - vec2(40.0, 0.0), middle);
    assert!(window.says("Translate, 50% of it: 1 0 0 0; 0 1 0 0; 0 0 1 0; 50 0 0 1"));
    assert!(has_line_from(&window, [60.0, 40.0]));
    window.command("Matrices panel");
    assert!(!has_line_from(&window, [60.0, 40.0]));
}

#[test]
fn the_wrong_order_is_only_a_ghost() {
    let mut window = panel(&["arm"]);
    window.click("Translate step");
    window.click("Take this step earlier");
    assert!(window.has("Scale × Translate × Spin × Orbit × Parent") && window.says("Wrong order"));
    assert!(window.has("Result of this order: 0 -2 0 0; -1 0 0 0; 0 0 1 0; 400 400 0 1"));
    assert!(has_line_from(&window, [410.0, 440.0]));
    window.click("Copy world matrix");
    assert!(window.clipboard.ends_with("500, 300, 0, 1") && !window.editor().is_modified());

    window.click("Back to the true order");
    assert!(!window.says("Wrong order") && !has_line_from(&window, [410.0, 440.0]));
}

#[test]
fn a_typed_point_and_a_direction_are_followed_to_the_screen() {
    let mut window = panel(&["arm"]);
    window.click("Spaces");
    window.enter("Local X", "10");
    assert!(window.has("World: 500 280 0 1") && window.has("The point is on the canvas."));
    window.click("Screen: 500 440 0.5 1");
    assert!(window.has("Viewport matrix: 640 0 0 0; 0 -360 0 0; 0 0 1 0; 640 360 0 1"));
    window.click("Follow a direction");
    window.click("Copy the table");
    assert!(window.clipboard.starts_with("Local: 1, 0, 0, 0\nWorld: 0, -2, 0, 0\n"), "{}", window.clipboard);
    assert!(window.steps().is_empty());
}

#[test]
fn vectors_determinant_and_inverse_are_shown_or_their_lack_is_explained() {
    let mut window = panel(&["arm"]);
    window.click("Vectors");
    assert!(window.has("Right: 0 -1 0 2") && window.has("Forward: 0 0 1 1") && window.has("Determinant: -2"));
    assert!(
        window.says("It is mirrored") && window.has("Inverse world matrix: 0 -1 0 0; -0.5 0 0 0; 0 0 1 0; 150 500 0 1")
    );
    window.click("flat");
    assert!(window.has("Up: none") && window.says("It has no inverse"));
}

#[test]
fn two_nodes_are_compared() {
    let mut window = panel(&["arm", "eye"]);
    window.click("Two nodes");
    for row in ["Distance: 50", "Dot product: 0", "Cross product: 0 1 0", "Angle, degrees: 90"] {
        assert!(window.has(row), "{row}");
    }
    window.click("Compare their up vectors");
    assert!(window.has("Cross product: 0 0 -1"));
    window.click("body");
    assert!(window.says("Select exactly two nodes"));
}

//! Align, distribute, flip and nudge.

use egui::{Event, Key, Modifiers};
use glam::{Affine3A, Vec2, Vec3};
use multiplane::editor::{Notice, Side, Spot};

use super::{Bench, matrix, pivot, rect, window};
use crate::support;

fn row() -> Bench {
    let nodes = [
        rect("a", (100.0, 100.0), (40.0, 40.0), ""),
        rect("b", (170.0, 230.0), (20.0, 60.0), ""),
        r#"(id: "parent", position: (500, 300, 0), rotation: (0, 0, 90), scale: (2, -1, 1)),"#.into(),
        rect("c", (0.0, 0.0), (50.0, 100.0), r#"parent: "parent""#),
    ];
    let mut bench = Bench::with(&nodes.concat());
    bench.select(&["a", "b", "c"]);
    bench
}

fn origins(bench: &Bench, axis: usize) -> [f32; 3] {
    ["a", "b", "c"].map(|name| matrix(&bench.editor, name).translation[axis])
}

#[test]
fn aligning_lines_up_sides_in_the_world_whatever_the_parents() {
    for (axis, side, expected) in
        [(0, Side::Least, [100.0, 90.0, 130.0]), (0, Side::Middle, [315.0; 3]), (1, Side::Most, [330.0, 320.0, 300.0])]
    {
        let mut bench = row();
        let across = origins(&bench, 1 - axis);
        bench.editor.align(axis, side);
        assert_eq!((origins(&bench, axis), origins(&bench, 1 - axis)), (expected, across));
        assert_eq!(bench.editor.history().done(), 1);
    }
}

#[test]
fn one_node_lines_up_with_the_canvas_and_a_locked_one_is_lined_up_with() {
    let mut bench = Bench::with(
        &(rect("a", (100.0, 100.0), (40.0, 40.0), "") + &rect("wall", (300.0, 50.0), (10.0, 10.0), "locked: true")),
    );
    bench.select(&["a"]);
    bench.editor.align(0, Side::Most);
    assert_eq!(bench.position("a"), (1260.0, 100.0));
    bench.select(&["a", "wall"]);
    bench.editor.align(0, Side::Most);
    assert_eq!((bench.position("a"), bench.position("wall")), ((285.0, 100.0), (300.0, 50.0)));
    bench.select(&["wall"]);
    bench.editor.flip(0);
    assert_eq!(bench.editor.notice, Some(Notice::Refused("Not done: the selection is locked".into())));
}

#[test]
fn distributing_makes_the_gaps_equal() {
    let mut bench = row();
    bench.editor.distribute(0);
    assert_eq!(origins(&bench, 0), [100.0, 285.0, 500.0]);
}

#[test]
fn a_flip_negates_the_scale_and_the_angle_and_a_second_undoes_it() {
    let mut bench = Bench::with(&rect("a", (300.0, 200.0), (40.0, 40.0), "rotation: (0, 0, 70.123), pivot: (5, 9, 0)"));
    let before = bench.transform("a");
    bench.select(&["a"]);
    bench.editor.flip(0);
    let flipped = bench.transform("a");
    assert_eq!(
        (flipped.scale, flipped.rotation.z, flipped.position),
        (Vec3::new(-1.0, 1.0, 1.0), -70.123, before.position)
    );
    bench.editor.flip(0);
    assert_eq!(bench.transform("a"), before);
}

#[test]
fn a_flip_is_a_true_mirror_image_under_any_parent() {
    for axis in 0..3 {
        let mut bench = Bench::with(
            r#"(id: "parent", position: (9, 8, 7), rotation: (20, 30, 40), scale: (2, -1, 0.5)),
            (id: "a", parent: "parent", position: (1, 2, 3), rotation: (10, 50, 80), pivot: (1, 0, 2),
                orbit: (5, 15, 25), shear: (0.1, 0.2, 0.3))"#,
        );
        let (before, centre) = (matrix(&bench.editor, "a"), pivot(&bench.editor, "a"));
        bench.select(&["a"]);
        bench.editor.flip(axis);
        let mirror = Affine3A::from_translation(centre)
            * Affine3A::from_scale(Vec3::ONE - Vec3::AXES[axis] * 2.0)
            * Affine3A::from_translation(-centre);
        assert!(matrix(&bench.editor, "a").abs_diff_eq(mirror * before, 1e-4));
    }
}

#[test]
fn several_nodes_flip_about_their_middle() {
    let mut bench = row();
    bench.editor.flip(0);
    assert_eq!(origins(&bench, 0), [530.0, 460.0, 130.0]);
}

#[test]
fn a_group_takes_its_pivot_from_what_is_under_it() {
    let mut bench = row();
    bench.select(&["parent"]);
    bench.editor.place_pivots(Spot::FEET);
    assert_eq!(bench.transform("parent").pivot, Vec3::new(0.0, -50.0, 0.0));
}

#[test]
fn a_nudge_is_a_pixel_on_screen_under_any_parent_and_leads_straight_back() {
    let mut bench = Bench::with(
        r#"(id: "parent", rotation: (0, 0, 33), scale: (-3, 1, 1)), (id: "a", parent: "parent", position: (7, 5, 0))"#,
    );
    let before = matrix(&bench.editor, "a").translation;
    bench.select(&["a"]);
    bench.editor.nudge(Vec2::X);
    assert!(matrix(&bench.editor, "a").translation.abs_diff_eq(before + glam::Vec3A::X, 0.005));
    bench.editor.nudge(Vec2::NEG_X);
    assert_eq!(bench.position("a"), (7.0, 5.0));
}

#[test]
fn in_3d_a_nudge_takes_the_axis_that_points_that_way_on_screen() {
    let mut bench =
        Bench::on(support::scene(r#"camera: Perspective(eye: (8, 2, -1)), nodes: [(id: "a", content: Cube())]"#));
    bench.select(&["a"]);
    bench.editor.nudge(Vec2::new(10.0, -1.0));
    assert_eq!(bench.transform("a").position, Vec3::new(0.0, -0.01, 0.1));
}

#[test]
fn arrow_keys_nudge_in_the_viewport_and_a_held_key_is_one_step() {
    let mut window = window(&format!("nodes: [{}]", rect("a", (300.0, 300.0), (90.0, 90.0), "")));
    window.click_at(window.at(Vec3::new(300.0, 300.0, 0.0)));
    window.tap(Key::ArrowRight);
    window.press(Modifiers::SHIFT, Key::ArrowDown);
    for pressed in [true, true, true, false] {
        window.send([Event::Key {
            key: Key::ArrowLeft,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }]);
        window.send([]);
    }
    assert_eq!(window.node("a").transform.position, Vec3::new(298.0, 290.0, 0.0));
    assert_eq!(window.steps(), ["Nudge"; 3]);

    window.click("Name");
    window.tap(Key::ArrowLeft);
    assert_eq!(window.steps().len(), 3);
}

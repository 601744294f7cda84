//! Drive mode's sums.

use glam::Vec3;
use multiplane::editor::drive::Effect::{self, Back, Forward, Grow, Left, Move, Right, Shrink, Turn};
use multiplane::editor::drive::{Drive, Handling, Handlings, Scheme};
use multiplane::editor::{Direction, Editor};
use multiplane::scene::{Camera, Transform};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{assert_near, editor, seeded, vectors};
use crate::support::key;

const FRAME: f64 = 1.0 / 60.0;

fn steering(camera: &Camera) -> Handling {
    Handling { scheme: Scheme::Steer, ..*Handlings::default().under(camera) }
}

fn in_3d(node: &str) -> Editor {
    editor(&format!("camera: Perspective(), nodes: [(id: \"n\", {node})]"), &["n"])
}

/// Holds each set of keys for a time, in so many frames.
fn drive(mut editor: Editor, handling: Handling, legs: &[(&[Effect], f64, u32)]) -> Transform {
    let mut drive = Drive::start(&mut editor).unwrap();
    for &(held, seconds, frames) in legs {
        for _ in 0..frames {
            drive.advance(&mut editor, handling, held, seconds / f64::from(frames));
            editor.end_frame();
        }
    }
    editor.end_gesture();
    assert!(editor.history().done() <= 1);
    editor.scene()[key(editor.scene(), "n")].transform
}

fn steer(editor: Editor, legs: &[(&[Effect], f64, u32)]) -> Transform {
    let handling = steering(&editor.scene().settings().camera);
    drive(editor, handling, legs)
}

#[test]
fn one_frame_of_steering_is_five_degrees_three_tenths_and_one_percent() {
    let frame = |effect| steer(in_3d(""), &[(&[effect], FRAME, 1)]);
    assert_eq!([Right, Left].map(|turn| frame(turn).rotation), [Vec3::Y * 5.0, Vec3::Y * -5.0]);
    assert_eq!([Forward, Back].map(|way| frame(way).position), [Vec3::Z * -0.3, Vec3::Z * 0.3]);
    assert_eq!(frame(Grow).scale, Vec3::splat(1.01));
    assert_near(frame(Shrink).scale, Vec3::splat(1.0 / 1.01), 1e-5);
}

#[test]
fn after_a_quarter_turn_one_step_forward_is_along_minus_x() {
    let end = steer(in_3d(""), &[(&[Right], 18.0 * FRAME, 18), (&[Forward], FRAME, 1)]);
    assert_eq!((end.rotation, end.position), (Vec3::new(0.0, 90.0, 0.0), Vec3::new(-0.3, 0.0, 0.0)));
}

#[test]
fn along_the_axes_a_second_is_one_unit_or_one_radian_whichever_way_it_faces() {
    let handling = *Handlings::default().under(&Camera::Perspective(<_>::default()));
    for way in Direction::ALL {
        let end = drive(in_3d("rotation: (0, 720, 40)"), handling, &[(&[Move(way), Turn(way)], 1.0, 37)]);
        assert_eq!(end.position, way.vector());
        assert_near(end.rotation, Vec3::new(0.0, 720.0, 40.0) + way.vector() * 1f32.to_degrees(), 2e-3);
    }
}

#[test]
fn the_heading_is_the_nodes_own_but_its_size_does_not_change_the_speed() {
    let handling = Handling { forward: Direction::PlusX, ..steering(&Camera::Perspective(<_>::default())) };
    let end = drive(in_3d("scale: (-7, 1, 1), position: (0.1, 0.123456, 0)"), handling, &[(&[Back], FRAME, 1)]);
    assert_eq!(end.position, Vec3::new(0.4, 0.123456, 0.0));
    let flattened = drive(in_3d("scale: (0, 0, 0)"), handling, &[(&[Forward], FRAME, 1)]);
    assert_eq!(flattened.position, Vec3::X * 0.3);
}

#[test]
fn on_a_flat_canvas_it_steers_in_the_plane_by_whole_pixels() {
    let flat = || editor(r#"nodes: [(id: "n", position: (100, 100, 0))]"#, &["n"]);
    let end = steer(flat(), &[(&[Forward], 0.5, 7), (&[Right], 0.3, 7), (&[Forward], 1.0, 7)]);
    assert_eq!((end.rotation, end.position), (Vec3::Z * -90.0, Vec3::new(400.0, 250.0, 0.0)));
    let curved = steer(flat(), &[(&[Forward, Left], 0.4, 11)]).position;
    assert!(curved == curved.round() && curved.x < 100.0 && curved.z == 0.0, "{curved}");
}

#[test]
fn a_child_that_is_selected_with_its_parent_moves_once_and_a_locked_node_stays() {
    let nodes = r#"camera: Perspective(), nodes: [(id: "p"), (id: "n", parent: "p"), (id: "l", locked: true)]"#;
    assert_eq!(steer(editor(nodes, &["p", "n", "l"]), &[(&[Forward], 1.0, 3)]), Transform::IDENTITY);
    assert!(Drive::start(&mut editor(nodes, &["l"])).is_none());
}

#[test]
fn keys_held_for_ever_leave_a_scale_that_can_be_driven_back() {
    let end = steer(in_3d(""), &[(&[Shrink], 1e4, 10), (&[Grow], 1e4, 10)]);
    assert!(end.scale.is_finite() && end.scale.x > 1.0);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_frame_rate_makes_no_difference(
        rotation in vectors(180.0),
        forward in select(&Direction::ALL[..]),
        first in subsequence(vec![Forward, Right, Grow], 1..=3),
        second in subsequence(vec![Back, Left, Shrink], 1..=3),
        frames in 1..8u32,
    ) {
        let node = format!("rotation: {:?}, scale: (2, -1, 3), shear: (0.5, 0, 0.2)", <(f32, f32, f32)>::from(rotation));
        let handling = Handling { forward, ..steering(&Camera::Perspective(<_>::default())) };
        let [slow, fast] = [frames, 144].map(|frames| drive(in_3d(&node), handling, &[(&first, 0.9, frames), (&second, 0.4, frames)]));
        prop_assert!(slow.position.abs_diff_eq(fast.position, 1e-3), "{slow:?} {fast:?}");
        prop_assert!(slow.rotation.abs_diff_eq(fast.rotation, 3e-3) && slow.scale.abs_diff_eq(fast.scale, 2e-4));
    }
}

//! Clicks, boxes, and what a drag takes hold of.

use egui::{Event, Modifiers, PointerButton};
use glam::Vec3;
use multiplane::editor::Notice;
use multiplane::editor::tools::Tool;

use super::{BARE, Bench, SHIFT, matrix, rect, window};

fn stack() -> Bench {
    let nodes = [("low", ""), ("locked", "locked: true"), ("middle", ""), ("top", "")];
    Bench::with(&nodes.map(|(id, more)| rect(id, (300.0, 300.0), (100.0, 100.0), more)).concat())
}

#[test]
fn clicks_in_one_place_go_down_through_the_unlocked_nodes_and_round_again() {
    let mut bench = stack();
    for expected in ["top", "middle", "low", "top", "middle"] {
        bench.click((310.0, 310.0));
        assert_eq!(bench.selected(), [expected]);
    }
    bench.click((280.0, 290.0));
    assert_eq!(bench.selected(), ["top"]);
    bench.click((600.0, 600.0));
    assert!(bench.selected().is_empty());
}

#[test]
fn a_node_that_was_clicked_through_to_can_be_dragged_out() {
    let mut bench = stack();
    bench.click((310.0, 310.0));
    bench.click((310.0, 310.0));
    bench.drag((312.0, 310.0), (412.0, 310.0), BARE);
    assert_eq!((bench.position("middle"), bench.position("top")), ((400.0, 300.0), (300.0, 300.0)));
}

#[test]
fn a_selected_backdrop_does_not_take_the_drag_of_a_node_on_it() {
    let mut bench = Bench::with(
        &(rect("backdrop", (640.0, 360.0), (900.0, 600.0), "") + &rect("a", (400.0, 300.0), (50.0, 50.0), "")),
    );
    bench.click((700.0, 400.0));
    bench.drag((400.0, 300.0), (420.0, 300.0), BARE);
    assert_eq!((bench.position("backdrop"), bench.position("a")), ((640.0, 360.0), (420.0, 300.0)));
    // Shift boxes from anywhere, and leaves out what the box lies within.
    bench.select(&[]);
    bench.drag((350.0, 250.0), (500.0, 400.0), SHIFT);
    assert_eq!(bench.selected(), ["a"]);
}

#[test]
fn a_box_selects_what_it_touches_and_not_what_is_hidden_locked_or_only_near() {
    let nodes = [
        rect("inside", (200.0, 200.0), (20.0, 20.0), ""),
        rect("touched", (310.0, 200.0), (40.0, 20.0), ""),
        rect("hidden", (200.0, 250.0), (20.0, 20.0), "visible: false"),
        rect("locked", (250.0, 250.0), (20.0, 20.0), "locked: true"),
        rect("slanting", (340.0, 340.0), (200.0, 10.0), "rotation: (0, 0, -45)"),
        rect("far", (600.0, 600.0), (20.0, 20.0), ""),
    ];
    let mut bench = Bench::with(&nodes.concat());
    bench.select(&["far"]);
    bench.drag((100.0, 100.0), (300.0, 300.0), SHIFT);
    assert_eq!(bench.selected(), ["far", "inside", "touched"]);
    bench.drag((300.0, 300.0), (100.0, 100.0), BARE);
    assert_eq!(bench.selected(), ["inside", "touched"]);
}

#[test]
fn a_parent_and_its_child_selected_together_move_and_turn_once() {
    let mut bench = Bench::with(
        &(rect("parent", (300.0, 300.0), (80.0, 80.0), "")
            + &rect("child", (100.0, 0.0), (40.0, 40.0), r#"parent: "parent""#)),
    );
    bench.select(&["parent", "child"]);
    bench.drag((400.0, 300.0), (430.0, 320.0), BARE);
    assert_eq!((bench.position("parent"), bench.position("child")), ((330.0, 320.0), (100.0, 0.0)));
    bench.tools.tool = Tool::Rotate;
    bench.drag((430.0, 320.0), (330.0, 420.0), BARE);
    assert_eq!((bench.transform("parent").rotation.z, bench.transform("child").rotation.z), (90.0, 0.0));
}

#[test]
fn several_nodes_turn_about_their_middle() {
    let mut bench =
        Bench::with(&(rect("a", (200.0, 300.0), (40.0, 40.0), "") + &rect("b", (400.0, 300.0), (40.0, 40.0), "")));
    bench.select(&["a", "b"]);
    bench.tools.tool = Tool::Rotate;
    bench.drag((410.0, 300.0), (300.0, 450.0), BARE);
    assert_eq!((bench.position("a"), bench.position("b")), ((300.0, 200.0), (300.0, 400.0)));
    assert_eq!(bench.transform("a").rotation, Vec3::new(0.0, 0.0, 90.0));
}

#[test]
fn a_drag_in_the_motion_preview_moves_what_shows_and_keeps_the_stored_angles() {
    let mut bench =
        Bench::with(&rect("moon", (300.0, 0.0), (80.0, 80.0), "orbit_rate: (0, 0, 30), spin_rate: (0, 0, 7)"));
    (bench.editor.clock.seconds, bench.editor.clock.playing) = (1.0, true);
    bench.editor.refresh();
    let before = matrix(&bench.editor, "moon").translation;
    bench.select(&["moon"]);
    bench.start_drag((before.x, before.y), (before.x + 50.0, before.y), SHIFT);
    assert!(!bench.editor.clock.playing);
    bench.tools.release(&mut bench.editor);
    assert!(bench.editor.clock.playing);
    assert!(matrix(&bench.editor, "moon").translation.abs_diff_eq(before + glam::Vec3A::X * 50.0, 0.5));
    assert_eq!((bench.transform("moon").rotation, bench.transform("moon").orbit), (Vec3::ZERO, Vec3::ZERO));
}

#[test]
fn deleting_a_node_in_mid_drag_ends_the_drag() {
    let mut bench = stack();
    bench.start_drag((310.0, 310.0), (350.0, 310.0), BARE);
    bench.editor.perform("Delete", |editing| editing.delete());
    let pointer = bench.pointer((400.0, 400.0));
    bench.tools.drag(&mut bench.editor, pointer);
    assert!(bench.tools.is_idle());
    assert_eq!(bench.editor.history().labels().collect::<Vec<_>>(), ["Move", "Delete"]);
}

#[test]
fn a_node_under_a_flattened_parent_stays_and_the_editor_says_why() {
    let mut bench = Bench::with(&format!(
        r#"(id: "flat", scale: (1, 1, 0)), {}"#,
        rect("a", (300.0, 300.0), (80.0, 80.0), r#"parent: "flat""#)
    ));
    bench.drag((300.0, 300.0), (350.0, 300.0), BARE);
    assert_eq!(bench.position("a"), (300.0, 300.0));
    assert!(matches!(&bench.editor.notice, Some(Notice::Refused(why)) if why.contains("scale of zero")));
}

#[test]
fn a_click_elsewhere_stays_there_when_the_pointer_reaches_the_viewport_in_the_same_frame() {
    let mut window = window(&format!("nodes: [{}]", rect("a", (300.0, 300.0), (90.0, 90.0), "")));
    window.pick("a", egui::Key::Q);
    let (pos, nothing) = (egui::pos2(400.0, 710.0), window.at(Vec3::new(900.0, 500.0, 0.0)));
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    window.send([Event::PointerMoved(pos), button(true), button(false), Event::PointerMoved(nothing)]);
    assert_eq!(window.selected(), ["a"]);
}

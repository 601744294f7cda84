//! Snapping, the keys that change a drag, and rulers.

use egui::{Key, Modifiers};
use glam::{Vec2, Vec3};
use multiplane::editor::tools::{Pointer, Ruler, Tool};

use super::{BARE, Bench, CTRL, SHIFT, rect, window};

fn pair() -> Bench {
    let mut bench =
        Bench::with(&(rect("a", (203.25, 201.0), (40.0, 40.0), "") + &rect("b", (503.0, 457.0), (101.0, 60.0), "")));
    bench.select(&["a"]);
    bench
}

#[test]
fn moves_end_on_whole_pixels_unless_that_is_turned_off() {
    let mut bench = pair();
    let settings = bench.editor.scene().settings().clone();
    bench.editor.viewpoint.set_zoom(&settings, 8.0);
    bench.drag((200.0, 200.0), (210.45, 204.7), BARE);
    assert_eq!(bench.position("a"), (214.0, 206.0));
    bench.tools.options.snapping.pixels = false;
    bench.drag((214.0, 206.0), (216.31, 207.0), BARE);
    assert_eq!(bench.position("a"), (216.3, 207.0));
}

#[test]
fn shift_keeps_to_one_direction_and_leaves_the_other_number_alone() {
    let mut bench = pair();
    bench.drag((200.0, 200.0), (212.0, 260.0), SHIFT);
    assert_eq!(bench.position("a"), (203.25, 261.0));
}

#[test]
fn the_grid_catches_with_snapping_on_and_ctrl_reverses_that() {
    for (on, held, expected) in
        [(true, BARE, (272.0, 288.0)), (false, CTRL, (272.0, 288.0)), (true, CTRL, (276.0, 282.0))]
    {
        let mut bench = pair();
        (bench.tools.options.snapping.on, bench.tools.options.snapping.grid_pixels) = (on, 16.0);
        bench.drag((200.0, 200.0), (273.0, 281.0), held);
        assert_eq!(bench.position("a"), expected);
    }
}

#[test]
fn edges_and_centres_of_other_nodes_and_the_canvas_catch_and_show_a_guide() {
    let mut bench = pair();
    bench.start_drag((203.0, 201.0), (429.0, 453.0), CTRL);
    assert_eq!(bench.position("a"), (432.5, 457.0));
    let guides = &bench.tools.feedback().unwrap().guides;
    assert!(guides.iter().any(|[from, to]| (from.x, to.x, from.y, to.y) == (452.5, 452.5, 427.0, 487.0)), "{guides:?}");
    assert!(guides.iter().any(|[from, to]| (from.y, to.y) == (457.0, 457.0)));
    bench.tools.cancel(&mut bench.editor);

    bench.tools.options.snapping.grid = false;
    bench.drag((203.0, 201.0), (638.0, 23.0), CTRL);
    assert_eq!(bench.position("a"), (640.0, 20.0));
}

#[test]
fn a_node_does_not_catch_on_itself_or_its_children() {
    let mut bench = Bench::with(
        &(rect("a", (203.0, 201.0), (40.0, 40.0), "") + &rect("child", (0.0, 0.0), (10.0, 10.0), r#"parent: "a""#)),
    );
    bench.tools.options.snapping.grid = false;
    bench.select(&["a"]);
    bench.drag((203.0, 201.0), (207.0, 204.0), CTRL);
    assert_eq!(bench.position("a"), (207.0, 204.0));
}

#[test]
fn angles_and_scales_land_on_multiples_of_their_steps() {
    let mut bench = Bench::with(&rect("a", (300.0, 300.0), (60.0, 60.0), "rotation: (0, 0, 7), scale: (1.13, 1, 1)"));
    bench.select(&["a"]);
    bench.tools.tool = Tool::Scale;
    bench.drag((375.4, 309.3), (413.0, 314.0), CTRL);
    assert_eq!(bench.transform("a").scale, Vec3::new(1.7, 1.0, 1.0));
    bench.tools.tool = Tool::Rotate;
    bench.tools.options.snapping.degrees = 22.5;
    bench.drag((376.0, 300.0), (400.0, 370.0), CTRL);
    assert_eq!(bench.transform("a").rotation.z, 45.0);
}

#[test]
fn a_corner_keeps_the_shape_with_shift_works_from_the_pivot_with_alt_and_catches_on_edges() {
    let start = || {
        let mut bench =
            Bench::with(&(rect("a", (300.0, 300.0), (100.0, 50.0), "") + &rect("b", (500.5, 500.0), (20.0, 20.0), "")));
        bench.select(&["a"]);
        bench
    };
    for (held, to, scale, position) in [
        (SHIFT, (460.0, 355.0), (2.0, 2.0), (350.0, 325.0)),
        (Pointer { alt: true, ..BARE }, (400.0, 375.0), (2.0, 3.0), (300.0, 300.0)),
        (CTRL, (487.0, 336.0), (2.405, 1.2), (370.25, 305.0)),
    ] {
        let mut bench = start();
        bench.drag((350.0, 325.0), to, held);
        assert_eq!((bench.transform("a").scale.truncate().into(), bench.position("a")), (scale, position));
    }
}

#[test]
fn a_nine_slice_is_resized_rather_than_scaled() {
    let sprite = r#"Sprite(image: "robot/torso.png", size: (100, 60), nine_slice: (8, 8, 8, 8))"#;
    let mut bench = Bench::with(&format!(r#"(id: "panel", position: (300, 300, 0), content: {sprite})"#));
    bench.select(&["panel"]);
    bench.drag((350.0, 330.0), (391.0, 350.0), BARE);
    let key = bench.editor.selection().primary().unwrap();
    assert_eq!(bench.editor.scene()[key].content.sprite().unwrap().size, Some(Vec2::new(141.0, 80.0)));
    assert_eq!((bench.transform("panel").scale, bench.position("panel")), (Vec3::ONE, (320.5, 310.0)));
}

#[test]
fn rulers_count_up_from_the_bottom_or_down_from_the_top() {
    let bench = pair();
    let pixel = bench.pointer((100.5, 700.5)).pixel;
    for (y_down, expected) in [(false, [100, 700]), (true, [100, 19])] {
        let [across, down] = Ruler::pair(&bench.editor, y_down).unwrap();
        assert_eq!([across.reading(pixel.x), down.reading(pixel.y)], expected);
        let zero = down.marks(56.0).find(|mark| mark.value == 0).unwrap();
        assert_eq!((zero.pixel, zero.is_numbered), (if y_down { 0.0 } else { 720.0 }, true));
        assert_eq!(across.marks(56.0).filter(|mark| mark.is_numbered).count(), 13);
    }
}

#[test]
fn the_toolbar_sets_the_snapping_and_the_readout_can_count_from_the_top_left() {
    let mut window = window(&format!("nodes: [{}]", rect("a", (300.0, 300.0), (90.0, 90.0), "")));
    window.click("Snap");
    window.click("Snapping settings");
    window.enter("Grid step", "64");
    window.tap(Key::Escape);
    let from = window.at(Vec3::new(300.0, 300.0, 0.0));
    window.drag(from, window.at(Vec3::new(440.0, 200.0, 0.0)));
    assert_eq!(window.node("a").transform.position, Vec3::new(448.0, 192.0, 0.0));

    window.press(Modifiers::SHIFT, Key::R);
    window.command("Measure from the top left");
    window.move_to(window.at(Vec3::new(100.5, 700.5, 0.0)));
    window.settle();
    assert!(window.says("X 100  Y 19 from the top left"));
}

use egui::{Key, Modifiers, vec2};
use glam::Vec3;
use multiplane::scene::{Camera, Color, Content, Transform};

use super::Window;
use crate::basics::{text_of, tree};

const PAIR: &str = r##"nodes: [
    (id: "a", position: (1, 2, 3), scale: (2, 4, 1), content: Rect(), tint: "#c86432"),
    (id: "b", position: (10, 2, 30), content: Circle())]"##;

fn on_a() -> Window {
    let mut window = Window::panels(PAIR);
    window.click("a");
    window
}

impl Window {
    fn transform(&self, name: &str) -> Transform {
        self.node(name).transform
    }

    fn drag_across(&mut self, control: &str, points: f32) {
        let from = self.find(control);
        self.drag(from, from + vec2(points, 0.0));
    }

    fn shown(&self, control: &str) -> String {
        self.control(control).value().unwrap_or_default()
    }
}

#[test]
fn fields_take_sums_and_refuse_what_they_cannot_read() {
    let mut window = on_a();
    for (typed, expected) in
        [("1920/2", 960.0), ("-(3+4)*2", -14.0), ("0,5", 0.5), ("1e3", 1000.0), ("2*pi", std::f32::consts::TAU)]
    {
        window.enter("Position X", typed);
        assert_eq!(window.transform("a").position, Vec3::new(expected, 2.0, 3.0), "{typed}");
    }
    for (field, typed) in [("Position Y", "12px"), ("Position Y", "1,920"), ("Position Y", "1/0"), ("Tint", "#ff8800z")]
    {
        window.enter(field, typed);
        assert!(window.says(&format!("{typed:?}")), "nothing is said of {typed}");
    }
    assert_eq!(window.steps(), ["Position X"; 5]);
    window.enter("Opacity", "7");
    assert_eq!(window.node("a").opacity, 1.0);
    window.harness.set_size(vec2(1600.0, 1200.0));
    window.control("Opacity slider").focus();
    window.settle();
    (0..2).for_each(|_| window.tap(Key::ArrowLeft));
    assert_eq!(window.node("a").opacity, 0.98);
}

#[test]
fn each_drag_is_one_step_with_tidy_numbers_and_escape_takes_one_back() {
    let mut window = on_a();
    window.drag_across("Position X", 120.0);
    window.drag_across("Position X", 120.0);
    assert_eq!(window.steps(), ["Position X"; 2]);
    window.drag_across("Scale Z", -90.0);
    assert!(text_of(window.editor().scene()).contains("scale: (2.0, 4.0, 0.1),"), "{:?}", window.transform("a"));

    let before = window.node("a").clone();
    for control in ["Position Y", "Opacity slider", "Clockwise slider"] {
        let from = window.find(control);
        window.start_drag(from, from - vec2(40.0, 0.0));
        assert!(*window.node("a") != before, "{control}");
        window.tap(Key::Escape);
        window.move_to(from - vec2(50.0, 0.0));
        window.release();
        assert!(*window.node("a") == before, "{control}");
    }
    for (field, typed) in [("Position Z", "77"), ("Name", "x"), ("Tint", "#123")] {
        window.click(field);
        window.type_text(typed);
        assert!(*window.node("a") != before, "{field}");
        window.tap(Key::Escape);
        assert!(*window.node("a") == before, "{field}");
    }
    assert_eq!(window.steps().len(), 3);
}

#[test]
fn tabbing_through_every_field_changes_nothing() {
    let mut window = Window::panels(
        r##"nodes: [(id: "a", rotation: (0.123456, 0, 720), opacity: 0.123456, tint: "#c8643201", layer: 16777217, content: Rect())]"##,
    );
    window.click("a");
    for units in ["degrees", "radians"] {
        window.click("Name");
        let mut has_passed = false;
        for _ in 0..62 {
            window.tap(Key::Tab);
            has_passed |= window.control("Clockwise").is_focused();
            assert!(!window.editor().is_modified(), "in {units}: {:?}", window.steps());
        }
        assert!(has_passed);
        window.click(units);
    }
}

#[test]
fn several_nodes_show_mixed_and_get_only_the_touched_component() {
    let mut window = on_a();
    window.click_with(Modifiers::COMMAND, "b");
    assert_eq!(
        [window.shown("Position X"), window.shown("Position Y")].map(|text| text.contains("mixed")),
        [true, false]
    );
    assert!(!window.has("Radius") && window.has("2 nodes"));
    window.click("Position Z");
    window.tap(Key::Enter);
    assert!(window.steps().is_empty());
    window.enter("Position X", "1");
    let positions = ["a", "b"].map(|name| window.transform(name).position);
    assert_eq!(positions, [Vec3::new(1.0, 2.0, 3.0), Vec3::new(1.0, 2.0, 30.0)]);
    window.click("Reset position");
    window.click("Reset tint");
    assert_eq!((window.transform("b").position, window.node("a").tint), (Vec3::ZERO, Color::WHITE));
    assert!(!window.has("Reset position") && window.steps().len() == 3);
}

#[test]
fn scale_links_and_angles_show_in_radians_or_clockwise() {
    let mut window = on_a();
    window.click("Keep proportions");
    window.enter("Scale X", "0.5");
    assert_eq!(window.transform("a").scale, Vec3::new(0.5, 1.0, 0.25));
    window.enter("Clockwise", "30");
    assert_eq!(window.transform("a").rotation.z, -30.0);
    window.click("degrees");
    window.enter("Rotation Z", "pi/2");
    assert_eq!(window.transform("a").rotation.z, 90.0);
    assert!(window.shown("Clockwise").contains("-1.57"));
}

#[test]
fn typing_a_pivot_moves_nothing() {
    let mut window = Window::panels(r#"nodes: [(id: "a", scale: (2, 2, 1)), (id: "child", parent: "a")]"#);
    let matrix = |window: &Window| window.editor().world().world_from_local(window.key("child"));
    let before = matrix(&window);
    window.click("a");
    window.enter("Pivot X", "10");
    assert_eq!((window.transform("a").position, matrix(&window)), (Vec3::X * 10.0, before));
    window.click("Reset pivot");
    assert_eq!((window.transform("a").position, matrix(&window)), (Vec3::ZERO, before));
}

#[test]
fn a_tint_survives_going_to_nothing_and_back() {
    let mut window = on_a();
    let tint = window.node("a").tint;
    window.enter("Opacity", "0");
    window.enter("Opacity", "1");
    window.click("Tint picker");
    assert_eq!(window.steps().len(), 2);
    let square = window.control("Saturation and brightness").rect();
    let marker = square.lerp_inside([0.75, 55.0 / 255.0]);
    window.start_drag(marker, marker + vec2(0.0, 400.0));
    assert_eq!(window.node("a").tint, Color::BLACK);
    window.move_to(marker);
    window.release();
    assert_eq!((window.node("a").tint, window.steps().len()), (tint, 2));

    window.enter("Alpha", "0");
    window.control("Transparency").focus();
    window.settle();
    (0..2).for_each(|_| window.tap(Key::ArrowRight));
    assert_eq!(window.node("a").tint, Color([200, 100, 50, 5]));
    window.click("Hue");
    assert_eq!(window.node("a").tint, Color([50, 200, 200, 5]));
}

#[test]
fn typing_replaces_the_whole_of_a_number_that_is_too_long_to_show() {
    let mut window = Window::panels(r#"nodes: [(id: "a", position: (-0.000012345678, 0, 0))]"#);
    window.click("a");
    window.click("Position X");
    window.type_text("7");
    window.tap(Key::Enter);
    assert_eq!(window.transform("a").position.x, 7.0);
}

#[test]
fn delete_in_the_name_field_takes_a_letter_and_not_the_node() {
    let mut window = on_a();
    window.click("Name");
    window.type_text("xbox");
    window.tap(Key::Home);
    window.tap(Key::Delete);
    window.tap(Key::Enter);
    assert_eq!((tree(window.editor().scene()).as_str(), window.steps()), ("box b", vec!["Rename"]));
}

#[test]
fn the_parent_picker_searches_and_offers_no_cycle() {
    let mut window = Window::panels(
        r#"nodes: [(id: "arm"), (id: "hand", parent: "arm"), (id: "boot"), (id: "handle", position: (5, 0, 0))]"#,
    );
    window.click("arm");
    window.click("Parent");
    let offered = |window: &Window, name| {
        use egui_kittest::kittest::Queryable;
        window.harness.query_by_role_and_label(egui::Role::Button, name).is_some()
    };
    assert_eq!(["arm", "hand", "boot", "handle"].map(|name| offered(&window, name)), [false, false, true, true]);
    window.type_text("HAND");
    window.tap(Key::Enter);
    assert_eq!(
        (tree(window.editor().scene()).as_str(), window.transform("arm").position.x),
        ("boot handle(arm(hand))", -5.0)
    );
    window.click("Parent");
    (0..2).for_each(|_| window.tap(Key::ArrowUp));
    window.tap(Key::Enter);
    assert_eq!(
        (tree(window.editor().scene()).as_str(), window.transform("arm").position.x),
        ("boot handle arm(hand)", 0.0)
    );
}

#[test]
fn a_list_stays_under_the_pointer_while_its_preview_moves_the_rows() {
    let mut window = on_a();
    window.click("Content");
    let place = window.find("Group");
    window.move_to(place);
    window.settle();
    assert_eq!((&window.node("a").content, window.control("Group").rect().center()), (&Content::Group, place));
    window.click("Cube");
    assert!(matches!(window.node("a").content, Content::Cube(_)) && window.steps() == ["Content"]);
}

#[test]
fn with_nothing_selected_it_edits_the_scene_and_refuses_an_impossible_camera() {
    let mut window = Window::panels("");
    window.enter("Size W", "640");
    window.enter("Background", "#102030");
    window.choose("Camera", "Perspective");
    window.enter("Near", "0.5");
    window.enter("Far", "0.25");
    assert!(window.says("must be beyond"));
    let settings = window.editor().scene().settings();
    assert_eq!((settings.canvas.x, settings.background), (640, Color::rgb(16, 32, 48)));
    assert!(matches!(&settings.camera, Camera::Perspective(lens) if (lens.near, lens.far) == (0.5, 1000.0)));
}

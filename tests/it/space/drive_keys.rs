//! Drive mode, from the keyboard.

use egui::{Event, Key, Modifiers};
use glam::Vec3;
use multiplane::scene::Transform;

use super::{assert_near, window};
use crate::ui::Window;

fn event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE }
}

/// Holds a key for so many sixtieths of a second.
fn hold(window: &mut Window, key: Key, frames: usize) {
    // A click stops the harness's clock.
    window.harness.input_mut().time = None;
    window.send([event(key, true)]);
    (1..frames).for_each(|_| window.send([]));
    window.send([event(key, false)]);
}

fn driving() -> Window {
    let mut window = window(r#"camera: Perspective(), nodes: [(id: "car", content: Cube())]"#, &["car"]);
    hold(&mut window, Key::D, 4);
    window.settle();
    window
}

fn pose(window: &Window) -> Transform {
    window.node("car").transform
}

#[test]
fn each_key_of_the_axes_scheme_does_what_the_card_says_and_nothing_else() {
    let mut window = driving();
    assert!(window.has("Driving car") && window.has("W: +Z") && window.has("Y: −Y"));
    assert_eq!(pose(&window), Transform::IDENTITY, "the D that starts it does not move it");
    let view = window.editor().viewpoint;
    let ways = [Vec3::Z, Vec3::NEG_Z, Vec3::NEG_X, Vec3::X, Vec3::Y, Vec3::NEG_Y];
    let (moves, turns) =
        ([Key::W, Key::S, Key::A, Key::D, Key::Q, Key::E], [Key::T, Key::G, Key::F, Key::H, Key::R, Key::Y]);
    for ((way, moves), turns) in ways.into_iter().zip(moves).zip(turns) {
        let before = pose(&window);
        hold(&mut window, moves, 3);
        hold(&mut window, turns, 3);
        assert_near(pose(&window).position - before.position, way / 20.0, 1e-4);
        assert_near(pose(&window).rotation - before.rotation, way * 0.05f32.to_degrees(), 3e-3);
    }
    assert_eq!(window.editor().viewpoint, view, "F does not frame");
    window.tap(Key::Enter);
    assert!(!window.has("Driving car") && window.steps().is_empty(), "there and back again is no change");
}

#[test]
fn a_whole_drive_is_one_step_at_the_speeds_on_the_card() {
    let mut window = driving();
    window.click("Steer");
    hold(&mut window, Key::ArrowRight, 18);
    hold(&mut window, Key::ArrowUp, 1);
    assert_eq!(pose(&window).position, Vec3::new(-0.3, 0.0, 0.0));

    window.enter("Move speed", "60");
    window.click("Forward is its own +Z");
    window.send([event(Key::ArrowUp, true), event(Key::ArrowUp, false)]);
    hold(&mut window, Key::A, 1);
    assert_eq!((pose(&window).position, pose(&window).scale), (Vec3::new(0.7, 0.0, 0.0), Vec3::splat(1.01)));
    window.click("Finish driving");
    assert_eq!(window.steps(), ["Drive"]);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(pose(&window), Transform::IDENTITY);
}

#[test]
fn escape_and_the_cancel_button_put_everything_back() {
    let mut window = driving();
    hold(&mut window, Key::W, 5);
    window.tap(Key::Escape);
    assert!(!window.has("Driving car"));
    window.click("Drive");
    hold(&mut window, Key::T, 5);
    assert!(window.editor().is_modified());
    window.click("Cancel driving");
    assert_eq!((pose(&window), window.editor().is_modified()), (Transform::IDENTITY, false));
}

#[test]
fn choosing_another_node_ends_the_drive_and_keeps_it() {
    let mut window = driving();
    window.send([event(Key::W, true)]);
    window.send([]);
    window.workspace().editor.select([]);
    let parked = pose(&window);
    window.settle();
    assert!(parked != Transform::IDENTITY && pose(&window) == parked);
    assert_eq!(window.steps(), ["Drive"]);
}

#[test]
fn it_rests_when_no_key_is_down_and_when_the_window_loses_the_focus() {
    let mut window = driving();
    window.send([event(Key::W, true)]);
    window.send([Event::WindowFocused(false)]);
    let parked = pose(&window);
    // This fails if repaints go on.
    window.harness.run();
    assert!(window.has("Driving car") && pose(&window) == parked);
}

#[test]
fn escape_in_a_speed_or_the_palette_leaves_only_that() {
    let mut window = driving();
    hold(&mut window, Key::W, 3);
    window.click("Move speed");
    window.type_text("50");
    window.tap(Key::Escape);
    window.press(Modifiers::COMMAND, Key::K);
    window.tap(Key::Escape);
    hold(&mut window, Key::W, 3);
    assert_near(pose(&window).position, Vec3::Z / 10.0, 1e-4);
    window.tap(Key::Escape);
    assert!(!window.has("Driving car") && pose(&window) == Transform::IDENTITY);
}

#[test]
fn speeds_follow_the_size_of_the_scene() {
    let mut window = driving();
    window.enter("Move speed", "2");
    window.tap(Key::Enter);
    for (distance, speed) in [(1300, 200.0), (20, 2.0)] {
        let fields = format!(r#"camera: Perspective(eye: (0, 0, -{distance})), nodes: [(id: "car")]"#);
        window.workspace().start(crate::support::scene(&fields), "Untitled");
        window.workspace().editor.select_all();
        window.tap(Key::D);
        hold(&mut window, Key::W, 3);
        assert_near(pose(&window).position, Vec3::Z * speed / 20.0, 1e-3);
    }
}

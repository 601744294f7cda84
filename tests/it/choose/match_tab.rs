use egui::vec2;
use glam::Vec3;
use multiplane::scene::{Blend, Preset, Scene};
use multiplane::ui::Tab;

use crate::support::{self, render};
use crate::ui::Window;

/// A half-transparent square of 20 x 20 on grey.
fn scene(blend: &str) -> Scene {
    support::scene(&format!(
        r##"canvas: (40, 30), background: "#646464", nodes: [
            (id: "it", position: (20, 15, 0), content: Rect(size: (20, 20)), tint: "#c8281480", blend: {blend})]"##
    ))
}

fn open() -> Window {
    let mut window = Window::sized(scene("Normal"), vec2(1280.0, 720.0), 1.0);
    window.click("it");
    window.workspace().reveal(Tab::Match);
    window.settle();
    window
}

fn with_additive_mock_up() -> Window {
    let mut window = open();
    let file = window.path("mock-up.png");
    render(&scene("Additive")).save(&file).unwrap();
    window.drop_files(&[file]);
    window
}

/// The viewport's colour at a column of the canvas, within the square and off its gizmos.
fn shown(window: &mut Window, x: f32) -> [u8; 3] {
    let at = window.at(Vec3::new(x, 7.5, 0.0));
    let [red, green, blue, _] = window.harness.render().unwrap()[(at.x as u32, at.y as u32)].0;
    [red, green, blue]
}

#[test]
fn a_dropped_mock_up_is_compared_by_wipe_overlay_and_difference() {
    let mut window = with_additive_mock_up();
    assert_eq!(window.editor().scene().len(), 1);
    assert!(window.says("400 pixels differ (33.3%)") && window.says("Largest error: 50 of 255, at 10, 5"));
    let (scene, reference) = ([150, 70, 60], [200, 120, 110]);
    assert_eq!([shown(&mut window, 14.5), shown(&mut window, 25.5)], [scene, reference]);

    let [from, to] = [20.0, 28.0].map(|x| window.at(Vec3::new(x, 2.0, 0.0)));
    window.drag(from, to);
    assert_eq!((shown(&mut window, 25.5), window.steps().len()), (scene, 0));
    window.click("Overlay");
    assert!(shown(&mut window, 25.5)[0].abs_diff(175) <= 1);
    window.click("Difference");
    assert_eq!(shown(&mut window, 25.5), [255, 50, 205]);
    window.enter("Tolerance", "50");
    assert!(window.says("No pixel differs"));

    // With a reference in place, a drop adds a sprite as it always does.
    window.drop_files(&[support::repository("assets/presets/orb.png")]);
    assert_eq!(window.editor().scene().len(), 2);
}

#[test]
fn a_match_previews_on_hover_and_applies_on_a_click() {
    let mut window = with_additive_mock_up();
    window.click("Find the matching blend");
    assert!(window.says("Additive in Gamma space gives the reference."));
    window.hover("Match 1: Additive, Gamma");
    window.settle();
    assert!(window.says("No pixel differs") && window.steps().is_empty());
    window.hover("Tolerance");
    window.settle();
    assert!(window.says("400 pixels differ") && window.node("it").blend == Blend::default());
    window.click("Match 1: Additive, Gamma");
    assert_eq!((window.node("it").blend, window.steps()), (Preset::Additive.blend(), vec!["Blend"]));
}

#[test]
fn a_paint_mode_needs_no_reference_and_a_bad_file_is_named() {
    let mut window = open();
    window.choose("Goal of the match", "Overlay");
    window.click("Find the matching blend");
    assert!(window.says("No single blend state gives Overlay"));

    let file = window.path("cut off.png");
    std::fs::write(&file, b"\x89PNG\r\n\x1a\n").unwrap();
    window.click("Load a reference…");
    window.give_path(&file);
    assert!(window.says("The reference cannot be loaded") && window.says("cut off.png: "));
}

#[test]
fn the_canvas_can_take_the_size_of_the_reference() {
    let mut window = open();
    window.drop_files(&[support::repository("assets/room/duck.png")]);
    assert!(window.says("It is 96 × 80, stretched"));
    window.click("Use the reference's size");
    assert_eq!(window.editor().scene().settings().canvas, glam::uvec2(96, 80));
    assert!(!window.says("stretched") && window.says("7,680 pixels differ"));
}

//! The Probe and Doctor tabs, as a designer uses them.

use egui::Key;
use glam::{UVec2, Vec3};
use multiplane::scene::AlphaMode;
use multiplane::ui::Tab;

use super::assert_near;
use crate::ui::Window;

const PILE: &str = r##"canvas: (32, 32), nodes: [
    (id: "Floor", position: (16, 16, 0), content: Rect(size: (32, 32)), tint: "#640000"),
    (id: "Glow", position: (8, 8, 0), content: Rect(size: (10, 10)), opacity: 0.5, blend: Additive),
]"##;

fn pin(window: &mut Window, x: f32, y: f32) {
    window.tap(Key::I);
    window.click_at(window.at(Vec3::new(x + 0.5, y + 0.5, 0.0)));
}

#[test]
fn a_pinned_pixel_follows_edits_and_its_steps_select_their_nodes() {
    let mut window = Window::with(PILE);
    pin(&mut window, 8.0, 8.0);
    assert!(window.selected().is_empty() && window.steps().is_empty());
    assert_eq!(window.workspace().probed().unwrap().pixel, UVec2::new(8, 23));
    assert_near(window.workspace().probed().unwrap().result.0, [228, 128, 128, 255]);

    window.click("Step 1: Floor, Normal");
    assert_eq!(window.selected(), ["Floor"]);
    assert!(window.has("Result: [100, 0, 0, 255]"));
    window.click("Step 2: Glow, Additive");
    window.tap(Key::Delete);
    assert_near(window.workspace().probed().unwrap().result.0, [100, 0, 0]);
    window.command("Undo");
    assert!(window.has("Step 2: Glow, Additive"));

    window.enter("Probe X", "30");
    assert!(!window.has("Step 2: Glow, Additive"));
    window.click("Unpin the probe");
    window.tap(Key::I);
    window.move_to(window.at(Vec3::new(8.5, 8.5, 0.0)));
    window.settle();
    assert!(window.has("Step 2: Glow, Additive"));
    window.tap(Key::Escape);
    assert!(window.workspace().probed().is_none());

    window.command("Show the draw list");
    window.click("Draw 1: Floor. First into its target");
    assert_eq!(window.selected(), ["Floor"]);
}

#[test]
fn the_probe_keeps_to_the_scene_s_camera_and_a_lens_changes_only_the_viewport() {
    let mut window = Window::with(PILE);
    pin(&mut window, 24.0, 24.0);
    window.tap(Key::Num3);
    assert!(window.workspace().probed().is_none() && window.says("explains the canvas"));
    window.tap(Key::Num2);

    let shown = |window: &mut Window| {
        let at = window.at(Vec3::new(28.5, 12.5, 0.0));
        window.harness.render().unwrap()[(at.x as u32, at.y as u32)].0
    };
    assert_eq!(shown(&mut window), [100, 0, 0, 255]);
    window.choose("Channels and overdraw", "Red channel view");
    assert_eq!(shown(&mut window), [100, 100, 100, 255]);
    assert_eq!(window.workspace().probed().unwrap().result.0, [100, 0, 0, 255]);
}

#[test]
fn the_inspector_leads_to_the_doctor_who_previews_cures_and_copies() {
    let mut window =
        Window::with(r#"nodes: [(id: "Smoke", content: Sprite(image: "level/smoke.png", filter: Linear))]"#);
    let sprite = |window: &Window| window.node("Smoke").content.sprite().unwrap().clone();
    let original = sprite(&window);
    window.click("Smoke");
    window.click("Dark halo: see the Doctor");
    assert!(window.workspace().is_visible(Tab::Doctor));

    window.hover("Premultiply on load");
    window.settle();
    assert!(sprite(&window).alpha == AlphaMode::PremultiplyOnLoad && window.steps().is_empty());
    window.hover("Close-up: Now");
    assert_eq!(sprite(&window), original);
    window.click("Bleed the edges");
    assert_eq!((sprite(&window).alpha, window.steps()), (AlphaMode::BleedOnLoad, vec!["Bleed the edges"]));
    assert!(window.says("No cause of a halo") && !window.says("see the Doctor"));

    window.command("Undo");
    window.click("Save a repaired copy…");
    window.give_path(&window.path("clean.png"));
    assert_eq!(
        (sprite(&window).image.as_path(), window.steps()),
        (&*window.path("clean.png"), vec!["Use the repaired copy"])
    );
    assert!(window.says("No cause of a halo"));
}

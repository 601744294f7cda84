use egui::{Key, Modifiers, vec2};
use glam::Vec3;
use multiplane::scene::{Factor, Preset, Scene};

use super::Window;
use crate::support::{multiplane, render, repository};

#[test]
fn a_designer_drops_pictures_arranges_blends_saves_and_renders() {
    let mut window = Window::on(Scene::default());
    window.drop_files(&["assets/level/level.png", "assets/anchors/rocket.png", "assets/room/glow.png"].map(repository));
    assert_eq!(window.steps(), ["Add 3 files"]);
    for name in ["rocket", "glow"] {
        window.click(name);
        window.enter("Position X", "640");
        window.enter("Position Y", "360");
    }

    window.click("glow");
    window.choose("Parent", "rocket");
    assert_eq!(window.editor().scene().parent(window.key("glow")), Some(window.key("rocket")));
    window.enter("Position X", "200/2");
    window.click("rocket");
    window.enter("Clockwise", "90");
    let origin =
        |window: &Window, name| Vec3::from(window.editor().world().world_from_local(window.key(name)).translation);
    assert_eq!(origin(&window, "glow"), Vec3::new(640.0, 260.0, 0.0));
    let grip = window.at(Vec3::new(590.0, 430.0, 0.0));
    window.drag(grip, grip + vec2(-100.0, 0.0));
    assert!(origin(&window, "rocket").x < 560.0);

    window.click("glow");
    let normal = render(window.editor().scene());
    window.choose("Colour destination", "One");
    window.choose("Alpha source", "Zero");
    window.choose("Alpha destination", "One");
    assert_eq!(window.node("glow").blend, Preset::Additive.blend());
    assert!(window.has("The blend is Additive"));
    window.choose("Colour source", "DestColor");
    assert_eq!(window.node("glow").blend.color.src, Factor::DestColor);
    let shown = render(window.editor().scene());
    assert!(shown != normal);

    let (file, picture) = (window.path("my scene.ron"), window.path("out.png"));
    assert_eq!(window.harness.state().title(), "Untitled* - Multiplane");
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&window.path("my scene"));
    assert_eq!(window.harness.state().title(), "my scene - Multiplane");
    window.press(Modifiers::COMMAND, Key::N);
    assert!(window.editor().scene().is_empty());
    window.click("File");
    window.choose("Open recent", "my scene.ron");
    assert!(render(window.editor().scene()) == shown);

    assert!(multiplane().arg("render").arg(file).arg("-o").arg(&picture).status().unwrap().success());
    assert!(image::open(picture).unwrap().into_rgba8() == shown);
}

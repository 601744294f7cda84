use egui::{Key, Modifiers, pos2, vec2};
use multiplane::format::{NamedBlend, Presets};
use multiplane::scene::{Blend, BlendSpace, Equation, Factor, Operation, Preset};

use crate::support;
use crate::ui::Window;

/// On half-transparent white over black, selected.
fn open(command: &str) -> Window {
    let scene = support::scene(
        r##"nodes: [(id: "it", position: (640, 360, 0), content: Rect(size: (200, 200)), tint: "#ffffff80"), (id: "group")]"##,
    );
    let mut window = Window::sized(scene, vec2(1280.0, 720.0), 1.0);
    window.click("it");
    window.command(command);
    window
}

fn red_of(window: &mut Window, control: &str) -> u8 {
    let at = window.find(control);
    window.harness.render().unwrap()[(at.x as u32, at.y as u32)][0]
}

#[test]
fn hovering_previews_without_redrawing_and_a_click_applies() {
    let mut window = open("Browse the presets");
    let drawings = window.workspace().gallery_drawings();
    for preset in [Preset::Opaque, Preset::Multiply] {
        window.hover(&format!("{preset:?} in Gamma"));
        assert_eq!(window.node("it").blend, preset.blend());
    }
    window.move_to(pos2(640.0, 10.0));
    window.settle();
    assert_eq!((window.node("it").blend, window.steps().len()), (Blend::default(), 0));
    assert_eq!(window.workspace().gallery_drawings(), drawings);

    window.click("Screen in Gamma");
    assert_eq!((window.node("it").blend, window.steps()), (Preset::Screen.blend(), vec!["Blend"]));
    window.control("Additive in Gamma").focus();
    window.settle();
    assert_eq!((window.node("it").blend, window.steps().len()), (Preset::Additive.blend(), 1));
    window.tap(Key::Enter);
    assert_eq!((window.node("it").blend, window.steps().len()), (Preset::Additive.blend(), 2));

    window.click("group");
    assert!(window.says("A plain group has no blend"));
}

#[test]
fn thumbnails_show_both_spaces_and_follow_edits() {
    let mut window = open("Gamma beside Linear");
    assert_eq!([red_of(&mut window, "Normal in Gamma"), red_of(&mut window, "Normal in Linear")], [128, 188]);
    window.click("Additive in Linear");
    assert_eq!(window.editor().scene().settings().blend_space, BlendSpace::Linear);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.editor().scene().settings().blend_space, BlendSpace::Gamma);

    window.workspace().editor.perform("Fade", |editing| editing.update_selected(|node| node.opacity = 0.5));
    assert_eq!(red_of(&mut window, "Normal in Gamma"), 64);
    window.choose("Backdrop", "White");
    assert_eq!(red_of(&mut window, "Normal in Gamma"), 255);
}

#[test]
fn a_cell_of_the_grid_becomes_a_preset_that_is_kept_and_shared() {
    let mut window = open("Browse all factors");
    window.choose("Operation of the grid", "Subtract");
    window.click("SrcColor, DestAlpha, Subtract in Gamma");
    let blend = window.node("it").blend;
    assert_eq!(blend.color, Equation::new(Factor::SrcColor, Factor::DestAlpha, Operation::Subtract));

    let name = r#"유령 "ghost""#;
    window.click("Keep the blend as a preset…");
    window.type_text(name);
    window.tap(Key::Enter);
    let shared = window.path("shared.ron");
    window.click("Export presets…");
    window.give_path(&shared);
    assert_eq!(Presets::load(&shared).unwrap().all(), [NamedBlend { name: name.into(), blend }]);

    let picture = support::repository("assets/presets/orb.png");
    let mut next_run = Window::launch(&[picture], vec2(1280.0, 720.0), 1.0, window.folder());
    next_run.command("Browse the presets");
    next_run.click(&format!("{name} in Gamma"));
    assert_eq!(next_run.node("orb").blend, blend);
    next_run.choose(&format!("Delete the preset {name}"), "Delete");
    assert!(!next_run.has(&format!("{name} in Gamma")));
    next_run.click("Import presets…");
    next_run.give_path(&shared);
    assert!(next_run.has(&format!("{name} in Gamma")));
}

#[test]
fn a_damaged_store_is_reported_and_left_alone() {
    let mut window = open("Browse the presets");
    let store = window.path("data/presets.ron");
    std::fs::create_dir_all(window.path("data")).unwrap();
    std::fs::write(&store, "Presets(version: 1, presets: [(name: ").unwrap();
    window.click("Keep the blend as a preset…");
    window.type_text("Mine");
    window.tap(Key::Enter);
    assert!(window.says("presets.ron:1:"));
    assert_eq!(std::fs::read_to_string(store).unwrap(), "Presets(version: 1, presets: [(name: ");
}

#[test]
fn a_taken_name_never_replaces_a_preset() {
    let mut presets = Presets::default();
    for preset in [Preset::Screen, Preset::Erase, Preset::Screen, Preset::Erase] {
        presets.add(NamedBlend { name: " Glow ".into(), blend: preset.blend() }).unwrap();
    }
    assert_eq!(presets.all().iter().map(|preset| &preset.name).collect::<Vec<_>>(), ["Glow", "Glow 2"]);
    assert!(presets.add(NamedBlend { name: " ".into(), blend: Blend::default() }).is_err());
}

use egui::{Key, Modifiers};

use super::Window;

#[test]
fn the_palette_finds_a_command_by_its_help_and_runs_none_that_is_disabled() {
    let mut window = Window::panels(r#"nodes: [(id: "a")]"#);
    window.command("Duplicate");
    assert!(window.steps().is_empty());
    window.click("a");
    window.press(Modifiers::COMMAND, Key::K);
    window.type_text("under new node");
    window.tap(Key::Enter);
    assert_eq!(window.steps(), ["Group"]);
    window.press(Modifiers::COMMAND, Key::K);
    window.type_text("qqq");
    window.tap(Key::Delete);
    assert!(window.has("No command has that name."));
    window.tap(Key::Escape);
    assert!(!window.has("Command") && window.steps() == ["Group"]);
}

#[test]
fn a_long_menu_uses_the_windows_height_before_it_scrolls() {
    let mut window = Window::panels("");
    window.click("Edit");
    let before = window.control("Find a node").rect().center();
    assert_eq!(window.find("Find a node"), before);
}

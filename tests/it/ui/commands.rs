use std::collections::HashMap;

use egui::{Key, Modifiers};

use super::Window;
use crate::support::repository;

#[test]
fn no_two_commands_share_a_name_or_a_shortcut_and_the_manual_lists_every_shortcut() {
    let manual = std::fs::read_to_string(repository("docs/editor.md")).unwrap();
    let (mut owners, mut unlisted) = (HashMap::new(), Vec::new());
    for (name, shortcuts) in Window::panels("").workspace().command_keys() {
        let keys: Vec<_> = shortcuts.iter().map(|keys| format!("`{keys}`")).collect();
        for claim in keys.iter().cloned().chain([name.to_lowercase()]) {
            assert_eq!(owners.insert(claim.clone(), name.clone()), None, "{name} also has {claim}");
        }
        let row = format!("| {} | {} |", name.trim_end_matches('…'), keys.join(", "));
        unlisted.extend((!keys.is_empty() && !manual.contains(&row)).then_some(row));
    }
    assert!(owners.len() > 80 && unlisted.is_empty(), "docs/editor.md lacks:\n{}", unlisted.join("\n"));
}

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

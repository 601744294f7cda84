use egui::{Key, Modifiers, Role, pos2, vec2};
use egui_kittest::kittest::Queryable;
use multiplane::ui::Tab;

use super::Window;
use super::stored::Stored;
use crate::support::scene;

const USUAL: [Tab; 3] = [Tab::Hierarchy, Tab::Viewport, Tab::Inspector];

fn small(stored: Stored) -> Window {
    Window::remembering(
        stored,
        scene(r#"canvas: (8, 8), nodes: [(id: "a", content: Rect())]"#),
        vec2(640.0, 400.0),
        1.0,
    )
}

fn visible(window: &mut Window) -> Vec<Tab> {
    Tab::ALL.iter().copied().filter(|&tab| window.workspace().is_visible(tab)).collect()
}

#[test]
fn the_layout_is_remembered_and_can_be_reset_with_every_tab_closed() {
    let mut window = small(Stored::default());
    window.command("Problems panel");
    window.command("Viewport panel");
    let mut window = small(window.stored());
    assert_eq!(visible(&mut window), [Tab::Hierarchy, Tab::Inspector, Tab::Problems]);
    while let Some(tab) = visible(&mut window).pop() {
        window.command(&format!("{} panel", tab.name()));
    }
    assert!(window.has("Every panel is closed."));
    window.choose("View", "Reset layout");
    assert_eq!(visible(&mut window), USUAL);
}

#[test]
fn a_corrupt_layout_gives_the_usual_one() {
    let split = |fraction, tab| {
        format!(
            "Split(stacked: true, fraction: {fraction}, parts: (Tabs(tabs: [Viewport], active: 0), Tabs(tabs: [{tab}], active: 0)))"
        )
    };
    for layout in [
        "Spl\0it((".into(),
        "Tabs(tabs: [History], active: 7)".into(),
        split("NaN", "History"),
        split("0.5", "Viewport"),
    ] {
        assert_eq!(visible(&mut small(Stored::layout(&layout))), USUAL, "{layout}");
    }
}

#[test]
fn every_panel_survives_having_no_room() {
    let mut window = small(Stored::default());
    window.click("a");
    for to in [pos2(-50.0, 200.0), pos2(900.0, 200.0)] {
        let divider = window.harness.query_all_by_role(Role::Splitter).next().unwrap().rect().center();
        window.drag(divider, to);
    }
    window.command("Reset layout");
    for &tab in Tab::ALL {
        window.workspace().reveal(tab);
        for size in [vec2(640.0, 400.0), vec2(200.0, 170.0), vec2(1.0, 1.0)] {
            window.harness.set_size(size);
            window.harness.run_steps(3);
        }
    }
    window.harness.set_size(vec2(640.0, 400.0));
    window.command("Reset layout");
    assert_eq!(visible(&mut window), USUAL);
    assert!(!window.editor().is_modified());
}

#[test]
fn the_history_list_travels_both_ways_and_an_edit_drops_what_was_undone() {
    let mut window = Window::panels("");
    ["Rectangle", "Circle", "Empty group"].into_iter().for_each(|name| window.command(name));
    window.command("History panel");
    for (step, nodes) in [("Add rectangle", 1), ("The start", 0), ("Add circle", 2)] {
        window.click(step);
        assert_eq!(window.editor().scene().len(), nodes);
    }
    window.press(Modifiers::COMMAND, Key::Y);
    assert!(window.has("Redone: Add group"));
    window.press(Modifiers::COMMAND, Key::Z);
    window.tap(Key::Delete);
    assert!(window.steps() == ["Add rectangle", "Add circle", "Delete"] && !window.has("Add group"));
}

#[test]
fn the_drawer_shows_one_tool_at_a_time_and_one_click_shuts_it() {
    let mut window = Window::sized(scene("canvas: (8, 8)"), vec2(1280.0, 720.0), 1.0);
    let mut viewport = None;
    for tab in [Tab::Assets, Tab::Sheet, Tab::Gallery, Tab::Probe, Tab::Doctor, Tab::Match, Tab::Code, Tab::Matrices] {
        window.click(&format!("{} panel", tab.name()));
        assert_eq!(visible(&mut window), [&USUAL[..], &[tab]].concat());
        let place = window.control("Scene").rect();
        assert_eq!(*viewport.get_or_insert(place), place, "{tab:?} moves the viewport");
    }
    window.click("Matrices panel");
    assert_eq!(visible(&mut window), USUAL);
}

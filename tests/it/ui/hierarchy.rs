use egui::{Event, ImeEvent, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::Vec3;

use super::{SHIFT_COMMAND, Window};
use crate::basics::tree;

const FAMILY: &str = r#"nodes: [
    (id: "1", name: "arm", position: (100, 0, 0)), (id: "2", name: "hand", parent: "1"), (id: "3", name: "ring", parent: "2"),
    (id: "4", name: "boot"), (id: "5", name: "cape")]"#;

impl Window {
    fn tree(&self) -> String {
        tree(self.editor().scene())
    }

    fn rows(&self) -> Vec<String> {
        self.harness.query_all_by_role(Role::TreeItem).filter_map(|row| row.accesskit_node().label()).collect()
    }

    /// To a place this far below the middle of another row.
    fn drag_row(&mut self, row: &str, to: &str, below: f32) {
        let (from, to) = (self.find(row), self.find(to));
        self.drag(from, to + vec2(0.0, below));
    }
}

#[test]
fn clicks_select_one_several_or_a_range() {
    let mut window = Window::panels(FAMILY);
    window.click("hand");
    window.click_with(Modifiers::COMMAND, "cape");
    assert_eq!(window.selected(), ["hand", "cape"]);
    window.click_with(Modifiers::COMMAND, "hand");
    assert_eq!(window.selected(), ["cape"]);
    window.click_with(Modifiers::SHIFT, "ring");
    assert_eq!(window.selected(), ["boot", "cape", "ring"]);
    let below = window.find("cape") + vec2(0.0, 200.0);
    window.click_at(below);
    assert!(window.selected().is_empty() && window.has("Scene settings"));
    assert!(window.steps().is_empty());
}

#[test]
fn each_verb_is_one_step() {
    let mut window = Window::panels(FAMILY);
    window.click("hand");
    for (modifiers, key, expected) in [
        (Modifiers::COMMAND, Key::D, "arm(hand(ring) hand 2(ring)) boot cape"),
        (Modifiers::COMMAND, Key::OpenBracket, "arm(hand 2(ring) hand(ring)) boot cape"),
        (Modifiers::COMMAND, Key::G, "arm(Group(hand 2(ring)) hand(ring)) boot cape"),
        (Modifiers::COMMAND, Key::CloseBracket, "arm(hand(ring) Group(hand 2(ring))) boot cape"),
        (SHIFT_COMMAND, Key::G, "arm(hand(ring) hand 2(ring)) boot cape"),
        (Modifiers::NONE, Key::Delete, "arm(hand(ring)) boot cape"),
    ] {
        window.press(modifiers, key);
        assert_eq!(window.tree(), expected);
    }
    window.click("hand");
    window.send([Event::Cut]);
    window.click("boot");
    window.paste();
    window.send([Event::Copy]);
    window.paste();
    window.choose("Add a node", "Circle");
    assert_eq!(window.tree(), "arm boot hand(ring) hand(ring) cape Circle");

    window.hover("cape");
    window.button(PointerButton::Secondary, true);
    window.button(PointerButton::Secondary, false);
    window.settle();
    window.click("Delete");
    assert_eq!((window.tree().as_str(), window.steps().len()), ("arm boot hand(ring) hand(ring) Circle", 11));
    (0..11).for_each(|_| window.press(Modifiers::COMMAND, Key::Z));
    assert_eq!((window.tree().as_str(), window.selected()), ("arm(hand(ring)) boot cape", vec!["hand"]));
}

#[test]
fn rows_are_hidden_and_locked_alone_or_with_the_selection() {
    let mut window = Window::panels(FAMILY);
    window.click("boot");
    window.click_with(Modifiers::COMMAND, "cape");
    window.click("Hide arm");
    window.click("Lock boot");
    assert_eq!(window.selected(), ["boot", "cape"]);
    assert!(!window.editor().world().inherited(window.key("ring")).visible && window.node("cape").visible);
    assert!(window.node("cape").locked && !window.node("arm").locked);
    window.press(SHIFT_COMMAND, Key::L);
    window.press(SHIFT_COMMAND, Key::H);
    assert!(!window.node("boot").locked && !window.node("boot").visible);
}

#[test]
fn renaming_is_kept_by_enter_and_dropped_by_escape() {
    let mut window = Window::panels(FAMILY);
    window.click("boot");
    window.tap(Key::F2);
    window.type_text("shoes");
    window.tap(Key::ArrowLeft);
    window.tap(Key::Delete);
    window.tap(Key::Enter);
    assert_eq!(window.tree(), "arm(hand(ring)) shoe cape");
    window.tap(Key::ArrowDown);
    assert_eq!(window.selected(), ["cape"], "the keyboard is back in the tree");

    window.click("hand");
    window.button(PointerButton::Primary, true);
    window.button(PointerButton::Primary, false);
    window.settle();
    assert!(window.has("New name"));
    window.type_text("paw");
    window.tap(Key::Escape);
    assert_eq!((window.tree().as_str(), window.steps()), ("arm(hand(ring)) shoe cape", vec!["Rename"]));
}

/// The harness panics if no font has the letters.
#[test]
fn composing_korean_fires_no_shortcut() {
    let mut window = Window::panels(FAMILY);
    window.click("boot");
    window.tap(Key::F2);
    let viewpoint = window.editor().viewpoint;
    for (key, text) in [(Key::G, "ㅎ"), (Key::K, "하"), (Key::F, "할"), (Key::Backspace, "하"), (Key::S, "한")] {
        window.send([Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None })]);
        window.tap(key);
    }
    window.send([Event::Ime(ImeEvent::Commit("한".into()))]);
    window.type_text(" 글");
    window.tap(Key::Enter);
    assert_eq!((window.tree().as_str(), window.steps()), ("arm(hand(ring)) 한 글 cape", vec!["Rename"]));
    assert!(window.editor().viewpoint == viewpoint && window.has("한 글"));
}

#[test]
fn dragging_reorders_and_reparents() {
    let mut window = Window::panels(FAMILY);
    window.drag_row("cape", "arm", -9.0);
    assert_eq!(window.tree(), "cape arm(hand(ring)) boot");
    window.drag_row("boot", "hand", 0.0);
    assert_eq!(window.tree(), "cape arm(hand(ring boot))");
    assert_eq!(window.node("boot").transform.position, Vec3::X * -100.0);
    window.hold(Modifiers::SHIFT);
    window.drag_row("boot", "boot", 200.0);
    window.hold(Modifiers::NONE);
    assert_eq!(window.tree(), "cape arm(hand(ring)) boot");
    assert_eq!(window.node("boot").transform.position, Vec3::X * -100.0);

    window.drag_row("arm", "ring", 0.0);
    let (from, to) = (window.find("cape"), window.find("ring"));
    window.start_drag(from, to);
    window.tap(Key::Escape);
    window.release();
    assert_eq!(window.steps(), ["Reorder", "Reparent", "Reparent"]);
}

#[test]
fn the_keyboard_walks_folds_and_unfolds() {
    let mut window = Window::panels(FAMILY);
    window.click("ring");
    for (key, selected, rows) in [
        (Key::ArrowLeft, "hand", 5),
        (Key::ArrowLeft, "hand", 4),
        (Key::ArrowDown, "boot", 4),
        (Key::End, "cape", 4),
        (Key::ArrowDown, "cape", 4),
        (Key::Home, "arm", 4),
        (Key::ArrowRight, "hand", 4),
        (Key::ArrowRight, "hand", 5),
    ] {
        window.tap(key);
        assert_eq!((window.selected(), window.rows().len()), (vec![selected], rows), "{key:?}");
    }
    window.press(Modifiers::SHIFT, Key::ArrowDown);
    window.press(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(window.selected(), ["hand", "ring", "boot"]);
    window.click_with(Modifiers::SHIFT, "Fold arm");
    window.click("Unfold arm");
    assert_eq!(window.rows(), ["arm", "hand", "boot", "cape"]);
}

#[test]
fn a_search_shows_matches_under_their_ancestors_and_enter_selects_them() {
    let mut window = Window::panels(FAMILY);
    window.click("Fold arm");
    window.press(Modifiers::COMMAND, Key::F);
    window.type_text("N");
    window.settle();
    assert_eq!(window.rows(), ["arm", "hand", "ring"]);
    window.tap(Key::Enter);
    assert_eq!(window.selected(), ["hand", "ring"]);
    window.enter("Search nodes", "zebra");
    assert!(window.has("No node has that name."));
    window.click("Search nodes");
    window.tap(Key::Escape);
    assert!(window.has("cape"));
}

#[test]
fn only_the_rows_in_sight_exist_and_a_selection_scrolls_to_its_row() {
    let nodes: String = (0..3000).map(|index| format!(r#"(id: "n{index}"),"#)).collect();
    let mut window = Window::panels(&format!("nodes: [{nodes}]"));
    assert!(window.rows().len() < 60 && window.has("n0"));
    let (first, far) = (window.key("n0"), window.key("n2500"));
    window.workspace().editor.select([first, far]);
    window.settle();
    assert!(window.rows().len() < 60 && window.has("n2500") && !window.has("n0"));
    window.click_with(Modifiers::COMMAND, "n2500");
    assert!(window.selected() == ["n0"] && window.has("n2500"), "deselecting a row does not scroll");
}

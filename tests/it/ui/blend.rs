use egui::{Key, Modifiers, pos2};
use multiplane::scene::{Blend, Color, Factor, Operation, Preset, WriteMask};

use super::Window;

fn on_a() -> Window {
    let mut window =
        Window::panels(r#"nodes: [(id: "a", content: Rect()), (id: "b", content: Rect(), blend: Multiply)]"#);
    window.click("a");
    window
}

impl Window {
    fn blend(&self, name: &str) -> Blend {
        self.node(name).blend
    }
}

#[test]
fn hovering_previews_and_leaves_no_step() {
    let mut window = on_a();
    window.hover("Screen");
    assert_eq!(window.editor().world().draws_of(window.key("a")).next().unwrap().blend, Preset::Screen.blend());
    window.hover("Behind");
    window.settle();
    assert!(window.says("nothing to go behind") && !window.editor().is_modified());
    window.move_to(pos2(100.0, 600.0));
    assert_eq!(window.blend("a"), Blend::default());

    window.click("Colour source");
    window.hover("DestColor");
    assert_eq!(window.blend("a").color.src, Factor::DestColor);
    window.tap(Key::Escape);
    assert_eq!((window.blend("a"), window.steps().len()), (Blend::default(), 0));

    window.click("Additive");
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.blend("a"), Blend::default(), "a pointer left on a preset does not hide the undo");
}

#[test]
fn arrowing_previews_until_enter_or_escape() {
    let mut window = on_a();
    for (last, kept) in [(Key::Escape, Operation::Add), (Key::Enter, Operation::RevSubtract)] {
        window.click("Colour operation");
        window.tap(Key::ArrowDown);
        window.tap(Key::ArrowDown);
        assert!(window.blend("a").color.op == Operation::RevSubtract && window.steps().is_empty());
        window.tap(last);
        assert!(window.blend("a").color.op == kept && !window.has("Max"));
    }
    window.control("Normal").focus();
    window.settle();
    window.tap(Key::ArrowRight);
    assert_eq!((window.blend("a"), window.steps().len()), (Preset::Additive.blend(), 1));
    window.tap(Key::Enter);
    assert_eq!((window.blend("a"), window.steps()), (Preset::Additive.blend(), vec!["Colour operation", "Blend"]));
}

#[test]
fn every_part_is_edited_and_the_name_and_equation_follow() {
    let mut window = on_a();
    assert!(window.has("The blend is Normal") && window.has("rgb = src.rgb × src.a + dst.rgb × (1 − src.a)"));
    window.choose("Colour source", "One");
    window.choose("Colour destination", "InvSrcColor");
    assert!(window.has("The blend is Custom"));
    window.click("Premultiply");
    assert!(window.has("The blend is Screen") && window.has("src.rgb = src.rgb × src.a"));

    window.click("Alpha source");
    assert!(window.has("DestAlpha") && !window.has("DestColor"));
    window.click("BlendFactor");
    window.choose("Alpha operation", "Subtract");
    window.enter("Constant", "#11223344");
    window.click("Write green");
    let blend = window.blend("a");
    assert_eq!((blend.constant, blend.write), (Color([17, 34, 51, 68]), WriteMask([true, false, true, true])));
    assert!(window.has("a = src.a × constant.a − dst.a × (1 − src.a)") && window.steps().len() == 7);
}

#[test]
fn one_factor_is_given_to_several_nodes_and_a_whole_blend_is_pasted() {
    let mut window = on_a();
    window.click_with(Modifiers::COMMAND, "b");
    assert!(window.has("The blend is mixed"));
    window.choose("Colour destination", "Zero");
    let colours = ["a", "b"].map(|name| (window.blend(name).color.src, window.blend(name).color.dst));
    assert_eq!(colours, [(Factor::SrcAlpha, Factor::Zero), (Factor::DestColor, Factor::Zero)]);

    window.click("b");
    window.click("Copy the blend");
    window.click("a");
    window.paste();
    assert_eq!((window.blend("a"), window.editor().scene().len()), (window.blend("b"), 2));
    assert_eq!(window.steps(), ["Colour destination", "Paste blend"]);
}

//! Actions on the hierarchy, the clipboard, and gestures.

use glam::{Affine3A, Vec3};
use multiplane::editor::{Editor, Notice, blend_remarks};
use multiplane::scene::{Place, Preset, Transform};

use super::{editor_on, text_of, tree};
use crate::support::{key, render};

fn select(editor: &mut Editor, names: &[&str]) {
    editor.select(names.iter().map(|name| key(editor.scene(), name)).collect::<Vec<_>>());
}

fn matrix(editor: &Editor, name: &str) -> Affine3A {
    editor.world().world_from_local(key(editor.scene(), name))
}

fn reparent(editor: &mut Editor, name: &str, parent: Option<&str>) -> bool {
    let (moved, place) = (key(editor.scene(), name), Place::last_in(parent.map(|name| key(editor.scene(), name))));
    editor.perform("Reparent", |editing| editing.reparent(&[moved], place, true))
}

#[test]
fn numbers_stay_as_typed_through_moving_reparenting_pasting_and_saving() {
    for rotation in ["(0.0, 180.0, 0.0)", "(90.0, 90.0, 90.0)", "(0.0, 0.0, 720.0)"] {
        let mut editor =
            editor_on(&format!(r#"nodes: [(id: "plain"), (id: "it", rotation: {rotation}, scale: (-1, 1, 1))]"#));
        select(&mut editor, &["it"]);
        let step = glam::DAffine3::from_translation(glam::dvec3(0.1, 20.0, 0.0));
        editor.perform("Move", |editing| editing.transform_in_world(&editing.roots(), step));
        assert!(reparent(&mut editor, "it", Some("plain")));
        let copied = editor.copy().unwrap();
        editor.paste(&copied);
        let saved = text_of(&multiplane::format::from_text(&text_of(editor.scene()), "".as_ref()).unwrap());
        for line in ["position: (0.1, 20.0, 0.0),", &format!("rotation: {rotation},"), "scale: (-1.0, 1.0, 1.0),"] {
            assert_eq!(saved.matches(line).count(), 2, "{line} in {saved}");
        }
    }
}

#[test]
fn a_cycle_or_a_flattened_parent_is_refused_and_changes_nothing() {
    let mut editor = editor_on(r#"nodes: [(id: "a"), (id: "b", parent: "a"), (id: "flat", scale: (0, 1, 1))]"#);
    let before = text_of(editor.scene());
    for (parent, why) in [("a", "inside itself"), ("b", "inside itself"), ("flat", "scale of zero")] {
        assert!(!reparent(&mut editor, "a", Some(parent)));
        assert!(matches!(&editor.notice, Some(Notice::Refused(text)) if text.contains(why)), "{:?}", editor.notice);
        assert_eq!((text_of(editor.scene()), editor.is_modified()), (before.clone(), false));
    }
}

#[test]
fn copies_are_numbered_past_their_siblings() {
    let mut editor = editor_on(
        r#"nodes: [(id: "a", name: "Puff 1"), (id: "b", name: "Puff 2"), (id: "c", name: "Tree"), (id: "d", name: "Leaf", parent: "c")]"#,
    );
    editor.select_all();
    editor.perform("Duplicate", |editing| editing.duplicate());
    assert_eq!(tree(editor.scene()), "Puff 1 Puff 3 Puff 2 Puff 4 Tree(Leaf) Tree 2(Leaf)");
}

#[test]
fn grouping_and_ungrouping_leave_the_picture_alone() {
    let mut editor = editor_on(
        r##"canvas: (32, 32), nodes: [
            (id: "outer", position: (16, 16, 0), rotation: (0, 0, 90), scale: (2, 1, 1), opacity: 0.5, layer: 2),
            (id: "a", parent: "outer", position: (3, 0, 0), content: Rect(size: (4, 8)), opacity: 0.6),
            (id: "b", parent: "outer", position: (-3, 2, 0), content: Rect(size: (4, 4)), tint: "#f00"),
            (id: "c", position: (16, 16, 0), content: Rect(size: (20, 20)), tint: "#00f", layer: 1)]"##,
    );
    let before = render(editor.scene());
    select(&mut editor, &["b", "a"]);
    editor.perform("Group", |editing| editing.group());
    assert_eq!(tree(editor.scene()), "outer(Group(a b)) c");
    assert!(render(editor.scene()) == before);
    for (group, after) in [("Group", "outer(a b) c"), ("outer", "a b c")] {
        select(&mut editor, &[group]);
        editor.perform("Ungroup", |editing| editing.ungroup());
        assert_eq!((tree(editor.scene()).as_str(), editor.selection().len()), (after, 2));
        assert!(render(editor.scene()) == before);
    }
    assert!(text_of(editor.scene()).contains("opacity: 0.3,"));
}

#[test]
fn shifting_the_order_keeps_a_run_together_and_stops_at_the_ends() {
    let mut editor = editor_on(r#"nodes: [(id: "a"), (id: "b"), (id: "c"), (id: "d")]"#);
    select(&mut editor, &["a", "b"]);
    for (later, expected) in
        [(false, "a b c d"), (true, "c a b d"), (true, "c d a b"), (true, "c d a b"), (false, "c a b d")]
    {
        editor.perform("Reorder", |editing| editing.shift_order(later));
        assert_eq!(tree(editor.scene()), expected);
    }
    assert_eq!(editor.history().done(), 3);
}

#[test]
fn nodes_pasted_into_another_scene_keep_their_place_in_the_world_and_their_pictures() {
    let mut from = editor_on(
        r#"nodes: [(id: "arm", position: (10, 0, 0), rotation: (0, 0, 90)),
                   (id: "hand", parent: "arm", position: (5, 0, 0), content: Sprite(image: "level/spark.png")),
                   (id: "ring", parent: "hand")]"#,
    );
    select(&mut from, &["ring", "hand"]);
    let mut to = editor_on(
        r#"nodes: [(id: "top", scale: (2, 2, 2)), (id: "inner", parent: "top"), (id: "last", parent: "top")]"#,
    );
    select(&mut to, &["inner"]);
    to.paste(&from.copy().unwrap());
    to.wait_for_assets();
    assert_eq!(tree(to.scene()), "top(inner hand(ring) last)");
    assert_eq!((matrix(&to, "hand"), to.world().troubled_nodes()), (matrix(&from, "hand"), 0));

    to.paste("Dear Sam, here is the scene");
    assert!(matches!(&to.notice, Some(Notice::Refused(text)) if text.contains("neither nodes nor a blend")));
    assert_eq!(to.history().done(), 1);
}

#[test]
fn a_gesture_is_one_step_or_none() {
    let mut editor = editor_on(r#"nodes: [(id: "a", content: Rect())]"#);
    select(&mut editor, &["a"]);
    let drag = |editor: &mut Editor, through: &[f32]| {
        for &x in through {
            editor
                .preview("Move", |editing| editing.update_selected(|node| node.transform = Transform::at(Vec3::X * x)));
            editor.hold("Move");
            editor.end_frame();
        }
    };
    drag(&mut editor, &[1.0, 2.0, 0.0]);
    editor.end_frame();
    drag(&mut editor, &[1.0, 2.0]);
    assert!(editor.is_modified());
    editor.cancel_gesture();
    editor.try_out("Additive", |editing| editing.update_blends(|blend| *blend = Preset::Additive.blend()));
    assert!(!editor.is_modified());
    editor.end_gesture();
    assert_eq!((editor.history().done(), editor.is_modified()), (0, false));

    drag(&mut editor, &[1.0, 2.0, 3.0]);
    editor.end_frame();
    assert_eq!((editor.history().done(), matrix(&editor, "a").translation.x), (1, 3.0));
    editor.undo();
    assert_eq!(editor.notice, Some(Notice::Done("Undone: Move".into())));
}

#[test]
fn a_blend_that_does_nothing_here_says_why() {
    for (background, fields, expected) in [
        ("#000", "blend: Behind", Some("nothing to go behind")),
        ("#0000", "blend: Behind", None),
        ("#000", "blend: AddRaw, opacity: 0.5", Some("Opacity has no effect")),
        ("#000", "blend: Additive, opacity: 0.5", None),
        ("#000", r#"blend: Custom(write: "")"#, Some("No channel")),
    ] {
        let editor =
            editor_on(&format!(r#"background: "{background}", nodes: [(id: "a", content: Rect(), {fields})]"#));
        let remarks = blend_remarks(editor.scene(), editor.world(), key(editor.scene(), "a")).concat();
        assert!(expected.map_or(remarks.is_empty(), |part| remarks.contains(part)), "{fields}: {remarks}");
    }
}

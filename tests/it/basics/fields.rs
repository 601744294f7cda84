//! Every field of the inspector, walked through its description.

use std::collections::HashSet;
use std::fmt::Debug;

use fastrand::Rng;
use multiplane::edit::{Refusal, Transaction};
use multiplane::editor::fields::{Field, NODE_FIELDS, Patch, Role, SETTINGS_FIELDS, Subject};
use multiplane::format;
use multiplane::scene::Scene;

use super::{editor_on, random, text_of};
use crate::support::repository;

type Update<T> = fn(&mut Transaction, &dyn Fn(&mut T)) -> Result<(), Refusal>;

/// In each scene: edits each field, saves, loads, and resets it. Every field must be in some scene.
fn walk<T: Subject + PartialEq + Debug>(
    fields: &[Field<T>],
    scenes: &[String],
    subject_of: fn(&Scene) -> T,
    update: Update<T>,
) {
    let (mut random, mut walked) = (Rng::with_seed(1), HashSet::new());
    for scene in scenes {
        for (index, field) in fields.iter().enumerate() {
            let (mut editor, label) = (editor_on(scene), field.label);
            let (before, text_before) = (subject_of(editor.scene()), text_of(editor.scene()));
            if field.get(&mut before.clone()).is_none() {
                continue;
            }
            for tries in 0.. {
                assert!(tries < 50, "{label} takes no value in {scene}");
                let patch = Patch::Whole(random::value(field, &before, &mut random).unwrap());
                editor.perform(label, |editing| update(&mut editing.transaction, &|it| field.apply(it, &patch)));
                if editor.is_modified() {
                    break;
                }
            }
            let text = text_of(editor.scene());
            let changed = text.lines().filter(|line| !text_before.lines().any(|old| old == *line)).count();
            assert!(text != text_before && changed <= 1, "{label} changes {changed} lines:\n{text}");
            let loaded = format::from_text(&text, &repository("assets")).unwrap();
            assert_eq!(subject_of(&loaded), subject_of(editor.scene()), "{label}");

            // A reset keeps the kind of thing and its file, and turns off what these scenes turn on.
            editor.perform("Reset", |editing| update(&mut editing.transaction, &|it| field.apply(it, &Patch::Reset)));
            let is_kept = matches!(field.role, Role::PictureFile | Role::ModelFile)
                || ["Content", "Camera", "Grid", "Play"].contains(&label);
            assert!(is_kept || text_of(editor.scene()) == text_before, "{label} does not reset in {scene}");
            assert!(field.help.ends_with('.'), "{label} has no help");
            walked.insert(index);
        }
    }
    assert_eq!(walked.len(), fields.len());
}

#[test]
fn every_field_of_a_node_is_edited_saved_loaded_and_reset() {
    let contents = ["Group", "Sprite(grid: (), play: ())", "Rect()", "Circle()", "Cube()", "Sphere()", "Mesh()"];
    walk(
        NODE_FIELDS,
        &contents.map(|content| format!(r#"nodes: [(id: "a", content: {content})]"#)),
        |scene| scene[scene.keys().next().unwrap()].clone(),
        |transaction, change| {
            let key = transaction.scene().keys().next().unwrap();
            transaction.update(key, change)
        },
    );
}

#[test]
fn every_setting_is_edited_saved_loaded_and_reset() {
    walk(
        SETTINGS_FIELDS,
        &["Flat", "Perspective()", "Orthographic()"].map(|camera| format!("camera: {camera}")),
        |scene| scene.settings().clone(),
        |transaction, change| transaction.update_settings(change),
    );
}

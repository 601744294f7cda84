//! 3D scenes, drive mode, the motion preview and the Matrices panel.

mod cameras;
mod drive;
mod drive_keys;
mod matrices;
mod matrix_panel;
mod meshes;
mod motion;
mod picking;
mod solids;
mod viewing;

use std::path::Path;

use glam::Vec3;
use multiplane::editor::Editor;
use multiplane::scene::Scene;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{self, multiplane};
use crate::ui::Window;

/// An editor on a scene, with these nodes selected.
fn editor(fields: &str, selected: &[&str]) -> Editor {
    let mut editor = Editor::default();
    editor.start(support::scene(fields), "Test");
    editor.wait_for_assets();
    editor.select(selected.iter().map(|name| support::key(editor.scene(), name)).collect::<Vec<_>>());
    editor
}

/// A small window on a scene, with these nodes selected.
fn window(fields: &str, selected: &[&str]) -> Window {
    let mut window = Window::sized(support::scene(fields), egui::vec2(1280.0, 720.0), 1.0);
    let keys: Vec<_> = selected.iter().map(|name| window.key(name)).collect();
    window.workspace().editor.select(keys);
    window.settle();
    window
}

/// What `multiplane inspect` prints for a scene that is saved in `folder`.
fn inspect(scene: &Scene, folder: &Path, options: &[&str]) -> serde_json::Value {
    let file = folder.join("inspected.ron");
    multiplane::format::save(scene, &file).unwrap();
    let output = multiplane().arg("inspect").arg(file).args(options).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn read<T: serde::de::DeserializeOwned>(value: &serde_json::Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() }
}

fn vectors(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..reach).prop_map(Vec3::from_array)
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, tolerance), "{found} should be {expected}");
}

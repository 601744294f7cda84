//! The core, from the file to the pixels, and the command line.

mod arranging;
mod blending;
mod command_line;
mod desktop;
mod docs;
mod drawing;
mod fields;
mod format;
mod incremental;
mod layers;
mod random;
mod redrawing;
mod transforms;

use std::path::{Path, PathBuf};

use image::RgbaImage;
use multiplane::editor::Editor;
use multiplane::scene::Scene;
use tempfile::TempDir;

use crate::support::{self, repository};

/// A temporary folder for scenes and their pictures.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn picture(&self, name: &str, pixels: &RgbaImage) -> PathBuf {
        self.write(name, crate::pictures::encode(pixels, image::ImageFormat::Png))
    }

    /// Like [`support::scene`], with paths that start from here.
    pub fn scene(&self, fields: &str) -> Scene {
        multiplane::format::from_text(&format!("Scene(version: 1, {fields})"), &self.path("")).unwrap()
    }
}

/// The scene as it would be saved in the repository's `assets`.
pub fn text_of(scene: &Scene) -> String {
    multiplane::format::to_text(scene, &repository("assets")).unwrap()
}

/// The hierarchy on one line, such as `a(b c) d`.
pub fn tree(scene: &Scene) -> String {
    fn branch(scene: &Scene, parent: Option<multiplane::scene::NodeKey>) -> String {
        let node = |key| match scene.has_children(key) {
            true => format!("{}({})", scene[key].label(), branch(scene, Some(key))),
            false => scene[key].label().to_owned(),
        };
        scene.children(parent).map(node).collect::<Vec<_>>().join(" ")
    }
    branch(scene, None)
}

/// The files in a folder and all under it, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn editor_on(fields: &str) -> Editor {
    let mut editor = Editor::default();
    editor.start(support::scene(fields), "Untitled");
    editor.wait_for_assets();
    editor
}

fn is_within_one(found: [u8; 4], expected: [u8; 4]) -> bool {
    found.into_iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1)
}

#[track_caller]
fn assert_pixel(picture: &RgbaImage, x: u32, y: u32, expected: [u8; 4]) {
    assert!(is_within_one(picture[(x, y)].0, expected), "({x}, {y}) is {:?}, not {expected:?}", picture[(x, y)].0);
}

//! Sprites from the drop to the export: through the real renderer, the real window and the real binary.

mod assets_tab;
mod collecting;
mod drawing;
mod dropping;
mod exporting;
mod reloading;
mod sheet_tab;

use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use multiplane::format;
use multiplane::scene::{Scene, Sprite};

use crate::basics::Folder;
use crate::ui::Window;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const CLEAR: [u8; 4] = [0; 4];

/// A scratch folder with a scene in it.
struct Studio(Folder);

impl std::ops::Deref for Studio {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Studio {
    fn new() -> Self {
        Self(Folder::new())
    }

    /// Saves `scene.ron` with the inside of its `Scene(version: 1, ..)`.
    fn save(&self, fields: &str) -> PathBuf {
        self.write("scene.ron", format!("Scene(version: 1, {fields})"))
    }

    fn scene(&self, fields: &str) -> Scene {
        format::load(&self.save(fields)).unwrap()
    }

    /// The editor on that saved scene, at the size of a small laptop.
    fn window(&self, fields: &str) -> Window {
        Window::launch(&[self.save(fields)], egui::vec2(1280.0, 720.0), 1.0, tempfile::tempdir().unwrap().into())
    }

    /// Everything under it, hidden files too.
    fn files(&self) -> Vec<String> {
        let (mut names, mut folders, root) = (Vec::new(), vec![self.path("")], self.path(""));
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                names.push(path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"));
                folders.extend(path.is_dir().then_some(path));
            }
        }
        names.sort();
        names
    }
}

/// A picture drawn in letters: red, green, blue, white, black (`k`) and clear (`.`).
fn art(rows: &[&str]) -> RgbaImage {
    let colors = [(b'r', RED), (b'g', GREEN), (b'b', BLUE), (b'w', WHITE), (b'k', BLACK), (b'.', CLEAR)];
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        Rgba(colors.iter().find(|(letter, _)| *letter == rows[y as usize].as_bytes()[x as usize]).unwrap().1)
    })
}

fn plain(width: u32, height: u32, color: [u8; 4]) -> RgbaImage {
    RgbaImage::from_pixel(width, height, Rgba(color))
}

/// Red, green, blue and white squares, each with a clear border in a cell of 16 x 16.
fn four_cells() -> RgbaImage {
    let is_inside = |at: u32| (2..14).contains(&(at % 16));
    let color =
        |x: u32, y| if is_inside(x) && is_inside(y) { [RED, GREEN, BLUE, WHITE][x as usize / 16] } else { CLEAR };
    RgbaImage::from_fn(64, 16, |x, y| Rgba(color(x, y)))
}

/// An atlas of one frame that is the top left 2 x 2 of `page`.
fn atlas(page: &str) -> String {
    serde_json::json!({ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 2, "h": 2 } } }, "meta": { "image": page } })
        .to_string()
}

fn open(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

fn sprite<'a>(window: &'a Window, name: &str) -> &'a Sprite {
    window.node(name).content.sprite().unwrap()
}

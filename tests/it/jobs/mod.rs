//! The jobs of `docs/walkthroughs.md`, each from an empty scene, with only the mouse and the keyboard.

mod character;
mod explosion;
mod halo;
mod mock_up;
mod model;
mod teamwork;

use std::path::PathBuf;

use egui::{Key, Modifiers};
use glam::Vec3;
use multiplane::scene::Scene;

use crate::support::repository;
use crate::ui::Window;

macro_rules! on_both_screens {
    ($job:ident) => {
        #[test]
        fn at_1280_by_720() {
            $job(&mut super::empty_window(1280.0, 720.0, 1.0));
        }

        #[test]
        fn at_1920_by_1080_and_150_percent() {
            $job(&mut super::empty_window(1920.0, 1080.0, 1.5));
        }
    };
}
use on_both_screens;

/// Its size is in pixels.
fn empty_window(width: f32, height: f32, scale: f32) -> Window {
    Window::sized(Scene::default(), egui::vec2(width, height) / scale, scale)
}

/// Copies art into the test's folder, where it may be changed, and drops it on the window.
fn drop_art(window: &mut Window, art: &[&str]) {
    let copy = |source: PathBuf| {
        let copy = window.path(source.file_name().unwrap().to_str().unwrap());
        std::fs::copy(source, &copy).map(|_| copy).unwrap()
    };
    let files: Vec<_> = art.iter().map(|path| repository("assets").join(path)).map(copy).collect();
    window.drop_files(&files);
}

/// Types into a row of numbers.
fn enter_each(window: &mut Window, field: &str, numbers: &[(char, u32)]) {
    numbers.iter().for_each(|(letter, number)| window.enter(&format!("{field} {letter}"), &number.to_string()));
}

/// Saves under a name alone, which puts the scene beside its art.
fn save_as(window: &mut Window, name: &str) -> PathBuf {
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(name.as_ref());
    window.path(&format!("{name}.ron"))
}

/// The colour that the window shows at a point of the canvas.
fn shown(window: &mut Window, x: f32, y: f32) -> [u8; 4] {
    let pixel = window.at(Vec3::new(x, y, 0.0)) * window.harness.ctx.pixels_per_point();
    window.harness.render().unwrap()[(pixel.x as u32, pixel.y as u32)].0
}

fn origin(window: &Window, name: &str) -> Vec3 {
    window.editor().world().world_from_local(window.key(name)).translation.into()
}

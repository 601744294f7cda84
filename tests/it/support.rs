//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use image::RgbaImage;
use multiplane::assets::Assets;
use multiplane::format;
use multiplane::render::{Gpu, Renderer};
use multiplane::scene::{NodeKey, Scene};
use multiplane::world::World;

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path among the third-party reference files, which are not part of the repository.
pub fn reference(path: &str) -> PathBuf {
    let folder = std::env::var_os("MULTIPLANE_REFERENCE").map_or(repository("../shared/reference"), PathBuf::from);
    assert!(folder.is_dir(), "no reference files at {}", folder.display());
    folder.join(path)
}

pub fn read_json(path: &Path) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// A scene from the inside of its `Scene(version: 1, ..)`. Paths start from the repository's `assets`.
pub fn scene(fields: &str) -> Scene {
    format::from_text(&format!("Scene(version: 1, {fields})"), &repository("assets")).unwrap()
}

/// The node with this id, or else this name.
pub fn key(scene: &Scene, name: &str) -> NodeKey {
    let by_name = || scene.keys().find(|&key| scene[key].name == name);
    scene.key_of(&name.into()).or_else(by_name).unwrap_or_else(|| panic!("no node is called {name}"))
}

/// One device for all tests. With no adapter they fail.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());
    &GPU
}

/// The canvas as `multiplane render` writes it.
pub fn render(scene: &Scene) -> RgbaImage {
    let world = World::settled(scene, &mut Assets::default(), 0.0);
    Renderer::new(gpu()).picture(&world, scene.settings().canvas).unwrap()
}

/// The real binary, with no display.
pub fn multiplane() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_multiplane"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

//! A scene file loaded with all its assets, as most commands begin.

use std::error::Error;
use std::path::{Path, PathBuf};

use super::Outcome;
use crate::assets::Assets;
use crate::format;
use crate::render::{Gpu, Renderer};
use crate::scene::{NodeKey, Scene};
use crate::world::World;

/// The arguments that name a scene at one moment.
#[derive(clap::Args)]
pub(super) struct SceneAt {
    /// The scene file
    pub scene: PathBuf,
    /// Seconds into the scene's spin, orbit and flipbooks
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = seconds, allow_negative_numbers = true)]
    pub time: f64,
}

pub(super) fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds: &f64| seconds.is_finite()).ok_or("give a number of seconds, such as 1.5")
}

pub(super) struct Stage {
    pub path: PathBuf,
    pub scene: Scene,
    pub world: World,
}

impl SceneAt {
    pub(super) fn load(&self) -> Result<Stage, Box<dyn Error>> {
        Ok(Stage::new(&self.scene, format::load(&self.scene)?, &mut Assets::default(), self.time))
    }

    /// Fails unless everything in the scene can be drawn as it asks.
    pub(super) fn load_for_drawing(&self) -> Result<(Stage, Renderer, Assets), Box<dyn Error>> {
        // Starting a driver takes as long as reading a large scene, so both go at once.
        let (renderer, scene) = std::thread::scope(|scope| {
            let scene = scope.spawn(|| format::load(&self.scene));
            (Gpu::headless().map(|gpu| Renderer::new(&gpu)), scene.join())
        });
        let (scene, renderer) = (scene.map_err(|_| "the scene could not be read")??, renderer?);
        let mut assets = Assets::new(renderer.gpu().max_texture_side());
        let stage = Stage::new(&self.scene, scene, &mut assets, self.time);
        stage.report(crate::world::Problem::spoils_the_picture)?;
        Ok((stage, renderer, assets))
    }
}

impl Stage {
    pub(super) fn new(path: &Path, scene: Scene, assets: &mut Assets, seconds: f64) -> Self {
        Self { path: path.to_owned(), world: World::settled(&scene, assets, seconds), scene }
    }

    /// Tells of every problem, a line each, and fails if any `is_fatal`.
    pub(super) fn report(&self, is_fatal: impl Fn(&crate::world::Problem) -> bool) -> Outcome {
        let line = |(key, problem)| {
            let node: &crate::scene::Node = &self.scene[key];
            let name = if node.name.is_empty() { String::new() } else { format!(" ({})", node.name.escape_debug()) };
            format!("{}: node {:?}{name}: {problem}", self.path.display(), node.id.0)
        };
        let lines = self.world.problems().map(line).collect::<Vec<_>>().join("\n");
        if self.world.problems().any(|(_, problem)| is_fatal(problem)) {
            return Err(lines.into());
        }
        if !lines.is_empty() {
            eprintln!("{lines}");
        }
        Ok(())
    }
}

/// The node with this id, or else the only one with this name.
pub(super) fn find_node(scene: &Scene, wanted: &str) -> Result<NodeKey, String> {
    const LISTED: usize = 8;
    if let Some(key) = scene.key_of(&wanted.into()) {
        return Ok(key);
    }
    match scene.keys().filter(|&key| scene[key].name == wanted).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => {
            let likeness =
                |label: &str| (strsim::jaro_winkler(&label.to_lowercase(), &wanted.to_lowercase()) * 100.0) as u8;
            let nearest = scene.keys().map(|key| scene[key].label()).max_by_key(|label| likeness(label));
            let hint = nearest.filter(|label| likeness(label) > 80).map(|label| format!("; did you mean {label:?}?"));
            Err(format!("no node has the id or name {wanted:?}{}", hint.unwrap_or_default()))
        }
        ref several => {
            let ids: Vec<_> = several.iter().take(LISTED).map(|&key| format!("{:?}", scene[key].id.0)).collect();
            let more = if several.len() > LISTED { ", …" } else { "" };
            Err(format!("{} nodes are called {wanted:?}; give an id: {}{more}", several.len(), ids.join(", ")))
        }
    }
}

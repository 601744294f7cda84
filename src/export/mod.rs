//! Pictures made from a scene, and copies of it that stand on their own.

mod collect;
mod encode;
mod error;
mod sources;
mod staging;
mod subject;
mod thumbnail;
mod timing;

use std::path::{Path, PathBuf};

use glam::UVec2;

pub use collect::collect;
pub use encode::Format;
pub use error::ExportError;
pub use sources::Sources;
pub use thumbnail::Thumbnail;
pub use timing::Timing;

use crate::assets::{Assets, Loading};
use crate::render::{Gpu, Renderer, Target, finish_picture};
use crate::scene::{NodeKey, Scene};
use staging::Staging;

/// What to export, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub format: Format,
    /// The time of the first frame, in seconds.
    pub start: f64,
    /// The time that is no longer shown; once through the longest animation if left out.
    pub end: Option<f64>,
    /// Enough to catch every frame if left out.
    pub fps: Option<f64>,
    /// These nodes and their children alone, cropped to fit; the whole canvas if there are none.
    pub only: Vec<NodeKey>,
    /// Leaves the scene's background out.
    pub transparent: bool,
    pub scale: f32,
    /// Files besides the one that is named may be replaced, though never the scene's own.
    pub replace: bool,
}

/// What an export wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exported {
    /// The file to open: of a sequence, the first.
    pub file: PathBuf,
    pub frames: usize,
    pub size: UVec2,
}

impl std::fmt::Display for Exported {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { file, frames, size: UVec2 { x, y } } = self;
        let plural = if *frames == 1 { "" } else { "s" };
        write!(f, "Exported {}: {frames} frame{plural} of {x} x {y}", file.display())
    }
}

impl Export {
    /// The whole canvas, from time zero.
    pub fn new(format: Format) -> Self {
        let (start, end, fps, scale) = (0.0, None, None, 1.0);
        Self { format, start, end, fps, only: Vec::new(), transparent: false, scale, replace: false }
    }

    /// Writes every file, or none. `scene_file` is where the scene is saved, if it is.
    pub fn run(
        &self,
        scene: &Scene,
        scene_file: Option<&Path>,
        output: &Path,
        gpu: &Gpu,
        loading: &Loading,
    ) -> Result<Exported, ExportError> {
        let mut assets = Assets::new(gpu.max_texture_side());
        let whole_world = sources::load(scene, &mut assets, loading)?;
        let sources = Sources::of(scene, scene_file, &assets);
        let alone = subject::isolate(scene, &self.only, self.transparent)?;
        let (scene, mut world) = match &alone {
            Some(alone) => (alone, sources::load(alone, &mut assets, loading)?),
            None => (scene, whole_world),
        };
        sources::require_whole(scene, &world)?;

        let timing = self.timing(Timing::natural(scene, scene.keys(), &mut assets))?;
        let area = match self.only.is_empty() {
            true => [glam::Vec2::ZERO, scene.settings().canvas.as_vec2()],
            false => subject::area(scene, &mut world, &mut assets, timing, loading)?,
        };
        let view = subject::view(scene.settings(), area, self.scale);
        let mut target = Target::new(gpu, view.size)?;
        self.format.allow(timing, view.size, gpu.max_texture_side())?;

        let files = self.format.files(output, timing.frames());
        let leftovers = self.format.leftovers(output, timing.frames());
        sources.protect(files.iter().chain(&leftovers))?;
        let in_the_way = files.iter().chain(&leftovers).filter(|file| *file != output && file.exists());
        if let Some(files) = Some(Vec::from_iter(in_the_way.cloned())).filter(|it| !it.is_empty() && !self.replace) {
            return Err(ExportError::InTheWay(files));
        }

        let staging = Staging::beside(output)?;
        let staged: Vec<PathBuf> = files.iter().map(|file| staging.stand_in_for(file)).collect::<Result<_, _>>()?;
        let mut renderer = Renderer::new(gpu);
        let frames = (0..timing.frames()).map(|frame| {
            loading.advance(frame as f32 / timing.frames() as f32)?;
            world.settle(scene, &mut assets, timing.time_of(frame));
            sources::require_whole(scene, &world)?;
            renderer.draw(&world, &view, &mut target)?;
            Ok(finish_picture(target.read()?, scene.settings()))
        });
        self.format.write(&staged, timing, view.size, frames).map_err(|error| error.about(output))?;
        loading.advance(1.0)?;
        staging.replace(&files, &leftovers)?;
        let file = files.iter().find(|file| *file == output).unwrap_or(&files[0]).clone();
        Ok(Exported { file, frames: timing.frames(), size: view.size })
    }

    fn timing(&self, natural: Timing) -> Result<Timing, ExportError> {
        let (start, fps) = (self.start, self.fps.unwrap_or(natural.fps));
        let timing = match self.format {
            Format::Picture => Timing { start, end: start + 1.0, fps: 1.0 },
            _ => Timing { start, end: self.end.unwrap_or(start + natural.end), fps },
        };
        timing.check()?;
        Ok(timing)
    }
}

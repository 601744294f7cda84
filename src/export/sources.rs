//! The files that a scene is made from: loading them, and keeping them from harm.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use foldhash::HashSet;

use super::ExportError;
use crate::assets::sheet::group_sequences;
use crate::assets::{Assets, Loading};
use crate::format::asset_path;
use crate::scene::{AssetPath, Changes, NodeKey, Scene};
use crate::world::{Moment, Problem, World};

/// Like [`World::settled`], but it can be cancelled.
pub(super) fn load(scene: &Scene, assets: &mut Assets, loading: &Loading) -> Result<World, ExportError> {
    let mut world = World::default();
    loop {
        world.update(scene, &Changes::default(), assets, Moment::default());
        loading.advance(0.0).inspect_err(|_| assets.cancel())?;
        if assets.loading().len() == 0 {
            return Ok(world);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Fails if anything would be drawn as a placeholder, or with a part missing.
pub(super) fn require_whole(scene: &Scene, world: &World) -> Result<(), ExportError> {
    const MAX_LINES: usize = 20;
    let line = |(key, problem): (NodeKey, &Problem)| format!("node {:?}: {problem}", scene[key].label());
    let problems = world.problems().filter(|(_, problem)| Problem::spoils_the_picture(problem));
    let lines: Vec<String> = problems.take(MAX_LINES).map(line).collect();
    if lines.is_empty() { Ok(()) } else { Err(ExportError::Refused(lines.join("\n"))) }
}

pub(super) fn named_by(scene: &Scene) -> BTreeSet<&AssetPath> {
    let unique: HashSet<_> = scene.keys().flat_map(|key| scene[key].content.paths()).collect();
    unique.into_iter().collect()
}

/// What an export must never write over.
pub struct Sources {
    files: HashSet<PathBuf>,
    /// One file of each run of numbered files.
    sequences: BTreeSet<AssetPath>,
}

impl Sources {
    pub fn of(scene: &Scene, scene_file: Option<&Path>, assets: &Assets) -> Self {
        let files = assets.files().map(PathBuf::as_path).chain(scene_file);
        let sprites = scene.keys().filter_map(|key| scene[key].content.sprite());
        let sequences: BTreeSet<_> = sprites.filter(|it| it.sequence).map(|sprite| sprite.image.as_path()).collect();
        Self {
            files: files.filter_map(|file| dunce::canonicalize(file).ok()).collect(),
            sequences: sequences.into_iter().map(asset_path).collect(),
        }
    }

    pub fn protect(&self, outputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), ExportError> {
        for output in outputs {
            let output = output.as_ref();
            let refuse =
                |why: &str| Err(ExportError::Refused(format!("{} {why}; choose another name", output.display())));
            if dunce::canonicalize(output).is_ok_and(|file| self.files.contains(&file)) {
                return refuse("is one of the scene's own files");
            }
            let real = asset_path(output);
            let joins = |run: &AssetPath| group_sequences(&[run, &real].map(|it| it.as_path().into())).len() == 1;
            if self.sequences.iter().any(joins) {
                return refuse("would become a frame of one of the scene's sequences");
            }
        }
        Ok(())
    }
}

use std::path::PathBuf;

use super::stage::Stage;
use super::{Outcome, for_each_scene};
use crate::assets::Assets;
use crate::format;

/// Report what is wrong with scenes, and with the files that they use
#[derive(clap::Args)]
pub(super) struct Check {
    /// The scene files
    #[arg(required = true)]
    scenes: Vec<PathBuf>,
}

impl Check {
    pub(super) fn run(self) -> Outcome {
        // Scenes of one game share most of their art.
        let mut assets = Assets::default();
        for_each_scene(&self.scenes, |path| {
            let stage = Stage::new(path, format::load(path)?, &mut assets, 0.0);
            assets.trim(&stage.scene);
            stage.report(|_| true)
        })
    }
}

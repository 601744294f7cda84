use std::path::PathBuf;

use super::Outcome;
use crate::assets::Loading;
use crate::{export, format};

/// Copy a scene and every file that it needs into one folder
#[derive(clap::Args)]
pub(super) struct Collect {
    /// The scene file
    scene: PathBuf,
    /// The folder to fill, which must be new or empty
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

impl Collect {
    pub(super) fn run(self) -> Outcome {
        let (scene, home) = (format::load(&self.scene)?, format::folder_of(&self.scene));
        let name = self.scene.file_stem().unwrap_or_default().to_string_lossy();
        let copy = export::collect(&scene, &name, Some(&home), &self.output, &Loading::default())
            .map_err(|error| format!("{}: not collected: {error}", self.scene.display()))?;
        eprintln!("Collected {}", copy.display());
        Ok(())
    }
}

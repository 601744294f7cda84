use std::path::PathBuf;

use super::{Outcome, for_each_scene};
use crate::format::{self, Stored, UNWATCHED};

/// Rewrite scenes as the editor saves them
#[derive(clap::Args)]
pub(super) struct Fmt {
    /// The scene files
    #[arg(required = true)]
    scenes: Vec<PathBuf>,
    /// Change nothing, and fail if any scene would change
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub(super) fn run(self) -> Outcome {
        for_each_scene(&self.scenes, |path| {
            let stored = Stored::read(path)?;
            let text = format::text_for(&stored.scene(UNWATCHED)?, path, UNWATCHED)?;
            if stored.is(&text) {
                Ok(())
            } else if self.check {
                Err(format!("{}: not as the editor would save it; run `multiplane fmt`", path.display()).into())
            } else {
                Ok(format::save_over(&text, path, Some(stored.fingerprint())).map(drop)?)
            }
        })
    }
}

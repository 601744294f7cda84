use std::path::PathBuf;

use super::{Outcome, for_each_scene};
use crate::format;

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
            let scene = format::load(path)?;
            let text = format::to_text(&scene, &format::folder_of(path)).map_err(|error| error.in_file(path))?;
            if std::fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) {
                Ok(())
            } else if self.check {
                Err(format!("{}: not as the editor would save it; run `multiplane fmt`", path.display()).into())
            } else {
                Ok(format::save_text(&text, path)?)
            }
        })
    }
}

use std::path::PathBuf;

use glam::UVec2;

use super::Outcome;
use super::stage::SceneAt;
use crate::format::save_png;

/// Draw a scene's canvas into a PNG file
#[derive(clap::Args)]
pub(super) struct Render {
    #[command(flatten)]
    scene: SceneAt,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Scale the same framing to this many pixels, such as 1920x1080
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// Write the target's bytes untouched, with whatever alpha the blends left
    #[arg(long)]
    raw: bool,
}

pub(super) fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or("give a width and a height in pixels, such as 1920x1080")
}

impl Render {
    pub(super) fn run(self) -> Outcome {
        let (stage, mut renderer) = self.scene.load_for_drawing()?;
        let size = self.size.unwrap_or(stage.scene.settings().canvas);
        let picture =
            if self.raw { renderer.raw_picture(&stage.world, size) } else { renderer.picture(&stage.world, size) };
        Ok(save_png(&picture?, &self.output)?)
    }
}

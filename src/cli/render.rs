use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use glam::UVec2;
use image::RgbaImage;

use super::Outcome;
use super::stage::SceneAt;
use crate::assets::{Loading, has_extension, is_asset_file};
use crate::choose::{Difference, clear_hidden_color, load_reference};
use crate::export::Sources;
use crate::format::{real_path, save_png};

/// Draw a scene's canvas into a PNG file, or compare it with one
#[derive(clap::Args)]
pub(super) struct Render {
    #[command(flatten)]
    scene: SceneAt,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png", value_parser = PathBufValueParser::new().try_map(png), required_unless_present = "expect")]
    output: Option<PathBuf>,
    /// Scale the same framing to this many pixels, such as 1920x1080
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// Write the target's bytes untouched, with whatever alpha the blends left
    #[arg(long)]
    raw: bool,
    /// Compare with this picture; if they differ, write a picture of where and exit with 1
    #[arg(long, value_name = "REF.png")]
    expect: Option<PathBuf>,
    /// How far any channel of a pixel may be off, out of 255
    #[arg(long, value_name = "N", default_value_t = 0, requires = "expect")]
    tolerance: u8,
    /// Write the difference here, even on a match [default: OUT.diff.png, or else REF.diff.png]
    #[arg(long, value_name = "DIFF.png", value_parser = PathBufValueParser::new().try_map(png), requires = "expect")]
    diff: Option<PathBuf>,
}

pub(super) fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or("give a width and a height in pixels, such as 1920x1080")
}

/// Any name will do, such as a temporary file's, except one that promises another format.
fn png(path: PathBuf) -> Result<PathBuf, &'static str> {
    let misleads = (is_asset_file(&path) || has_extension(&path, &["ron"])) && !has_extension(&path, &["png", "apng"]);
    if misleads { Err("a PNG file is written, so end its name in .png") } else { Ok(path) }
}

impl Render {
    pub(super) fn run(self) -> Outcome {
        let (stage, mut renderer, assets) = self.scene.load_for_drawing()?;
        let sources = Sources::of(&stage.scene, Some(&stage.path), &assets);
        let size = self.size.unwrap_or(stage.scene.settings().canvas);
        let picture =
            if self.raw { renderer.raw_picture(&stage.world, size) } else { renderer.picture(&stage.world, size) };
        let picture = picture?;
        if let Some(output) = &self.output {
            self.save(&picture, output, &sources)?;
        }
        self.expect.as_ref().map_or(Ok(()), |reference| self.compare(&picture, reference, &sources))
    }

    fn save(&self, picture: &RgbaImage, path: &Path, sources: &Sources) -> Outcome {
        sources.protect([path])?;
        // Writing over the reference would lose it, and make the check one that cannot fail.
        if self.expect.as_ref().is_some_and(|reference| real_path(reference) == real_path(path)) {
            return Err(format!("{}: is the reference, so it is not written over", path.display()).into());
        }
        Ok(save_png(picture, path)?)
    }

    fn compare(&self, picture: &RgbaImage, path: &Path, sources: &Sources) -> Outcome {
        let mut reference = load_reference(path, &Loading::default())?;
        if !self.raw {
            clear_hidden_color(&mut reference);
        }
        let (name, tolerance) = (path.display(), self.tolerance);
        let difference =
            Difference::between(picture, &reference, tolerance).map_err(|sizes| format!("{name}: {sizes}"))?;
        let Difference { largest, worst, differing, .. } = difference;
        let marked =
            self.diff.clone().unwrap_or_else(|| self.output.as_deref().unwrap_or(path).with_extension("diff.png"));
        let saved = if differing > 0 || self.diff.is_some() {
            self.save(&difference.picture, &marked, sources)
        } else {
            Ok(())
        };
        if differing == 0 {
            eprintln!("{name}: matches; the largest error is {largest}");
            return saved;
        }
        let (total, share) = (picture.len() / 4, difference.share());
        let whereabouts =
            saved.map_or_else(|error| error.to_string(), |()| format!("{} shows where", marked.display()));
        Err(format!(
            "{name}: {differing} of {total} pixels ({share}) differ by more than {tolerance}; \
             the largest error is {largest}, at {}, {}\n{whereabouts}",
            worst.x, worst.y
        )
        .into())
    }
}

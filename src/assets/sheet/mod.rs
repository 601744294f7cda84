//! Whatever a sprite can show, as a list of frames. A plain picture is a sheet of one.

mod aseprite;
mod atlas;
mod frame_list;
mod gutters;
mod intake;
mod playlist;
mod sequence;
mod tags;

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::Vec2;
use smol_str::SmolStr;

use super::picture::{self, PictureFile};
use super::{AssetError, Loading, Picture, TexelRect, has_extension};
use crate::scene::{AlphaMode, AssetPath, Play, Sprite};
use intake::Intake;
use playlist::Timeline;

pub use frame_list::FrameList;
pub use gutters::guess_grid;
pub use playlist::Playlist;
pub use sequence::{group_sequences, is_in_sequence, whole_sequences};

/// All that decides what a sheet holds once it is loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SheetSource {
    pub path: AssetPath,
    /// The frames are the whole run of numbered files that `path` is in.
    pub sequence: bool,
    /// Edge colours are spread under the transparent texels.
    pub bleed: bool,
}

impl SheetSource {
    /// The file just as it is.
    pub fn plain(path: AssetPath) -> Self {
        Self { path, sequence: false, bleed: false }
    }

    pub fn of(sprite: &Sprite) -> Self {
        Self { path: sprite.image.clone(), sequence: sprite.sequence, bleed: sprite.alpha == AlphaMode::BleedOnLoad }
    }
}

/// One upright, untrimmed picture of a sheet.
#[derive(Clone, Debug)]
pub struct Frame {
    pub name: SmolStr,
    pub picture: Arc<Picture>,
    /// The frame's part of `picture`.
    pub rect: TexelRect,
    pub milliseconds: u32,
    /// The atlas's anchor for this frame; (0, 0) is bottom left.
    pub pivot: Option<Vec2>,
}

impl Frame {
    /// How long a frame lasts if its file does not say.
    pub const DEFAULT_MILLISECONDS: u32 = 100;

    /// All of a picture, named by its number. No time at all stands for the default, as it does in a GIF.
    fn whole(number: usize, picture: Arc<Picture>, milliseconds: u32) -> Self {
        let milliseconds = if milliseconds == 0 { Self::DEFAULT_MILLISECONDS } else { milliseconds };
        Self { name: smol_str::format_smolstr!("{number}"), rect: picture.whole(), picture, milliseconds, pivot: None }
    }

    /// Narrows the frame to a sprite's region. The pivot stays on its texel.
    pub fn cropped(mut self, region: [u16; 4]) -> Result<Self, String> {
        let [left, top, width, height] = region.map(u32::from);
        let part = TexelRect { corner: (left, top).into(), size: (width, height).into() };
        let whole = self.rect.size;
        if part.size.min_element() == 0 || !part.fits_in(whole) {
            let (x, y) = whole.into();
            return Err(format!("the region of {width} x {height} at ({left}, {top}) is outside the {x} x {y} frame"));
        }
        let bottom_left = Vec2::new(left as f32, (whole.y - top - height) as f32);
        self.pivot = self.pivot.map(|pivot| (pivot * whole.as_vec2() - bottom_left) / part.size.as_vec2());
        self.rect = TexelRect { corner: self.rect.corner + part.corner, size: part.size };
        Ok(self)
    }
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    pub name: SmolStr,
    /// Into [`Sheet::frames`], in playing order.
    pub frames: Vec<usize>,
}

/// Frames and clips, indexed for playing. It does not change once made.
#[derive(Debug)]
pub struct Sheet {
    /// Never empty.
    pub frames: Vec<Frame>,
    pub clips: Vec<Clip>,
    frame_numbers: HashMap<SmolStr, usize>,
    clip_numbers: HashMap<SmolStr, usize>,
    timeline: Timeline,
    clip_timelines: Vec<Timeline>,
}

impl Sheet {
    pub const EXTENSIONS: [&str; 11] =
        ["png", "jpg", "jpeg", "tga", "bmp", "dds", "gif", "webp", "aseprite", "ase", "json"];
    pub const MAX_FRAMES: usize = 16_384;
    /// For all its decoded pictures together; one picture of the largest size just fits.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// There must be a frame, and each clip must hold some of them.
    fn new(frames: Vec<Frame>, clips: Vec<Clip>) -> Self {
        // Backwards, so that the first of two with one name is the one found.
        let frame_numbers =
            frames.iter().enumerate().rev().map(|(number, frame)| (frame.name.clone(), number)).collect();
        let clip_numbers = clips.iter().enumerate().rev().map(|(number, clip)| (clip.name.clone(), number)).collect();
        let timeline = Timeline::new(frames.iter());
        let clip_timelines =
            clips.iter().map(|clip| Timeline::new(clip.frames.iter().map(|&number| &frames[number]))).collect();
        Self { frames, clips, frame_numbers, clip_numbers, timeline, clip_timelines }
    }

    /// A sheet whose one frame is all of `picture`.
    pub fn of_picture(picture: Arc<Picture>) -> Self {
        Self::new(vec![Frame::whole(0, picture, Frame::DEFAULT_MILLISECONDS)], Vec::new())
    }

    /// Reads a picture, an animation or an atlas.
    pub fn load(source: &SheetSource, loading: &Loading) -> Result<Self, AssetError> {
        let path = source.path.as_path();
        let intake = Intake::new(loading, source.bleed);
        let sheet = picture::contain_panics(|| {
            if has_extension(path, &["json"]) {
                atlas::load(path, &intake)
            } else if has_extension(path, &["aseprite", "ase"]) {
                aseprite::load(&loading.read(path)?, &intake)
            } else if source.sequence {
                sequence::load(path, &intake)
            } else {
                Self::load_picture(path, &intake)
            }
        })?;
        loading.advance(1.0)?;
        Ok(sheet)
    }

    fn load_picture(path: &Path, intake: &Intake) -> Result<Self, AssetError> {
        let bytes = intake.loading.read(path)?;
        let file = PictureFile::open(&bytes, path, intake.loading)?.with_progress(0.95);
        let (count, size) = file.extent()?;
        if count == 1 {
            return Ok(Self::of_picture(intake.keep(file.first_frame()?)));
        }
        intake.allow_frames(count)?;
        intake.reserve(size, count)?;
        let mut frames = Vec::with_capacity(count);
        for frame in file.frames()?.take(count) {
            let (pixels, milliseconds) = frame?;
            intake.advance(frames.len(), count)?;
            frames.push(Frame::whole(frames.len(), intake.keep(pixels), milliseconds));
        }
        if frames.len() < count {
            return Err(AssetError::Damaged(format!("it holds {} of its {count} frames", frames.len())));
        }
        Ok(Self::new(frames, Vec::new()))
    }

    /// The frame that `sprite` shows at a time, with its grid and region applied, or why there is none.
    ///
    /// It takes time logarithmic in the number of frames at most, and allocates only to explain an error.
    pub fn frame_for(&self, sprite: &Sprite, seconds: f64) -> Result<Frame, String> {
        let playlist = self.playlist(sprite)?;
        let frame = playlist.frame(playlist.step_at(seconds));
        match sprite.region {
            Some(region) => frame.cropped(region),
            None => Ok(frame),
        }
    }

    /// Every frame that `sprite` could show: the cells of its grid if it has one, else the sheet's frames.
    pub fn frame_list(&self, sprite: &Sprite) -> Result<FrameList<'_>, String> {
        FrameList::new(self, sprite.grid.as_deref())
    }

    /// What `sprite` runs through, and when. One that does not play stands still among all its frames.
    pub fn playlist<'a>(&'a self, sprite: &'a Sprite) -> Result<Playlist<'a>, String> {
        Playlist::new(self, sprite)
    }

    /// How a new sprite should play it; none for a still picture, or an atlas of unrelated ones.
    pub fn suggested_play(&self) -> Option<Play> {
        if let Some(clip) = self.clips.iter().find(|clip| clip.frames.len() > 1) {
            return Some(Play { clip: Some(clip.name.clone()), ..Play::default() });
        }
        let unnumbered = |frame: &Frame| frame.name.replace(|letter: char| letter.is_ascii_digit(), "");
        let is_one_run = self.frames.iter().all(|frame| unnumbered(frame) == unnumbered(&self.frames[0]));
        (self.frames.len() > 1 && is_one_run && self.has_equal_frames()).then(Play::default)
    }

    pub fn has_equal_frames(&self) -> bool {
        self.frames.iter().all(|frame| frame.rect.size == self.frames[0].rect.size)
    }

    /// The size of its decoded pictures, each counted once.
    pub fn memory_bytes(&self) -> u64 {
        let mut seen = HashSet::default();
        let pictures = self.frames.iter().map(|frame| &frame.picture).filter(|picture| seen.insert(picture.id()));
        pictures.map(|picture| picture.pixels().len() as u64).sum()
    }
}

/// The one of `names` that is most like `typed`.
fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a SmolStr>) -> Option<&'a SmolStr> {
    // Comparing takes time in the product of the lengths.
    let start = |name: &str| name.chars().take(100).flat_map(char::to_lowercase).collect::<String>();
    let typed = start(typed);
    names.min_by_key(|name| strsim::osa_distance(&typed, &start(name)))
}

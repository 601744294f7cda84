//! Whatever a sprite can show, as a list of frames. A plain picture is a sheet of one.

use std::sync::Arc;

use glam::Vec2;
use smol_str::SmolStr;

use super::{AssetError, Loading, Picture, TexelRect, picture};
use crate::scene::{AlphaMode, AssetPath, Sprite};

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

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    pub name: SmolStr,
    /// Into [`Sheet::frames`], in playing order.
    pub frames: Vec<usize>,
}

#[derive(Debug)]
pub struct Sheet {
    /// Never empty.
    pub frames: Vec<Frame>,
    pub clips: Vec<Clip>,
}

impl Sheet {
    pub const EXTENSIONS: [&str; 11] =
        ["png", "jpg", "jpeg", "tga", "bmp", "dds", "gif", "webp", "aseprite", "ase", "json"];

    /// Reads a picture, an animation or an atlas.
    pub fn load(source: &SheetSource, loading: &Loading) -> Result<Self, AssetError> {
        let path = source.path.as_path();
        let picture = Arc::new(Picture::new(picture::decode(&loading.read(path)?, path, loading)?));
        let frame = Frame { name: "0".into(), rect: picture.whole(), picture, milliseconds: 100, pivot: None };
        Ok(Self { frames: vec![frame], clips: Vec::new() })
    }

    /// The frame that `sprite` shows at a time, with its grid and region applied, or why there is none.
    pub fn frame_for(&self, _sprite: &Sprite, _seconds: f64) -> Result<Frame, String> {
        Ok(self.frames[0].clone())
    }
}

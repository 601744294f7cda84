//! What every source of frames goes through: the sheet's limits, progress and bleeding.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::UVec2;
use image::RgbaImage;

use super::Sheet;
use crate::assets::picture::{PictureFile, bleed_edges};
use crate::assets::{AssetError, Loading, Picture};

/// One sheet's load. Threads may share it.
pub struct Intake<'a> {
    pub loading: &'a Loading,
    pub bleed: bool,
    reserved_bytes: AtomicU64,
}

impl<'a> Intake<'a> {
    pub fn new(loading: &'a Loading, bleed: bool) -> Self {
        Self { loading, bleed, reserved_bytes: AtomicU64::new(0) }
    }

    pub fn allow_frames(&self, count: usize) -> Result<(), AssetError> {
        let limit = Sheet::MAX_FRAMES;
        match count {
            0 => Err(AssetError::damaged("it has no frames")),
            _ if count > limit => {
                Err(AssetError::TooLarge(format!("it has {count} frames, over the limit of {limit}")))
            }
            _ => Ok(()),
        }
    }

    /// To be asked before memory is spent on `count` pictures of `size`.
    pub fn reserve(&self, size: UVec2, count: usize) -> Result<(), AssetError> {
        self.loading.allow_picture(size)?;
        let bytes = 4 * size.as_u64vec2().element_product() * count as u64;
        if self.reserved_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes > Sheet::MAX_BYTES {
            return Err(AssetError::TooLarge("the frames are over the limit of 1 GiB once decoded".into()));
        }
        Ok(())
    }

    pub fn advance(&self, done: usize, total: usize) -> Result<(), AssetError> {
        self.loading.advance(done as f32 / total as f32)
    }

    /// Decodes one of the files that a sheet is made of.
    pub fn decode_part(&self, path: &Path) -> Result<RgbaImage, AssetError> {
        self.open_part(path, |file| file.first_frame())
    }

    /// Fails if the files together are past the limit, without decoding any.
    pub fn allow_parts(&self, paths: &[PathBuf]) -> Result<(), AssetError> {
        let rehearsal = Self::new(self.loading, self.bleed);
        paths.iter().try_for_each(|path| rehearsal.open_part(path, |_| self.loading.advance(0.0)))
    }

    /// Errors name the part, as it is not the file that the user chose.
    fn open_part<T>(
        &self,
        path: &Path,
        then: impl FnOnce(&PictureFile) -> Result<T, AssetError>,
    ) -> Result<T, AssetError> {
        let open = || {
            let bytes = self.loading.read(path)?;
            let file = PictureFile::open(&bytes, path, self.loading)?;
            self.reserve(file.size()?, 1)?;
            then(&file)
        };
        let name = path.file_name().unwrap_or_default().display();
        open().map_err(|error| match error {
            AssetError::Missing => AssetError::Damaged(format!("its picture {name} is missing")),
            AssetError::Damaged(cause) => AssetError::Damaged(format!("{name}: {cause}")),
            AssetError::TooLarge(cause) => AssetError::TooLarge(format!("{name}: {cause}")),
            AssetError::Cancelled => error,
        })
    }

    /// Makes pixels part of the sheet.
    pub fn keep(&self, mut pixels: RgbaImage) -> Arc<Picture> {
        if self.bleed {
            bleed_edges(&mut pixels);
        }
        Arc::new(Picture::new(pixels))
    }
}

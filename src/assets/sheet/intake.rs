//! What every source of frames goes through: the sheet's limits, progress and bleeding.

use std::path::Path;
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
            return Err(AssetError::TooLarge("its frames are over the limit of 1 GiB once decoded".into()));
        }
        Ok(())
    }

    pub fn advance(&self, done: usize, total: usize) -> Result<(), AssetError> {
        self.loading.advance(done as f32 / total as f32)
    }

    /// Decodes one of the files that a sheet is made of. Errors name it, as it is not the file that the user chose.
    pub fn decode_part(&self, path: &Path) -> Result<RgbaImage, AssetError> {
        let decode = || {
            let bytes = self.loading.read(path)?;
            let file = PictureFile::open(&bytes, path, self.loading)?;
            self.reserve(file.size()?, 1)?;
            file.first_frame()
        };
        let name = path.file_name().unwrap_or_default().display();
        decode().map_err(|error| match error {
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

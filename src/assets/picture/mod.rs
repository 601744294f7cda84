//! Decoded pictures.

mod animation;
mod bleed;
mod dds;
mod decode;
mod shrink;
mod watched;

use std::sync::atomic::{AtomicU64, Ordering};

use glam::UVec2;
use image::RgbaImage;

pub use bleed::bleed_edges;
pub use decode::{EXTENSIONS, decode};
pub(super) use decode::{PictureFile, contain_panics};
pub use shrink::shrink;

/// Tells one decoded picture or model from every other, so that the GPU's copy can be found again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AssetId(u64);

impl AssetId {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A rectangle of texels, from a picture's top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TexelRect {
    pub corner: UVec2,
    pub size: UVec2,
}

impl TexelRect {
    /// Whether all of it lies inside a picture of `size`.
    pub fn fits_in(self, size: UVec2) -> bool {
        self.corner.saturating_add(self.size).cmple(size).all()
    }
}

/// RGBA bytes as the file stores them, top row first. It never changes and is never empty.
#[derive(Debug)]
pub struct Picture {
    id: AssetId,
    pixels: RgbaImage,
    opaque: bool,
}

impl Picture {
    pub fn new(pixels: RgbaImage) -> Self {
        let opaque = pixels.pixels().all(|pixel| pixel[3] == 255);
        Self { id: AssetId::fresh(), pixels, opaque }
    }

    pub fn id(&self) -> AssetId {
        self.id
    }

    pub fn pixels(&self) -> &RgbaImage {
        &self.pixels
    }

    pub fn size(&self) -> UVec2 {
        self.pixels.dimensions().into()
    }

    pub fn whole(&self) -> TexelRect {
        TexelRect { corner: UVec2::ZERO, size: self.size() }
    }

    /// No texel is even partly transparent.
    pub fn is_opaque(&self) -> bool {
        self.opaque
    }
}

//! Picture files into RGBA bytes.

use std::error::Error;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use glam::UVec2;
use image::error::UnsupportedErrorKind;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::dds;
use super::watched::Watched;
use crate::assets::{AssetError, Loading};

/// What the files that [`decode`] reads are usually called.
pub const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "tga", "bmp", "dds", "gif", "webp"];

/// Decodes the first frame of a picture, upright. The bytes say what format it is; `name` only helps with TGA.
///
/// It stops when `loading` is cancelled and leaves its progress alone, as the picture may be one of many.
pub fn decode(bytes: &[u8], name: &Path, loading: &Loading) -> Result<RgbaImage, AssetError> {
    contain_panics(|| PictureFile::open(bytes, name, loading)?.first_frame())
}

/// Turns a decoder's panic into an error, so that no file can take the editor down.
pub fn contain_panics<T>(read: impl FnOnce() -> Result<T, AssetError>) -> Result<T, AssetError> {
    catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(AssetError::damaged("the file is damaged in a way that stopped its decoder")))
}

/// A file in a format that we read, not yet decoded.
pub struct PictureFile<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) format: ImageFormat,
    pub(super) loading: &'a Loading,
    /// How far along the load is once this file is read.
    progress_at_end: f32,
}

impl<'a> PictureFile<'a> {
    pub fn open(bytes: &'a [u8], name: &Path, loading: &'a Loading) -> Result<Self, AssetError> {
        Ok(Self { bytes, format: format_of(bytes, name)?, loading, progress_at_end: 0.0 })
    }

    /// Makes reading this file move the load's progress, up to `fraction`.
    pub fn with_progress(self, fraction: f32) -> Self {
        Self { progress_at_end: fraction, ..self }
    }

    /// The size as stored, from the header alone. Fails past the limit.
    pub fn size(&self) -> Result<UVec2, AssetError> {
        let size = match self.format {
            ImageFormat::Dds => dds::Dds::parse(self.bytes).map_err(|error| self.explain(error))?.size(),
            _ => self.decoder().map_err(|error| self.explain(error))?.dimensions().into(),
        };
        self.loading.allow_picture(size)?;
        Ok(size)
    }

    pub fn first_frame(&self) -> Result<RgbaImage, AssetError> {
        let size = self.size()?;
        let pixels = match self.format {
            ImageFormat::Dds => dds::Dds::parse(self.bytes).and_then(|dds| dds.top_level()),
            _ => self.decode_upright(size),
        };
        self.loading.advance(self.progress_at_end)?;
        pixels.map_err(|error| self.explain(error))
    }

    fn decode_upright(&self, size: UVec2) -> Result<RgbaImage, ImageError> {
        let mut decoder = self.decoder()?;
        decoder.set_limits(working_memory(size))?;
        let orientation = match self.format {
            ImageFormat::Jpeg | ImageFormat::WebP => decoder.orientation()?,
            _ => Orientation::NoTransforms,
        };
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(picture.into_rgba8())
    }

    fn decoder(&self) -> Result<impl ImageDecoder, ImageError> {
        if self.is_cut_off() {
            return Err(ImageError::IoError(ErrorKind::UnexpectedEof.into()));
        }
        ImageReader::with_format(self.reader(), self.format).into_decoder()
    }

    pub(super) fn reader(&self) -> std::io::BufReader<Watched<'a>> {
        Watched::buffered(self.bytes, self.loading, self.progress_at_end)
    }

    /// The JPEG and WebP decoders paint what is missing grey, or blame something else.
    fn is_cut_off(&self) -> bool {
        match self.format {
            ImageFormat::Jpeg => !jpeg_reaches_its_end(self.bytes),
            ImageFormat::WebP => riff_length(self.bytes).is_none_or(|length| length > self.bytes.len()),
            _ => false,
        }
    }

    /// A decoder's error in the user's words.
    pub(super) fn explain(&self, error: ImageError) -> AssetError {
        if let Err(cancelled) = self.loading.advance(0.0) {
            return cancelled;
        }
        let format = format_name(self.format);
        match error {
            error if ran_out_of_bytes(&error) => {
                AssetError::Damaged(format!("the {format} file is cut off; it may still be being written"))
            }
            ImageError::Limits(_) => {
                AssetError::Damaged(format!("the {format} file is damaged: it holds far more than its size calls for"))
            }
            ImageError::Unsupported(error) => AssetError::Damaged(match error.kind() {
                UnsupportedErrorKind::GenericFeature(what) => format!("{format} files with {what} are not supported"),
                _ => format!("this kind of {format} file is not supported"),
            }),
            error => {
                let cause = error.source().map_or(error.to_string(), ToString::to_string);
                AssetError::Damaged(format!("the {format} file is damaged: {}", cause.trim()))
            }
        }
    }
}

fn ran_out_of_bytes(error: &ImageError) -> bool {
    match error {
        ImageError::IoError(error) => error.kind() == ErrorKind::UnexpectedEof,
        _ => matches!(error.source().and_then(|cause| cause.downcast_ref()), Some(gif::DecodingError::UnexpectedEof)),
    }
}

/// What a decoder may allocate: a canvas, a frame and their mix. The crate's default is less than one large picture.
pub(super) fn working_memory(size: UVec2) -> Limits {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(3 * 4 * size.as_u64vec2().element_product() + (64 << 20));
    limits
}

/// The length of the RIFF chunk that `bytes` starts with, its header included.
pub(super) fn riff_length(bytes: &[u8]) -> Option<usize> {
    (u32::from_le_bytes(*bytes.get(4..)?.first_chunk()?) as usize).checked_add(8)
}

fn format_of(bytes: &[u8], name: &Path) -> Result<ImageFormat, AssetError> {
    use ImageFormat::{Bmp, Dds, Gif, Jpeg, Png, Tga, WebP};
    let what = match image::guess_format(bytes) {
        Ok(format @ (Png | Jpeg | Bmp | Dds | Gif | WebP)) => return Ok(format),
        _ if bytes.is_empty() => return Err(AssetError::damaged("the file is empty")),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            return Err(AssetError::damaged("it is a Git LFS pointer, not the picture; run `git lfs pull`"));
        }
        // TGA has no signature.
        _ if ImageFormat::from_path(name).is_ok_and(|format| format == Tga) => return Ok(Tga),
        _ if bytes.starts_with(b"8BPS") => "Photoshop files are not supported".to_owned(),
        Ok(other) => format!("{} files are not supported", format_name(other)),
        Err(_) => "it is not a picture in a known format".to_owned(),
    };
    Err(AssetError::Damaged(format!("{what}; use PNG, JPEG, TGA, BMP, DDS, GIF or WebP")))
}

fn format_name(format: ImageFormat) -> String {
    if format == ImageFormat::WebP { "WebP".into() } else { format!("{format:?}").to_uppercase() }
}

/// Whether an end marker follows the first scan. Segments before it are stepped over, as a thumbnail has its own.
fn jpeg_reaches_its_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        let skip = match *rest {
            [] => return false,
            [0xFF, START_OF_SCAN, ..] => return memchr::memmem::find(rest, &[0xFF, 0xD9]).is_some(),
            [0xFF, 0xC0..=0xFE, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1,
        };
        rest = rest.get(skip..).unwrap_or_default();
    }
}

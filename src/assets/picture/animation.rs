//! Every frame of a GIF, an APNG or a WebP.

use std::io::Cursor;
use std::time::Duration;

use glam::UVec2;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::error::DecodingError;
use image::{AnimationDecoder, Frames, ImageDecoder, ImageError, ImageFormat, RgbaImage};

use super::decode::{PictureFile, riff_length, working_memory};
use crate::assets::AssetError;

impl PictureFile<'_> {
    /// How many frames the file holds and how large they get, found without decoding any.
    pub fn extent(&self) -> Result<(usize, UVec2), AssetError> {
        let size = self.size()?;
        let (frames, size) = match self.format {
            ImageFormat::Gif => gif_extent(self.bytes, size).map_err(|error| self.explain(gif_error(error)))?,
            ImageFormat::Png => (apng_frame_count(self.bytes), size),
            ImageFormat::WebP => (webp_frame_count(self.bytes), size),
            _ => (1, size),
        };
        Ok((frames.max(1), size))
    }

    /// Each frame of an animation, composited, with its milliseconds.
    pub fn frames(&self) -> Result<impl Iterator<Item = Result<(RgbaImage, u32), AssetError>>, AssetError> {
        let frames = self.animation(self.size()?).map_err(|error| self.explain(error))?;
        Ok(frames.map(|frame| {
            let frame = frame.map_err(|error| self.explain(error))?;
            let milliseconds = (Duration::from(frame.delay()).as_secs_f64() * 1000.0).round() as u32;
            Ok((frame.into_buffer(), milliseconds))
        }))
    }

    fn animation(&self, size: UVec2) -> Result<Frames<'_>, ImageError> {
        Ok(match self.format {
            ImageFormat::Png => PngDecoder::with_limits(self.reader(), working_memory(size))?.apng()?.into_frames(),
            ImageFormat::WebP => {
                let mut decoder = WebPDecoder::new(self.reader())?;
                // The file's own background colour is only a hint, and browsers ignore it.
                decoder.set_background_color([0; 4].into())?;
                decoder.into_frames()
            }
            _ => {
                let mut decoder = GifDecoder::new(self.reader())?;
                decoder.set_limits(working_memory(size))?;
                decoder.into_frames()
            }
        })
    }
}

/// A GIF's frames may be larger than its canvas, and cost as much to decode as if they showed.
fn gif_extent(bytes: &[u8], canvas: UVec2) -> Result<(usize, UVec2), gif::DecodingError> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes)?;
    let (mut frames, mut size) = (0, canvas);
    while let Some(frame) = decoder.next_frame_info()? {
        frames += 1;
        size = size.max(UVec2::new(frame.width.into(), frame.height.into()));
    }
    Ok((frames, size))
}

fn gif_error(error: gif::DecodingError) -> ImageError {
    ImageError::Decoding(DecodingError::new(ImageFormat::Gif.into(), error))
}

fn apng_frame_count(bytes: &[u8]) -> usize {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok();
    reader.and_then(|reader| reader.info().animation_control).map_or(1, |control| control.num_frames as usize)
}

fn webp_frame_count(bytes: &[u8]) -> usize {
    let chunks = std::iter::successors(bytes.get(12..), |chunk| chunk.get(riff_length(chunk)?.next_multiple_of(2)..));
    chunks.filter(|chunk| chunk.starts_with(b"ANMF")).count()
}

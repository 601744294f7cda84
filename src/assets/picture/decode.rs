//! Picture files into RGBA bytes.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::assets::{AssetError, Loading};

/// Decodes the first frame of a picture, upright. The bytes say what format it is; `name` only helps with TGA.
pub fn decode(bytes: &[u8], name: &Path, loading: &Loading) -> Result<RgbaImage, AssetError> {
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name)).map_err(AssetError::damaged)?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(AssetError::damaged)?;
    loading.allow_picture(decoder.dimensions().into())?;
    let orientation = decoder.orientation().map_err(AssetError::damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(AssetError::damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

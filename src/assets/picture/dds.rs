//! DirectDraw Surface files: the largest mipmap of the first face, layer or slice.

use std::io::ErrorKind;

use glam::UVec2;
use image::error::{DecodingError, UnsupportedError, UnsupportedErrorKind};
use image::{ImageError, ImageFormat, RgbaImage};
use image_dds::Surface;
use image_dds::ddsfile::{self, PixelFormatFlags};
use image_dds::error::SurfaceError;

const HEADER_BYTES: usize = 128;
const DX10_HEADER_BYTES: usize = 20;
/// Where the bits a pixel are, followed by the red, green, blue and alpha masks. `ddsfile` hides some of them.
const BIT_LAYOUT: std::ops::Range<usize> = 88..108;

pub struct Dds<'a> {
    /// Without its data, which would be a copy.
    headers: ddsfile::Dds,
    bit_layout: [u32; 5],
    data: &'a [u8],
}

impl<'a> Dds<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let start = &bytes[..bytes.len().min(HEADER_BYTES + DX10_HEADER_BYTES)];
        let headers = ddsfile::Dds::read(start).map_err(|error| match error {
            ddsfile::Error::Io(error) => ImageError::IoError(error),
            error => damaged(error),
        })?;
        let bit_layout = bytemuck::pod_read_unaligned::<[u32; 5]>(&bytes[BIT_LAYOUT]).map(u32::from_le);
        let data = &bytes[start.len() - headers.data.len()..];
        Ok(Self { headers, bit_layout, data })
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.headers.get_width(), self.headers.get_height())
    }

    pub fn top_level(&self) -> Result<RgbaImage, ImageError> {
        let UVec2 { x: width, y: height } = self.size();
        let image_format = match image_dds::dds_image_format(&self.headers) {
            Ok(format) if self.headers.header.spf.fourcc.is_some() || self.is_plain_rgba(format) => format,
            _ if self.headers.header.spf.fourcc.is_none() => return self.unpack_masked(),
            _ => return Err(unsupported(self.format_name())),
        };
        let surface = Surface { width, height, depth: 1, layers: 1, mipmaps: 1, image_format, data: self.data };
        let decoded = surface.decode_rgba8().map_err(|error| match error {
            SurfaceError::NotEnoughData { .. } => ImageError::IoError(ErrorKind::UnexpectedEof.into()),
            error => damaged(error),
        })?;
        decoded.into_image().map_err(damaged)
    }

    /// The common layouts, which the library copies faster than masks can be applied.
    fn is_plain_rgba(&self, format: image_dds::ImageFormat) -> bool {
        matches!(format, image_dds::ImageFormat::Rgba8Unorm | image_dds::ImageFormat::Bgra8Unorm)
            && self.headers.header.spf.a_bit_mask.is_some()
    }

    fn format_name(&self) -> String {
        match (&self.headers.header10, &self.headers.header.spf.fourcc) {
            (Some(header), _) => format!("{:?}", header.dxgi_format),
            (None, code) => code.as_ref().map_or(0, |code| code.0).to_le_bytes().escape_ascii().to_string(),
        }
    }

    /// Direct3D 9's uncompressed formats, such as X8R8G8B8, R5G6B5, A8L8 and A8, most of which the library lacks.
    fn unpack_masked(&self) -> Result<RgbaImage, ImageError> {
        let [bits, red, green, blue, alpha] = self.bit_layout;
        let flags = self.headers.header.spf.flags;
        let known = PixelFormatFlags::RGB | PixelFormatFlags::LUMINANCE | PixelFormatFlags::ALPHA;
        if !matches!(bits, 8 | 16 | 24 | 32) || !flags.intersects(known) {
            return Err(unsupported(format!("{bits}-bit palette, YUV or bump")));
        }
        let alpha = if self.headers.header.spf.a_bit_mask.is_some() { alpha } else { 0 };
        // Writers disagree on the mask of luminance, but it is always the bits that alpha leaves.
        let luminance = (u32::MAX >> (32 - bits)) & !alpha;
        let [red, green, blue] =
            if flags.contains(PixelFormatFlags::LUMINANCE) { [luminance; 3] } else { [red, green, blue] };

        let UVec2 { x: width, y: height } = self.size();
        let stride = bits as usize / 8;
        let stored = self.data.get(..width as usize * height as usize * stride);
        let stored = stored.ok_or(ImageError::IoError(ErrorKind::UnexpectedEof.into()))?;
        let mut pixels = RgbaImage::new(width, height);
        for (pixel, stored) in pixels.pixels_mut().zip(stored.chunks_exact(stride)) {
            let value = stored.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
            let channel = |mask: u32, absent: u8| {
                let (part, full) = (u64::from(value & mask), u64::from(mask));
                (part * 255 + full / 2).checked_div(full).map_or(absent, |level| level as u8)
            };
            pixel.0 = [channel(red, 0), channel(green, 0), channel(blue, 0), channel(alpha, 255)];
        }
        Ok(pixels)
    }
}

fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> ImageError {
    ImageError::Decoding(DecodingError::new(ImageFormat::Dds.into(), error))
}

fn unsupported(format: String) -> ImageError {
    let kind = UnsupportedErrorKind::GenericFeature(format!("the pixel format {format}"));
    ImageError::Unsupported(UnsupportedError::from_format_and_kind(ImageFormat::Dds.into(), kind))
}

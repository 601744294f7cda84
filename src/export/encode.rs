//! Frames into files.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use glam::UVec2;
use image::codecs::gif::{GifEncoder, Repeat};
use image::codecs::png::PngEncoder;
use image::{Delay, Rgba, RgbaImage};
use serde_json::json;

use super::{ExportError, Timing};
use crate::assets::Sheet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The first frame alone, as a PNG.
    Picture,
    /// A PNG for each frame: `boom.png` stands for `boom_0000.png`, `boom_0001.png` and so on.
    Sequence,
    Gif,
    Apng,
    /// The frames in a grid in one PNG, and a JSON atlas of the same name.
    Sheet,
}

type Failure = Box<dyn std::error::Error>;

impl Format {
    /// What the file that is asked for may be called, the usual first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Picture | Self::Sequence => &["png"],
            Self::Gif => &["gif"],
            Self::Apng => &["png", "apng"],
            Self::Sheet => &["json", "png"],
        }
    }

    /// What it writes when asked for `output`.
    pub(super) fn files(self, output: &Path, frames: usize) -> Vec<PathBuf> {
        let called = |extension| match crate::assets::has_extension(output, &[extension]) {
            true => output.to_owned(),
            false => output.with_extension(extension),
        };
        match self {
            Self::Sequence => (0..frames).map(|frame| numbered(output, frame)).collect(),
            Self::Sheet => vec![called("png"), called("json")],
            _ => vec![output.to_owned()],
        }
    }

    /// The later frames of a longer sequence of the same name, which would play on after the new ones.
    pub(super) fn leftovers(self, output: &Path, frames: usize) -> Vec<PathBuf> {
        let later = (frames..).map(|frame| numbered(output, frame));
        later.take_while(|file| self == Self::Sequence && file.is_file()).collect()
    }

    /// Fails if the frames do not fit the format, or a sheet could not be loaded again.
    pub fn allow(self, timing: Timing, size: UVec2, max_side: u32) -> Result<(), ExportError> {
        let (frames, UVec2 { x, y }) = (timing.frames(), size);
        let page = || cells(frames, size).as_u64vec2() * size.as_u64vec2();
        match self {
            Self::Gif if timing.fps > Timing::MAX_GIF_RATE => {
                Err(ExportError::Refused(format!("a GIF plays at most {} frames a second", Timing::MAX_GIF_RATE)))
            }
            Self::Sheet
                if page().max_element() > max_side.into() || page().element_product() * 4 > Sheet::MAX_BYTES =>
            {
                Err(ExportError::Refused(format!(
                    "{frames} frames of {x} x {y} need a sheet over the limit of {max_side} pixels a side; \
                     export fewer frames, fewer nodes or a smaller scale"
                )))
            }
            _ => Ok(()),
        }
    }

    /// `files` stand in for [`Self::files`], under the same names. Only a sheet holds all its frames at once.
    pub(super) fn write(
        self,
        files: &[PathBuf],
        timing: Timing,
        size: UVec2,
        mut frames: impl Iterator<Item = Result<RgbaImage, ExportError>>,
    ) -> Result<(), ExportError> {
        match self {
            Self::Picture | Self::Sequence => files.iter().zip(frames).try_for_each(|(file, it)| png(file, &it?)),
            Self::Gif => create(&files[0], |out| gif(out, timing, &mut frames)),
            Self::Apng => create(&files[0], |out| apng(out, timing, size, &mut frames)),
            Self::Sheet => sheet([&files[0], &files[1]], timing, size, frames),
        }
    }
}

fn numbered(output: &Path, frame: usize) -> PathBuf {
    let mut name = output.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{frame:04}.png"));
    output.with_file_name(name)
}

fn create(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<(), Failure>) -> Result<(), ExportError> {
    let write_all = || -> Result<(), Failure> {
        let mut out = BufWriter::new(File::create_new(path)?);
        write(&mut out)?;
        Ok(out.into_inner()?.sync_all()?)
    };
    write_all().map_err(|error| error.downcast().map_or_else(|other| ExportError::write(path, other), |ours| *ours))
}

fn png(path: &Path, picture: &RgbaImage) -> Result<(), ExportError> {
    create(path, |out| Ok(picture.write_with_encoder(PngEncoder::new(out))?))
}

type Frames<'a> = &'a mut dyn Iterator<Item = Result<RgbaImage, ExportError>>;

fn gif(out: &mut dyn Write, timing: Timing, frames: Frames) -> Result<(), Failure> {
    /// The palette is learnt from one pixel in this many.
    const SAMPLING: i32 = 10;
    let mut encoder = GifEncoder::new_with_speed(out, SAMPLING);
    encoder.set_repeat(Repeat::Infinite)?;
    for (number, frame) in frames.enumerate() {
        let mut frame = frame?;
        // A GIF's pixel is there or not, and the encoder would keep even the faintest.
        frame.pixels_mut().filter(|pixel| pixel[3] < 128).for_each(|pixel| *pixel = Rgba([0; 4]));
        let delay = Delay::from_numer_denom_ms(timing.ticks_in(number, 100) * 10, 1);
        encoder.encode_frame(image::Frame::from_parts(frame, 0, 0, delay))?;
    }
    Ok(())
}

fn apng(out: &mut dyn Write, timing: Timing, size: UVec2, frames: Frames) -> Result<(), Failure> {
    let mut encoder = png::Encoder::new(out, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(timing.frames() as u32, 0)?;
    let mut writer = encoder.write_header()?;
    for (number, frame) in frames.enumerate() {
        writer.set_frame_delay(timing.ticks_in(number, 1000) as u16, 1000)?;
        writer.write_image_data(&frame?)?;
    }
    Ok(writer.finish()?)
}

/// The columns and rows that make the sheet's longer side shortest.
fn cells(frames: usize, size: UVec2) -> UVec2 {
    let grids = (1..=frames as u32).map(|columns| UVec2::new(columns, (frames as u32).div_ceil(columns)));
    grids.min_by_key(|&grid| ((grid * size).max_element(), grid.element_product(), grid.y)).unwrap_or(UVec2::ONE)
}

/// In the array form that Aseprite and TexturePacker write.
fn sheet(
    [page_file, atlas_file]: [&Path; 2],
    timing: Timing,
    size: UVec2,
    frames: impl Iterator<Item = Result<RgbaImage, ExportError>>,
) -> Result<(), ExportError> {
    let image = page_file.file_name().and_then(|name| name.to_str());
    let image = image.ok_or_else(|| ExportError::write(page_file, "its name is not Unicode"))?;
    let grid = cells(timing.frames(), size);
    let mut page = RgbaImage::new(grid.x * size.x, grid.y * size.y);
    let mut entries = Vec::new();
    for (number, frame) in (0..).zip(frames) {
        let corner = UVec2::new(number % grid.x, number / grid.x) * size;
        image::imageops::replace(&mut page, &frame?, corner.x.into(), corner.y.into());
        entries.push(json!({
            "filename": number.to_string(),
            "frame": { "x": corner.x, "y": corner.y, "w": size.x, "h": size.y },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": size.x, "h": size.y },
            "sourceSize": { "w": size.x, "h": size.y },
            "duration": timing.ticks_in(number as usize, 1000),
        }));
    }
    png(page_file, &page)?;
    let size = json!({ "w": page.width(), "h": page.height() });
    let meta = json!({ "app": "Multiplane", "image": image, "format": "RGBA8888", "size": size, "scale": "1" });
    create(atlas_file, |out| Ok(serde_json::to_writer_pretty(out, &json!({ "frames": entries, "meta": meta }))?))
}

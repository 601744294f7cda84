//! Aseprite's own files, flattened as Aseprite would export them.

mod cels;
mod document;

use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::image::Image;
use aseprite_loader::loader::{self, AsepriteFile, FrameCel, Layer, LayerSelection};
use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::tags::{self, Direction, Tag};
use super::{Frame, Intake, Sheet};
use crate::assets::AssetError;
use cels::{Cels, Stroke};
use document::Document;

/// For the visible cels of all frames together. Linked cels let a small file ask for hours of blending.
const MAX_BLENDED_PIXELS: u64 = 1 << 30;

pub(super) fn load(bytes: &[u8], intake: &Intake) -> Result<Sheet, AssetError> {
    let document = Document::parse(bytes, intake)?;
    let count = document.frames.len();
    let size = UVec2::new(document.header.width.into(), document.header.height.into());
    intake.reserve(size, count)?;
    let cels = Cels::new(&document, intake)?;
    let strokes = document.frames.iter().map(|frame| cels.strokes(frame)).collect::<Result<Vec<_>, _>>()?;
    allow_blending(strokes.iter().flatten(), intake)?;

    let mut frames = Vec::with_capacity(count);
    for (number, (stored, strokes)) in document.frames.iter().zip(&strokes).enumerate() {
        let mut canvas = RgbaImage::new(size.x, size.y);
        for stroke in strokes {
            intake.advance(number, count)?;
            blend(&mut canvas, document.header, stroke, &cels.rgba(stroke, &stored.palette)?)?;
        }
        frames.push(Frame::whole(number, intake.keep(canvas), stored.milliseconds.into()));
    }
    tags::set_pivots(&mut frames, slice_pivots(&document.slices));
    let tags = document.tags.iter().map(|tag| Tag {
        name: tag.name.into(),
        from: (*tag.frames.start()).into(),
        to: (*tag.frames.end()).into(),
        direction: match tag.animation_direction {
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::Pingpong,
            AnimationDirection::PingPongReverse => Direction::PingpongReverse,
        },
    });
    Ok(Sheet::new(frames, tags::clips(tags, count)?))
}

fn allow_blending<'a>(strokes: impl Iterator<Item = &'a Stroke<'a>>, intake: &Intake) -> Result<(), AssetError> {
    let mut pixels = 0;
    for stroke in strokes {
        intake.loading.allow_picture(stroke.size)?;
        pixels += u64::from(stroke.size.element_product());
    }
    if pixels > MAX_BLENDED_PIXELS {
        return Err(AssetError::TooLarge(format!("its cels are over the limit of {MAX_BLENDED_PIXELS} pixels in all")));
    }
    Ok(())
}

/// Draws a cel with the library's port of Aseprite's blend modes, which it offers only for whole files. Given the real
/// file it would ignore cel opacity, z-order, hidden groups and tilemaps, so it is given a file of this one cel.
fn blend(canvas: &mut RgbaImage, header: Header, stroke: &Stroke, rgba: &[u8]) -> Result<(), AssetError> {
    let (width, height) = (stroke.size.x as u16, stroke.size.y as u16);
    let header = Header { color_depth: ColorDepth::Rgba, ..header };
    let cel = FrameCel { origin: (stroke.cel.x, stroke.cel.y), size: (width, height), layer_index: 0, image_index: 0 };
    let file = AsepriteFile {
        file: File { header, palette: None, layers: vec![], frames: vec![], tags: vec![], slices: vec![] },
        layers: vec![Layer {
            name: String::new(),
            opacity: stroke.opacity,
            blend_mode: stroke.layer.blend_mode,
            visible: true,
            layer_type: LayerType::Normal,
        }],
        frames: vec![loader::Frame { duration: 0, origin: (0, 0), cels: vec![cel] }],
        tags: vec![],
        images: vec![Image { width, height, data: rgba, compressed: false }],
    };
    file.render_frame(0, canvas, &LayerSelection::All).map_err(AssetError::damaged)
}

/// The keys of the first slice that has a pivot.
fn slice_pivots(slices: &[SliceChunk]) -> Vec<(usize, Vec2)> {
    let with_pivot = slices.iter().find(|slice| slice.slice_keys.iter().any(|key| key.pivot.is_some()));
    let keys = with_pivot.into_iter().flat_map(|slice| &slice.slice_keys);
    keys.filter_map(|key| {
        let pivot = key.pivot.as_ref()?;
        Some((key.frame_number as usize, Vec2::new(key.x as f32 + pivot.x as f32, key.y as f32 + pivot.y as f32)))
    })
    .collect()
}

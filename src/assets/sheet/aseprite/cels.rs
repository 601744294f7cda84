//! What each layer draws in a frame, and its pixels as RGBA.

use std::collections::BTreeMap;
use std::io::Read;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use glam::UVec2;

use super::document::{Document, Palette, StoredFrame};
use crate::assets::AssetError;
use crate::assets::sheet::Intake;

/// The library's constant for this flag is wrong.
const REFERENCE_LAYER: u16 = 64;
const HEADER_HAS_LAYER_OPACITY: u32 = 1;
const HEADER_HAS_GROUP_OPACITY: u32 = 2;

/// A cel that shows.
pub struct Stroke<'a> {
    pub cel: &'a CelChunk<'a>,
    pub layer: &'a LayerChunk<'a>,
    pub opacity: u8,
    pub size: UVec2,
    tileset: Option<&'a TilesetChunk<'a>>,
}

pub struct Cels<'a> {
    document: &'a Document<'a>,
    /// Each layer's, times its groups'. It is 0 if the layer is hidden.
    opacities: Vec<u8>,
    bytes_per_pixel: usize,
    /// Inflated, by id.
    tilesets: BTreeMap<u32, Vec<u8>>,
}

fn damaged(cause: &str) -> AssetError {
    AssetError::Damaged(format!("the Aseprite file is damaged: {cause}"))
}

impl<'a> Cels<'a> {
    pub fn new(document: &'a Document<'a>, intake: &Intake) -> Result<Self, AssetError> {
        let bytes_per_pixel =
            document.header.color_depth.pixel_size().ok_or_else(|| damaged("its colour mode is unknown"))?;
        let mut tilesets = BTreeMap::new();
        for (&id, tileset) in &document.tilesets {
            if let Some(tiles) = &tileset.tiles {
                let count = tileset.number_of_tiles as usize;
                intake.reserve(tile_size(tileset), count)?;
                let length = tile_size(tileset).element_product() as usize * count * bytes_per_pixel;
                tilesets.insert(id, read_exactly(flate2::bufread::ZlibDecoder::new(tiles.data), length)?);
            }
        }
        Ok(Self { document, opacities: layer_opacities(document), bytes_per_pixel, tilesets })
    }

    /// A frame's visible cels from back to front.
    pub fn strokes(&self, frame: &'a StoredFrame<'a>) -> Result<Vec<Stroke<'a>>, AssetError> {
        let mut cels: Vec<_> = frame.cels.values().collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        cels.into_iter().filter_map(|cel| self.stroke(cel).transpose()).collect()
    }

    fn stroke(&self, cel: &'a CelChunk<'a>) -> Result<Option<Stroke<'a>>, AssetError> {
        let index = usize::from(cel.layer_index);
        let layer = self.document.layers.get(index).ok_or_else(|| damaged("a cel has no layer"))?;
        let cel = match cel.content {
            CelContent::LinkedCel { frame_position } => (self.document.frames.get(usize::from(frame_position)))
                .and_then(|frame| frame.cels.get(&cel.layer_index))
                .ok_or_else(|| damaged("a cel is linked to one that does not exist"))?,
            _ => cel,
        };
        let opacity = multiply(self.opacities[index], cel.opacity);
        if opacity == 0 {
            return Ok(None);
        }
        if matches!(layer.blend_mode, BlendMode::Unknown(_)) {
            return Err(AssetError::Damaged(format!("layer {:?} has an unknown blend mode", layer.name)));
        }
        let tileset = layer.tileset_index.and_then(|id| self.document.tilesets.get(&id));
        let size = match (&cel.content, tileset) {
            (CelContent::Image(image), _) => UVec2::new(image.width.into(), image.height.into()),
            (&CelContent::CompressedTilemap { width, height, bits_per_tile: 32, .. }, Some(tileset)) => {
                UVec2::new(width.into(), height.into()) * tile_size(tileset)
            }
            _ => return Err(AssetError::Damaged(format!("layer {:?} has a cel of an unknown kind", layer.name))),
        };
        Ok((size.min_element() > 0).then_some(Stroke { cel, layer, opacity, size, tileset }))
    }

    pub fn rgba(&self, stroke: &Stroke, palette: &Palette) -> Result<Vec<u8>, AssetError> {
        let length = stroke.size.element_product() as usize * self.bytes_per_pixel;
        let stored = match &stroke.cel.content {
            CelContent::Image(image) if image.compressed => {
                read_exactly(flate2::bufread::ZlibDecoder::new(image.data), length)?
            }
            CelContent::Image(image) => read_exactly(image.data, length)?,
            _ => self.lay_tiles(stroke)?,
        };
        Ok(match self.document.header.color_depth {
            ColorDepth::Grayscale => {
                stored.as_chunks::<2>().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            ColorDepth::Indexed => {
                let mut palette = *palette;
                if !stroke.layer.flags.contains(LayerFlags::BACKGROUND) {
                    palette[usize::from(self.document.header.transparent_index)] = [0; 4];
                }
                stored.iter().flat_map(|&index| palette[usize::from(index)]).collect()
            }
            _ => stored,
        })
    }

    /// A tilemap's pixels, in the file's colour mode.
    fn lay_tiles(&self, stroke: &Stroke) -> Result<Vec<u8>, AssetError> {
        let tileset = stroke.tileset.and_then(|tileset| Some((tile_size(tileset), self.tilesets.get(&tileset.id)?)));
        // The library reads the masks of the two flips in the wrong order.
        let (
            &CelContent::CompressedTilemap {
                bitmask_tile_id: id_mask,
                bitmask_y_flip: x_flip,
                bitmask_x_flip: y_flip,
                bitmask_diagonal_flip: diagonal_flip,
                data,
                ..
            },
            Some((tile, tiles)),
        ) = (&stroke.cel.content, tileset)
        else {
            return Err(AssetError::Damaged(format!("the tiles of layer {:?} are in another file", stroke.layer.name)));
        };
        let cells = stroke.size / tile;
        let map = read_exactly(flate2::bufread::ZlibDecoder::new(data), cells.element_product() as usize * 4)?;
        let (map, _) = map.as_chunks::<4>();
        let is_indexed = self.document.header.color_depth == ColorDepth::Indexed;
        let nothing = [if is_indexed { self.document.header.transparent_index } else { 0 }; 4];

        let mut pixels = Vec::new();
        for point in (0..stroke.size.y).flat_map(|y| (0..stroke.size.x).map(move |x| UVec2::new(x, y))) {
            let (cell, mut within) = (point / tile, point % tile);
            let entry = u32::from_le_bytes(map[(cell.y * cells.x + cell.x) as usize]);
            if entry & x_flip != 0 {
                within.x = tile.x - 1 - within.x;
            }
            if entry & y_flip != 0 {
                within.y = tile.y - 1 - within.y;
            }
            if entry & diagonal_flip != 0 {
                within = UVec2::new(within.y, within.x);
            }
            let row = (entry & id_mask) as usize * tile.y as usize + within.y as usize;
            let start = (row * tile.x as usize + within.x as usize) * self.bytes_per_pixel;
            let pixel = tiles.get(start..start + self.bytes_per_pixel).filter(|_| within.cmplt(tile).all());
            pixels.extend_from_slice(pixel.unwrap_or(&nothing[..self.bytes_per_pixel]));
        }
        Ok(pixels)
    }
}

fn layer_opacities(document: &Document) -> Vec<u8> {
    // Of the latest layer at each level, which is the group of whatever is a level deeper.
    let mut above: Vec<u8> = Vec::new();
    let opacities = document.layers.iter().map(|layer| {
        let is_group = layer.layer_type == LayerType::Group;
        let is_stored =
            document.header.flags & if is_group { HEADER_HAS_GROUP_OPACITY } else { HEADER_HAS_LAYER_OPACITY };
        let own = match is_stored {
            _ if !layer.flags.contains(LayerFlags::VISIBLE) || layer.flags.bits() & REFERENCE_LAYER != 0 => 0,
            0 => 255,
            _ => layer.opacity,
        };
        above.truncate(layer.child_level.into());
        let opacity = multiply(own, above.last().copied().unwrap_or(255));
        above.push(opacity);
        opacity
    });
    opacities.collect()
}

fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

fn tile_size(tileset: &TilesetChunk) -> UVec2 {
    UVec2::new(tileset.width.into(), tileset.height.into())
}

/// Memory grows only with what is really there, and never past `length`.
fn read_exactly(from: impl Read, length: usize) -> Result<Vec<u8>, AssetError> {
    let mut bytes = Vec::new();
    match from.take(length as u64).read_to_end(&mut bytes) {
        Ok(read) if read == length => Ok(bytes),
        _ => Err(damaged("some of its pixels cannot be read")),
    }
}

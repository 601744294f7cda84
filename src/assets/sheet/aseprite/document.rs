//! The chunks of an Aseprite file that decide how it looks. Pixels stay compressed, in the file's own bytes.
//!
//! The library's whole-file parser drops tilesets and fails on chunks that do not matter here, such as the large
//! palette of an RGB sprite, so its chunk parsers are called one by one.

use std::collections::BTreeMap;
use std::rc::Rc;

use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::scalars::{dword, word};

use crate::assets::AssetError;
use crate::assets::sheet::Intake;

const MAX_CHUNKS: usize = 1_000_000;

pub type Palette = [[u8; 4]; 256];

pub struct Document<'a> {
    pub header: Header,
    pub layers: Vec<LayerChunk<'a>>,
    pub frames: Vec<StoredFrame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    has_new_palette: bool,
}

pub struct StoredFrame<'a> {
    pub milliseconds: u16,
    /// By layer.
    pub cels: BTreeMap<u16, CelChunk<'a>>,
    pub palette: Rc<Palette>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8], intake: &Intake) -> Result<Self, AssetError> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| AssetError::damaged("it is not an Aseprite file"))?;
        intake.allow_frames(header.frames.into())?;
        let mut document = Self {
            header,
            layers: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            tilesets: BTreeMap::new(),
            has_new_palette: false,
        };
        let mut palette = Rc::new([[0; 4]; 256]);
        let mut chunk_count = 0;
        for number in 1..=header.frames {
            let damaged = || AssetError::Damaged(format!("the Aseprite file is damaged in frame {number}"));
            let (magic, body) = take_block(&mut rest)
                .ok_or_else(|| AssetError::damaged("the Aseprite file is cut off; it may still be being written"))?;
            let (fields, mut chunks) =
                body.split_first_chunk::<10>().filter(|_| magic == 0xF1FA).ok_or_else(damaged)?;
            let milliseconds = u16::from_le_bytes([fields[2], fields[3]]);
            let mut frame = StoredFrame { milliseconds, cels: BTreeMap::new(), palette };
            while !chunks.is_empty() {
                let (kind, data) = take_block(&mut chunks).ok_or_else(damaged)?;
                document.read_chunk(kind, data, &mut frame).ok_or_else(damaged)?;
                chunk_count += 1;
                if chunk_count + document.tags.len() > MAX_CHUNKS {
                    return Err(AssetError::TooLarge(format!("it is over the limit of {MAX_CHUNKS} cels and tags")));
                }
            }
            palette = frame.palette.clone();
            document.frames.push(frame);
        }
        Ok(document)
    }

    fn read_chunk(&mut self, kind: u16, data: &'a [u8], frame: &mut StoredFrame<'a>) -> Option<()> {
        let is_indexed = self.header.color_depth == ColorDepth::Indexed;
        match kind {
            0x0004 | 0x0011 if is_indexed && !self.has_new_palette => {
                read_old_palette(data, if kind == 0x0011 { 63 } else { 255 }, Rc::make_mut(&mut frame.palette))?;
            }
            0x2019 if is_indexed => {
                self.has_new_palette = true;
                read_palette(data, Rc::make_mut(&mut frame.palette))?;
            }
            0x2004 => self.layers.push(parse_layer_chunk(data).ok()?.1),
            0x2005 => {
                let (_, cel) = parse_cel_chunk(data).ok()?;
                frame.cels.insert(cel.layer_index, cel);
            }
            0x2018 => self.tags.extend(parse_tags_chunk(data).ok()?.1.tags),
            0x2022 => self.slices.push(parse_slice_chunk(data).ok()?.1),
            0x2023 => {
                let (_, tileset) = parse_tileset_chunk(data).ok()?;
                self.tilesets.insert(tileset.id, tileset);
            }
            _ => {}
        }
        Some(())
    }
}

/// Frames and chunks alike start with their size and a word that says what they are.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let (_, size) = dword(bytes).ok()?;
    let (body, kind) = word(bytes.split_off(..size as usize)?.get(4..)?).ok()?;
    Some((kind, body))
}

/// After the first frame, a palette chunk holds only the range that changed.
fn read_palette(data: &[u8], palette: &mut Palette) -> Option<()> {
    let (rest, first) = dword(data.get(4..)?).ok()?;
    let (rest, last) = dword(rest).ok()?;
    let mut entries = rest.get(8..)?;
    for index in first..=last.min(255) {
        let (rest, entry) = parse_palette_entry(entries).ok()?;
        palette[index as usize] = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
        entries = rest;
    }
    Some(())
}

fn read_old_palette(data: &[u8], brightest: u16, palette: &mut Palette) -> Option<()> {
    let scale = |level: u8| (u16::from(level) * 255 / brightest) as u8;
    let mut index = 0;
    for packet in parse_old_palette_chunk(data).ok()?.1.packets {
        index += usize::from(packet.entries_to_skip);
        for color in packet.colors {
            *palette.get_mut(index)? = [scale(color.red), scale(color.green), scale(color.blue), 255];
            index += 1;
        }
    }
    Some(())
}

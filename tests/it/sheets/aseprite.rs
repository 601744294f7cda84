//! Aseprite files, written here from the format's description.

use std::io::Write;

use glam::Vec2;
use image::RgbaImage;

use super::{Folder, all_pixels, clips, durations};
use crate::pictures::{BLUE, CLEAR, GREEN, RED, WHITE, picture};

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const IMAGE: u16 = 0;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn block(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Frame N lasts 10 (N + 1) milliseconds.
fn file([width, height]: [u16; 2], depth: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xA5E0, frames.len() as u16, width, height, depth, 1]);
    bytes.resize(128, 0);
    for (chunks, number) in frames.iter().zip(1..) {
        bytes.extend(block(0xF1FA, &[&words(&[chunks.len() as u16, 10 * number, 0, 0, 0]), &chunks.concat()]));
    }
    bytes
}

fn layer(flags: u16, kind: u16, level: u16, blend_mode: u16) -> Vec<u8> {
    block(0x2004, &[&words(&[flags, kind, level, 0, 0, blend_mode, 255, 0, 0]), &dwords(&[0])])
}

fn plain_layer() -> Vec<u8> {
    layer(VISIBLE, IMAGE, 0, 0)
}

fn any_cel(layer: u16, x: i16, opacity: u8, kind: u16, z: i16, content: &[&[u8]]) -> Vec<u8> {
    block(0x2005, &[&words(&[layer, x as u16, 0]), &[opacity], &words(&[kind, z as u16]), &[0; 5], &content.concat()])
}

/// One row of pixels.
fn cel<const N: usize>(layer: u16, x: i16, opacity: u8, z: i16, row: &[[u8; N]]) -> Vec<u8> {
    any_cel(layer, x, opacity, 2, z, &[&words(&[row.len() as u16, 1]), &zlib(row.as_flattened())])
}

fn link(layer: u16, frame: u16) -> Vec<u8> {
    any_cel(layer, 0, 255, 1, 0, &[&words(&[frame])])
}

fn palette(first: u32, colours: &[[u8; 4]]) -> Vec<u8> {
    let entries: Vec<u8> = colours.iter().flat_map(|colour| [&[0, 0][..], colour].concat()).collect();
    block(0x2019, &[&dwords(&[300, first, first + colours.len() as u32 - 1, 0, 0]), &entries])
}

fn frames_of(bytes: Vec<u8>) -> Vec<RgbaImage> {
    all_pixels(&Folder::new().load("a.aseprite", bytes).unwrap())
}

fn one_texel(chunks: Vec<Vec<u8>>) -> [u8; 4] {
    frames_of(file([1, 1], 32, &[chunks]))[0][(0, 0)].0
}

fn walk() -> Vec<u8> {
    let tag = |direction: u8| [&words(&[0, 2])[..], &[direction], &[0; 12], &words(&[1]), &[b'a' + direction]].concat();
    let tags = block(0x2018, &[&words(&[4, 0, 0, 0, 0]), &[0, 1, 2, 3].map(tag).concat()]);
    let slice = block(0x2022, &[&dwords(&[1, 2, 0]), &words(&[0]), &dwords(&[0, 1, 0, 1, 1, 0, 1])]);
    let icc_profile = block(0x2007, &[&words(&[2, 0]), &[0; 16]]);
    let first = vec![icc_profile, palette(0, &[RED; 300]), plain_layer(), tags, slice, cel(0, 1, 255, 0, &[RED])];
    file([2, 1], 32, &[first, vec![cel(0, -1, 255, 0, &[WHITE, GREEN, BLUE, WHITE])], vec![link(0, 0)]])
}

fn tilemap() -> Vec<u8> {
    let tiles = zlib([CLEAR, CLEAR, CLEAR, CLEAR, RED, GREEN, BLUE, WHITE].as_flattened());
    let tileset =
        block(0x2023, &[&dwords(&[0, 6, 2]), &words(&[2, 2, 1]), &[0; 16], &dwords(&[tiles.len() as u32]), &tiles]);
    let [x_flip, y_flip, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    let masks = dwords(&[diagonal - 1, x_flip, y_flip, diagonal]);
    let map = zlib(&dwords(&[1, 1 | x_flip, 1 | y_flip, 1 | diagonal, 0]));
    let cel = any_cel(0, 0, 255, 3, 0, &[&words(&[5, 1, 32]), &masks, &[0; 10], &map]);
    file([10, 1], 32, &[vec![tileset, layer(VISIBLE, TILEMAP, 0, 0), cel]])
}

#[test]
fn frames_durations_tags_and_pivot() {
    let sheet = Folder::new().load("Walk.ASE", walk()).unwrap();
    assert_eq!(all_pixels(&sheet), [[CLEAR, RED], [GREEN, BLUE], [CLEAR, RED]].map(|row| picture(2, &row)));
    assert_eq!(durations(&sheet), [10, 20, 30]);
    let expected = [("a", vec![0, 1, 2]), ("b", vec![2, 1, 0]), ("c", vec![0, 1, 2, 1]), ("d", vec![2, 1, 0, 1])];
    assert_eq!(clips(&sheet), expected);
    assert_eq!(sheet.frames[2].pivot, Some(Vec2::new(0.5, 0.0)));
}

#[test]
fn layers_are_flattened_as_aseprite_shows_them() {
    let over_red = |layers: &[Vec<u8>], opacity, z| {
        let cels = [cel(0, 0, 255, 0, &[RED]), cel(layers.len() as u16, 0, opacity, z, &[BLUE])];
        one_texel([&[plain_layer()], layers, &cels].concat())
    };
    let (group, hidden_group) = (layer(VISIBLE, GROUP, 0, 0), layer(0, GROUP, 0, 0));
    assert_eq!(over_red(&[plain_layer()], 255, 0), BLUE);
    assert_eq!(over_red(&[plain_layer()], 128, 0), [127, 0, 128, 255]);
    assert_eq!(over_red(&[plain_layer()], 255, -1), RED);
    assert_eq!(over_red(&[layer(VISIBLE, IMAGE, 0, 16)], 255, 0), [255, 0, 255, 255]);
    assert_eq!(over_red(&[layer(0, IMAGE, 0, 0)], 255, 0), RED);
    assert_eq!(over_red(&[layer(VISIBLE | REFERENCE, IMAGE, 0, 0)], 255, 0), RED);
    assert_eq!(over_red(&[group, layer(VISIBLE, IMAGE, 1, 0)], 255, 0), BLUE);
    assert_eq!(over_red(&[hidden_group.clone(), layer(VISIBLE, IMAGE, 1, 0)], 255, 0), RED);
    assert_eq!(over_red(&[hidden_group, plain_layer()], 255, 0), BLUE);
}

#[test]
fn grey_and_indexed_colour() {
    let grey = file([1, 1], 16, &[vec![plain_layer(), cel(0, 0, 255, 0, &[[70, 200]])]]);
    assert_eq!(frames_of(grey), [picture(1, &[[70, 70, 70, 200]])]);

    let indexed = |flags, palette_chunk| {
        let first = vec![palette_chunk, layer(flags, IMAGE, 0, 0), cel(0, 0, 255, 0, &[[0], [1]])];
        frames_of(file([2, 1], 8, &[first, vec![palette(1, &[BLUE]), link(0, 0)]]))
    };
    let rows = |rows: [[[u8; 4]; 2]; 2]| rows.map(|row| picture(2, &row));
    assert_eq!(indexed(VISIBLE, palette(0, &[RED, GREEN])), rows([[CLEAR, GREEN], [CLEAR, BLUE]]));
    let old_palette = block(0x0004, &[&words(&[1]), &[0, 2, 255, 0, 0, 0, 255, 0]]);
    assert_eq!(indexed(VISIBLE | BACKGROUND, old_palette), rows([[RED, GREEN], [RED, BLUE]]));
}

#[test]
fn tiles_are_laid_and_flipped() {
    assert_eq!(frames_of(tilemap()), [picture(10, &[RED, GREEN, GREEN, RED, BLUE, WHITE, RED, BLUE, CLEAR, CLEAR])]);
}

#[test]
fn a_bad_file_names_the_cause() {
    let empty_cel = |side| any_cel(0, 0, 255, 2, 0, &[&words(&[side, side])]);
    let mut endless = vec![vec![link(0, 0)]; 9];
    endless[0] = vec![plain_layer(), empty_cel(16_000)];
    for (bytes, cause) in [
        (b"ASEF colour swatches".to_vec(), "not an Aseprite file"),
        (walk()[..walk().len() - 1].to_vec(), "cut off"),
        (file([1, 1], 32, &[]), "no frames"),
        (file([1, 1], 32, &[vec![plain_layer(), link(0, 0)]]), "unknown kind"),
        (file([1, 1], 32, &[vec![cel(0, 0, 255, 0, &[RED])]]), "a cel has no layer"),
        (file([1, 1], 32, &[vec![layer(VISIBLE, IMAGE, 0, 99), cel(0, 0, 255, 0, &[RED])]]), "unknown blend mode"),
        (file([1, 1], 32, &[vec![plain_layer(), empty_cel(9)]]), "pixels cannot be read"),
        (file([1, 1], 32, &[vec![plain_layer(), empty_cel(65_535)]]), "limit of 16384 pixels a side"),
        (file([16_000, 16_000], 32, &[vec![], vec![]]), "limit of 1 GiB"),
        (file([1, 1], 32, &endless), "pixels in all"),
    ] {
        let message = Folder::new().refusal("a.ase", bytes);
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn damaged_files_never_panic() {
    for bytes in [walk(), tilemap()] {
        Folder::new().survive_damage("a.ase", &bytes);
    }
}

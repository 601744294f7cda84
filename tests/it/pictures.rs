//! Tests of picture decoding and edge bleeding.

use std::io::Cursor;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba, RgbaImage};
use multiplane::assets::picture::{bleed_edges, decode};
use multiplane::assets::{AssetError, Loading};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{read_json, reference};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const CLEAR: [u8; 4] = [0; 4];

pub fn picture(width: u32, texels: &[[u8; 4]]) -> RgbaImage {
    RgbaImage::from_raw(width, texels.len() as u32 / width, texels.as_flattened().to_vec()).unwrap()
}

pub fn encode(pixels: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let pixels = DynamicImage::from(pixels.clone());
    let pixels = if format == ImageFormat::Jpeg { pixels.into_rgb8().into() } else { pixels };
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Its header is sound, but decoding it fails.
pub fn png_with_no_pixels(side: u32) -> Vec<u8> {
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
    drop(writer);
    png
}

pub fn cleared(mut pixels: RgbaImage) -> RgbaImage {
    pixels.pixels_mut().filter(|texel| texel[3] == 0).for_each(|texel| texel.0 = CLEAR);
    pixels
}

pub fn sha256(pixels: &RgbaImage) -> String {
    format!("{:x}", Sha256::digest(pixels.as_raw()))
}

/// Overwrites a few bytes, often with the extremes that break sizes and counts.
pub fn damage(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len());
        bytes[at] = [0, 1, 255, random.u8(..)][random.usize(..4)];
    }
    bytes
}

/// An error is fine, unless it stands for a panic.
pub fn assert_no_panic<T>(result: &Result<T, AssetError>, bytes: &[u8]) {
    assert!(!result.as_ref().is_err_and(|error| error.to_string().contains("stopped its decoder")), "{bytes:?}");
}

fn read(bytes: &[u8], name: &str) -> Result<RgbaImage, AssetError> {
    decode(bytes, Path::new(name), &Loading::default())
}

fn message(bytes: &[u8], name: &str) -> String {
    read(bytes, name).map(|pixels| pixels.dimensions()).unwrap_err().to_string()
}

fn noise(side: u32) -> RgbaImage {
    let mut random = fastrand::Rng::with_seed(7);
    RgbaImage::from_fn(side, side, |_, _| Rgba([random.u8(..), random.u8(..), random.u8(..), random.u8(..)]))
}

/// `format` is the flags, the four-letter code, the bits a pixel and the four masks.
fn dds(width: u32, height: u32, format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let mut words = [0; 32];
    words[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x1007, height, width]);
    words[19] = 32;
    words[20..27].copy_from_slice(&format);
    words.iter().flat_map(|word| word.to_le_bytes()).chain(data.iter().copied()).collect()
}

const fn coded(code: [u8; 4]) -> [u32; 7] {
    [4, u32::from_le_bytes(code), 0, 0, 0, 0, 0]
}

const A8R8G8B8: [u32; 7] = [0x41, 0, 32, 0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000];

/// A noisy picture in every format, with a file name.
fn every_format(side: u32) -> Vec<(String, Vec<u8>)> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};
    let pixels = noise(side);
    let named = |format: ImageFormat| (format!("a.{}", format.extensions_str()[0]), encode(&pixels, format));
    let mut files = Vec::from([Png, Jpeg, Tga, Bmp, Gif, WebP].map(named));
    files.push(("a.dds".into(), dds(side, side, A8R8G8B8, &pixels)));
    files.push(("dxt5.dds".into(), dds(side, side, coded(*b"DXT5"), &pixels.as_raw()[..(side * side) as usize])));
    files
}

#[test]
fn lossless_formats_keep_every_byte() {
    let pixels = picture(2, &[RED, [1, 2, 3, 128], [9, 8, 7, 0], WHITE, BLUE, GREEN]);
    for (format, name) in [
        (ImageFormat::Png, "불꽃 1.PNG"),
        (ImageFormat::Tga, "A.TGA"),
        (ImageFormat::Bmp, "a.bmp"),
        (ImageFormat::WebP, "no extension"),
    ] {
        assert_eq!(read(&encode(&pixels, format), name).unwrap(), pixels, "{name}");
    }
    let few_colours = picture(2, &[RED, GREEN, BLUE, CLEAR]);
    assert_eq!(read(&encode(&few_colours, ImageFormat::Gif), "a.gif").unwrap(), few_colours);
}

#[test]
fn a_jpeg_is_upright_whatever_it_is_called() {
    let red_then_blue = image::RgbImage::from_fn(32, 16, |x, _| if x < 16 { [255, 0, 0] } else { [0, 0, 255] }.into());
    let turn_clockwise = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    encoder.encode_image(&red_then_blue).unwrap();
    bytes.extend(b"whatever a phone appends");
    for name in ["a.jpg", "a.png", "a.tga"] {
        let pixels = read(&bytes, name).unwrap();
        assert_eq!(pixels.dimensions(), (16, 32));
        assert!(pixels[(8, 4)][0] > 240 && pixels[(8, 28)][2] > 240);
    }
}

#[test]
fn dds_pixel_formats() {
    let red_block = [0, 0xF8, 0, 0xF8, 0, 0, 0, 0];
    let cases: [([u32; 7], &[u8], [u8; 4]); 8] = [
        (A8R8G8B8, &[1, 2, 3, 4], [3, 2, 1, 4]),
        ([0x40, 0, 32, 0xFF_0000, 0xFF00, 0xFF, 0], &[1, 2, 3, 0], [3, 2, 1, 255]),
        ([0x40, 0, 24, 0xFF_0000, 0xFF00, 0xFF, 0], &[1, 2, 3], [3, 2, 1, 255]),
        ([0x40, 0, 16, 0xF800, 0x7E0, 0x1F, 0], &[0xE0, 0x07], GREEN),
        ([0x2_0000, 0, 8, 0xFF, 0, 0, 0], &[77], [77, 77, 77, 255]),
        ([0x2_0001, 0, 16, 0xFF, 0, 0, 0xFF00], &[77, 9], [77, 77, 77, 9]),
        ([0x2, 0, 8, 0, 0, 0, 0xFF], &[9], [0, 0, 0, 9]),
        (coded(*b"DXT1"), &red_block, RED),
    ];
    for (format, data, expected) in cases {
        assert_eq!(read(&dds(1, 1, format, data), "a.DDS").unwrap(), picture(1, &[expected]), "{format:x?}");
    }
    assert_eq!(read(&dds(3, 2, coded(*b"DXT1"), &red_block), "a.dds").unwrap(), picture(3, &[RED; 6]));
    assert!(message(&dds(4, 4, coded(*b"ETC1"), &red_block), "a.dds").contains("ETC1"));
}

#[test]
fn a_half_written_file_says_so() {
    for (name, bytes) in every_format(32) {
        for length in [30, bytes.len() / 2, bytes.len() * 9 / 10] {
            let message = message(&bytes[..length], &name);
            assert!(message.contains("cut off"), "{name} at {length}: {message}");
        }
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_eq!(message(b"", "a.png"), "the file is empty");
    assert!(message(b"II*\0........", "a.png").starts_with("TIFF files are not supported; use PNG"));
    assert!(message(b"8BPS........", "a.psd").starts_with("Photoshop"));
    assert!(message(b"<html>", "a.png").contains("not a picture"));
    assert!(message(b"version https://git-lfs.github.com/spec/v1\n", "a.tga").contains("git lfs pull"));
}

#[test]
fn the_size_limit_is_exact_and_named() {
    for (name, bytes) in every_format(16) {
        assert_eq!(decode(&bytes, name.as_ref(), &Loading::new(16)).unwrap().width(), 16);
        let refusal = AssetError::TooLarge("the picture is 16 x 16, over the limit of 15 pixels a side".into());
        assert_eq!(decode(&bytes, name.as_ref(), &Loading::new(15)), Err(refusal), "{name}");
    }
}

#[test]
fn a_bomb_is_refused_from_its_header() {
    for bytes in [png_with_no_pixels(60_000), dds(u32::MAX, u32::MAX, A8R8G8B8, &[])] {
        assert!(matches!(read(&bytes, "a"), Err(AssetError::TooLarge(_))));
    }
}

#[test]
#[ignore = "takes over 1 GiB of memory"]
fn a_picture_of_the_largest_size_loads() {
    let side = Loading::MAX_PICTURE_SIDE;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(&vec![0; 1 << 30]).unwrap();
    assert_eq!(read(&bytes, "a.png").unwrap().dimensions(), (side, side));
}

#[test]
fn a_cancelled_load_stops() {
    let loading = Loading::default();
    loading.cancel();
    for (name, bytes) in every_format(8) {
        assert_eq!(decode(&bytes, name.as_ref(), &loading), Err(AssetError::Cancelled), "{name}");
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, bytes) in every_format(4) {
        for _ in 0..300 {
            let bytes = damage(&bytes, &mut random);
            assert_no_panic(&decode(&bytes, name.as_ref(), &Loading::new(64)), &bytes);
        }
    }
}

#[test]
fn bleeding_spreads_the_nearest_colour_and_keeps_alpha() {
    let bled = |texels: &[[u8; 4]]| {
        let mut pixels = picture(texels.len() as u32, texels);
        bleed_edges(&mut pixels);
        pixels.pixels().map(|texel| texel.0).collect::<Vec<_>>()
    };
    assert_eq!(bled(&[WHITE, CLEAR]), [WHITE, [255, 255, 255, 0]]);
    let faint_blue = [0, 0, 255, 1];
    assert_eq!(
        bled(&[RED, CLEAR, CLEAR, CLEAR, faint_blue]),
        [RED, [255, 0, 0, 0], [128, 0, 128, 0], [0, 0, 255, 0], faint_blue]
    );
    assert_eq!(bled(&[[5, 6, 7, 0], CLEAR]), [[5, 6, 7, 0], CLEAR]);

    let mut dot = RgbaImage::new(9, 5);
    dot[(6, 1)].0 = GREEN;
    bleed_edges(&mut dot);
    assert_eq!(dot, RgbaImage::from_fn(9, 5, |x, y| Rgba([0, 255, 0, if (x, y) == (6, 1) { 255 } else { 0 }])));
}

#[test]
#[ignore = "reads the reference files"]
fn reference_pictures_match() {
    let formats = ["png", "jpeg", "tga", "bmp", "dds", "gif", "webp"].map(|format| format!("images/{format}"));
    let mut checked = 0;
    for folder in formats.iter().map(String::as_str).chain(["sprites/game"]).map(reference) {
        for (name, expected) in read_json(&folder.join("expected.json")).as_object().unwrap() {
            let pixels = read(&std::fs::read(folder.join(name)).unwrap(), name);
            check_reference(pixels.unwrap_or_else(|error| panic!("{name}: {error}")), expected, &folder, name);
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

fn check_reference(pixels: RgbaImage, expected: &Value, folder: &Path, name: &str) {
    let side = |key: &str| expected.get(format!("oriented_{key}")).unwrap_or(&expected[key]).as_u64().unwrap() as u32;
    assert_eq!(pixels.dimensions(), (side("width"), side("height")), "{name}");
    if let Some(hash) = expected.get("rgba8_sha256") {
        assert_eq!(sha256(&pixels), *hash, "{name}");
    } else if let Some(hashes) = expected.get("frame_cleared_sha256") {
        assert_eq!(sha256(&cleared(pixels)), hashes[0], "{name}");
    } else if let Some(decoded) = expected["decoded"].as_str() {
        let decoded = image::open(folder.join(decoded)).unwrap().into_rgba8();
        let worst = pixels.iter().zip(decoded.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst <= 2, "{name} is off by {worst}");
    } else if let Some(means) = expected["oriented_grid_rgb"].as_array() {
        let third = |at: u32, side: u32| (2 * at + 1) * 3 / (2 * side);
        let mut sums = [([0.0; 3], 0.0); 9];
        for (x, y, texel) in pixels.enumerate_pixels() {
            let (sum, count) = &mut sums[(third(y, pixels.height()) * 3 + third(x, pixels.width())) as usize];
            *sum = [0, 1, 2].map(|channel| sum[channel] + f64::from(texel[channel]));
            *count += 1.0;
        }
        for ((sum, count), mean) in sums.iter().zip(means) {
            let is_near = |channel: usize| (sum[channel] / count - mean[channel].as_f64().unwrap()).abs() <= 2.0;
            assert!((0..3).all(is_near), "{name}: {:?} for {mean}", sum.map(|total| total / count));
        }
    } else {
        assert_eq!(expected["bits"], 16, "{name} has no expected pixels");
    }
}

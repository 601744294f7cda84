//! Plain pictures, GIF, APNG and WebP.

use image::ImageFormat;
use multiplane::assets::{AssetError, Loading, Sheet, SheetSource};

use super::{Folder, all_pixels, durations, load, source};
use crate::pictures::{BLUE, CLEAR, GREEN, RED, WHITE, encode, picture};

/// Each frame is one texel: its column, its colour out of red, green and blue, its hundredths and its disposal.
fn gif(side: u16, frames: &[(u16, u8, u16, gif::DisposalMethod)]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), side, side, &[255, 0, 0, 0, 255, 0, 0, 0, 255]).unwrap();
    for &(left, colour, delay, dispose) in frames {
        let buffer = vec![colour].into();
        let frame = gif::Frame { left, width: 1, height: 1, delay, dispose, buffer, ..Default::default() };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn three_frame_gif() -> Vec<u8> {
    use gif::DisposalMethod::{Background, Keep};
    gif(2, &[(0, 0, 5, Keep), (1, 1, 0, Background), (0, 2, 1, Keep)])
}

fn apng() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (colour, per_second) in [(RED, 25), ([0, 9, 0, 128], 60)] {
        writer.set_frame_delay(1, per_second).unwrap();
        writer.write_image_data(&colour).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

fn chunk(name: &[u8], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes(), data].concat()
}

/// One texel in size. Each frame is its chunks and its milliseconds.
fn webp(frames: [(&[u8], u8); 2]) -> Vec<u8> {
    let header = [b"WEBP".into(), chunk(b"VP8X", &[0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0]), chunk(b"ANIM", &[255; 6])];
    let frames = frames.map(|(chunks, time)| chunk(b"ANMF", &[&[0; 12], &[time, 0, 0, 2][..], chunks].concat()));
    chunk(b"RIFF", &[header.concat(), frames.concat()].concat())
}

fn animated_webp() -> Vec<u8> {
    let [red, blue] = [RED, BLUE].map(|colour| encode(&picture(1, &[colour]), ImageFormat::WebP));
    webp([(&red[12..], 30), (&blue[12..], 70)])
}

#[test]
fn a_picture_is_a_sheet_of_one() {
    let folder = Folder::new();
    let path = folder.png("Dot.PNG", &picture(2, &[WHITE, CLEAR]));
    let loading = Loading::default();
    let sheet = Sheet::load(&source(&path), &loading).unwrap();
    assert_eq!(all_pixels(&sheet), [picture(2, &[WHITE, CLEAR])]);
    assert_eq!((sheet.memory_bytes(), loading.progress(), loading.files()), (8, 1.0, vec![path.clone()]));

    let bled = Sheet::load(&SheetSource { bleed: true, ..source(&path) }, &loading).unwrap();
    assert_eq!(all_pixels(&bled), [picture(2, &[WHITE, [255, 255, 255, 0]])]);
    assert_eq!(load(&path.with_file_name("none.png")).unwrap_err(), AssetError::Missing);
}

#[test]
fn gif_frames_are_composited_and_timed() {
    let sheet = Folder::new().load("a.GIF", three_frame_gif()).unwrap();
    let top_rows = [[RED, CLEAR], [RED, GREEN], [BLUE, CLEAR]];
    assert_eq!(all_pixels(&sheet), top_rows.map(|[left, right]| picture(2, &[left, right, CLEAR, CLEAR])));
    assert_eq!(durations(&sheet), [50, 100, 10]);
    assert_eq!(sheet.frames[2].name, "2");
}

#[test]
fn apng_and_webp_animate() {
    let sheet = Folder::new().load("a.png", apng()).unwrap();
    assert_eq!(all_pixels(&sheet), [picture(1, &[RED]), picture(1, &[[0, 9, 0, 128]])]);
    assert_eq!(durations(&sheet), [40, 17]);

    let sheet = Folder::new().load("a.webp", animated_webp()).unwrap();
    assert_eq!(all_pixels(&sheet), [picture(1, &[RED]), picture(1, &[BLUE])]);
    assert_eq!(durations(&sheet), [30, 70]);
}

#[test]
fn a_half_written_animation_is_not_a_shorter_one() {
    for bytes in [three_frame_gif(), apng(), animated_webp()] {
        let message = Folder::new().refusal("a.gif", &bytes[..bytes.len() - 24]);
        assert!(message.contains("cut off"), "{message}");
    }
}

#[test]
fn limits_are_met_before_any_frame_is_decoded() {
    let dot = (0, 0, 1, gif::DisposalMethod::Keep);
    let folder = Folder::new();
    assert_eq!(folder.refusal("a.gif", gif(16_384, &[dot; 2])), "the frames are over the limit of 1 GiB once decoded");
    let too_many = gif(1, &vec![dot; Sheet::MAX_FRAMES + 1]);
    assert_eq!(folder.refusal("a.gif", too_many), "it has 16385 frames, over the limit of 16384");
}

#[test]
fn damaged_animations_never_panic() {
    for bytes in [three_frame_gif(), apng(), animated_webp()] {
        Folder::new().survive_damage("a.gif", &bytes);
    }
}

/// The WebP decoder panics on this.
#[test]
fn a_lossy_webp_frame_of_the_wrong_size_is_an_error() {
    let eight_by_eight = b"\x30\x01\0\x9d\x01\x2a\x08\0\x08\0\
        \x01\x40\x26\x25\x9c\0\x03\x70\0\xfe\xfc\xf9\x4f\xde\xf7\xf6\xf7\xdf\x80\0";
    let frame = [chunk(b"ALPH", &[0, 255]), chunk(b"VP8 ", eight_by_eight)].concat();
    assert!(Folder::new().refusal("a.webp", webp([(&frame, 10); 2])).contains("damaged"));
}

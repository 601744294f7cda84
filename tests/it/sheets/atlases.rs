//! JSON atlases.

use std::sync::Arc;

use glam::Vec2;
use image::{Rgba, RgbaImage, imageops};
use multiplane::assets::{Loading, Sheet, SheetSource};
use serde_json::{Value, json};

use super::{Folder, all_pixels, clips, durations, pixels, source};
use crate::pictures::{BLUE, CLEAR, GREEN, RED, WHITE, picture};

fn rect(x: i64, y: i64, w: u32, h: u32) -> Value {
    json!({"x": x, "y": y, "w": w, "h": h})
}

/// Holds `a.png`: red, green, blue and white in a row.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.png("a.png", &picture(4, &[RED, GREEN, BLUE, WHITE]));
    folder
}

fn four_frames() -> Value {
    json!({
        "frames": {
            "z": {"frame": rect(0, 0, 1, 1), "duration": 40, "pivot": {"x": 0.25, "y": 1}},
            "걷기": {"frame": rect(1, 0, 1, 1), "anchor": {"x": 0, "y": 0}},
            "b": {"frame": {"x": 2.0, "y": 0.0, "w": 1.0, "h": 1.0}},
            "a": {"frame": rect(3, 0, 1, 1)},
        },
        "meta": {"image": "a.png"},
    })
}

fn colours() -> [RgbaImage; 4] {
    [RED, GREEN, BLUE, WHITE].map(|colour| picture(1, &[colour]))
}

#[test]
fn plain_frames_keep_their_order_and_share_the_picture() {
    let sheet = folder().load("sheet.JSON", four_frames().to_string()).unwrap();
    assert_eq!(sheet.frames.iter().map(|frame| &frame.name).collect::<Vec<_>>(), ["z", "걷기", "b", "a"]);
    assert_eq!(all_pixels(&sheet), colours());
    assert_eq!(durations(&sheet), [40, 100, 100, 100]);
    let pivots: Vec<_> = sheet.frames.iter().map(|frame| frame.pivot).collect();
    assert_eq!(pivots, [Some(Vec2::new(0.25, 0.0)), Some(Vec2::Y), None, None]);
    assert!(Arc::ptr_eq(&sheet.frames[0].picture, &sheet.frames[3].picture));
    assert_eq!(sheet.memory_bytes(), 16);
}

#[test]
fn any_trimmed_and_turned_frame_is_restored() {
    let folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..60 {
        let (w, h, rotated) = (random.u32(1..6), random.u32(1..6), random.bool());
        let kept = RgbaImage::from_fn(w, h, |_, _| Rgba([random.u8(..), random.u8(..), random.u8(..), 255]));
        let [x, y, left, top] = [0..4, 0..4, -1..3, -1..3].map(|range| random.i64(range));
        let mut original = RgbaImage::new(w + random.u32(0..4), h + random.u32(0..4));
        imageops::replace(&mut original, &kept, left, top);
        let mut packed = RgbaImage::from_pixel(9, 9, Rgba(GREEN));
        imageops::replace(&mut packed, &if rotated { imageops::rotate90(&kept) } else { kept }, x, y);
        folder.png("a.png", &packed);
        let atlas = json!({"frames": [{
            "filename": "f", "frame": rect(x, y, w, h), "rotated": rotated, "trimmed": true,
            "spriteSourceSize": rect(left, top, w, h), "sourceSize": {"w": original.width(), "h": original.height()},
        }]});
        assert_eq!(all_pixels(&folder.load("a.json", atlas.to_string()).unwrap()), [original], "{atlas}");
    }
}

#[test]
fn tags_and_animations_become_clips() {
    let mut atlas = four_frames();
    let tag = |direction: &str| json!({"name": direction, "from": 0, "to": 3, "direction": direction});
    atlas["meta"]["frameTags"] = json!([
        tag("forward"), tag("reverse"), tag("pingpong"), tag("pingpong_reverse"),
        {"name": "partly exported", "from": 3, "to": 9}, {"name": "not exported", "from": 5, "to": 9},
    ]);
    atlas["animations"] = json!({"blink": ["a", "z", "a"]});
    let expected = [
        ("forward", vec![0, 1, 2, 3]),
        ("reverse", vec![3, 2, 1, 0]),
        ("pingpong", vec![0, 1, 2, 3, 2, 1]),
        ("pingpong_reverse", vec![3, 2, 1, 0, 1, 2]),
        ("partly exported", vec![3]),
        ("blink", vec![3, 0, 3]),
    ];
    assert_eq!(clips(&folder().load("a.json", atlas.to_string()).unwrap()), expected);
}

#[test]
fn a_slice_gives_the_pivot_from_its_key_on() {
    let frame = json!({"frame": rect(0, 0, 4, 1)});
    let key = json!({"frame": 1, "bounds": rect(1, 0, 3, 1), "pivot": {"x": 2, "y": 1}});
    let atlas = json!({"frames": [frame, frame, frame], "meta": {"slices": [{"keys": [key]}]}});
    let sheet = folder().load("a.json", atlas.to_string()).unwrap();
    let feet = Some(Vec2::new(0.75, 0.0));
    assert_eq!(sheet.frames.iter().map(|frame| frame.pivot).collect::<Vec<_>>(), [None, feet, feet]);
}

#[test]
fn an_atlas_may_have_several_pictures() {
    let folder = folder();
    folder.png("b.png", &picture(1, &[BLUE]));
    let page = |image| json!({"image": image, "frames": [{"frame": rect(0, 0, 1, 1)}]});
    let sheet = folder.load("x.json", json!({"textures": [page("a.png"), page("b.png")]}).to_string()).unwrap();
    assert_eq!(all_pixels(&sheet), [picture(1, &[RED]), picture(1, &[BLUE])]);
    assert_eq!(sheet.frames[1].name, "1");
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let text = serde_json::to_string_pretty(&four_frames()).unwrap().replace('\n', "\r\n").replace("  ", "\t");
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [text.clone().into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let sheet = folder().load("a.json", bytes).unwrap();
        assert_eq!((all_pixels(&sheet), sheet.frames[1].name.as_str()), (colours().into(), "걷기"));
    }
}

#[test]
fn the_picture_is_found_and_watched() {
    let folder = folder();
    let below = folder.png("art/b.png", &picture(4, &[BLUE; 4]));
    let shouting = folder.png("c.PNG", &picture(4, &[GREEN; 4]));
    let beside = shouting.with_file_name("a.png");
    for (name, image, found) in [
        ("a.json", json!(null), &beside),
        ("c.json", json!(null), &shouting),
        ("x.json", json!("art\\b.png"), &below),
        ("art/x.json", json!("..\\a.png"), &beside),
        ("x.json", json!("C:\\Users\\artist\\A.png"), &beside),
    ] {
        let mut atlas = four_frames();
        atlas["meta"]["image"] = image;
        let loading = Loading::default();
        let sheet = Sheet::load(&source(&folder.write(name, atlas.to_string())), &loading).unwrap();
        assert_eq!(*sheet.frames[0].picture.pixels(), image::open(found).unwrap().into_rgba8(), "{atlas}");
        assert!(loading.files().contains(&beside) || *found != beside);
    }
    let loading = Loading::default();
    let lonely = folder.write("lonely.json", json!({"frames": [{"frame": rect(0, 0, 1, 1)}]}).to_string());
    let error = Sheet::load(&source(&lonely), &loading).unwrap_err();
    assert_eq!(error.to_string(), "its picture lonely.png is missing");
    assert!(loading.files().contains(&lonely.with_extension("png")));
}

#[test]
fn bleeding_takes_no_colour_from_a_neighbour() {
    let folder = Folder::new();
    folder.png("a.png", &picture(3, &[RED, CLEAR, GREEN]));
    let path = folder.write("a.json", json!({"frames": [{"frame": rect(0, 0, 2, 1)}]}).to_string());
    let sheet = Sheet::load(&SheetSource { bleed: true, ..source(&path) }, &Loading::default()).unwrap();
    assert_eq!(pixels(&sheet.frames[0]), picture(2, &[RED, [255, 0, 0, 0]]));
}

#[test]
fn a_bad_atlas_names_the_cause() {
    let huge = json!({"frame": rect(0, 0, 1, 1), "sourceSize": {"w": 16_000, "h": 16_000}});
    let mut misnamed = four_frames();
    misnamed["animations"] = json!({"run": ["y"]});
    for (atlas, cause) in [
        (json!({"name": "a package"}), "it has no \"frames\""),
        (json!({"frames": []}), "it has no frames"),
        (json!({"frames": {"f": {"rotated": true}}}), "missing field `frame` at line 1"),
        (json!({"frames": {"f": {"frame": rect(3, 0, 2, 1)}}}), "frame \"f\" lies outside the 4 x 1 picture"),
        (json!({"frames": {"f": {"frame": rect(-1, 0, 1, 1)}}}), "lies outside"),
        (json!({"frames": {"f": {"frame": rect(0, 0, 2, 1), "rotated": true}}}), "lies outside"),
        (json!({"frames": {"f": {"frame": rect(0, 0, 0, 1)}}}), "frame \"f\" has no pixels"),
        (json!({"frames": [huge, huge]}), "over the limit of 1 GiB"),
        (misnamed, "animation \"run\" names \"y\", which is not a frame"),
    ] {
        let message = folder().refusal("a.json", atlas.to_string());
        assert!(message.contains(cause), "{atlas}: {message}");
    }
}

#[test]
fn damaged_atlases_never_panic() {
    folder().survive_damage("a.json", four_frames().to_string().as_bytes());
}

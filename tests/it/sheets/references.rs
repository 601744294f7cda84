//! Sheets from real tools, against what independent readers made of them.

use std::path::{Path, PathBuf};

use multiplane::assets::Sheet;
use multiplane::assets::sheet::guess_grid;
use serde_json::{Value, json};

use super::{all_pixels, clips, durations, load, pixels};
use crate::pictures::{cleared, sha256};
use crate::support::{read_json, reference};

fn sheets_in(folder: &str) -> Vec<(PathBuf, Sheet, Value)> {
    let folder = reference(folder);
    let Value::Object(files) = read_json(&folder.join("expected.json")) else { panic!("not a list of files") };
    assert!(!files.is_empty());
    let sheets = files.into_iter().map(|(name, expected)| {
        (folder.join(&name), load(&folder.join(&name)).unwrap_or_else(|error| panic!("{name}: {error}")), expected)
    });
    sheets.collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn open(path: &Path) -> image::RgbaImage {
    cleared(image::open(path).unwrap().into_rgba8())
}

#[test]
#[ignore = "reads the reference files"]
fn gif_frames_match() {
    for (path, sheet, expected) in sheets_in("images/gif") {
        assert_eq!(json!(durations(&sheet)), *expected.get("durations_ms").unwrap_or(&json!([100])), "{path:?}");
        for (frame, hash) in sheet.frames.iter().zip(list(&expected["frame_cleared_sha256"])) {
            assert!(hash.is_null() || sha256(&cleared(pixels(frame))) == *hash, "{path:?} {}", frame.name);
        }
    }
}

#[test]
#[ignore = "reads the reference files"]
fn aseprite_files_match() {
    let sheets = sheets_in("sprites/aseprite").into_iter().chain(sheets_in("sprites/atlas"));
    for (path, sheet, expected) in sheets.filter(|(.., expected)| expected.get("layers").is_some()) {
        assert_eq!(json!(sheet.frames[0].rect.size), json!([expected["width"], expected["height"]]), "{path:?}");
        assert_eq!(json!(durations(&sheet)), expected["durations_ms"], "{path:?}");
        let tags = list(&expected["tags"]).iter().map(|tag| {
            let [from, to] = ["from", "to"].map(|end| tag[end].as_u64().unwrap() as usize);
            let frames = match tag["direction"].as_str().unwrap() {
                "forward" => (from..=to).collect(),
                "reverse" => (from..=to).rev().collect(),
                _ => (from..=to).chain((from + 1..to).rev()).collect(),
            };
            (tag["name"].as_str().unwrap(), frames)
        });
        assert_eq!(clips(&sheet), tags.collect::<Vec<_>>(), "{path:?}");
        for (frame, render) in sheet.frames.iter().zip(list(&expected["reference_png_by_frame"])) {
            assert!(cleared(pixels(frame)) == open(&path.with_file_name(render.as_str().unwrap())), "{render}");
        }
    }
}

#[test]
#[ignore = "reads the reference files"]
fn atlases_match() {
    for (path, sheet, expected) in sheets_in("sprites/atlas") {
        if expected.get("form").is_none() {
            let exported = all_pixels(&load(&path.with_extension("json")).unwrap()).into_iter().map(cleared);
            assert!(all_pixels(&sheet).into_iter().map(cleared).eq(exported), "{path:?}");
            continue;
        }
        assert_eq!(sheet.frames.len(), list(&expected["frames"]).len(), "{path:?}");
        for (frame, expected) in sheet.frames.iter().zip(list(&expected["frames"])) {
            let found = json!([frame.name, frame.rect.size.x, frame.rect.size.y, sha256(&cleared(pixels(frame)))]);
            assert_eq!(found, json!(["name", "width", "height", "cleared_sha256"].map(|key| &expected[key])));
        }
    }
}

#[test]
#[ignore = "reads the reference files"]
fn of_the_game_art_only_the_flipbook_has_a_grid() {
    for (path, sheet, _) in sheets_in("sprites/game") {
        let cells = guess_grid(&sheet.frames[0].picture).map(|grid| (grid.columns, grid.rows));
        assert_eq!(cells, path.ends_with("flipbook.png").then_some((2, 2)), "{path:?}");
    }
}

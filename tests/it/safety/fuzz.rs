//! Seeded mutations of good files. Each must load soundly or be refused, within 2 GiB and without a panic or a hang.
//!
//! `MULTIPLANE_FUZZ_CASES` and `MULTIPLANE_SEED` make a longer or another run.

use fastrand::Rng;
use multiplane::assets::{AssetError, Assets, Loading, Model, Sheet, SheetSource};
use multiplane::scene::AssetPath;
use multiplane::world::World;

use super::variations::{ATLAS, X, folder_with_picture};
use super::*;
use crate::support::repository;

const NUMBERS: [&str; 16] = [
    "0",
    "-1",
    "1",
    "2",
    "7",
    "255",
    "1024",
    "16384",
    "65535",
    "2147483647",
    "4294967295",
    "4294967296",
    "1e38",
    "-1e38",
    "1e-45",
    "NaN",
];
const WORDS: [&str; 24] = [
    "(", ")", "[", "]", "{", "}", ",", ":", ";", "\"", "\\", "'", "\n", "\r", "//", "/*", "*/", "r#\"", "\"#", "한",
    "nodes", "Some(", "null", "\0",
];

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let mut span = |longest: usize| {
        let start = random.usize(..=bytes.len());
        start..bytes.len().min(start + random.usize(..longest))
    };
    let (short, long) = (span(6), span(200));
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let (place, patch) = match random.u8(..12) {
        // Mostly changes that keep the syntax, since they reach the code behind the parser.
        0..6 => {
            let start = short.start + bytes[short.start..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let length = bytes[start..].iter().take_while(|byte| is_numeric(byte)).count();
            (start..start + length, random.choice(NUMBERS).unwrap().into())
        }
        6 => (short.start..short.start, random.choice(["// a\n", "/* b */", "/*\n*/", " "]).unwrap().into()),
        7 => (short, random.choice(WORDS).unwrap().into()),
        8 => (short, vec![random.u8(..)]),
        9 => (long, Vec::new()),
        10 => (short.start..short.start, bytes[long].repeat(random.usize(1..4))),
        _ => (short.start..bytes.len(), Vec::new()),
    };
    bytes.splice(place, patch);
}

/// `load` tells whether the file was accepted. The last file tried is shown if it brings the process down.
fn fuzz(test: &str, name: &str, samples: &[Vec<u8>], load: impl Fn(&Path) -> bool) {
    let cases = setting("MULTIPLANE_FUZZ_CASES", 600);
    let Some(seed) = child_task() else {
        let (folder, limits) = (folder_with_picture(), format!("ulimit -d 2097152; ulimit -t {}", 20 + cases / 50));
        let output = child(test, setting("MULTIPLANE_SEED", 1), &limits, &folder.path("")).output().unwrap();
        println!("The last input:\n{}", String::from_utf8_lossy(&std::fs::read(folder.path(name)).unwrap()));
        return assert_passed(&output);
    };
    let (mut random, file, mut accepted) = (Rng::with_seed(seed), std::path::absolute(name).unwrap(), 0);
    for _ in 0..cases {
        let mut bytes = random.choice(samples).unwrap().clone();
        (0..random.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
        _ = std::fs::remove_file(&file);
        std::fs::write(&file, bytes).unwrap();
        accepted += u64::from(load(&file));
    }
    assert!(accepted > cases / 20 && accepted < cases, "{accepted} of {cases} accepted: the mutations are of no use");
}

fn is_accepted<T>(outcome: &Result<T, AssetError>) -> bool {
    outcome.as_ref().inspect_err(|error| assert!((10..600).contains(&error.to_string().len()), "{error}")).is_ok()
}

#[test]
fn scenes() {
    let frozen = read(&repository("tests/frozen/version_1.ron"));
    let sprite = frozen[..frozen.find("        (\n            id: \"target\"").unwrap()].to_owned() + "])";
    let sprite = sprite.replace("art/sheet.png", "그림/벽 돌.PNG").replace("sequence: true", "sequence: false");
    let sprite = sprite.replace("columns: 4, rows: 2, count: 7, margin: 1, spacing: 2", "columns: 2, margin: 0");
    let samples = [frozen, sprite, read(&repository("tests/frozen/version_1_orthographic.ron"))].map(Vec::from);
    fuzz("fuzz::scenes", "a.ron", &samples, |file| {
        let Ok(scene) = format::load(file).inspect_err(|error| assert!(error.position.is_some(), "{error}")) else {
            return false;
        };
        // Whatever opens can be saved, and then opens as the same.
        let saved = text_of(&scene);
        assert_eq!(text_of(&format::from_text(&saved, Path::new("")).expect(&saved)), saved);
        World::settled(&scene, &mut Assets::default(), 1.5);
        true
    });
}

#[test]
fn atlases() {
    let pages = r#"{"textures": [{"image": "그림/벽 돌.PNG", "frames": [
        {"filename": "a", "frame": {"x": 1, "y": 0, "w": 2, "h": 2}, "sourceSize": {"w": 2, "h": 2}}]}],
        "meta": {"related_multi_packs": ["a.json"], "slices": [{"keys": [
        {"frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 1}}]}]}}"#;
    fuzz("fuzz::atlases", "a.json", &[ATLAS.into(), pages.into()], |file| {
        let outcome = Sheet::load(&SheetSource::plain(AssetPath::new(file)), &Loading::new(2048));
        for frame in outcome.iter().flat_map(|sheet| &sheet.frames) {
            assert!(frame.rect.fits_in(frame.picture.size()), "{:?}", frame.rect);
        }
        is_accepted(&outcome)
    });
}

#[test]
fn x_files() {
    let shape = crate::models::writers::Shape::terrain(2);
    fuzz("fuzz::x_files", "a.x", &[X.into(), shape.x_text(), shape.x_binary(32), shape.x_binary(64)], |file| {
        is_accepted(&Model::load(file, &Loading::default()).inspect(crate::models::assert_sound))
    });
}

//! Runs of numbered files.

use std::path::{Path, PathBuf};

use multiplane::assets::sheet::{group_sequences, is_in_sequence};
use multiplane::assets::{AssetError, Loading, Sheet, SheetSource};

use super::{Folder, all_pixels, source};
use crate::pictures::{BLUE, GREEN, RED, WHITE, picture, png_with_no_pixels};

fn load_run(path: &Path, loading: &Loading) -> Result<Sheet, AssetError> {
    Sheet::load(&SheetSource { sequence: true, ..source(path) }, loading)
}

#[test]
fn a_run_is_in_numeric_order_from_any_of_its_files() {
    for names in [
        ["boom_001.png", "boom_002.png", "boom_010.png"],
        ["폭발 9.png", "폭발 10.PNG", "폭발 100.png"],
        ["0.png", "1.png", "02.png"],
        ["v2 boom (1).png", "v2 boom (2).png", "v2 boom (11).png"],
        ["boom_1@2x.png", "boom_2@2x.png", "boom_3@2x.png"],
    ] {
        let folder = Folder::new();
        let colours = [RED, GREEN, BLUE].map(|colour| picture(1, &[colour]));
        let paths: Vec<_> = names.iter().zip(&colours).map(|(name, pixels)| folder.png(name, pixels)).collect();
        for stranger in ["boom.png", "boom_003.tga", "smoke_003.png", "boom_1@3x.png", "boom_004.png/inside.png"] {
            assert!(!is_in_sequence(&folder.png(stranger, &picture(1, &[WHITE]))), "{stranger}");
        }
        assert!(paths.iter().all(|path| is_in_sequence(path)));
        let loading = Loading::default();
        assert_eq!(all_pixels(&load_run(&paths[1], &loading).unwrap()), colours, "{names:?}");
        let watched = loading.files();
        assert!(paths.iter().all(|path| watched.contains(path)) && watched.contains(&folder.0.path().to_owned()));
    }
}

#[test]
fn trouble_in_a_run_names_the_file() {
    let folder = Folder::new();
    let first = folder.png("a1.png", &picture(1, &[RED]));
    assert_eq!(load_run(&first, &Loading::default()).unwrap().frames.len(), 1);
    assert_eq!(load_run(&first.with_file_name("a0.png"), &Loading::default()).unwrap_err(), AssetError::Missing);
    folder.write("a2.png", "");
    assert_eq!(load_run(&first, &Loading::default()).unwrap_err().to_string(), "a2.png: the file is empty");
}

#[test]
fn too_large_a_run_is_refused_before_any_of_it_is_decoded() {
    let folder = Folder::new();
    let paths = ["a1.png", "a2.png"].map(|name| folder.write(name, png_with_no_pixels(16_000)));
    let message = load_run(&paths[0], &Loading::default()).unwrap_err().to_string();
    assert_eq!(message, "a2.png: the frames are over the limit of 1 GiB once decoded");
}

#[test]
fn dropped_paths_are_grouped() {
    let paths = |names: &[&str]| names.iter().map(PathBuf::from).collect::<Vec<_>>();
    let dropped = paths(&["b10.png", "hero.png", "b9.png", "other/b1.png", "m1.obj", "m2.obj"]);
    let groups: [&[&str]; 5] = [&["b9.png", "b10.png"], &["hero.png"], &["other/b1.png"], &["m1.obj"], &["m2.obj"]];
    assert_eq!(group_sequences(&dropped), groups.map(paths));
}

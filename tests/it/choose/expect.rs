//! `render --expect`.

use std::path::Path;

use image::{Rgba, RgbaImage};

use crate::support::multiplane;

/// The exit status and the messages.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let output =
        multiplane().current_dir(folder).args(["render", "scene.ron"]).args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// A grey scene, and a reference for it with one pixel off by 3.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scene.ron"), r##"Scene(version: 1, canvas: (8, 4), background: "#646464")"##)
        .unwrap();
    let reference = RgbaImage::from_fn(8, 4, |x, y| Rgba([100, if (x, y) == (5, 2) { 103 } else { 100 }, 100, 255]));
    reference.save(folder.path().join("ref.png")).unwrap();
    folder
}

#[test]
fn a_mismatch_fails_and_is_pictured_and_a_match_leaves_nothing() {
    let folder = folder();
    let folder = folder.path();
    assert_eq!(run(folder, "--expect ref.png --tolerance 3").0, 0);
    assert_eq!(folder.read_dir().unwrap().count(), 2);

    let (status, message) = run(folder, "-o out.png --expect ref.png --tolerance 2");
    assert_eq!(status, 1);
    assert!(
        message.contains("1 of 32 pixels (3.1%) differ by more than 2; the largest error is 3, at 5, 2"),
        "{message}"
    );
    let marked = image::open(folder.join("out.diff.png")).unwrap().into_rgba8();
    let marks: Vec<_> =
        marked.enumerate_pixels().filter(|(.., pixel)| pixel[0] == 255).map(|(x, y, _)| (x, y)).collect();
    assert_eq!(marks, [(5, 2)]);

    assert_eq!(run(folder, "--expect out.png --diff same.png").0, 0);
    assert!(folder.join("same.png").exists());
}

#[test]
fn a_bad_reference_is_named_and_never_written_over() {
    let folder = folder();
    let folder = folder.path();
    let before = std::fs::read(folder.join("ref.png")).unwrap();
    for (arguments, status, says) in [
        ("--expect ref.png --size 16x8", 1, "ref.png: the reference is 8 x 4, but the picture is 16 x 8"),
        ("--expect gone.png", 1, "gone.png: "),
        ("--expect ref.png -o ./ref.png", 1, "is the reference"),
        ("--expect ref.png --tolerance 256", 2, "--tolerance"),
        ("-o out.png --tolerance 1", 2, "--expect"),
    ] {
        let (got, message) = run(folder, arguments);
        assert!(got == status && message.contains(says), "{arguments}: {got}, {message}");
    }
    assert_eq!(std::fs::read(folder.join("ref.png")).unwrap(), before);
}

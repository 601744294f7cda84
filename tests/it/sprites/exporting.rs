use std::process::Output;

use egui::{Key, Modifiers};
use image::RgbaImage;
use multiplane::assets::{Assets, Loading};
use multiplane::export::{Export, ExportError, Format};
use multiplane::render::Renderer;
use multiplane::scene::Scene;
use multiplane::world::World;

use super::{BLUE, CLEAR, GREEN, RED, Studio, art, atlas, four_cells, open, plain};
use crate::support::{gpu, key, multiplane};

const FLIPBOOK: &str = r##"canvas: (40, 24), background: "#204060", nodes: [
    (id: "box", position: (4, 4, 0), content: Rect(size: (8, 8)), tint: "#808000"),
    (id: "fx", name: "Blast", parent: "box", position: (16, 8, 0),
        content: Sprite(image: "cells.png", grid: (columns: 4), play: (fps: 12))),
]"##;

fn studio() -> Studio {
    let studio = Studio::new();
    studio.picture("cells.png", &four_cells());
    studio.save(FLIPBOOK);
    studio
}

/// The canvas at each twelfth of a second.
fn frames(scene: &Scene, count: u32) -> Vec<RgbaImage> {
    let (mut renderer, mut assets) = (Renderer::new(gpu()), Assets::default());
    let mut at = |seconds| renderer.picture(&World::settled(scene, &mut assets, seconds), scene.settings().canvas);
    (0..count).map(|frame| at(f64::from(frame) / 12.0).unwrap()).collect()
}

fn run(studio: &Studio, export: &Export, scene: &Scene, output: &str) -> Result<usize, ExportError> {
    export.run(scene, None, &studio.path(output), gpu(), &Loading::default()).map(|exported| exported.frames)
}

fn command(studio: &Studio, arguments: &str) -> (Option<i32>, String) {
    let Output { status, stderr, .. } = multiplane()
        .current_dir(studio.path(""))
        .args(["export", "scene.ron"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    (status.code(), String::from_utf8(stderr).unwrap())
}

#[test]
fn every_format_plays_back_as_the_same_frames_at_the_same_times() {
    let studio = studio();
    let scene = studio.scene(FLIPBOOK);
    let expected = frames(&scene, 4);
    assert!(expected.windows(2).all(|pair| pair[0] != pair[1]));
    for (format, output, sprite) in [
        (Format::Sheet, "out.json", r#"image: "out.json", play: ()"#),
        (Format::Gif, "out.gif", r#"image: "out.gif", play: ()"#),
        (Format::Apng, "moving.png", r#"image: "moving.png", play: ()"#),
        (Format::Sequence, "new/out.png", r#"image: "new/out_0000.png", sequence: true, play: (fps: 12)"#),
    ] {
        assert_eq!(run(&studio, &Export::new(format), &scene, output).unwrap(), 4);
        let again = studio
            .scene(&format!(r#"canvas: (40, 24), nodes: [(id: "a", content: Sprite(anchor: (0, 0), {sprite}))]"#));
        assert!(frames(&again, 4) == expected, "{format:?}");
    }
}

#[test]
fn chosen_nodes_are_cropped_to_all_that_they_do_even_off_the_canvas() {
    let studio = studio();
    assert_eq!(command(&studio, "--node Blast -o blast.json").0, Some(0));
    let page = open(&studio.path("blast.png"));
    assert_eq!((page.dimensions(), page[(0, 0)].0, page[(24, 8)].0, page[(8, 24)].0), ((32, 32), CLEAR, GREEN, BLUE));

    studio.picture("odd.png", &art(&["rgb"]));
    let scene = studio.scene(
        r#"nodes: [(id: "a", position: (-50, 0, 0), spin_rate: (0, 0, 180), content: Sprite(image: "odd.png", anchor: (0, 0)))]"#,
    );
    let export =
        Export { only: vec![key(&scene, "a")], transparent: true, fps: Some(1.0), ..Export::new(Format::Sequence) };
    assert_eq!(run(&studio, &export, &scene, "turn.png").unwrap(), 2);
    assert_eq!(open(&studio.path("turn_0000.png")), art(&["...rgb", "......"]));
    assert_eq!(open(&studio.path("turn_0001.png")), art(&["......", "bgr..."]));
}

#[test]
fn the_command_follows_the_range_and_replaces_older_frames_only_when_forced() {
    let studio = studio();
    assert_eq!(command(&studio, "-o f.png --to 0.5").0, Some(0));
    assert!(studio.path("f_0005.png").exists());
    let (status, message) = command(&studio, "-o f.png --from 0.1 --to 0.2 --fps 10 --scale 2");
    assert!(status == Some(1) && message.contains("f_0000.png and 5 more") && message.contains("--force"), "{message}");
    assert_eq!(command(&studio, "-o f.png --from 0.1 --to 0.2 --fps 10 --scale 2 --force").0, Some(0));
    assert_eq!(studio.files(), ["cells.png", "f_0000.png", "scene.ron"]);
    let frame = open(&studio.path("f_0000.png"));
    assert_eq!((frame.dimensions(), frame[(40, 24)].0), ((80, 48), GREEN));
}

#[test]
fn bad_requests_are_refused_with_a_reason_and_leave_nothing() {
    let studio = studio();
    for (arguments, expected, reason) in [
        ("-o out.mp4", 2, ".gif"),
        ("-o out.gif --format sheet", 2, ".json"),
        ("-o out.gif --fps 0", 2, "above 0"),
        ("-o out.gif --fps 60", 1, "at most 50"),
        ("-o out.gif --from 2 --to 1", 1, "must come after"),
        ("-o out.gif --to 1e9", 1, "over the limit"),
        ("-o out.json --scale 200 --to 10", 1, "over the limit"),
        ("-o out.gif --node nobody", 1, "nobody"),
        ("-o cells.json --force", 1, "scene's own files"),
    ] {
        let (status, message) = command(&studio, arguments);
        assert!(status == Some(expected) && message.contains(reason), "{arguments}: {status:?} {message}");
    }
    assert_eq!(studio.files(), ["cells.png", "scene.ron"]);
    assert_eq!(open(&studio.path("cells.png")), four_cells());
}

#[test]
fn pages_and_sequences_of_nodes_that_are_left_out_are_protected_too() {
    let studio = Studio::new();
    studio.picture("page.png", &plain(2, 2, RED));
    studio.picture("run_7.png", &plain(2, 2, RED));
    studio.write("items.json", atlas("page.png"));
    let scene = studio.scene(
        r#"nodes: [(id: "a", content: Rect()), (id: "b", content: Sprite(image: "items.json")),
            (id: "c", content: Sprite(image: "run_7.png", sequence: true))]"#,
    );
    for (format, output) in
        [(Format::Picture, "page.png"), (Format::Sheet, "items.json"), (Format::Sequence, "run.png")]
    {
        let export = Export { only: vec![key(&scene, "a")], replace: true, ..Export::new(format) };
        assert!(run(&studio, &export, &scene, output).unwrap_err().to_string().contains("the scene's"), "{output}");
    }
}

#[test]
fn cancelling_half_way_keeps_the_old_files() {
    let studio = studio();
    let (scene, old) = (studio.scene(FLIPBOOK), studio.write("f_0000.png", "old"));
    let (before, loading) = (studio.files(), Loading::default());
    let export = Export { end: Some(1000.0), replace: true, ..Export::new(Format::Sequence) };
    let outcome = std::thread::scope(|scope| {
        let running = scope.spawn(|| export.run(&scene, None, &studio.path("f.png"), gpu(), &loading));
        while loading.progress() == 0.0 && !running.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        loading.cancel();
        running.join().unwrap()
    });
    assert!(matches!(outcome, Err(ExportError::Cancelled)));
    assert_eq!((studio.files(), std::fs::read(old).unwrap()), (before, b"old".to_vec()));
}

#[test]
fn the_window_exports_the_selection_and_asks_before_replacing_a_page() {
    let studio = studio();
    let page = studio.write("blast.png", "someone's picture");
    let mut window = studio.window(FLIPBOOK);
    let blast = window.key("Blast");
    window.workspace().editor.select([blast]);
    window.command("Export animation…");
    assert!(window.has("4 frames of 40 × 24"));
    window.choose("Format", "Sprite sheet");
    window.choose("Shows", "The selection");
    window.enter("To", "0");
    assert!(window.says("must come after"));
    window.enter("To", "2/12");
    window.click("Export…");
    window.give_path(&studio.path("blast"));
    assert!(window.says("blast.png is there already") && !studio.path("blast.json").exists());
    window.click("Replace");
    assert!(window.says("2 frames of 16 x 16"));
    assert_eq!(open(&page), image::imageops::crop_imm(&four_cells(), 0, 0, 32, 16).to_image());
}

#[test]
fn export_png_draws_the_moment_shown_and_fails_on_a_missing_file() {
    let studio = studio();
    let mut window = studio.window(FLIPBOOK);
    window.enter("Time", "0.1");
    window.press(Modifiers::COMMAND, Key::E);
    window.give_path(&studio.path("still.png"));
    assert!(open(&studio.path("still.png")) == frames(window.editor().scene(), 2)[1]);

    std::fs::remove_file(studio.path("cells.png")).unwrap();
    window.press(Modifiers::COMMAND, Key::E);
    window.give_path(&studio.path("broken.png"));
    assert!(window.has("Nothing is exported") && window.says("cells.png: the file is missing"));
    assert!(!studio.path("broken.png").exists());
}

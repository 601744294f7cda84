//! Which frame a sprite shows, and when.

use glam::Vec2;
use image::RgbaImage;
use multiplane::assets::Sheet;
use multiplane::scene::{Grid, Play, Repeat, Sprite};
use serde_json::json;

use super::Folder;

/// Frames `f0`, `f1` and so on, whose pivot is the middle. The clip `walk` is the last frame, then the first.
fn timed(milliseconds: &[u32]) -> Sheet {
    let folder = Folder::new();
    folder.png("a.png", &RgbaImage::new(4, 4));
    let frames = milliseconds.iter().enumerate().map(|(number, duration)| {
        let (frame, pivot) = (json!({"w": 4, "h": 4}), json!({"x": 0.5, "y": 0.5}));
        json!({"filename": format!("f{number}"), "frame": frame, "duration": duration, "pivot": pivot})
    });
    let animations = json!({"idle": ["f0"], "walk": [format!("f{}", milliseconds.len() - 1), "f0"]});
    folder.load("a.json", json!({"frames": frames.collect::<Vec<_>>(), "animations": animations}).to_string()).unwrap()
}

fn playing(play: Play) -> Sprite {
    Sprite { play: Some(play.into()), ..Sprite::default() }
}

fn number_at(sheet: &Sheet, sprite: &Sprite, seconds: f64) -> usize {
    sheet.frame_for(sprite, seconds).unwrap().name.trim_start_matches('f').parse().unwrap()
}

/// The frames at each tenth of a second from 0.
fn tenths(sheet: &Sheet, play: Play) -> String {
    let sprite = playing(play);
    (0..12).map(|tenth| number_at(sheet, &sprite, f64::from(tenth) / 10.0).to_string()).collect()
}

#[test]
fn repeat_speed_offset_and_clip() {
    let sheet = timed(&[100, 200, 100, 300]);
    let play = |repeat, speed| Play { repeat, speed, ..Play::default() };
    assert_eq!(tenths(&sheet, play(Repeat::Loop, 1.0)), "011233301123");
    assert_eq!(tenths(&sheet, play(Repeat::Once, 1.0)), "011233333333");
    assert_eq!(tenths(&sheet, play(Repeat::PingPong, 1.0)), "011233321101");
    assert_eq!(tenths(&sheet, play(Repeat::Loop, -1.0)), "333211033321");
    assert_eq!(tenths(&sheet, play(Repeat::Once, -1.0)), "333211000000");
    assert_eq!(tenths(&sheet, play(Repeat::PingPong, -1.0)), "333211011233");
    assert_eq!(tenths(&sheet, play(Repeat::Loop, 0.5)), "001111223333");
    assert_eq!(tenths(&sheet, Play { offset: 0.3, ..play(Repeat::Loop, 0.0) }), "222222222222");
    assert_eq!(tenths(&sheet, Play { offset: 0.7, ..Play::default() }), "011233301123");
    assert_eq!(tenths(&sheet, Play { offset: -0.3, ..play(Repeat::Once, 1.0) }), "000011233333");
    assert_eq!(tenths(&sheet, Play { fps: Some(10.0), ..play(Repeat::PingPong, 1.0) }), "012321012321");
    assert_eq!(tenths(&sheet, Play { clip: Some("walk".into()), ..Play::default() }), "333033303330");
    assert_eq!(tenths(&sheet, Play { clip: Some("idle".into()), ..play(Repeat::PingPong, 1.0) }), "000000000000");
    assert_eq!(number_at(&sheet, &playing(Play::default()), -0.05), 3);
}

#[test]
fn frames_change_exactly_on_time() {
    let sheet = timed(&[100; 7]);
    for (fps, speed) in [(10.0, 1.0), (12.0, 1.0), (24.0, 0.7), (29.97, 1.0), (60.0, 1.1), (0.3, 3.0)] {
        let sprite = playing(Play { fps: Some(fps as f32), speed: speed as f32, ..Play::default() });
        for number in 1..2000 {
            let start = |frames: f64| frames / fps / speed;
            assert_eq!(number_at(&sheet, &sprite, start(number as f64)), number % 7, "{fps} {speed} {number}");
            assert_eq!(number_at(&sheet, &sprite, start(number as f64 - 0.01)), (number - 1) % 7);
        }
    }
    let in_grid = Sprite { grid: Some(Grid { columns: 4, ..Grid::default() }.into()), ..playing(Play::default()) };
    assert_eq!([0.299, 0.3, 0.4].map(|seconds| number_at(&sheet, &in_grid, seconds)), [2, 3, 0]);
}

#[test]
fn playing_equals_stepping_through_the_frames() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..100 {
        let milliseconds: Vec<u32> = (0..random.usize(1..6)).map(|_| random.u32(1..9)).collect();
        let (speed, bounces) = (if random.bool() { 1.0 } else { -1.0 }, random.bool());
        let mut order: Vec<usize> = (0..milliseconds.len()).collect();
        if speed < 0.0 {
            order.reverse();
        }
        if bounces && order.len() > 2 {
            order.extend(order.clone()[1..order.len() - 1].iter().rev());
        }
        let repeat = if bounces { Repeat::PingPong } else { Repeat::Loop };
        let (sheet, sprite) = (timed(&milliseconds), playing(Play { speed, repeat, ..Play::default() }));
        let expected = order.iter().flat_map(|&number| std::iter::repeat_n(number, milliseconds[number] as usize));
        for (millisecond, number) in expected.cycle().take(150).enumerate() {
            assert_eq!(number_at(&sheet, &sprite, millisecond as f64 / 1000.0), number, "{milliseconds:?} {sprite:?}");
        }
    }
}

#[test]
fn wild_numbers_still_give_a_frame() {
    let sheet = timed(&[1, u32::MAX, 5]);
    for repeat in [Repeat::Loop, Repeat::Once, Repeat::PingPong] {
        for wild in [f32::MAX, f32::MIN, f32::MIN_POSITIVE, f32::INFINITY, f32::NAN, 0.0] {
            for fps in [None, Some(wild)] {
                let sprite = playing(Play { fps, speed: wild, offset: wild, repeat, clip: None });
                assert!(number_at(&sheet, &sprite, wild.into()) < 3);
            }
        }
    }
}

#[test]
fn a_frame_is_found_by_name_then_by_number() {
    let sheet = timed(&[100; 12]);
    let still = |name: &str| Sprite { frame: Some(name.into()), ..Sprite::default() };
    assert_eq!(number_at(&sheet, &still("f3"), 0.5), 3);
    assert_eq!(number_at(&sheet, &still("11"), 0.5), 11);
    assert_eq!(number_at(&sheet, &Sprite::default(), 0.5), 0);
    assert_eq!(number_at(&sheet, &Sprite { play: Some(Box::default()), ..still("gone") }, 0.5), 5);

    let message = |sprite: Sprite| sheet.frame_for(&sprite, 0.0).unwrap_err();
    assert_eq!(message(still("F11.png")), r#"there is no frame "F11.png"; the nearest is "f11""#);
    assert_eq!(message(still("12")), r#"there is no frame "12"; they run from "0" to "11""#);
    let misspelt = playing(Play { clip: Some("wlak".into()), ..Play::default() });
    assert_eq!(message(misspelt), r#"there is no clip "wlak"; the nearest is "walk""#);
}

#[test]
fn the_pivot_stays_on_its_texel_in_a_region() {
    let top_right = Sprite { region: Some([2, 0, 2, 1]), ..Sprite::default() };
    assert_eq!(timed(&[100]).frame_for(&top_right, 0.0).unwrap().pivot, Some(Vec2::new(0.0, -1.0)));
}

#[test]
fn a_playlist_describes_the_clip() {
    let sheet = timed(&[100, 200, 100, 400]);
    let sprite = playing(Play { clip: Some("walk".into()), speed: -2.0, ..Play::default() });
    let walk = sheet.playlist(&sprite).unwrap();
    assert_eq!((0..walk.step_count()).map(|step| walk.frame_number(step)).collect::<Vec<_>>(), [3, 0]);
    assert_eq!((walk.step_at(0.0), walk.clip_seconds(), walk.cycle_seconds()), (1, 0.5, Some(0.25)));

    let bouncing = playing(Play { repeat: Repeat::PingPong, ..Play::default() });
    assert_eq!(sheet.playlist(&bouncing).unwrap().cycle_seconds(), Some(1.1));
    assert_eq!(sheet.playlist(&Sprite::default()).unwrap().cycle_seconds(), None);
}

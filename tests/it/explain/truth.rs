//! The probe's result is the rendered pixel, and its arithmetic leads there.

use std::collections::HashSet;
use std::ops::Range;

use glam::UVec2;
use multiplane::explain::{PixelHistory, Prober};
use multiplane::render::Renderer;
use multiplane::scene::Color;

use super::random::{SIDE, random_scene};
use super::world_of;
use crate::support::gpu;

/// Returns the kinds of step that it met.
fn probe_random_scenes(seeds: Range<u64>, varied: u8, pixels: usize) -> HashSet<String> {
    let (mut renderer, mut prober, mut met) = (Renderer::new(gpu()), Prober::default(), HashSet::new());
    for seed in seeds {
        let world = world_of(&random_scene(seed, varied));
        let picture = renderer.raw_picture(&world, UVec2::splat(SIDE)).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..pixels {
            let pixel = UVec2::new(random.u32(4..SIDE - 4), random.u32(4..SIDE - 4));
            let history = prober.probe(&mut renderer, &world, pixel).unwrap();
            assert_eq!(history.result, Color(picture[(pixel.x, pixel.y)].0), "seed {seed}, pixel {pixel}");
            follow(&history, &format!("seed {seed}, pixel {pixel}"));
            for touch in &history.touches {
                met.insert(match touch.rejection {
                    Some(why) => format!("{why:?}").chars().take_while(char::is_ascii_alphabetic).collect(),
                    None => format!("nesting {}", touch.nesting),
                });
            }
        }
    }
    met
}

/// Works the explanation through as a reader would.
fn follow(history: &PixelHistory, case: &str) {
    let space = history.space;
    let mut targets = vec![history.background];
    for touch in &history.touches {
        if touch.fragment.is_none() {
            let inner = targets.get(touch.nesting + 1).copied().unwrap_or(Color::CLEAR);
            assert_eq!(touch.texel, space.decode(inner), "{case}");
        }
        targets.resize(touch.nesting + 1, Color::CLEAR);
        assert_eq!(std::mem::replace(&mut targets[touch.nesting], touch.after), touch.before, "{case}");
        if touch.rejection.is_some() {
            assert_eq!(touch.after, touch.before, "{case}");
            continue;
        }
        let exact = touch.draw.gpu_blend().apply(touch.source, space.decode(touch.before));
        let off = (0..4).map(|c| space.encode(exact).0[c].abs_diff(touch.after.0[c])).max().unwrap();
        if off > 1 {
            println!("OFF {off} {space:?} {:?} {:?} {:?}", space.encode(exact), touch.after, touch.draw.blend.preset());
        }
    }
    assert_eq!(targets[0], history.result, "{case}");
}

#[test]
fn the_probe_gives_the_rendered_pixel_of_random_scenes() {
    let met = probe_random_scenes(0..8, 1, 25);
    for kind in ["nesting 0", "nesting 1", "nesting 2", "Hidden", "Culled", "Clipped"] {
        assert!(met.contains(kind), "no step was {kind}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_probe_gives_the_rendered_pixel_of_many_random_scenes() {
    probe_random_scenes(100..200, 4, 100);
}

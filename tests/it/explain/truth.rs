//! The probe's result is the rendered pixel, and its arithmetic leads there.

use std::collections::HashSet;
use std::ops::Range;

use glam::{UVec2, Vec4};
use multiplane::explain::Quantity::{
    Destination, DestinationFactor, Light, Source, SourceFactor, Texel, Tint, VertexColor,
};
use multiplane::explain::{PixelHistory, Prober, Quantity, Touch};
use multiplane::render::Renderer;
use multiplane::scene::{BlendSpace, Color, Operation};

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
        match touch.rejection {
            Some(_) => assert_eq!(touch.after, touch.before, "{case}"),
            None => add_up(touch, space, case),
        }
    }
    assert_eq!(targets[0], history.result, "{case}");
}

/// Uses only the numbers that the reader is shown, the operations and the write mask.
fn add_up(touch: &Touch, space: BlendSpace, case: &str) {
    let (terms, blend) = (touch.terms(space), touch.draw.gpu_blend());
    let value = |quantity| terms.iter().find(|term| term.quantity == quantity).map_or(Vec4::ONE, |term| term.value);
    let shaded = [Texel, VertexColor, Tint, Light].map(value).into_iter().product::<Vec4>().min(Vec4::ONE);
    let source = if blend.premultiply { (shaded * shaded.w).with_w(shaded.w) } else { shaded };
    assert!(source.abs_diff_eq(value(Source), 1e-4), "{case}: {terms:#?}");

    let (ours, behind) = (source * value(SourceFactor), value(Destination) * value(DestinationFactor));
    for channel in 0..4 {
        let combined = match if channel < 3 { blend.color.op } else { blend.alpha.op } {
            Operation::Add => ours + behind,
            Operation::Subtract => ours - behind,
            Operation::RevSubtract => behind - ours,
            Operation::Min => ours.min(behind),
            Operation::Max => ours.max(behind),
        };
        let sum = if blend.write.0[channel] { combined.clamp(Vec4::ZERO, Vec4::ONE) } else { value(Destination) };
        // Near black an sRGB byte is finer than a blender's own decoding, so there the light is compared.
        let is_close = space.encode(sum).0[channel].abs_diff(touch.after.0[channel]) <= 1
            || (sum - value(Quantity::Result))[channel].abs() < 0.5 / 255.0;
        assert!(is_close, "{case}: {sum} from {terms:#?}");
    }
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

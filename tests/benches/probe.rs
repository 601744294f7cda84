//! What one probe costs in a crowded scene.
//!
//! `cargo bench --bench probe -- SPRITES`

mod common;

use common::{median, milliseconds};
use glam::UVec2;
use multiplane::assets::Assets;
use multiplane::explain::Prober;
use multiplane::render::{Gpu, Renderer};
use multiplane::world::World;

fn main() {
    let sprites = common::arguments().first().map_or(100_000, |count| count.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let scene = common::swarm(sprites, &common::pictures(folder.path(), 8, |_| 8));
    let world = World::settled(&scene, &mut Assets::default(), 0.0);
    let (mut renderer, mut prober) = (Renderer::new(&Gpu::headless().unwrap()), Prober::default());
    let picture = renderer.raw_picture(&world, scene.settings().canvas).unwrap();

    let mut steps = 0;
    let mut probe = |number: u32| {
        let pixel = scene.settings().canvas / 2 + UVec2::splat(number * 7);
        let (time, history) = milliseconds(|| prober.probe(&mut renderer, &world, pixel).unwrap());
        assert_eq!(history.result.0, picture[pixel.into()].0);
        steps = steps.max(history.touches.len());
        time
    };
    let (first_ms, probe_ms) = (probe(0), median((1..20).map(&mut probe)));
    println!("first_probe_ms={first_ms:.1} probe_ms={probe_ms:.1} most_steps={steps}");
}

//! The probe, the viewport's lenses, render-target groups and the alpha doctor.

mod random;
mod truth;

use glam::UVec2;
use multiplane::assets::Assets;
use multiplane::explain::{PixelHistory, Prober};
use multiplane::render::Renderer;
use multiplane::scene::Scene;
use multiplane::world::World;

use crate::support::gpu;

fn world_of(scene: &Scene) -> World {
    let world = World::settled(scene, &mut Assets::default(), 0.0);
    assert_eq!(world.problems().next(), None);
    world
}

fn probe(scene: &Scene, x: u32, y: u32) -> PixelHistory {
    Prober::default().probe(&mut Renderer::new(gpu()), &world_of(scene), UVec2::new(x, y)).unwrap()
}

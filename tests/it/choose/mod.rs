//! Choosing a blend: thumbnails, the search for a match, and comparing with a reference.

mod expect;
mod gallery_tab;
mod match_tab;
mod matching;
mod stages;
mod thumbnails;

use multiplane::assets::Assets;
use multiplane::choose::Subject;
use multiplane::scene::Scene;
use multiplane::world::World;

use crate::support;

/// Calls `study` with the node "it" of `scene`.
fn with_subject<T>(scene: &Scene, assets: &mut Assets, study: impl FnOnce(Subject) -> T) -> T {
    let world = World::settled(scene, assets, 0.0);
    study(Subject { scene, world: &world, assets, key: support::key(scene, "it") })
}

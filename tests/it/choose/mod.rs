//! Choosing a blend: thumbnails, the search for a match, and comparing with a reference.

mod expect;
mod gallery_tab;
mod match_tab;
mod matching;
mod stages;
mod thumbnails;

use image::RgbaImage;
use multiplane::assets::Assets;
use multiplane::choose::{Difference, Subject};
use multiplane::scene::{Color, Scene};
use multiplane::world::World;

use crate::support;

/// Calls `study` with the node "it" of `scene`.
fn with_subject<T>(scene: &Scene, assets: &mut Assets, study: impl FnOnce(Subject) -> T) -> T {
    let world = World::settled(scene, assets, 0.0);
    study(Subject { scene, world: &world, assets, key: support::key(scene, "it") })
}

/// With colour multiplied by alpha again: an export divides by it, which magnifies an error of 1.
fn largest_error(picture: &RgbaImage, reference: &RgbaImage) -> u8 {
    let [picture, reference] = [picture, reference].map(|picture| {
        RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
            let straight = Color(picture[(x, y)].0).to_unit();
            Color::from_unit((straight * straight.w).with_w(straight.w)).0.into()
        })
    });
    Difference::between(&picture, &reference, 0).unwrap().largest
}

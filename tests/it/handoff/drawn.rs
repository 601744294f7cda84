//! What the real renderer makes of a draw that is handed off.

use std::path::Path;
use std::sync::{LazyLock, Mutex};

use glam::UVec2;
use image::{Rgba, RgbaImage};
use multiplane::assets::Assets;
use multiplane::format::blend_to_text;
use multiplane::handoff::{Coverage, DrawState};
use multiplane::render::Renderer;
use multiplane::scene::{BlendSpace, Choice, Color};
use multiplane::world::World;

use crate::explain::square_model;
use crate::support::{gpu, key, scene};

/// The bytes in the target after a surface that faces the `Flat` camera draws `texel` over `destination`.
pub fn expected_pixel(state: &DrawState) -> Color {
    static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| Mutex::new(Renderer::new(gpu())));
    let folder = tempfile::tempdir().unwrap();
    let light = state.light.clone().unwrap_or_default();
    let scene = scene(&format!(
        r#"canvas: (1, 1), blend_space: {}, light: (direction: {:?}, color: "{}", ambient: "{}"), nodes: [
            (id: "behind", content: Rect(), tint: "{}", blend: Opaque, layer: -1),
            (id: "it", content: {}, tint: "{}", opacity: {:?}, blend: {}, scale: ({}, 9, 1)),
        ]"#,
        state.space.name(),
        <(f32, f32, f32)>::from(light.direction),
        light.color,
        light.ambient,
        state.destination,
        content(state, folder.path()),
        state.tint,
        state.opacity,
        blend_to_text(state.blend),
        if state.mirrored { -9 } else { 9 },
    ));
    let world = World::settled(&scene, &mut Assets::default(), 0.0);

    // The scene is the draw that was asked for, as far as its colour goes.
    let derived = DrawState::of_node(&scene, &world, key(&scene, "it")).unwrap().remove(0);
    let facts =
        |of: &DrawState| (of.blend.normalized(), of.tint, of.opacity, of.light.clone(), of.premultiplied, of.cull);
    assert_eq!(facts(&derived), facts(state));

    let picture = RENDERER.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).raw_picture(&world, UVec2::ONE);
    Color(picture.unwrap()[(0, 0)].0)
}

fn content(state: &DrawState, folder: &Path) -> String {
    let picture = folder.join("texel.png");
    RgbaImage::from_pixel(1, 1, Rgba(state.sampler.map_or(Color::WHITE, |_| state.texel).0)).save(&picture).unwrap();
    if state.cull.is_none() {
        let alpha = if state.premultiplied { "Premultiplied" } else { "Straight" };
        return format!("Sprite(image: {picture:?}, alpha: {alpha})");
    }
    let (mode, cutoff) = match state.coverage {
        Coverage::Blended => ("BLEND", 0.0),
        Coverage::Solid => ("OPAQUE", 0.0),
        Coverage::Cutout(cutoff) => ("MASK", cutoff),
    };
    let file = square_model(&picture, state.material, mode, cutoff);
    format!("Mesh(file: {file:?}, lit: {})", state.light.is_some())
}

/// The first `channels` bytes are within 1. In linear space they may instead be within one step of light: near black an
/// sRGB byte is finer than a blender's own decoding.
pub fn agrees(one: Color, other: Color, space: BlendSpace, channels: usize) -> bool {
    let light = (space.decode(one) - space.decode(other)).abs();
    (0..channels).all(|channel| one.0[channel].abs_diff(other.0[channel]) <= 1 || light[channel] < 1.0 / 255.0)
}

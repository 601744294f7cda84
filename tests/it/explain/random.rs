//! Seeded scenes with a little of everything, piled up on a small canvas.

use fastrand::Rng;
use multiplane::scene::{
    Address, AlphaMode, BlendSpace, Choice, Color, Cull, Factor, Filter, Operation, Preset, Scene,
};

use crate::support::scene;

pub const SIDE: u32 = 48;

/// `varied` is how many in ten nodes have a blend of their own invention. Each of those costs a pipeline.
pub fn random_scene(seed: u64, varied: u8) -> Scene {
    let random = &mut Rng::with_seed(seed);
    let (mut nodes, mut groups) = (String::new(), Vec::new());
    for id in 0..14 {
        let parent = random.choice(groups.clone()).filter(|_| random.bool());
        let parent = parent.map_or(String::new(), |group: u32| format!("parent: \"{group}\","));
        let look = format!(
            "tint: \"{}\", opacity: {:?}, blend: {}, layer: {}",
            if random.bool() { Color::WHITE } else { color(random) },
            if random.bool() { 1.0 } else { random.f32() },
            blend(random, varied),
            random.i32(0..5) / 4
        );
        let body = if random.u8(..6) == 0 {
            groups.push(id);
            "content: RenderTarget".into()
        } else {
            format!("{}, content: {}", placement(random), content(random))
        };
        nodes += &format!("(id: \"{id}\", {parent} {look}, {body}),");
    }
    let camera = ["Flat", "Perspective(eye: (40, 34, -50), target: (24, 24, 0), near: 40, far: 200)"];
    let background = if random.bool() { color(random) } else { color(random).opaque() };
    scene(&format!(
        "canvas: ({SIDE}, {SIDE}), background: \"{background}\", blend_space: {}, camera: {}, nodes: [{nodes}]",
        BlendSpace::ALL[seed as usize % 2].name(),
        camera[seed as usize / 2 % 2],
    ))
}

fn placement(random: &mut Rng) -> String {
    // Halves put edges exactly on pixel centres, and equal depths on top of each other.
    let [x, y] = [(); 2].map(|()| random.u8(20..76) as f32 / 2.0);
    let [pitch, yaw, roll] = if random.bool() { [0; 3] } else { [(); 3].map(|()| random.i32(-70..70)) };
    let (z, mirror) = (random.i32(-1..2) * 8, if random.u8(..4) == 0 { -1 } else { 1 });
    let depth_write = ["On", "Off", "Auto", "Auto", "Auto"][random.usize(..5)];
    format!(
        "position: ({x:?}, {y:?}, {z}), rotation: ({pitch}, {yaw}, {roll}), scale: ({mirror}, 1, 1), depth_write: {depth_write}"
    )
}

fn content(random: &mut Rng) -> String {
    let size = random.u8(15..45);
    let surface = format!("cull: {}, wireframe: {}, lit: {}", name::<Cull>(random), random.u8(..5) == 0, random.bool());
    let picture = ["presets/orb.png", "level/smoke.png", "room/duck.png"][random.usize(..3)];
    match random.u8(..8) {
        0 => format!("Rect(size: ({size}, 31))"),
        1 => format!("Circle(radius: {}, segments: 7, filled: {})", size / 2, random.bool()),
        2 => format!("Cube(size: ({size}, 20, 20), corner_colors: true, {surface})"),
        3 => format!("Sphere(radius: {}, segments: 8, image: {picture:?}, {surface})", size / 2),
        4 => format!("Sphere(radius: {}, segments: 12, {surface})", size / 2),
        _ => format!(
            "Sprite(image: {picture:?}, size: ({size}, 33), filter: {}, address: {}, alpha: {}, mipmaps: {}, tiles: ({}, 1))",
            name::<Filter>(random),
            name::<Address>(random),
            name::<AlphaMode>(random),
            random.bool(),
            random.u8(1..3)
        ),
    }
}

fn blend(random: &mut Rng, varied: u8) -> String {
    if random.u8(..10) >= varied {
        return if random.u8(..3) == 0 { name::<Preset>(random) } else { "Normal" }.into();
    }
    let [color_row, alpha_row] = [(); 2].map(|()| {
        format!("(src: {}, dst: {}, op: {})", name::<Factor>(random), name::<Factor>(random), name::<Operation>(random))
    });
    let (constant, write, premultiply) =
        (color(random), ["rgba", "rgba", "rga", "b"][random.usize(..4)], random.bool());
    format!(
        "Custom(color: {color_row}, alpha: {alpha_row}, constant: \"{constant}\", write: {write:?}, premultiply: {premultiply})"
    )
}

fn color(random: &mut Rng) -> Color {
    Color(random.u32(..).to_be_bytes())
}

fn name<T: Choice>(random: &mut Rng) -> &'static str {
    T::ALL[random.usize(..T::ALL.len())].name()
}

//! The draws that the tests hand off.

use fastrand::Rng;
use glam::{Mat4, Vec3};
use multiplane::handoff::{Coverage, CulledFace, DrawState, Sampler, Topology};
use multiplane::scene::{Address, Blend, BlendSpace, Choice, Color, Equation, Filter, Light, Preset, WriteMask};

/// Names that would break out of a careless comment or string, and then fail to compile or run.
pub const HOSTILE_NAMES: [&str; 12] = [
    "a\nbroken(",
    "a\rbroken(",
    "*/ broken( /*",
    "trailing\\",
    "trigraph???/",
    "a\u{2028}broken(\u{2029}broken(\u{85}broken(",
    "\u{202e}desrever\u{2066}",
    "\"); broken( )\" '",
    "`${broken(}`",
    "</script><!--",
    "nul\0 \\u000a broken(",
    "주인공 그림.png",
];

pub fn blender(state: &DrawState) -> Blend {
    if state.premultiplied { state.blend.for_premultiplied_source() } else { state.blend }
}

pub fn sprite(blend: Blend) -> DrawState {
    let sampler = Sampler { filter: Filter::Point, address: [Address::Clamp; 2], mipmaps: false };
    DrawState { blend, sampler: Some(sampler), ..DrawState::default() }
}

/// Every preset in both spaces and both kinds of alpha, then `count` random draws. None is culled or hidden.
pub fn visible_draws(count: usize) -> Vec<DrawState> {
    let mut draws = Vec::new();
    for preset in Preset::ALL {
        for &space in BlendSpace::ALL {
            let faded = DrawState { space, tint: Color([255, 200, 90, 230]), opacity: 0.8, ..sprite(preset.blend()) };
            draws.extend([DrawState { premultiplied: true, ..faded.clone() }, faded]);
        }
    }
    // Lit past white, which is clamped before it is premultiplied.
    let glare = Some(Light { direction: Vec3::Z, color: Color::WHITE, ambient: Color::WHITE });
    let cull = Some(CulledFace::Back);
    draws.push(DrawState { light: glare, cull, opacity: 0.5, ..sprite(Preset::Screen.blend()) });
    let mut random = Rng::with_seed(6);
    draws.extend((0..count).map(|_| random_draw(&mut random)));
    for (draw, name) in draws.iter_mut().zip(HOSTILE_NAMES.iter().cycle()) {
        (draw.name, draw.id, draw.picture) = (name.to_string(), name.to_string(), Some(name.to_string()));
    }
    draws
}

/// [`visible_draws`] with any culling, topology and world matrix.
pub fn any_draws(count: usize) -> Vec<DrawState> {
    let mut random = Rng::with_seed(7);
    let mut draws = visible_draws(count);
    for draw in &mut draws {
        draw.cull = pick(&mut random, &[None, Some(CulledFace::Back), Some(CulledFace::Front)]);
        draw.topology = pick(&mut random, &[Topology::Triangles, Topology::Lines]);
        let scale = pick(&mut random, &[1.0, -2.5, 1e-12, 3e20, f32::INFINITY]);
        draw.world = Mat4::from_rotation_y(random.f32() * 6.0) * Mat4::from_scale(Vec3::splat(scale));
        draw.mirrored = scale < 0.0;
    }
    draws
}

fn random_draw(random: &mut Rng) -> DrawState {
    let [color, alpha] = [(); 2].map(|()| Equation::new(choose(random), choose(random), choose(random)));
    let [constant, tint, material, texel, destination, light, ambient] =
        [(); 7].map(|()| Color(random.u32(..).to_be_bytes()));
    let write = if random.u8(..4) == 0 { WriteMask([(); 4].map(|()| random.bool())) } else { WriteMask::ALL };
    let light = Light { direction: Vec3::from([(); 3].map(|()| random.f32() * 4.0 - 2.0)), color: light, ambient };
    let sampler = Sampler { filter: choose(random), address: [choose(random), choose(random)], mipmaps: random.bool() };
    let (mesh, mirrored) = (random.u8(..3) == 0, random.bool());
    let coverages = [Coverage::Blended, Coverage::Solid, Coverage::Cutout(0.25)];
    DrawState {
        blend: Blend { color, alpha, constant, write, premultiply: random.bool() },
        space: choose(random),
        tint,
        opacity: random.f32().sqrt(),
        material: if mesh { material } else { Color::WHITE },
        coverage: if mesh { pick(random, &coverages) } else { Coverage::Blended },
        light: (mesh && random.bool()).then_some(light),
        premultiplied: !mesh && random.u8(..3) == 0,
        depth_test: random.bool(),
        depth_write: random.bool(),
        cull: mesh.then_some(CulledFace::Back),
        mirrored,
        world: Mat4::from_scale(Vec3::new(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0)),
        sampler: (!mesh || random.bool()).then_some(sampler),
        texel,
        destination,
        ..DrawState::default()
    }
}

fn choose<T: Choice>(random: &mut Rng) -> T {
    pick(random, T::ALL)
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

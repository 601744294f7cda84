//! The blend modes that game engines ship with. `docs/hand-off.md` names the source of each.

use std::fmt;

use glam::Vec4;

use super::comparison::{Gap, premultiplied};
use super::{DrawState, Likeness};
use crate::scene::{Blend, Equation, Factor, Operation};

/// Whether one engine can repeat a draw's blend without a custom shader. It displays as a phrase about the mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineAnswer {
    pub engine: &'static str,
    /// None if no built-in mode gives the same colour.
    pub mode: Option<EngineMode>,
}

/// A built-in mode that gives the same colour, if the engine blends in the same space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineMode {
    /// As the engine spells it.
    pub name: &'static str,
    pub likeness: Likeness,
    /// The draw's texels are premultiplied, but this mode must be given the picture with straight alpha.
    pub needs_straight_picture: bool,
}

impl fmt::Display for EngineAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(mode) = self.mode else { return f.write_str("none") };
        let picture = if mode.needs_straight_picture { " on a straight-alpha picture" } else { "" };
        let likeness = match mode.likeness {
            Likeness::Same => "same colour and alpha",
            Likeness::SameColor => "same colour, alpha differs",
        };
        write!(f, "{}{picture} ({likeness})", mode.name)
    }
}

/// The closest built-in mode of Godot, Unity, Bevy, PixiJS and Spine, in that order.
pub fn engine_modes(state: &DrawState) -> [EngineAnswer; 5] {
    ENGINES.map(|engine| EngineAnswer { engine: engine.name, mode: engine.closest(state) })
}

struct Engine {
    name: &'static str,
    /// It premultiplies straight pictures as it loads them.
    premultiplies_pictures: bool,
    modes: &'static [Mode],
}

/// A name, what the engine's shader does to the tinted texel, and the colour and alpha rows.
struct Mode(&'static str, fn(Vec4) -> Vec4, Equation, Equation);

impl Engine {
    fn closest(&self, state: &DrawState) -> Option<EngineMode> {
        let blend = state.gpu_blend();
        let premultiplied_if = |condition, color| if condition { premultiplied(color) } else { color };
        let ours = |straight, behind| {
            blend.apply(premultiplied_if(state.premultiplied || blend.premultiply, straight), behind)
        };
        let try_mode = |&Mode(name, shader, color, alpha), needs_straight_picture: bool| {
            let built_in = Blend { color, alpha, ..Blend::default() };
            let premultiplied = self.premultiplies_pictures || (state.premultiplied && !needs_straight_picture);
            let theirs = |straight, behind| built_in.apply(shader(premultiplied_if(premultiplied, straight)), behind);
            Some(EngineMode { name, likeness: Gap::between(ours, theirs).likeness()?, needs_straight_picture })
        };
        let as_it_is = self.modes.iter().filter_map(|mode| try_mode(mode, false));
        let straightened = self.modes.iter().filter(|_| state.premultiplied).filter_map(|mode| try_mode(mode, true));
        as_it_is.chain(straightened).min_by_key(|mode| mode.likeness)
    }
}

const ENGINES: [Engine; 5] = {
    use {Factor::*, Operation::*};

    const fn add(src: Factor, dst: Factor) -> Equation {
        Equation::new(src, dst, Add)
    }
    const OVER: Equation = add(One, InvSrcAlpha);
    const MIX: Equation = add(SrcAlpha, InvSrcAlpha);
    const REPLACE: Equation = add(One, Zero);
    const TAKE_AWAY: Equation = Equation::new(SrcAlpha, One, RevSubtract);
    const UNCHANGED: fn(Vec4) -> Vec4 = |color| color;
    const SOLID: fn(Vec4) -> Vec4 = |color| color.with_w(1.0);

    const GODOT: &[Mode] = &[
        Mode("blend_mix", UNCHANGED, MIX, OVER),
        Mode("blend_add", UNCHANGED, add(SrcAlpha, One), add(SrcAlpha, One)),
        Mode("blend_sub", UNCHANGED, TAKE_AWAY, TAKE_AWAY),
        Mode("blend_mul", UNCHANGED, add(DestColor, Zero), add(DestAlpha, Zero)),
        Mode("blend_premul_alpha", UNCHANGED, OVER, OVER),
        Mode("blend_disabled", UNCHANGED, REPLACE, REPLACE),
    ];
    const UNITY: &[Mode] = &[
        Mode("Alpha", UNCHANGED, MIX, OVER),
        Mode("Premultiply", UNCHANGED, OVER, OVER),
        Mode("Additive", UNCHANGED, add(SrcAlpha, One), add(One, One)),
        Mode("Multiply", |color| Vec4::ONE.lerp(color, color.w), add(DestColor, Zero), add(Zero, One)),
        Mode("Opaque", SOLID, REPLACE, REPLACE),
    ];
    const BEVY: &[Mode] = &[
        Mode("AlphaMode::Blend", UNCHANGED, MIX, OVER),
        Mode("AlphaMode::Premultiplied", UNCHANGED, OVER, OVER),
        Mode("AlphaMode::Add", |color| premultiplied(color).with_w(0.0), OVER, OVER),
        Mode("AlphaMode::Multiply", premultiplied, add(DestColor, InvSrcAlpha), OVER),
        Mode("AlphaMode::Opaque", SOLID, REPLACE, REPLACE),
    ];
    const PIXI: &[Mode] = &[
        Mode("'normal'", UNCHANGED, OVER, OVER),
        Mode("'add'", UNCHANGED, add(One, One), add(One, One)),
        Mode("'multiply'", UNCHANGED, add(DestColor, InvSrcAlpha), OVER),
        Mode("'screen'", UNCHANGED, add(One, InvSrcColor), OVER),
        Mode("'erase'", UNCHANGED, add(Zero, InvSrcAlpha), add(Zero, InvSrcAlpha)),
        Mode("'min'", UNCHANGED, Equation::new(One, One, Min), Equation::new(One, One, Min)),
        Mode("'max'", UNCHANGED, Equation::new(One, One, Max), Equation::new(One, One, Max)),
        Mode("'none'", UNCHANGED, REPLACE, REPLACE),
    ];
    const SPINE: &[Mode] = &[
        Mode("Normal", UNCHANGED, OVER, OVER),
        Mode("Additive", |color| color.with_w(0.0), OVER, OVER),
        Mode("Multiply", UNCHANGED, add(DestColor, InvSrcAlpha), OVER),
        Mode("Screen", UNCHANGED, add(One, InvSrcColor), OVER),
    ];
    [
        Engine { name: "Godot", premultiplies_pictures: false, modes: GODOT },
        Engine { name: "Unity", premultiplies_pictures: false, modes: UNITY },
        Engine { name: "Bevy", premultiplies_pictures: false, modes: BEVY },
        Engine { name: "PixiJS", premultiplies_pictures: true, modes: PIXI },
        Engine { name: "Spine", premultiplies_pictures: true, modes: SPINE },
    ]
};

//! Which built-in mode each engine is told to use.

use multiplane::handoff::{Api, DrawState, Likeness, code, engine_modes};
use multiplane::scene::{Blend, Color, Equation, Factor, Operation, Preset, WriteMask};

use super::states::sprite;

/// Godot, Unity, Bevy, PixiJS and Spine. `~` marks another alpha, and `!` the need for a straight picture.
fn modes(state: &DrawState) -> String {
    let short = engine_modes(state).map(|answer| {
        let Some(mode) = answer.mode else { return "-".to_owned() };
        let alpha = if mode.likeness == Likeness::SameColor { "~" } else { "" };
        let picture = if mode.needs_straight_picture { "!" } else { "" };
        format!("{}{alpha}{picture}", mode.name.trim_start_matches("AlphaMode::").trim_matches('\''))
    });
    short.join(" ")
}

#[test]
fn presets_find_the_modes_that_behave_like_them() {
    for (preset, expected) in [
        (Preset::Normal, "blend_mix Alpha Blend normal Normal"),
        (Preset::Additive, "blend_add~ Additive~ Add add~ Additive"),
        (Preset::Multiply, "- Multiply Multiply~ multiply~ Multiply~"),
        (Preset::Screen, "- - - screen Screen"),
        (Preset::Subtract, "blend_sub~ - - - -"),
        (Preset::Lighten, "- - - max~ -"),
        (Preset::Invert, "- - - - -"),
        (Preset::Erase, "- - - erase -"),
        (Preset::Behind, "- - - - -"),
        (Preset::Opaque, "blend_disabled Opaque~ Opaque~ - -"),
        (Preset::AddRaw, "- - - - -"),
        (Preset::Modulate, "blend_mul~ - - - -"),
    ] {
        assert_eq!(modes(&sprite(preset.blend())), expected, "{preset:?}");
    }
}

#[test]
fn premultiplied_pictures_need_other_modes() {
    let premultiplied = |preset: Preset| modes(&DrawState { premultiplied: true, ..sprite(preset.blend()) });
    assert_eq!(premultiplied(Preset::Normal), "blend_premul_alpha Premultiply Premultiplied normal Normal");
    assert_eq!(premultiplied(Preset::Additive), "blend_add~! Additive~! Add! add~ Additive");
}

#[test]
fn behaviour_decides_and_not_the_factors_names() {
    let color = Equation::new(Factor::BlendFactor, Factor::InvSrcAlpha, Operation::Add);
    let normal_in_disguise = Blend { color, constant: Color::WHITE, premultiply: true, ..Blend::default() };
    assert_eq!(modes(&sprite(normal_in_disguise)), "blend_mix Alpha Blend normal Normal");
    assert_eq!(modes(&sprite(Blend { constant: Color::rgb(255, 250, 255), ..normal_in_disguise })), "- - - - -");
    let colour_only = Blend { write: WriteMask([true, true, true, false]), ..Blend::default() };
    assert_eq!(modes(&sprite(colour_only)), "blend_mix~ Alpha~ Blend~ normal~ Normal~");
}

#[test]
fn the_code_names_the_modes() {
    let text = code(&sprite(Preset::Subtract.blend()), Api::Vulkan);
    assert!(text.contains("//   Godot   blend_sub (same colour, alpha differs)\n//   Unity   none\n"), "{text}");
}

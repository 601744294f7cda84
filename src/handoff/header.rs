//! The comment above the code: what is drawn, one worked pixel, and the engines' modes.

use super::state::Handedness;
use super::text::{numbers, quoted, when};
use super::{Api, DrawState, engine_modes};
use crate::scene::{Choice, Color, WriteMask};

pub fn header(state: &DrawState, api: Api) -> String {
    let paragraphs = [summary(state, api), worked_pixel(state, api), engines(state)];
    let comment = |lines: Vec<String>| lines.iter().map(|line| format!("// {line}\n")).collect::<String>();
    paragraphs.map(comment).join("//\n")
}

fn summary(state: &DrawState, api: Api) -> Vec<String> {
    let mut lines =
        vec![format!("{} (id {}) from Multiplane, for {}", quoted(&state.name), quoted(&state.id), api.title())];
    if state.sampler.is_some() {
        let file = state.picture.as_deref().map_or(String::new(), |file| quoted(file) + ", ");
        let alpha = if state.premultiplied { "premultiplied" } else { "straight" };
        lines.push(format!("Picture: {file}uploaded with {alpha} alpha"));
    }
    lines.push(match api.handedness() {
        Handedness::Left => "Axes: left-handed, as in the scene; front faces are clockwise".into(),
        Handedness::Right => "Axes: right-handed, the scene's Z negated; front faces are counter-clockwise".into(),
    });
    if !state.world.is_finite() {
        lines.push("WARNING: the world matrix overflows, so the identity is written in its place.".into());
    }
    let blend = state.gpu_blend();
    let name = state.blend.preset().map_or("Custom", Choice::name);
    lines.push(format!("Blend: {name}, in {} space", state.space.name()));
    for (channel, row) in [("rgb", blend.color), ("a", blend.alpha)] {
        // ASCII, since not every compiler reads source as UTF-8.
        lines.push(format!("  {channel:3} = {}", row.formula(channel).replace('×', "*").replace('−', "-")));
    }
    if blend.uses_constant() {
        lines.push(format!("  constant = {}", bytes(blend.constant)));
    }
    if blend.write != WriteMask::ALL {
        let written = blend.write.to_string();
        lines.push(format!("  channels written: {}", if written.is_empty() { "none" } else { &written }));
    }
    lines
}

fn worked_pixel(state: &DrawState, api: Api) -> Vec<String> {
    let normal = numbers(&api.handedness().vector(DrawState::WORKED_NORMAL).to_array(), "");
    let (source, result) = match state.worked_source() {
        Some(source) => {
            let result = state.gpu_blend().apply(source, state.space.decode(state.destination));
            (format!("({})", numbers(&source.to_array(), "")), state.space.encode(result))
        }
        None => ("discarded".into(), state.destination),
    };
    vec![
        "One pixel to check against, as RGBA bytes to within 1:".into(),
        format!(
            "  texel   {}{}",
            bytes(state.worked_texel()),
            when(state.light.is_some(), format!(", normal ({normal})"))
        ),
        format!("  shader  {source}"),
        format!("  behind  {}", bytes(state.destination)),
        format!("  result  {}", bytes(result)),
    ]
}

fn engines(state: &DrawState) -> Vec<String> {
    let mut lines = vec![format!("Built-in modes, where the engine also blends in {} space:", state.space.name())];
    lines.extend(engine_modes(state).map(|answer| format!("  {:7} {answer}", answer.engine)));
    lines
}

fn bytes(Color([red, green, blue, alpha]): Color) -> String {
    format!("({red}, {green}, {blue}, {alpha})")
}

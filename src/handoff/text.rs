//! Names, numbers and blocks as they are written in any of the generated languages.

use glam::Mat4;

use super::DrawState;
use super::state::Handedness;

/// A user's text for a line comment, which it cannot end, extend or reorder.
///
/// The quotes keep a backslash off the line's end; `Debug` escapes line breaks and invisible characters.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::new();
    for next in format!("{text:?}").chars() {
        // Block comments, trigraphs and the tags of an inline script.
        let pair = (quoted.chars().next_back(), next);
        if matches!(pair, (Some('*' | '<'), '/') | (Some('/'), '*') | (Some('?'), '?') | (Some('<'), '!')) {
            quoted.push('\\');
        }
        quoted.push(next);
    }
    quoted
}

/// The shortest literal for exactly this value.
fn literal(value: f32, suffix: &str) -> String {
    format!("{:?}{suffix}", value + 0.0)
}

/// Colours and directions as literals, to six places: far finer than a byte, even in linear light.
pub fn numbers(values: &[f32], suffix: &str) -> String {
    let rounded = values.iter().map(|&value| literal(((f64::from(value) * 1e6).round() / 1e6) as f32, suffix));
    rounded.collect::<Vec<_>>().join(", ")
}

/// The world matrix in memory order, as four lines of four aligned literals. The last line holds the translation.
pub fn world_lines(state: &DrawState, handedness: Handedness, suffix: &str) -> [String; 4] {
    let world = if state.world.is_finite() { handedness.matrix(state.world) } else { Mat4::IDENTITY };
    let lines = world.to_cols_array_2d().map(|line| line.map(|value| literal(value, suffix)));
    let width = |place: usize| lines.iter().map(|line| line[place].len()).max().unwrap_or(0);
    let aligned = |(place, number)| format!("{number:>0$}", width(place));
    lines.each_ref().map(|line| line.iter().enumerate().map(aligned).collect::<Vec<_>>().join(", "))
}

/// The inside of an array that holds [`world_lines`].
pub fn world_elements(state: &DrawState, handedness: Handedness, suffix: &str) -> String {
    indented(&world_lines(state, handedness, suffix).join(",\n"), 4)
}

pub fn indented(block: &str, spaces: usize) -> String {
    block.lines().map(|line| when(!line.is_empty(), " ".repeat(spaces) + line)).collect::<Vec<_>>().join("\n")
}

/// `text`, or nothing.
pub fn when(condition: bool, text: impl Into<String>) -> String {
    if condition { text.into() } else { String::new() }
}

//! Choosing a blend by eye or by search: thumbnails of many states, and matching a mock-up.
//!
//! A pipeline for each state would take far too long, so a node's surroundings are copied out of the world as a
//! [`Cast`](cast::Cast), their fragments are recorded once by the real shader, and each state is then played on the
//! resulting [`Tape`](tape::Tape) by an imitation of the device's blender.

mod cast;
mod compare;
mod matching;
mod paint_modes;
mod search;
mod tape;
mod thumbnails;
mod trial;

pub use cast::{Subject, Unsuitable};
pub use compare::{Difference, SizeMismatch, clear_hidden_color, load_reference};
pub use matching::{Generally, Goal, Matches, Query, SearchError};
pub use paint_modes::PaintMode;
pub use search::Match;
pub use thumbnails::{Backdrop, Sitting, Thumbnails};

use crate::scene::{Blend, Choice, Equation, Preset};

/// `blend` with another colour row; or the preset that has that row, with its own alpha row.
pub fn with_color_row(blend: Blend, color: Equation, premultiply: bool) -> Blend {
    let changed = Blend { color, premultiply, ..blend };
    let row = |blend: Blend| (blend.color, blend.premultiply, blend.write);
    let wanted = row(changed.normalized());
    Preset::ALL.iter().map(|preset| preset.blend()).find(|&preset| row(preset) == wanted).unwrap_or(changed)
}

/// A preset's name, or else the colour row in a few words.
pub fn blend_title(blend: Blend) -> String {
    let Equation { src, dst, op } = blend.color;
    match blend.preset() {
        Some(preset) => preset.name().into(),
        None if op.uses_factors() => format!("{}, {}, {}", src.name(), dst.name(), op.name()),
        None => op.name().into(),
    }
}

//! Colour for the generated code. All its languages write comments, strings, numbers and constants alike.

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

use crate::ui::theme::Colors;

pub(super) fn colour(code: &str, colors: &Colors) -> LayoutJob {
    let (mut job, mut rest) = (LayoutJob::default(), code.trim_end());
    while !rest.is_empty() {
        let (length, color) = token(rest, colors);
        job.append(&rest[..length], 0.0, TextFormat::simple(FontId::monospace(12.0), color));
        rest = &rest[length..];
    }
    job
}

/// The length and colour of what `text` starts with.
fn token(text: &str, colors: &Colors) -> (usize, Color32) {
    let line = text.split('\n').next().unwrap_or_default();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let run = |belongs: &dyn Fn(char) -> bool| text.find(|letter| !belongs(letter)).unwrap_or(text.len());
    match text.chars().next().unwrap_or_default() {
        '/' if line.starts_with("//") => {
            (line.len(), if line.contains("WARNING") { colors.error } else { colors.weak })
        }
        // A quote that does not close on its line opens a whole shader, which is better coloured as code.
        '"' => line[1..].find('"').map_or((1, colors.good), |end| (end + 2, colors.good)),
        '0'..='9' => (run(&|letter| is_word(letter) || letter == '.'), colors.warning),
        first if is_word(first) => {
            let word = &text[..run(&is_word)];
            let is_constant = word.len() > 2 && !word.contains(char::is_lowercase);
            (word.len(), if is_constant { colors.accent } else { colors.text })
        }
        first => (run(&char::is_whitespace).max(first.len_utf8()), colors.text),
    }
}

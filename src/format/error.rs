use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Why a file cannot be read or written. It prints as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormatError {
    pub file: Option<PathBuf>,
    /// Line and column, from 1.
    pub position: Option<(usize, usize)>,
    pub cause: String,
}

impl FormatError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, position: None, cause: shortened(&cause.to_string()) }
    }

    pub(super) fn unsaved(path: &Path, cause: std::io::Error) -> Self {
        Self { file: Some(path.to_owned()), position: None, cause: format!("cannot be saved: {cause}") }
    }

    pub(super) fn at(text: &str, offset: usize, cause: impl fmt::Display) -> Self {
        Self { position: Some(position_of(text, offset)), ..Self::new(cause) }
    }

    /// ron's error in `text`, reworded where it would not tell how to mend a common slip.
    pub(super) fn of_syntax(error: ron::error::SpannedError, text: &str) -> Self {
        use ron::Error::{ExpectedComma, ExpectedNamedStructLike, ExpectedStructLike, InvalidEscape};
        let line = text.split('\n').nth(error.span.end.line.saturating_sub(1)).unwrap_or_default();
        let column = line.char_indices().nth(error.span.end.col.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
        let (before, after) = line.split_at(column);
        let word = before.trim_end().rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
        let cause: String = match &error.code {
            ExpectedComma if after.starts_with('.') && !word.is_empty() && before.ends_with(word) => {
                "expected a whole number, with no decimal point".into()
            }
            ExpectedStructLike if word.starts_with(char::is_uppercase) => format!("write `{word}()`, with parentheses"),
            ExpectedNamedStructLike("Vec3") => "expected three numbers, such as `(1, 2, 3)`".into(),
            ExpectedNamedStructLike("Vec2" | "UVec2") => "expected two numbers, such as `(1, 2)`".into(),
            InvalidEscape(_) if before.contains("\\u") => {
                r"write a character as itself, or in the form `\u{e9}`".into()
            }
            _ => return error.into(),
        };
        Self { cause: shortened(&cause), ..error.into() }
    }

    /// For an error in a text from which `gap` was cut: the same place in the whole of `text`.
    pub(super) fn across(mut self, text: &str, gap: Range<usize>) -> Self {
        let [from, to] = [gap.start, gap.end].map(|offset| position_of(text, offset));
        self.position = self.position.map(|(line, column)| match (line, column) {
            before if before < from => before,
            _ if line == from.0 => (to.0, to.1 + column - from.1),
            _ => (line + to.0 - from.0, column),
        });
        self
    }

    pub fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }
}

impl From<ron::error::SpannedError> for FormatError {
    fn from(error: ron::error::SpannedError) -> Self {
        use ron::Error::{NoSuchEnumVariant, NoSuchStructField};
        let (cause, place) = match &error.code {
            NoSuchStructField { expected, found, .. } => (unknown("field", found, expected), error.span.start),
            NoSuchEnumVariant { expected, found, .. } => (unknown("name", found, expected), error.span.start),
            other => (other.to_string(), error.span.end),
        };
        Self { position: Some((place.line, place.col)), ..Self::new(cause) }
    }
}

fn position_of(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1, before[line_start..].chars().count() + 1)
}

/// A message may quote the file, and a word of a damaged file can be of any length.
fn shortened(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 200;
    let starts = || text.char_indices().map(|(start, _)| start);
    match (starts().nth(KEPT_AT_EACH_END), starts().nth_back(KEPT_AT_EACH_END)) {
        (Some(head), Some(tail)) if head < tail => format!("{}…{}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

fn unknown(what: &str, found: &str, expected: &[&str]) -> String {
    let found = shortened(found);
    // Programmers bring OpenGL's and Vulkan's words for factors.
    let plain = |word: &str| {
        word.to_lowercase().replace('_', "").replace("oneminus", "inv").replace("dst", "dest").replace("reverse", "rev")
    };
    let likeness = |name: &str| strsim::jaro_winkler(&plain(name), &plain(&found));
    match expected.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.75 => format!("unknown {what} `{found}`; did you mean `{nearest}`?"),
        _ => format!("unknown {what} `{found}`; expected one of {}", expected.join(", ")),
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}:", file.display())?;
        }
        if let Some((line, column)) = self.position {
            write!(f, "{line}:{column}:")?;
        }
        let gap = if self.file.is_some() || self.position.is_some() { " " } else { "" };
        write!(f, "{gap}{}", self.cause)
    }
}

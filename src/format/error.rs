use std::fmt;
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
        Self { file: None, position: None, cause: cause.to_string() }
    }

    pub(super) fn at(text: &str, offset: usize, cause: impl fmt::Display) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let position = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        Self { position: Some(position), ..Self::new(cause) }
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

fn unknown(what: &str, found: &str, expected: &[&str]) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&name.to_lowercase(), &found.to_lowercase());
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

use std::path::{Path, PathBuf};

use crate::assets::AssetError;
use crate::edit::Refusal;
use crate::format::FormatError;
use crate::render::RenderError;

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// It cannot be done as asked; the text says why.
    #[error("{0}")]
    Refused(String),
    /// These files exist, and no one has agreed to replace them. Never empty.
    #[error("{} {} there already", .0[0].display(), others(.0.len() - 1))]
    InTheWay(Vec<PathBuf>),
    #[error("it was cancelled")]
    Cancelled,
    #[error("{}: cannot be written: {cause}", file.display())]
    Write { file: PathBuf, cause: String },
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Edit(#[from] Refusal),
}

fn others(count: usize) -> String {
    if count == 0 { "is".into() } else { format!("and {count} more are") }
}

impl ExportError {
    pub(super) fn write(file: &Path, cause: impl ToString) -> Self {
        Self::Write { file: file.to_owned(), cause: cause.to_string() }
    }

    /// Names the file that the user asked for, in place of the temporary one.
    pub(super) fn about(self, file: &Path) -> Self {
        if let Self::Write { cause, .. } = self { Self::write(file, cause) } else { self }
    }
}

impl From<AssetError> for ExportError {
    fn from(error: AssetError) -> Self {
        if error == AssetError::Cancelled { Self::Cancelled } else { Self::Refused(error.to_string()) }
    }
}

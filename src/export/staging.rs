use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::ExportError;

/// A hidden folder in which files are written, to be moved into place only once all of them are whole.
/// Dropping it leaves no trace.
pub(super) struct Staging(TempDir);

impl Staging {
    /// On the same disk as `destination`, whose folders need not exist yet.
    pub fn beside(destination: &Path) -> Result<Self, ExportError> {
        let failed = |error| ExportError::write(destination, error);
        let absolute = std::path::absolute(destination).map_err(failed)?;
        let folder = absolute.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&absolute);
        tempfile::Builder::new().prefix(".multiplane-").tempdir_in(folder).map(Self).map_err(failed)
    }

    /// Where to write what is to become `file`. Fails if it could not be moved there.
    pub fn stand_in_for(&self, file: &Path) -> Result<PathBuf, ExportError> {
        match (file.file_name(), file.metadata()) {
            (_, Ok(old)) if !old.is_file() => Err(ExportError::write(file, "it is a folder, a pipe or a device")),
            (_, Ok(old)) if old.permissions().readonly() => Err(ExportError::write(file, "the file is read-only")),
            (Some(name), _) => Ok(self.path().join(name)),
            (None, _) => Err(ExportError::write(file, "it has no file name")),
        }
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Moves the stand-ins of `files` into place, and removes `leftovers`.
    pub fn replace(self, files: &[PathBuf], leftovers: &[PathBuf]) -> Result<(), ExportError> {
        files.iter().try_for_each(|file| move_into_place(&self.stand_in_for(file)?, file))?;
        leftovers.iter().try_for_each(|file| std::fs::remove_file(file).map_err(|it| ExportError::write(file, it)))
    }
}

pub(super) fn move_into_place(from: &Path, to: &Path) -> Result<(), ExportError> {
    let moved = std::fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| std::fs::rename(from, to));
    moved.map_err(|error| ExportError::write(to, error))
}

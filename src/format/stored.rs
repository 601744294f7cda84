//! A scene file as it is on disk, and the way to tell whether it still is.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::atomic::Replacement;
use super::{FormatError, MAX_FILE_BYTES, Progress, folder_of, read};
use crate::scene::Scene;

/// Tells one content of a file from another. Times cannot: tools reset them, and some disks round them to seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    length: usize,
    checksum: u32,
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self { length: bytes.len(), checksum: crc.sum() }
    }
}

/// The bytes of a file, as they were at one moment.
pub struct Stored<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
}

impl<'a> Stored<'a> {
    pub fn read(path: &'a Path) -> Result<Self, FormatError> {
        let fail = |cause: &dyn std::fmt::Display| FormatError::new(format!("cannot be read: {cause}")).in_file(path);
        // Opening a pipe or a device could wait, or go on, for ever.
        let metadata = std::fs::metadata(path).map_err(|error| fail(&error))?;
        if !metadata.is_file() {
            return Err(fail(&"it is a folder, a pipe or a device, not a file"));
        }
        if metadata.len() > MAX_FILE_BYTES as u64 {
            return Err(fail(&format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)));
        }
        Ok(Self { path, bytes: std::fs::read(path).map_err(|error| fail(&error))? })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.bytes)
    }

    pub fn is(&self, text: &str) -> bool {
        self.bytes == text.as_bytes()
    }

    /// UTF-8, or UTF-16 with a byte-order mark.
    pub fn text(&self) -> Result<Cow<'_, str>, FormatError> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&self.bytes);
        if malformed {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let error = FormatError::at(&text, offset, "this is not Unicode text; save the file as UTF-8");
            return Err(error.in_file(self.path));
        }
        Ok(text)
    }

    pub fn scene(&self, progress: Progress) -> Result<Scene, FormatError> {
        read::parse(&self.text()?, &folder_of(self.path), progress).map_err(|error| error.in_file(self.path))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("{}: not saved, because another program has changed the file", .0.display())]
    Changed(std::path::PathBuf),
    #[error(transparent)]
    Failed(#[from] FormatError),
}

/// Writes `text` to `path`, unless there is a file there that is no longer the `expected` one.
pub fn save_over(text: &str, path: &Path, expected: Option<Fingerprint>) -> Result<Fingerprint, SaveError> {
    let unsaved = |error| FormatError::unsaved(path, error);
    let replacement = Replacement::write(path, |file| file.write_all(text.as_bytes())).map_err(unsaved)?;
    // Asked last, since writing can take seconds.
    let is_gone = || path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    if expected.is_some_and(|expected| !holds(path, expected) && !is_gone()) {
        return Err(SaveError::Changed(path.to_owned()));
    }
    replacement.swap_in().map_err(unsaved)?;
    Ok(Fingerprint::of(text.as_bytes()))
}

/// Whether the file has this content.
pub fn holds(path: &Path, content: Fingerprint) -> bool {
    Stored::read(path).is_ok_and(|stored| stored.fingerprint() == content)
}

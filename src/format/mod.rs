//! Scenes as RON text, and files written so that a failure never harms the old one.

mod atomic;
mod error;
mod outline;
mod read;
mod records;
mod write;

use std::path::{Path, PathBuf};

pub use atomic::write_atomically;
pub use error::FormatError;
pub use read::{blend_from_text, from_text, read_text};
pub use write::{blend_to_text, fragment_to_text, to_text};

use crate::scene::Scene;

/// The format version that this build writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// Reads a scene file. The paths of its assets come back absolute.
pub fn load(path: &Path) -> Result<Scene, FormatError> {
    from_text(&read_text(path)?, &folder_of(path)).map_err(|error| error.in_file(path))
}

/// Writes a scene file, with the paths of its assets relative to it.
pub fn save(scene: &Scene, path: &Path) -> Result<(), FormatError> {
    let text = to_text(scene, &folder_of(path)).map_err(|error| error.in_file(path))?;
    write_atomically(path, |file| file.write_all(text.as_bytes()))
        .map_err(|error| FormatError::new(format!("cannot be saved: {error}")).in_file(path))
}

/// The real folder that a scene file is in or will be in, which its relative paths start from.
pub fn folder_of(path: &Path) -> PathBuf {
    let file = atomic::follow_links(path);
    let folder = std::path::absolute(&file).unwrap_or(file).parent().map(Path::to_owned).unwrap_or_default();
    dunce::canonicalize(&folder).unwrap_or(folder)
}

/// `Sprite(image: ..)` needs no inner parentheses, and an optional value no `Some`, whatever the file's first line says.
fn ron_options() -> ron::Options {
    use ron::extensions::Extensions;
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

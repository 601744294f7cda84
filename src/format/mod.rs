//! Scenes as RON text, and files written so that a failure never harms the old one.

mod atomic;
mod error;
mod outline;
mod presets;
mod read;
mod records;
mod runs;
mod stored;
mod write;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use atomic::write_atomically;
pub use error::FormatError;
pub use presets::{NamedBlend, Presets};
pub use read::{blend_from_text, from_text, parse};
pub use runs::{Progress, UNWATCHED};
pub use stored::{Fingerprint, SaveError, Stored, holds, save_over};
pub use write::{blend_to_text, fragment_to_text, text_for, to_placeless_text, to_text};

use crate::scene::{AssetPath, Scene};

/// The format version that this build writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// The largest scene file that is read, and so the largest that is written.
pub const MAX_FILE_BYTES: usize = 640 << 20;
pub const MAX_COMMENTS: usize = 2_000_000;

/// Reads a scene file. The paths of its assets come back absolute.
pub fn load(path: &Path) -> Result<Scene, FormatError> {
    Stored::read(path)?.scene(UNWATCHED)
}

/// A file's text: UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String, FormatError> {
    Ok(Stored::read(path)?.text()?.into_owned())
}

/// Writes a scene file, with the paths of its assets relative to it.
pub fn save(scene: &Scene, path: &Path) -> Result<(), FormatError> {
    save_text(&text_for(scene, path, UNWATCHED)?, path)
}

pub fn save_text(text: &str, path: &Path) -> Result<(), FormatError> {
    save_with(path, |file| file.write_all(text.as_bytes()))
}

pub fn save_png(picture: &image::RgbaImage, path: &Path) -> Result<(), FormatError> {
    save_with(path, |file| {
        picture.write_with_encoder(image::codecs::png::PngEncoder::new(file)).map_err(std::io::Error::other)
    })
}

/// [`write_atomically`], with an error that names the file.
pub fn save_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), FormatError> {
    write_atomically(path, write).map_err(|error| FormatError::unsaved(path, error))
}

/// The real folder that a scene file is in or will be in, which its relative paths start from.
pub fn folder_of(path: &Path) -> PathBuf {
    real_folder(&atomic::follow_links(path))
}

/// The file that `path` leads to, or will, through any symbolic links.
pub fn real_path(path: &Path) -> PathBuf {
    asset_path(&atomic::follow_links(path)).as_path().to_owned()
}

/// The path of a file that the user chose. Its folder is the real one, as a scene's is, so that the way from one to
/// the other is as short as it looks.
pub fn asset_path(file: &Path) -> AssetPath {
    AssetPath::new(real_folder(file).join(file.file_name().unwrap_or_default()))
}

fn real_folder(file: &Path) -> PathBuf {
    let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned())).unwrap_or_default();
    dunce::canonicalize(&folder).unwrap_or(folder)
}

/// `Sprite(image: ..)` needs no inner parentheses, and an optional value no `Some`, whatever the file's first line says.
fn ron_options() -> ron::Options {
    use ron::extensions::Extensions;
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

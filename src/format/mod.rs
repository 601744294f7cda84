//! Scenes as RON text, and files written so that a failure never harms the old one.

mod atomic;
mod error;
mod outline;
mod presets;
mod read;
mod records;
mod write;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use atomic::write_atomically;
pub use error::FormatError;
pub use presets::{NamedBlend, Presets};
pub use read::{blend_from_text, from_text, read_text};
pub use write::{blend_to_text, fragment_to_text, to_text};

use crate::scene::{AssetPath, Scene};

/// The format version that this build writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// Reads a scene file. The paths of its assets come back absolute.
pub fn load(path: &Path) -> Result<Scene, FormatError> {
    from_text(&read_text(path)?, &folder_of(path)).map_err(|error| error.in_file(path))
}

/// Writes a scene file, with the paths of its assets relative to it.
pub fn save(scene: &Scene, path: &Path) -> Result<(), FormatError> {
    save_text(&to_text(scene, &folder_of(path)).map_err(|error| error.in_file(path))?, path)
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
    write_atomically(path, write).map_err(|error| FormatError::new(format!("cannot be saved: {error}")).in_file(path))
}

/// The real folder that a scene file is in or will be in, which its relative paths start from.
pub fn folder_of(path: &Path) -> PathBuf {
    real_folder(&atomic::follow_links(path))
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

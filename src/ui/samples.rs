//! The sample scenes and their art, built into the binary so that it needs no checkout.

use std::error::Error;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::format;
use crate::scene::Scene;

static PROJECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/projects");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
pub(super) const ICON: &[u8] = include_bytes!("../../assets/icon.png");

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub name: String,
    text: &'static str,
}

impl Sample {
    pub const FIRST: &str = "Bath house";

    pub fn all() -> impl Iterator<Item = Self> {
        PROJECTS.files().filter_map(|file| {
            let words = file.path().file_name()?.to_str()?.strip_suffix(".ron")?.replace('_', " ");
            let (first, rest) = words.split_at_checked(1)?;
            Some(Self { name: first.to_uppercase() + rest, text: file.contents_utf8()? })
        })
    }

    /// The file's first comment.
    pub fn help(&self) -> &'static str {
        self.text.lines().find_map(|line| line.trim().strip_prefix("// ")).unwrap_or_default()
    }

    /// The art goes to a lasting place, since a scene saved from this one will name it.
    pub fn load(&self, data_folder: &Path) -> Result<Scene, Box<dyn Error>> {
        let folder = data_folder.join("samples");
        unpack(&ASSETS, &folder.join("assets")).map_err(|error| format!("{}: {error}", folder.display()))?;
        Ok(format::from_text(self.text, &dunce::canonicalize(folder)?.join("projects"))?)
    }
}

/// A file that is there already stays: the user may have painted on it.
fn unpack(folder: &Dir, root: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(root.join(folder.path()))?;
    for file in folder.files().filter(|file| !root.join(file.path()).exists()) {
        format::write_atomically(&root.join(file.path()), |out| out.write_all(file.contents()))?;
    }
    folder.dirs().try_for_each(|inner| unpack(inner, root))
}

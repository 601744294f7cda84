use std::ffi::OsString;
use std::fmt;
use std::path::{Component, Path, PathBuf};

use internment::Intern;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The file that a node shows, or none yet.
///
/// It is absolute in an open scene and relative only inside a scene file, so Save As, undo and the clipboard
/// never have to rebase it.
///
/// Each different path is stored once, until the program ends. Copying a node and looking its file up then touch
/// neither the text nor a counter that every core would contend for.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AssetPath(Option<Intern<OsString>>);

impl AssetPath {
    /// Takes `path` as it is; see [`Self::resolve`].
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self(Some(path.as_ref().as_os_str()).filter(|path| !path.is_empty()).map(Intern::from_ref))
    }

    /// Joins this path to `folder` and takes out `.` and `..`. The file need not exist.
    pub fn resolve(&self, folder: &Path) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let mut resolved = PathBuf::new();
        for component in folder.join(self.as_path()).components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if resolved.file_name().is_some() => drop(resolved.pop()),
                other => resolved.push(other),
            }
        }
        Self::new(resolved)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn as_path(&self) -> &Path {
        self.0.as_deref().map_or(Path::new(""), Path::new)
    }

    pub fn file_name(&self) -> std::borrow::Cow<'_, str> {
        self.as_path().file_name().unwrap_or_default().to_string_lossy()
    }
}

impl fmt::Debug for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_path().fmt(f)
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_path().display().fmt(f)
    }
}

impl Serialize for AssetPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_path().to_str() {
            Some(text) if cfg!(windows) => serializer.serialize_str(&text.replace('\\', "/")),
            Some(text) => serializer.serialize_str(text),
            None => Err(serde::ser::Error::custom(format!("the name of {self} is not Unicode; rename the file"))),
        }
    }
}

impl<'de> Deserialize<'de> for AssetPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(smol_str::SmolStr::deserialize(deserializer)?.replace('\\', "/")))
    }
}

impl super::Checked for AssetPath {}

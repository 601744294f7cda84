//! What the tests share.

use std::path::{Path, PathBuf};

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path among the third-party reference files, which are not part of the repository.
pub fn reference(path: &str) -> PathBuf {
    let folder = std::env::var_os("MULTIPLANE_REFERENCE").map_or(repository("../shared/reference"), PathBuf::from);
    assert!(folder.is_dir(), "no reference files at {}", folder.display());
    folder.join(path)
}

pub fn read_json(path: &Path) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

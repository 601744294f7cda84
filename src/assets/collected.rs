//! Where a collected atlas or model keeps a file that it names by an absolute path.

use std::path::{Path, PathBuf};

/// The whole of the path `named`, under `collected` beside `owner`; none if it is relative. Readers look there first,
/// so that a collected folder stands alone without any asset being rewritten.
pub fn collected_copy(owner: &Path, named: &str) -> Option<PathBuf> {
    let named = named.replace('\\', "/");
    // The folder may have been collected on another system, so this one's idea of "absolute" will not do.
    let is_absolute = named.starts_with('/') || named.get(1..3) == Some(":/");
    let mut steps = PathBuf::new();
    for step in named.split(['/', ':']).filter(|step| !matches!(*step, "" | ".")) {
        if step == ".." { _ = steps.pop() } else { steps.push(step) }
    }
    is_absolute.then(|| owner.with_file_name("collected").join(steps))
}

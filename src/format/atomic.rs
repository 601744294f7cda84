use std::fs::File;
use std::io::{BufWriter, Error, ErrorKind, Result, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Writes a new file beside `path` and swaps it in, so that `path` is always wholly old or wholly new.
/// Its permissions stay, and if it is a symbolic link, the file it points to is the one replaced.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    Replacement::write(path, write)?.swap_in()
}

/// A whole new file on disk, beside the one that it is to replace. Dropping it removes it.
pub(super) struct Replacement {
    new: NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    pub(super) fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let path = std::path::absolute(follow_links(path))?;
        let old = std::fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(Error::new(ErrorKind::InvalidInput, "it is a folder, a pipe or a device, not a file"));
        }
        // A rename would get past this flag, which version control uses to say "check me out first".
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        if path.is_symlink() {
            return Err(Error::new(ErrorKind::InvalidInput, "its symbolic links go round in a circle"));
        }
        let folder = path.parent().unwrap_or(&path);
        if !folder.is_dir() {
            return Err(Error::new(ErrorKind::NotFound, format!("there is no folder {}", folder.display())));
        }
        let new = tempfile::Builder::new().prefix(".multiplane-").make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            #[cfg(unix)]
            keep_owners(new.as_file(), &old);
            new.as_file().set_permissions(old.permissions())?;
        }
        let mut buffered = BufWriter::new(new.as_file());
        write(&mut buffered)?;
        buffered.into_inner()?.sync_all()?;
        Ok(Self { new, path })
    }

    pub(super) fn swap_in(self) -> Result<()> {
        self.new.persist(&self.path)?;
        // So that the new name survives a power cut too. Not every system can open a folder.
        _ = self.path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// As far as this user may: anyone can keep a group that they are in, but only root another's ownership.
#[cfg(unix)]
fn keep_owners(new: &File, old: &std::fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(new, None, Some(old.gid()));
    _ = fchown(new, Some(old.uid()), None);
}

/// Unlike `canonicalize`, this also works for a link whose file does not exist yet.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(std::fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

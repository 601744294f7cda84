//! The pictures, sheets and models that lie round a scene.

use std::collections::{BTreeSet, VecDeque};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::HashSet;

use super::{has_extension, is_asset_file};
use crate::scene::AssetPath;

/// Where to look.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Folders {
    /// The scene's own, which is listed with all that is under it.
    pub home: Option<PathBuf>,
    /// The files that the scene uses. Each is listed, even if it is missing, and so are the files beside it.
    pub used: BTreeSet<AssetPath>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Listed {
    pub path: AssetPath,
    /// Its size in bytes and when it was written; none if it is missing.
    pub on_disk: Option<(u64, SystemTime)>,
    /// What a search looks in: its path from the scene's folder, or else its folder and name, in lower case.
    words: String,
}

impl Listed {
    fn new(path: &Path, home: Option<&Path>) -> Self {
        let on_disk = path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)));
        let short = home.into_iter().chain(path.ancestors().nth(2)).find_map(|start| path.strip_prefix(start).ok());
        Self { path: AssetPath::new(path), on_disk, words: short.unwrap_or(path).to_string_lossy().to_lowercase() }
    }
}

#[derive(Debug, Default)]
pub struct Listing {
    /// Missing files first, then folder by folder and by name.
    pub files: Vec<Listed>,
    /// There was too much to look through.
    pub is_cut_short: bool,
}

impl Listing {
    pub const MAX_FILES: usize = 20_000;
    pub const MAX_FOLDERS: usize = 1000;

    /// Hidden files and folders, and links to folders, are left out. `entering` hears of each folder before it is read.
    pub fn read(Folders { home, used }: &Folders, mut entering: impl FnMut(&Path)) -> Self {
        let beside_used: BTreeSet<&Path> = used.iter().filter_map(|file| file.as_path().parent()).collect();
        let mut queue: VecDeque<PathBuf> =
            home.iter().cloned().chain(beside_used.into_iter().map(Into::into)).collect();
        let mut paths: HashSet<PathBuf> = used.iter().map(|file| file.as_path().to_owned()).collect();
        let mut seen = HashSet::default();
        while seen.len() < Self::MAX_FOLDERS
            && paths.len() < Self::MAX_FILES
            && let Some(folder) = queue.pop_front()
        {
            if !seen.insert(folder.clone()) {
                continue;
            }
            entering(&folder);
            let descends = home.as_ref().is_some_and(|home| folder.starts_with(home));
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let path = entry.path();
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    queue.extend((descends && !is_hidden(&path)).then_some(path));
                } else if paths.len() < Self::MAX_FILES && Self::includes(&path) {
                    paths.insert(path);
                }
            }
        }
        let mut files: Vec<_> = paths.iter().map(|path| Listed::new(path, home.as_deref())).collect();
        files.sort_by_cached_key(|file| {
            let folder = file.path.as_path().parent().map(Path::to_owned);
            (file.on_disk.is_some(), folder, padded_numbers(&file.words), file.path.clone())
        });
        Self { is_cut_short: !queue.is_empty() || files.len() >= Self::MAX_FILES, files }
    }

    /// Whether it is a file that a listing shows.
    pub fn includes(path: &Path) -> bool {
        let is_other_json = || has_extension(path, &["json"]) && !seems_an_atlas(path);
        is_asset_file(path) && !is_hidden(path) && path.is_file() && !is_other_json()
    }

    /// Whether a change to this file or folder could change a listing.
    pub fn depends_on(path: &Path) -> bool {
        !is_hidden(path) && (is_asset_file(path) || path.extension().is_none() || path.is_dir())
    }

    /// The numbers of the files whose paths hold every word of `text`.
    pub fn search(&self, text: &str) -> impl Iterator<Item = usize> {
        let words: Vec<String> = text.split_whitespace().map(str::to_lowercase).collect();
        (0..self.files.len()).filter(move |&file| words.iter().all(|word| self.files[file].words.contains(word)))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A game's folder is full of other JSON.
fn seems_an_atlas(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
    read.is_ok() && encoding_rs::UTF_8.decode(&start).0.contains("\"frames\"")
}

/// Sorts `boom_9` before `boom_10`.
fn padded_numbers(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let zeros = |run: &[u8]| if run[0].is_ascii_digit() { 12usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', zeros(run)).chain(run.iter().copied())).collect()
}

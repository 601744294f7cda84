//! Finds the files that a model names, as they were named on the machine that made it.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::assets::{Loading, collected_copy};

/// How many steps of a foreign path are looked for beside the model.
const LONGEST_TAIL: usize = 8;

pub struct Search<'a> {
    model: &'a Path,
    loading: &'a Loading,
    /// What is in each folder seen so far, by lower-case name.
    listings: HashMap<PathBuf, HashMap<String, PathBuf>>,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Path, loading: &'a Loading) -> Self {
        Self { model, loading, listings: HashMap::default() }
    }

    pub fn model(&self) -> &'a Path {
        self.model
    }

    /// Where the file is, or else where it is expected. `home` is the folder of a material file that named it.
    pub fn find(&mut self, name: &str, home: Option<&Path>) -> PathBuf {
        let name = name.replace('\\', "/");
        let name = name.strip_prefix("file://").unwrap_or(&name);
        if let Some(copy) = collected_copy(self.model, name).filter(|copy| copy.is_file()) {
            return copy;
        }
        let steps: Vec<&str> = name.split('/').filter(|step| !matches!(*step, "" | ".")).collect();
        let file = steps.last().copied().unwrap_or_default();
        let beside = self.model.parent().unwrap_or(Path::new(""));
        // Windows would log in to whichever server a network path names.
        let stated = home.unwrap_or(beside).join(if name.starts_with("//") { file } else { name });
        if stated.is_file() {
            return stated;
        }
        // If it turns up there, it is the better file.
        self.loading.depend_on(&stated);

        let tails = (steps.len().saturating_sub(LONGEST_TAIL)..steps.len()).map(|start| &steps[start..]);
        let in_textures = ["textures", file];
        let found = home
            .into_iter()
            .chain([beside])
            .find_map(|folder| tails.clone().chain([&in_textures[..]]).find_map(|tail| self.follow(folder, tail)));
        found.unwrap_or_else(|| beside.join(file))
    }

    fn follow(&mut self, folder: &Path, steps: &[&str]) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for step in steps {
            // `C:` is no folder, and on Windows joining it would leave the model's.
            let exact = (!step.contains(':')).then(|| path.join(step))?;
            path = if exact.exists() { exact } else { self.listing(path).get(&step.to_lowercase())?.clone() };
        }
        path.is_file().then_some(path)
    }

    fn listing(&mut self, folder: PathBuf) -> &HashMap<String, PathBuf> {
        self.listings.entry(folder).or_insert_with_key(|folder| {
            let entries = std::fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
            let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
            // Of two that differ only in case, every machine picks the same.
            names.sort();
            names.iter().map(|name| (name.to_string_lossy().to_lowercase(), folder.join(name))).collect()
        })
    }
}

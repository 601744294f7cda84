//! Runs of numbered files, such as `boom_001.png`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Frame, Intake, Sheet, has_extension};
use crate::assets::{AssetError, picture};

/// All of a path but its number: what the files of one run have in common.
#[derive(PartialEq, Eq, Hash)]
struct Pattern<'a> {
    folder: &'a Path,
    before: &'a str,
    after: &'a str,
    extension: String,
}

/// Splits a picture's path at the last number in its name. A scale, as in `boom_1@2x.png`, does not count.
fn split(path: &Path) -> Option<(Pattern<'_>, u64)> {
    let stem = path.file_stem()?.to_str().filter(|_| has_extension(path, &picture::EXTENSIONS))?;
    let is_scale = |text: &str| text.strip_suffix('x').is_some_and(|factor| factor.parse::<f32>().is_ok());
    let unscaled = stem.rsplit_once('@').filter(|(_, scale)| is_scale(scale)).map_or(stem, |(name, _)| name);
    let numbered = unscaled.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let before = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = numbered[before.len()..].parse().ok()?;
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    Some((Pattern { folder: path.parent()?, before, after: &stem[numbered.len()..], extension }, number))
}

fn sort_by_number(run: &mut [PathBuf]) {
    run.sort_by_cached_key(|path| (split(path).map(|(_, number)| number), path.clone()));
}

/// The paths of everything in the folder that `path` is in.
pub(super) fn siblings(path: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = std::fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
    entries.map(|entry| path.with_file_name(entry.file_name()))
}

/// The other files of the run that `path` is in.
fn rest_of_run(path: &Path) -> impl Iterator<Item = PathBuf> {
    split(path).into_iter().flat_map(move |(pattern, _)| {
        siblings(path).filter(move |other| {
            other != path && split(other).is_some_and(|(its, _)| its == pattern) && other.is_file()
        })
    })
}

/// Whether `path` is a numbered picture with another of its run beside it. It lists the folder.
pub fn is_in_sequence(path: &Path) -> bool {
    rest_of_run(path).next().is_some()
}

/// Like [`group_sequences`], but only whole runs stay together: a pick from one is files on their own. It lists each
/// folder once.
pub fn whole_sequences(paths: &[PathBuf]) -> Vec<Vec<PathBuf>> {
    let mut runs_in: HashMap<Option<PathBuf>, HashSet<Vec<PathBuf>>> = HashMap::default();
    let mut groups = Vec::new();
    for run in group_sequences(paths) {
        let list = || group_sequences(&siblings(&run[0]).collect::<Vec<_>>()).into_iter().collect();
        let is_whole =
            run.len() > 1 && runs_in.entry(run[0].parent().map(Into::into)).or_insert_with(list).contains(&run);
        // Numbered GIFs are animations already.
        groups.extend(
            run.chunks(if is_whole && !has_extension(&run[0], &["gif"]) { run.len() } else { 1 }).map(Vec::from),
        );
    }
    groups
}

/// Gathers the numbered pictures among `paths` into their runs, each in numeric order; any other path is a group of
/// one. Groups come in the order of their first paths. It looks at names only.
pub fn group_sequences(paths: &[PathBuf]) -> Vec<Vec<PathBuf>> {
    let mut groups: Vec<Vec<PathBuf>> = Vec::new();
    let mut group_of = HashMap::default();
    for path in paths {
        let group = split(path).map_or(groups.len(), |(pattern, _)| *group_of.entry(pattern).or_insert(groups.len()));
        match groups.get_mut(group) {
            Some(run) => run.push(path.clone()),
            None => groups.push(vec![path.clone()]),
        }
    }
    groups.iter_mut().for_each(|run| sort_by_number(run));
    groups
}

pub(super) fn load(path: &Path, intake: &Intake) -> Result<Sheet, AssetError> {
    // A frame that is added or taken away changes the folder.
    intake.loading.depend_on(path.parent().unwrap_or(path));
    if !path.exists() {
        intake.loading.depend_on(path);
        return Err(AssetError::Missing);
    }
    let mut run: Vec<PathBuf> = rest_of_run(path).chain([path.to_owned()]).collect();
    intake.allow_frames(run.len())?;
    sort_by_number(&mut run);
    intake.allow_parts(&run)?;
    let done = AtomicUsize::new(0);
    let frames = run.par_iter().enumerate().map(|(number, path)| {
        let picture = intake.keep(intake.decode_part(path)?);
        intake.advance(done.fetch_add(1, Ordering::Relaxed) + 1, run.len())?;
        Ok(Frame::whole(number, picture, Frame::DEFAULT_MILLISECONDS))
    });
    Ok(Sheet::new(frames.collect::<Result<_, AssetError>>()?, Vec::new()))
}

//! A scene and all its files, copied into one folder.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::staging::{Staging, move_into_place};
use super::{ExportError, sources};
use crate::assets::{Assets, Loading, collected_copy};
use crate::edit::Document;
use crate::format;
use crate::scene::{AssetPath, Scene};

/// Makes `folder`, which must be new or empty, hold the scene as `name.ron` and a copy of every file that it needs.
/// Files under `home`, the scene's own folder, keep their places. Returns the new scene file.
pub fn collect(
    scene: &Scene,
    name: &str,
    home: Option<&Path>,
    folder: &Path,
    loading: &Loading,
) -> Result<PathBuf, ExportError> {
    if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(ExportError::Refused(format!("{} is in use; choose a new or empty folder", folder.display())));
    }
    let mut bundles = bundles(scene, loading)?;
    let mut draft = Draft::new(scene, &bundles, home, folder, loading)?;
    if !draft.regrouped.is_empty() {
        bundles.append(&mut draft.regrouped);
        drop(draft);
        draft = Draft::new(scene, &bundles, home, folder, loading)?;
    }
    let Draft { document, root, .. } = &draft;
    sources::require_whole(document.scene(), &sources::load(document.scene(), &mut Assets::default(), loading)?)?;

    let file_name = format!("{name}.ron");
    std::fs::create_dir_all(root).map_err(|error| ExportError::write(folder, error))?;
    format::save(document.scene(), &root.join(&file_name))?;
    loading.advance(1.0)?;
    // Its contents move, not the folder, which may be a shell's current one.
    for entry in root.read_dir().map_err(|error| ExportError::write(folder, error))?.flatten().collect::<Vec<_>>() {
        move_into_place(&entry.path(), &folder.join(entry.file_name()))?;
    }
    Ok(folder.join(file_name))
}

/// The copied files in a hidden folder, and a scene that names them.
struct Draft {
    _staging: Staging,
    root: PathBuf,
    document: Document,
    /// Better bundles for the copies that still read originals. Only reading a copy shows which those are.
    regrouped: BTreeMap<AssetPath, Bundle>,
}

impl Draft {
    fn new(
        scene: &Scene,
        bundles: &BTreeMap<AssetPath, Bundle>,
        home: Option<&Path>,
        folder: &Path,
        loading: &Loading,
    ) -> Result<Self, ExportError> {
        let staging = Staging::beside(folder)?;
        let root = format::asset_path(&staging.path().join("scene")).as_path().to_owned();
        let places = Places::new(bundles, home, &root);
        let moved = |path: &AssetPath| AssetPath::new(places.of(&bundles[path], path.resolve(Path::new("")).as_path()));
        let copies = |path: &AssetPath| {
            let (bundle, owner, places) = (&bundles[path], moved(path), &places);
            let afar = bundle.afar.iter();
            let afar = afar.filter_map(move |file| Some((collected_copy(owner.as_path(), file.to_str()?)?, file)));
            bundle.files.iter().map(move |file| (places.of(bundle, file), file)).chain(afar)
        };

        let files: BTreeMap<PathBuf, &PathBuf> = bundles.keys().flat_map(copies).collect();
        for (done, (to, from)) in files.iter().enumerate() {
            loading.advance(done as f32 / files.len() as f32)?;
            copy(from, to)?;
        }
        let mut document = Document::new(scene.clone());
        for key in scene.keys() {
            document.transaction().update(key, |node| node.content.paths_mut().for_each(|path| *path = moved(path)))?;
        }

        let (mut assets, mut regrouped) = (Assets::default(), BTreeMap::new());
        sources::load(document.scene(), &mut assets, loading)?;
        for (path, bundle) in bundles {
            let read = files_read(&assets, &moved(path));
            let (mut near, afar) = (bundle.files.clone(), &bundle.files & &read);
            for (_, file) in copies(path).filter(|(place, _)| !read.contains(place)) {
                if afar.contains(file) {
                    near.remove(file);
                }
                // Where a path leads nowhere, such as through a folder that was renamed, readers look beside.
                let beside = moved(path).as_path().with_file_name(file.file_name().unwrap_or_default());
                if !beside.exists() {
                    copy(file, &beside)?;
                }
            }
            regrouped.extend((!afar.is_empty()).then(|| (path.clone(), Bundle::new(path, near, afar))));
        }
        Ok(Self { _staging: staging, root, document, regrouped })
    }
}

/// A file that the scene names, and those that it needs.
struct Bundle {
    /// They must keep their places relative to it.
    files: BTreeSet<PathBuf>,
    /// The innermost folder that holds all `files`.
    top: PathBuf,
    /// Named by absolute paths.
    afar: BTreeSet<PathBuf>,
}

impl Bundle {
    fn new(path: &AssetPath, files: BTreeSet<PathBuf>, afar: BTreeSet<PathBuf>) -> Self {
        let own = path.resolve(Path::new(""));
        let top = own.as_path().ancestors().skip(1).find(|top| files.iter().all(|file| file.starts_with(top)));
        Self { top: top.unwrap_or(Path::new("")).to_owned(), files, afar }
    }
}

fn bundles(scene: &Scene, loading: &Loading) -> Result<BTreeMap<AssetPath, Bundle>, ExportError> {
    let mut assets = Assets::default();
    sources::require_whole(scene, &sources::load(scene, &mut assets, loading)?)?;
    let bundle = |path: &AssetPath| (path.clone(), Bundle::new(path, files_read(&assets, path), BTreeSet::new()));
    Ok(sources::named_by(scene).into_iter().map(bundle).collect())
}

fn files_read(assets: &Assets, path: &AssetPath) -> BTreeSet<PathBuf> {
    let tidy = |file| AssetPath::new(file).resolve(Path::new("")).as_path().to_owned();
    assets.files_of(path).filter(|file| file.is_file()).map(tidy).collect()
}

/// Where each bundle's top folder goes.
struct Places<'a>(BTreeMap<&'a Path, PathBuf>);

impl<'a> Places<'a> {
    fn new(bundles: &'a BTreeMap<AssetPath, Bundle>, home: Option<&Path>, root: &Path) -> Self {
        let from_home = |path: &'a Path| path.strip_prefix(home?).ok();
        let own_files = bundles.values().flat_map(|bundle| &bundle.files).filter_map(|file| from_home(file));
        let mut in_root = own_files.filter_map(|file| file.iter().next()).map(folded).collect();
        let outside = root.join(unused_name("assets", &mut in_root));
        let (mut places, mut in_outside) = (BTreeMap::new(), BTreeSet::new());
        for top in bundles.values().map(|bundle| bundle.top.as_path()) {
            places.entry(top).or_insert_with(|| match from_home(top) {
                Some(inner) => root.join(inner),
                None => {
                    let name = top.file_name().unwrap_or(OsStr::new("files")).to_string_lossy();
                    outside.join(unused_name(&name, &mut in_outside))
                }
            });
        }
        Self(places)
    }

    fn of(&self, bundle: &Bundle, file: &Path) -> PathBuf {
        // Files on two drives have no folder in common, and so keep their whole paths.
        let steps = file.strip_prefix(&bundle.top).unwrap_or(file).components();
        let steps = steps.filter(|step| matches!(step, std::path::Component::Normal(_)));
        self.0[bundle.top.as_path()].components().chain(steps).collect()
    }
}

/// The copy may end up on a disk that ignores case.
fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

fn unused_name(name: &str, taken: &mut BTreeSet<String>) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn copy(from: &Path, to: &Path) -> Result<(), ExportError> {
    let copied = std::fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| std::fs::copy(from, to));
    copied.map(drop).map_err(|error| ExportError::Refused(format!("{}: cannot be copied: {error}", from.display())))
}

use std::hash::Hash;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock, Weak};

use foldhash::{HashMap, HashSet};

use super::chains::Chains;
use super::{AssetError, AssetId, Loading, Mipmaps, Model, Picture, Shape, Sheet, SheetSource, Watcher};
use crate::scene::{AssetPath, Content, Scene};

/// Called from another thread when there is something to poll for.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// An asset's state; none until its first load ends.
pub type Loaded<T> = Option<Result<Arc<T>, AssetError>>;

/// Decoding has threads of its own, so that a long queue of it never holds up the UI's parallel work.
static DECODERS: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().panic_handler(drop).build().ok());

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Source {
    Sheet(SheetSource),
    Model(AssetPath),
}

impl Source {
    fn path(&self) -> &AssetPath {
        match self {
            Self::Sheet(sheet) => &sheet.path,
            Self::Model(path) => path,
        }
    }

    fn load(&self, loading: &Loading) -> Result<Asset, AssetError> {
        loading.advance(0.0)?;
        match self {
            Self::Sheet(source) => Sheet::load(source, loading).map(|sheet| Asset::Sheet(Arc::new(sheet))),
            Self::Model(path) => Model::load(path.as_path(), loading).map(|model| Asset::Model(Arc::new(model))),
        }
    }
}

enum Asset {
    Sheet(Arc<Sheet>),
    Model(Arc<Model>),
}

/// What comes back from the background.
enum Done {
    Load(Source, Result<Asset, AssetError>),
    Chain(Arc<Picture>, Mipmaps, Picture),
}

#[derive(Default)]
struct Entry {
    /// Stays while a reload runs, so that nothing blinks.
    outcome: Option<Result<Asset, AssetError>>,
    /// What the last load read or looked for.
    files: Vec<PathBuf>,
    /// Its files changed while it was loading.
    stale: bool,
}

/// Loads each file once, in the background, and again when it changes.
pub struct Assets {
    max_picture_side: u32,
    entries: HashMap<Source, Entry>,
    running: HashMap<Source, Arc<Loading>>,
    sender: Sender<Done>,
    receiver: Receiver<Done>,
    arrived: HashSet<AssetPath>,
    shapes: HashMap<Shape, Weak<Model>>,
    chains: Chains,
    /// The chains that are being built, each with its picture's file.
    building: HashMap<(AssetId, Mipmaps), AssetPath>,
    wake: Waker,
    watcher: Option<Watcher>,
}

impl Default for Assets {
    fn default() -> Self {
        Self::new(Loading::MAX_PICTURE_SIDE)
    }
}

impl Assets {
    /// How many loaded files that the scene no longer uses are kept for an undo.
    const SPARE_ENTRIES: usize = 8;

    pub fn new(max_picture_side: u32) -> Self {
        let (sender, receiver) = channel();
        Self {
            max_picture_side,
            entries: HashMap::default(),
            running: HashMap::default(),
            sender,
            receiver,
            arrived: HashSet::default(),
            shapes: HashMap::default(),
            chains: Chains::default(),
            building: HashMap::default(),
            wake: Arc::new(|| {}),
            watcher: None,
        }
    }

    /// From now on, files that change are loaded again, and `wake` says when to [`Self::poll`].
    pub fn watch(&mut self, wake: Waker) -> Result<(), notify::Error> {
        self.wake = wake.clone();
        self.watcher = Some(Watcher::new(wake)?);
        Ok(())
    }

    pub fn max_picture_side(&self) -> u32 {
        self.max_picture_side
    }

    /// Starts the load if this is the first that is heard of it.
    pub fn sheet(&mut self, source: SheetSource) -> Loaded<Sheet> {
        self.request(Source::Sheet(source), |asset| if let Asset::Sheet(sheet) = asset { Some(sheet) } else { None })
    }

    /// Starts the load if this is the first that is heard of it.
    pub fn model(&mut self, path: AssetPath) -> Loaded<Model> {
        self.request(Source::Model(path), |asset| if let Asset::Model(model) = asset { Some(model) } else { None })
    }

    pub fn shape(&mut self, shape: Shape) -> Arc<Model> {
        let known = self.shapes.entry(shape).or_default();
        known.upgrade().unwrap_or_else(|| {
            let model = Arc::new(shape.model());
            *known = Arc::downgrade(&model);
            model
        })
    }

    /// A frame of a picture from the file `path`, and its smaller copies, in one picture. Where there is someone to
    /// [wake](Self::watch), a large one is built in the background, and then arrives as that file does.
    pub fn mipmaps(&mut self, path: &AssetPath, picture: &Arc<Picture>, mipmaps: Mipmaps) -> Loaded<Picture> {
        const MOST_TEXELS_AT_ONCE: u32 = 512 * 512;
        if let Err(error) = Loading::new(self.max_picture_side).allow_picture(mipmaps.size()) {
            return Some(Err(error));
        }
        if self.chains.get(picture, mipmaps).is_none() && !self.building.contains_key(&(picture.id(), mipmaps)) {
            self.chains.make_room();
            if self.watcher.is_some() && mipmaps.rect.size.element_product() > MOST_TEXELS_AT_ONCE {
                self.building.insert((picture.id(), mipmaps), path.clone());
                let picture = picture.clone();
                self.spawn(move || Done::Chain(picture.clone(), mipmaps, mipmaps.build(&picture)));
            } else {
                self.chains.insert(picture, mipmaps, mipmaps.build(picture));
            }
        }
        self.chains.get(picture, mipmaps).map(Ok)
    }

    /// The files whose assets have arrived or changed since the last call.
    pub fn poll(&mut self) -> HashSet<AssetPath> {
        while let Ok(done) = self.receiver.try_recv() {
            self.receive(done);
        }
        let touched = self.watcher.as_mut().map(Watcher::touched).unwrap_or_default();
        if !touched.is_empty() {
            let folders: HashSet<_> = touched.iter().filter_map(|path| path.parent()).collect();
            let affected =
                |file: &PathBuf| folders.contains(&**file) || file.ancestors().any(|at| touched.contains(at));
            self.reload(|entry| entry.files.iter().any(affected));
        }
        std::mem::take(&mut self.arrived)
    }

    /// Blocks until nothing is loading.
    pub fn wait(&mut self) {
        while !(self.running.is_empty() && self.building.is_empty())
            && let Ok(done) = self.receiver.recv()
        {
            self.receive(done);
        }
    }

    /// The files that are loading, each with its progress from 0 to 1.
    pub fn loading(&self) -> impl ExactSizeIterator<Item = (&AssetPath, f32)> {
        let files = self.running.iter().map(|(source, loading)| (source.path(), loading.progress()));
        Vec::from_iter(files.chain(self.building.values().map(|path| (path, 1.0)))).into_iter()
    }

    pub fn cancel(&self) {
        self.running.values().for_each(|loading| loading.cancel());
    }

    /// Tries again whatever failed or was cancelled.
    pub fn retry(&mut self) {
        self.reload(|entry| matches!(entry.outcome, Some(Err(_))));
    }

    /// Every file that the assets named `path` were read from: textures, atlas pages and frames too.
    pub fn files_of(&self, path: &AssetPath) -> impl Iterator<Item = &PathBuf> {
        self.entries.iter().filter(move |(source, _)| source.path() == path).flat_map(|(_, entry)| &entry.files)
    }

    /// Every file that any asset was read from, or looked for in.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.entries.values().flat_map(|entry| &entry.files)
    }

    /// Forgets what `scene` does not use, once there is more than a little of it.
    pub fn trim(&mut self, scene: &Scene) {
        let mut used = HashSet::default();
        for key in scene.keys() {
            let content = &scene[key].content;
            used.extend(content.sprite().map(|sprite| Source::Sheet(SheetSource::of(sprite))));
            used.extend(content.surface().map(|surface| Source::Sheet(SheetSource::plain(surface.image.clone()))));
            if let Content::Mesh(mesh) = content {
                used.insert(Source::Model(mesh.file.clone()));
            }
        }
        let is_needed = |source: &Source| used.contains(source) || self.running.contains_key(source);
        if self.entries.keys().filter(|source| !is_needed(source)).count() > Self::SPARE_ENTRIES {
            self.entries.retain(|source, _| is_needed(source));
            self.chains.drop_orphans();
        }
    }

    fn request<T>(&mut self, source: Source, unwrap: fn(&Asset) -> Option<&Arc<T>>) -> Loaded<T> {
        let Some(entry) = self.entries.get(&source) else {
            // Watching starts before reading, so that no save can fall between the two.
            let file = source.path().as_path().to_owned();
            self.watcher.iter_mut().for_each(|watcher| watcher.watch(&file));
            self.entries.insert(source.clone(), Entry { files: vec![file], ..Entry::default() });
            self.start(source);
            return None;
        };
        match entry.outcome.as_ref()? {
            Ok(asset) => unwrap(asset).cloned().map(Ok),
            Err(error) => Some(Err(error.clone())),
        }
    }

    fn reload(&mut self, wanted: impl Fn(&Entry) -> bool) {
        let mut idle = Vec::new();
        for (source, entry) in self.entries.iter_mut().filter(|(_, entry)| wanted(entry)) {
            entry.stale = self.running.contains_key(source);
            idle.extend((!entry.stale).then(|| source.clone()));
        }
        idle.into_iter().for_each(|source| self.start(source));
    }

    fn start(&mut self, source: Source) {
        let loading = Arc::new(Loading::new(self.max_picture_side));
        self.running.insert(source.clone(), loading.clone());
        self.spawn(move || {
            // A bug in a decoder must cost one picture, not the user's work.
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| source.load(&loading)))
                .unwrap_or_else(|_| Err(AssetError::damaged("the decoder failed on this file")));
            Done::Load(source, outcome)
        });
    }

    fn spawn(&self, work: impl FnOnce() -> Done + Send + 'static) {
        let (sender, wake) = (self.sender.clone(), self.wake.clone());
        let job = move || {
            if sender.send(work()).is_ok() {
                wake();
            }
        };
        match &*DECODERS {
            Some(decoders) => decoders.spawn_fifo(job),
            None => job(),
        }
    }

    fn receive(&mut self, done: Done) {
        match done {
            Done::Load(source, outcome) => self.finish(source, outcome),
            Done::Chain(picture, mipmaps, chain) => {
                self.chains.insert(&picture, mipmaps, chain);
                self.arrived.extend(self.building.remove(&(picture.id(), mipmaps)));
            }
        }
    }

    fn finish(&mut self, source: Source, outcome: Result<Asset, AssetError>) {
        let (Some(loading), Some(entry)) = (self.running.remove(&source), self.entries.get_mut(&source)) else {
            return;
        };
        entry.files = loading.files();
        entry.files.push(source.path().as_path().to_owned());
        if let Some(watcher) = &mut self.watcher {
            // A link's file changes in another folder, under another name.
            let links = entry.files.iter().filter(|file| file.is_symlink());
            entry.files.extend(links.filter_map(|link| dunce::canonicalize(link).ok()).collect::<Vec<_>>());
            entry.files.iter().for_each(|file| watcher.watch(file));
        }
        let stale = std::mem::take(&mut entry.stale);
        // A file caught half written is about to be read again.
        if !stale || outcome.is_ok() {
            if entry.outcome.replace(outcome).is_some() {
                self.chains.drop_orphans();
            }
            self.arrived.insert(source.path().clone());
        }
        if stale {
            self.start(source);
        }
    }
}

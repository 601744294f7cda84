//! What the Assets panel knows: the listing, who uses what, and the thumbnails. All of it is read in the background.

use std::sync::{Arc, Mutex};

use egui::{Context, TextureHandle};
use foldhash::HashMap;

use crate::assets::{AssetError, Folders, Listed, Listing, OnDemand, Watcher};
use crate::edit::Revision;
use crate::editor::Editor;
use crate::export::Thumbnail;
use crate::render::Gpu;
use crate::scene::AssetPath;
use crate::ui::widgets::picture;

/// More than fit on any screen; 64 MiB at the very most.
const KEPT_THUMBNAILS: usize = 1024;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Filter {
    pub text: String,
    pub used_only: bool,
}

pub(super) struct Tile {
    pub texture: TextureHandle,
    /// Its pixels have gone into the texture.
    pub about: Thumbnail,
}

pub(super) struct Catalogue {
    folders: Arc<Folders>,
    users: HashMap<AssetPath, usize>,
    /// The scene, and the file that it is saved in, as `users` and `folders` know them.
    counted: Option<(Revision, Option<std::path::PathBuf>)>,
    /// Counts the reasons to list the folders again.
    edition: u64,
    /// The edition that is being read, which is finished before a newer one starts.
    wanted: u64,
    listings: OnDemand<u64, Arc<Listing>>,
    listing: Arc<Listing>,
    watcher: Option<Arc<Mutex<Watcher>>>,
    thumbnails: OnDemand<Listed, Result<Tile, AssetError>>,
    shown: Arc<[usize]>,
    filtered: Option<Filter>,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self {
            folders: Arc::default(),
            users: HashMap::default(),
            counted: None,
            edition: 0,
            wanted: 0,
            listings: OnDemand::new(1),
            listing: Arc::default(),
            watcher: None,
            thumbnails: OnDemand::new(KEPT_THUMBNAILS),
            shown: Arc::default(),
            filtered: None,
        }
    }
}

impl Catalogue {
    pub fn listing(&self) -> &Arc<Listing> {
        &self.listing
    }

    /// The files that pass the filter, by their numbers in the listing.
    pub fn shown(&self) -> &Arc<[usize]> {
        &self.shown
    }

    pub fn users(&self, path: &AssetPath) -> usize {
        self.users.get(path).copied().unwrap_or(0)
    }

    pub fn is_busy(&self) -> bool {
        self.listings.is_busy() || self.thumbnails.is_busy()
    }

    /// None until it is made.
    pub fn tile(&mut self, file: &Listed, gpu: &Gpu, context: &Context) -> Option<&Result<Tile, AssetError>> {
        self.thumbnails.get(file, || {
            let (path, gpu, uploader) = (file.path.clone(), gpu.clone(), context.clone());
            let make = move || {
                let mut about = Thumbnail::of(&path, &gpu)?;
                Ok(Tile { texture: picture::upload(&uploader, &std::mem::take(&mut about.pixels)), about })
            };
            (make, picture::waker(context))
        })
    }

    pub fn update(&mut self, editor: &Editor, filter: &Filter, context: &Context) {
        self.count_users(editor);
        self.follow_disk();
        self.read_listing(context);
        if self.filtered.as_ref() != Some(filter) {
            let is_used = |&file: &usize| self.users.contains_key(&self.listing.files[file].path);
            self.shown = self.listing.search(&filter.text).filter(|file| !filter.used_only || is_used(file)).collect();
            self.filtered = Some(filter.clone());
        }
    }

    /// Not in the middle of a drag, which would walk the whole scene in every frame.
    fn count_users(&mut self, editor: &Editor) {
        let now = Some((editor.content_revision(), editor.path().map(Into::into)));
        if self.counted == now || (editor.has_gesture() && self.counted.is_some()) {
            return;
        }
        self.counted = now;
        self.users.clear();
        let scene = editor.scene();
        for path in scene.keys().flat_map(|key| scene[key].content.paths()) {
            *self.users.entry(path.clone()).or_default() += 1;
        }
        let folders = Folders { home: editor.folder(), used: self.users.keys().cloned().collect() };
        if folders != *self.folders {
            (self.folders, self.edition, self.filtered) = (folders.into(), self.edition + 1, None);
        }
    }

    fn follow_disk(&mut self) {
        let touched = self.watcher.as_ref().and_then(|watcher| Some(watcher.try_lock().ok()?.touched()));
        let Some(touched) = touched.filter(|touched| !touched.is_empty()) else { return };
        self.edition += u64::from(touched.iter().any(|path| Listing::depends_on(path)));
        self.thumbnails.forget(|tile| match tile {
            Ok(tile) => tile.about.files.iter().any(|file| touched.contains(file)),
            // What it lacked may have come.
            Err(_) => true,
        });
    }

    fn read_listing(&mut self, context: &Context) {
        if !self.listings.is_busy() {
            self.wanted = self.edition;
        }
        let listing = self.listings.get(&self.wanted, || {
            if self.watcher.is_none() && *self.folders != Folders::default() {
                self.watcher = Watcher::new(Arc::new(picture::waker(context))).ok().map(|it| Arc::new(Mutex::new(it)));
            }
            let (folders, watcher) = (self.folders.clone(), self.watcher.clone());
            let watch = move |folder: &_| watcher.iter().flat_map(|it| it.lock()).for_each(|mut it| it.watch(folder));
            (move || Arc::new(Listing::read(&folders, watch)), picture::waker(context))
        });
        if let Some(listing) = listing.filter(|listing| !Arc::ptr_eq(listing, &self.listing)) {
            (self.listing, self.filtered) = (listing.clone(), None);
        }
    }
}

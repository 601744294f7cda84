//! Opening, in two halves: all that takes long needs no editor, and so can be done on another thread.

use std::path::Path;

use super::{File, Origin};
use crate::assets::Assets;
use crate::edit::Document;
use crate::editor::{Clock, Editor, Selection, Viewpoint};
use crate::format::{FormatError, Progress, Stored, UNWATCHED};
use crate::scene::{Changes, Scene};
use crate::world::{Moment, World};

/// A scene on its way into the editor.
pub struct Incoming {
    pub scene: Scene,
    pub origin: Origin,
    /// Closing it without an edit loses nothing.
    pub is_saved: bool,
    derived: Option<(World, Assets)>,
}

impl Incoming {
    pub fn new(scene: Scene, origin: Origin) -> Self {
        Self { scene, origin, is_saved: true, derived: None }
    }

    pub fn read(path: &Path, progress: Progress) -> Result<Self, FormatError> {
        let stored = Stored::read(path)?;
        Ok(Self::new(stored.scene(progress)?, Origin::at(path, stored.fingerprint())))
    }

    /// Loads its files and derives its world ahead of time. `assets` will take the place of the editor's.
    pub fn prepare(&mut self, mut assets: Assets) {
        let settings = self.scene.settings();
        let view_from_world = Viewpoint::for_scene(settings, settings.canvas).view_from_world(settings);
        let (mut world, moment) = (World::default(), Moment { seconds: 0.0, view_from_world });
        world.update(&self.scene, &Changes::default(), &mut assets, moment);
        assets.wait();
        world.update(&self.scene, &Changes::default(), &mut assets, moment);
        self.derived = Some((world, assets));
    }
}

impl Editor {
    /// Drops the open scene for one that has no file yet.
    pub fn start(&mut self, scene: Scene, name: &str) {
        self.take_in(Incoming::new(scene, Origin::untitled(name)));
    }

    /// Drops the open scene for the one in a file; or, if that cannot be read, changes nothing.
    pub fn open(&mut self, path: &Path) -> Result<(), FormatError> {
        self.take_in(Incoming::read(path, UNWATCHED)?);
        Ok(())
    }

    /// Drops the open scene for another.
    pub fn take_in(&mut self, incoming: Incoming) {
        self.viewpoint = Viewpoint::for_scene(incoming.scene.settings(), self.viewpoint.panel);
        self.clock = Clock::default();
        self.swap_in(incoming);
    }

    /// Leaves the viewpoint and the clock as they are.
    pub(super) fn swap_in(&mut self, Incoming { scene, origin, is_saved, derived }: Incoming) {
        let (was_large, (world, assets)) = (self.is_large(), derived.unzip());
        let old = (
            std::mem::replace(&mut self.document, Document::new(scene)),
            std::mem::replace(&mut self.world, world.unwrap_or_default()),
            assets.map(|assets| std::mem::replace(&mut self.assets, assets)),
        );
        if was_large {
            // Even freeing a million nodes takes several frames.
            _ = std::thread::Builder::new().spawn(move || drop(old));
        }
        self.file = File::new(origin, is_saved.then(|| self.history().revision()));
        (self.poses, self.scene_revision, self.content_revision, self.hierarchy_revision) = <_>::default();
        (self.selection, self.gesture, self.notice) = (Selection::default(), None, None);
        self.arrivals.clear();
        self.assets.retry();
        self.refresh();
    }
}

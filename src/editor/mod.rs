//! Everything that the editor does, with no window: the selection, actions, fields and tools.

mod arrange;
mod background;
mod camera;
mod clipboard;
mod clock;
mod create;
mod direction;
pub mod drive;
mod editing;
pub mod fields;
mod file;
mod gesture;
pub mod matrices;
mod outline;
mod placing;
mod poses;
mod remarks;
mod selection;
pub mod tools;
mod viewpoint;

pub use background::on_own_threads;
pub use camera::Frustum;
pub use clipboard::Clipping;
pub use clock::Clock;
pub use create::is_model_file;
pub use direction::Direction;
pub use editing::Editing;
pub use file::{Incoming, Origin, Save, Saved};
pub use outline::{Outline, Row};
pub use placing::{NUDGE, Side, Spot};
pub use poses::Poses;
pub use remarks::blend_remarks;
pub use selection::Selection;
pub use viewpoint::{CanvasView, Looking, OrbitView, Viewpoint};

use crate::assets::Assets;
use crate::edit::{Document, History, Revision};
use crate::scene::{NodeKey, Scene, Tally};
use crate::world::{Moment, World};

/// One line of feedback on the last thing that the user did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Done(String),
    Refused(String),
}

/// One open scene. After every call, [`Self::world`] is up to date with [`Self::scene`].
pub struct Editor {
    document: Document,
    world: World,
    assets: Assets,
    selection: Selection,
    gesture: Option<gesture::Gesture>,
    file: file::File,
    arrivals: Vec<create::Arrival>,
    poses: Poses,
    /// Unlike the history's, these change in mid-gesture too.
    scene_revision: Revision,
    content_revision: Revision,
    hierarchy_revision: Revision,
    pub clock: Clock,
    pub viewpoint: Viewpoint,
    pub notice: Option<Notice>,
}

impl Default for Editor {
    fn default() -> Self {
        Self::new(Assets::default())
    }
}

impl Editor {
    /// An editor on an empty, untitled scene.
    pub fn new(assets: Assets) -> Self {
        let document = Document::default();
        let mut editor = Self {
            file: file::File::untitled("Untitled", document.history().revision()),
            document,
            world: World::default(),
            assets,
            selection: Selection::default(),
            gesture: None,
            arrivals: Vec::new(),
            poses: Poses::default(),
            scene_revision: Revision::default(),
            content_revision: Revision::default(),
            hierarchy_revision: Revision::default(),
            clock: Clock::default(),
            viewpoint: Viewpoint::default(),
            notice: None,
        };
        editor.refresh();
        editor
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn history(&self) -> &History {
        self.document.history()
    }

    pub fn tally(&self) -> &Tally {
        self.document.tally()
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    pub fn assets_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }

    /// For asking the world what a node would draw, which may need an asset.
    pub fn parts(&mut self) -> (&Scene, &World, &mut Assets) {
        (self.document.scene(), &self.world, &mut self.assets)
    }

    /// Changes with every edit, even in mid-gesture.
    pub fn scene_revision(&self) -> Revision {
        self.scene_revision
    }

    /// Changes whenever the hierarchy does, or what a node is or is called.
    pub fn content_revision(&self) -> Revision {
        self.content_revision
    }

    /// Changes whenever nodes are added, removed or rearranged.
    pub fn hierarchy_revision(&self) -> Revision {
        self.hierarchy_revision
    }

    /// Selects just these nodes; the last is the primary one. An open gesture ends first, as it was for others.
    pub fn select(&mut self, keys: impl IntoIterator<Item = NodeKey>) {
        self.end_gesture();
        self.selection.set(keys.into_iter().filter(|&key| self.document.scene().contains(key)));
    }

    /// Adds a node to the selection, or takes it out.
    pub fn toggle_selected(&mut self, key: NodeKey) {
        let others: Vec<_> = self.selection.iter().filter(|&other| other != key).collect();
        self.select(others.into_iter().chain((!self.selection.contains(key)).then_some(key)));
    }

    pub fn select_all(&mut self) {
        self.select(self.scene().keys().collect::<Vec<_>>());
    }

    /// Brings the world up to date with the edits, the clock, the viewpoint and the assets that have arrived.
    pub fn refresh(&mut self) {
        let changes = self.document.take_changes();
        let scene = self.document.scene();
        if !changes.is_empty() {
            self.scene_revision = Revision::default();
        }
        if changes.touch_hierarchy() || !changes.altered.is_empty() {
            self.content_revision = Revision::default();
        }
        if changes.touch_hierarchy() {
            self.hierarchy_revision = Revision::default();
            self.selection.keep_existing(scene);
        }
        let was_idle = self.assets.loading().len() == 0;
        let view_from_world = self.viewpoint.view_from_world(scene.settings());
        self.world.update(scene, &changes, &mut self.assets, Moment { seconds: self.clock.seconds, view_from_world });
        // Memory grows only when something new is loaded, so that is the time to give some back.
        if was_idle && self.assets.loading().len() > 0 && self.arrivals.is_empty() {
            self.assets.trim(scene);
        }
    }

    /// Blocks until every asset has loaded.
    pub fn wait_for_assets(&mut self) {
        self.assets.wait();
        self.refresh();
        self.receive_files();
    }

    /// Turns the viewport to the selection, or to everything.
    pub fn frame_selection(&mut self) {
        let scene = self.document.scene();
        let bounds = if self.selection.is_empty() {
            self.world.rough_bounds(scene.keys().filter(|&key| self.world.inherited(key).visible))
        } else {
            self.world.rough_bounds(self.selection.roots(scene).into_iter().flat_map(|root| scene.subtree(root)))
        };
        match bounds {
            Some(bounds) => self.viewpoint.frame(scene.settings(), bounds),
            None => self.viewpoint.fit_canvas(),
        }
        self.refresh();
    }
}

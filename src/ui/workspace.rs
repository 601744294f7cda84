use std::collections::VecDeque;
use std::path::PathBuf;

use super::chooser::Chooser;
use super::dock::DockRequest;
use super::graphics::Graphics;
use super::hierarchy::Hierarchy;
use super::inspector::Inspector;
use super::jobs::Jobs;
use super::palette::Palette;
use super::preferences::Preferences;
use super::question::Question;
use super::status_bar::StatusBar;
use super::viewport::Viewport;
use super::{Launch, Tab};
use crate::assets::Assets;
use crate::editor::{Editor, Notice};
use crate::render::RenderError;
use crate::scene::NodeKey;

/// Something to do later, with the whole workspace.
pub(super) type Action = Box<dyn FnOnce(&mut Workspace)>;

/// All that the panels share, and each panel's own state.
pub struct Workspace {
    /// An empty one stands in while a long edit has it.
    pub editor: Editor,
    pub(super) context: egui::Context,
    pub(super) graphics: Graphics,
    pub(super) preferences: Preferences,
    pub(super) data_folder: PathBuf,

    pub(super) chooser: Chooser,
    pub(super) asset_browser: super::asset_browser::AssetBrowser,
    pub(super) sheet: super::sheet::SheetPanel,
    pub(super) export: super::export::Export,
    pub(super) gallery: super::gallery::Gallery,
    pub(super) mock_up: super::mock_up::MockUp,
    pub(super) probe: super::probe::Probe,
    pub(super) doctor: super::doctor::Doctor,
    pub(super) code: super::code::CodePanel,
    pub(super) matrices: super::matrices::Matrices,
    pub(super) drive: super::drive::Drive,
    pub(super) safety: super::safety::Safety,
    pub(super) hierarchy: Hierarchy,
    pub(super) inspector: Inspector,
    pub(super) jobs: Jobs,
    pub(super) long_edit: super::long_edit::LongEdit,
    pub(super) palette: Palette,
    pub(super) questions: VecDeque<Question>,
    pub(super) status: StatusBar,
    pub(super) viewport: Viewport,

    /// The tabs that were on top in the last frame.
    pub(super) visible_tabs: Vec<Tab>,
    pub(super) dock_requests: Vec<DockRequest>,
    /// The user has agreed to drop any unsaved work.
    pub(super) is_quitting: bool,
    deferred: Vec<Action>,
}

impl Workspace {
    pub(super) fn new(
        context: &egui::Context,
        graphics: Graphics,
        preferences: Preferences,
        launch: &Launch,
    ) -> Result<Self, RenderError> {
        let mut assets = Assets::new(graphics.renderer.gpu().max_texture_side());
        let watching = assets.watch(super::safety::waker(context));
        let mut workspace = Self {
            editor: Editor::new(assets),
            context: context.clone(),
            viewport: Viewport::new(graphics.renderer.gpu())?,
            safety: super::safety::Safety::new(context, graphics.renderer.gpu(), &launch.data_folder),
            graphics,
            preferences,
            data_folder: launch.data_folder.clone(),
            chooser: Chooser::new(launch.own_file_dialog),
            hierarchy: Hierarchy::default(),
            asset_browser: <_>::default(),
            sheet: <_>::default(),
            export: <_>::default(),
            gallery: <_>::default(),
            mock_up: <_>::default(),
            probe: <_>::default(),
            doctor: <_>::default(),
            code: <_>::default(),
            matrices: <_>::default(),
            drive: <_>::default(),
            inspector: Inspector::default(),
            jobs: Jobs::default(),
            long_edit: <_>::default(),
            palette: Palette::default(),
            questions: VecDeque::new(),
            status: StatusBar::default(),
            visible_tabs: Vec::new(),
            dock_requests: Vec::new(),
            is_quitting: false,
            deferred: Vec::new(),
        };
        if let Err(error) = watching {
            workspace.alert("Changed files will not reload", format!("Folders cannot be watched: {error}"));
        }
        Ok(workspace)
    }

    /// Forgets what belonged to the scene that was open before.
    pub(super) fn scene_replaced(&mut self) {
        self.hierarchy = Hierarchy::for_scene(self.editor.scene());
        self.viewport.scene_replaced();
        self.mock_up = <_>::default();
    }

    /// Runs `action` once the panels are laid out, so that it can take nothing from under them.
    pub(super) fn defer(&mut self, action: impl FnOnce(&mut Self) + 'static) {
        self.deferred.push(Box::new(action));
    }

    pub(super) fn run_deferred(&mut self) {
        for action in std::mem::take(&mut self.deferred) {
            // What was asked for after a long edit must come after it.
            if self.long_edit.is_busy() {
                self.deferred.push(action)
            } else {
                action(self)
            }
            self.context.request_repaint();
        }
    }

    /// Brings a tab to the top, opening it if need be.
    pub fn reveal(&mut self, tab: Tab) {
        self.dock_requests.push(DockRequest::Reveal(tab));
    }

    pub fn is_visible(&self, tab: Tab) -> bool {
        self.visible_tabs.contains(&tab)
    }

    /// Selects nodes and turns the viewport to them.
    pub(super) fn go_to(&mut self, keys: &[NodeKey]) {
        self.editor.select(keys.iter().copied());
        self.editor.frame_selection();
    }

    pub(super) fn announce(&mut self, text: impl Into<String>) {
        self.editor.notice = Some(Notice::Done(text.into()));
    }

    pub(super) fn refuse(&mut self, text: impl Into<String>) {
        self.editor.notice = Some(Notice::Refused(text.into()));
    }

    /// A dialog is waiting for an answer.
    pub(super) fn is_blocked(&self) -> bool {
        !self.questions.is_empty() || self.chooser.is_open() || self.palette.is_open() || self.export.is_open()
    }

    /// Whether a file dialog is waiting for an answer.
    pub fn is_choosing_file(&self) -> bool {
        self.chooser.is_open()
    }

    /// Whether files are loading or work is running in the background.
    pub fn is_busy(&self) -> bool {
        self.editor.assets().loading().len() > 0
            || self.jobs.is_busy()
            || self.long_edit.is_busy()
            || !super::held_input::HeldInput::with(&self.context, |held| held.is_empty())
            || self.asset_browser.is_busy()
            || self.sheet.is_busy()
    }

    /// Differs whenever something that several panels show does.
    pub(super) fn revisions(&self) -> impl PartialEq + use<> {
        let editor = &self.editor;
        let state = (editor.world().stamp(), editor.scene_revision(), editor.history().revision());
        (
            state,
            editor.selection().revision(),
            editor.viewpoint,
            editor.clock,
            editor.notice.clone(),
            self.questions.len(),
        )
    }
}

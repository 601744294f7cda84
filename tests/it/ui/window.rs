//! The real app in a test harness, with a user's verbs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable, by};
use egui_system_font_provider::SystemFontProvider;
use glam::Vec3;
use multiplane::editor::Editor;
use multiplane::scene::{Node, NodeKey, Scene};
use multiplane::ui::{App, Launch, Workspace, wgpu_setup};
use tempfile::TempDir;

use super::stored::Stored;
use crate::support;

pub struct Window {
    pub harness: Harness<'static, App>,
    /// For the test's files; the editor's own are under `data` in it.
    folder: Arc<TempDir>,
    /// The last text that the editor copied.
    pub clipboard: String,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    /// As started with these files, at a size in points and a display scale.
    pub fn launch(files: &[PathBuf], size: Vec2, scale: f32, folder: Arc<TempDir>) -> Self {
        Self::resume(Stored::default(), files, size, scale, folder)
    }

    fn resume(stored: Stored, files: &[PathBuf], size: Vec2, scale: f32, folder: Arc<TempDir>) -> Self {
        // As in the real window. The harness panics on a letter that no font has.
        static FONTS: LazyLock<Arc<SystemFontProvider>> = LazyLock::new(|| SystemFontProvider::new().into());
        let launch = Launch { files: files.to_vec(), data_folder: folder.path().join("data"), own_file_dialog: true };
        let builder = Harness::builder().with_size(size).with_pixels_per_point(scale).with_step_dt(1.0 / 60.0);
        let harness = builder.wgpu_setup(wgpu_setup()).build_eframe(|context| {
            context.egui_ctx.add_font_provider(FONTS.clone());
            context.storage = Some(Box::leak(Box::new(stored)));
            App::new(context, launch).unwrap()
        });
        let mut window = Self { harness, folder, clipboard: String::new() };
        window.settle();
        window
    }

    /// On a scene, in a window tall enough for the whole inspector.
    pub fn on(scene: Scene) -> Self {
        Self::sized(scene, egui::vec2(1440.0, 1300.0), 1.0)
    }

    /// With only the hierarchy and the inspector. Most of a test's time goes into drawing the viewport.
    pub fn panels(fields: &str) -> Self {
        let parts = "(Tabs(tabs: [Hierarchy], active: 0), Tabs(tabs: [Inspector], active: 0))";
        let stored = Stored::layout(&format!("Split(stacked: false, fraction: 0.55, parts: {parts})"));
        Self::remembering(stored, support::scene(fields), egui::vec2(900.0, 1200.0), 1.0)
    }

    pub fn sized(scene: Scene, size: Vec2, scale: f32) -> Self {
        Self::remembering(Stored::default(), scene, size, scale)
    }

    pub fn remembering(stored: Stored, scene: Scene, size: Vec2, scale: f32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let blank = folder.path().join("blank.ron");
        std::fs::write(&blank, "Scene(version: 1)").unwrap();
        let mut window = Self::resume(stored, &[blank], size, scale, folder.into());
        window.workspace().start(scene, "Untitled");
        window.settle();
        window
    }

    /// On the scene that [`support::scene`] makes of these fields.
    pub fn with(fields: &str) -> Self {
        Self::on(support::scene(fields))
    }

    /// What the next run would start with.
    pub fn stored(&mut self) -> Stored {
        let mut stored = Stored::default();
        eframe::App::save(self.harness.state_mut(), &mut stored);
        stored
    }

    pub fn folder(&self) -> Arc<TempDir> {
        self.folder.clone()
    }

    /// A path in the test's own folder.
    pub fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.folder.path()).unwrap().join(name)
    }

    pub fn workspace(&mut self) -> &mut Workspace {
        &mut self.harness.state_mut().workspace
    }

    pub fn editor(&self) -> &Editor {
        &self.harness.state().workspace.editor
    }

    pub fn key(&self, name: &str) -> NodeKey {
        support::key(self.editor().scene(), name)
    }

    pub fn node(&self, name: &str) -> &Node {
        &self.editor().scene()[self.key(name)]
    }

    /// The labels of the selected nodes.
    pub fn selected(&self) -> Vec<&str> {
        self.editor().selection().iter().map(|key| self.editor().scene()[key].label()).collect()
    }

    /// The names of the steps that are in effect.
    pub fn steps(&self) -> Vec<&str> {
        self.editor().history().labels().take(self.editor().history().done()).collect()
    }

    /// One frame with these events.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    /// Runs until nothing is loading and the layout has come to rest.
    pub fn settle(&mut self) {
        let (start, mut calm_frames) = (Instant::now(), 0);
        while calm_frames < 3 {
            self.send([]);
            calm_frames += 1;
            if self.workspace().is_busy() {
                assert!(start.elapsed() < Duration::from_secs(120), "the editor stays busy");
                std::thread::sleep(Duration::from_millis(5));
                calm_frames = 0;
            }
        }
        self.harness.check_accessibility();
        // The dock gives this name to whatever in it has none.
        for divider in self.harness.query_all_by_label("Panel divider") {
            assert_eq!(divider.accesskit_node().role(), egui::Role::Splitter, "no name at {}", divider.rect());
        }
    }

    /// Runs until something outside the editor, such as a changed file, has had its effect.
    pub fn eventually(&mut self, what: &str, has_happened: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "never happened: {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.settle();
        }
    }

    /// Lets time pass, so that the next click is not a double one.
    pub fn pause(&mut self) {
        let time = self.harness.ctx.input(|input| input.time) + 1.0;
        self.harness.input_mut().time = Some(time);
        self.send([]);
    }

    /// Whether anything on screen has this text, or this accessible name.
    pub fn has(&self, name: &str) -> bool {
        let is_named = by().predicate(|node| node.label().as_deref() == Some(name));
        self.harness.query_all_by_label(name).chain(self.harness.query_all(is_named)).next().is_some()
    }

    /// Whether any text on screen holds `part`.
    pub fn says(&self, part: &str) -> bool {
        self.harness.query_all_by_label_contains(part).next().is_some()
    }

    /// The control with this accessible name; the last one, which is the one on top. Plain text counts last.
    pub fn control<'a>(&'a self, name: &'a str) -> egui_kittest::Node<'a> {
        let is_text = |node: &egui_kittest::Node| {
            matches!(node.accesskit_node().role(), egui::Role::Label | egui::Role::TextRun | egui::Role::Menu)
        };
        let found = self.harness.query_all_by_label(name).max_by_key(|node| !is_text(node));
        found.unwrap_or_else(|| panic!("nothing on screen is called {name:?}"))
    }

    /// Scrolls a control into sight, and gives its middle in points.
    pub fn find(&mut self, name: &str) -> Pos2 {
        self.control(name).scroll_to_me();
        self.settle();
        self.control(name).rect().center()
    }

    /// Where a point of the world is in the window.
    pub fn at(&self, point: Vec3) -> Pos2 {
        self.harness.state().workspace.position_of(point).unwrap()
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.send([Event::ModifiersChanged(modifiers)]);
    }

    pub fn move_to(&mut self, position: Pos2) {
        self.send([Event::PointerMoved(position)]);
        self.send([]);
    }

    pub fn button(&mut self, button: PointerButton, pressed: bool) {
        let (pos, modifiers) =
            self.harness.ctx.input(|input| (input.pointer.latest_pos().unwrap_or_default(), input.modifiers));
        self.send([Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    pub fn hover(&mut self, name: &str) {
        let position = self.find(name);
        self.move_to(position);
    }

    pub fn click_at(&mut self, position: Pos2) {
        self.pause();
        self.move_to(position);
        self.button(PointerButton::Primary, true);
        self.button(PointerButton::Primary, false);
        self.settle();
    }

    pub fn click(&mut self, name: &str) {
        let position = self.find(name);
        self.click_at(position);
    }

    pub fn click_with(&mut self, modifiers: Modifiers, name: &str) {
        self.hold(modifiers);
        self.click(name);
        self.hold(Modifiers::NONE);
    }

    /// Presses and moves, and keeps the button down.
    pub fn start_drag(&mut self, from: Pos2, to: Pos2) {
        self.pause();
        self.move_to(from);
        self.button(PointerButton::Primary, true);
        (1..=4).for_each(|step| self.move_to(from.lerp(to, step as f32 / 4.0)));
    }

    pub fn release(&mut self) {
        self.button(PointerButton::Primary, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.start_drag(from, to);
        self.release();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let held = self.harness.ctx.input(|input| input.modifiers);
        self.hold(modifiers);
        for pressed in [true, false] {
            self.send([Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }]);
        }
        self.hold(held);
        self.settle();
    }

    pub fn tap(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.send([Event::Text(letter.into())]));
    }

    /// Replaces what a field holds, and presses Enter.
    pub fn enter(&mut self, field: &str, text: &str) {
        self.click(field);
        self.press(Modifiers::COMMAND, Key::A);
        self.type_text(text);
        self.tap(Key::Enter);
    }

    /// Opens a menu or a list, and clicks an entry of it.
    pub fn choose(&mut self, list: &str, entry: &str) {
        self.click(list);
        self.click(entry);
    }

    /// Runs a command through the palette.
    pub fn command(&mut self, name: &str) {
        self.press(Modifiers::COMMAND, Key::K);
        self.send([Event::Text(name.into())]);
        self.settle();
        assert!(self.has(name), "the palette has no command {name:?}");
        self.tap(Key::Enter);
    }

    /// Answers the file dialog.
    pub fn give_path(&mut self, path: &Path) {
        self.press(Modifiers::COMMAND, Key::A);
        self.send([Event::Text(path.to_str().unwrap().into())]);
        self.tap(Key::Enter);
    }

    /// The one frame in which files are dropped.
    pub fn let_go_of(&mut self, files: &[PathBuf]) {
        self.harness.input_mut().dropped_files =
            files.iter().map(|file| Arc::new(Dropped(file.clone())) as _).collect();
        self.send([]);
    }

    pub fn drop_files(&mut self, files: &[PathBuf]) {
        self.let_go_of(files);
        self.settle();
    }

    pub fn paste(&mut self) {
        self.send([Event::Paste(self.clipboard.clone())]);
        self.settle();
    }
}

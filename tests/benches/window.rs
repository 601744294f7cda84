//! What the user waits for in the window, on scenes of several shapes.
//!
//! `cargo bench --bench window -- NODES [SHAPE...]`
//!
//! Each figure is the longest frame that an action causes, from its input until egui's triangles are ready and the
//! scene is submitted. The wait for the rasteriser is left out, but for the rows that say so. Where an edit is
//! made in the background, a second row tells how long that takes.

mod common;
#[path = "../it/ui/stored.rs"]
mod stored;

use std::path::Path;
use std::time::{Duration, Instant};

use common::{Rows, median, milliseconds};
use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use multiplane::editor::Editor;
use multiplane::render::Gpu;
use multiplane::scene::{Color, NodeKey, Place, Preset, Scene};
use multiplane::ui::{App, Launch, Tab, wgpu_setup};
use stored::Stored;

struct Window {
    app: App,
    context: egui::Context,
    frame: eframe::Frame,
    device: wgpu::Device,
    seconds: f64,
    /// What the rasteriser took of the last frame.
    waited_ms: f64,
    /// How long the last long edit had the editor.
    background_ms: f64,
}

impl Window {
    fn open(file: &Path, stored: &Stored) -> Self {
        let launch =
            Launch { files: vec![file.into()], data_folder: file.with_file_name("data"), own_file_dialog: true };
        let context = egui::Context::default();
        let state = egui_kittest::wgpu::create_render_state(wgpu_setup(), Default::default());
        let mut creation = eframe::CreationContext::_new_kittest(context.clone());
        creation.wgpu_render_state = Some(state.clone());
        creation.storage = Some(stored);
        let app = App::new(&creation, launch).unwrap();
        let (frame, device) = (eframe::Frame::_new_kittest(), state.device);
        Self { app, context, frame, device, seconds: 0.0, waited_ms: 0.0, background_ms: 0.0 }
    }

    fn editor(&mut self) -> &mut Editor {
        &mut self.app.workspace.editor
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.seconds += 1.0 / 60.0;
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = egui::RawInput {
            screen_rect,
            time: Some(self.seconds),
            events: Vec::from_iter(events),
            ..Default::default()
        };
        let driver_before = Gpu::time_in_driver();
        let (total_ms, ()) = milliseconds(|| {
            let mut output = self.context.run_ui(input, |ui| {
                self.app.logic(ui.ctx(), &mut self.frame);
                self.app.ui(ui, &mut self.frame);
            });
            self.context.tessellate(std::mem::take(&mut output.shapes), 1.0);
            output.drop_without_applying_deltas();
        });
        let driver_ms = (Gpu::time_in_driver() - driver_before).as_secs_f64() * 1000.0;
        self.waited_ms = driver_ms + milliseconds(|| self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap()).0;
        total_ms - driver_ms
    }

    /// The longest frame from these events, one a frame, until all that follows from them is done.
    fn after(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.seconds += 0.5;
        let (mut longest, mut events, mut calm_frames) = (0.0, events.into_iter(), 0);
        let mut left_at = None;
        while calm_frames < 2 {
            let (event, was_away) = (events.next(), self.app.workspace.is_editing_in_background());
            if was_away {
                self.background_ms = left_at.get_or_insert_with(Instant::now).elapsed().as_secs_f64() * 1000.0;
            }
            let is_last = event.is_none();
            longest = self.frame(event).max(longest);
            calm_frames = if is_last && !self.app.workspace.is_busy() { calm_frames + 1 } else { 0 };
            if is_last && calm_frames == 0 {
                left_at = left_at.or(self.app.workspace.is_editing_in_background().then(Instant::now));
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        longest
    }

    fn position_of(&mut self, key: NodeKey) -> Pos2 {
        let origin = self.editor().world().world_from_local(key).translation;
        self.app.workspace.position_of(origin.into()).unwrap()
    }

    /// Where the node that shows nearest the middle of the viewport is.
    fn middle_node(&mut self) -> Pos2 {
        let editor = &self.app.workspace.editor;
        let (world, view) = (editor.world(), editor.viewpoint.view(editor.scene().settings()));
        let pixel = |key| view.project(world.world_from_local(key).translation.into()).map(|at| at.truncate());
        let remoteness =
            |&key: &NodeKey| pixel(key).map_or(u32::MAX, |at| at.distance(view.size.as_vec2() / 2.0) as u32);
        self.position_of(world.draws().map(|(_, draw)| draw.node).min_by_key(remoteness).unwrap())
    }

    fn act(&mut self, action: impl FnOnce(&mut Editor)) -> f64 {
        milliseconds(|| action(self.editor())).0 + self.after([])
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        self.after([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }))
    }

    fn click(&mut self, at: Pos2) -> f64 {
        self.after([
            Event::PointerMoved(at),
            button(at, PointerButton::Primary, true),
            button(at, PointerButton::Primary, false),
        ])
    }

    fn drag(&mut self, from: Pos2, to: Pos2, with: PointerButton, modifiers: Modifiers) -> f64 {
        let start = [Event::ModifiersChanged(modifiers), Event::PointerMoved(from), button(from, with, true)];
        let moves = (1..=3).map(|step| Event::PointerMoved(from.lerp(to, step as f32 / 3.0)));
        self.after(
            start.into_iter().chain(moves).chain([button(to, with, false), Event::ModifiersChanged(Modifiers::NONE)]),
        )
    }

    fn nudge(&mut self) -> f64 {
        self.act(|editor| {
            _ = editor.perform("Move", |editing| editing.update_selected(|node| node.transform.position.x += 0.01))
        })
    }

    fn hovering(&mut self) -> f64 {
        median((0..31).map(|step| self.frame([Event::PointerMoved(egui::pos2(1700.0, 120.0 + step as f32))])))
    }
}

type Action<'a> = &'a dyn Fn(&mut Window) -> f64;

fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

fn measure(file: &Path, nodes: usize) -> Rows {
    let (folder, mut rows) = (file.parent().unwrap(), Rows::new());
    let mut row = |name: &str, time: f64| {
        eprintln!("{}: {name}", file.file_stem().unwrap().display());
        rows.push((name.to_owned(), time));
    };

    let (first_ms, mut window) = milliseconds(|| {
        let mut window = Window::open(file, &Stored::default());
        window.frame([]);
        window
    });
    let (rest_ms, longest) = milliseconds(|| window.after([]));
    row("start until the first frame", first_ms);
    row("start until all is drawn, rasteriser too", first_ms + rest_ms);
    row("longest frame of that", longest);
    let count = window.editor().scene().len();
    assert!(count >= nodes);
    let scene = window.editor().scene();
    let (first, last) = (scene.keys().next().unwrap(), scene.keys().last().unwrap());
    let spot = window.position_of(last);

    row("pick", window.click(spot));
    window.act(|editor| editor.select([last]));
    row("hover over panels", window.hovering());
    row("move one", window.nudge());
    row("rasteriser, for that", {
        window.editor().undo();
        window.frame([]);
        window.waited_ms
    });
    row(
        "change a blend",
        window.act(|editor| {
            _ = editor.perform("Blend", |editing| editing.update_blends(|blend| *blend = Preset::Invert.blend()))
        }),
    );
    row("duplicate one", window.press(Modifiers::COMMAND, Key::D));
    row(
        "reparent one",
        window.act(|editor| {
            _ = editor
                .perform("Reparent", |editing| editing.reparent(&editing.roots(), Place::last_in(Some(first)), true))
        }),
    );
    row("delete one", window.press(Modifiers::NONE, Key::Delete));
    row("pan or orbit", window.drag(spot, spot + vec2(12.0, 9.0), PointerButton::Secondary, Modifiers::NONE));
    row("rasteriser, the whole viewport", {
        let editor = window.editor();
        editor.perform("Background", |editing| {
            editing.transaction.update_settings(|settings| settings.background = Color::rgb(1, 1, 1))
        });
        window.frame([]);
        window.waited_ms
    });
    row(
        "box select",
        window.drag(egui::pos2(380.0, 130.0), egui::pos2(900.0, 700.0), PointerButton::Primary, Modifiers::SHIFT),
    );
    window.act(|editor| editor.select([last]));

    for &tab in Tab::ALL {
        if !window.app.workspace.is_visible(tab) {
            window.app.workspace.reveal(tab);
            row(&format!("open {}", tab.name()), window.after([]));
            if tab == Tab::Probe {
                window.press(Modifiers::NONE, Key::I);
                window.after([]);
                let middle = window.editor().scene().settings().view().unproject(glam::Vec3::new(640.0, 360.0, 0.5));
                row("probe a pixel", window.click(window.app.workspace.position_of(middle).unwrap()));
            }
            row(&format!("hover with {} open", tab.name()), window.hovering());
            row(&format!("move one with {} open", tab.name()), window.nudge());
        }
    }

    window.press(Modifiers::COMMAND, Key::F);
    row("search", window.after("sprite 42".chars().map(|letter| Event::Text(letter.into()))));
    window.press(Modifiers::NONE, Key::Escape);
    // So that a duplicate of everything stays within a scene's limit.
    let excess = Vec::from_iter(window.editor().scene().keys().skip(Scene::MAX_NODES / 2));
    let count = count - excess.len();
    window.act(|editor| {
        editor.select(excess);
        editor.perform("Delete", |editing| editing.delete());
    });
    row("select all", window.press(Modifiers::COMMAND, Key::A));
    assert_eq!(window.editor().selection().len(), count);
    row("hover with all selected", window.hovering());
    let spot = window.middle_node();
    row("drag all", window.drag(spot, spot + vec2(12.0, 9.0), PointerButton::Primary, Modifiers::NONE));
    assert_eq!(window.editor().history().labels().last(), Some("Move"));
    assert_eq!(window.editor().selection().len(), count);
    row(
        "change a field of all",
        window
            .act(|editor| _ = editor.perform("Fade", |editing| editing.update_selected(|node| node.opacity *= 0.999))),
    );
    row("copy all", window.after([Event::Copy]));
    let copied = Event::Paste(window.editor().copy().unwrap());
    let undo = |window: &mut Window| window.press(Modifiers::COMMAND, Key::Z);
    let long_edits: [(&str, Action); 9] = [
        ("hide all", &|window| window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::H)),
        ("undo that", &undo),
        ("flip all", &|window| window.press(Modifiers::SHIFT, Key::H)),
        ("duplicate all", &|window| window.press(Modifiers::COMMAND, Key::D)),
        ("undo the duplicate", &undo),
        ("paste all", &|window| window.after([copied.clone()])),
        ("undo the paste", &undo),
        ("delete all", &|window| window.press(Modifiers::NONE, Key::Delete)),
        ("undo the delete", &undo),
    ];
    for (name, action) in long_edits {
        let before = window.editor().scene_revision();
        row(name, action(&mut window));
        row(&format!("{name}, in the background"), std::mem::take(&mut window.background_ms));
        assert!(window.editor().scene_revision() != before, "{name} did nothing");
    }
    assert_eq!(window.editor().scene().len(), count);
    window.seconds += 10.0;
    row("keep a recovery copy", window.after([]));
    row("save", window.press(Modifiers::COMMAND, Key::S));
    assert!(!window.editor().is_modified());
    let picture = folder.join("export.png");
    row("export a PNG", {
        let asking = window.press(Modifiers::COMMAND, Key::E);
        window.press(Modifiers::COMMAND, Key::A);
        window.after([Event::Text(picture.to_str().unwrap().into())]);
        asking.max(window.press(Modifiers::NONE, Key::Enter))
    });
    assert!(picture.exists());

    drop(window);
    let mut window = Window::open(file, &Stored::layout(&tiled(Tab::ALL, false)));
    window.after([]);
    assert!(Tab::ALL.iter().all(|&tab| window.app.workspace.is_visible(tab)));
    window.act(|editor| editor.select(editor.scene().keys().last()));
    row("hover with all panels in sight", window.hovering());
    row("move one with all panels in sight", window.nudge());
    rows
}

/// A stored layout in which each tab has a pane of its own.
fn tiled(tabs: &[Tab], stacked: bool) -> String {
    if let [tab] = tabs {
        return format!("Tabs(tabs: [{tab:?}], active: 0)");
    }
    let (first, second) = tabs.split_at(tabs.len() / 2);
    format!(
        "Split(stacked: {stacked}, fraction: 0.5, parts: ({}, {}))",
        tiled(first, !stacked),
        tiled(second, !stacked)
    )
}

fn main() {
    // SAFETY: this is the only thread so far.
    unsafe { multiplane::render::prepare_process() };
    common::compare_shapes(measure);
}

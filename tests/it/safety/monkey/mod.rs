//! Random input over every panel. Nothing may panic, wgpu's validation included, and undo must restore the start.
//!
//! `MULTIPLANE_MONKEY_EVENTS` and `MULTIPLANE_SEED` make a longer or another run. Each monkey is a process of its own,
//! whose home and working folder are a temporary one, and it is never let loose on a file dialog.

mod input;

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;
use multiplane::edit::Revision;
use multiplane::ui::Tab;
use rayon::prelude::*;

use super::*;
use crate::support::repository;

/// Many, since each process spends its first seconds compiling shaders.
const EVENTS_PER_MONKEY: u64 = 10_000;
const EVENTS_PER_SCENE: u64 = 250;

struct Monkey {
    window: Window,
    random: Rng,
    commands: Vec<String>,
    events: u64,
    /// The open scene before its first edit.
    start: (Revision, String),
    log: Vec<String>,
    tabs_seen: BTreeSet<&'static str>,
    steps_undone: usize,
}

fn key_events(key: Key, modifiers: Modifiers, presses: &[bool]) -> Vec<Event> {
    presses
        .iter()
        .map(|&pressed| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers })
        .collect()
}

fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files.into_iter().flat_map(|path| if path.is_dir() { files_in(path) } else { vec![path] }).collect()
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let folder = Folder(tempfile::tempdir_in(std::env::current_dir().unwrap()).unwrap().into());
        for file in files_in(repository("assets")) {
            let name = file.strip_prefix(repository("")).unwrap().to_str().unwrap();
            folder.write(&format!("game/{name}"), std::fs::read(&file).unwrap());
        }
        let mut window = folder.window(&folder.write("game/projects/blank.ron", "Scene(version: 1)"));
        // The real window asks the system's fonts for what the built-in ones lack; the harness would panic.
        window.harness.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
        window.press(Modifiers::COMMAND, Key::K);
        let buttons = window.harness.query_all_by_role(egui::Role::Button);
        let names: BTreeSet<_> = buttons.filter_map(|button| button.accesskit_node().label()).collect();
        // Samples come often enough as it is, and each cuts short the edits that are to be undone.
        let is_sample =
            |name: &str| repository(&format!("projects/{}.ron", name.to_lowercase().replace(' ', "_"))).exists();
        let commands: Vec<_> = names.into_iter().filter(|name| name != "Quit" && !is_sample(name)).collect();
        assert!(commands.len() > 50, "the palette lists only {commands:?}");
        window.tap(Key::Escape);
        fastrand::seed(seed);
        let (random, start) = (Rng::with_seed(seed), <_>::default());
        Self { window, random, commands, events: 0, start, log: vec![], tabs_seen: BTreeSet::new(), steps_undone: 0 }
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.events += events.iter().filter(|event| !matches!(event, Event::ModifiersChanged(_))).count() as u64;
        self.log.push(format!("{events:?}"));
        self.window.send(events);
        if self.window.workspace().is_choosing_file() {
            self.answer_file_dialog();
        }
        let editor = self.window.editor();
        // Another scene has been opened.
        if editor.history().labels().len() == 0 && editor.history().revision() != self.start.0 {
            self.window.workspace().editor.cancel_gesture();
            self.start = (self.window.editor().history().revision(), text_of(self.window.editor().scene()));
        }
    }

    fn answer_file_dialog(&mut self) {
        self.window.send([Event::ModifiersChanged(Modifiers::NONE)]);
        (0..2).for_each(|_| self.window.send([]));
        let is_saving = self.window.harness.query_all_by_role_and_label(egui::Role::Button, "Open").next().is_none();
        let path =
            if is_saving { self.window.path(&format!("game/out {}", self.random.u8(..4))) } else { self.asset() };
        self.log.push(format!("dialog: {}", path.display()));
        self.window.send(
            [key_events(Key::A, Modifiers::COMMAND, &[true, false]), vec![Event::Text(path.display().to_string())]]
                .concat(),
        );
        for key in [Key::Enter, Key::Escape, Key::Escape, Key::Escape, Key::Escape] {
            if self.window.workspace().is_choosing_file() {
                self.window.send(key_events(key, Modifiers::NONE, &[true, false]));
                self.window.send([]);
            }
        }
        assert!(!self.window.workspace().is_choosing_file(), "Escape does not close the file dialog");
    }

    fn asset(&mut self) -> PathBuf {
        self.random.choice(files_in(self.window.path("game/assets"))).unwrap()
    }

    /// Software rendering of what a few unlucky edits can make would take minutes.
    fn is_too_heavy(&self) -> bool {
        let scene = self.window.editor().scene();
        scene.len() > 300 || scene.settings().canvas.max_element() > 2048
    }

    fn play_one_scene(&mut self, until: u64) {
        let sample = self.random.choice(files_in(repository("projects"))).unwrap();
        let file = self.window.path("game/projects").join(sample.file_name().unwrap());
        std::fs::copy(&sample, &file).unwrap();
        self.log = vec![format!("open {}", sample.display())];
        self.window.workspace().open(&file);
        self.window.workspace().editor.wait_for_assets();
        self.window.workspace().reveal(Tab::Viewport);
        self.window.workspace().reveal(Tab::Inspector);
        self.frame(vec![]);
        while self.events < until && !self.is_too_heavy() {
            self.act();
            assert!(!PANICKED.load(Ordering::Relaxed), "a background thread panicked");
        }
        self.window.harness.render().unwrap();

        let editor = &mut self.window.workspace().editor;
        editor.end_gesture();
        let (done, edited) = (editor.history().done(), text_of(editor.scene()));
        assert_eq!(text_of(&format::from_text(&edited, Path::new("")).expect(&edited)), edited);
        for (step, expected) in [(0, &self.start.1), (done, &edited), (0, &self.start.1)] {
            editor.travel(step);
            assert_eq!(&text_of(editor.scene()), expected, "at step {step} of {done}");
        }
        self.steps_undone += done;
        (0..3).for_each(|_| self.press(Modifiers::NONE, Key::Escape));
    }
}

/// The editor outlives a panic on another thread, but the test must not.
static PANICKED: AtomicBool = AtomicBool::new(false);

fn let_loose(seed: u64, events: u64) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PANICKED.store(true, Ordering::Relaxed);
        report(panic);
    }));
    let mut monkey = Monkey::new(seed);
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| {
        while monkey.events < events {
            monkey.play_one_scene(events.min(monkey.events + EVENTS_PER_SCENE));
        }
    }));
    let last = &monkey.log[monkey.log.len().saturating_sub(12)..];
    assert!(outcome.is_ok(), "seed {seed}, event {}, after {}\n{}", monkey.events, monkey.log[0], last.join("\n"));
    println!(
        "\nmonkey {seed}: {} events, {} steps undone, in {:?}",
        monkey.events, monkey.steps_undone, monkey.tabs_seen
    );
    assert!(events < 1000 || monkey.steps_undone > 0, "the monkey edited nothing");
}

fn run(events: u64) {
    let (first_seed, monkeys) = (setting("MULTIPLANE_SEED", 1), events.div_ceil(EVENTS_PER_MONKEY));
    let run_one = |seed| {
        let folder = Folder::new();
        let mut monkey = child("monkey::a_short_run", seed, "", &folder.path(""));
        // With no PATH, nothing that it clicks can start another program.
        monkey.env("MULTIPLANE_MONKEY_EVENTS", events.div_ceil(monkeys).to_string()).env("PATH", folder.path(""));
        monkey.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let output = monkey.output().unwrap();
        String::from_utf8_lossy(&output.stdout)
            .lines()
            .filter(|line| line.starts_with("monkey "))
            .for_each(|line| println!("{line}"));
        std::panic::catch_unwind(|| assert_passed(&output)).is_err().then_some(seed)
    };
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    let failed: Vec<_> =
        pool.install(|| (first_seed..first_seed + monkeys).into_par_iter().filter_map(run_one).collect());
    assert!(failed.is_empty(), "run again with MULTIPLANE_SEED set to one of {failed:?}");
}

#[test]
fn a_short_run() {
    let events = setting("MULTIPLANE_MONKEY_EVENTS", 400);
    match child_task() {
        Some(seed) => let_loose(seed, events),
        None => run(events),
    }
}

#[test]
#[ignore = "takes a minute or two"]
fn a_longer_run() {
    run(EVENTS_PER_MONKEY / 2);
}

/// A monkey found this one.
#[test]
fn the_layout_can_change_after_a_tab_is_dragged_with_the_middle_button() {
    let mut window = Window::sized(Scene::default(), egui::vec2(1000.0, 640.0), 1.0);
    window.workspace().reveal(Tab::Problems);
    window.settle();
    let tab = window.find("Problems");
    window.move_to(tab);
    window.button(egui::PointerButton::Middle, true);
    (1..=4).for_each(|step| window.move_to(tab + egui::vec2(40.0, -50.0) * step as f32));
    window.button(egui::PointerButton::Middle, false);
    window.command("Reset layout");
    window.move_to(tab);
    assert!(window.workspace().is_visible(Tab::Viewport) && !window.workspace().is_visible(Tab::Problems));
}

//! No work is lost, whatever happens and whatever file comes in.

mod background;
mod changes;
mod frozen;
#[cfg(unix)]
mod fuzz;
#[cfg(unix)]
mod kills;
#[cfg(unix)]
mod limits;
mod long_edits;
mod merging;
#[cfg(unix)]
mod monkey;
mod recovery;
#[cfg(unix)]
mod saving;
mod typed;
mod variations;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::time::{Duration, Instant};

use multiplane::editor::Editor;
use multiplane::format;
use multiplane::scene::Scene;
use tempfile::TempDir;

use crate::support::key;
use crate::ui::Window;

const TWO_NODES: &str = r#"Scene(version: 1, nodes: [(id: "a", content: Rect()), (id: "b", content: Circle())])"#;

/// A temporary folder, by its real path.
struct Folder(Arc<TempDir>);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap().into())
    }

    fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    /// An editor's window that keeps its own files here.
    fn window(&self, file: &Path) -> Window {
        Window::launch(&[file.to_owned()], egui::vec2(1000.0, 640.0), 1.0, self.0.clone())
    }
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn text_of(scene: &Scene) -> String {
    format::to_placeless_text(scene).unwrap()
}

fn opened(path: &Path) -> Editor {
    let mut editor = Editor::default();
    editor.open(path).unwrap();
    editor
}

/// The edit that these tests make.
fn set_layer(editor: &mut Editor, id: &str, layer: i32) {
    let key = key(editor.scene(), id);
    assert!(editor.perform("Layer", |editing| editing.transaction.update(key, |node| node.layer = layer)));
}

fn layer(scene: &Scene, id: &str) -> i32 {
    scene[key(scene, id)].layer
}

/// A scene of nodes `n0`, `n1` and so on, each with the further fields that `fields` gives it.
fn many_nodes(count: usize, fields: impl Fn(usize) -> String) -> String {
    let nodes: String = (0..count).map(|index| format!("(id: \"n{index}\", {}),\n", fields(index))).collect();
    format!("Scene(version: 1, nodes: [\n{nodes}])")
}

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Runs frames until `holds`.
#[track_caller]
fn run_until(window: &mut Window, what: &str, holds: impl Fn(&Window) -> bool) {
    wait_until(what, || {
        window.send([]);
        holds(window)
    });
    window.settle();
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// A number from the environment, for a longer or another run.
#[cfg(unix)]
fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// `program`, after some lines of shell that set its limits.
#[cfg(unix)]
fn limited(limits: &str, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-ec").arg(format!("{limits}\nexec \"$0\" \"$@\"")).arg(program);
    command
}

/// Runs one test of this binary again as a process of its own, in `folder`, where [`child_task`] gives it `task`.
#[cfg(unix)]
fn child(test: &str, task: u64, limits: &str, folder: &Path) -> Command {
    let mut command = limited(limits, std::env::current_exe().unwrap());
    command.args([&format!("safety::{test}"), "--exact", "--nocapture"]);
    command.current_dir(folder).env("HOME", folder).env("MULTIPLANE_CHILD", task.to_string());
    command
}

#[cfg(unix)]
fn child_task() -> Option<u64> {
    std::env::var("MULTIPLANE_CHILD").ok()?.parse().ok()
}

/// Fails unless the child did run its test, and passed.
#[cfg(unix)]
#[track_caller]
fn assert_passed(output: &Output) {
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("1 passed"), "{}\n{said}\n{}", output.status, complaint(output));
}

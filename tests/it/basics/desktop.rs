//! The real window, on an X server of its own.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::Folder;
use super::command_line::{Ran, without_adapter};
use crate::support::{multiplane, repository};

/// Ends with the test, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The editor as on a bare desktop: no session bus and no programs, and so no file dialog.
fn editor(folder: &Folder) -> Command {
    let mut command = multiplane();
    command.current_dir(folder.path("")).env("MULTIPLANE_DATA", folder.path("data")).env("PATH", folder.path("bin"));
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", folder.path("no_bus").display()));
    command.env_remove("XDG_RUNTIME_DIR").env_remove("WAYLAND_SOCKET");
    command
}

struct Desktop {
    display: String,
    _server: Running,
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is needed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is needed").stdout).unwrap().trim().to_owned()
    }

    fn window_called(&self, title: &str) -> Option<String> {
        let found = self.xdotool(&["search", "--onlyvisible", "--name", &format!("^{title} - Multiplane$")]);
        found.lines().next().map(String::from)
    }
}

#[track_caller]
fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(200));
    }
}

#[test]
fn the_editor_starts_saves_with_no_dialog_service_and_quits() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    // A new scene is offered a place beside its art.
    let picture = folder.path("rocket.png");
    std::fs::copy(repository("assets/anchors/rocket.png"), &picture).unwrap();
    let mut editor = Running(editor(&folder).arg(picture).env("DISPLAY", &desktop.display).spawn().unwrap());
    let window = wait_for(|| desktop.window_called(r"Untitled\*"));
    desktop.xdotool(&["windowfocus", "--sync", &window, "key", "ctrl+s"]);
    // The editor's own dialog offers a name, which Enter takes once it shows.
    wait_for(|| {
        desktop.xdotool(&["key", "Return"]);
        desktop.window_called("Untitled")
    });
    let saved = multiplane::format::load(&folder.path("Untitled.ron")).unwrap();
    assert_eq!(super::tree(&saved), "rocket");

    desktop.xdotool(&["key", "ctrl+q"]);
    assert!(wait_for(|| editor.0.try_wait().unwrap()).success());
    assert!(std::fs::read_to_string(folder.path("data/preferences.ron")).unwrap().contains("Untitled.ron"));
}

#[test]
fn with_no_display_or_no_adapter_the_editor_says_what_to_do() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    Ran::of(&mut editor(&folder)).fails(1, &["no window can be opened", "multiplane render"]);
    Ran::of(without_adapter(&mut editor(&folder), &folder).env("DISPLAY", &desktop.display))
        .fails(1, &["no graphics adapter", "mesa-vulkan-drivers"]);
}

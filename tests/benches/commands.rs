//! The wall time of each command, from starting the program to its exit, on scenes of several shapes.
//!
//! `cargo bench --bench commands -- NODES [SHAPE...]`

mod common;

use std::path::Path;
use std::process::{Command, Stdio};

use common::{Rows, milliseconds};

fn measure(file: &Path, _nodes: usize) -> Rows {
    let scene = multiplane::format::load(file).unwrap();
    let last = scene[scene.keys().last().unwrap()].id.0.clone();
    drop(scene);
    let commands: [&[&str]; 8] = [
        &["check"],
        &["fmt", "--check"],
        &["inspect"],
        &["code", &last, "--for", "wgpu"],
        &["collect", "-o", "collected"],
        &["probe", "640", "360"],
        &["render", "-o", "canvas.png"],
        &["export", "-o", "frame.png", "--to", "1", "--fps", "4"],
    ];
    let time = |words: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_multiplane"));
        command.current_dir(file.parent().unwrap()).arg(words[0]).arg(file).args(&words[1..]).stdout(Stdio::null());
        let (wall_ms, output) = milliseconds(|| command.output().unwrap());
        assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
        (words[0].to_owned(), wall_ms)
    };
    commands.map(time).into()
}

fn main() {
    common::compare_shapes(measure);
}

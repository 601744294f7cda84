//! Times the loading of a million triangles in each format, beside Assimp if its command is installed.

#[path = "../it/models/writers.rs"]
mod writers;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use multiplane::assets::{Loading, Model};

const RUNS: usize = 5;

fn main() {
    let shape = writers::Shape::terrain(708);
    let folder = tempfile::tempdir().unwrap();
    println!("{} triangles with normals and texture coordinates; best of {RUNS} runs", shape.triangles.len());
    println!("{:<10} {:>8} {:>11} {:>10} {:>7}", "file", "size", "multiplane", "assimp", "ratio");
    for (name, bytes) in shape.files() {
        let path = folder.path().join(name);
        std::fs::write(&path, &bytes).unwrap();
        // In turns, so that other work on the machine weighs on both alike.
        let runs = [(); RUNS].map(|()| (load(&path, shape.triangles.len()), assimp(&path)));
        let ours = runs.iter().map(|run| run.0).fold(f64::INFINITY, f64::min);
        print!("{name:<10} {:>5} MB {:>8.0} ms", bytes.len() / 1_000_000, ours * 1000.0);
        match runs.iter().filter_map(|run| run.1).reduce(f64::min) {
            Some(theirs) => println!(" {:>7.0} ms {:>6.1}x", theirs * 1000.0, theirs / ours),
            None => println!(" {:>10}", "not found"),
        }
    }
}

/// Seconds from the file's name to a model that is ready to draw.
fn load(path: &Path, triangles: usize) -> f64 {
    let start = Instant::now();
    let model = Model::load(path, &Loading::default()).unwrap();
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!(model.indices.len(), triangles * 3);
    seconds
}

/// The seconds that Assimp reports for the import alone, with no post-processing and without starting up.
fn assimp(path: &Path) -> Option<f64> {
    let output = Command::new("assimp").arg("info").arg(path).arg("--raw").output().ok()?;
    let report = String::from_utf8_lossy(&output.stdout);
    let seconds =
        report.split_once("import took approx.").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    Some(seconds.unwrap_or_else(|| panic!("assimp did not read {}:\n{report}", path.display())))
}

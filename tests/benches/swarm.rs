//! The peers' workload, through the editor's own edit and draw path.
//!
//! `cargo bench --bench swarm -- SPRITES TEXTURES leaf|spin|mend|file [PNG]`
//!
//! `mend` is `leaf` as the viewport draws it: only where the picture has gone stale.

mod common;

use common::{median, milliseconds};
use multiplane::editor::Editor;
use multiplane::format;
use multiplane::render::{Gpu, Renderer, Target};
use multiplane::scene::Scene;

const WARM_UP: usize = 5;
const FRAMES: usize = 15;

fn main() {
    // SAFETY: this is the only thread so far.
    unsafe { multiplane::render::prepare_process() };
    let arguments = common::arguments();
    let argument = |index: usize, default: &'static str| arguments.get(index).map_or(default, String::as_str);
    let folder = tempfile::tempdir().unwrap();
    let pictures = common::pictures(folder.path(), argument(1, "8").parse().unwrap(), |_| 8);
    let scene = common::swarm(argument(0, "100000").parse().unwrap(), &pictures);
    match argument(2, "spin") {
        "file" => file(scene, &folder.path().join("swarm.ron")),
        mode @ ("leaf" | "spin" | "mend") => frames(scene, mode, arguments.get(3)),
        other => panic!("the mode is leaf, spin, mend or file, not {other}"),
    }
}

fn file(scene: Scene, path: &std::path::Path) {
    let (save_ms, ()) = milliseconds(|| format::save(&scene, path).unwrap());
    let mut editor = Editor::default();
    // Loaded means ready to draw, as the peers' nodes are.
    let (load_ms, ()) = milliseconds(|| {
        editor.start(format::load(path).unwrap(), "Swarm");
        editor.wait_for_assets();
    });
    assert_eq!(editor.scene().len(), scene.len());
    println!("save_ms={save_ms:.0} load_ms={load_ms:.0}");
}

fn frames(scene: Scene, mode: &str, picture: Option<&String>) {
    let (spins, draw) = (mode == "spin", if mode == "mend" { Renderer::redraw } else { Renderer::draw });
    let gpu = Gpu::headless().unwrap();
    let (view, mut editor) = (scene.settings().view(), Editor::default());
    let (mut renderer, mut target) = (Renderer::new(&gpu), Target::new(&gpu, view.size).unwrap());
    let moving: Vec<_> = if spins { scene.children(None).collect() } else { scene.keys().last().into_iter().collect() };
    editor.start(scene, "Swarm");
    editor.wait_for_assets();
    editor.select(moving);

    let frame = |number: usize| {
        let (cpu_ms, _) = milliseconds(|| {
            editor.preview("Drag", |editing| {
                editing.update_selected(|node| match spins {
                    true => node.transform.rotation.z += (0.01 * number as f32).to_degrees(),
                    false => node.transform.position.x += number as f32,
                })
            });
            draw(&mut renderer, editor.world(), &view, &mut target).unwrap()
        });
        (cpu_ms, cpu_ms + milliseconds(|| gpu.wait().unwrap()).0)
    };
    let times: Vec<_> = (1..=WARM_UP + FRAMES).map(frame).collect();
    let (cpu_ms, frame_ms): (Vec<_>, Vec<_>) = times.into_iter().skip(WARM_UP).unzip();
    println!("cpu_ms={:.3} frame_ms={:.2}", median(cpu_ms), median(frame_ms));
    if let Some(path) = picture {
        target.read().unwrap().save(path).unwrap();
    }
}

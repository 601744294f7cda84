//! How long the gallery's full grid and a match take, on the sample scenes.

mod common;

use std::path::Path;
use std::sync::Arc;

use multiplane::assets::{Assets, Loading};
use multiplane::choose::{Backdrop, Goal, PaintMode, Query, Sitting, Subject, with_color_row};
use multiplane::edit::Document;
use multiplane::format;
use multiplane::render::{Gpu, Recorder, Renderer};
use multiplane::scene::{Blend, BlendSpace, Choice, Equation, Factor, Operation};
use multiplane::world::World;

/// A sample, and the name of the node to study in it.
const SUBJECTS: [(&str, &str, &str); 3] = [
    ("sprite", "bath_house.ron", "Puff 1"),
    ("mesh", "lighthouse.ron", "Lighthouse"),
    ("group", "masked_group.ron", "Ghost"),
];
const TRIALS: u64 = 6;

fn milliseconds(work: impl FnOnce()) -> f64 {
    common::milliseconds(work).0
}

/// What the window's own thread pays, in a crowd, before the rest goes to the background.
fn snapshots() {
    let node = |index: u32| {
        let (x, y) = (index * 7 % 1280, index * 13 % 719);
        format!("(id: \"{index}\", position: ({x}, {y}, 0), content: Rect(size: (8, 8))),\n")
    };
    let text = format!("Scene(version: 1, nodes: [{}])", (0..100_000).map(node).collect::<String>());
    let (scene, assets) = (&format::from_text(&text, Path::new(".")).unwrap(), &mut Assets::default());
    let (world, key) = (&World::settled(scene, assets, 0.0), scene.keys().nth(50_000).unwrap());
    let view = scene.settings().view();
    let sit = || {
        drop(Sitting::new(Subject { scene, world, assets, key }, &view, Backdrop::Behind, BlendSpace::ALL, 48).unwrap())
    };
    println!("crowd_gallery_snapshot_ms={:.1}", milliseconds(sit));
    let ask = || drop(Query::new(Subject { scene, world, assets, key }).unwrap());
    println!("crowd_match_snapshot_ms={:.1}", milliseconds(ask));
}

fn main() {
    snapshots();
    let gpu = Gpu::headless().unwrap();
    let rows =
        Factor::ALL.iter().flat_map(|&src| Factor::ALL.iter().map(move |&dst| Equation::new(src, dst, Operation::Add)));
    let grid: Vec<Blend> = rows.map(|row| with_color_row(Blend::default(), row, false)).collect();
    for (kind, file, name) in SUBJECTS {
        let scene = &format::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("projects").join(file)).unwrap();
        let key = scene.keys().find(|&key| scene[key].name == name).unwrap();
        let (mut assets, view) = (Assets::default(), scene.settings().view());
        let world = &World::settled(scene, &mut assets, 0.0);

        // The first grid also pays for the recorder's shader, pipelines and copies of the pictures.
        let mut recorder = None;
        let own_space = &[scene.settings().blend_space][..];
        for (what, spaces) in [("first_grid", own_space), ("grid", own_space), ("grid_in_both_spaces", BlendSpace::ALL)]
        {
            let took = milliseconds(|| {
                let subject = Subject { scene, world, assets: &mut assets, key };
                let sitting = Sitting::new(subject, &view, Backdrop::Behind, spaces, 48).unwrap();
                sitting.draw(recorder.get_or_insert_with(|| Recorder::new(&gpu)), &grid).unwrap();
            });
            println!("{kind}_{what}_ms={took:.1}");
        }

        let (mut renderer, mut recorder) = (Renderer::new(&gpu), recorder.unwrap());
        let mut goal_for = |seed| {
            let (mut document, mut random) = (Document::new(scene.clone()), fastrand::Rng::with_seed(seed));
            let hidden = Blend { premultiply: random.bool(), ..grid[random.usize(..grid.len())] };
            document.transaction().update(key, |node| node.blend = hidden).unwrap();
            let world = World::settled(document.scene(), &mut assets, 0.0);
            Goal::Picture(Arc::new(renderer.picture(&world, view.size).unwrap()))
        };
        let hidden: Vec<Goal> = (0..TRIALS).map(&mut goal_for).collect();
        let mut time = |goal: &Goal| {
            milliseconds(|| {
                let query = Query::new(Subject { scene, world, assets: &mut assets, key }).unwrap();
                let best = query.search(&mut recorder, goal, &Loading::default()).unwrap().ranked[0];
                assert!(matches!(goal, Goal::Mode(_)) || best.mean_error < 0.5, "{kind}: {best:?}");
            })
        };
        println!("{kind}_slowest_match_ms={:.1}", hidden.iter().map(&mut time).fold(0.0, f64::max));
        let overlay = PaintMode::ALL.iter().find(|mode| mode.name == "Overlay").unwrap();
        println!("{kind}_impossible_match_ms={:.1}", time(&Goal::Mode(*overlay)));
    }
}

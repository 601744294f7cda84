//! An editor that edits and saves without pause is killed at random moments, and started again.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use multiplane::recovery::{Abandoned, Keeper};

use super::*;

const NODES: usize = 150;

/// Each edit gives every node the next number, so a torn file would show.
fn generation(scene: &Scene) -> i32 {
    assert_eq!(scene.len(), NODES);
    let first = layer(scene, "n0");
    assert!(scene.keys().all(|key| scene[key].layer == first));
    first
}

fn edit_until_killed(seed: u64) -> ! {
    let (file, data) = (Path::new("level.ron"), Path::new("data"));
    let (mut editor, mut random) = (opened(file), fastrand::Rng::with_seed(seed));
    let mut keeper = Keeper::new(data, Duration::from_millis(3), Arc::new(|| {}));
    for work in Abandoned::find(data) {
        let incoming = work.read(format::UNWATCHED).unwrap();
        if generation(&incoming.scene) > generation(editor.scene()) {
            editor.take_in(incoming);
            keeper.adopt(work);
        } else {
            work.discard();
        }
    }
    editor.select_all();
    println!("\nready");
    loop {
        let next = generation(editor.scene()) + 1;
        editor.perform("Next", |editing| editing.update_selected(|node| node.layer = next));
        match random.u8(..4) {
            0 | 1 => {
                println!("saving {next}");
                // The copy may be from before the last save, which the real editor would ask about.
                let saved = editor.begin_save(file).overwriting().write(format::UNWATCHED).unwrap();
                editor.finish_save(saved);
                println!("saved {next}");
            }
            2 => {
                keeper.keep_now(&editor);
                println!("kept {next}");
            }
            _ => {}
        }
        keeper.follow(&editor);
    }
}

/// Tells how many of the kills fell inside a save, and how many left work to recover.
fn kill(times: u64) -> (usize, usize) {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(times));
    let file = folder.write("level.ron", many_nodes(NODES, |_| String::new()));
    let (mut on_disk, mut promised, mut in_saves, mut recoveries) = (0, 0, 0, 0);
    for seed in 0..times {
        let mut editor = child("kills::a_few_kills_lose_nothing", seed, "", &folder.path(""));
        let mut editor = editor.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(editor.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line == "ready"));
        std::thread::sleep(Duration::from_micros(random.u64(..120_000)));
        editor.kill().unwrap();
        assert_eq!(editor.wait().unwrap().code(), None, "it ended by itself");

        let mut being_saved = None;
        for line in lines {
            let (word, number) = line.split_once(' ').map(|(word, number)| (word, number.parse().unwrap())).unwrap();
            match word {
                "saving" => being_saved = Some(number),
                "saved" => (on_disk, promised, being_saved) = (number, number, None),
                _ => promised = number,
            }
        }
        let found = generation(&format::load(&file).unwrap());
        assert!(found == on_disk || Some(found) == being_saved, "kill {seed}: the file is neither old nor new");
        on_disk = found;
        let offered = Abandoned::find(&folder.path("data"));
        let recovered = offered.iter().map(|work| generation(&work.read(format::UNWATCHED).unwrap().scene)).max();
        assert!(offered.len() <= 1 && recovered.max(Some(on_disk)) >= Some(promised), "kill {seed} lost work");
        in_saves += usize::from(being_saved.is_some());
        recoveries += usize::from(recovered > Some(on_disk));
    }
    (in_saves, recoveries)
}

#[test]
fn a_few_kills_lose_nothing() {
    match child_task() {
        Some(seed) => edit_until_killed(seed),
        None => _ = kill(8),
    }
}

#[test]
#[ignore = "takes half a minute"]
fn two_hundred_kills_lose_nothing() {
    let (in_saves, recoveries) = kill(200);
    println!("{in_saves} kills fell inside a save, and {recoveries} left work to recover");
    assert!(in_saves >= 10 && recoveries >= 10, "the kills missed what they are to test");
}

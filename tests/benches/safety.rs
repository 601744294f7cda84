//! Times opening, saving and recovery, and how long each holds up the window's thread (`_stall_ms`).

use std::sync::Arc;
use std::time::{Duration, Instant};

use multiplane::assets::Assets;
use multiplane::editor::{Editor, Incoming};
use multiplane::format::UNWATCHED;
use multiplane::recovery::Keeper;

fn main() {
    for (name, count) in [("100k", 100_000), ("1m", 1_000_000)] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("scene.ron");
        let node =
            |index| format!("(id: \"n{index}\", position: ({}, {}, 0), content: Rect()),", index % 1280, index % 719);
        std::fs::write(&file, format!("Scene(version: 1, nodes: [{}])", (0..count).map(node).collect::<String>()))
            .unwrap();

        let mut editor = Editor::default();
        let mut incoming = timed(name, "read", || Incoming::read(&file, UNWATCHED).unwrap());
        timed(name, "derive", || incoming.prepare(Assets::default()));
        timed(name, "open_stall", || editor.take_in(incoming));
        assert_eq!(editor.scene().len(), count);

        let key = editor.scene().keys().next().unwrap();
        editor.perform("Edit", |editing| editing.transaction.update(key, |node| node.opacity = 0.5));
        let mut keeper = Keeper::new(folder.path(), Duration::ZERO, Arc::new(|| {}));
        timed(name, "keep_stall", || keeper.follow(&editor));
        // It ends once the copy is on disk.
        timed(name, "keep", || drop(keeper));

        let save = timed(name, "save_stall", || editor.begin_save(&file));
        editor.finish_save(timed(name, "save", || save.write(UNWATCHED).unwrap()));
        assert!(!editor.is_modified());
    }
}

fn timed<T>(scene: &str, what: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("{scene}_{what}_ms={:.1}", start.elapsed().as_secs_f64() * 1000.0);
    result
}

//! Another program writes the open scene's file.

use egui::{Key, Modifiers};
use multiplane::editor::Incoming;

use super::*;

const THEIRS: &str = r#"Scene(version: 1, nodes: [(id: "new"), (id: "b", layer: 5, content: Circle())])"#;

fn window_with_edit() -> (Folder, PathBuf, Window) {
    let folder = Folder::new();
    let file = folder.write("level.ron", TWO_NODES);
    let mut window = folder.window(&file);
    set_layer(&mut window.workspace().editor, "a", 7);
    (folder, file, window)
}

#[test]
fn a_clean_scene_follows_its_file_and_keeps_view_and_selection() {
    let folder = Folder::new();
    let file = folder.write("level.ron", TWO_NODES);
    let mut window = folder.window(&file);
    window.click("b");
    window.tap(Key::F);
    let view = window.editor().viewpoint;
    std::fs::write(&file, THEIRS).unwrap();
    run_until(&mut window, "it reloads", |window| window.node("b").layer == 5);
    assert_eq!((window.selected(), window.editor().viewpoint), (vec!["b"], view));
    assert!(window.says("Reloaded level") && !window.editor().is_modified());
    // As git does it.
    std::fs::rename(folder.write("new.tmp", TWO_NODES), &file).unwrap();
    run_until(&mut window, "it reloads again", |window| window.node("b").layer == 0);
}

#[test]
fn a_modified_scene_asks_and_loading_theirs_can_be_undone() {
    let (_folder, file, mut window) = window_with_edit();
    let mine = text_of(window.editor().scene());
    std::fs::write(&file, THEIRS).unwrap();
    run_until(&mut window, "it asks", |window| window.has("The file has changed on disk"));
    assert_eq!(text_of(window.editor().scene()), mine);
    window.click("Load the file");
    assert_eq!((window.node("b").layer, window.editor().is_modified()), (5, false));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((text_of(window.editor().scene()), window.editor().is_modified()), (mine, true));
}

#[test]
fn keeping_mine_still_asks_before_a_save_overwrites_theirs() {
    let (_folder, file, mut window) = window_with_edit();
    std::fs::write(&file, THEIRS).unwrap();
    run_until(&mut window, "it asks", |window| window.has("Keep mine"));
    window.click("Keep mine");
    window.press(Modifiers::COMMAND, Key::S);
    window.click("Cancel");
    assert_eq!(read(&file), THEIRS);
    window.press(Modifiers::COMMAND, Key::S);
    window.click("Overwrite");
    assert_eq!(layer(&format::load(&file).unwrap(), "a"), 7);
    // Its own saves are no news.
    set_layer(&mut window.workspace().editor, "a", 8);
    std::thread::sleep(Duration::from_millis(400));
    window.settle();
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(layer(&format::load(&file).unwrap(), "a"), 8);
}

#[test]
fn a_change_that_the_watcher_misses_is_found_on_return_or_on_saving() {
    let (_folder, file, mut window) = window_with_edit();
    // As on a network drive, the write goes by a way that the watched folder does not see.
    let elsewhere = Folder::new();
    std::fs::hard_link(&file, elsewhere.path("twin.ron")).unwrap();
    elsewhere.write("twin.ron", THEIRS);
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.has("Saving would overwrite another program's changes"));
    window.click("Cancel");
    window.send([egui::Event::WindowFocused(true)]);
    run_until(&mut window, "it asks", |window| window.has("Keep mine"));
    assert_eq!(read(&file), THEIRS);
}

#[test]
fn a_spoilt_or_deleted_file_leaves_the_scene_open_and_unsaved_until_it_is_back() {
    let folder = Folder::new();
    let file = folder.write("level.ron", TWO_NODES);
    let mut window = folder.window(&file);
    std::fs::write(&file, "<<<<<<< ours\n").unwrap();
    run_until(&mut window, "it tells", |window| window.says("level.ron:1:1: merge conflict markers"));
    assert!(window.editor().is_modified() && window.editor().scene().len() == 2);
    std::fs::write(&file, THEIRS).unwrap();
    run_until(&mut window, "it reloads", |window| window.node("b").layer == 5);
    assert!(!window.says("merge conflict") && !window.editor().is_modified());

    std::fs::remove_file(&file).unwrap();
    run_until(&mut window, "it tells", |window| window.says("was deleted or moved"));
    assert!(window.editor().is_modified());
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(layer(&format::load(&file).unwrap(), "b"), 5);
    assert!(!window.editor().is_modified());
}

#[test]
fn any_scene_reloads_as_any_other_and_undoes_exactly() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(7));
    let mut any_scene = || {
        let mut ids = random.choose_multiple('a'..='h', 6);
        random.shuffle(&mut ids);
        let node = |(index, id)| {
            let parent = ids[..index].get(random.usize(..=index)).map(|id| format!("parent: \"{id}\""));
            format!("(id: \"{id}\", layer: {}, {}),", random.u8(..2), parent.unwrap_or_default())
        };
        folder.write(
            "level.ron",
            format!("Scene(version: 1, nodes: [{}])", ids.iter().enumerate().map(node).collect::<String>()),
        )
    };
    let mut editor = opened(&any_scene());
    for _ in 0..200 {
        let (before, incoming) = (text_of(editor.scene()), Incoming::read(&any_scene(), format::UNWATCHED).unwrap());
        let after = text_of(&incoming.scene);
        assert!(editor.reload(incoming));
        assert_eq!((text_of(editor.scene()), editor.is_modified()), (after, false));
        editor.undo();
        assert_eq!(text_of(editor.scene()), before);
        editor.redo();
    }
}

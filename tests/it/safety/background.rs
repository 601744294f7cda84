//! Large scenes open and save while the window goes on.

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportId};
use multiplane::format::UNWATCHED;

use super::*;

fn large(layer: i32) -> String {
    many_nodes(Editor::LARGE_SCENE + 1, |_| format!("layer: {layer}, note: \"{}\"", "-".repeat(80)))
}

/// One frame, so that what it starts is still running.
pub fn shortcuts(window: &mut Window, keys: &[Key]) {
    let event =
        |&key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
    window.send(keys.iter().map(event));
}

#[test]
fn the_old_scene_stays_until_a_large_one_is_read_and_edits_to_it_are_not_dropped() {
    let folder = Folder::new();
    let (mut window, file) = (folder.window(&folder.write("small.ron", TWO_NODES)), folder.write("big.ron", large(1)));
    window.workspace().open(&file);
    assert!(window.workspace().is_busy());
    set_layer(&mut window.workspace().editor, "a", 7);
    window.send([]);
    assert!(window.has("Opening big") || window.has("Save the changes to small?"));
    window.settle();
    window.click("Save");
    assert_eq!(layer(&format::load(&folder.path("small.ron")).unwrap(), "a"), 7);
    assert_eq!(window.harness.state().title(), "big - Multiplane");
    assert_eq!(window.editor().world().inherited(window.key("n5000")).layer, 1);

    let (key, view) = (window.key("n9"), window.editor().viewpoint);
    window.workspace().editor.select([key]);
    format::save_text(&large(2).replace("[\n", "[(id: \"first\"),"), &file).unwrap();
    run_until(&mut window, "it reloads", |window| window.node("n0").layer == 2);
    assert_eq!((window.selected(), window.editor().viewpoint), (vec!["n9"], view));
}

#[test]
fn the_scene_that_was_asked_for_last_is_the_one_that_shows() {
    let folder = Folder::new();
    let small = folder.write("small.ron", TWO_NODES);
    let mut window = folder.window(&small);
    window.workspace().open(&folder.write("big.ron", large(1)));
    window.workspace().open(&small);
    window.settle();
    assert_eq!(window.editor().name(), "small");
}

#[test]
fn an_edit_during_a_save_leaves_the_scene_modified() {
    let folder = Folder::new();
    let file = folder.write("level.ron", TWO_NODES);
    let mut editor = opened(&file);
    set_layer(&mut editor, "a", 1);
    let save = editor.begin_save(&file);
    set_layer(&mut editor, "a", 2);
    editor.finish_save(save.write(UNWATCHED).unwrap());
    assert_eq!((layer(&format::load(&file).unwrap(), "a"), editor.is_modified()), (1, true));
    editor.undo();
    assert!(!editor.is_modified());
}

#[test]
fn work_that_is_stopped_half_way_changes_nothing() {
    let folder = Folder::new();
    let (file, half_way) = (folder.write("big.ron", large(1)), |done| done < 0.5);
    assert!(multiplane::editor::Incoming::read(&file, &half_way).is_err());
    let mut editor = opened(&file);
    set_layer(&mut editor, "n0", 7);
    assert!(editor.begin_save(&file).write(&half_way).is_err());
    assert!(read(&file) == large(1));
}

#[test]
fn quitting_waits_for_the_save() {
    let folder = Folder::new();
    let file = folder.write("big.ron", large(1));
    let mut window = folder.window(&file);
    set_layer(&mut window.workspace().editor, "n0", 7);
    shortcuts(&mut window, &[Key::S, Key::S, Key::Q]);
    assert!(window.has("Saving big") && window.editor().is_modified());
    wait_until("it closes", || {
        let commands = &window.harness.output().viewport_output[&ViewportId::ROOT].commands;
        let is_closing = commands.contains(&ViewportCommand::Close);
        assert!(!is_closing || !window.editor().is_modified());
        window.send([]);
        is_closing
    });
    assert_eq!(layer(&format::load(&file).unwrap(), "n0"), 7);
}

#[test]
fn a_job_in_the_status_bar_does_not_move_or_redraw_the_viewport() {
    let folder = Folder::new();
    let mut window = folder.window(&folder.write("big.ron", large(1)));
    set_layer(&mut window.workspace().editor, "n0", 7);
    window.settle();
    let before = (window.editor().viewpoint.panel, window.workspace().scene_draws());
    shortcuts(&mut window, &[Key::S]);
    assert!(window.has("Saving big"));
    window.settle();
    assert_eq!((window.editor().viewpoint.panel, window.workspace().scene_draws()), before);
}

#[test]
fn a_large_scene_is_read_only_once() {
    let (folder, mut window) = (Folder::new(), Window::with(""));
    window.workspace().open(&folder.write("big.ron", large(1)));
    wait_until("it opens", || {
        window.send([]);
        !window.workspace().is_busy()
    });
    assert_eq!(window.editor().name(), "big");
    // Longer than a changed file is left alone.
    std::thread::sleep(std::time::Duration::from_millis(400));
    window.send([]);
    assert!(!window.workspace().is_busy());
}

#[test]
fn a_change_between_reading_a_scene_and_showing_it_is_followed() {
    let folder = Folder::new();
    let (mut window, file) = (folder.window(&folder.write("small.ron", TWO_NODES)), folder.write("big.ron", large(1)));
    window.workspace().open(&file);
    set_layer(&mut window.workspace().editor, "a", 7);
    window.settle();
    format::save_text(&large(22), &file).unwrap();
    window.click("Save");
    run_until(&mut window, "it reloads", |window| window.node("n0").layer == 22);
}

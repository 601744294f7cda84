//! An edit of very many nodes is made in the background, and nothing that the user does meanwhile is lost.

use std::sync::mpsc::{Sender, channel};

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use multiplane::ui::Workspace;

use super::background::shortcuts;
use super::*;

const COUNT: usize = Workspace::MOST_NODES_AT_ONCE + 1;

/// On a saved scene of [`COUNT`] nodes, all selected.
fn window_on_many(folder: &Folder) -> Window {
    let mut window = folder.window(&folder.write("big.ron", many_nodes(COUNT, |_| "layer: 1".into())));
    window.press(Modifiers::COMMAND, Key::A);
    window
}

/// Starts an edit of every node's layer that does not end until what this gives is dropped.
fn begin_endless_edit(window: &mut Window) -> Sender<()> {
    let (release, released) = channel();
    window.workspace().perform("Relayer", move |editing| {
        editing.update_selected(|node| node.layer = 7)?;
        _ = released.recv();
        Ok(())
    });
    window.send([]);
    release
}

fn wait_for_the_bar(window: &mut Window) {
    wait_until("the bar shows that the edits are made, though nothing is derived from them yet", || {
        window.pause();
        window.has("Progress of Relayer")
            && window.control("Progress of Relayer").accesskit_node().numeric_value() == Some(50.0)
    });
}

/// As a keyboard sends it, without waiting for the window.
fn strike(window: &mut Window, modifiers: Modifiers, key: Key, text: Option<&str>) {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    window.send(
        [Event::ModifiersChanged(modifiers), event(true)].into_iter().chain(text.map(|text| Event::Text(text.into()))),
    );
    window.send([event(false), Event::ModifiersChanged(Modifiers::NONE)]);
}

#[test]
fn the_window_shows_progress_and_then_does_what_was_typed_meanwhile_in_order() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    let release = begin_endless_edit(&mut window);
    wait_for_the_bar(&mut window);
    assert!(window.says("20,001 nodes"));
    // Each of the first two is a long edit of its own.
    shortcuts(&mut window, &[Key::D, Key::Z]);
    shortcuts(&mut window, &[Key::S]);
    drop(release);
    window.settle();
    let history = window.editor().history();
    assert_eq!((Vec::from_iter(history.labels()), history.done()), (vec!["Relayer", "Duplicate"], 1));
    let saved = format::load(&folder.path("big.ron")).unwrap();
    assert_eq!((saved.len(), layer(&saved, "n20000"), window.editor().is_modified()), (COUNT, 7, false));
}

#[test]
fn what_is_typed_meanwhile_into_a_field_that_a_key_opens_is_no_shortcut() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    let release = begin_endless_edit(&mut window);
    strike(&mut window, Modifiers::COMMAND, Key::F, None);
    for (key, text) in [(Key::W, Some("w")), (Key::G, Some("g")), (Key::Backspace, None), (Key::R, Some("r"))] {
        strike(&mut window, Modifiers::NONE, key, text);
    }
    drop(release);
    window.settle();
    assert_eq!((window.steps(), window.editor().scene().len()), (vec!["Relayer"], COUNT));
    assert!(window.harness.query_all_by_value("wr").next().is_some());
}

#[test]
fn a_nudge_typed_meanwhile_is_made_once_however_it_repeats_and_before_the_save_after_it() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    let release = begin_endless_edit(&mut window);
    let (key, modifiers) = (Key::ArrowRight, Modifiers::NONE);
    window.send(vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }; 5]);
    strike(&mut window, modifiers, key, None);
    strike(&mut window, Modifiers::COMMAND, Key::S, None);
    drop(release);
    window.settle();
    let saved = format::load(&folder.path("big.ron")).unwrap();
    assert_eq!(saved[crate::support::key(&saved, "n5")].transform.position.x, 1.0);
}

#[test]
fn the_hierarchy_keeps_the_keyboard_through_a_long_edit() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    window.click("n1");
    window.press(Modifiers::COMMAND, Key::A);
    let release = begin_endless_edit(&mut window);
    wait_for_the_bar(&mut window);
    drop(release);
    window.settle();
    window.tap(Key::Home);
    window.tap(Key::ArrowDown);
    assert_eq!((window.steps(), window.selected()), (vec!["Relayer"], vec!["n1"]));
}

#[test]
fn a_picture_dropped_during_a_long_edit_is_added_after_it() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    image::RgbaImage::new(4, 4).save(folder.path("late.png")).unwrap();
    let release = begin_endless_edit(&mut window);
    window.let_go_of(&[folder.path("late.png")]);
    drop(release);
    window.settle();
    assert_eq!((window.editor().scene().len(), window.selected()), (COUNT + 1, vec!["late"]));
}

#[test]
fn work_from_just_before_a_long_edit_has_its_spare_copy_during_it() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    for layer in [2, 3] {
        set_layer(&mut window.workspace().editor, "n0", layer);
        window.send([]);
    }
    let _release = begin_endless_edit(&mut window);
    wait_until("the copy has the second edit", || {
        let slots = std::fs::read_dir(window.path("data/recovery")).into_iter().flatten().flatten();
        slots.filter_map(|slot| format::load(&slot.path().join("scene.ron")).ok()).any(|kept| layer(&kept, "n0") == 3)
    });
}

#[test]
fn closing_the_window_during_a_long_edit_asks_about_its_result() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    let release = begin_endless_edit(&mut window);
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.send([]);
    let commands = &window.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.clear();
    drop(release);
    window.settle();
    assert!(window.has("Save the changes to big?"));
    assert_eq!(window.node("n0").layer, 7);
}

#[test]
fn the_work_is_kept_if_the_editor_ends_during_a_long_edit() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    let (release, data_folder) = (begin_endless_edit(&mut window), window.path("data"));
    drop((release, window));
    let kept = multiplane::recovery::Abandoned::find(&data_folder);
    assert_eq!(layer(&format::load(&kept[0].file()).unwrap(), "n20000"), 7);
}

#[test]
fn a_large_cut_and_paste_go_through_the_background_and_lose_nothing() {
    let folder = Folder::new();
    let note = |index| format!("note: \"{index:-<80}\"");
    let mut window = folder.window(&folder.write("big.ron", many_nodes(COUNT, note)));
    let before = format::to_text(window.editor().scene(), &folder.path("")).unwrap();
    window.press(Modifiers::COMMAND, Key::A);
    window.send([Event::Cut]);
    assert!(window.workspace().is_busy());
    window.settle();
    assert!(window.editor().scene().is_empty());
    window.send([Event::Paste(window.clipboard.clone())]);
    assert!(window.workspace().is_busy());
    window.settle();
    assert!(format::to_text(window.editor().scene(), &folder.path("")).unwrap() == before);
    assert_eq!((window.steps(), window.editor().selection().len()), (vec!["Cut", "Paste"], COUNT));
}

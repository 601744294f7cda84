//! An edit of very many nodes is made in the background, and nothing that the user does meanwhile is lost.

use std::sync::mpsc::{Sender, channel};

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::NodeT;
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

#[test]
fn the_window_shows_progress_and_then_does_what_was_typed_meanwhile_in_order() {
    let folder = Folder::new();
    let mut window = window_on_many(&folder);
    let release = begin_endless_edit(&mut window);
    wait_until("the bar shows that the edits are made, though nothing is derived from them yet", || {
        window.send([]);
        window.has("Progress of Relayer")
            && window.control("Progress of Relayer").accesskit_node().numeric_value() == Some(50.0)
    });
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

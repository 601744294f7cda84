//! Unsaved work comes back, however the editor ended.

use std::cell::RefCell;
use std::panic::AssertUnwindSafe;
use std::sync::mpsc::channel;

use egui::{Key, Modifiers, ViewportCommand, ViewportId};
use multiplane::recovery::{Abandoned, Keeper};
use multiplane::ui::{App, Launch, wgpu_setup};

use super::*;

const OFFER: &str = "Recover unsaved work?";

fn keeper(folder: &Folder) -> Keeper {
    Keeper::new(&folder.path("data"), Keeper::INTERVAL, Arc::new(|| {}))
}

/// The files of all kept work, whether its editor lives or not.
fn copies(folder: &Folder) -> Vec<PathBuf> {
    let slots = std::fs::read_dir(folder.path("data/recovery")).into_iter().flatten().flatten();
    slots.map(|slot| slot.path().join("scene.ron")).filter(|file| file.exists()).collect()
}

fn has_copy_with(folder: &Folder, part: &str) -> bool {
    copies(folder).iter().any(|copy| std::fs::read_to_string(copy).is_ok_and(|text| text.contains(part)))
}

/// A scene's file, after an editor has ended with layer 7 unsaved in it.
fn after_a_crash() -> (Folder, PathBuf) {
    let folder = Folder::new();
    let file = folder.write("level.ron", TWO_NODES);
    let mut editor = opened(&file);
    set_layer(&mut editor, "a", 7);
    keeper(&folder).follow(&editor);
    (folder, file)
}

#[test]
fn work_reaches_the_disk_with_no_further_frame_and_the_next_start_offers_it() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let file = folder.write("level.ron", TWO_NODES);
    let mut window = folder.window(&file);
    for layer in [6, 7] {
        set_layer(&mut window.workspace().editor, "a", layer);
        window.send([]);
    }
    wait_until("the work is kept", || has_copy_with(&folder, "layer: 7"));
    // What a kill would leave.
    elsewhere.write("data/recovery/killed/scene.ron", read(&copies(&folder)[0]));

    let mut next = elsewhere.window(&elsewhere.write("other.ron", "Scene(version: 1)"));
    assert!(next.has(OFFER) && next.says("unsaved changes to level, made a moment ago"));
    next.click("Recover");
    assert_eq!((next.node("a").layer, next.harness.state().title()), (7, "level* - Multiplane"));
    assert_eq!((read(&file), copies(&elsewhere).len()), (TWO_NODES.into(), 1));
    next.press(Modifiers::COMMAND, Key::S);
    assert_eq!(text_of(&format::load(&file).unwrap()), text_of(window.editor().scene()));
    wait_until("the copy is gone", || copies(&elsewhere).is_empty());
}

#[test]
fn later_loses_nothing_and_discard_is_for_good() {
    let (folder, file) = after_a_crash();
    folder.window(&file).click("Later");
    let mut window = folder.window(&file);
    window.tap(Key::Escape);
    // Editing and saving the same file leaves it alone too.
    set_layer(&mut window.workspace().editor, "b", 1);
    window.press(Modifiers::COMMAND, Key::S);
    window.command("Recover unsaved work…");
    window.click("Recover");
    assert_eq!(window.node("a").layer, 7);
    run_until(&mut window, "the newer file is noticed", |window| window.has("Keep mine"));
    drop(window);

    folder.window(&file).click("Discard");
    assert!(!folder.window(&file).has(OFFER));
    assert_eq!(layer(&format::load(&file).unwrap(), "b"), 1);
}

#[test]
fn a_panic_keeps_an_untitled_scene_up_to_its_last_edit() {
    let folder = Folder::new();
    let blank = folder.write("blank.ron", "Scene(version: 1)");
    let work = crate::support::scene(r#"nodes: [/* Mine. */ (id: "a", content: Sprite(image: "icon.png"))]"#);
    let expected = RefCell::new(String::new());
    let crash = std::panic::catch_unwind(AssertUnwindSafe(|| {
        let mut window = folder.window(&blank);
        window.workspace().start(work, "Sketch");
        set_layer(&mut window.workspace().editor, "a", 7);
        expected.replace(text_of(window.editor().scene()));
        std::panic::resume_unwind(Box::new("a bug"));
    }));
    assert!(crash.is_err());
    let mut window = folder.window(&blank);
    window.tap(Key::Enter);
    assert_eq!((window.harness.state().title(), window.editor().path()), ("Sketch* - Multiplane", None));
    assert_eq!(text_of(window.editor().scene()), expected.take());
}

#[test]
fn a_lost_device_keeps_the_work_and_closes_the_window() {
    let (folder, mut device) = (Folder::new(), None);
    let files = vec![folder.write("level.ron", TWO_NODES)];
    let launch = Launch { files, data_folder: folder.path("data"), own_file_dialog: true };
    let mut harness = egui_kittest::Harness::builder().wgpu_setup(wgpu_setup()).build_eframe(|context| {
        device = context.wgpu_render_state.as_ref().map(|state| state.device.clone());
        App::new(context, launch).unwrap()
    });
    let device = device.unwrap();
    set_layer(&mut harness.state_mut().workspace.editor, "a", 7);
    device.destroy();
    _ = device.poll(wgpu::PollType::wait_indefinitely());
    // Only the part of a frame that needs no device.
    let context = harness.ctx.clone();
    let mut output = context.run_ui(<_>::default(), |ui| {
        eframe::App::logic(harness.state_mut(), ui, &mut eframe::Frame::_new_kittest());
    });
    output.textures_delta.clear();
    assert!(output.viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close));
    assert!(has_copy_with(&folder, "layer: 7"));
}

#[test]
fn work_that_the_user_lets_go_is_not_offered() {
    let folder = Folder::new();
    let file = folder.write("level.ron", TWO_NODES);
    for key in [Key::N, Key::Q] {
        let mut window = folder.window(&file);
        set_layer(&mut window.workspace().editor, "a", 7);
        window.press(Modifiers::COMMAND, key);
        wait_until("the work is kept", || has_copy_with(&folder, "layer: 7"));
        window.click("Don't save");
        drop(window);
        assert_eq!(std::fs::read_dir(folder.path("data/recovery")).unwrap().count(), 0);
    }
}

#[test]
fn two_editors_keep_apart() {
    let folder = Folder::new();
    let (file, data) = (folder.write("level.ron", TWO_NODES), folder.path("data"));
    let [first, second] = [1, 2].map(|layer| {
        let (mut editor, mut keeper) = (opened(&file), keeper(&folder));
        set_layer(&mut editor, "a", layer);
        keeper.keep_now(&editor);
        keeper
    });
    let layers = |found: &[Abandoned]| -> Vec<_> {
        found.iter().map(|work| layer(&work.read(format::UNWATCHED).unwrap().scene, "a")).collect()
    };
    assert_eq!((copies(&folder).len(), Abandoned::find(&data).len()), (2, 0));
    drop(first);
    let offered = Abandoned::find(&data);
    drop(second);
    assert_eq!((layers(&offered), layers(&Abandoned::find(&data))), (vec![1], vec![2]));
}

#[test]
fn a_drag_is_kept_and_a_choice_that_is_only_tried_is_not() {
    let folder = Folder::new();
    let (mut editor, mut keeper) = (opened(&folder.write("level.ron", TWO_NODES)), keeper(&folder));
    let b = key(editor.scene(), "b");
    let try_out = |editor: &mut Editor| editor.try_out("Try", |editing| editing.transaction.update(b, |b| b.layer = 9));
    try_out(&mut editor);
    keeper.keep_now(&editor);
    assert!(copies(&folder).is_empty());

    set_layer(&mut editor, "a", 7);
    try_out(&mut editor);
    keeper.keep_now(&editor);
    assert!(has_copy_with(&folder, "layer: 7") && !has_copy_with(&folder, "layer: 9"));

    editor.preview("Drag", |editing| editing.transaction.update(b, |b| b.layer = 8));
    keeper.follow(&editor);
    wait_until("the drag is kept", || has_copy_with(&folder, "layer: 8"));
}

#[test]
fn a_large_scene_is_copied_only_when_the_writer_is_free_and_then_left_in_peace() {
    let (folder, (wake, woken)) = (Folder::new(), channel());
    let mut editor = opened(&folder.write("level.ron", many_nodes(Editor::LARGE_SCENE + 1, |_| String::new())));
    let mut keeper = Keeper::new(&folder.path("data"), Keeper::INTERVAL / 2, Arc::new(move || _ = wake.send(())));
    for layer in [6, 7] {
        set_layer(&mut editor, "n0", layer);
        keeper.follow(&editor);
    }
    woken.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(has_copy_with(&folder, "layer: 6"));
    keeper.follow(&editor);
    wait_until("the last edit is kept", || has_copy_with(&folder, "layer: 7"));
    keeper.follow(&editor);
    assert!(woken.recv_timeout(Keeper::INTERVAL).is_err());
}

#[test]
fn an_idle_editor_with_unsaved_work_asks_for_no_repaint() {
    let folder = Folder::new();
    let mut window = folder.window(&folder.write("scenes/level.ron", TWO_NODES));
    set_layer(&mut window.workspace().editor, "a", 7);
    run_until(&mut window, "all is still", |window| !window.harness.ctx.has_requested_repaint());
    std::thread::sleep(Keeper::INTERVAL * 3 / 2);
    assert!(has_copy_with(&folder, "layer: 7") && !window.harness.ctx.has_requested_repaint());
}

#[test]
fn a_damaged_copy_is_named_and_left_to_be_mended() {
    let (folder, file) = after_a_crash();
    let copy = copies(&folder).remove(0);
    let line = read(&copy).lines().position(|line| line.contains("layer")).unwrap() + 1;
    std::fs::write(&copy, read(&copy).replace("layer", "lyer")).unwrap();
    let mut window = folder.window(&file);
    window.click("Recover");
    assert!(window.says(&format!("{}:{line}:", copy.display())) && copy.exists());
}

#[test]
fn the_user_is_told_once_when_no_copy_can_be_kept() {
    let (folder, warning) = (Folder::new(), "A crash would lose unsaved work");
    folder.write("data/recovery", "in the way");
    let mut window = folder.window(&folder.write("level.ron", TWO_NODES));
    set_layer(&mut window.workspace().editor, "a", 7);
    run_until(&mut window, "it warns", |window| window.has(warning));
    window.click("OK");
    assert!(!window.has(warning));
}

use egui::{Key, Modifiers};
use multiplane::scene::Content;

use super::{SHIFT_COMMAND, Window};
use crate::basics::{files_under, text_of, tree};
use crate::support::repository;

fn modified() -> Window {
    let mut window = Window::panels(r#"nodes: [(id: "a")]"#);
    window.workspace().editor.add(Content::Group);
    window.settle();
    window
}

fn read(file: &std::path::Path) -> String {
    std::fs::read_to_string(file).unwrap()
}

#[test]
fn unsaved_work_is_dropped_only_when_the_user_says_so() {
    let mut window = modified();
    for key in [Key::N, Key::O, Key::Q] {
        window.press(Modifiers::COMMAND, key);
        assert!(window.has("Save the changes to Untitled?"));
        window.tap(Key::Delete);
        window.tap(Key::Escape);
    }
    window.press(Modifiers::COMMAND, Key::N);
    window.choose("Save", "Cancel");
    assert_eq!(tree(window.editor().scene()), "a Group");

    window.press(Modifiers::COMMAND, Key::N);
    window.tap(Key::Enter);
    window.give_path(&window.path("kept"));
    assert!(window.editor().scene().is_empty() && read(&window.path("kept.ron")).contains("Group"));
    window.command("Rectangle");
    window.drop_files(&[window.path("kept.ron")]);
    window.click("Don't save");
    assert_eq!(window.harness.state().title(), "kept - Multiplane");
}

#[test]
fn closing_the_window_waits_for_an_answer() {
    let mut window = modified();
    let root = egui::ViewportId::ROOT;
    window.harness.input_mut().viewports.get_mut(&root).unwrap().events.push(egui::ViewportEvent::Close);
    window.send([]);
    assert!(window.harness.output().viewport_output[&root].commands.contains(&egui::ViewportCommand::CancelClose));
    window.settle();
    assert!(window.has("Don't save"));
}

#[test]
fn saving_keeps_the_bytes_and_save_as_rebases_paths_and_asks_before_replacing() {
    let mut window = Window::panels("");
    let [file, deeper] = ["level.ron", "old/level.ron"].map(|name| window.path(name));
    let text = read(&repository("projects/anchors.ron")).replace("../assets/anchors/", "art/");
    std::fs::create_dir(window.path("old")).unwrap();
    std::fs::write(&file, &text).unwrap();
    std::fs::write(&deeper, "precious").unwrap();
    window.press(Modifiers::COMMAND, Key::O);
    window.give_path(&window.path(""));
    window.choose("level.ron", "Open");
    std::fs::remove_file(&file).unwrap();
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(read(&file), text);

    window.press(SHIFT_COMMAND, Key::S);
    window.give_path(&deeper);
    assert!(window.has("Replace the file?"));
    window.tap(Key::Enter);
    assert_eq!(read(&deeper), "precious");
    window.press(SHIFT_COMMAND, Key::S);
    window.give_path(&deeper);
    window.click("Replace");
    assert_eq!(read(&deeper), text.replace("\"art/", "\"../art/"));
    assert_eq!(window.editor().path(), Some(&*deeper));
}

#[test]
fn a_bad_scene_file_says_where_and_leaves_the_open_scene_alone() {
    let mut window = modified();
    let (bad, before) = (window.path("bad.ron"), text_of(window.editor().scene()));
    std::fs::write(&bad, "Scene(\n  version: 1,\n  backgrund: \"#fff\")").unwrap();
    window.press(Modifiers::COMMAND, Key::O);
    window.click("Don't save");
    window.give_path(&bad);
    assert!(window.says("bad.ron:3:3: unknown field `backgrund`"));
    window.click("OK");
    assert!(text_of(window.editor().scene()) == before && window.editor().is_modified());
}

#[test]
fn a_problem_leads_to_its_nodes_and_locate_mends_every_user_of_the_file() {
    let mut window = Window::panels(
        r#"nodes: [(id: "fine"), (id: "a", content: Sprite(image: "gone.png")), (id: "b", content: Sprite(image: "gone.png"))]"#,
    );
    window.click("2 problems");
    window.click("a and 1 more: gone.png: the file is missing");
    assert_eq!(window.selected(), ["a", "b"]);
    window.click("Locate…");
    window.give_path(&repository("assets/level/spark.png"));
    assert!(window.has("No problems") && window.steps() == ["Relink gone.png"]);
    assert_eq!(text_of(window.editor().scene()).matches("level/spark.png").count(), 2);
}

#[test]
fn a_dropped_file_of_another_kind_is_named_and_the_rest_are_added() {
    let mut window = Window::panels("");
    window.drop_files(&[repository("LICENSE"), repository("assets/level/spark.png")]);
    assert!(window.says("LICENSE is not a picture") && tree(window.editor().scene()) == "spark");
}

#[test]
fn every_sample_opens_from_the_menu_with_its_art() {
    let mut window = Window::panels("");
    for file in
        files_under(&repository("projects")).iter().filter(|file| file.extension().is_some_and(|it| it == "ron"))
    {
        let words = file.file_stem().unwrap().to_str().unwrap().replace('_', " ");
        let name = words[..1].to_uppercase() + &words[1..];
        window.choose("Samples", &name);
        assert_eq!(window.harness.state().title(), format!("{name} - Multiplane"));
        assert_eq!(window.editor().scene().len(), multiplane::format::load(file).unwrap().len());
        assert!(window.has("No problems") && window.editor().path().is_none(), "{name}");
    }
}

#[test]
fn the_editors_own_dialog_takes_several_pictures() {
    let mut window = Window::panels("");
    let mut add = |choose: fn(&mut Window)| {
        window.press(Modifiers::COMMAND, Key::I);
        window.give_path(&repository("assets/robot"));
        choose(&mut window);
        window.tap(Key::Enter);
        window.selected().join(" ")
    };
    let some = add(|window| {
        window.click("torso.png");
        window.click_with(Modifiers::SHIFT, "shin.png");
        window.click_with(Modifiers::COMMAND, "thigh.png");
        window.click_with(Modifiers::COMMAND, "forearm.png");
    });
    assert_eq!(some, "forearm shin torso");
    assert_eq!(add(|window| window.click("Select all")), "forearm head shin thigh torso upper_arm");
}

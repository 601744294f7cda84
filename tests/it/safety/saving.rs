//! A save leaves the file wholly old or wholly new, and changes nothing else about it.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use egui::{Key, Modifiers};
use multiplane::format::{self, SaveError};

use super::*;
use crate::support::{render, repository};

/// Writes fail past 512 bytes, as on a disk that fills up.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn opening_and_saving_with_no_edit_keeps_every_byte() {
    let folder = Folder::new();
    let sample = read(&repository("projects/bath_house.ron"));
    for text in [&sample, &sample.replace('\n', "\r\n"), TWO_NODES] {
        let file = folder.write("scene.ron", text);
        opened(&file).save_as(&file).unwrap();
        assert_eq!(read(&file), text);
    }
    let copy = folder.path("copy.ron");
    opened(&folder.write("scene.ron", &sample)).save_as(&copy).unwrap();
    assert_eq!(read(&copy), sample);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_a_modified_scene() {
    if child_task().is_some() {
        let (file, mut editor) = (Path::new("scene.ron"), opened(Path::new("scene.ron")));
        set_layer(&mut editor, "n0", 1);
        let error = editor.save_as(file).unwrap_err().to_string();
        assert!(error.starts_with("scene.ron: cannot be saved: File too large"), "{error}");
        return assert!(editor.is_modified());
    }
    let (folder, text) = (Folder::new(), many_nodes(500, |_| String::new()));
    let file = folder.write("scene.ron", &text);
    let test = "saving::a_write_that_fails_half_way_leaves_the_old_file_and_a_modified_scene";
    assert_passed(&child(test, 0, FULL_DISK, &folder.path("")).output().unwrap());
    assert_eq!(read(&file), text);
    assert_eq!(names_in(&folder.path("")), ["scene.ron"]);
}

#[test]
fn commands_on_a_full_disk_leave_the_old_files() {
    let (folder, text) = (Folder::new(), many_nodes(500, |_| String::new()));
    let (scene, outputs) =
        (folder.write("scene.ron", &text), ["out.gif", "out.png"].map(|name| folder.write(name, "old")));
    for arguments in ["fmt scene.ron", "render scene.ron -o out.png", "export scene.ron -o out.gif --to 1 --fps 1"] {
        let mut command = limited(FULL_DISK, env!("CARGO_BIN_EXE_multiplane"));
        let output = command.args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(complaint(&output).contains("File too large"), "{}", complaint(&output));
    }
    assert_eq!((read(&scene), outputs.map(|output| read(&output))), (text, ["old"; 2].map(String::from)));
    assert_eq!(names_in(&folder.path("")), ["out.gif", "out.png", "scene.ron"]);
}

#[test]
fn the_window_shows_a_failed_save_and_offers_another_place() {
    let folder = Folder::new();
    let file = folder.write("scene.ron", TWO_NODES);
    fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
    let mut window = folder.window(&file);
    set_layer(&mut window.workspace().editor, "a", 3);
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.says("scene.ron: cannot be saved: the file is read-only"));
    assert_eq!(window.harness.state().title(), "scene* - Multiplane");
    window.click("Save somewhere else");
    window.give_path(&folder.path("other.ron"));
    assert_eq!(window.harness.state().title(), "other - Multiplane");
    assert_eq!(layer(&format::load(&folder.path("other.ron")).unwrap(), "a"), 3);
    assert_eq!(read(&file), TWO_NODES);
}

#[test]
fn permissions_and_links_survive() {
    let folder = Folder::new();
    let file =
        folder.write("real/scene.ron", r#"Scene(version: 1, nodes: [(id: "a", content: Sprite(image: "a.png"))])"#);
    fs::set_permissions(&file, Permissions::from_mode(0o660)).unwrap();
    fs::create_dir(folder.path("links")).unwrap();
    let link = folder.path("links/link.ron");
    symlink("../real/scene.ron", &link).unwrap();
    let mut editor = opened(&link);
    set_layer(&mut editor, "a", 3);
    editor.save_as(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o660);
    assert!(read(&file).contains("layer: 3") && read(&file).contains("image: \"a.png\""));
}

#[test]
fn what_is_no_file_is_not_replaced() {
    let folder = Folder::new();
    symlink("circle.ron", folder.path("circle.ron")).unwrap();
    fs::create_dir(folder.path("folder.ron")).unwrap();
    for (name, cause) in [("circle.ron", "circle"), ("folder.ron", "not a file"), ("gone/a.ron", "there is no folder")]
    {
        let error = Editor::default().save_as(&folder.path(name)).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
    assert!(folder.path("circle.ron").is_symlink());
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_still_not_overwritten() {
    let folder = Folder::new();
    let file = folder.write("scene.ron", TWO_NODES);
    symlink("scene.ron", folder.path("link.ron")).unwrap();
    let (mut editor, time) = (opened(&file), file.metadata().unwrap().modified().unwrap());
    set_layer(&mut editor, "a", 1);
    let theirs = TWO_NODES.replace("\"b\"", "\"c\"");
    fs::write(&file, &theirs).unwrap();
    fs::File::options().write(true).open(&file).unwrap().set_modified(time).unwrap();
    for path in [&file, &folder.path("link.ron")] {
        assert_eq!(editor.save_as(path), Err(SaveError::Changed(path.clone())));
    }
    assert!(editor.is_modified());
    assert_eq!(read(&file), theirs);
    assert_eq!(names_in(&folder.path("")), ["link.ron", "scene.ron"]);
}

#[test]
fn a_picture_that_is_away_during_a_save_is_not_forgotten() {
    let folder = Folder::new();
    let picture = folder.write("art/rocket.png", fs::read(repository("assets/anchors/rocket.png")).unwrap());
    let fields = r#"position: (60, 60, 0), content: Sprite(image: "art/rocket.png", anchor: (0.5, 0), filter: Linear)"#;
    let file =
        folder.write("scene.ron", format!("Scene(version: 1, canvas: (128, 128), nodes: [(id: \"a\", {fields})])"));
    let before = format::load(&file).unwrap();
    let drawn = render(&before);

    fs::rename(&picture, folder.path("away.png")).unwrap();
    let mut editor = opened(&file);
    editor.wait_for_assets();
    assert_eq!(editor.world().troubled_nodes(), 1);
    [1, 0].into_iter().for_each(|layer| set_layer(&mut editor, "a", layer));
    editor.save_as(&file).unwrap();
    fs::rename(folder.path("away.png"), &picture).unwrap();

    let after = format::load(&file).unwrap();
    assert_eq!(text_of(&after), text_of(&before));
    assert!(render(&after) == drawn);
}

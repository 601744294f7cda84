use std::path::Path;

use egui::{Key, Modifiers};

use super::{drop_art, save_as};
use crate::support::{multiplane, render};
use crate::ui::Window;

super::on_both_screens!(pull_relink_change_a_number_and_check);

/// Saves, and gives the lines that are new in the file.
fn save_and_diff(window: &mut Window, file: &Path) -> Vec<String> {
    let before = std::fs::read_to_string(file).unwrap();
    window.press(Modifiers::COMMAND, Key::S);
    let after = std::fs::read_to_string(file).unwrap();
    assert_eq!(before.lines().count(), after.lines().count());
    before.lines().zip(after.lines()).filter(|(old, new)| old != new).map(|(_, new)| new.trim().into()).collect()
}

fn pull_relink_change_a_number_and_check(window: &mut Window) {
    drop_art(window, &["level/level.png", "room/duck.png"]);
    let (file, whole) = (save_as(window, "pond"), render(window.editor().scene()));
    let check = || multiplane().arg("check").arg(&file).output().unwrap();

    // The pull renames a node, and moves its picture without telling the scene.
    std::fs::create_dir(window.path("birds")).unwrap();
    std::fs::rename(window.path("duck.png"), window.path("birds/duck.png")).unwrap();
    let pulled = std::fs::read_to_string(&file).unwrap().replace(r#""duck""#, r#""Mallard""#);
    std::fs::write(window.path("pulled"), pulled).unwrap();
    std::fs::rename(window.path("pulled"), &file).unwrap();
    window.eventually("the reload", |window| window.has("Mallard") && window.has("1 problem"));
    let failed = check();
    assert!(failed.status.code() == Some(1) && String::from_utf8_lossy(&failed.stderr).contains("duck.png"));

    window.click("1 problem");
    window.click("Locate…");
    ["birds", "duck.png", "Open"].into_iter().for_each(|name| window.click(name));
    assert!(window.has("No problems") && render(window.editor().scene()) == whole);
    assert_eq!(save_and_diff(window, &file), [r#"content: Sprite(image: "birds/duck.png"),"#]);

    window.click("Mallard");
    window.enter("Position X", "700");
    assert_eq!(save_and_diff(window, &file), ["position: (700.0, 360.0, 0.0),"]);
    assert_eq!(check().status.code(), Some(0));
    assert!(multiplane().args(["fmt", "--check"]).arg(&file).status().unwrap().success());
}

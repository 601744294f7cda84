//! The manual's examples work, and its lists are whole.

use std::path::PathBuf;

use super::command_line::Ran;
use super::{Folder, files_under};
use crate::support::{multiplane, repository};

fn page(name: &str) -> String {
    std::fs::read_to_string(repository("docs").join(name)).unwrap()
}

/// Every fenced block of one language, with the page that it is on.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let pages = files_under(&repository("docs")).into_iter().chain([repository("README.md")]);
    let mut blocks = Vec::new();
    for page in pages.filter(|file| file.extension().is_some_and(|extension| extension == "md")) {
        let text = std::fs::read_to_string(&page).unwrap();
        let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        blocks
            .extend(fenced.filter(|(tag, _)| tag.trim() == language).map(|(_, body)| (page.clone(), body.to_owned())));
    }
    assert!(!blocks.is_empty());
    blocks
}

/// What the examples see of the repository.
fn checkout() -> Folder {
    let folder = Folder::new();
    for file in ["projects", "assets"].into_iter().flat_map(|part| files_under(&repository(part))) {
        folder.write(file.strip_prefix(repository("")).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
    }
    folder
}

fn subcommands() -> Vec<String> {
    let help = Ran::of(multiplane().arg("--help")).succeeds();
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    lines.filter_map(|line| Some(line.split_whitespace().next()?.to_owned())).filter(|name| name != "help").collect()
}

#[test]
fn every_ron_block_is_a_scene_that_passes_check() {
    let folder = checkout();
    let scenes = blocks("ron").into_iter().enumerate().map(|(index, (page, text))| {
        folder.write(&format!("projects/{}_{index}.ron", page.file_stem().unwrap().display()), text)
    });
    Ran::of(multiplane().arg("check").args(scenes)).succeeds();
}

#[test]
#[cfg(unix)]
fn every_multiplane_line_of_a_sh_block_succeeds() {
    let (folder, subcommands) = (checkout(), subcommands());
    for (page, block) in blocks("sh") {
        for line in block.replace("\\\n", " ").lines() {
            let Some(first) = line.trim().strip_prefix("multiplane ").and_then(|rest| rest.split_whitespace().next())
            else {
                continue;
            };
            // Anything else opens the window, and names files; a word that is neither is a stale command.
            if !first.starts_with('-') && !subcommands.iter().any(|name| name == first) {
                assert!(first.contains(['.', '#', '/']), "{}: {line}", page.display());
                continue;
            }
            let mut shell = std::process::Command::new("sh");
            shell.arg("-c").arg(format!("multiplane() {{ \"$0\" \"$@\"; }}\n{line}")).arg(multiplane().get_program());
            let output = shell
                .current_dir(folder.path(""))
                .env_remove("DISPLAY")
                .env_remove("WAYLAND_DISPLAY")
                .output()
                .unwrap();
            assert!(output.status.success(), "{}: {line}\n{}", page.display(), String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[test]
fn the_format_page_names_every_field_and_choice() {
    let page = page("scene-format.md");
    let in_node = [
        "?",
        "content: ?",
        "depth_write: ?",
        "blend: ?",
        "blend: Custom(?)",
        "blend: Custom(color: (src: ?))",
        "blend: Custom(color: (op: ?))",
    ];
    let in_content = [
        "Sprite(?)",
        "Sprite(grid: (?))",
        "Sprite(play: (?))",
        "Sprite(play: (repeat: ?))",
        "Sprite(filter: ?)",
        "Sprite(address: ?)",
        "Sprite(alpha: ?)",
        "Rect(?)",
        "Circle(?)",
        "Cube(?)",
        "Cube(cull: ?)",
        "Sphere(?)",
        "Mesh(?)",
    ];
    let in_nodes = in_content.map(|content| format!("content: {content}")).into_iter().chain(in_node.map(String::from));
    let in_scene =
        ["?", "blend_space: ?", "camera: ?", "camera: Perspective(?)", "camera: Orthographic(?)", "light: (?)"];
    for place in in_nodes.map(|fields| format!("nodes: [({fields})]")).chain(in_scene.map(String::from)) {
        // The reader answers a name that is like no other with all that it knows there.
        let text = format!("Scene(version: 1, {})", place.replace('?', "QQQQQ: 0"));
        let cause = multiplane::format::from_text(&text, "".as_ref()).map(drop).unwrap_err().cause;
        let (_, known) = cause.split_once("expected one of ").unwrap_or_else(|| panic!("{place}: {cause}"));
        for name in known.split(", ") {
            assert!(page.contains(&format!("`{name}`")) || page.contains(&format!("`{name}(")), "{name} of {place}");
        }
    }
}

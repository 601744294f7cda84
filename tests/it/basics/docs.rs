//! The manual's examples work, and its lists are whole.

use std::path::PathBuf;

use super::command_line::Ran;
use super::{Folder, files_under};
use crate::support::{multiplane, repository};

fn page(name: &str) -> String {
    std::fs::read_to_string(repository("docs").join(name)).unwrap()
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let files = files_under(&repository("docs")).into_iter().chain([repository("README.md")]);
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md")).map(|page| {
        let text = std::fs::read_to_string(&page).unwrap();
        (page, text)
    })
}

/// Every fenced block of one language, with the page that it is on.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let mut blocks = Vec::new();
    for (page, text) in pages() {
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
fn the_command_line_page_lists_every_command_and_option() {
    let (page, subcommands) = (page("command-line.md"), subcommands());
    assert!(subcommands.len() >= 4);
    for name in subcommands {
        let row =
            page.lines().find(|line| line.starts_with(&format!("| `{name} "))).unwrap_or_else(|| panic!("no {name}"));
        let help = Ran::of(multiplane().args([&name, "-h"])).succeeds();
        let options = help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help");
        // A command with a page of its own has its options there.
        let missing: Vec<_> = options
            .filter(|option| !row.contains(".md") && !page.contains(option.trim_end_matches([',', '.'])))
            .collect();
        assert!(missing.is_empty(), "{name}: {missing:?}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor_of = |heading: &str| -> String {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut dead = Vec::new();
    for (page, text) in pages() {
        let prose: String = text.split("```").step_by(2).collect();
        for (link, _) in prose.split("](").skip(1).filter_map(|rest| rest.split_once(')')) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor);
            let is_there = if anchor.is_empty() {
                target.exists()
            } else {
                std::fs::read_to_string(target).is_ok_and(has_heading)
            };
            dead.extend((!is_there && !link.contains("://")).then(|| format!("{}: {link}", page.display())));
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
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

//! Imports go only down the layers.

use super::files_under;
use crate::support::repository;

const CORE: &str = "scene format edit assets world";

/// Each folder of `src`, and the others that it may use.
fn may_use(folder: &str) -> String {
    match folder {
        "scene" => String::new(),
        "format" | "edit" | "assets" => "scene".into(),
        "world" => "scene assets".into(),
        "render" | "handoff" => "scene assets world".into(),
        "editor" => format!("{CORE} handoff"),
        "recovery" => format!("{CORE} editor"),
        "explain" | "choose" | "export" => format!("{CORE} render handoff"),
        "cli" | "ui" => format!("{CORE} render handoff recovery editor explain choose export"),
        other => panic!("src/{other} has no place among the layers"),
    }
}

/// The libraries that only some folders may name.
const LIBRARIES: [(&str, &str); 6] =
    [("egui", "ui"), ("eframe", "ui"), ("egui_dock", "ui"), ("rfd", "ui"), ("clap", "cli"), ("ron", "format recovery")];

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

/// The top-level modules that a line of code names.
fn modules_in(line: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for path in line.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(list) => modules.extend(list.split(',').map(|entry| first_word(entry.trim()))),
            None => modules.push(first_word(path)),
        }
    }
    modules
}

#[test]
fn imports_go_only_down_the_layers() {
    let (source, mut faults, mut seen) = (repository("src"), Vec::new(), 0);
    for file in files_under(&source).iter().filter(|file| file.parent() != Some(&source)) {
        let within = file.strip_prefix(&source).unwrap();
        let folder = within.iter().next().unwrap().to_str().unwrap();
        let (allowed, text) = (format!("{folder} {}", may_use(folder)), std::fs::read_to_string(file).unwrap());
        let is_in = |list: &str, name: &str| list.split(' ').any(|entry| entry == name);
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with("//")) {
            let modules = modules_in(line);
            seen += modules.len();
            let names = |library| {
                line.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter))
                    .any(|path| path.starts_with(&format!("{library}::")))
            };
            let libraries = LIBRARIES
                .iter()
                .filter(|(library, users)| !is_in(users, folder) && line.contains(library) && names(library));
            let wrong =
                modules.into_iter().filter(|module| !is_in(&allowed, module)).chain(libraries.map(|entry| entry.0));
            faults.extend(wrong.map(|name| format!("src/{}:{number} uses {name}", within.display())));
        }
    }
    assert!(seen > 100 && faults.is_empty(), "{faults:#?}");
}

//! Below a limit everything works. Past one, the refusal comes within 2 GiB and 10 seconds.

use std::fs::File;

use multiplane::edit::History;

use super::*;
use crate::support::repository;

/// Seconds of processor time, so that a busy machine makes no difference.
pub const CAP: &str = "ulimit -d 2097152; ulimit -t 10";

fn run(limits: &str, command: &str, file: &Path) -> Output {
    limited(limits, env!("CARGO_BIN_EXE_multiplane")).arg(command).arg(file).output().unwrap()
}

#[track_caller]
fn assert_refused(scene: &Path, words: &[&str]) {
    let output = run(CAP, "check", scene);
    let message = complaint(&output);
    assert_eq!(output.status.code(), Some(1), "{words:?}: {} {message}", output.status);
    assert!(message.len() < 1000 && words.iter().all(|word| message.contains(word)), "{words:?}: {message}");
}

fn pipe(folder: &Folder, name: &str) -> PathBuf {
    assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
    folder.path(name)
}

/// It takes no room on disk.
fn hollow(folder: &Folder, name: &str, bytes: u64) -> PathBuf {
    File::create(folder.path(name)).unwrap().set_len(bytes).unwrap();
    folder.path(name)
}

/// A PNG that only claims to be this large.
fn png_header(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c, 0x03, 0, 0, 0, 0, 1]).unwrap();
    drop(writer);
    bytes
}

fn chain_and_list_work(count: usize) {
    let folder = Folder::new();
    for is_chain in [true, false] {
        let parent = |index: usize| index.checked_sub(1).filter(|_| is_chain).map(|up| format!("parent: \"n{up}\""));
        let fields = |index| format!("position: (1, 0, 0), content: Rect(), {}", parent(index).unwrap_or_default());
        let file = folder.write("big.ron", many_nodes(count, fields));
        let [_, _, inspected] = ["fmt", "check", "inspect"].map(|command| {
            let output = run("ulimit -d 2097152", command, &file);
            assert!(output.status.success(), "{command}: {} {}", output.status, complaint(&output));
            String::from_utf8(output.stdout).unwrap()
        });
        assert_eq!(read(&file).matches("\n            id: ").count(), count);
        assert_eq!(inspected.matches("\"triangles\":2").count(), count);
        let last: serde_json::Value = serde_json::from_str(inspected.lines().nth_back(2).unwrap()).unwrap();
        assert_eq!(last["world"][12], if is_chain { count as f64 } else { 1.0 });
    }
}

#[test]
fn a_deep_chain_and_a_long_list_load_save_check_and_inspect() {
    chain_and_list_work(10_000);
}

#[test]
#[ignore = "takes minutes in a debug build"]
fn a_million_nodes_load_save_check_and_inspect() {
    chain_and_list_work(1_000_000);
}

#[test]
fn scenes_past_a_limit_are_refused() {
    let folder = Folder::new();
    assert_refused(&pipe(&folder, "pipe.ron"), &["pipe.ron", "not a file"]);
    assert_refused(Path::new("/dev/zero"), &["not a file"]);
    assert_refused(&hollow(&folder, "huge.ron", format::MAX_FILE_BYTES as u64 + 1), &["huge.ron", "limit of 640 MiB"]);
    for (inside, cause) in [
        (format!("nodes: [{}]", "(),".repeat(Scene::MAX_NODES + 1)), "more nodes than the limit of 2000000"),
        ("//\n".repeat(format::MAX_COMMENTS + 1), "more comments than the limit of 2000000"),
        (format!("nodes: [{}", "(".repeat(1 << 20)), "a.ron:1:"),
        (format!("{}{}", "x".repeat(1 << 20), ":".repeat(1 << 20)), "a.ron:1:"),
        ("canvas: (16385, 1)".into(), "from 1 to 16384"),
        (r#"nodes: [(id: "a", content: Sphere(segments: 4000000000))]"#.into(), "from 3 to 256"),
    ] {
        assert_refused(&folder.write("a.ron", format!("Scene(version: 1, {inside})")), &[cause]);
    }
}

#[test]
fn assets_past_a_limit_are_refused() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/zero", folder.path("device.png")).unwrap();
    folder.write("bomb.png", png_header(60_000, 60_000));
    folder.write("wide.png", png_header(16_385, 1));
    folder.write("liar.x", "xof 0303txt 0032\nMesh { 4000000000; 0;0;0;; }");
    folder.write("piped.json", r#"{"frames": [{"frame": {"w": 1, "h": 1}}], "meta": {"image": "pipe.png"}}"#);
    _ = (pipe(&folder, "pipe.png"), pipe(&folder, "pipe.obj"), hollow(&folder, "huge.png", (1 << 30) + 1));
    for (name, cause) in [
        ("device.png", "not a file"),
        ("pipe.png", "not a file"),
        ("piped.json", "not a file"),
        ("pipe.obj", "not a file"),
        ("huge.png", "limit of 1 GiB"),
        ("bomb.png", "limit of 16384"),
        ("wide.png", "limit of 16384"),
        ("liar.x", "liar.x"),
    ] {
        let kind = if multiplane::editor::is_model_file(Path::new(name)) { "Mesh(file" } else { "Sprite(image" };
        assert_refused(
            &folder.write("a.ron", many_nodes(1, |_| format!("content: {kind}: {name:?})"))),
            &[name, cause],
        );
    }
}

#[test]
fn the_editor_lives_through_a_picture_one_pixel_over_the_limit() {
    let mut window = Window::sized(Scene::default(), egui::vec2(1000.0, 640.0), 1.0);
    let limit = window.editor().assets().max_picture_side();
    let files = [("widest.png", limit), ("too wide.png", limit + 1)].map(|(name, width)| {
        image::RgbaImage::new(width, 1).save(window.path(name)).unwrap();
        window.path(name)
    });
    window.drop_files(&files);
    let problems: Vec<_> = window.editor().world().problems().map(|(_, problem)| problem.to_string()).collect();
    assert!(
        matches!(&problems[..], [only] if only.contains("too wide.png") && only.contains(&limit.to_string())),
        "{problems:?}"
    );
    window.drop_files(&[repository("assets/icon.png")]);
    assert_eq!(window.editor().scene().len(), 3);
}

#[test]
fn history_drops_its_oldest_steps_and_the_scene_stays_modified() {
    let folder = Folder::new();
    let mut editor = opened(&folder.write("level.ron", TWO_NODES));
    (1..=History::MAX_STEPS as i32 + 5).for_each(|layer| set_layer(&mut editor, "a", layer));
    assert_eq!(editor.history().labels().len(), History::MAX_STEPS);
    editor.travel(0);
    assert_eq!((layer(editor.scene(), "a"), editor.is_modified()), (5, true));
}

#[test]
#[ignore = "takes a minute in a debug build"]
fn history_holds_a_bounded_number_of_nodes() {
    let (mut editor, nodes) = (Editor::default(), History::MAX_NODE_EDITS / 10);
    editor.start(format::from_text(&many_nodes(nodes, |_| String::new()), Path::new("")).unwrap(), "");
    editor.select_all();
    (1..=12).for_each(|layer| _ = editor.perform("All", |editing| editing.update_selected(|node| node.layer = layer)));
    assert_eq!(editor.history().labels().len(), 10);
}

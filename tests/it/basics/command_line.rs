//! The real binary, with no display.

use std::process::Command;

use serde_json::{Value, json};

use super::{Folder, assert_pixel, files_under};
use crate::support::{multiplane, repository};

/// What a run gave.
#[derive(Debug)]
pub(super) struct Ran {
    status: i32,
    out: String,
    messages: String,
}

impl Ran {
    pub(super) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, messages }
    }

    /// Gives what it printed.
    #[track_caller]
    pub(super) fn succeeds(self) -> String {
        assert!(self.status == 0 && self.messages.is_empty(), "{self:?}");
        self.out
    }

    #[track_caller]
    pub(super) fn fails(self, status: i32, parts: &[&str]) {
        assert!(self.status == status && parts.iter().all(|part| self.messages.contains(part)), "{self:?}");
    }
}

/// Makes Vulkan find no driver.
pub(super) fn without_adapter<'a>(command: &'a mut Command, folder: &Folder) -> &'a mut Command {
    let nothing = folder.path("no_driver.json");
    command.env("WGPU_BACKEND", "vulkan").env("VK_DRIVER_FILES", &nothing).env("VK_ICD_FILENAMES", &nothing)
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = multiplane();
    command.args(arguments.split_whitespace()).current_dir(folder.path("")).env("MULTIPLANE_DATA", folder.path("data"));
    command
}

fn run(folder: &Folder, arguments: &str) -> Ran {
    Ran::of(&mut command(folder, arguments))
}

fn scenes() -> Folder {
    let folder = Folder::new();
    folder.write(
        "good.ron",
        r##"Scene(version: 1, canvas: (4, 2), background: "#00000000", nodes: [
            (id: "half", parent: "top", content: Rect(size: (2, 2)), tint: "#ffffff80"),
            (id: "top", name: "A \"top\"", position: (1, 1, 0), spin_rate: (0, 0, 90))])"##,
    );
    folder.write(
        "lost.ron",
        r#"Scene(version: 1, nodes: [(id: "k3", name: "Hero", content: Sprite(image: "hero.png"))])"#,
    );
    folder.write("typo.ron", "Scene(\n    version: 1,\n    canvs: (1, 1),\n)");
    folder
}

#[test]
fn render_writes_the_canvas_at_any_size_and_raw() {
    let folder = scenes();
    let drawn = |options: &str| {
        assert_eq!(run(&folder, &format!("render good.ron -o out.png {options}")).succeeds(), "");
        image::open(folder.path("out.png")).unwrap().into_rgba8()
    };
    let (plain, large) = (drawn(""), drawn("--size 40x20 --raw"));
    assert_eq!([plain.dimensions(), large.dimensions()], [(4, 2), (40, 20)]);
    assert_pixel(&plain, 1, 0, [255, 255, 255, 128]);
    assert_pixel(&plain, 2, 0, [0; 4]);
    assert_pixel(&large, 19, 0, [128; 4]);
    assert_pixel(&large, 20, 0, [0; 4]);
}

#[test]
fn a_failed_render_says_why_and_leaves_the_old_picture() {
    let folder = scenes();
    let old = folder.write("out.png", "the old picture");
    run(&folder, "render lost.ron -o out.png").fails(1, &["lost.ron", "Hero", "hero.png"]);
    run(&folder, "render typo.ron -o out.png").fails(1, &["typo.ron:3:5: unknown field `canvs`"]);
    run(&folder, "render good.ron -o out.png --size 99999x1").fails(1, &["99999"]);
    run(&folder, "render good.ron -o nowhere/out.png").fails(1, &["nowhere"]);
    if cfg!(target_os = "linux") {
        let mut render = command(&folder, "render good.ron -o out.png");
        Ran::of(without_adapter(&mut render, &folder)).fails(1, &["no graphics adapter", "mesa-vulkan-drivers"]);
    }
    assert_eq!(std::fs::read_to_string(old).unwrap(), "the old picture");
}

#[test]
fn render_never_writes_over_the_scene_or_its_art() {
    let folder = scenes();
    run(&folder, "render good.ron -o hero.png").succeeds();
    let text = r#"Scene(version: 1, canvas: (9, 9), nodes: [(id: "a", content: Sprite(image: "hero.png"))])"#;
    let files = [folder.path("hero.png"), folder.write("hero.ron", text), folder.write("hero.scene", text)];
    let contents = || files.each_ref().map(|file| std::fs::read(file).unwrap());
    let before = contents();
    for arguments in ["hero.ron -o ./hero.png", "hero.scene -o hero.scene"] {
        run(&folder, &format!("render {arguments}")).fails(1, &["is one of the scene's own files"]);
    }
    for output in ["hero.ron", "hero.jpg"] {
        run(&folder, &format!("render good.ron -o {output}")).fails(2, &["end its name in .png"]);
    }
    assert_eq!(contents(), before);
}

#[test]
fn the_probe_gives_the_pixel_that_render_writes() {
    let folder = Folder::new();
    for background in ["#4080c0", "#4080c080"] {
        let node = r#"(id: "a", content: Rect(), opacity: 0.5, blend: Erase)"#;
        folder
            .write("a.ron", format!("Scene(version: 1, canvas: (1, 1), background: {background:?}, nodes: [{node}])"));
        let probed: Value = serde_json::from_str(&run(&folder, "probe a.ron 0 0 --json").succeeds()).unwrap();
        for (key, option) in [("result", ""), ("raw", "--raw")] {
            run(&folder, &format!("render a.ron -o a.png {option}")).succeeds();
            assert_eq!(probed[key], json!(image::open(folder.path("a.png")).unwrap().into_rgba8()[(0, 0)].0));
        }
        assert_ne!(probed["result"], probed["raw"]);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = scenes();
    for arguments in
        ["render", "render good.ron -o a.png --size 0x4", "inspect good.ron --time nan", "check", "fmt", "--what"]
    {
        run(&folder, arguments).fails(2, &["error:"]);
    }
    run(&folder, "chek good.ron").fails(2, &["chek: there is no such file or command"]);
    run(&folder, "gone.ron").fails(1, &["gone.ron: there is no such file"]);
    assert!(run(&folder, "--version").succeeds().starts_with("multiplane "));
    assert!(run(&folder, "completions bash").succeeds().contains("inspect"));
}

#[test]
fn check_reports_every_scene_and_needs_no_adapter() {
    let folder = scenes();
    assert_eq!(Ran::of(without_adapter(&mut command(&folder, "check good.ron"), &folder)).succeeds(), "");
    let messages = ["typo.ron:3:5:", r#"lost.ron: node "k3" (Hero): "#, "hero.png", "absent.ron: cannot be read"];
    run(&folder, "check typo.ron good.ron lost.ron absent.ron").fails(1, &messages);
}

#[test]
fn fmt_rewrites_what_it_can_and_its_check_changes_nothing() {
    let folder = scenes();
    let text = |name| std::fs::read_to_string(folder.path(name)).unwrap();
    let (untidy, broken) = (text("good.ron"), text("typo.ron"));
    run(&folder, "fmt --check good.ron").fails(1, &["good.ron", "multiplane fmt"]);
    assert_eq!(text("good.ron"), untidy);
    run(&folder, "fmt typo.ron good.ron lost.ron").fails(1, &["typo.ron:3:5"]);
    assert!(text("typo.ron") == broken && text("lost.ron").contains(r#"image: "hero.png""#));
    run(&folder, "fmt --check good.ron lost.ron").succeeds();
}

#[test]
fn inspect_gives_matrices_and_bounds_depth_first_with_no_adapter() {
    let folder = scenes();
    let out = Ran::of(without_adapter(&mut command(&folder, "inspect good.ron --time 1"), &folder)).succeeds();
    let found: Value = serde_json::from_str(&out).unwrap();
    let world = [0.0, 1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0];
    let bounds = [[0.0, 0.0, 0.0], [2.0, 2.0, 0.0]];
    let nodes = json!([
        {"id": "top", "name": "A \"top\"", "world": world},
        {"id": "half", "name": "", "parent": "top", "world": world, "triangles": 2, "bounds": bounds},
    ]);
    assert_eq!(found["nodes"], nodes);
    assert_eq!([&found["view"][0], &found["projection"][0], &found["projection"][12]], [1.0, 0.5, -1.0]);

    let lost = run(&folder, "inspect lost.ron");
    assert!(serde_json::from_str::<Value>(&lost.out).unwrap()["nodes"][0].get("bounds").is_none());
    lost.fails(1, &["hero.png"]);
}

#[test]
fn every_sample_is_tidy_and_passes_check() {
    let mut samples = files_under(&repository("projects"));
    samples.retain(|file| file.extension().is_some_and(|extension| extension == "ron"));
    assert!(samples.len() >= 3);
    Ran::of(multiplane().args(["fmt", "--check"]).args(&samples)).succeeds();
    Ran::of(multiplane().arg("check").args(&samples)).succeeds();
}

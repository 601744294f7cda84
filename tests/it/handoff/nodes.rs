//! From a scene's node to its code, through the library, the command line and the window.

use egui::{Key, Modifiers};
use glam::{Mat4, Vec3};
use multiplane::assets::Assets;
use multiplane::handoff::{Api, CulledFace, DrawState, NoDraws, Topology, code, code_for_all};
use multiplane::scene::{Address, Filter, Preset};
use multiplane::world::World;

use crate::support::{key, multiplane, scene};
use crate::ui::Window;

const NODES: &str = r#"nodes: [
    (id: "group", position: (10, 0, 0), opacity: 0.5),
    (id: "glow", name: "Glow", parent: "group", position: (1, 2, 3), opacity: 0.5, blend: Additive,
     content: Sprite(image: "room/glow.png", filter: Linear, address: Wrap, alpha: PremultiplyOnLoad, nine_slice: (4, 4, 4, 4))),
    (id: "glass", name: "Twin", scale: (-1, 1, 1), opacity: 0.5, content: Cube(cull: None)),
    (id: "ring", name: "Twin", content: Circle(filled: false)),
    (id: "Glow ", name: "glow", content: RenderTarget, position: (5, 5, 0)),
    (id: "lost", content: Sprite(image: "nowhere.png")),
]"#;

fn draws(id: &str) -> Result<Vec<DrawState>, NoDraws> {
    let scene = scene(NODES);
    DrawState::of_node(&scene, &World::settled(&scene, &mut Assets::default(), 0.0), key(&scene, id))
}

#[test]
fn a_node_gives_a_state_for_each_of_its_draws() {
    let [glow] = &draws("glow").unwrap()[..] else { panic!("a nine-slice is one draw") };
    assert_eq!((glow.opacity, glow.premultiplied, glow.blend), (0.25, true, Preset::Additive.blend()));
    assert_eq!(
        (glow.world, glow.picture.as_deref()),
        (Mat4::from_translation(Vec3::new(11.0, 2.0, 3.0)), Some("glow.png"))
    );
    assert_eq!(
        glow.sampler.map(|sampler| (sampler.filter, sampler.address)),
        Some((Filter::Linear, [Address::Wrap; 2]))
    );

    let glass = draws("glass").unwrap();
    assert_eq!(glass.iter().map(|side| side.cull).collect::<Vec<_>>(), [CulledFace::Front, CulledFace::Back].map(Some));
    assert!(glass.iter().all(|side| side.mirrored && side.light.is_some() && !side.depth_write));
    assert!(code_for_all(&glass, Api::Vulkan).contains("Draw 2 of 2"));

    assert_eq!(draws("ring").unwrap()[0].topology, Topology::Lines);
    let group = draws("Glow ").unwrap().remove(0);
    assert!(group.premultiplied && group.sampler.is_some() && !group.depth_test && group.world == Mat4::IDENTITY);
    assert_eq!(draws("group"), Err(NoDraws::Group));
}

#[test]
fn the_code_command_finds_an_id_else_a_unique_name_and_needs_no_gpu() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scene.ron");
    multiplane::format::save(&scene(NODES), &file).unwrap();
    let run = |node: &str, api: &str| {
        let mut command = multiplane();
        let output =
            command.env("WGPU_BACKEND", "none").arg("code").arg(&file).args([node, "--for", api]).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for node in ["glow", "Glow"] {
        assert_eq!(run(node, "OpenGL"), (0, code(&draws("glow").unwrap()[0], Api::OpenGl)));
    }
    for (node, api, status, message) in [
        ("Twin", "wgpu", 1, r#"2 nodes are called "Twin"; give an id: "glass", "ring""#),
        ("Twinn", "wgpu", 1, r#"did you mean "Twin"?"#),
        ("group", "wgpu", 1, "draws nothing"),
        ("lost", "wgpu", 1, "nowhere.png"),
        ("glow", "metal", 2, "threejs"),
    ] {
        let (code, printed) = run(node, api);
        assert!(code == status && printed.contains(message), "{node}: {code}, {printed}");
    }
}

#[test]
fn the_code_tab_follows_the_selection_and_copies_for_the_chosen_api() {
    let mut window = Window::with(NODES);
    window.command("Code panel");
    assert!(window.says("Select a node"));
    let glow = window.key("glow");
    window.workspace().editor.select([glow]);
    window.settle();
    assert!(window.has("AlphaMode::Add"));
    window.choose("API", "Vulkan");
    window.click("Copy as Vulkan code");
    let text = code(&draws("glow").unwrap()[0], Api::Vulkan);
    assert_eq!(window.clipboard, text);

    window.clipboard.clear();
    let corner = window.control("Generated code").rect().min;
    window.click_at(corner + egui::vec2(20.0, 8.0));
    window.press(Modifiers::COMMAND, Key::A);
    window.send([egui::Event::Copy]);
    assert_eq!(window.clipboard, text.trim_end());

    let glass = window.key("glass");
    window.workspace().editor.select([glass]);
    window.command("Copy as Unity code");
    assert_eq!(window.clipboard, code_for_all(&draws("glass").unwrap(), Api::Unity));
    assert!(window.has("Draw") && window.steps().is_empty());
}

//! Real model files, through the command line and the renderer.

use glam::{UVec2, Vec3};
use multiplane::editor::Editor;
use multiplane::render::Renderer;
use multiplane::world::World;

use super::{inspect, read};
use crate::support::{self, gpu, read_json, reference};

/// Each file with what Assimp reads from it.
fn models() -> Vec<(String, serde_json::Value)> {
    let of_format = |format| {
        let expected = read_json(&reference(&format!("meshes/{format}/expected.json")));
        expected
            .as_object()
            .unwrap()
            .clone()
            .into_iter()
            .map(move |(name, facts)| (format!("meshes/{format}/{name}"), facts))
    };
    let models: Vec<_> = ["x", "gltf", "obj"].into_iter().flat_map(of_format).collect();
    assert!(models.len() >= 40, "only {} models", models.len());
    models
}

#[test]
#[ignore = "reads the reference files"]
fn inspect_gives_every_model_its_triangles_and_left_handed_bounds() {
    let folder = tempfile::tempdir().unwrap();
    for (name, expected) in models() {
        let scene = support::scene(&format!("nodes: [(id: \"m\", content: Mesh(file: {:?}))]", reference(&name)));
        let node = &inspect(&scene, folder.path(), &[])["nodes"][0];
        assert_eq!(node["triangles"], expected["triangles"], "{name}");
        let (found, bounds): ([Vec3; 2], [Vec3; 2]) = (read(&node["bounds"]), read(&expected["bbox_left_handed"]));
        let tolerance = bounds[0].distance(bounds[1]) * 1e-5;
        assert!((0..2).all(|end| found[end].abs_diff_eq(bounds[end], tolerance)), "{name}: {found:?}");
    }
}

#[test]
fn render_fails_for_a_missing_texture_but_only_warns_of_an_undefined_material() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("scene.ron", r#"Scene(version: 1, canvas: (8, 8), nodes: [(id: "m", content: Mesh(file: "m.obj"))])"#);
    write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 9 0 0\nv 0 9 0\nusemtl red\nf 1 2 3");
    for (library, status, message) in
        [("newmtl blue", 0, "m.obj: material \"red\" is not defined"), ("newmtl red\nmap_Kd gone.png", 1, "gone.png")]
    {
        write("m.mtl", library);
        let mut render = support::multiplane();
        let output = render.current_dir(folder.path()).args(["render", "scene.ron", "-o", "out.png"]).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

/// The model as it shows once it is dropped into an empty scene, on a see-through background.
fn dropped(name: &str) -> image::RgbaImage {
    let mut editor = Editor::default();
    editor.start(support::scene("canvas: (320, 180), background: \"#00000000\""), "Test");
    editor.add_files(&[reference(name)], None);
    editor.wait_for_assets();
    let scene = editor.scene().clone();
    let world = World::settled(&scene, editor.assets_mut(), 0.0);
    Renderer::new(gpu()).picture(&world, UVec2::new(320, 180)).unwrap()
}

#[test]
#[ignore = "reads the reference files"]
fn the_tiger_the_dwarf_and_the_duck_show_whole_and_in_their_own_colours() {
    type Hue = fn([i32; 3]) -> bool;
    let cases: [(&str, Hue); 3] = [
        ("meshes/x/tiger/tiger.x", |[red, green, blue]| red > green + 15 && green > blue + 10),
        ("meshes/x/dwarf/Dwarf.x", |[red, _, blue]| red > blue + 5),
        ("meshes/gltf/Duck.glb", |[red, green, blue]| red > 60 && green > red / 2 && blue < red / 4),
    ];
    for (name, has_its_hue) in cases {
        let picture = dropped(name);
        let shown: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).collect();
        assert!(shown.len() > 1500, "{name} covers {} pixels", shown.len());
        assert!(shown.iter().all(|&(x, y, _)| (1..319).contains(&x) && (1..179).contains(&y)), "{name} is cut off");
        let coloured =
            shown.iter().filter(|(.., pixel)| has_its_hue([0, 1, 2].map(|channel| pixel[channel].into()))).count();
        assert!(coloured * 3 > shown.len(), "{name}: {coloured} of {} pixels", shown.len());
    }
}

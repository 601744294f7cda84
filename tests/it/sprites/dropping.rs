use std::path::PathBuf;

use multiplane::editor::{Editor, Notice};
use multiplane::scene::{Node, Scene};

use super::{BLUE, GREEN, RED, Studio, WHITE, atlas, four_cells, plain, sprite};
use crate::support::{reference, render, repository};
use crate::ui::Window;

fn dropped(files: &[PathBuf]) -> Editor {
    let mut editor = Editor::default();
    editor.add_files(files, None);
    // A run that proves to be no sequence is loaded again, file by file.
    editor.wait_for_assets();
    editor.wait_for_assets();
    editor
}

fn nodes(editor: &Editor) -> Vec<&Node> {
    editor.scene().keys().map(|key| &editor.scene()[key]).collect()
}

fn names(editor: &Editor) -> Vec<&str> {
    nodes(editor).into_iter().map(Node::label).collect()
}

#[test]
fn a_whole_run_of_numbered_files_or_their_folder_becomes_one_playing_sprite() {
    let studio = Studio::new();
    let run = [10, 8, 9].map(|number| studio.picture(&format!("fx/boom_{number}.png"), &plain(4, 4, RED)));
    for files in [&run[..], &[studio.path("fx")]] {
        let editor = dropped(files);
        assert_eq!(names(&editor), ["boom"]);
        let sprite = nodes(&editor)[0].content.sprite().unwrap();
        assert!(sprite.sequence && sprite.play.is_some() && editor.clock.playing);
    }
    assert_eq!(names(&dropped(&run[1..])), ["boom_8", "boom_9"]);
    studio.picture("fx/boom_9.png", &plain(5, 4, RED));
    assert_eq!(names(&dropped(&run)), ["boom_8", "boom_9", "boom_10"]);
}

#[test]
fn an_atlas_or_a_model_dropped_with_its_parts_is_one_node() {
    let studio = Studio::new();
    let editor =
        dropped(&[studio.picture("page.png", &plain(4, 4, RED)), studio.write("items.json", atlas("page.png"))]);
    assert_eq!(names(&editor), ["items"]);
    assert!(nodes(&editor)[0].content.sprite().unwrap().play.is_none());

    let material = studio.write("m.mtl", "newmtl a\nmap_Kd page.png\n");
    let model = studio.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    let editor = dropped(&[material, model, studio.path("page.png")]);
    assert_eq!((names(&editor), &editor.notice), (vec!["m"], &None));

    let editor = dropped(&[studio.write("notes.txt", ""), studio.path("page.png")]);
    assert_eq!(names(&editor), ["page"]);
    assert!(matches!(editor.notice, Some(Notice::Refused(why)) if why.contains("notes.txt")));
}

#[test]
fn many_files_all_show_in_one_step_in_front_of_their_backdrop() {
    let studio = Studio::new();
    let pictures =
        [("small", 20, 30, RED), ("tall", 50, 200, GREEN), ("wide", 300, 40, BLUE), ("sky", 1280, 720, WHITE)];
    let mut editor =
        dropped(&pictures.map(|(name, x, y, color)| studio.picture(&format!("{name}.png"), &plain(x, y, color))));
    assert_eq!(names(&editor), ["sky", "small", "tall", "wide"]);
    let drawn = render(editor.scene());
    for (name, x, y, color) in &pictures[..3] {
        assert_eq!(drawn.pixels().filter(|pixel| pixel.0 == *color).count() as u32, x * y, "{name}");
    }
    editor.undo();
    assert!(editor.scene().is_empty());
}

#[test]
fn a_grid_is_offered_and_sliced_only_on_a_click() {
    let (studio, mut window) = (Studio::new(), Window::on(Scene::default()));
    window.drop_files(&[repository("assets/anchors/rocket.png")]);
    // The picture is looked at only once it is a node, which may be in the last frame that the drop waits for.
    window.settle();
    assert!(!window.has("Slice and play"));
    window.drop_files(&[studio.picture("declined.png", &four_cells())]);
    window.eventually("the offer shows", |window| window.has("Slice and play"));
    window.click("Leave it as it is");
    assert!(!window.has("Slice and play") && sprite(&window, "declined").grid.is_none());

    window.drop_files(&[studio.picture("cells.png", &four_cells())]);
    window.eventually("the offer shows", |window| window.has("Slice and play"));
    assert!(window.says("4 × 1 frames") && sprite(&window, "cells").grid.is_none());
    window.click("Slice and play");
    let cells = sprite(&window, "cells");
    assert!(cells.grid.as_ref().unwrap().columns == 4 && cells.play.is_some() && window.editor().clock.playing);
    assert_eq!(window.steps().last(), Some(&"Slice"));
}

#[test]
#[ignore = "reads the reference files"]
fn real_animations_play_and_real_item_atlases_do_not() {
    for (file, plays) in
        [("fighter.json", true), ("boonga.json", true), ("boonga.ase", true), ("kenney_hash.json", false)]
    {
        let editor = dropped(&[reference("sprites/atlas").join(file)]);
        assert_eq!(nodes(&editor)[0].content.sprite().unwrap().play.is_some(), plays, "{file}");
        assert_eq!(editor.world().troubled_nodes(), 0, "{file}");
    }
}

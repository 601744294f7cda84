use std::sync::Arc;
use std::sync::mpsc::channel;

use egui::{Key, Modifiers};
use glam::Vec3;
use multiplane::assets::{Folders, Listing, OnDemand};
use multiplane::export::Thumbnail;
use multiplane::scene::{AssetPath, Scene};
use multiplane::ui::Tab;

use super::{BLUE, GREEN, RED, Studio, art, atlas, plain, sprite};
use crate::support::{gpu, repository};
use crate::ui::Window;

fn with_tab(mut window: Window) -> Window {
    window.workspace().reveal(Tab::Assets);
    window.settle();
    window
}

#[test]
fn a_listing_holds_subfolders_and_missing_files_in_order_and_nothing_else() {
    let studio = Studio::new();
    for name in
        ["game/b_10.png", "game/b_9.PNG", "game/deep/er/m.obj", "game/.git/x.png", "game/notes.txt", "far/c.gif"]
    {
        studio.write(name, "");
    }
    studio.write("far/under/d.png", "");
    studio.write("game/package.json", "{}");
    studio.write("game/items.json", atlas("b_9.PNG"));
    let used = [AssetPath::new(studio.path("far/gone.png"))].into();
    let listing = Listing::read(&Folders { home: Some(studio.path("game")), used }, |_| {});
    let names: Vec<_> = listing.files.iter().map(|file| file.path.file_name()).collect();
    assert_eq!(names, ["gone.png", "c.gif", "b_9.PNG", "b_10.png", "items.json", "m.obj"]);
    assert_eq!(listing.search("OBJ deep").collect::<Vec<_>>(), [5]);
}

#[test]
fn values_on_demand_are_made_once_and_only_the_latest_are_kept() {
    let (mut cache, alive, (wake, woken)) = (OnDemand::new(3), Arc::new(()), channel());
    for key in 0..20 {
        let (value, wake) = (alive.clone(), wake.clone());
        cache.get(&key, || (move || value, move || wake.send(()).unwrap()));
        woken.recv().unwrap();
        assert!(cache.get(&key, || (Arc::default, || ())).filter(|kept| Arc::ptr_eq(kept, &alive)).is_some());
    }
    // A worker may still be letting go of the last.
    assert!((4..=5).contains(&Arc::strong_count(&alive)));
}

#[test]
fn thumbnails_are_small_hide_hidden_colours_and_show_models() {
    let studio = Studio::new();
    let stripes =
        image::RgbaImage::from_fn(512, 256, |x, _| image::Rgba(if x % 2 == 0 { RED } else { [0, 255, 0, 0] }));
    let thumbnail = Thumbnail::of(&AssetPath::new(studio.picture("a.png", &stripes)), gpu()).unwrap();
    assert_eq!((thumbnail.pixels.dimensions(), thumbnail.pixels[(9, 9)].0), ((128, 64), [128, 0, 0, 128]));
    assert_eq!((thumbnail.summary.as_str(), thumbnail.memory_bytes), ("512 × 256", 512 * 256 * 4));

    let model = Thumbnail::of(&AssetPath::new(repository("assets/models/lighthouse.x")), gpu()).unwrap();
    assert!((1000..12_000).contains(&model.pixels.pixels().filter(|pixel| pixel[3] == 255).count()));
    assert!(model.summary.ends_with("triangles"));
}

#[test]
fn files_are_searched_dragged_in_and_dragged_onto_a_sprite() {
    let studio = Studio::new();
    studio.picture("hero.png", &plain(200, 200, RED));
    studio.picture("foes/slime.png", &plain(200, 100, GREEN));
    let mut window = with_tab(studio.window(""));
    let spot = window.at(Vec3::new(300.0, 400.0, 0.0));
    window.drag(window.control("hero.png").rect().center(), spot);
    assert_eq!(window.steps(), ["Add hero"]);
    assert!(window.node("hero").transform.position.distance(Vec3::new(300.0, 400.0, 0.0)) < 5.0);
    assert!(window.says("200 × 200\n156 KiB in memory") && window.has("Used by 1 node"));

    window.enter("Search files", "foes");
    assert!(window.has("1 of 2 files"));
    window.start_drag(window.control("slime.png").rect().center(), spot);
    window.hold(Modifiers::SHIFT);
    window.release();
    window.hold(Modifiers::NONE);
    assert_eq!(window.steps(), ["Add hero", "Use slime.png"]);
    assert_eq!(sprite(&window, "hero").image.file_name(), "slime.png");

    studio.picture("foes/bat.png", &art(&["b"]));
    window.eventually("the new file is listed", |window| window.has("bat.png"));
    window.click("bat.png");
    window.tap(Key::ArrowRight);
    window.tap(Key::Enter);
    assert_eq!(window.selected(), ["slime"]);
}

#[test]
fn a_missing_file_is_relinked_for_all_its_users() {
    let studio = Studio::new();
    let found = studio.picture("new/hero.png", &plain(4, 4, BLUE));
    let nodes =
        r#"(id: "a", content: Sprite(image: "old.png")), (id: "b", content: Sprite(image: "old.png")), (id: "c")"#;
    let mut window = with_tab(studio.window(&format!("nodes: [{nodes}]")));
    window.click("old.png");
    window.click("Used by 2 nodes");
    assert_eq!(window.selected(), ["a", "b"]);
    window.click("Relink…");
    window.give_path(&found);
    assert_eq!(window.steps(), ["Relink old.png"]);
    assert!(window.has("No problems") && window.has("1 file"));
}

#[test]
fn an_untitled_scene_shows_the_folders_of_its_files_and_only_the_rows_in_sight() {
    let studio = Studio::new();
    let files: Vec<_> = (0..300).map(|number| studio.picture(&format!("tile {number} a.png"), &art(&["r"]))).collect();
    let mut window = with_tab(Window::sized(Scene::default(), egui::vec2(1280.0, 720.0), 1.0));
    assert!(window.says("save the scene"));
    window.drop_files(&files[299..]);
    assert!(window.has("300 files") && window.has("tile 0 a.png") && !window.has("tile 100 a.png"));
    window.click("In use");
    assert!(window.has("1 of 300 files"));
}

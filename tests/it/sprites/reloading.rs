use std::sync::{Arc, mpsc};
use std::time::Duration;

use multiplane::assets::Assets;
use multiplane::editor::Editor;
use multiplane::render::Renderer;

use super::{BLUE, GREEN, RED, Studio, atlas, plain};
use crate::support::gpu;
use crate::ui::Window;

fn scene_of(content: &str) -> String {
    format!(r#"canvas: (8, 8), nodes: [(id: "a", position: (4, 4, 0), content: Sprite({content}))]"#)
}

/// An editor that does nothing until the watcher wakes it, as the window does.
struct Watching {
    editor: Editor,
    woken: mpsc::Receiver<()>,
    renderer: Renderer,
}

impl Watching {
    fn new(studio: &Studio, content: &str) -> Self {
        let (mut assets, (wake, woken)) = (Assets::default(), mpsc::channel());
        assets.watch(Arc::new(move || _ = wake.send(()))).unwrap();
        let mut editor = Editor::new(assets);
        editor.open(&studio.save(&scene_of(content))).unwrap();
        editor.wait_for_assets();
        Self { editor, woken, renderer: Renderer::new(gpu()) }
    }

    fn comes_to_show(&mut self, color: [u8; 4]) {
        while self.renderer.picture(self.editor.world(), glam::UVec2::splat(8)).unwrap()[(4, 4)].0 != color {
            self.woken.recv_timeout(Duration::from_secs(30)).unwrap_or_else(|_| panic!("{color:?} never showed"));
            self.editor.refresh();
        }
    }
}

#[test]
fn a_picture_reloads_when_written_in_place_or_made_in_a_new_folder() {
    let studio = Studio::new();
    let mut watching = Watching::new(&studio, r#"image: "art/a.png", mipmaps: true"#);
    assert_eq!(watching.editor.world().troubled_nodes(), 1);
    for color in [RED, GREEN, BLUE] {
        studio.picture("art/a.png", &plain(4, 4, color));
        watching.comes_to_show(color);
    }
    assert!(!watching.editor.is_modified());
}

#[test]
fn a_large_picture_shows_at_once_and_gets_its_mipmaps_from_the_background() {
    let studio = Studio::new();
    let stripes = |x: u32, _| image::Rgba(if x.is_multiple_of(2) { [200, 0, 0, 255] } else { [0, 0, 100, 255] });
    studio.picture("a.png", &image::RgbaImage::from_fn(1024, 512, stripes));
    let mut watching = Watching::new(&studio, r#"image: "a.png", size: (8, 8), mipmaps: true"#);
    let (_, draw) = watching.editor.world().draws().next().unwrap();
    assert!(!draw.texture.as_ref().unwrap().mipmaps && watching.editor.assets().loading().len() == 1);
    watching.comes_to_show([100, 0, 50, 255]);
    assert_eq!(watching.editor.assets().loading().len(), 0);
}

#[test]
fn an_atlas_follows_its_page_and_a_sequence_its_folder() {
    let studio = Studio::new();
    studio.picture("pages/a.png", &plain(2, 2, RED));
    studio.write("a.json", atlas("pages/a.png"));
    let mut watching = Watching::new(&studio, r#"image: "a.json""#);
    watching.comes_to_show(RED);
    studio.picture("pages/a.png", &plain(2, 2, GREEN));
    watching.comes_to_show(GREEN);

    studio.picture("run/b_2.png", &plain(2, 2, RED));
    let mut watching = Watching::new(&studio, r#"image: "run/b_2.png", sequence: true"#);
    watching.comes_to_show(RED);
    studio.picture("run/b_1.png", &plain(2, 2, BLUE));
    watching.comes_to_show(BLUE);
}

#[test]
fn the_window_shows_each_good_picture_that_is_renamed_over_a_cut_off_one() {
    let studio = Studio::new();
    let whole = std::fs::read(studio.picture("a.png", &plain(4, 4, RED))).unwrap();
    let picture = studio.write("a.png", &whole[..whole.len() / 2]);
    let mut window = studio.window(&scene_of(r#"image: "a.png""#));
    assert!(window.has("1 problem"));
    let middle = window.at(glam::vec3(4.3, 4.3, 0.0));
    for color in [GREEN, BLUE] {
        std::fs::rename(studio.picture("next.tmp", &plain(4, 4, color)), &picture).unwrap();
        let shows =
            |window: &mut Window| window.harness.render().unwrap()[(middle.x as u32, middle.y as u32)].0 == color;
        window.eventually("the new picture shows", shows);
        window.settle();
        assert!(window.has("No problems"));
    }
    assert!(window.steps().is_empty());
}

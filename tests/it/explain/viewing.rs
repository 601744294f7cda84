//! What the viewport shows: the same pixels as the probe and an export, averaged when small, and through each lens.

use glam::UVec2;
use image::{GenericImageView, RgbaImage};
use multiplane::editor::Viewpoint;
use multiplane::render::{Framing, Lens, Presenter, Renderer, Surroundings};
use multiplane::scene::{Color, Scene};

use super::{assert_near, probe, world_of};
use crate::support::{gpu, render, scene};

struct Panel(Presenter, Renderer);

impl Panel {
    fn new() -> Self {
        Self(Presenter::new(gpu()).unwrap(), Renderer::new(gpu()))
    }

    /// The canvas as it shows in the middle of a panel.
    fn show(&mut self, scene: &Scene, lens: Lens, zoom: f32) -> RgbaImage {
        let (world, settings) = (world_of(scene), scene.settings());
        let mut viewpoint = Viewpoint { panel: UVec2::splat(64), ..Viewpoint::default() };
        viewpoint.set_zoom(settings, zoom);
        let canvas = viewpoint.canvas_corners(settings);
        let framing = Framing { view: viewpoint.view(settings), canvas, ground: None };
        let black = Color::BLACK;
        let surroundings = Surroundings { veil: black, checker: [black; 2], checker_side: 8.0, axes: [black; 3] };
        self.0.lens = lens;
        assert!(self.0.present(&mut self.1, &world, framing, surroundings).unwrap());
        if let Some(wait) = self.0.sharpens_in() {
            std::thread::sleep(wait);
            assert!(self.0.present(&mut self.1, &world, framing, surroundings).unwrap());
        }
        assert_eq!(self.0.sharpens_in(), None);
        assert!(!self.0.present(&mut self.1, &world, framing, surroundings).unwrap());
        let [from, to] = canvas.unwrap().map(|corner| corner.round().as_uvec2());
        self.0.output().read().unwrap().view(from.x, from.y, to.x - from.x, to.y - from.y).to_image()
    }
}

#[test]
fn half_alpha_white_is_alike_in_viewport_probe_and_export() {
    let mut panel = Panel::new();
    for (space, grey) in [("Gamma", 128), ("Linear", 188)] {
        let scene = scene(&format!(
            r##"canvas: (8, 8), blend_space: {space}, nodes: [(id: "a", content: Rect(), tint: "#ffffff80")]"##
        ));
        let exported = render(&scene)[(2, 2)].0;
        assert_near(exported, [grey, grey, grey, 255]);
        assert_eq!(probe(&scene, 2, 2).result.0, exported);
        for zoom in [0.5, 1.0, 3.0] {
            assert_eq!(panel.show(&scene, Lens::Colour, zoom)[(2, 2)].0, exported, "at {zoom}");
        }
    }
}

#[test]
fn below_full_size_the_viewport_averages_the_exported_pixels() {
    let scene = scene(
        r#"canvas: (60, 60), nodes: [
            (id: "duck", position: (30, 30, 0), rotation: (0, 0, 20), content: Sprite(image: "room/duck.png", size: (50, 40))),
            (id: "hair", position: (30, 30, 0), content: Circle(radius: 27, filled: false)),
        ]"#,
    );
    let (exported, mut panel) = (render(&scene), Panel::new());
    for (numerator, denominator) in [(1, 2), (1, 5), (2, 3)] {
        let shown = panel.show(&scene, Lens::Colour, numerator as f32 / denominator as f32);
        for (x, y, pixel) in shown.enumerate_pixels() {
            // Cut into parts this small, each pixel shown is a whole number of them.
            let parts = (0..denominator * denominator).map(|part| (part % denominator, part / denominator));
            let under =
                parts.map(|(i, j)| exported[((x * denominator + i) / numerator, (y * denominator + j) / numerator)]);
            let sum: glam::Vec4 = under.map(|texel| Color(texel.0).to_unit()).sum();
            assert_near(pixel.0, Color::from_unit(sum / (denominator * denominator) as f32).0);
        }
    }
}

#[test]
fn a_huge_canvas_shows_at_once_and_sharpens_after_a_rest() {
    let scene = scene(
        r#"canvas: (16384, 256), nodes: [(id: "hair", position: (8000, 100, 0), content: Rect(size: (20000, 8)))]"#,
    );
    let shown = Panel::new().show(&scene, Lens::Colour, 1.0 / 256.0);
    assert_near(shown[(32, 0)].0, [8, 8, 8]);
}

#[test]
fn lenses_show_channels_overdraw_and_clipping() {
    let mut panel = Panel::new();
    for space in ["Gamma", "Linear"] {
        let scene = scene(&format!(
            r##"canvas: (5, 1), blend_space: {space}, nodes: [
                (id: "base", position: (2, 0, 0), content: Rect(size: (4, 9)), tint: "#c8643280", blend: Opaque),
                (id: "glow", position: (1.5, 0, 0), content: Rect(size: (1, 9)), blend: Additive),
                (id: "soot", position: (2.5, 0, 0), content: Rect(size: (1, 9)), blend: Subtract),
                (id: "white", position: (3.5, 0, 0), content: Cube(size: (1, 9, 1), lit: false), layer: 1),
            ]"##
        ));
        for (lens, grey) in [(Lens::Red, 200), (Lens::Green, 100), (Lens::Blue, 50), (Lens::Alpha, 128)] {
            assert_near(panel.show(&scene, lens, 1.0)[(0, 0)].0, [grey; 3]);
        }
        let overdraw = panel.show(&scene, Lens::Overdraw, 1.0);
        overdraw.pixels().zip([1, 2, 2, 2, 0]).for_each(|(pixel, count)| assert_near(pixel.0, Lens::HEAT[count].1.0));
        let clipping = panel.show(&scene, Lens::Clipping, 1.0);
        assert_eq!([1, 2].map(|x| Color(clipping[(x, 0)].0)), Lens::CLIPPED);
        // Plain white and plain black are not clipped.
        assert!([0, 3, 4].iter().all(|&x| clipping[(x, 0)][0] == clipping[(x, 0)][2]));
    }
    let grouped =
        r#"canvas: (1, 1), nodes: [(id: "g", content: RenderTarget), (id: "a", parent: "g", content: Rect())]"#;
    assert_near(panel.show(&scene(grouped), Lens::Overdraw, 1.0)[(0, 0)].0, Lens::HEAT[2].1.0);
}

//! Drawing only what went stale, leaving out what is out of sight and saving calls all give the same bytes as
//! drawing everything in order.

use std::fmt::Write;

use fastrand::Rng;
use glam::{UVec2, Vec2};
use image::GenericImageView;
use multiplane::editor::{Editor, Looking};
use multiplane::render::{Area, Framing, Presenter, Renderer, Surroundings, Target};
use multiplane::scene::{Choice, Color, Preset};

use super::{editor_on, random};
use crate::support::{gpu, key, render, scene};

/// Small things of every kind, spread out so that an edit leaves most of the picture alone.
fn scattering(settings: &str, middle: f32, unit: f32, random: &mut Rng) -> Editor {
    let mut nodes = String::new();
    for index in 0..22 {
        let size = 9.0 * unit;
        let content = match index % 7 {
            0 => "RenderTarget".into(),
            1 => format!("Rect(size: ({size}, {size}))"),
            2 => format!("Sprite(image: \"level/spark.png\", size: ({size}, {size}), face_camera: {})", random.bool()),
            3 => format!("Circle(radius: {size}, filled: false)"),
            4 => format!("Sphere(radius: {size}, segments: 6)"),
            _ => format!("Cube(size: ({size}, {size}, {size}))"),
        };
        // The first few after each group go into it.
        let (parent, middle, spread) = match index % 7 {
            1..=4 => (format!("parent: \"{}\",", index / 7 * 7), 0.0, 30),
            _ => (String::new(), middle, 90),
        };
        let [x, y, z] = [(); 3].map(|()| random.i32(-spread..spread) as f32 * unit);
        let blend = if index % 7 == 0 || index % 7 > 3 { Preset::Normal } else { *random.choice(Preset::ALL).unwrap() };
        let (x, y, layer, tint) = (x + middle, y + middle, random.u8(..2), random.u32(..) >> 8);
        let look = format!("layer: {layer}, tint: \"#{tint:06x}\", blend: {blend:?}, content: {content}");
        writeln!(nodes, "(id: \"{index}\", {parent} position: ({x}, {y}, {z}), {look}),").unwrap();
    }
    editor_on(&format!("canvas: (256, 256), {settings} nodes: [{nodes}]"))
}

fn scatterings(seed: u64) -> impl Iterator<Item = (Editor, Rng)> {
    let kinds = [
        ("", 128.0, 1.0),
        ("blend_space: Linear, background: \"#3377aa55\",", 128.0, 1.0),
        ("camera: Perspective(eye: (90, 120, -300)),", 0.0, 1.0),
        // Some of it is behind the eye.
        ("camera: Perspective(eye: (0.2, 0.3, -0.6), fov_y: 100),", 0.0, 0.01),
    ];
    (seed..).zip(kinds).map(|(seed, (settings, middle, unit))| {
        let mut random = Rng::with_seed(seed);
        (scattering(settings, middle, unit, &mut random), random)
    })
}

#[test]
fn a_target_that_is_mended_after_every_random_edit_equals_a_whole_drawing() {
    let (mut renderer, mut mended_in_part) = (Renderer::new(gpu()), 0);
    let [mut kept, mut fresh] = [(); 2].map(|()| Target::new(gpu(), UVec2::splat(256)).unwrap());
    for (scene, (mut editor, mut random)) in scatterings(300).enumerate() {
        for edit in 0..60 {
            // Sometimes a target has several edits to catch up with.
            (0..random.u8(1..3)).for_each(|_| random::edit(&mut editor, &mut random));
            editor.wait_for_assets();
            let (world, view) = (editor.world(), editor.scene().settings().view());
            let area = renderer.redraw(world, &view, &mut kept).unwrap().area;
            renderer.draw(world, &view, &mut fresh).unwrap();
            assert!(kept.read().unwrap() == fresh.read().unwrap(), "scene {scene}, edit {edit}, {area:?}");
            mended_in_part += usize::from(!area.is_empty() && area != Area::whole(kept.size()));
        }
    }
    assert!(mended_in_part > 60, "only {mended_in_part} drawings were of a part");
}

fn surroundings() -> Surroundings {
    let [dark, light] = [Color::rgb(9, 9, 9), Color::rgb(200, 200, 200)];
    Surroundings { veil: Color::CLEAR, checker: [dark, light], checker_side: 8.0, axes: [light; 3] }
}

#[test]
fn a_solid_hides_the_ground_grid_also_when_the_canvas_fills_the_viewport() {
    let cube = r#"(id: "cube", position: (0, 1, 0), content: Cube(size: (2, 2, 2)))"#;
    let mut editor = editor_on(&format!("canvas: (256, 256), camera: Perspective(eye: (0, 4, -6)), nodes: [{cube}]"));
    let settings = editor.scene().settings().clone();
    (editor.viewpoint.looking, editor.viewpoint.panel) = (Looking::ThroughCamera, UVec2::splat(200));
    editor.viewpoint.set_zoom(&settings, 1.0);
    let [bare, gridded] = [None, Some(1.0)].map(|ground| {
        let (view, canvas) = (editor.viewpoint.view(&settings), editor.viewpoint.canvas_corners(&settings));
        let (mut presenter, framing) = (Presenter::new(gpu()).unwrap(), Framing { view, canvas, ground });
        presenter.present(&mut Renderer::new(gpu()), editor.world(), framing, surroundings()).unwrap();
        presenter.output().read().unwrap()
    });
    assert!(bare != gridded);
    assert!(bare.view(85, 70, 30, 30).to_image() == gridded.view(85, 70, 30, 30).to_image());
}

#[test]
fn a_viewport_that_is_mended_after_every_random_edit_equals_a_new_one() {
    let (mut renderer, surroundings) = (Renderer::new(gpu()), surroundings());
    let [mut kept, mut fresh] = [(); 2].map(|()| Presenter::new(gpu()).unwrap());
    for ((mut editor, mut random), zoom) in scatterings(400).zip([1.7, 0.63, 1.0, 1.0]) {
        let settings = editor.scene().settings().clone();
        editor.viewpoint.panel = UVec2::new(300, 220);
        editor.viewpoint.set_zoom(&settings, zoom);
        for edit in 0..40 {
            random::edit(&mut editor, &mut random);
            editor.wait_for_assets();
            let (settings, viewpoint) = (editor.scene().settings(), editor.viewpoint);
            let ground = (viewpoint.looking == Looking::Around).then_some(20.0);
            let framing =
                Framing { view: viewpoint.view(settings), canvas: viewpoint.canvas_corners(settings), ground };
            kept.present(&mut renderer, editor.world(), framing, surroundings).unwrap();
            // After another world, nothing of the last picture is of use.
            for world in [Editor::default().world(), editor.world()] {
                fresh.present(&mut renderer, world, framing, surroundings).unwrap();
            }
            assert!(kept.output().read().unwrap() == fresh.output().read().unwrap(), "zoom {zoom}, edit {edit}");
        }
    }
}

/// Rectangles on whole pixels of a 256 x 256 canvas, in blends whose order matters. Some are in groups.
fn patchwork(count: usize) -> Editor {
    let (mut random, mut nodes) = (Rng::with_seed(7), String::new());
    for index in 0..count {
        let blends = [Preset::Normal, Preset::Additive, Preset::Multiply, Preset::Invert];
        let (blend, tint, [x, y]) = (blends[index % 4], random.u32(..), [(); 2].map(|()| random.u8(..)));
        let side = if index % 900 == 450 { 300 } else { 2 * random.u8(1..4) as u32 };
        let parent =
            if index % 1500 > 1200 { format!("parent: \"{}\",", index / 1500 * 1500 + 1200) } else { "".into() };
        let node = match index % 1500 {
            1200 => "content: RenderTarget, opacity: 0.7".into(),
            _ => format!("position: ({x}, {y}, 0), content: Rect(size: ({side}, {side})), blend: {blend:?}"),
        };
        writeln!(nodes, "(id: \"{index}\", {parent} tint: \"#{tint:08x}\", {node}),").unwrap();
    }
    editor_on(&format!("canvas: (256, 256), nodes: [{nodes}]"))
}

#[test]
fn draws_that_do_not_touch_share_calls_and_the_picture_stays_the_same() {
    let (editor, mut renderer) = (patchwork(4000), Renderer::new(gpu()));
    let (world, view) = (editor.world(), editor.scene().settings().view());
    let mut whole = Target::new(gpu(), view.size).unwrap();
    let work = renderer.draw(world, &view, &mut whole).unwrap();
    assert!(work.draws == 4000 && work.draw_calls < 1000, "{work:?}");

    // A sixteenth has too few draws for saving calls to be worthwhile, so they stay in order.
    let (picture, mut tile) = (whole.read().unwrap(), Target::new(gpu(), UVec2::splat(64)).unwrap());
    for corner in (0..16).map(|index| UVec2::new(index % 4, index / 4) * 64) {
        let window = view.window(corner.as_vec2(), Vec2::splat(64.0), tile.size());
        let work = renderer.redraw(world, &window, &mut tile).unwrap();
        assert!(work.draws < 1000 && work.draw_calls > work.draws / 2, "{work:?}");
        assert!(tile.read().unwrap() == picture.view(corner.x, corner.y, 64, 64).to_image(), "at {corner}");
    }
}

#[test]
fn an_edit_draws_only_its_neighbours_and_one_out_of_sight_draws_nothing() {
    let (mut editor, mut renderer) = (patchwork(4000), Renderer::new(gpu()));
    let view = editor.scene().settings().view();
    let mut target = Target::new(gpu(), view.size).unwrap();
    let mut move_to = |x: f32| {
        editor.select([key(editor.scene(), "77")]);
        editor.perform("Move", |editing| {
            editing.update_selected(|node| node.transform.position = glam::vec3(x, 99.0, 0.0))
        });
        renderer.redraw(editor.world(), &view, &mut target).unwrap()
    };
    assert_eq!(move_to(100.0).area, Area::whole(view.size));
    let work = move_to(103.0);
    assert!((1..100).contains(&work.draws) && work.area.size().max_element() < 20, "{work:?}");
    assert!(!move_to(900.0).area.is_empty());
    let work = move_to(950.0);
    assert!(work.area.is_empty() && work.draws == 0, "{work:?}");
}

#[test]
fn a_scattered_group_is_blended_once_wherever_it_has_drawn() {
    let mut random = Rng::with_seed(3);
    for count in 1..24 {
        let (mut nodes, mut expected) = (String::new(), vec![[0; 3]; 512 * 512]);
        // The groups take turns with one texture, so whatever one leaves there would show in the next.
        for (channel, tint) in ["#f00", "#0f0", "#00f"].into_iter().enumerate() {
            let outer = format!("(id: \"{channel}\", content: RenderTarget, blend: Additive, opacity: 0.4),");
            writeln!(nodes, "{outer} (id: \"in {channel}\", parent: \"{channel}\", content: RenderTarget),").unwrap();
            for index in 0..count {
                let ([x, y], half) = ([(); 2].map(|()| random.usize(40..472)), random.usize(1..40));
                let (parent, side) = (if random.bool() { "in " } else { "" }, 2 * half);
                let look = format!("position: ({x}, {y}, 0), tint: \"{tint}\", content: Rect(size: ({side}, {side}))");
                writeln!(nodes, "(id: \"{channel} {index}\", parent: \"{parent}{channel}\", {look}),").unwrap();
                for row in expected.rchunks_mut(512).skip(y - half).take(side) {
                    row[x - half..x + half].iter_mut().for_each(|pixel| pixel[channel] = 102);
                }
            }
        }
        let picture = render(&scene(&format!("canvas: (512, 512), nodes: [{nodes}]")));
        let wrong = picture.pixels().zip(&expected).filter(|(pixel, expected)| pixel.0[..3] != expected[..]).count();
        assert_eq!(wrong, 0, "with {count} in each group");
    }
}

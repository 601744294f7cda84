use egui::{Key, Modifiers};
use image::RgbaImage;
use multiplane::scene::Preset;

use super::{drop_art, enter_each};
use crate::support::repository;
use crate::ui::Window;

super::on_both_screens!(rebuild_until_nothing_differs_and_export);

const SHADOW: [u8; 3] = [0x60, 0x50, 0xa0];
const WIDTH: u32 = 384;
const HEIGHT: u32 = 224;
const BORDER: u32 = 32;

/// As a paint program would make it, with nothing of the editor's: the panel's top left is at (200, 100), and its
/// shadow's at (230, 130).
fn paint() -> RgbaImage {
    let open = |name| image::open(repository("assets/level").join(name)).unwrap().into_rgba8();
    let (mut picture, panel) = (open("level.png"), open("panel.png"));
    let texel = |at: u32, side: u32| match at {
        ..BORDER => at,
        _ if at >= side - BORDER => at + 3 * BORDER - side,
        _ => BORDER + (at - BORDER) * BORDER / (side - 2 * BORDER),
    };
    let mut layer = |left: u32, top: u32, mix: &dyn Fn(u32, u32, usize, f32) -> f32| {
        for (x, y, channel) in (0..WIDTH * HEIGHT * 3).map(|at| (at / 3 % WIDTH, at / 3 / WIDTH, at as usize % 3)) {
            let under = &mut picture[(left + x, top + y)][channel];
            *under = mix(x, y, channel, f32::from(*under)).round() as u8;
        }
    };
    layer(230, 130, &|_, _, channel, under| under * f32::from(SHADOW[channel]) / 255.0);
    layer(200, 100, &|x, y, channel, under| {
        let over = panel[(texel(x, WIDTH), texel(y, HEIGHT))].0.map(f32::from);
        under + (over[channel] - under) * over[3] / 255.0
    });
    picture
}

/// Gives the selection the panel's size, with its top left at a pixel of the mock-up.
fn place(window: &mut Window, left: u32, top: u32) {
    enter_each(window, "Size", &[('W', WIDTH), ('H', HEIGHT)]);
    enter_each(window, "Position", &[('X', left + WIDTH / 2), ('Y', 720 - top - HEIGHT / 2)]);
}

fn rebuild_until_nothing_differs_and_export(window: &mut Window) {
    let (mock_up, file) = (paint(), window.path("mock-up.png"));
    mock_up.save(&file).unwrap();
    drop_art(window, &["level/level.png", "level/panel.png"]);
    window.click("Match panel");
    window.drop_files(&[file]);
    window.click("Difference");
    assert!(window.says("pixels differ"));

    window.click("panel");
    window.click("Sheet panel");
    window.choose("Nine-slice", "Set nine-slice");
    window.click("Match panel");
    window.click("Set size");
    place(window, 200, 100);

    window.choose("Add", "Rectangle");
    place(window, 230, 130);
    window.enter("Tint", "#6050a0");
    window.press(Modifiers::COMMAND, Key::OpenBracket);
    assert!(window.says("pixels differ"));
    window.click("Find the matching blend");
    window.click("Match 1: Multiply, Gamma");
    assert_eq!(window.node("Rectangle").blend, Preset::Multiply.blend());
    assert!(window.says("No pixel differs"));

    window.press(Modifiers::COMMAND, Key::E);
    window.give_path("menu".as_ref());
    let exported = image::open(window.path("menu.png")).unwrap().into_rgba8();
    assert_eq!(exported.dimensions(), mock_up.dimensions());
    assert!(exported.iter().zip(mock_up.iter()).all(|(ours, theirs)| ours.abs_diff(*theirs) <= 1));
}

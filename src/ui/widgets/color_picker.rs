//! The colour picker. egui's own works in linear light, unlike a paint program's, and cannot be used from the keyboard.

use egui::color_picker::show_color_at;
use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Key, Mesh, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::{Edited, NumberField};
use crate::scene::Color;
use crate::ui::theme;

/// Narrow enough to stay over the inspector, and off the scene.
const WIDTH: f32 = 216.0;
const BAR_HEIGHT: f32 = 16.0;

/// Each part is from 0 to 1.
#[derive(Clone, Copy)]
struct Hsva {
    hue: f32,
    saturation: f32,
    brightness: f32,
    alpha: f32,
}

impl From<Color> for Hsva {
    fn from(color: Color) -> Self {
        let [red, green, blue, alpha] = color.to_unit().to_array();
        let (hue, saturation, brightness) = hsv_from_rgb([red, green, blue]);
        Self { hue, saturation, brightness, alpha }
    }
}

impl From<Hsva> for Color {
    fn from(Hsva { hue, saturation, brightness, alpha }: Hsva) -> Self {
        Self::from_unit(glam::Vec3::from(rgb_from_hsv((hue, saturation, brightness))).extend(alpha))
    }
}

pub(super) fn show(ui: &mut Ui, color: Color) -> Edited<Color> {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 6.0;
    // Bytes cannot hold the hue of black, so the picker keeps its own numbers for as long as they match.
    let id = ui.make_persistent_id("hsva");
    let now =
        ui.data(|data| data.get_temp(id)).filter(|&kept: &Hsva| Color::from(kept) == color).unwrap_or(color.into());

    let shade = |at: Vec2| Hsva { saturation: at.x, brightness: 1.0 - at.y, ..now };
    let hue = |at: Vec2| Hsva { hue: at.x, ..now };
    let alpha = |at: Vec2| Hsva { alpha: at.x, ..now };
    let solid = |hsva| Hsva { alpha: 1.0, ..hsva };
    let pure = |hsva| Hsva { saturation: 1.0, brightness: 1.0, ..solid(hsva) };
    let picked =
        pad(ui, "Saturation and brightness", 150.0, vec2(now.saturation, 1.0 - now.brightness), |at| solid(shade(at)))
            .map(shade)
            .or(pad(ui, "Hue", BAR_HEIGHT, vec2(now.hue, 0.5), |at| pure(hue(at))).map(hue))
            .or(pad(ui, "Transparency", BAR_HEIGHT, vec2(now.alpha, 0.5), alpha).map(alpha));
    ui.data_mut(|data| data.insert_temp(id, picked.value.unwrap_or(now)));

    let mut edited = picked.map(Color::from);
    super::cells(ui, 4, |ui, channel| {
        let (name, colors) = (["Red", "Green", "Blue", "Alpha"][channel], theme::colors(ui));
        let letter_color = colors.axes.get(channel).copied().unwrap_or(colors.weak);
        let field = NumberField::new(name, color.0[channel].into()).range(0.0..=255.0).letter(&name[..1], letter_color);
        edited = std::mem::take(&mut edited).or(field.show(ui).map(|byte| {
            let mut changed = color;
            changed.0[channel] = byte.round() as u8;
            changed
        }));
    });
    edited
}

/// A gradient with a marker that is dragged, or moved by the arrow keys. Places are from 0 to 1, from its top left.
fn pad(ui: &mut Ui, name: &str, height: f32, marker: Vec2, color_at: impl Fn(Vec2) -> Hsva) -> Edited<Vec2> {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    super::hold_arrow_keys(&response);
    let presses = |key| ui.input(|input| input.num_presses(key) as f32);
    let arrows =
        vec2(presses(Key::ArrowRight) - presses(Key::ArrowLeft), presses(Key::ArrowDown) - presses(Key::ArrowUp));
    let moved = match response.interact_pointer_pos() {
        Some(pointer) => Some((pointer - rect.min) / rect.size()),
        None => (response.has_focus() && arrows != Vec2::ZERO).then_some(marker + arrows / 100.0),
    };

    paint_gradient(ui, rect, |at| theme::to_egui(color_at(at).into()));
    let outline = if response.has_focus() { ui.visuals().widgets.active.bg_stroke } else { ui.visuals().window_stroke };
    ui.painter().rect_stroke(rect, 0.0, outline, StrokeKind::Outside);
    for stroke in [Stroke::new(3.5, Color32::BLACK), Stroke::new(1.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(marker), 4.0, stroke);
    }
    Edited::of(&response.on_hover_text(name), moved.map(|at| at.clamp(Vec2::ZERO, Vec2::splat(1.0))))
}

/// Over a checkerboard.
fn paint_gradient(ui: &Ui, rect: Rect, color_at: impl Fn(Vec2) -> Color32) {
    /// A multiple of six, so that each primary and secondary hue has a corner.
    const CELLS: u32 = 12;
    let mut mesh = Mesh::default();
    for index in 0..(CELLS + 1).pow(2) {
        let (column, row) = (index % (CELLS + 1), index / (CELLS + 1));
        let at = vec2(column as f32, row as f32) / CELLS as f32;
        mesh.colored_vertex(rect.lerp_inside(at), color_at(at));
        if column < CELLS && row < CELLS {
            mesh.add_triangle(index, index + 1, index + CELLS + 1);
            mesh.add_triangle(index + 1, index + CELLS + 1, index + CELLS + 2);
        }
    }
    show_color_at(ui.painter(), Color32::TRANSPARENT, rect);
    ui.painter().add(mesh);
}

//! A ball lit by the scene's light, with a sun on the side that the light comes from.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Align2, Color32, Mesh, Pos2, Ui, vec2};
use glam::{Vec2, Vec3};
use lucide_icons::Icon;

use crate::scene::Light;
use crate::ui::viewport::Stage;
use crate::ui::{Workspace, theme};

const BALL: f32 = 12.0;
const SUN_ORBIT: f32 = 21.0;
const SUNLIGHT: Color32 = Color32::from_rgb(255, 196, 64);
const RINGS: u32 = 5;
const SEGMENTS: u32 = 20;

pub(super) fn show(workspace: &mut Workspace, ui: &Ui, stage: &Stage, centre: Pos2) {
    let light = &workspace.editor.scene().settings().light;
    let toward_light = stage.view.view_from_world.transform_vector3(-light.direction.normalize());
    let sun = || {
        let place = centre + vec2(toward_light.x, -toward_light.y) * SUN_ORBIT;
        stage.painter.circle_filled(place, 7.5, Color32::from_black_alpha(170));
        stage.painter.text(place, Align2::CENTER_CENTER, Icon::Sun.unicode(), theme::icon_font(13.0), SUNLIGHT);
    };
    let response = super::spot(ui, centre, BALL + 4.0, "The light");
    let is_behind = toward_light.z > 0.0;
    if is_behind {
        sun();
    }
    stage.painter.add(ball(centre, light, toward_light));
    let rim = if response.hovered() || response.has_focus() { Color32::WHITE } else { Color32::from_gray(40) };
    stage.painter.circle_stroke(centre, BALL - 0.5, (1.0, rim));
    if !is_behind {
        sun();
    }
    if response.on_hover_text("Where the scene's light comes from. Click to edit it.").clicked() {
        super::edit_settings(workspace);
    }
}

/// The near half of a grey sphere. `toward_light` is in view space.
fn ball(centre: Pos2, light: &Light, toward_light: Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    for (ring, segment) in (0..=RINGS).flat_map(|ring| (0..SEGMENTS).map(move |segment| (ring, segment))) {
        let (outward, nearness) = (ring as f32 / RINGS as f32 * FRAC_PI_2).sin_cos();
        let normal = (Vec2::from_angle(segment as f32 / SEGMENTS as f32 * TAU) * outward).extend(-nearness);
        let lit = light.ambient.to_unit() + light.color.to_unit() * normal.dot(toward_light).max(0.0);
        let [red, green, blue, _] = lit.to_array().map(|channel| (channel * 210.0) as u8);
        mesh.colored_vertex(centre + vec2(normal.x, -normal.y) * BALL, Color32::from_rgb(red, green, blue));
        if ring < RINGS {
            let [here, next] = [segment, (segment + 1) % SEGMENTS].map(|segment| ring * SEGMENTS + segment);
            mesh.indices.extend([here, next, here + SEGMENTS, next, next + SEGMENTS, here + SEGMENTS]);
        }
    }
    mesh
}

//! Ghosts of the frames before and after. egui paints them over the viewport, so no blend, probe or export sees them.

use egui::epaint::Vertex;
use egui::{Color32, Mesh};
use glam::{BVec2, Vec2};

use super::Subject;
use crate::assets::sheet::Frame;
use crate::scene::Sprite;
use crate::ui::Workspace;
use crate::ui::viewport::Stage;
use crate::world::{Geometry, sprite_quads};

const BEFORE: Color32 = Color32::from_rgb(255, 90, 90);
const AFTER: Color32 = Color32::from_rgb(90, 255, 150);
/// How many steps away each ghost is, and its opacity; the nearest are on top.
const GHOSTS: [(isize, f32); 4] = [(-2, 0.15), (2, 0.15), (-1, 0.35), (1, 0.35)];

pub(super) fn paint(workspace: &mut Workspace, stage: &Stage, subject: &Subject) {
    let Ok(playlist) = subject.sheet.playlist(&subject.sprite) else { return };
    let (now, count) = (playlist.step_at(subject.seconds) as isize, playlist.step_count() as isize);
    let is_visible = workspace.editor.world().inherited(subject.key).visible;
    for (away, opacity) in GHOSTS.into_iter().filter(|(away, _)| is_visible && 2 * away.abs() <= count) {
        let frame = playlist.frame((now + away).rem_euclid(count) as usize);
        let frame = match subject.sprite.region {
            Some(region) => frame.cropped(region),
            None => Ok(frame),
        };
        let color = if away < 0 { BEFORE } else { AFTER }.gamma_multiply(opacity);
        if let Some(mesh) = frame.ok().and_then(|frame| ghost(workspace, stage, subject, &frame, color)) {
            stage.painter.add(mesh);
        }
    }
}

fn ghost(workspace: &mut Workspace, stage: &Stage, subject: &Subject, frame: &Frame, color: Color32) -> Option<Mesh> {
    let preview = workspace.sheet.previews.large(frame, &workspace.context)?;
    let world_from_content = workspace.editor.world().world_from_content(subject.key);
    let mut mesh = Mesh::with_texture(preview.texture);
    // A ghost is one tile: egui cannot repeat part of a texture.
    let sprite = Sprite { tiles: Vec2::ONE, ..subject.sprite.clone() };
    sprite_quads(&sprite, frame.rect.size, frame.pivot, |quad| {
        let Geometry::Quad { corners, texels } = quad else { return };
        let vertices = [[false, false], [true, false], [false, true], [true, true]].map(|far| {
            let [corner, texel] = [corners, texels].map(|[least, most]| Vec2::select(BVec2::from(far), most, least));
            let pos = stage.project(world_from_content.transform_point3(corner.extend(0.0)))?;
            let along = texel / frame.rect.size.as_vec2();
            Some(Vertex { pos, uv: preview.part.lerp_inside([along.x, along.y]), color })
        });
        if vertices.iter().all(Option::is_some) {
            let first = mesh.vertices.len() as u32;
            mesh.vertices.extend(vertices.into_iter().flatten());
            mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
        }
    });
    Some(mesh)
}

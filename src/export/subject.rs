//! Which part of a scene an export shows.

use foldhash::HashSet;
use glam::{UVec2, Vec2};

use super::{ExportError, Timing};
use crate::assets::{Assets, Loading};
use crate::edit::Document;
use crate::scene::{Camera, Color, Content, NodeKey, Scene, Settings, View};
use crate::world::{World, enclose};

/// The scene with all but `only` blanked out, or its background; none if nothing is to change.
pub(super) fn isolate(scene: &Scene, only: &[NodeKey], transparent: bool) -> Result<Option<Scene>, ExportError> {
    if only.is_empty() && !transparent {
        return Ok(None);
    }
    let mut document = Document::new(scene.clone());
    let mut edit = document.transaction();
    if transparent {
        edit.update_settings(|settings| settings.background = Color::CLEAR)?;
    }
    let chosen: HashSet<NodeKey> = only.iter().copied().collect();
    let mut carriers = HashSet::default();
    for &key in only {
        scene.ancestors(key).all(|ancestor| carriers.insert(ancestor));
    }
    let mut next = scene.keys().next().filter(|_| !only.is_empty());
    while let Some(key) = next {
        let is_carrier = carriers.contains(&key) && !chosen.contains(&key);
        // An ancestor still moves and fades what is under it, and a render target still blends it.
        if is_carrier && scene[key].content != Content::RenderTarget {
            edit.update(key, |node| node.content = Content::Group)?;
        } else if !is_carrier && !chosen.contains(&key) {
            edit.remove(key);
        }
        next = scene.step(key, None, is_carrier);
    }
    Ok(Some(document.scene().clone()))
}

/// The least and greatest corner, in whole pixels of the canvas, of all that the scene draws in any frame.
pub(super) fn area(
    scene: &Scene,
    world: &mut World,
    assets: &mut Assets,
    timing: Timing,
    loading: &Loading,
) -> Result<[Vec2; 2], ExportError> {
    let (view, canvas) = (scene.settings().view(), scene.settings().canvas.as_vec2());
    let mut area = None;
    for frame in 0..timing.frames() {
        loading.advance(0.0)?;
        world.settle(scene, assets, timing.time_of(frame));
        for key in scene.keys().filter(|&key| world.inherited(key).visible) {
            let Some(corners) = world.corners(key) else { continue };
            let Some(corners) = corners.into_iter().map(|corner| view.project(corner)).collect::<Option<Vec<_>>>()
            else {
                // It reaches behind the eye, so it may be anywhere.
                return Ok([Vec2::ZERO, canvas]);
            };
            area = enclose(corners.into_iter().chain(area.into_iter().flatten()));
        }
    }
    // Projecting leaves a whole number a hair off.
    const NOISE: f32 = 0.01;
    let area = area.map(|[least, most]| [(least.truncate() + NOISE).floor(), (most.truncate() - NOISE).ceil()]);
    // A flat scene goes on past its canvas; perspective would stretch what is there without end.
    let is_flat = scene.settings().camera == Camera::Flat;
    let area = area.map(|area| if is_flat { area } else { area.map(|corner| corner.clamp(Vec2::ZERO, canvas)) });
    area.filter(|[least, most]| least.cmplt(*most).all())
        .ok_or_else(|| ExportError::Refused("the chosen nodes draw nothing that the camera sees".into()))
}

pub(super) fn view(settings: &Settings, [least, most]: [Vec2; 2], scale: f32) -> View {
    let size = ((most - least) * scale).round().as_uvec2().max(UVec2::ONE);
    if [least, most] == [Vec2::ZERO, settings.canvas.as_vec2()] {
        View { size, ..settings.view() }
    } else {
        settings.view().window(least, most - least, size)
    }
}

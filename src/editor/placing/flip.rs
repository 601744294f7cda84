//! Mirror images.

use foldhash::HashMap;
use glam::{DAffine3, DVec3, Vec3};

use super::{Side, noise};
use crate::editor::Editor;
use crate::scene::{NodeKey, Transform, rotation_matrix, shortest_near};

impl Editor {
    /// Mirrors the selection along a world axis: one node about its pivot, several about their middle.
    pub fn flip(&mut self, axis: usize) {
        let Some(keys) = self.unlocked_roots() else { return };
        let together = self.extent(&keys).filter(|_| keys.len() > 1);
        let middle = together.map(|bounds| f64::from(shortest_near(Side::Middle.of(bounds, axis), noise(bounds))));
        self.perform("Flip", |editing| {
            editing.repose(&keys, None, |_, shown, parent| {
                let pivot = parent.world_from_orbit(&shown).transform_point3(pivot_of(&shown));
                mirrored(shown, axis, parent.version_of(reflection(axis, middle.unwrap_or(pivot[axis]))))
            })
        });
    }

    /// Takes each selected node, or a copy of it, to the other side of its parent: left for right in the parent's own
    /// space, about the parent's pivot. At the top level the mirror is the middle of the canvas, or else X = 0.
    pub fn mirror_across_parent(&mut self, as_copy: bool) {
        let Some(keys) = self.unlocked_roots() else { return };
        let top_level = self.canvas_extent().map_or(0.0, |canvas| Side::Middle.of(canvas, 0));
        self.perform(if as_copy { "Mirror a copy" } else { "Mirror" }, |editing| {
            let mut keys = keys;
            if as_copy {
                editing.selection.set(keys);
                editing.duplicate()?;
                keys = editing.selection.keys().to_vec();
            }
            let scene = editing.scene();
            let mirror_of = |key| scene.parent(key).map_or(top_level, |parent| scene[parent].transform.pivot.x.into());
            let mirrors: HashMap<NodeKey, f64> = keys.iter().map(|&key| (key, mirror_of(key))).collect();
            editing.repose(&keys, None, |key, shown, _| mirrored(shown, 0, reflection(0, mirrors[&key])))
        });
    }
}

fn pivot_of(transform: &Transform) -> DVec3 {
    transform.position.as_dvec3() + transform.pivot.as_dvec3()
}

/// In the plane where the coordinate on `axis` is `at`.
fn reflection(axis: usize, at: f64) -> DAffine3 {
    let normal = DVec3::AXES[axis];
    DAffine3::from_translation(normal * 2.0 * at) * DAffine3::from_scale(DVec3::ONE - normal * 2.0)
}

/// `transform` followed by `mirror`. Many sets of numbers give that matrix; this is the one that people expect, with
/// the scale negated on `axis` and the angles turned the other way, so that a second flip gives the first numbers back.
fn mirrored(transform: Transform, axis: usize, mirror: DAffine3) -> Transform {
    let signs = Vec3::ONE - Vec3::AXES[axis] * 2.0;
    let in_place = Transform {
        scale: transform.scale * signs + 0.0,
        rotation: transform.rotation * -signs + 0.0,
        shear: transform.shear * Vec3::new(signs.x * signs.y, signs.x * signs.z, signs.y * signs.z) + 0.0,
        ..transform
    };
    let orbit = DAffine3::from_mat3(rotation_matrix(transform.orbit));
    let back = orbit * reflection(axis, pivot_of(&transform)[axis]) * orbit.inverse();
    in_place.followed_by(mirror * back)
}

//! Small steps from the keyboard.

use glam::{DAffine3, DVec3, Vec2, Vec3};

use crate::editor::Editor;
use crate::editor::editing::round_changes;
use crate::editor::tools::Lens;
use crate::scene::Camera;

/// The name of the gesture. Hold it to make a run of nudges one step of the history.
pub const NUDGE: &str = "Nudge";

impl Editor {
    /// Moves the selection by so many steps to the right and up, along the world axes that point most nearly that way.
    pub fn nudge(&mut self, steps: Vec2) {
        let (Some(step), Some(keys)) = (self.nudge_step(steps), self.unlocked_roots()) else { return };
        self.extend(NUDGE, |editing| {
            editing.repose(&keys, None, |_, shown, parent| {
                // The step is rounded rather than the result, so that the opposite key leads straight back.
                let step = parent.parent_from_world.transform_vector3(step);
                let step = round_changes(step, Vec3::ZERO, DVec3::splat(step.length() * 5e-4));
                shown.followed_by(DAffine3::from_translation(step.into()))
            })
        });
    }

    /// Like [`Self::nudge`], for the pivot of the node selected last.
    pub fn nudge_pivot(&mut self, steps: Vec2) {
        let primary = self.unlocked(self.selection.primary().into_iter().collect());
        if let (Some(step), Some(&[key])) = (self.nudge_step(steps), primary.as_deref()) {
            self.extend(NUDGE, |editing| editing.shift_pivot(key, step, step.length() * 5e-4));
        }
    }

    /// A step is a pixel of the canvas; where units are not pixels, the power of ten nearest a pixel of the screen.
    fn nudge_step(&self, steps: Vec2) -> Option<DVec3> {
        let (lens, settings) = (Lens::of(self, 1.0), self.scene().settings());
        let length = if settings.camera == Camera::Flat {
            1.0
        } else {
            let at = self.world.world_from_local(self.selection.primary()?).translation;
            10f64.powf(lens.pixel_at(at.as_dvec3())?.log10().round())
        };
        let nearest_axis = |direction: DVec3| {
            let axis = DVec3::AXES[direction.abs().max_position()];
            axis * axis.dot(direction).signum()
        };
        let [right, up, _] = lens.axes();
        let right = nearest_axis(right);
        let up = nearest_axis(up.reject_from_normalized(right));
        Some((right * f64::from(steps.x) + up * f64::from(steps.y)) * length)
    }
}

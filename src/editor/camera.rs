//! Between the scene's camera and the editor's own view.

use glam::{Vec2, Vec3};

use super::{Editor, Looking, OrbitView};
use crate::scene::{Camera, Orthographic, Perspective, Settings, shortest_near};

/// The volume that the scene's camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    pub eye: Vec3,
    /// Right, up and forward.
    pub axes: [Vec3; 3],
    /// Distances along the line of sight; the focus is that of the camera's target.
    pub near: f32,
    pub focus: f32,
    pub far: f32,
    /// The canvas's bottom left and top right, from the line of sight: one unit away if it `widens`, else anywhere.
    window: [Vec2; 2],
    widens: bool,
}

impl Frustum {
    pub fn of(settings: &Settings) -> Self {
        let (view, canvas) = (settings.view().view_from_world, settings.canvas.as_vec2());
        let axes = [0, 1, 2].map(|row| view.row(row).truncate());
        match settings.camera {
            Camera::Flat => {
                let (near, far, window) = (-Camera::FLAT_DEPTH, Camera::FLAT_DEPTH, [Vec2::ZERO, canvas]);
                Self { eye: Vec3::ZERO, axes, near, focus: 0.0, far, window, widens: false }
            }
            Camera::Orthographic(Orthographic { eye, target, left, right, bottom, top, near, far, .. }) => {
                let window = [Vec2::new(left, bottom), Vec2::new(right, top)];
                Self { eye, axes, near, focus: eye.distance(target), far, window, widens: false }
            }
            Camera::Perspective(Perspective { eye, target, fov_y, near, far, .. }) => {
                let corner = canvas / canvas.y * (fov_y.to_radians() / 2.0).tan();
                Self { eye, axes, near, focus: eye.distance(target), far, window: [-corner, corner], widens: true }
            }
        }
    }

    /// The canvas's corners at a distance from the eye: bottom left, bottom right, top right, top left.
    pub fn section(&self, distance: f32) -> [Vec3; 4] {
        let ([from, to], [right, up, forward]) = (self.window, self.axes);
        let scale = if self.widens { distance } else { 1.0 };
        [from, from.with_x(to.x), to, from.with_y(to.y)]
            .map(|corner| self.eye + forward * distance + (right * corner.x + up * corner.y) * scale)
    }
}

impl OrbitView {
    /// The view that sees what the scene's camera sees, but for any roll or mirroring.
    pub fn of_camera(settings: &Settings) -> Self {
        let frustum = Frustum::of(settings);
        let [right, _, forward] = frustum.axes;
        // Straight up or down, only the way that the picture is turned tells which side the eye is on.
        let theta =
            if forward.with_y(0.0).length() < 1e-4 { right.z.atan2(right.x) } else { (-forward.x).atan2(forward.z) };
        let phi = (-forward.y).atan2(forward.with_y(0.0).length());
        let turned = Self { theta: theta.to_degrees() + 0.0, phi: phi.to_degrees() + 0.0, ..Self::default() };
        if let Camera::Perspective(Perspective { target, fov_y, .. }) = settings.camera {
            return Self { target, distance: frustum.focus, fov_y, ..turned };
        }
        let [bottom_left, _, top_right, top_left] = frustum.section(frustum.focus);
        let distance = turned.distance * bottom_left.distance(top_left) / turned.reach();
        Self { target: bottom_left.midpoint(top_right), distance, orthographic: true, ..turned }
    }
}

fn clipping_planes(camera: &mut Camera) -> Option<(&mut f32, &mut f32)> {
    match camera {
        Camera::Perspective(Perspective { near, far, .. }) | Camera::Orthographic(Orthographic { near, far, .. }) => {
            Some((near, far))
        }
        Camera::Flat => None,
    }
}

impl Editor {
    /// Makes the scene's camera see what the 3D view sees. Its near and far planes stay if they still suit.
    pub fn set_camera_from_view(&mut self) -> bool {
        let orbit = self.viewpoint.orbit;
        self.perform("Set the camera from the view", |editing| {
            editing.transaction.update_settings(|settings| {
                let mut old = std::mem::replace(&mut settings.camera, orbit.camera(settings.canvas));
                if let Some((old, new)) = clipping_planes(&mut old).zip(clipping_planes(&mut settings.camera))
                    && (*old.0 > 0.0 || orbit.orthographic)
                    && *old.0 < orbit.distance / 2.0
                    && *old.1 > orbit.distance * 2.0
                {
                    (*new.0, *new.1) = (*old.0, *old.1);
                }
            })
        })
    }

    /// Looks around from where the scene's camera is.
    pub fn set_view_from_camera(&mut self) {
        self.viewpoint.orbit = OrbitView::of_camera(self.scene().settings());
        self.viewpoint.looking = Looking::Around;
        self.refresh();
    }

    /// Makes the light travel the way that the viewport looks.
    pub fn set_light_from_view(&mut self) -> bool {
        let forward = self.viewpoint.view(self.scene().settings()).forward();
        let direction = forward.map(|number| shortest_near(number.into(), 0.005));
        self.perform("Set the light from the view", |editing| {
            editing.transaction.update_settings(|settings| settings.light.direction = direction)
        })
    }
}

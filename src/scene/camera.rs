use glam::camera::lh::{proj::directx, view::look_at_mat4};
use glam::{Mat4, UVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::record::{record, require};
use super::{Checked, Invalid};

/// What the canvas shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Camera {
    /// A unit is a pixel, (0, 0) is the canvas's bottom left, and z is within ±[`Camera::FLAT_DEPTH`].
    #[default]
    Flat,
    Orthographic(Orthographic),
    Perspective(Perspective),
}

record! {
    /// `XMMatrixLookAtLH` and `XMMatrixPerspectiveFovLH`.
    pub Perspective where rules {
        eye: Vec3 = Vec3::new(3.0, 3.0, -3.0),
        target: Vec3 = Vec3::ZERO,
        up: Vec3 = Vec3::Y,
        /// Degrees from the bottom of the canvas to its top.
        fov_y: f32 = 45.0,
        near: f32 = 0.1,
        far: f32 = 1000.0,
    }
}

impl Perspective {
    fn rules(&self) -> Result<(), Invalid> {
        look_rules(self.eye, self.target, self.up)?;
        require(self.fov_y > 0.0 && self.fov_y < 180.0, "fov_y", "must be between 0 and 180 degrees")?;
        require(self.near > 0.0, "near", "must be above 0")?;
        require(self.far > self.near, "far", "must be beyond `near`")
    }
}

record! {
    /// `XMMatrixLookAtLH` and `XMMatrixOrthographicOffCenterLH`.
    pub Orthographic where rules {
        eye: Vec3 = Vec3::new(3.0, 3.0, -3.0),
        target: Vec3 = Vec3::ZERO,
        up: Vec3 = Vec3::Y,
        left: f32 = -4.0,
        right: f32 = 4.0,
        bottom: f32 = -2.25,
        top: f32 = 2.25,
        near: f32 = 0.1,
        far: f32 = 1000.0,
    }
}

impl Orthographic {
    fn rules(&self) -> Result<(), Invalid> {
        look_rules(self.eye, self.target, self.up)?;
        require(self.right != self.left, "right", "must differ from `left`")?;
        require(self.top != self.bottom, "top", "must differ from `bottom`")?;
        require(self.far > self.near, "far", "must be beyond `near`")
    }
}

fn look_rules(eye: Vec3, target: Vec3, up: Vec3) -> Result<(), Invalid> {
    let forward = (target - eye).normalize_or_zero();
    require(forward != Vec3::ZERO, "target", "must differ from `eye`")?;
    let sideways = forward.cross(up.normalize_or_zero());
    require(sideways.length() > 1e-6, "up", "must not be zero or lie along the line from `eye` to `target`")
}

impl Camera {
    pub const FLAT_DEPTH: f32 = 10_000.0;

    pub fn view(&self, canvas: UVec2) -> View {
        let size = canvas.as_vec2();
        let (view_from_world, clip_from_view) = match *self {
            Self::Flat => {
                (Mat4::IDENTITY, directx::orthographic(0.0, size.x, 0.0, size.y, -Self::FLAT_DEPTH, Self::FLAT_DEPTH))
            }
            Self::Orthographic(Orthographic { eye, target, up, left, right, bottom, top, near, far }) => {
                (look_at_mat4(eye, target, up.normalize()), directx::orthographic(left, right, bottom, top, near, far))
            }
            Self::Perspective(Perspective { eye, target, up, fov_y, near, far }) => (
                look_at_mat4(eye, target, up.normalize()),
                directx::perspective(fov_y.to_radians(), size.x / size.y, near, far),
            ),
        };
        View { view_from_world, clip_from_view, size: canvas }
    }
}

impl Checked for Camera {
    fn check(&mut self, field: &'static str) -> Result<(), Invalid> {
        match self {
            Self::Flat => {}
            Self::Orthographic(camera) => camera.check(field)?,
            Self::Perspective(camera) => camera.check(field)?,
        }
        require(self.view(UVec2::ONE).clip_from_world().is_finite(), field, "has numbers too extreme to draw with")
    }
}

/// A way of looking at the world, and the size in pixels of the picture that it gives.
///
/// Screen coordinates are pixels from the top left, then depth from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub view_from_world: Mat4,
    pub clip_from_view: Mat4,
    pub size: UVec2,
}

impl View {
    pub fn clip_from_world(&self) -> Mat4 {
        self.clip_from_view * self.view_from_world
    }

    /// The viewport matrix.
    pub fn screen_from_clip(&self) -> Mat4 {
        let half = self.size.as_vec2() / 2.0;
        Mat4::from_translation(half.extend(0.0)) * Mat4::from_scale(Vec3::new(half.x, -half.y, 1.0))
    }

    pub fn screen_from_world(&self) -> Mat4 {
        self.screen_from_clip() * self.clip_from_world()
    }

    /// Where a point of the world is on screen; none if it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec3> {
        let screen = self.screen_from_world() * point.extend(1.0);
        (screen.w > 1e-9).then(|| screen.truncate() / screen.w)
    }

    /// The point of the world at a place on screen.
    pub fn unproject(&self, screen: Vec3) -> Vec3 {
        // Inverting a far plane's worth of range needs more digits than f32 has.
        let screen_from_world =
            self.screen_from_clip().as_dmat4() * self.clip_from_view.as_dmat4() * self.view_from_world.as_dmat4();
        screen_from_world.inverse().project_point3(screen.as_dvec3()).as_vec3()
    }

    /// Where the line of sight through `pixel` crosses a plane; none if it runs along it or meets it behind the eye.
    pub fn point_on_plane(&self, pixel: Vec2, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let (near, far) = (self.unproject(pixel.extend(0.0)).as_dvec3(), self.unproject(pixel.extend(1.0)).as_dvec3());
        let (direction, normal) = ((far - near).normalize(), normal.as_dvec3().normalize());
        let slope = direction.dot(normal);
        let hit = (near + direction * (point.as_dvec3() - near).dot(normal) / slope).as_vec3();
        (slope.abs() > 1e-4 && self.project(hit).is_some()).then_some(hit)
    }

    /// Gives a point of the world four numbers, each above zero if it is past one side of a box on screen.
    pub fn fence(&self, [from, to]: [Vec2; 2]) -> Mat4 {
        let [x, y, w] = [0, 1, 3].map(|row| self.screen_from_world().row(row));
        Mat4::from_cols(w * from.x - x, x - w * to.x, w * from.y - y, y - w * to.y).transpose()
    }

    /// The direction in which the view looks.
    pub fn forward(&self) -> Vec3 {
        self.view_from_world.row(2).truncate()
    }

    /// The same view of the rectangle of this one's screen at `corner` and of `extent`, drawn at `size` pixels.
    pub fn window(&self, corner: Vec2, extent: Vec2, size: UVec2) -> Self {
        let scale = self.size.as_vec2() / extent;
        let centre = ((corner + extent / 2.0) / self.size.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let crop = Mat4::from_scale(scale.extend(1.0)) * Mat4::from_translation(-centre.extend(0.0));
        Self { clip_from_view: crop * self.clip_from_view, size, ..*self }
    }
}

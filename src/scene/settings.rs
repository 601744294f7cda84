use glam::{UVec2, Vec3};

use super::record::{record, require};
use super::{BlendSpace, Camera, Checked, Color, Comments, Invalid, View};

/// What belongs to the scene as a whole.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The size of the game's screen in pixels.
    pub canvas: UVec2,
    pub background: Color,
    pub blend_space: BlendSpace,
    pub camera: Camera,
    pub light: Light,
    pub comments: Comments,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            canvas: UVec2::new(1280, 720),
            background: Color::BLACK,
            blend_space: BlendSpace::Gamma,
            camera: Camera::Flat,
            light: Light::default(),
            comments: Comments::default(),
        }
    }
}

impl Settings {
    pub const MAX_CANVAS_SIDE: u32 = 16_384;

    /// The canvas as the scene's camera sees it.
    pub fn view(&self) -> View {
        self.camera.view(self.canvas)
    }
}

impl Checked for Settings {
    fn check(&mut self, _: &'static str) -> Result<(), Invalid> {
        let fits = self.canvas.min_element() >= 1 && self.canvas.max_element() <= Self::MAX_CANVAS_SIDE;
        require(fits, "canvas", format_args!("must be from 1 to {} pixels on each side", Self::MAX_CANVAS_SIDE))?;
        self.camera.check("camera")?;
        self.light.check("light")
    }
}

record! {
    /// A lit surface's colour is multiplied by `ambient + color * max(0, normal · -direction)`.
    pub Light where rules {
        /// The way that the light travels.
        direction: Vec3 = Vec3::new(-0.4, -0.8, 0.6),
        color: Color = Color::rgb(204, 204, 204),
        ambient: Color = Color::rgb(89, 89, 89),
    }
}

impl Light {
    fn rules(&self) -> Result<(), Invalid> {
        require(self.direction.try_normalize().is_some(), "direction", "must not be zero")
    }
}

//! The scene's own fields, in the inspector's order.

use super::Section::{Camera as Lens, Canvas, Light};
use super::Unit::{Angle, Ratio, Whole};
use super::{Field, Subject};
use crate::scene::{Camera, Settings};

impl Subject for Settings {
    fn blanks(&self) -> [Self; 2] {
        let camera = match self.camera {
            Camera::Orthographic(_) => Camera::Orthographic(<_>::default()),
            Camera::Perspective(_) => Camera::Perspective(<_>::default()),
            Camera::Flat => Camera::Flat,
        };
        [Self { camera, ..Self::default() }, Self::default()]
    }
}

/// The slot of a field that these kinds of camera have.
macro_rules! of {
    ($($kind:ident)|+, $field:ident) => {
        |settings| match &mut settings.camera {
            $(Camera::$kind(camera) => Some(&mut camera.$field),)+
            _ => None,
        }
    };
}

type F = Field<Settings>;

#[rustfmt::skip]
pub static SETTINGS_FIELDS: &[F] = &[
    F::new(Canvas, "Size", "The game's screen in pixels, and the size of an export.",
        |settings| Some(&mut settings.canvas)).unit(Whole).range(1.0, Settings::MAX_CANVAS_SIDE as f32).components(["W", "H", "", ""]),
    F::new(Canvas, "Background", "What everything is drawn over. Lower its alpha for a see-through export.",
        |settings| Some(&mut settings.background)),
    F::new(Canvas, "Blend space", "Match your engine, or half-transparent things will not look the same there.",
        |settings| Some(&mut settings.blend_space)),

    F::new(Lens, "Camera", "How the world is put on the canvas.", |settings| Some(&mut settings.camera)),
    F::new(Lens, "Eye", "Where the camera is.", of!(Perspective | Orthographic, eye)),
    F::new(Lens, "Target", "The point that it looks at.", of!(Perspective | Orthographic, target)),
    F::new(Lens, "Up", "The direction that is up on the canvas.", of!(Perspective | Orthographic, up)).unit(Ratio),
    F::new(Lens, "Field of view", "The angle from the bottom of the canvas to its top.", of!(Perspective, fov_y)).unit(Angle).range(1.0, 179.0),
    F::new(Lens, "Left", "Where the canvas's left edge is, measured from the line of sight.", of!(Orthographic, left)),
    F::new(Lens, "Right", "Where the canvas's right edge is, measured from the line of sight.", of!(Orthographic, right)),
    F::new(Lens, "Bottom", "Where the canvas's bottom edge is, measured from the line of sight.", of!(Orthographic, bottom)),
    F::new(Lens, "Top", "Where the canvas's top edge is, measured from the line of sight.", of!(Orthographic, top)),
    F::new(Lens, "Near", "Anything closer than this is cut away.", of!(Perspective | Orthographic, near)).unit(Ratio),
    F::new(Lens, "Far", "Anything farther than this is cut away.", of!(Perspective | Orthographic, far)),

    F::new(Light, "Direction", "The way that the light travels. Only cubes, spheres and meshes are lit.",
        |settings| Some(&mut settings.light.direction)).unit(Ratio),
    F::new(Light, "Colour", "The light on a surface that faces it squarely.", |settings| Some(&mut settings.light.color)),
    F::new(Light, "Ambient", "The light that reaches every surface, even in shadow.", |settings| Some(&mut settings.light.ambient)),
];

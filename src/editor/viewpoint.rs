//! Where the viewport looks from. It is the editor's own, and no part of the scene.

use glam::{Mat4, UVec2, Vec2, Vec3};

use super::Direction;
use crate::scene::{Camera, Orthographic, Perspective, Settings, View, shortest_near};
use crate::world::{box_corners, enclose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looking {
    /// At the canvas, as the scene's camera draws it.
    ThroughCamera,
    /// At the world, from anywhere.
    Around,
}

/// The canvas as a picture that is panned and zoomed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CanvasView {
    /// Physical pixels for each pixel of the canvas, so 1 is true 100% at any display scale.
    pub zoom: f32,
    /// The canvas pixel, from its top left, that is in the middle of the panel.
    pub centre: Vec2,
}

impl CanvasView {
    pub const ZOOMS: std::ops::RangeInclusive<f32> = 0.002..=256.0;
}

/// An eye on a sphere round a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrbitView {
    pub target: Vec3,
    pub distance: f32,
    /// Degrees round the Y axis; at 0 the eye looks along +Z, and at 90 along -X.
    pub theta: f32,
    /// Degrees above the ground, from -90 to 90.
    pub phi: f32,
    pub fov_y: f32,
    pub orthographic: bool,
}

impl Default for OrbitView {
    fn default() -> Self {
        Self { target: Vec3::ZERO, distance: 8.0, theta: 35.0, phi: 22.0, fov_y: 45.0, orthographic: false }
    }
}

impl OrbitView {
    /// Right, up and forward.
    pub fn axes(&self) -> [Vec3; 3] {
        let turn = crate::scene::rotation_matrix(Vec3::new(self.phi, -self.theta, 0.0)).as_mat3();
        [turn.x_axis, turn.y_axis, turn.z_axis]
    }

    /// How much of the world shows from bottom to top, at the target.
    pub fn reach(&self) -> f32 {
        2.0 * self.distance * (self.fov_y.to_radians() / 2.0).tan()
    }

    pub fn turn(&mut self, degrees: Vec2) {
        self.theta = (self.theta + degrees.x + 180.0).rem_euclid(360.0) - 180.0;
        self.phi = (self.phi + degrees.y).clamp(-90.0, 90.0);
    }

    /// Puts the eye on one axis through the target.
    pub fn look_from(&mut self, side: Direction) {
        (self.theta, self.phi) = match side {
            Direction::PlusX => (90.0, 0.0),
            Direction::MinusX => (-90.0, 0.0),
            Direction::PlusY => (0.0, 90.0),
            Direction::MinusY => (0.0, -90.0),
            Direction::PlusZ => (180.0, 0.0),
            Direction::MinusZ => (0.0, 0.0),
        };
    }

    pub fn looks_from(&self, side: Direction) -> bool {
        self.axes()[2].abs_diff_eq(-side.vector(), 1e-4)
    }

    /// A scene camera that sees the same, with numbers fit for a file.
    pub fn camera(&self, canvas: UVec2) -> Camera {
        let tidy = |number: f32| shortest_near(number.into(), f64::from(self.distance) * 2e-4);
        let [_, up, forward] = self.axes();
        let (eye, target) = ((self.target - forward * self.distance).map(tidy), self.target.map(tidy));
        let up = if self.phi.abs() < 89.0 { Vec3::Y } else { up.map(|number| shortest_near(number.into(), 1e-4)) };
        let decade = 10f64.powf(f64::from(self.distance).log10().floor());
        let (near, far) = ((decade / 10.0) as f32, (decade * 1000.0) as f32);
        if !self.orthographic {
            return Camera::Perspective(Perspective { eye, target, up, fov_y: self.fov_y, near, far });
        }
        let (right, top) = (tidy(self.reach() / 2.0 * canvas.x as f32 / canvas.y as f32), tidy(self.reach() / 2.0));
        Camera::Orthographic(Orthographic { eye, target, up, left: -right, right, bottom: -top, top, near, far })
    }

    fn view(&self, size: UVec2) -> View {
        use glam::camera::lh::{proj::directx, view::look_to_mat4};
        let [_, up, forward] = self.axes();
        let aspect = size.x as f32 / size.y as f32;
        let clip_from_view = if self.orthographic {
            let (top, depth) = (self.reach() / 2.0, self.distance * 50.0);
            directx::orthographic(-top * aspect, top * aspect, -top, top, -depth, depth)
        } else {
            directx::perspective(self.fov_y.to_radians(), aspect, self.distance / 50.0, self.distance * 500.0)
        };
        View { view_from_world: look_to_mat4(self.target - forward * self.distance, forward, up), clip_from_view, size }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub looking: Looking,
    /// None keeps the whole canvas in the panel, whatever their sizes.
    pub canvas: Option<CanvasView>,
    pub orbit: OrbitView,
    /// The viewport's size in physical pixels. All pixels here are those, from its top left.
    pub panel: UVec2,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self::for_scene(&Settings::default(), UVec2::new(1280, 720))
    }
}

impl Viewpoint {
    pub(super) fn for_scene(settings: &Settings, panel: UVec2) -> Self {
        let (looking, orbit) = match settings.camera {
            Camera::Flat => {
                let size = settings.canvas.as_vec2();
                let (target, distance) = (size.extend(0.0) / 2.0, size.length() * 1.2);
                (Looking::ThroughCamera, OrbitView { target, distance, ..OrbitView::default() })
            }
            _ => (Looking::Around, OrbitView::of_camera(settings)),
        };
        Self { looking, canvas: None, orbit, panel }
    }

    pub fn canvas_view(&self, settings: &Settings) -> CanvasView {
        let size = settings.canvas.as_vec2();
        self.canvas.unwrap_or_else(|| {
            let zoom = (self.panel.as_vec2() * 0.94 / size).min_element();
            // Small canvases are pixel art, which wants every pixel the same size.
            CanvasView { zoom: if zoom > 1.0 { zoom.floor() } else { zoom }, centre: size / 2.0 }
        })
    }

    /// The canvas's top left and bottom right in the panel; none when looking around.
    pub fn canvas_corners(&self, settings: &Settings) -> Option<[Vec2; 2]> {
        let CanvasView { zoom, centre } = self.canvas_view(settings);
        // On a whole pixel, so that at 100% each pixel of the canvas is one of the screen.
        let corner = (self.panel.as_vec2() / 2.0 - centre * zoom).round();
        (self.looking == Looking::ThroughCamera).then(|| [corner, corner + settings.canvas.as_vec2() * zoom])
    }

    /// The whole panel's view.
    pub fn view(&self, settings: &Settings) -> View {
        let Some([corner, _]) = self.canvas_corners(settings) else { return self.orbit.view(self.panel) };
        let zoom = self.canvas_view(settings).zoom;
        settings.view().window(-corner / zoom, self.panel.as_vec2() / zoom, self.panel)
    }

    pub fn view_from_world(&self, settings: &Settings) -> Mat4 {
        self.view(settings).view_from_world
    }

    /// The place on the canvas, from its top left, under a pixel of the panel.
    pub fn canvas_point(&self, settings: &Settings, pixel: Vec2) -> Option<Vec2> {
        Some((pixel - self.canvas_corners(settings)?[0]) / self.canvas_view(settings).zoom)
    }

    /// Whether a unit is a canvas pixel and Z points straight into the screen.
    pub fn is_2d(&self, settings: &Settings) -> bool {
        self.looking == Looking::ThroughCamera && settings.camera == Camera::Flat
    }

    pub fn fit_canvas(&mut self) {
        self.canvas = None;
    }

    pub fn pan(&mut self, settings: &Settings, pixels: Vec2) {
        if self.looking == Looking::Around {
            let [right, up, _] = self.orbit.axes();
            self.orbit.target -= (right * pixels.x - up * pixels.y) * self.orbit.reach() / self.panel.y as f32;
        } else {
            let view = self.canvas_view(settings);
            self.canvas = Some(CanvasView { centre: view.centre - pixels / view.zoom, ..view });
        }
    }

    /// Magnifies by `factor`, keeping what is under `pixel` there.
    pub fn zoom(&mut self, settings: &Settings, factor: f32, pixel: Vec2) {
        self.pan(settings, self.panel.as_vec2() / 2.0 - pixel);
        if self.looking == Looking::Around {
            self.orbit.distance = (self.orbit.distance / factor).clamp(1e-4, 1e7);
        } else {
            self.set_zoom(settings, self.canvas_view(settings).zoom * factor);
        }
        self.pan(settings, pixel - self.panel.as_vec2() / 2.0);
    }

    pub fn set_zoom(&mut self, settings: &Settings, zoom: f32) {
        let zoom = zoom.clamp(*CanvasView::ZOOMS.start(), *CanvasView::ZOOMS.end());
        self.canvas = Some(CanvasView { zoom, ..self.canvas_view(settings) });
    }

    /// Brings a box of the world into the middle of the panel.
    pub fn frame(&mut self, settings: &Settings, bounds: [Vec3; 2]) {
        if self.looking == Looking::Around {
            let radius = bounds[0].distance(bounds[1]) / 2.0;
            let narrowness = (self.panel.x as f32 / self.panel.y as f32).min(1.0);
            let distance = radius * 1.1 / (self.orbit.fov_y.to_radians() / 2.0).sin() / narrowness;
            self.orbit.target = bounds[0].midpoint(bounds[1]);
            self.orbit.distance = if radius > 0.0 { distance.clamp(1e-4, 1e7) } else { self.orbit.distance };
        } else if let Some([least, most]) =
            enclose(box_corners(bounds).into_iter().filter_map(|at| settings.view().project(at)))
        {
            let (extent, old) = ((most - least).truncate(), self.canvas_view(settings));
            self.canvas = Some(CanvasView { centre: least.midpoint(most).truncate(), ..old });
            if extent.max_element() > 0.0 {
                self.set_zoom(settings, (self.panel.as_vec2() * 0.8 / extent).min_element().min(32.0));
            }
        }
    }

    /// Where something dropped at `pixel`, or in the middle, belongs in the world, and how much of the world shows
    /// from bottom to top there.
    pub(super) fn spot_for_new_content(&self, settings: &Settings, pixel: Option<Vec2>) -> (Vec3, f32) {
        let (view, middle) = (self.view(settings), self.panel.as_vec2() / 2.0);
        let focus = match (self.looking, &settings.camera) {
            (Looking::Around, _) => self.orbit.target,
            (_, Camera::Flat) => Vec3::ZERO,
            (
                _,
                Camera::Perspective(Perspective { target, .. }) | Camera::Orthographic(Orthographic { target, .. }),
            ) => *target,
        };
        let on_plane = |pixel| view.point_on_plane(pixel, focus, view.forward()).unwrap_or(focus);
        let reach = on_plane(middle.with_y(0.0)).distance(on_plane(middle.with_y(middle.y * 2.0))).max(1e-6);
        // The canvas is drawn on whole pixels, so its own middle may be a little off the panel's.
        let CanvasView { zoom, centre } = self.canvas_view(settings);
        let middle = self.canvas_corners(settings).map_or(middle, |[corner, _]| corner + centre * zoom);
        let spot = on_plane(pixel.unwrap_or(middle));
        let tidy = |number: f32| shortest_near(number.into(), f64::from(reach) / 200.0);
        (if self.is_2d(settings) { spot.round() } else { spot.map(tidy) }, reach)
    }
}

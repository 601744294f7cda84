//! The way between the pointer and the world, in double precision so that drags leave no noise in the numbers.

use glam::{DMat4, DVec3, Vec2};

use crate::editor::Editor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    screen_from_world: DMat4,
    world_from_screen: DMat4,
    view_from_world: DMat4,
    pub size: Vec2,
    /// Pixels for each point. Handles and tolerances are sized in points.
    pub scale: f32,
    pub is_2d: bool,
}

impl Lens {
    pub fn of(editor: &Editor, scale: f32) -> Self {
        let settings = editor.scene().settings();
        let view = editor.viewpoint.view(settings);
        let view_from_world = view.view_from_world.as_dmat4();
        let screen_from_world = view.screen_from_clip().as_dmat4() * view.clip_from_view.as_dmat4() * view_from_world;
        let (world_from_screen, is_2d) = (screen_from_world.inverse(), editor.viewpoint.is_2d(settings));
        Self { screen_from_world, world_from_screen, view_from_world, size: view.size.as_vec2(), scale, is_2d }
    }

    /// Right, up and forward.
    pub fn axes(&self) -> [DVec3; 3] {
        [0, 1, 2].map(|row| self.view_from_world.row(row).truncate())
    }

    fn screen(&self, point: DVec3) -> Option<DVec3> {
        let screen = self.screen_from_world * point.extend(1.0);
        Some(screen.truncate() / screen.w).filter(|place| screen.w > 1e-9 && place.as_vec3().is_finite())
    }

    /// None if the point is behind the eye.
    pub fn project(&self, point: DVec3) -> Option<Vec2> {
        Some(self.screen(point)?.truncate().as_vec2())
    }

    /// How much of the world a pixel covers at a point.
    pub fn pixel_at(&self, point: DVec3) -> Option<f64> {
        Some(self.world_from_screen.project_point3(self.screen(point)? + DVec3::X).distance(point))
    }

    /// The length in the world of so many points of the screen, at a point.
    pub fn length_at(&self, point: DVec3, points: f32) -> Option<f64> {
        Some(self.pixel_at(point)? * f64::from(points * self.scale))
    }

    /// A point on the line of sight through a pixel, and its direction.
    fn ray(&self, pixel: Vec2) -> (DVec3, DVec3) {
        let [near, far] = [0.0, 0.5].map(|depth| self.world_from_screen.project_point3(pixel.extend(depth).into()));
        (near, (far - near).normalize())
    }

    /// The direction in which a point is seen.
    pub fn sight_of(&self, point: DVec3) -> DVec3 {
        self.project(point).map_or(self.axes()[2], |pixel| self.ray(pixel).1)
    }

    /// The point of a plane under a pixel; none beyond its horizon.
    pub fn on_plane(&self, pixel: Vec2, origin: DVec3, normal: DVec3) -> Option<DVec3> {
        let (near, sight) = self.ray(pixel);
        let slope = sight.dot(normal);
        let hit = near + sight * (origin - near).dot(normal) / slope;
        (slope.abs() > 1e-3 * normal.length() && self.screen(hit).is_some()).then_some(hit)
    }

    /// The point of a line that is nearest a pixel on screen; none beyond its vanishing point.
    pub fn on_line(&self, pixel: Vec2, origin: DVec3, direction: DVec3) -> Option<DVec3> {
        let start = self.project(origin)?;
        let run = self.project(origin + direction.normalize() * self.length_at(origin, 50.0)?)? - start;
        let foot = start + (pixel - start).project_onto_normalized(run.try_normalize()?);
        let (near, sight) = self.ray(foot);
        let across = direction.reject_from_normalized(sight);
        let hit = origin + direction * (near - origin).dot(across) / across.length_squared();
        self.screen(hit).map(|_| hit)
    }
}

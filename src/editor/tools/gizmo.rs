//! Where each tool's handles are.

use glam::{DMat3, DVec3, Vec2};

use super::dial::Dial;
use super::subject::Subject;
use super::{Along, Grip, Handle, Lens, Shape, Tool};
use crate::editor::{Side, Spot};
use crate::scene::Node;

/// The length of an arrow, in points.
pub(super) const REACH: f32 = 76.0;
/// An axis or plane that shows less of itself than this cannot be dragged with any control.
pub(super) const GRAZING: f64 = 0.2;

pub(super) struct Gizmo<'a> {
    pub subject: &'a Subject,
    pub node: &'a Node,
    pub lens: &'a Lens,
    pub axes: DMat3,
}

impl Gizmo<'_> {
    /// Bottom first. None if the subject is behind the eye.
    pub fn grips(&self, tool: Tool) -> Option<Vec<Grip>> {
        let centre = self.lens.project(self.subject.centre)?;
        let mut grips = Vec::new();
        let mut add = |handle, shape: Option<Shape>| grips.extend(shape.map(|shape| Grip { handle, shape }));
        match tool {
            Tool::Select => Spot::all().for_each(|spot| add(Handle::Resize(spot), self.rim(spot).map(Shape::Square))),
            Tool::Move => {
                for axis in 0..3 {
                    add(Handle::Move(Along::Plane(axis)), self.patch(axis).filter(|_| !self.lens.is_2d));
                }
                (0..3).for_each(|axis| add(Handle::Move(Along::Axis(axis)), self.shaft(axis).map(Shape::Arrow)));
                add(Handle::Move(Along::Free), Some(Shape::Knob(centre)));
            }
            Tool::Rotate => {
                add(Handle::Rotate(None), self.ring(None));
                (0..3).for_each(|axis| add(Handle::Rotate(Some(axis)), self.ring(Some(axis))));
            }
            Tool::Scale => {
                (0..3).for_each(|axis| add(Handle::Scale(Along::Plane(axis)), self.patch(axis)));
                (0..3).for_each(|axis| add(Handle::Scale(Along::Axis(axis)), self.shaft(axis).map(Shape::Rod)));
                add(Handle::Scale(Along::Free), Some(Shape::Knob(centre)));
            }
            Tool::Pivot => {
                for axis in (0..3).filter(|_| !self.lens.is_2d) {
                    add(Handle::Pivot(Along::Axis(axis)), self.shaft(axis).map(Shape::Arrow));
                }
                for (spot, place) in self.subject.pivot_spots(self.lens.is_2d) {
                    add(Handle::PivotSpot(spot), self.lens.project(place).map(Shape::Dot));
                }
                add(Handle::Pivot(Along::Free), Some(Shape::Sight(centre)));
            }
            Tool::Orbit => {
                for axis in if self.lens.is_2d { 2..3 } else { 0..3 } {
                    add(Handle::Orbit(axis), self.orbit_circle(axis));
                }
                let pivot = self.lens.project(Dial::orbit_pivot(self.subject));
                if let Some(axis) = self.main_orbit_axis() {
                    add(Handle::Orbit(axis), pivot.map(Shape::Knob));
                }
            }
        }
        Some(grips)
    }

    /// The angle that the node orbits by already; else the one that swings it round the floor, or across the canvas.
    pub fn main_orbit_axis(&self) -> Option<usize> {
        let used = [self.node.orbit_rate, self.node.transform.orbit].into_iter().find(|angles| angles.length() > 0.0);
        let wanted = used.map(|angles| angles.abs().max_position()).into_iter().chain([1, 2]);
        wanted.filter(|&axis| axis == 2 || !self.lens.is_2d).find(|&axis| self.orbit_circle(axis).is_some())
    }

    /// The path of the pivot as one orbit angle changes; none if it is too small to follow.
    pub fn orbit_circle(&self, axis: usize) -> Option<Shape> {
        let (dial, pivot) = (Dial::for_orbit(self.subject, axis), Dial::orbit_pivot(self.subject));
        let is_wide = pivot.distance(dial.centre) > self.lens.length_at(pivot, 4.0)?;
        is_wide.then(|| self.arcs(|turn| Some(dial.turning(turn).transform_point3(pivot))))
    }

    /// A corner, or the middle of an edge, where there is room for it and for a drag of the node between them.
    fn rim(&self, spot: Spot) -> Option<Vec2> {
        let at = |spot| self.lens.project(self.subject.place_of(spot)?);
        let corner = at(Spot(Side::Least, Side::Least))?;
        let across = (at(Spot(Side::Most, Side::Least))? - corner) / self.lens.scale;
        let up = (at(Spot(Side::Least, Side::Most))? - corner) / self.lens.scale;
        let has_room = match spot {
            Spot::CENTRE => false,
            Spot(Side::Middle, _) => across.length() > 36.0 && up.length() > 20.0,
            Spot(_, Side::Middle) => up.length() > 36.0 && across.length() > 20.0 || across.length() > 72.0,
            _ => across.length().max(up.length()) > 20.0,
        };
        at(spot).filter(|_| has_room && self.subject.is_flat() && across.perp_dot(up).abs() > 1.0)
    }

    /// The way on screen that a corner or edge faces, whatever the proportions of the node.
    pub fn outwards(&self, Spot(across, up): Spot) -> Option<Vec2> {
        let sign = |side| f64::from(side as u8) - 1.0;
        Some(self.at(self.subject.local_axes * DVec3::new(sign(across), sign(up), 0.0))? - self.at(DVec3::ZERO)?)
    }

    /// The pixel at an offset from the centre, measured in arrows.
    fn at(&self, offset: DVec3) -> Option<Vec2> {
        self.lens.project(self.subject.centre + offset * self.lens.length_at(self.subject.centre, REACH)?)
    }

    fn sight(&self) -> DVec3 {
        self.lens.sight_of(self.subject.centre)
    }

    fn shaft(&self, axis: usize) -> Option<[Vec2; 2]> {
        let direction =
            Some(self.axes.col(axis)).filter(|direction| direction.cross(self.sight()).length() > GRAZING)?;
        Some([self.at(direction * 0.16)?, self.at(direction)?])
    }

    fn patch(&self, axis: usize) -> Option<Shape> {
        let [u, v] = near_quarter(self.axes, axis, self.sight());
        let corner = |along_u: f64, along_v: f64| self.at(u * along_u + v * along_v);
        let corners = [corner(0.3, 0.3)?, corner(0.52, 0.3)?, corner(0.52, 0.52)?, corner(0.3, 0.52)?];
        (u.cross(v).dot(self.sight()).abs() > GRAZING).then_some(Shape::Patch(corners))
    }

    fn ring(&self, axis: Option<usize>) -> Option<Shape> {
        let (normal, radius) = match axis {
            Some(_) if self.lens.is_2d => return None,
            Some(axis) => (normal_of(self.axes, axis), 1.0),
            None => (self.lens.axes()[2], if self.lens.is_2d { 1.0 } else { 1.22 }),
        };
        let ((u, v), sight) = (normal.any_orthonormal_pair(), self.sight());
        let length = self.lens.length_at(self.subject.centre, REACH)? * radius;
        Some(self.arcs(|degrees| {
            let offset = u * degrees.to_radians().cos() + v * degrees.to_radians().sin();
            // The far halves of three rings would only be in the way.
            (axis.is_none() || offset.dot(sight) < GRAZING).then(|| self.subject.centre + offset * length)
        }))
    }

    /// A closed curve, from the point that it has, if any, at each angle.
    fn arcs(&self, point_at: impl Fn(f64) -> Option<DVec3>) -> Shape {
        let pixels: Vec<_> = (0..=120).map(|step| self.lens.project(point_at(f64::from(step) * 3.0)?)).collect();
        let arcs = pixels.split(Option::is_none).filter(|arc| arc.len() > 1);
        Shape::Arcs(arcs.map(|arc| arc.iter().flatten().copied().collect()).collect())
    }
}

/// The sides of the quarter of a plane that is nearest the eye, where its handle is clear of the others.
pub(super) fn near_quarter(axes: DMat3, axis: usize, sight: DVec3) -> [DVec3; 2] {
    others(axes, axis).map(|side| if side.dot(sight) > 0.05 { -side } else { side })
}

fn others(axes: DMat3, axis: usize) -> [DVec3; 2] {
    [1, 2].map(|step| axes.col((axis + step) % 3))
}

/// Square to the plane of the other two axes, which under shear is not along `axis` itself.
pub(super) fn normal_of(axes: DMat3, axis: usize) -> DVec3 {
    let [u, v] = others(axes, axis);
    u.cross(v).normalize()
}

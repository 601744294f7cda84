//! Reading an angle from the pointer.

use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3};

use super::Lens;
use super::gizmo::GRAZING;
use super::subject::Subject;
use crate::scene::rotation_matrix;

/// A turn about an axis of some space. If that space is stretched, the turn's circles are ellipses in the world; if
/// it is mirrored, its angles run the other way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dial {
    pub centre: DVec3,
    world_from_space: DMat3,
    /// In that space, and of unit length.
    pub axis: DVec3,
}

impl Dial {
    /// The turn of a space that keeps to a plane of the world.
    pub fn in_plane(centre: DVec3, normal: DVec3, world_from_space: DMat3) -> Self {
        let axis = (world_from_space.transpose() * normal).normalize();
        // Of its two directions, the one that makes angles count as the node's own do.
        Self { centre, world_from_space, axis: axis * axis[axis.abs().max_position()].signum() }
    }

    /// The turn that one of the orbit's angles makes. Each turns about an axis that the later ones carry along.
    pub fn for_orbit(subject: &Subject, index: usize) -> Self {
        let later = [Vec3::Y, Vec3::ZERO, Vec3::new(1.0, 1.0, 0.0)][index];
        let axis = rotation_matrix(subject.shown.orbit * later).col(index);
        let pivot = subject.parent.parent_from_world.transform_point3(Self::orbit_pivot(subject));
        let world_from_parent = subject.parent.world_from_parent;
        let centre = world_from_parent.transform_point3(pivot.project_onto_normalized(axis));
        Self { centre, world_from_space: world_from_parent.matrix3, axis }
    }

    /// The point that an orbit carries round.
    pub fn orbit_pivot(subject: &Subject) -> DVec3 {
        subject.world_from_local().transform_point3(subject.shown.pivot.into())
    }

    /// What turning it does to the world.
    pub fn turning(&self, degrees: f64) -> DAffine3 {
        let turn = DMat3::from_axis_angle(self.axis, degrees.to_radians());
        about(self.centre, self.world_from_space * turn * self.world_from_space.inverse())
    }

    fn normal(&self) -> DVec3 {
        (self.world_from_space.inverse().transpose() * self.axis).normalize()
    }

    pub fn is_edge_on(&self, lens: &Lens) -> bool {
        self.normal().dot(lens.sight_of(self.centre)).abs() < GRAZING
    }

    /// The point of its plane under a pixel.
    pub fn point_under(&self, lens: &Lens, pixel: Vec2) -> Option<DVec3> {
        lens.on_plane(pixel, self.centre, self.normal())
    }

    /// The turn that takes one point of its plane to the direction of another.
    pub fn degrees_between(&self, from: DVec3, to: DVec3) -> f64 {
        let [from, to] = [from, to].map(|point| self.world_from_space.inverse() * (point - self.centre));
        from.cross(to).dot(self.axis).atan2(from.dot(to)).to_degrees()
    }

    /// Seen from the side, a dial is pushed along like a thumbwheel of this radius.
    pub fn degrees_pushed(&self, lens: &Lens, pixels: [Vec2; 2], radius: f64) -> Option<f64> {
        let near_side = self.centre - lens.sight_of(self.centre).reject_from_normalized(self.normal());
        let forwards = (self.turning(0.01).transform_point3(near_side) - near_side).normalize();
        let [from, to] = pixels.map(|pixel| lens.on_line(pixel, self.centre, forwards));
        Some(((to? - from?).dot(forwards) / radius).to_degrees())
    }
}

/// `linear`, leaving `centre` in place.
pub(super) fn about(centre: DVec3, linear: DMat3) -> DAffine3 {
    DAffine3::from_mat3_translation(linear, centre - linear * centre)
}

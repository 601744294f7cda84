//! What can be read off a world matrix, or off two.

use glam::{Affine3A, DAffine3, DVec3};

/// A node's axes and origin in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Basis(DAffine3);

impl Basis {
    /// Of its own +X, +Y and +Z.
    pub const AXES: [&str; 3] = ["Right", "Up", "Forward"];

    pub fn new(world_from_local: Affine3A) -> Self {
        Self(world_from_local.as_daffine3())
    }

    pub fn origin(&self) -> DVec3 {
        self.0.translation
    }

    /// One unit long; none if that axis is flattened.
    pub fn direction(&self, axis: usize) -> Option<DVec3> {
        self.0.matrix3.col(axis).try_normalize()
    }

    pub fn length(&self, axis: usize) -> f64 {
        self.0.matrix3.col(axis).length()
    }

    /// What volumes are multiplied by: negative if mirrored, and exactly 0 if flattened.
    pub fn determinant(&self) -> f64 {
        let determinant = self.0.matrix3.determinant();
        // Single precision leaves a flattened, turned node a sliver of volume.
        let noise = (0..3).map(|axis| self.length(axis)).product::<f64>() * f64::from(f32::EPSILON);
        if determinant.abs() <= noise { 0.0 } else { determinant }
    }

    pub fn inverse(&self) -> Option<DAffine3> {
        (self.determinant() != 0.0).then(|| self.0.inverse()).filter(DAffine3::is_finite)
    }
}

/// How one axis of a node lies to the same axis of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub dot: f64,
    /// The first crossed with the second.
    pub cross: DVec3,
    pub degrees: f64,
}

impl Pair {
    /// None if either has that axis flattened.
    pub fn of([first, second]: [Basis; 2], axis: usize) -> Option<Self> {
        let (first, second) = (first.direction(axis)?, second.direction(axis)?);
        let (dot, cross) = (first.dot(second), first.cross(second));
        Some(Self { dot, cross, degrees: cross.length().atan2(dot).to_degrees() })
    }
}

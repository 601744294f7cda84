//! A node's transform and its matrix. glam multiplies column vectors, so products here read right to left, but its
//! matrices hold the same 16 numbers in the same order as DirectXMath's.

use glam::{Affine3A, DAffine3, DMat3, DVec3, Vec3};

/// With row vectors, `T(-pivot) * Scale * Shear * Rotation * T(pivot) * T(position) * Orbit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: Vec3,
    /// Pitch, yaw and roll in degrees; roll is applied first, then pitch, then yaw.
    pub rotation: Vec3,
    pub scale: Vec3,
    /// The local point that rotation and scale leave in place.
    pub pivot: Vec3,
    /// Swings the node round its parent's origin, by the same angles as `rotation`.
    pub orbit: Vec3,
    /// `(xy, xz, yz)` adds `xy*y + xz*z` to x and `yz*z` to y.
    pub shear: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    pub const IDENTITY: Self = Self {
        position: Vec3::ZERO,
        rotation: Vec3::ZERO,
        scale: Vec3::ONE,
        pivot: Vec3::ZERO,
        orbit: Vec3::ZERO,
        shear: Vec3::ZERO,
    };

    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::IDENTITY }
    }

    pub fn parent_from_local(&self) -> Affine3A {
        self.parent_from_local_f64().as_affine3a()
    }

    /// For edits, which must not pile rounding errors into the user's numbers.
    pub fn parent_from_local_f64(&self) -> DAffine3 {
        let (linear, pivot) = (self.linear(), self.pivot.as_dvec3());
        let placed = DAffine3::from_mat3_translation(linear, self.position.as_dvec3() + (pivot - linear * pivot));
        if self.orbit == Vec3::ZERO { placed } else { DAffine3::from_mat3(rotation_matrix(self.orbit)) * placed }
    }

    /// Scale, then shear, then rotation.
    pub fn linear(&self) -> DMat3 {
        let (scale, shear) = (self.scale.as_dvec3(), self.shear.as_dvec3());
        let stretch = DMat3::from_cols(
            DVec3::X * scale.x,
            DVec3::new(shear.x, 1.0, 0.0) * scale.y,
            DVec3::new(shear.y, shear.z, 1.0) * scale.z,
        );
        if self.rotation == Vec3::ZERO { stretch } else { rotation_matrix(self.rotation) * stretch }
    }

    /// The same matrix with another pivot.
    pub fn with_pivot(&self, pivot: Vec3) -> Self {
        let step = pivot.as_dvec3() - self.pivot.as_dvec3();
        let position = self.position.as_dvec3() + self.linear() * step - step;
        Self { pivot, position: tidy(position, self.position, position.abs().max_element()), ..*self }
    }

    /// The transform whose matrix is this one's followed by `change`, which must be invertible.
    ///
    /// Pivot and orbit are kept. Of the many answers, this is the one nearest the present values, and a field that
    /// need not change keeps its exact value.
    pub fn followed_by(&self, change: DAffine3) -> Self {
        let orbit = (self.orbit != Vec3::ZERO).then(|| DAffine3::from_mat3(rotation_matrix(self.orbit)));
        let change = orbit.map_or(change, |orbit| orbit.inverse() * change * orbit);

        let pivot = self.pivot.as_dvec3();
        let pivot_in_parent = change.transform_point3(self.position.as_dvec3() + pivot);
        let reach = pivot_in_parent.abs().max(pivot.abs()).max_element();
        let position = tidy(pivot_in_parent - pivot, self.position, reach);
        if change.matrix3.abs_diff_eq(DMat3::IDENTITY, 1e-12) {
            return Self { position, ..*self };
        }

        // A flattened axis has no direction to recover, so solve with it at 1 and flatten it again.
        let flat = self.scale.cmpeq(Vec3::ZERO);
        let solid = Self { scale: Vec3::select(flat, Vec3::ONE, self.scale), ..*self };
        let solved = solid.nearest_with_linear(change.matrix3 * solid.linear());
        Self { position, scale: Vec3::select(flat, Vec3::ZERO, solved.scale), ..solved }
    }

    /// A QR decomposition is unique but for the signs of the scale and the two ways to write a rotation.
    fn nearest_with_linear(&self, linear: DMat3) -> Self {
        let x = linear.x_axis.normalize();
        let y = linear.y_axis.reject_from_normalized(x).normalize();
        let z = x.cross(y);
        let mut nearest = (f32::INFINITY, *self);
        for signs in [[1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [-1.0, 1.0, -1.0], [1.0, -1.0, -1.0]] {
            let turn = DMat3::from_cols(x * signs[0], y * signs[1], z * signs[2]);
            let stretch = turn.transpose() * linear;
            let scale = DVec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
            let shear = DVec3::new(stretch.y_axis.x / scale.y, stretch.z_axis.x / scale.z, stretch.z_axis.y / scale.z);
            let flips = (scale.as_vec3() * self.scale.signum()).cmplt(Vec3::ZERO).bitmask().count_ones();
            for angles in angles_near(turn, self.rotation.as_dvec3()) {
                let change = (angles.as_vec3() - self.rotation).abs();
                // Signs come first; then tilting, which would make a mirrored 2D node hard to edit.
                let distance = flips as f32 * 10_000.0 + change.dot(Vec3::new(2.0, 2.0, 1.0));
                if distance < nearest.0 {
                    let scale = Vec3::from_array(std::array::from_fn(|axis| {
                        tidy_number(scale[axis], self.scale[axis], scale[axis].abs())
                    }));
                    let (rotation, shear) = (tidy(angles, self.rotation, 90.0), tidy(shear, self.shear, 1.0));
                    nearest = (distance, Self { rotation, scale, shear, ..*self });
                }
            }
        }
        nearest.1
    }
}

/// Roll about Z, then pitch about X, then yaw about Y. Quarter turns are exact.
pub fn rotation_matrix(degrees: Vec3) -> DMat3 {
    let [(sin_x, cos_x), (sin_y, cos_y), (sin_z, cos_z)] = degrees.to_array().map(sin_cos);
    let pitch = DMat3::from_cols(DVec3::X, DVec3::new(0.0, cos_x, sin_x), DVec3::new(0.0, -sin_x, cos_x));
    let yaw = DMat3::from_cols(DVec3::new(cos_y, 0.0, -sin_y), DVec3::Y, DVec3::new(sin_y, 0.0, cos_y));
    let roll = DMat3::from_cols(DVec3::new(cos_z, sin_z, 0.0), DVec3::new(-sin_z, cos_z, 0.0), DVec3::Z);
    yaw * pitch * roll
}

fn sin_cos(degrees: f32) -> (f64, f64) {
    match f64::from(degrees).rem_euclid(360.0) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        degrees => degrees.to_radians().sin_cos(),
    }
}

/// Both sets of angles that give `turn`, each wound to lie nearest `old`.
fn angles_near(turn: DMat3, old: DVec3) -> [DVec3; 2] {
    let cos_pitch = turn.x_axis.y.hypot(turn.y_axis.y);
    let pitch = (-turn.z_axis.y).atan2(cos_pitch);
    // Looking straight up or down, yaw and roll turn about the same axis: the roll stays and the yaw does the rest.
    let roll = if cos_pitch < 1e-7 { old.z.to_radians() } else { turn.x_axis.y.atan2(turn.y_axis.y) };
    let right = turn.x_axis * roll.cos() - turn.y_axis * roll.sin();
    let first = DVec3::new(pitch, (-right.z).atan2(right.x), roll).map(f64::to_degrees);
    let second = DVec3::new(180.0 - first.x, first.y + 180.0, first.z + 180.0);
    [first, second].map(|angles| angles + ((old - angles) / 360.0).round() * 360.0)
}

fn tidy(computed: DVec3, old: Vec3, magnitude: f64) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| tidy_number(computed[axis], old[axis], magnitude)))
}

/// `old` if that is as good as `computed`, given the noise in f32 inputs of this `magnitude`.
fn tidy_number(computed: f64, old: f32, magnitude: f64) -> f32 {
    let noise = magnitude * 2.0 * f64::from(f32::EPSILON);
    if (computed - f64::from(old)).abs() <= noise { old } else { shortest_near(computed, noise) }
}

/// The number with the fewest decimals within `tolerance` of `value`.
pub fn shortest_near(value: f64, tolerance: f64) -> f32 {
    const SCALES: [f64; 12] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11];
    let rounded = SCALES.iter().map(|scale| (value * scale).round() / scale);
    rounded.into_iter().find(|rounded| (rounded - value).abs() <= tolerance).unwrap_or(value) as f32 + 0.0
}

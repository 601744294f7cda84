//! Models made from numbers. Each is one unit in size; a draw scales it, so that all of a kind share one mesh.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::model::{Material, Model, Part, Vertex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// From -0.5 to 0.5.
    Cube { corner_colors: bool },
    /// Of radius 1.
    Sphere { segments: u32 },
    /// Of radius 1, in the XY plane. Unfilled, its triangles have no area and only their edges can be drawn.
    Circle { segments: u32, filled: bool },
}

impl Shape {
    pub(super) fn model(self) -> Model {
        let (vertices, indices) = match self {
            Self::Cube { corner_colors } => cube(corner_colors),
            Self::Sphere { segments } => sphere(segments),
            Self::Circle { segments, filled } => circle(segments, filled),
        };
        let part = Part { indices: 0..indices.len() as u32, material: Material::default() };
        Model::new(vertices, indices, vec![part])
    }
}

fn cube(corner_colors: bool) -> (Vec<Vertex>, Vec<u32>) {
    let mut vertices = Vec::new();
    for normal in [Vec3::NEG_Z, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
        let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z * normal.y };
        let right = normal.cross(up);
        for uv in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            let position = normal * 0.5 + right * (uv.x - 0.5) + up * (0.5 - uv.y);
            let color = position.extend(1.0).to_array().map(|side| if corner_colors && side < 0.0 { 0 } else { 255 });
            vertices.push(Vertex { position, normal, uv, color });
        }
    }
    (vertices, (0..6).flat_map(|face| [0, 1, 2, 0, 2, 3].map(|corner| face * 4 + corner)).collect())
}

fn sphere(segments: u32) -> (Vec<Vertex>, Vec<u32>) {
    let rings = segments.div_ceil(2);
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (ring, segment) in (0..=rings).flat_map(|ring| (0..=segments).map(move |segment| (ring, segment))) {
        let uv = Vec2::new(segment as f32 / segments as f32, ring as f32 / rings as f32);
        // The seam is at the back. Both of its sides take the same angle, so that it has no crack.
        let (round, down) = (Vec2::from_angle(uv.x.fract() * TAU), Vec2::from_angle(uv.y * PI));
        let width = down.y.max(0.0);
        let normal = Vec3::new(-round.y * width, down.x, round.x * width);
        let (here, below) = (vertices.len() as u32, vertices.len() as u32 + segments + 1);
        vertices.push(Vertex { position: normal, normal, uv, color: [255; 4] });
        if segment < segments && ring > 0 && ring < rings {
            indices.extend([here, here + 1, below]);
        }
        if segment < segments && ring + 1 < rings {
            indices.extend([here + 1, below + 1, below]);
        }
    }
    (vertices, indices)
}

fn circle(segments: u32, filled: bool) -> (Vec<Vertex>, Vec<u32>) {
    let vertex = |at: Vec2| Vertex { position: at.extend(0.0), normal: Vec3::NEG_Z, uv: Vec2::ZERO, color: [255; 4] };
    let rim = (0..segments).map(|corner| Vec2::from_angle(corner as f32 / segments as f32 * TAU));
    let vertices = rim.chain(filled.then_some(Vec2::ZERO)).map(vertex).collect();
    let triangle = |corner: u32| [(corner + 1) % segments, corner, if filled { segments } else { corner }];
    (vertices, (0..segments).flat_map(triangle).collect())
}

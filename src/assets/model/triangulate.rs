//! Polygons into triangles.

use earcut::Earcut;
use glam::Vec3;

use super::{limits, normals};
use crate::assets::{AssetError, Loading};

/// Keeps its buffers from one polygon to the next.
#[derive(Default)]
pub struct Triangulator {
    points: Vec<Vec3>,
    corners: Vec<u32>,
    earcut: Earcut<f64>,
}

impl Triangulator {
    /// Three corner numbers for each triangle, wound as the outline is.
    pub fn cut(&mut self, outline: impl Iterator<Item = Vec3>, loading: &Loading) -> Result<&[u32], AssetError> {
        let Self { points, corners, earcut } = self;
        points.clear();
        points.extend(outline);
        corners.clear();
        let normal = normals::of_polygon(points.iter().copied());
        let turns_back = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - b).dot(normal) < 0.0;

        if is_convex(points, turns_back) {
            corners.extend((2..points.len() as u32).flat_map(|corner| [0, corner - 1, corner]));
        } else {
            limits::CONCAVE_CORNERS.allow(points.len())?;
            loading.advance(0.0)?;
            // Dropping an axis is exact, so points that coincide or line up still do.
            let axis = normal.abs().max_position();
            let flat = points.iter().map(|point| [1, 2].map(|step| f64::from(point[(axis + step) % 3])));
            earcut.earcut(flat, &[], corners);
            for triangle in corners.as_chunks_mut::<3>().0 {
                if turns_back(triangle.map(|corner| points[corner as usize])) {
                    triangle.swap(1, 2);
                }
            }
        }
        Ok(corners)
    }
}

fn is_convex(points: &[Vec3], turns_back: impl Fn([Vec3; 3]) -> bool) -> bool {
    let Some(&[mut before, mut here]) = points.last_chunk() else { return true };
    // A corner that is stated twice can hide a dent from its neighbours, but not from the fan.
    points.iter().all(|&next| {
        let dented = turns_back([before, here, next]) || turns_back([points[0], here, next]);
        (before, here) = (here, next);
        !dented
    })
}

//! Normals for the corners that have none.

use glam::{DVec3, Vec3};

use super::polygons::{ABSENT, Polygons, faces};

/// Faces meet in a hard edge from 65 degrees on: a cube stays sharp, and a six-sided pipe looks round.
const COS_CREASE: f32 = 0.4226;

/// The faces round one position that share a normal.
struct Group {
    /// The first face's normal. These lie a crease apart, so a position has only a handful of groups.
    seed: Vec3,
    /// Another group of the same position.
    next: u32,
}

/// The normal of a polygon that may be concave or a little bent; zero if it has no area.
pub fn of_polygon(mut outline: impl Iterator<Item = Vec3>) -> Vec3 {
    let origin = outline.next().unwrap_or_default().as_dvec3();
    let spokes = outline.map(|point| point.as_dvec3() - origin);
    let (sum, _) = spokes.fold((DVec3::ZERO, DVec3::ZERO), |(sum, last), spoke| (sum + last.cross(spoke), spoke));
    sum.normalize_or_zero().as_vec3()
}

/// Leaves every corner of every face with a normal.
pub fn complete(polygons: &mut Polygons) {
    let Polygons { positions, normals, corner_positions, corner_normals, sides, .. } = polygons;
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    let stated = normals.len();
    let all_usable = !normals.contains(&Vec3::ZERO);
    let mut groups: Vec<Group> = Vec::new();
    let mut newest_group = Vec::new();

    for face in faces(sides).filter(|face| face.len() >= 3) {
        let point = |turn: usize| positions[corner_positions[face.start + turn % face.len()] as usize];
        let mut face_normal = None;
        for (turn, corner) in face.clone().enumerate() {
            let index = corner_normals.get(corner, corner_positions) as usize;
            if index < stated && (all_usable || normals[index] != Vec3::ZERO) {
                continue;
            }
            let normal = *face_normal.get_or_insert_with(|| of_polygon((0..face.len()).map(point)));
            newest_group.resize(positions.len(), ABSENT);
            let newest = &mut newest_group[corner_positions[corner] as usize];
            let mut group = *newest;
            while let Some(&Group { seed, next }) = groups.get(group as usize)
                && normal != Vec3::ZERO
                && seed.dot(normal) < COS_CREASE
            {
                group = next;
            }
            if group == ABSENT {
                group = groups.len() as u32;
                groups.push(Group { seed: normal, next: std::mem::replace(newest, group) });
                normals.push(Vec3::ZERO);
            }
            // Weighting by angle makes the result independent of how a surface was cut into faces.
            let [before, after] = [turn + face.len() - 1, turn + 1].map(point);
            let cosine = (before - point(turn)).normalize_or_zero().dot((after - point(turn)).normalize_or_zero());
            normals[stated + group as usize] += normal * cosine.clamp(-1.0, 0.999_999).acos();
            corner_normals.set(corner, stated as u32 + group, corner_positions);
        }
    }
}

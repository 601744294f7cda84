//! Wavefront OBJ files.
//!
//! They are parsed here because the crates give wrong results: `tobj` lends a face with no normals those of the face
//! before it, and `mesh-loader` cuts concave faces into fans.

mod materials;
mod words;

use foldhash::HashMap;
use glam::{Vec2, Vec3, Vec4};
use words::{Words, ends_word};

use super::contents::{Contents, Convention, GEOMETRY_SHARE};
use super::limits::{self, Tally};
use super::look::Look;
use super::polygons::{ABSENT, Polygons};
use super::search::Search;
use super::text;
use crate::assets::{AssetError, Loading};
use crate::scene::Color;

/// How many bytes are read between two reports of progress.
const STRIDE: usize = 1 << 20;

pub fn read(bytes: &[u8], search: &mut Search, loading: &Loading) -> Result<Contents, AssetError> {
    let bytes = text::without_bom(bytes);
    let mut contents = Contents::new(Convention::RightHanded, Look::plain());
    let mut geometry = Geometry::default();
    let mut libraries = Vec::new();
    let mut looks = HashMap::default();

    let mut words = Words::new(&bytes);
    let mut next_report = 0;
    while let Some(keyword) = words.keyword() {
        let done = bytes.len() - words.rest.len();
        if done >= next_report {
            loading.advance(GEOMETRY_SHARE * done as f32 / bytes.len() as f32)?;
            next_report = done + STRIDE;
        }
        let polygons = &mut geometry.polygons;
        match keyword {
            b"v" => geometry.position(&mut words)?,
            b"f" => geometry.face(&mut words)?,
            b"vt" => {
                let mut uv = [0.0; 2];
                words.numbers(1, &mut uv)?;
                polygons.uvs.push(Vec2::new(uv[0], 1.0 - uv[1]));
                limits::VERTICES.allow(polygons.uvs.len())?;
            }
            b"vn" => {
                let mut normal = [0.0; 3];
                words.numbers(3, &mut normal)?;
                polygons.normals.push(normal.into());
                limits::VERTICES.allow(polygons.normals.len())?;
            }
            b"usemtl" => {
                let name = text::name(words.remainder());
                if !looks.contains_key(&name) {
                    looks.insert(name.clone(), contents.add_look(Look::plain())?);
                }
                polygons.looks.pop_if(|(face, _)| *face == polygons.sides.len());
                polygons.looks.push((polygons.sides.len(), looks[&name]));
            }
            b"mtllib" => {
                let names = text::name(words.remainder());
                if !names.is_empty() && !libraries.contains(&names) {
                    libraries.push(names);
                    limits::FILES.allow(libraries.len())?;
                }
            }
            _ => {}
        }
        if !matches!(words.rest, [b'\n' | b'\r', ..]) {
            words.remainder();
        }
    }

    geometry.finish_colors();
    contents.meshes.push(geometry.polygons.into_mesh(loading)?);
    contents.nodes[0].meshes.push(0);
    materials::define(&looks, &libraries, &mut contents, search, loading)?;
    Ok(contents)
}

#[derive(Default)]
struct Geometry {
    polygons: Polygons,
    /// By position, in the file's own scale.
    colors: Vec<Option<Vec3>>,
    tally: Tally,
}

impl Geometry {
    /// `x y z`, then a weight that only curves use, or a colour.
    fn position(&mut self, words: &mut Words) -> Result<(), AssetError> {
        let mut numbers = [0.0; 6];
        let count = words.numbers(3, &mut numbers)?;
        let position = Vec3::from_slice(&numbers);
        if !position.is_finite() {
            return Err(words.error("a vertex's position is infinite or not a number"));
        }
        if count == numbers.len() {
            self.colors.resize(self.polygons.positions.len(), None);
            self.colors.push(Some(Vec3::from_slice(&numbers[3..])));
        }
        self.polygons.positions.push(position);
        self.tally.add(1, 0)
    }

    fn finish_colors(&mut self) {
        // Scanners write bytes where other tools write fractions.
        let in_bytes = self.colors.iter().flatten().any(|color| color.max_element() >= 2.0);
        let full = if in_bytes { 255.0 } else { 1.0 };
        let units = self.colors.iter().map(|color| color.map_or(Vec4::ONE, |color| (color / full).extend(1.0)));
        self.polygons.colors = units.map(|unit| Color::from_unit(unit).0).collect();
    }

    fn face(&mut self, words: &mut Words) -> Result<(), AssetError> {
        let Polygons { positions, uvs, normals, corner_positions, corner_uvs, corner_normals, sides, .. } =
            &mut self.polygons;
        let start = corner_positions.len();
        while words.has_more() {
            let Some(([position, uv, normal], rest)) = corner(words.rest) else {
                return Err(words.expected("a corner such as 1, 1/2, 1//3 or 1/2/3"));
            };
            let resolve = |number: Option<i64>, of: &str, count: usize| match number {
                Some(number @ 1..) if number <= count as i64 => Ok(number as u32 - 1),
                Some(number @ ..=-1) if -number <= count as i64 => Ok((count as i64 + number) as u32),
                // Exporters that are told to leave an attribute out may still write its indices.
                Some(number) if count > 0 || of == "vertex" => {
                    Err(words.error(format_args!("there is no {of} {number}; the file has {count} so far")))
                }
                _ => Ok(ABSENT),
            };
            let corner = corner_positions.len();
            corner_positions.push(resolve(position, "vertex", positions.len())?);
            corner_uvs.set(corner, resolve(uv, "texture coordinate", uvs.len())?, corner_positions);
            corner_normals.set(corner, resolve(normal, "normal", normals.len())?, corner_positions);
            words.rest = rest;
            limits::TRIANGLES.allow(corner - start)?;
        }
        let count = corner_positions.len() - start;
        if count < 3 && words.rest.is_empty() {
            return Err(words.error("the file is cut off"));
        }
        sides.push(count as u32);
        self.tally.add(0, count.max(3) - 2)
    }
}

/// Takes `position/uv/normal` from the front. The first is always there.
#[inline]
fn corner(text: &[u8]) -> Option<([Option<i64>; 3], &[u8])> {
    let (position, mut rest) = signed(text)?;
    let mut numbers = [Some(position), None, None];
    for number in &mut numbers[1..] {
        let [b'/', tail @ ..] = rest else { break };
        (*number, rest) = signed(tail).map_or((None, tail), |(number, tail)| (Some(number), tail));
    }
    ends_word(rest).then_some((numbers, rest))
}

#[inline]
fn signed(text: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
    text::integer(digits).map(|(number, rest)| (sign * i64::from(number), rest))
}

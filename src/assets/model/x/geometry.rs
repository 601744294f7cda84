//! The `Mesh` object of a `.x` file, and the objects inside it.

use glam::{Vec2, Vec3, Vec4};

use super::declaration::Declaration;
use super::frames::Parser;
use super::tokens::Tokens;
use crate::assets::AssetError;
use crate::assets::model::limits;
use crate::assets::model::mesh::Mesh;
use crate::assets::model::polygons::{Polygons, faces};
use crate::scene::Color;

/// How many items are read between two reports of progress.
const STRIDE: usize = 1 << 14;

impl<'a, T: Tokens<'a>> Parser<'_, T> {
    pub fn mesh(&mut self) -> Result<Mesh, AssetError> {
        let mut polygons = Polygons { positions: self.vectors("vertices", Vec3::from)?, ..Polygons::default() };
        self.faces(&mut polygons)?;
        let mut declaration = None;
        while let Some((template, _)) = self.next_child()? {
            match &template[..] {
                b"" => continue,
                b"meshmateriallist" => {
                    self.material_list(&mut polygons)?;
                    continue;
                }
                b"meshnormals" => self.normals(&mut polygons)?,
                b"meshtexturecoords" if polygons.uvs.is_empty() => {
                    polygons.uvs = self.vectors("texture coordinates", Vec2::from)?;
                }
                b"meshvertexcolors" if polygons.colors.is_empty() => self.colors(&mut polygons)?,
                b"decldata" => declaration = Some(Declaration::read(&mut self.tokens, polygons.positions.len())?),
                _ => {}
            }
            self.tokens.skip()?;
        }
        if let Some(declaration) = declaration {
            declaration.fill_gaps(&mut polygons);
        }
        // As with materials, an alpha of zero throughout was never set.
        if polygons.colors.iter().all(|color| color[3] == 0) {
            polygons.colors.iter_mut().for_each(|color| color[3] = 255);
        }
        let mesh = polygons.into_mesh(self.loading)?;
        self.tally.add(mesh.vertices.len(), 0)?;
        Ok(mesh)
    }

    fn vectors<V, const N: usize>(&mut self, of: &str, vector: impl Fn([f32; N]) -> V) -> Result<Vec<V>, AssetError> {
        let count = self.tokens.count(of, N)?;
        limits::VERTICES.allow(count)?;
        let mut vectors = Vec::with_capacity(count);
        for item in 0..count {
            self.advance_at(item)?;
            vectors.push(vector(self.tokens.floats()?));
        }
        Ok(vectors)
    }

    #[inline]
    fn advance_at(&self, item: usize) -> Result<(), AssetError> {
        if item.is_multiple_of(STRIDE) { self.advance() } else { Ok(()) }
    }

    fn faces(&mut self, polygons: &mut Polygons) -> Result<(), AssetError> {
        let count = self.tokens.count("faces", 1)?;
        limits::TRIANGLES.allow(count)?;
        polygons.sides.reserve(count);
        polygons.corner_positions.reserve(count * 3);
        for face in 0..count {
            self.advance_at(face)?;
            let sides = self.tokens.count("corners", 1)?;
            self.tally.add(0, sides.saturating_sub(2))?;
            polygons.sides.push(sides as u32);
            for _ in 0..sides {
                polygons.corner_positions.push(self.tokens.index("vertex", polygons.positions.len())?);
            }
        }
        Ok(())
    }

    fn normals(&mut self, polygons: &mut Polygons) -> Result<(), AssetError> {
        polygons.normals = self.vectors("normals", Vec3::from)?;
        let (count, expected) = (self.tokens.integer()? as usize, polygons.sides.len());
        if count != expected && count != 0 {
            return Err(self.tokens.error(format_args!("the normals are for {count} faces; the mesh has {expected}")));
        }
        for (number, face) in faces(&polygons.sides).enumerate().take(count) {
            self.advance_at(number)?;
            if self.tokens.integer()? as usize != face.len() {
                return Err(self.tokens.error(format_args!("face {number} needs {} normals", face.len())));
            }
            for corner in face {
                let normal = self.tokens.index("normal", polygons.normals.len())?;
                polygons.corner_normals.set(corner, normal, &polygons.corner_positions);
            }
        }
        Ok(())
    }

    fn colors(&mut self, polygons: &mut Polygons) -> Result<(), AssetError> {
        for item in 0..self.tokens.count("vertex colours", 5)? {
            self.advance_at(item)?;
            let vertex = self.tokens.index("vertex", polygons.positions.len())?;
            polygons.colors.resize(polygons.positions.len(), [255; 4]);
            polygons.colors[vertex as usize] = Color::from_unit(Vec4::from(self.tokens.floats()?)).0;
        }
        Ok(())
    }

    fn material_list(&mut self, polygons: &mut Polygons) -> Result<(), AssetError> {
        let _material_count = self.tokens.integer()?;
        // The list may stop short, and its last material then goes on.
        polygons.looks.clear();
        for face in 0..self.tokens.count("face materials", 1)? {
            self.advance_at(face)?;
            let slot = self.tokens.integer()? as usize;
            if face < polygons.sides.len() && polygons.looks.last().is_none_or(|&(_, last)| last != slot) {
                polygons.looks.push((face, slot));
            }
        }
        let mut looks = Vec::new();
        while let Some((template, name)) = self.next_child()? {
            match &template[..] {
                b"material" => looks.push(self.material(name)?),
                b"" => looks.push(self.material_named(name)?),
                _ => self.tokens.skip()?,
            }
            limits::OBJECTS.allow(looks.len())?;
        }
        if !looks.is_empty() && polygons.looks.iter().any(|&(_, slot)| slot >= looks.len()) {
            self.contents.fault("some faces name a material past the end of their mesh's list".into());
        }
        polygons.looks.iter_mut().for_each(|(_, slot)| *slot = looks.get(*slot).copied().unwrap_or(0));
        Ok(())
    }
}

//! `DeclData`: vertex attributes laid out as a Direct3D 9 vertex declaration says.

use glam::{Vec2, Vec3, Vec4};

use super::tokens::Tokens;
use crate::assets::AssetError;
use crate::assets::model::polygons::Polygons;
use crate::scene::Color;

/// The 32-bit words that each `D3DDECLTYPE` takes.
const WORDS_OF_TYPE: [usize; 18] = [1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0];
const FLOAT2: u32 = 1;
const FLOAT3: u32 = 2;
const FLOAT4: u32 = 3;
const D3DCOLOR: u32 = 4;

// `D3DDECLUSAGE`
const NORMAL: u32 = 3;
const TEXCOORD: u32 = 5;
const COLOR: u32 = 10;

#[derive(Default)]
pub struct Declaration {
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<[u8; 4]>,
}

impl Declaration {
    pub fn read<'a>(tokens: &mut impl Tokens<'a>, vertices: usize) -> Result<Self, AssetError> {
        // Where in a vertex the attributes that are shown lie.
        let (mut normal, mut uv, mut color, mut stride) = (None, None, None, 0);
        for _ in 0..tokens.count("vertex elements", 4)? {
            let [kind, _method, usage, set] =
                [tokens.integer()?, tokens.integer()?, tokens.integer()?, tokens.integer()?];
            match (usage, set, kind) {
                (NORMAL, 0, FLOAT3 | FLOAT4) => normal = Some(stride),
                (TEXCOORD, 0, FLOAT2..=FLOAT4) => uv = Some(stride),
                (COLOR, 0, FLOAT3..=D3DCOLOR) => color = Some((kind, stride)),
                _ => {}
            }
            let unknown = || tokens.error(format_args!("{kind} is not a type of vertex element"));
            stride += WORDS_OF_TYPE.get(kind as usize).ok_or_else(unknown)?;
        }

        let mut declaration = Self::default();
        let count = tokens.count("words of vertex data", 1)?;
        if (normal, uv, color) == (None, None, None) {
            return Ok(declaration);
        }
        if count / stride < vertices {
            return Err(tokens.error(format_args!("DeclData has too few words for {vertices} vertices")));
        }
        let mut words = Vec::new();
        for _ in 0..vertices {
            words.clear();
            for _ in 0..stride {
                words.push(tokens.integer()?);
            }
            let floats: &[f32] = bytemuck::cast_slice(&words);
            declaration.normals.extend(normal.map(|at| Vec3::from_slice(&floats[at..])));
            declaration.uvs.extend(uv.map(|at| Vec2::from_slice(&floats[at..])));
            declaration.colors.extend(color.map(|(kind, at)| match kind {
                FLOAT3 => Color::from_unit(Vec3::from_slice(&floats[at..]).extend(1.0)).0,
                FLOAT4 => Color::from_unit(Vec4::from_slice(&floats[at..])).0,
                _ => words[at].rotate_left(8).to_be_bytes(),
            }));
        }
        Ok(declaration)
    }

    /// Supplies what the mesh's other objects left out.
    pub fn fill_gaps(self, polygons: &mut Polygons) {
        if polygons.normals.is_empty() {
            polygons.normals = self.normals;
        }
        if polygons.uvs.is_empty() {
            polygons.uvs = self.uvs;
        }
        if polygons.colors.is_empty() {
            polygons.colors = self.colors;
        }
    }
}

//! The objects of a `.x` file: frames, materials, and references to them by name.

use foldhash::{HashMap, HashSet};
use glam::{Mat4, Vec4};

use super::tokens::{Child, Token, Tokens};
use crate::assets::model::contents::{Contents, Convention, GEOMETRY_SHARE, Node};
use crate::assets::model::limits::{self, Tally};
use crate::assets::model::look::Look;
use crate::assets::model::text;
use crate::assets::{AssetError, Loading};

type Name = Vec<u8>;

/// What a frame can hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Member {
    Mesh(usize),
    Frame(usize),
}

pub struct Parser<'l, T> {
    pub tokens: T,
    pub contents: Contents,
    pub loading: &'l Loading,
    pub tally: Tally,
    length: usize,
    meshes: HashMap<Name, usize>,
    frames: HashMap<Name, usize>,
    materials: HashMap<Name, usize>,
    textures: HashMap<Name, usize>,
    /// The frame that each reference is in, its name, and the mesh that had that name at the time.
    references: Vec<(usize, Name, Option<usize>)>,
    /// Looks that stand in for a material that is defined further down.
    awaited_materials: Vec<(usize, Name)>,
}

impl<'a, 'l, T: Tokens<'a>> Parser<'l, T> {
    pub fn read(tokens: T, loading: &'l Loading) -> Result<Contents, AssetError> {
        let mut parser = Self {
            length: tokens.bytes_left(),
            tokens,
            contents: Contents::new(Convention::Direct3D, Look::plain()),
            loading,
            tally: Tally::default(),
            meshes: HashMap::default(),
            frames: HashMap::default(),
            materials: HashMap::default(),
            textures: HashMap::default(),
            references: Vec::new(),
            awaited_materials: Vec::new(),
        };
        parser.objects()?;
        parser.resolve_references();
        Ok(parser.contents)
    }

    pub fn advance(&self) -> Result<(), AssetError> {
        self.loading.advance(GEOMETRY_SHARE * (1.0 - self.tokens.bytes_left() as f32 / self.length as f32))
    }

    /// The next child of the object being read, with its template in lower case; a reference has an empty one.
    pub fn next_child(&mut self) -> Result<Option<(Name, Name)>, AssetError> {
        match self.tokens.child()? {
            Child::Object { template, name } => Ok(Some((template.to_ascii_lowercase(), name))),
            Child::Reference(name) => Ok(Some((Name::new(), name))),
            Child::Close => Ok(None),
            Child::End => Err(self.tokens.cut_off()),
        }
    }

    fn objects(&mut self) -> Result<(), AssetError> {
        let mut open_frames = Vec::new();
        loop {
            self.advance()?;
            limits::DEPTH.allow(open_frames.len())?;
            let Contents { nodes, meshes, .. } = &self.contents;
            limits::OBJECTS.allow(nodes.len() + meshes.len() + self.references.len())?;
            let frame = open_frames.last().copied().unwrap_or(0);
            match self.tokens.child()? {
                Child::Object { template, name } => match &template.to_ascii_lowercase()[..] {
                    b"frame" => {
                        let child = self.contents.nodes.len();
                        self.contents.nodes.push(Node::default());
                        self.contents.nodes[frame].children.push(child);
                        self.frames.insert(name, child);
                        open_frames.push(child);
                    }
                    b"frametransformmatrix" if frame != 0 => {
                        // Rows for row vectors lie in memory as columns for column vectors do.
                        self.contents.nodes[frame].parent_from_local = Mat4::from_cols_array(&self.tokens.floats()?);
                        self.tokens.skip()?;
                    }
                    b"mesh" => {
                        let mesh = self.mesh()?;
                        self.meshes.insert(name, self.contents.meshes.len());
                        self.contents.nodes[frame].meshes.push(self.contents.meshes.len());
                        self.contents.meshes.push(mesh);
                    }
                    b"material" => _ = self.material(name)?,
                    b"texturefilename" => _ = self.texture(name)?,
                    _ => self.tokens.skip()?,
                },
                Child::Reference(name) if frame != 0 && !name.is_empty() => {
                    let mesh = self.meshes.get(&name).copied();
                    self.references.push((frame, name, mesh));
                }
                Child::Reference(_) => {}
                // Some exporters end a file with one brace too many.
                Child::Close => _ = open_frames.pop(),
                Child::End if open_frames.is_empty() => return Ok(()),
                Child::End => return Err(self.tokens.cut_off()),
            }
        }
    }

    /// Reads a material, and gives its place among the looks.
    pub fn material(&mut self, name: Name) -> Result<usize, AssetError> {
        let diffuse = Vec4::from(self.tokens.floats()?);
        let _power_specular_and_emissive: [f32; 7] = self.tokens.floats()?;
        let mut texture = None;
        while let Some((template, name)) = self.next_child()? {
            // The first texture is the diffuse one.
            match &template[..] {
                b"texturefilename" if texture.is_none() => texture = self.texture(name)?,
                b"" => texture = texture.or(self.textures.get(&name).copied()),
                _ => self.tokens.skip()?,
            }
        }
        let look = self.contents.add_look(Look::classic(diffuse, texture))?;
        self.materials.insert(name, look);
        Ok(look)
    }

    pub fn material_named(&mut self, name: Name) -> Result<usize, AssetError> {
        if let Some(&look) = self.materials.get(&name) {
            return Ok(look);
        }
        let look = self.contents.add_look(Look::plain())?;
        self.awaited_materials.push((look, name));
        Ok(look)
    }

    fn texture(&mut self, name: Name) -> Result<Option<usize>, AssetError> {
        let file = match self.tokens.token()? {
            Token::String(file) | Token::Word(file) => text::name(file),
            Token::Close => return Ok(None),
            Token::Open => return Err(self.tokens.error("expected the name of a texture")),
            Token::End => return Err(self.tokens.cut_off()),
        };
        self.tokens.skip()?;
        let file = file.trim_end_matches('\0').trim();
        let texture = (!file.is_empty()).then(|| self.contents.textures.file(file, None));
        self.textures.extend(texture.map(|texture| (name, texture)));
        limits::OBJECTS.allow(self.textures.len().max(texture.unwrap_or(0)))?;
        Ok(texture)
    }

    fn resolve_references(&mut self) {
        let contents = &mut self.contents;
        for (look, name) in &self.awaited_materials {
            match self.materials.get(name) {
                Some(&material) => contents.looks[*look] = contents.looks[material].clone(),
                None => contents.undefined_material(name),
            }
        }
        let mut referenced = HashSet::default();
        for (frame, name, earlier_mesh) in &self.references {
            // A frame often has the name of the mesh that it shows.
            if let Some(mesh) = earlier_mesh.or(self.meshes.get(name).copied()) {
                contents.nodes[*frame].meshes.push(mesh);
                referenced.insert(Member::Mesh(mesh));
            } else if let Some(&child) = self.frames.get(name) {
                contents.nodes[*frame].children.push(child);
                referenced.insert(Member::Frame(child));
            } else {
                contents.fault(format!("mesh or frame {} is not defined", text::quote(name)));
            }
        }
        // What is defined at the top only to be referred to is not shown there as well.
        contents.nodes[0].meshes.retain(|&mesh| !referenced.contains(&Member::Mesh(mesh)));
        contents.nodes[0].children.retain(|&frame| !referenced.contains(&Member::Frame(frame)));
    }
}

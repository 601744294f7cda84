//! What every reader makes of a file, and how that is flattened into a [`Model`].

use foldhash::HashMap;
use glam::{Mat4, Vec3};

use super::limits::{self, Tally};
use super::look::Look;
use super::mesh::{Mesh, mirrors};
use super::search::Search;
use super::textures::{self, Textures};
use super::{Coverage, Material, Model, Part};
use crate::assets::{AssetError, Loading};

/// The part of the progress that reading geometry takes; textures take the rest.
pub const GEOMETRY_SHARE: f32 = 0.8;
const MOST_FAULTS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Convention {
    /// Left-handed. Direct3D does not turn the faces of a mirrored mesh, so some exporters do it in advance.
    Direct3D,
    RightHanded,
}

#[derive(Default)]
pub struct Node {
    pub parent_from_local: Mat4,
    pub meshes: Vec<usize>,
    /// A node may be the child of several, and is then shown under each.
    pub children: Vec<usize>,
}

/// Readers see to it that every index is in range.
pub struct Contents {
    pub convention: Convention,
    /// The first is the root.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    /// The first is for faces that name no material.
    pub looks: Vec<Look>,
    pub textures: Textures,
    pub faults: Vec<String>,
    oversights: Vec<String>,
}

impl Contents {
    pub fn new(convention: Convention, plain: Look) -> Self {
        let (nodes, looks) = (vec![Node::default()], vec![plain]);
        Self {
            convention,
            nodes,
            meshes: Vec::new(),
            looks,
            textures: Textures::default(),
            faults: Vec::new(),
            oversights: Vec::new(),
        }
    }

    pub fn add_look(&mut self, look: Look) -> Result<usize, AssetError> {
        limits::OBJECTS.allow(self.looks.len())?;
        self.looks.push(look);
        Ok(self.looks.len() - 1)
    }

    /// Notes what is wrong but does not stop the model from showing.
    pub fn fault(&mut self, fault: String) {
        note(&mut self.faults, fault);
    }

    pub fn undefined_material(&mut self, name: impl AsRef<[u8]>) {
        note(&mut self.oversights, format!("material {} is not defined", super::text::quote(name)));
    }

    pub fn into_model(mut self, search: &mut Search, loading: &Loading) -> Result<Model, AssetError> {
        self.refuse_cycles()?;
        let placements = self.placements()?;
        if placements.is_empty() {
            return Err(AssetError::damaged("the model has no triangles"));
        }
        let mut uses = vec![0_usize; self.meshes.len()];
        let mut always_mirrored = vec![true; self.meshes.len()];
        for &(mesh, model_from_mesh) in &placements {
            uses[mesh] += 1;
            always_mirrored[mesh] &= mirrors(model_from_mesh);
        }
        if self.convention == Convention::Direct3D {
            let meshes = self.meshes.iter_mut().zip(always_mirrored);
            meshes.filter(|&(_, mirrored)| mirrored).for_each(|(mesh, _)| mesh.turn_outside_out());
        }

        let shown = self.meshes.iter().zip(&uses).filter(|&(_, &uses)| uses > 0).flat_map(|(mesh, _)| &mesh.runs);
        let wanted = shown.filter_map(|run| self.looks[run.look].texture);
        let skins = textures::load(&self.textures, wanted, &mut self.faults, search, loading)?;

        let mut vertices = Vec::new();
        let mut batches = Batches::default();
        for (index, model_from_mesh) in placements {
            loading.advance(GEOMETRY_SHARE)?;
            uses[index] -= 1;
            let stored = &mut self.meshes[index];
            let mut mesh = if uses[index] == 0 { std::mem::take(stored) } else { stored.clone() };
            mesh.transform(model_from_mesh)?;
            let is_faded = |vertex: &super::Vertex| vertex.color[3] < 255;
            let any_faded = mesh.vertices.iter().any(is_faded);
            for mut run in mesh.runs {
                let look = &self.looks[run.look];
                let faded = any_faded && run.indices.iter().any(|&index| is_faded(&mesh.vertices[index as usize]));
                if !vertices.is_empty() {
                    run.indices.iter_mut().for_each(|index| *index += vertices.len() as u32);
                }
                batches.add(look.finish(look.texture.and_then(|texture| skins.get(&texture)), faded), run.indices);
            }
            append(&mut vertices, mesh.vertices);
        }

        let (mut indices, mut parts) = (Vec::new(), Vec::new());
        for (material, batch) in batches.all {
            let start = indices.len() as u32;
            append(&mut indices, batch);
            parts.push(Part { indices: start..indices.len() as u32, material });
        }
        loading.advance(1.0)?;
        Ok(Model { faults: self.faults, oversights: self.oversights, ..Model::new(vertices, indices, parts) })
    }

    /// Peels off nodes that have no parent left. Only a cycle survives that.
    fn refuse_cycles(&self) -> Result<(), AssetError> {
        let mut parents = vec![0_usize; self.nodes.len()];
        self.nodes.iter().flat_map(|node| &node.children).for_each(|&child| parents[child] += 1);
        let mut free: Vec<usize> = (0..parents.len()).filter(|&node| parents[node] == 0).collect();
        while let Some(node) = free.pop() {
            for &child in &self.nodes[node].children {
                parents[child] -= 1;
                free.extend((parents[child] == 0).then_some(child));
            }
        }
        if parents.iter().any(|&left| left > 0) {
            return Err(AssetError::damaged("the hierarchy has a cycle: a node or frame contains itself"));
        }
        Ok(())
    }

    /// Every showing of a mesh, in the file's order, with the transform into left-handed model space.
    fn placements(&self) -> Result<Vec<(usize, Mat4)>, AssetError> {
        let z = if self.convention == Convention::RightHanded { -1.0 } else { 1.0 };
        let mut pending = vec![(0, Mat4::from_scale(Vec3::new(1.0, 1.0, z)), 0)];
        let (mut placements, mut visits, mut tally) = (Vec::new(), 0, Tally::default());
        while let Some((node, model_from_parent, depth)) = pending.pop() {
            let Node { parent_from_local, meshes, children } = &self.nodes[node];
            visits += meshes.len() + children.len();
            limits::OBJECTS.allow(visits)?;
            limits::DEPTH.allow(depth)?;
            let model_from_local = model_from_parent * *parent_from_local;
            for &index in meshes.iter().filter(|&&index| !self.meshes[index].runs.is_empty()) {
                tally.add(self.meshes[index].vertices.len(), self.meshes[index].triangle_count())?;
                placements.push((index, model_from_local));
            }
            pending.extend(children.iter().rev().map(|&child| (child, model_from_local, depth + 1)));
        }
        Ok(placements)
    }
}

/// Triangles by material. The depth test sorts solid ones, but translucent ones must keep their order.
#[derive(Default)]
struct Batches {
    all: Vec<(Material, Vec<u32>)>,
    /// The latest batch of each material.
    latest: HashMap<MaterialKey, usize>,
    latest_translucent: Option<usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct MaterialKey {
    color: [u8; 4],
    picture: Option<crate::assets::AssetId>,
    cutoff_bits: Option<u32>,
    choices: [u8; 6],
}

impl Batches {
    fn add(&mut self, material: Material, indices: Vec<u32>) {
        let Material { color, ref picture, filter, address: [across, down], coverage, two_sided, unlit } = material;
        let translucent = coverage == Coverage::Translucent;
        let key = MaterialKey {
            color: color.0,
            picture: picture.as_ref().map(|picture| picture.id()),
            cutoff_bits: if let Coverage::Cutout(cutoff) = coverage { Some(cutoff.to_bits()) } else { None },
            choices: [filter as u8, across as u8, down as u8, translucent.into(), two_sided.into(), unlit.into()],
        };
        match self.latest.get(&key) {
            Some(&batch) if !translucent || self.latest_translucent == Some(batch) => self.all[batch].1.extend(indices),
            _ => {
                self.latest.insert(key, self.all.len());
                self.latest_translucent = translucent.then_some(self.all.len()).or(self.latest_translucent);
                self.all.push((material, indices));
            }
        }
    }
}

/// Copies nothing for the first piece, which in the largest models is often the only one.
fn append<T>(whole: &mut Vec<T>, piece: Vec<T>) {
    if whole.is_empty() { *whole = piece } else { whole.extend(piece) }
}

fn note(list: &mut Vec<String>, text: String) {
    if list.len() < MOST_FAULTS && !list.contains(&text) {
        list.push(text);
    }
}

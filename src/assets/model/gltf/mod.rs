//! glTF 2 files, as JSON or as GLB.

mod accessor;
mod document;
mod material;
mod primitive;

use std::ops::Range;

use document::Document;
use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index};
use material::{Mapping, Materials};
use primitive::Primitives;

use super::contents::{Contents, Convention, GEOMETRY_SHARE, Node};
use super::limits;
use super::look::Look;
use super::search::Search;
use crate::assets::{AssetError, Loading};

pub fn read(bytes: &[u8], search: &mut Search, loading: &Loading) -> Result<Contents, AssetError> {
    let document = Document::open(bytes, search, loading)?;
    let root = &document.root;
    limits::OBJECTS.allow(root.nodes.len())?;
    let mut contents = Contents::new(Convention::RightHanded, Look::default());

    // Our node 0 is the root, so the file's come one later.
    let nodes = |indices: &[Index<json::Node>]| -> Result<Vec<usize>, AssetError> {
        indices.iter().map(|&index| document.get("node", index).map(|_| index.value() + 1)).collect()
    };
    for node in &root.nodes {
        let children = nodes(node.children.as_deref().unwrap_or_default())?;
        contents.nodes.push(Node { parent_from_local: transform(node), meshes: Vec::new(), children });
    }
    contents.nodes[0].children = match root.scene.or((!root.scenes.is_empty()).then(|| Index::new(0))) {
        Some(scene) => nodes(&document.get("scene", scene)?.nodes)?,
        None => orphans(&contents.nodes),
    };

    // Each mesh is read for the first node that shows it.
    let mut meshes = Meshes { ranges: vec![None; root.meshes.len()], ..Meshes::default() };
    let (mut pending, mut seen, mut placed) = (vec![0], vec![false; contents.nodes.len()], 0);
    while let Some(node) = pending.pop() {
        let unseen = contents.nodes[node].children.iter().filter(|&&child| !std::mem::replace(&mut seen[child], true));
        pending.extend(unseen);
        if let Some(mesh) = node.checked_sub(1).and_then(|node| root.nodes[node].mesh) {
            let range = meshes.read(&document, mesh, &mut contents, loading)?;
            placed += range.len();
            limits::OBJECTS.allow(placed)?;
            contents.nodes[node].meshes.extend(range);
        }
    }
    // A file with no nodes is a library of meshes.
    for mesh in (0..root.meshes.len()).filter(|_| root.nodes.is_empty()) {
        let range = meshes.read(&document, Index::new(mesh as u32), &mut contents, loading)?;
        contents.nodes[0].meshes.extend(range);
    }
    Ok(contents)
}

#[derive(Default)]
struct Meshes {
    /// Where the primitives of each of the file's meshes lie among ours.
    ranges: Vec<Option<Range<usize>>>,
    done: usize,
    materials: Materials,
    primitives: Primitives,
}

impl Meshes {
    fn read(
        &mut self,
        document: &Document,
        index: Index<json::Mesh>,
        contents: &mut Contents,
        loading: &Loading,
    ) -> Result<Range<usize>, AssetError> {
        let mesh = document.get("mesh", index)?;
        if let Some(range) = &self.ranges[index.value()] {
            return Ok(range.clone());
        }
        let start = contents.meshes.len();
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            let done = self.done as f32 + number as f32 / mesh.primitives.len() as f32;
            loading.advance(GEOMETRY_SHARE * done / self.ranges.len() as f32)?;
            let mapping = match primitive.material {
                Some(material) => self.materials.mapping(document, material, contents)?,
                None => Mapping::default(),
            };
            let read = self.primitives.read(document, primitive, mapping);
            contents.meshes.push(read.map_err(|error| within(format_args!("mesh {index}"), error))?);
        }
        self.done += 1;
        Ok(self.ranges[index.value()].insert(start..contents.meshes.len()).clone())
    }
}

/// Says which of the file's objects is damaged.
fn within(object: std::fmt::Arguments, error: AssetError) -> AssetError {
    match error {
        AssetError::Damaged(cause) => AssetError::damaged(format!("{object}: {cause}")),
        other => other,
    }
}

fn transform(node: &json::Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    let rotation = node.rotation.map_or(Vec4::W, |rotation| Vec4::from(rotation.0).normalize_or(Vec4::W));
    let translation = node.translation.unwrap_or_default().into();
    Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        translation,
    )
}

/// The file's nodes that have no parent.
fn orphans(nodes: &[Node]) -> Vec<usize> {
    let mut has_parent = vec![false; nodes.len()];
    nodes.iter().flat_map(|node| &node.children).for_each(|&child| has_parent[child] = true);
    (1..nodes.len()).filter(|&node| !has_parent[node]).collect()
}

use std::ops::Range;
use std::sync::{Arc, Weak};

use foldhash::HashMap;
use rayon::prelude::*;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::{Gpu, RenderError};
use crate::assets::{AssetId, Model};

/// Indices, and each part's run of them.
pub(super) struct Indices {
    pub buffer: wgpu::Buffer,
    pub parts: Vec<Range<u32>>,
}

pub(super) struct Mesh {
    model: Weak<Model>,
    pub vertices: wgpu::Buffer,
    pub triangles: Indices,
    /// Made when it is first drawn as lines.
    pub edges: Option<Indices>,
}

/// Models on the GPU, each once however many nodes show it.
#[derive(Default)]
pub(super) struct Meshes(HashMap<AssetId, Mesh>);

impl Meshes {
    pub(super) fn get(&self, model: AssetId) -> Option<&Mesh> {
        self.0.get(&model)
    }

    pub(super) fn upload(&mut self, gpu: &Gpu, model: &Arc<Model>, with_edges: bool) -> Result<(), RenderError> {
        if !self.0.contains_key(&model.id()) {
            self.0.retain(|_, mesh| mesh.model.strong_count() > 0);
            let vertices = buffer(gpu, &model.vertices, BufferUsages::VERTEX)?;
            let parts = model.parts.iter().map(|part| part.indices.clone()).collect();
            let triangles = Indices { buffer: buffer(gpu, &model.indices, BufferUsages::INDEX)?, parts };
            self.0.insert(model.id(), Mesh { model: Arc::downgrade(model), vertices, triangles, edges: None });
        }
        if let Some(mesh) = self.0.get_mut(&model.id()).filter(|mesh| with_edges && mesh.edges.is_none()) {
            mesh.edges = Some(edges(gpu, model)?);
        }
        Ok(())
    }
}

/// Each edge once, so that a translucent wireframe is not blended twice. Lines work on every device; a wireframe
/// fill mode does not.
fn edges(gpu: &Gpu, model: &Model) -> Result<Indices, RenderError> {
    let (mut all, mut parts) = (Vec::<[u32; 2]>::new(), Vec::new());
    for part in &model.parts {
        let (triangles, _) = model.indices[part.indices.start as usize..part.indices.end as usize].as_chunks();
        let mut edges = distinct_edges(triangles);
        parts.push(all.len() as u32 * 2..(all.len() + edges.len()) as u32 * 2);
        all.append(&mut edges);
    }
    Ok(Indices { buffer: buffer(gpu, &all, BufferUsages::INDEX)?, parts })
}

pub(super) fn distinct_edges(triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    let mut edges: Vec<_> = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    let undirected = |&[from, to]: &[u32; 2]| (from.min(to), from.max(to));
    edges.retain(|[from, to]| from != to);
    // The first direction is kept: lines that run head to tail leave no pixel out and draw none twice.
    edges.par_sort_by_key(undirected);
    edges.dedup_by_key(|edge| undirected(edge));
    edges
}

fn buffer<T: bytemuck::Pod>(gpu: &Gpu, elements: &[T], usage: BufferUsages) -> Result<wgpu::Buffer, RenderError> {
    let (contents, limit) = (bytemuck::cast_slice(elements), gpu.device.limits().max_buffer_size);
    if contents.len() as u64 > limit {
        return Err(RenderError::Device(format!("a model is larger than its limit of {} MiB", limit >> 20)));
    }
    // The recorder looks vertices up by itself.
    let usage = usage | BufferUsages::STORAGE;
    Ok(gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some("model"), contents, usage }))
}

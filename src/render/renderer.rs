//! Keeps a copy of a world on the GPU, replacing only what has changed.

use std::sync::Arc;

use glam::{Affine3A, Mat4, UVec2, Vec4};
use image::{Rgba, RgbaImage};
use wgpu::BufferUsages;

use super::atlas::Atlas;
use super::batch::{Pass, Preparations, Prepared, State};
use super::buffer::{Array, coalesce};
use super::look::{Look, needs_general_sampling};
use super::meshes::Meshes;
use super::pipelines::Pipelines;
use super::{Area, Gpu, RenderError, Target, finish_picture};
use crate::assets::Picture;
use crate::scene::View;
use crate::world::{Draw, DrawId, Geometry, Stamp, Texture, World};

/// What the last drawing had to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub matrices_uploaded: usize,
    pub looks_uploaded: usize,
    pub order_uploaded: bool,
    pub draws: usize,
    pub draw_calls: usize,
    /// Outside it, the target is as it was.
    pub area: Area,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct FrameUniforms {
    pub clip_from_world: Mat4,
    pub toward_light: Vec4,
    pub light: Vec4,
    pub ambient: Vec4,
}

pub struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) pipelines: Pipelines,
    pub(super) atlas: Atlas,
    pub(super) meshes: Meshes,
    pub(super) frame: Array<FrameUniforms>,
    /// By node.
    pub(super) matrices: Array<Affine3A>,
    /// By draw.
    pub(super) looks: Array<Look>,
    /// By step of the draw list. It and its plan are brought up to date only when all of it is to be drawn.
    order: Array<u32>,
    pub(super) order_is_stale: bool,
    pub(super) whole_plan: Option<Arc<[Pass]>>,
    /// For one drawing of another list.
    pub(super) passing_order: Array<u32>,
    pub(super) quad_indices: Array<[u32; 6]>,
    pub(super) prepared: Preparations,
    pub(super) white: Texture,
    synced: Stamp,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let pipelines = Pipelines::new(gpu);
        let white = Arc::new(Picture::new(RgbaImage::from_pixel(1, 1, Rgba([255; 4]))));
        let renderer = Self {
            gpu: gpu.clone(),
            atlas: Atlas::new(gpu, &pipelines.texture_layout),
            pipelines,
            meshes: Meshes::default(),
            frame: Array::new(gpu, BufferUsages::UNIFORM),
            matrices: Array::new(gpu, BufferUsages::STORAGE),
            looks: Array::new(gpu, BufferUsages::STORAGE),
            order: Array::new(gpu, BufferUsages::STORAGE),
            order_is_stale: true,
            whole_plan: None,
            passing_order: Array::new(gpu, BufferUsages::STORAGE),
            quad_indices: Array::new(gpu, BufferUsages::INDEX),
            prepared: Preparations::default(),
            white: Texture::plain(white.clone(), white.whole()),
            synced: Stamp::default(),
        };
        renderer.fill_quad_indices();
        renderer
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The target's bytes for the scene's own camera, with the canvas's framing scaled to `size`.
    pub fn raw_picture(&mut self, world: &World, size: UVec2) -> Result<RgbaImage, RenderError> {
        let mut target = Target::new(&self.gpu, size)?;
        self.draw(world, &View { size, ..world.settings().view() }, &mut target)?;
        target.read()
    }

    /// The canvas as an export holds it; see [`finish_picture`].
    pub fn picture(&mut self, world: &World, size: UVec2) -> Result<RgbaImage, RenderError> {
        Ok(finish_picture(self.raw_picture(world, size)?, world.settings()))
    }

    pub(super) fn sync(&mut self, world: &World) -> Result<Work, RenderError> {
        // Until this ends well, the copy matches nothing.
        let synced = std::mem::take(&mut self.synced);
        self.matrices.reserve(&self.gpu, world.key_limit())?;
        self.looks.reserve(&self.gpu, world.draw_limit())?;
        if self.quad_indices.reserve(&self.gpu, world.steps().len())? {
            self.fill_quad_indices();
        }
        let (matrices, looks, order) = match world.damage_since(synced).filter(|_| !self.prepared.is_bloated()) {
            Some(log) => (
                coalesce(log.clone().flat_map(|damage| damage.matrices.iter().cloned())),
                coalesce(log.clone().flat_map(|damage| &damage.draws).map(|id| id.index()..id.index() + 1)),
                log.clone().any(|damage| damage.order),
            ),
            None => {
                self.prepared = Preparations::default();
                (Vec::from_iter(Some(0..world.key_limit())), Vec::from_iter(Some(0..world.draw_limit())), true)
            }
        };

        let mut work = Work::default();
        for run in matrices {
            work.matrices_uploaded += run.len();
            self.matrices.write_slice(&self.gpu, run.start, &world.content_matrices(run));
        }
        self.prepared.resize(world.draw_limit());
        self.atlas.allow_sweep();
        let mut replan = order;
        for run in looks {
            work.looks_uploaded += run.len();
            let mut looks = vec![Look::default(); run.len()];
            for (index, look) in run.clone().zip(&mut looks) {
                let Some(draw) = world.get(DrawId::from_index(index)) else { continue };
                let prepared;
                (*look, prepared) = self.prepare(world, draw)?;
                replan |= self.prepared.set(DrawId::from_index(index), prepared);
            }
            self.looks.write_slice(&self.gpu, run.start, &looks);
        }
        self.order_is_stale |= order;
        self.whole_plan.take_if(|_| replan);
        self.synced = world.stamp();
        Ok(work)
    }

    /// The buffer that lists the draw of each of the world's steps.
    pub(super) fn whole_order(&mut self, world: &World) -> Result<wgpu::Buffer, RenderError> {
        let steps = if self.order_is_stale { world.steps() } else { &[] };
        let buffer = self.order.fill(&self.gpu, steps.len(), |step| steps[step].id().index() as u32)?;
        self.order_is_stale = false;
        Ok(buffer)
    }

    fn prepare(&mut self, world: &World, draw: &Draw) -> Result<(Look, Prepared), RenderError> {
        if let Geometry::Part { model, lines, .. } = &draw.geometry {
            self.meshes.upload(&self.gpu, model, *lines)?;
        }
        let texture = draw.texture.as_ref().unwrap_or(&self.white);
        let spot = self.atlas.spot(&texture.picture);
        let prepared = Prepared {
            state: State::new(draw, spot.page, world.is_mirrored(draw.node)),
            general_sampling: needs_general_sampling(texture),
            layer: world.inherited(draw.node).layer,
        };
        Ok((Look::new(draw, texture, spot, world.settings().blend_space), prepared))
    }

    /// Quads are indexed rather than instanced: four-vertex instances starve both GPUs and software rasterisers.
    fn fill_quad_indices(&self) {
        let indices = |quad: usize| [0, 1, 2, 2, 1, 3].map(|corner| quad as u32 * 4 + corner);
        self.quad_indices.write(&self.gpu, 0..self.quad_indices.capacity(), indices);
    }
}

//! Lists the fragments that draws make, with the scene's own shader, so that they can be blended again in any way.

use std::sync::Arc;

use foldhash::HashMap;
use glam::Affine3A;
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::atlas::Atlas;
use super::gpu::{STORAGE, TEXTURE, UNIFORM};
use super::look::{Look, needs_general_sampling};
use super::meshes::Meshes;
use super::pass::begin_plain_pass;
use super::renderer::FrameUniforms;
use super::{Blender, Gpu, Lattice, Placed, Recorded, RenderError};
use crate::assets::Picture;
use crate::scene::{BlendSpace, Cull, NodeKey, Settings, View};
use crate::world::{Draw, Geometry, Texture};

const SHADER: &str = concat!(include_str!("../../shaders/scene.wgsl"), include_str!("../../shaders/record.wgsl"));
/// A pass needs a target, though nothing is written to it.
const BLANK_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
/// The count comes first in the buffer, padded to a vector.
const HEADER_BYTES: u64 = 16;
const FRAGMENT_BYTES: u64 = size_of::<Recorded>() as u64;
/// As many as fit the 128 MiB that every device can bind.
const MAX_FRAGMENTS: u64 = 4_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Quads,
    Triangles,
    Lines,
}

/// It shares nothing with a [`Renderer`](super::Renderer), so it can work on another thread.
pub struct Recorder {
    gpu: Gpu,
    shader: wgpu::ShaderModule,
    /// For the scene, the atlas, the recording and a model.
    layouts: [wgpu::BindGroupLayout; 4],
    /// By kind, and whether sampling is general.
    pipelines: HashMap<(Kind, bool), wgpu::RenderPipeline>,
    blenders: [Option<Arc<Blender>>; 2],
    atlas: Atlas,
    meshes: Meshes,
    white: Texture,
}

impl Recorder {
    pub fn new(gpu: &Gpu) -> Self {
        let ty = wgpu::BufferBindingType::Storage { read_only: false };
        let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let written =
            wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None };
        let layouts = [
            gpu.bind_group_layout(&[UNIFORM, STORAGE, STORAGE, STORAGE, UNIFORM, STORAGE]),
            gpu.bind_group_layout(&[TEXTURE]),
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[written] }),
            gpu.bind_group_layout(&[STORAGE, STORAGE]),
        ];
        let white = Arc::new(Picture::new(RgbaImage::from_pixel(1, 1, Rgba([255; 4]))));
        Self {
            gpu: gpu.clone(),
            shader: gpu.shader("record", SHADER),
            atlas: Atlas::new(gpu, &layouts[1]),
            layouts,
            pipelines: HashMap::default(),
            blenders: [None, None],
            meshes: Meshes::default(),
            white: Texture::plain(white.clone(), white.whole()),
        }
    }

    /// The way that this device would blend the fragments.
    pub fn blender(&mut self, space: BlendSpace) -> Result<Arc<Blender>, RenderError> {
        let slot = &mut self.blenders[space as usize];
        Ok(match slot {
            Some(blender) => blender.clone(),
            None => slot.insert(Arc::new(Blender::of(&self.gpu, space)?)).clone(),
        })
    }

    /// Every fragment on `lattice`, before any depth test: by pixel, then in the order in which they would be blended.
    /// A render-target group's own draw makes none.
    pub fn record(
        &mut self,
        draws: &[&Placed],
        settings: &Settings,
        view: &View,
        lattice: Lattice,
    ) -> Result<Vec<Recorded>, RenderError> {
        let limit = self.gpu.max_texture_side();
        if view.size.max_element() > limit {
            return Err(RenderError::Size { size: view.size, limit });
        }
        if draws.is_empty() || lattice.count.min_element() == 0 {
            return Ok(Vec::new());
        }
        let scene = self.upload(draws, settings, view, lattice)?;
        let blank = self.gpu.texture("blank", view.size, BLANK_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let mut room = (u64::from(lattice.count.element_product()) * 6).min(MAX_FRAGMENTS);
        loop {
            let size = HEADER_BYTES + room * FRAGMENT_BYTES;
            let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
            let wanted = wgpu::BufferDescriptor { label: Some("fragments"), size, usage, mapped_at_creation: false };
            let recording = self.gpu.device.create_buffer(&wanted);
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            let mut pass = begin_plain_pass(&mut encoder, &blank.create_view(&Default::default()), None);
            let extent = (lattice.count - 1) * lattice.stride + 1;
            pass.set_scissor_rect(lattice.corner.x, lattice.corner.y, extent.x, extent.y);
            pass.set_bind_group(0, &scene, &[]);
            pass.set_bind_group(2, &self.gpu.bind_group(&self.layouts[2], &[recording.as_entire_binding()]), &[]);
            self.draw(&mut pass, draws, settings.blend_space)?;
            drop(pass);
            let bytes = self.gpu.read_back(encoder, size, |encoder, copy| {
                encoder.copy_buffer_to_buffer(&recording, 0, copy, 0, size)
            })?;
            let count = u64::from(bytemuck::pod_read_unaligned::<u32>(&bytes[..4]));
            if count <= room {
                let listed = bytes[HEADER_BYTES as usize..].chunks_exact(FRAGMENT_BYTES as usize).take(count as usize);
                let mut fragments: Vec<Recorded> = listed.map(bytemuck::pod_read_unaligned).collect();
                fragments.par_sort_unstable_by_key(|fragment| (fragment.pixel, fragment.draw, fragment.primitive));
                return Ok(fragments);
            }
            if count > MAX_FRAGMENTS {
                return Err(RenderError::Device(format!("over {MAX_FRAGMENTS} fragments are piled up here")));
            }
            room = count;
        }
    }

    fn upload(
        &mut self,
        draws: &[&Placed],
        settings: &Settings,
        view: &View,
        Lattice { corner, stride, count }: Lattice,
    ) -> Result<wgpu::BindGroup, RenderError> {
        self.atlas.allow_sweep();
        let (mut looks, mut facing) = (Vec::new(), Vec::new());
        for (entry, Placed { draw, mirrored, .. }) in draws.iter().enumerate() {
            if let Geometry::Part { model, lines, .. } = &draw.geometry {
                self.meshes.upload(&self.gpu, model, *lines)?;
            }
            let texture = draw.texture.as_ref().unwrap_or(&self.white);
            // Each draw has a matrix of its own here.
            let draw = Draw { node: NodeKey::from_index(entry), ..draw.clone() };
            looks.push(Look::new(&draw, texture, self.atlas.spot(&texture.picture), settings.blend_space));
            let mirrored = *mirrored && kind_of(&draw) == Some(Kind::Triangles);
            let culls = [draw.cull == Cull::Front, draw.cull == Cull::Back].map(u32::from);
            facing.push(u32::from(mirrored) | culls[0] << 1 | culls[1] << 2);
        }
        let matrices: Vec<Affine3A> = draws.iter().map(|placed| placed.world_from_content).collect();
        let buffers = [
            self.buffer(&[FrameUniforms::new(settings, view)])?,
            self.buffer(&matrices)?,
            self.buffer(&looks)?,
            self.buffer(&Vec::from_iter(0..draws.len() as u32))?,
            self.buffer(&[corner.x, corner.y, stride, count.x])?,
            self.buffer(&facing)?,
        ];
        Ok(self.gpu.bind_group(&self.layouts[0], &buffers.each_ref().map(wgpu::Buffer::as_entire_binding)))
    }

    fn buffer<T: bytemuck::Pod>(&self, elements: &[T]) -> Result<wgpu::Buffer, RenderError> {
        let (contents, usage) = (bytemuck::cast_slice(elements), BufferUsages::UNIFORM | BufferUsages::STORAGE);
        self.allow_binding(contents.len() as u64)?;
        Ok(self.gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage }))
    }

    fn allow_binding(&self, bytes: u64) -> Result<(), RenderError> {
        match self.gpu.device.limits().max_storage_buffer_binding_size {
            limit if bytes <= limit => Ok(()),
            limit => Err(RenderError::Device(format!("it cannot study a model or scene of over {} MiB", limit >> 20))),
        }
    }

    fn draw(&mut self, pass: &mut wgpu::RenderPass, draws: &[&Placed], space: BlendSpace) -> Result<(), RenderError> {
        let general = draws.iter().filter_map(|placed| placed.draw.texture.as_ref()).any(needs_general_sampling);
        let mut calls = Vec::with_capacity(draws.len());
        for Placed { draw, .. } in draws {
            let page = self.atlas.spot(&draw.texture.as_ref().unwrap_or(&self.white).picture).page;
            let part =
                if let Geometry::Part { model, part, .. } = &draw.geometry { Some((model.id(), *part)) } else { None };
            calls.push((kind_of(draw), page, part));
        }
        let mut entries = 0..0;
        for batch in calls.chunk_by(PartialEq::eq) {
            entries = entries.end..entries.end + batch.len() as u32;
            let (Some(kind), page, part) = batch[0] else { continue };
            pass.set_pipeline(self.pipeline(kind, general));
            pass.set_bind_group(1, self.atlas.binding(page, space), &[]);
            let Some((mesh, part)) = part.and_then(|(model, part)| Some((self.meshes.get(model)?, part))) else {
                pass.draw(entries.start * 6..entries.end * 6, 0..1);
                continue;
            };
            let indices = mesh.edges.as_ref().filter(|_| kind == Kind::Lines).unwrap_or(&mesh.triangles);
            let run = indices.parts[part as usize].clone();
            if !run.is_empty() {
                self.allow_binding(mesh.vertices.size().max(indices.buffer.size()))?;
                let model = [&mesh.vertices, &indices.buffer].map(wgpu::Buffer::as_entire_binding);
                pass.set_bind_group(3, &self.gpu.bind_group(&self.layouts[3], &model), &[]);
                pass.draw(run, entries.clone());
            }
        }
        Ok(())
    }

    fn pipeline(&mut self, kind: Kind, general_sampling: bool) -> &wgpu::RenderPipeline {
        self.pipelines.entry((kind, general_sampling)).or_insert_with(|| {
            let (vertex, fragment, groups) = match kind {
                Kind::Quads => ("record_quad_vertex", "record_quad_fragment", 3),
                Kind::Triangles | Kind::Lines => ("record_part_vertex", "record_part_fragment", 4),
            };
            let (device, module) = (&self.gpu.device, &self.shader);
            let constants = [("GENERAL_SAMPLING", f64::from(general_sampling))];
            let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(vertex),
                layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    bind_group_layouts: &self.layouts.each_ref().map(Some)[..groups],
                    ..Default::default()
                })),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: options(),
                    buffers: &[],
                },
                primitive: wgpu::PrimitiveState {
                    topology: match kind {
                        Kind::Lines => wgpu::PrimitiveTopology::LineList,
                        Kind::Quads | Kind::Triangles => wgpu::PrimitiveTopology::TriangleList,
                    },
                    front_face: wgpu::FrontFace::Cw,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: options(),
                    // Mesa skips all that is under a draw that it sees overwrite a whole tile.
                    targets: &[Some(wgpu::ColorTargetState {
                        write_mask: wgpu::ColorWrites::empty(),
                        ..BLANK_FORMAT.into()
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

fn kind_of(draw: &Draw) -> Option<Kind> {
    match draw.geometry {
        Geometry::Quad { .. } => Some(Kind::Quads),
        Geometry::Part { lines: false, .. } => Some(Kind::Triangles),
        Geometry::Part { lines: true, .. } => Some(Kind::Lines),
        Geometry::Target => None,
    }
}

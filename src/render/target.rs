use glam::UVec2;
use image::RgbaImage;
use wgpu::{TextureFormat, TextureUsages};

use super::output::Output;
use super::pass::begin_plain_pass;
use super::{Area, Gpu, RenderError};
use crate::scene::{BlendSpace, View};
use crate::world::Stamp;

pub(super) const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// The same bytes are plain in one space and sRGB in the other.
pub(super) fn format_in(stored: TextureFormat, space: BlendSpace) -> TextureFormat {
    match space {
        BlendSpace::Gamma => stored,
        BlendSpace::Linear => stored.add_srgb_suffix(),
    }
}

pub(super) fn view_as(texture: &wgpu::Texture, space: BlendSpace) -> wgpu::TextureView {
    let format = Some(format_in(texture.format(), space));
    texture.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() })
}

pub(super) fn sampled_as(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    texture: &wgpu::Texture,
    space: BlendSpace,
) -> wgpu::BindGroup {
    gpu.bind_group(layout, &[wgpu::BindingResource::TextureView(&view_as(texture, space))])
}

/// The textures of the canvas, or of the render-target groups at one depth of nesting.
pub(super) struct Surface {
    pub color: wgpu::Texture,
    /// Made when something first writes depth.
    pub depth: Option<wgpu::TextureView>,
}

/// What [`Renderer::redraw`](super::Renderer::redraw) has left in a target.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    pub stamp: Stamp,
    pub view: View,
    /// The layer whose depth the canvas's depth buffer holds.
    pub depth_layer: Option<i32>,
}

/// Something to draw a world into.
pub struct Target {
    gpu: Gpu,
    size: UVec2,
    pub(super) output: Output,
    /// The canvas first.
    surfaces: Vec<Surface>,
    pub(super) contents: Option<Contents>,
}

impl Target {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, RenderError> {
        Self::with_output(gpu, size, Output::Picture)
    }

    pub(super) fn with_output(gpu: &Gpu, size: UVec2, output: Output) -> Result<Self, RenderError> {
        let limit = gpu.max_texture_side();
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(RenderError::Size { size, limit });
        }
        let mut target = Self { gpu: gpu.clone(), size, output, surfaces: Vec::new(), contents: None };
        target.surface(0, false);
        Ok(target)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// `Rgba8Unorm`, whatever the blend space.
    pub fn texture(&self) -> &wgpu::Texture {
        &self.surfaces[0].color
    }

    pub(super) fn depth(&self) -> Option<&wgpu::TextureView> {
        self.surfaces[0].depth.as_ref().filter(|_| self.contents.is_some_and(|held| held.depth_layer.is_some()))
    }

    pub(super) fn surface(&mut self, nesting: usize, with_depth: bool) -> &Surface {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        while self.surfaces.len() <= nesting {
            let usage = usage | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
            let color = self.gpu.texture("target", self.size, self.output.format(), usage);
            self.surfaces.push(Surface { color, depth: None });
        }
        let surface = &mut self.surfaces[nesting];
        if with_depth && surface.depth.is_none() {
            surface.depth =
                Some(self.gpu.texture("depth", self.size, DEPTH_FORMAT, usage).create_view(&<_>::default()));
        }
        surface
    }

    /// A shader's colour might round otherwise than a clear's, so this clears a small texture and copies it in.
    pub(super) fn clear_area(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        area: Area,
        space: BlendSpace,
        to: wgpu::Color,
    ) {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let blank = self.gpu.texture("blank", area.size(), self.output.format(), usage);
        drop(begin_plain_pass(encoder, &view_as(&blank, space), Some(to)));
        let origin = wgpu::Origin3d { x: area.from.x, y: area.from.y, z: 0 };
        let into = wgpu::TexelCopyTextureInfo { origin, ..self.texture().as_image_copy() };
        encoder.copy_texture_to_texture(blank.as_image_copy(), into, blank.size());
    }

    /// Waits for the drawing, and returns the target's bytes untouched.
    pub fn read(&self) -> Result<RgbaImage, RenderError> {
        /// A whole canvas may be larger than a buffer can be.
        const ROWS_PER_COPY: u32 = 2048;
        let UVec2 { x: width, y: height } = self.size;
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let mut bytes = Vec::with_capacity(width as usize * height as usize * 4);
        for top in (0..height).step_by(ROWS_PER_COPY as usize) {
            let rows = ROWS_PER_COPY.min(height - top);
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
            let origin = wgpu::Origin3d { x: 0, y: top, z: 0 };
            let encoder = self.gpu.device.create_command_encoder(&Default::default());
            let padded = self.gpu.read_back(encoder, u64::from(stride * rows), |encoder, buffer| {
                encoder.copy_texture_to_buffer(
                    wgpu::TexelCopyTextureInfo { origin, ..self.texture().as_image_copy() },
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
                );
            })?;
            padded.chunks(stride as usize).for_each(|row| bytes.extend_from_slice(&row[..width as usize * 4]));
        }
        RgbaImage::from_raw(width, height, bytes)
            .ok_or_else(|| RenderError::Device("the picture came back short".into()))
    }
}

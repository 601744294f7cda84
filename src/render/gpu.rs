use std::cell::Cell;
use std::time::{Duration, Instant};

use glam::UVec2;

thread_local! {
    static TIME_IN_DRIVER: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

fn in_driver<T>(call: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), call());
    TIME_IN_DRIVER.set(TIME_IN_DRIVER.get() + start.elapsed());
    result
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    #[error(
        "no graphics adapter was found ({0}).\nInstall your graphics card's driver, or a software one: \
         on Debian and Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1`"
    )]
    NoAdapter(String),
    #[error("a picture of {} x {} cannot be drawn: each side must be from 1 to {limit} pixels", size.x, size.y)]
    Size { size: UVec2, limit: u32 },
    #[error("the graphics device failed: {0}")]
    Device(String),
}

/// A graphics device and its queue.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens a device with no window.
    pub fn headless() -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(Self::instance_descriptor());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| RenderError::NoAdapter("Vulkan, Direct3D 12 or Metal is needed".into()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Self::device_descriptor(&adapter)))
            .map_err(|error| RenderError::Device(error.to_string()))?;
        Ok(Self { device, queue })
    }

    /// OpenGL is left out: it cannot see one texture as both plain and sRGB.
    pub fn instance_descriptor() -> wgpu::InstanceDescriptor {
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
        let flags = wgpu::InstanceFlags::empty();
        wgpu::InstanceDescriptor { backends: wgpu::Backends::PRIMARY, flags, ..defaults }.with_env()
    }

    /// Asks for all that the adapter allows; wgpu's defaults stop well short of it.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor { label: Some("Multiplane"), required_limits: adapter.limits(), ..Default::default() }
    }

    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d.min(crate::assets::Loading::MAX_PICTURE_SIDE)
    }

    /// Blocks until everything submitted is drawn.
    pub fn wait(&self) -> Result<(), RenderError> {
        let waited = in_driver(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        waited.map(drop).map_err(|error| RenderError::Device(error.to_string()))
    }

    /// How long this thread has spent submitting and waiting. A software driver draws inside both, so a profile
    /// takes this off to see what a user with a graphics card would wait for.
    pub fn time_in_driver() -> Duration {
        TIME_IN_DRIVER.get()
    }

    /// Compiles `source` with `common.wgsl` in front of it.
    pub(super) fn shader(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl([include_str!("../../shaders/common.wgsl"), source].concat().into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    pub(super) fn submit(&self, encoder: wgpu::CommandEncoder) {
        let commands = encoder.finish();
        in_driver(|| self.queue.submit([commands]));
    }

    /// Submits `encoder` with a last `copy` into a buffer of `size` bytes, waits, and gives that buffer's contents.
    pub(super) fn read_back(
        &self,
        mut encoder: wgpu::CommandEncoder,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<wgpu::BufferView, RenderError> {
        let failed = |error: &dyn std::fmt::Display| RenderError::Device(error.to_string());
        let (label, usage) = (Some("read-back"), wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false });
        copy(&mut encoder, &buffer);
        self.submit(encoder);
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        self.wait()?;
        mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        buffer.get_mapped_range(..).map_err(|error| failed(&error))
    }

    /// A pipeline with no depth that draws a strip of triangles from the entry point `vertex`.
    pub(super) fn strip_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        fragment: &str,
        constants: &[(&str, f64)],
        layout: &wgpu::BindGroupLayout,
        buffers: &[Option<wgpu::VertexBufferLayout>],
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(layout)], ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: <_>::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    pub(super) fn texture(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[format.add_srgb_suffix()],
        })
    }

    pub(super) fn bind_group(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource): (u32, &_)| wgpu::BindGroupEntry { binding, resource: Clone::clone(resource) };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub(super) fn bind_group_layout(&self, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }
}

pub(super) const UNIFORM: wgpu::BindingType = buffer_binding(wgpu::BufferBindingType::Uniform);
pub(super) const STORAGE: wgpu::BindingType = buffer_binding(wgpu::BufferBindingType::Storage { read_only: true });
pub(super) const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: false },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

const fn buffer_binding(ty: wgpu::BufferBindingType) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

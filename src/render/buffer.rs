use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
use rayon::prelude::*;

use super::{Gpu, RenderError};
use crate::scene::with_room_to_spare;

/// An array on the GPU that grows, and is written a run at a time.
pub(super) struct Array<T> {
    pub buffer: wgpu::Buffer,
    element: PhantomData<T>,
}

impl<T: Pod> Array<T> {
    const STRIDE: u64 = size_of::<T>() as u64;

    pub(super) fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self::with_bytes(gpu, usage | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST, 64 * Self::STRIDE)
    }

    fn with_bytes(gpu: &Gpu, usage: wgpu::BufferUsages, size: u64) -> Self {
        let label = Some(std::any::type_name::<T>());
        let buffer =
            gpu.device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false });
        Self { buffer, element: PhantomData }
    }

    pub(super) fn capacity(&self) -> usize {
        (self.buffer.size() / Self::STRIDE) as usize
    }

    /// Makes room for `length` elements, and tells whether it had to grow. What it holds stays.
    pub(super) fn reserve(&mut self, gpu: &Gpu, length: usize) -> Result<bool, RenderError> {
        if length <= self.capacity() {
            return Ok(false);
        }
        let limits = gpu.device.limits();
        let is_storage = self.buffer.usage().contains(wgpu::BufferUsages::STORAGE);
        let most =
            if is_storage { limits.max_storage_buffer_binding_size } else { limits.max_buffer_size } / Self::STRIDE;
        if length as u64 > most {
            return Err(RenderError::Device(format!(
                "it holds at most {most} nodes or draws, and this scene has more"
            )));
        }
        let capacity = (with_room_to_spare(length) as u64).min(most);
        let grown = Self::with_bytes(gpu, self.buffer.usage(), capacity * Self::STRIDE);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(&self.buffer, 0, &grown.buffer, 0, self.buffer.size());
        gpu.submit(encoder);
        *self = grown;
        Ok(true)
    }

    /// Replaces its start with `length` elements, and gives the buffer that now holds them.
    pub(super) fn fill(
        &mut self,
        gpu: &Gpu,
        length: usize,
        element: impl FnMut(usize) -> T,
    ) -> Result<wgpu::Buffer, RenderError> {
        self.reserve(gpu, length)?;
        self.write(gpu, 0..length, element);
        Ok(self.buffer.clone())
    }

    /// On every core if it is large: when all of a scene moves, this copy is a third of the frame.
    pub(super) fn write_slice(&self, gpu: &Gpu, start: usize, elements: &[T]) {
        const BYTES_PER_TASK: usize = 1 << 19;
        let (parts, rest) = bytemuck::cast_slice::<T, u8>(elements).as_chunks::<BYTES_PER_TASK>();
        let Some(mut staging) = self.staging(gpu, start..start + elements.len()) else { return };
        let (rooms, mut last_room) = staging.slice(..).into_chunks::<BYTES_PER_TASK>();
        let rooms = Vec::from_iter(rooms).into_par_iter();
        rooms.zip(parts).for_each(|(room, part)| wgpu::WriteOnly::<[u8]>::from(room).copy_from_slice(part));
        last_room.copy_from_slice(rest);
    }

    /// Memory that is copied over `run` with the next submission; none if that is empty.
    fn staging(&self, gpu: &Gpu, run: Range<usize>) -> Option<wgpu::QueueWriteBufferView> {
        let size = wgpu::BufferSize::new(run.len() as u64 * Self::STRIDE)?;
        gpu.queue.write_buffer_with(&self.buffer, run.start as u64 * Self::STRIDE, size)
    }

    /// Writes `element(index)` for each index of `run`, straight into staging memory.
    pub(super) fn write(&self, gpu: &Gpu, run: Range<usize>, mut element: impl FnMut(usize) -> T) {
        const CHUNK: usize = 256;
        let Some(mut staging) = self.staging(gpu, run.clone()) else { return };
        let mut chunk = Vec::with_capacity(CHUNK.min(run.len()));
        for first in run.clone().step_by(CHUNK) {
            chunk.clear();
            chunk.extend((first..run.end.min(first + CHUNK)).map(&mut element));
            let (bytes, offset) = (bytemuck::cast_slice(&chunk), (first - run.start) * size_of::<T>());
            staging.slice(offset..offset + bytes.len()).copy_from_slice(bytes);
        }
    }
}

/// Sorts and joins runs. Each write has a fixed cost, so when there are many, small gaps are written too.
pub(super) fn coalesce(runs: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut runs: Vec<_> = runs.collect();
    let gap = if runs.len() > 16 { 64 } else { 0 };
    runs.sort_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let joins = next.start <= run.end + gap;
        run.end = if joins { run.end.max(next.end) } else { run.end };
        joins
    });
    runs
}

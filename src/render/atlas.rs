//! Pictures on the GPU, packed into a few large pages so that sprites with different pictures share a draw.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use glam::UVec2;
use guillotiere::{AllocId, AtlasAllocator, size2};
use slab::Slab;
use wgpu::TextureUsages;

use super::Gpu;
use super::target::{COLOR_FORMAT, sampled_as};
use crate::assets::{AssetId, Picture};
use crate::scene::BlendSpace;

const FIRST_PAGE_SIDE: u32 = 256;
const MAX_PAGE_SIDE: u32 = 8192;
/// A picture larger than this gains nothing from sharing: its pixels cost far more than its draw.
const MAX_SHARED_SIDE: u32 = 2048;

/// Where a picture is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub page: usize,
    pub corner: UVec2,
}

struct Resident {
    picture: Weak<Picture>,
    spot: Spot,
    allocation: Option<AllocId>,
}

struct Page {
    texture: wgpu::Texture,
    /// By [`BlendSpace`].
    bindings: [wgpu::BindGroup; 2],
    /// None if one picture has the page to itself.
    allocator: Option<AtlasAllocator>,
}

pub(super) struct Atlas {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    pages: Slab<Page>,
    residents: HashMap<AssetId, Resident>,
    swept: bool,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        Self { gpu: gpu.clone(), layout: layout.clone(), pages: Slab::new(), residents: <_>::default(), swept: false }
    }

    pub(super) fn binding(&self, page: usize, space: BlendSpace) -> &wgpu::BindGroup {
        &self.pages[page].bindings[space as usize]
    }

    /// Lets the next upload first free the room of pictures that no one holds any more.
    pub(super) fn allow_sweep(&mut self) {
        self.swept = false;
    }

    /// Uploads the picture if it is new.
    pub(super) fn spot(&mut self, picture: &Arc<Picture>) -> Spot {
        if let Some(resident) = self.residents.get(&picture.id()) {
            return resident.spot;
        }
        if !std::mem::replace(&mut self.swept, true) {
            self.sweep();
        }
        let size = picture.size();
        let (spot, allocation) = self.allocate(size);
        let origin = wgpu::Origin3d { x: spot.corner.x, y: spot.corner.y, z: 0 };
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.pages[spot.page].texture.as_image_copy() },
            picture.pixels(),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size.x * 4), rows_per_image: None },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
        self.residents.insert(picture.id(), Resident { picture: Arc::downgrade(picture), spot, allocation });
        spot
    }

    fn sweep(&mut self) {
        for (_, gone) in self.residents.extract_if(|_, resident| resident.picture.strong_count() == 0) {
            match (&mut self.pages[gone.spot.page].allocator, gone.allocation) {
                (Some(allocator), Some(allocation)) => allocator.deallocate(allocation),
                _ => drop(self.pages.remove(gone.spot.page)),
            }
        }
    }

    fn allocate(&mut self, size: UVec2) -> (Spot, Option<AllocId>) {
        let largest_page = MAX_PAGE_SIDE.min(self.gpu.max_texture_side());
        if size.max_element() > MAX_SHARED_SIDE.min(largest_page) {
            let page = self.pages.insert(self.page(size, None));
            return (Spot { page, corner: UVec2::ZERO }, None);
        }
        loop {
            let found = self.pages.iter_mut().find_map(|(index, page)| {
                Some((index, page.allocator.as_mut()?.allocate(size2(size.x as i32, size.y as i32))?))
            });
            if let Some((page, allocation)) = found {
                let corner = UVec2::from(allocation.rectangle.min.to_u32().to_array());
                return (Spot { page, corner }, Some(allocation.id));
            }
            let can_grow = |page: &Page| page.allocator.is_some() && page.texture.width() * 2 <= largest_page;
            match self.pages.iter().find(|(_, page)| can_grow(page)) {
                Some((page, _)) => self.grow(page),
                None => {
                    let allocator = AtlasAllocator::new(guillotiere::Size::splat(FIRST_PAGE_SIDE as i32));
                    self.pages.insert(self.page(UVec2::splat(FIRST_PAGE_SIDE), Some(allocator)));
                }
            }
        }
    }

    /// Doubles a page. Its pictures stay where they are, so no draw has to change.
    fn grow(&mut self, index: usize) {
        let (old, mut allocator) = (self.pages[index].texture.clone(), self.pages[index].allocator.take());
        let side = old.width() * 2;
        allocator.iter_mut().for_each(|allocator| allocator.grow(guillotiere::Size::splat(side as i32)));
        self.pages[index] = self.page(UVec2::splat(side), allocator);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(old.as_image_copy(), self.pages[index].texture.as_image_copy(), old.size());
        self.gpu.submit(encoder);
    }

    fn page(&self, size: UVec2, allocator: Option<AtlasAllocator>) -> Page {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let texture = self.gpu.texture("atlas page", size, COLOR_FORMAT, usage);
        let bindings =
            [BlendSpace::Gamma, BlendSpace::Linear].map(|space| sampled_as(&self.gpu, &self.layout, &texture, space));
        Page { texture, bindings, allocator }
    }
}

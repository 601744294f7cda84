//! Where the renderer meets egui.

use eframe::egui_wgpu::RenderState;

use crate::render::{Gpu, Renderer};

pub(super) struct Graphics {
    pub renderer: Renderer,
    window: RenderState,
}

/// A wgpu texture that egui can paint.
#[derive(Default)]
pub(super) struct Shown(Option<(egui::TextureId, wgpu::Texture)>);

impl Shown {
    pub fn id(&self) -> Option<egui::TextureId> {
        self.0.as_ref().map(|(id, _)| *id)
    }
}

impl Graphics {
    pub fn new(window: RenderState) -> Self {
        let gpu = Gpu { device: window.device.clone(), queue: window.queue.clone() };
        Self { renderer: Renderer::new(&gpu), window }
    }

    /// Points `shown` at `texture`, which must be opaque or premultiplied. Its id stays the same.
    pub fn show(&self, shown: &mut Shown, texture: &wgpu::Texture) {
        if shown.0.as_ref().is_some_and(|(_, current)| current == texture) {
            return;
        }
        let (mut painter, device) = (self.window.renderer.write(), &self.window.device);
        let (view, filter) = (texture.create_view(&Default::default()), wgpu::FilterMode::Nearest);
        let id = shown.id().inspect(|&id| painter.update_egui_texture_from_wgpu_texture(device, &view, filter, id));
        shown.0 = Some((id.unwrap_or_else(|| painter.register_native_texture(device, &view, filter)), texture.clone()));
    }
}

//! Showing a file's own picture in a panel.

use egui::{ColorImage, Context, Painter, Rect, TextureFilter, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};
use image::RgbaImage;

/// All of a texture.
pub const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// `pixels` are premultiplied. They stay crisp when enlarged. Any thread may call this.
pub fn upload(context: &Context, pixels: &RgbaImage) -> TextureHandle {
    let image = ColorImage::from_rgba_premultiplied([pixels.width() as usize, pixels.height() as usize], pixels);
    context.load_texture(
        "picture",
        image,
        TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR },
    )
}

/// For another thread to call when it has something to show.
pub fn waker(context: &Context) -> impl Fn() + Send + Sync + use<> {
    let context = context.clone();
    move || context.request_repaint()
}

/// The largest rectangle of this shape in the middle of `room`.
pub fn fit(size: Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem().max(0.0))
}

/// What lies behind a picture, so that its transparent parts can be told from its dark and its light ones.
pub fn checkerboard(ui: &Ui, painter: &Painter, rect: Rect) {
    const SIDE: f32 = 8.0;
    let dark = ui.visuals().dark_mode;
    let [even, odd] = if dark { [58, 72] } else { [168, 186] }.map(egui::Color32::from_gray);
    let (visible, mut mesh) = (rect.intersect(painter.clip_rect()), egui::Mesh::default());
    if !visible.is_positive() {
        return;
    }
    mesh.add_colored_rect(visible, even);
    let (first, last) = (((visible.min - rect.min) / SIDE).floor(), ((visible.max - rect.min) / SIDE).ceil());
    for row in first.y as u32..last.y as u32 {
        for column in (first.x as u32..last.x as u32).filter(|column| (row + column) % 2 == 1) {
            let square = Rect::from_min_size(rect.min + vec2(column as f32, row as f32) * SIDE, Vec2::splat(SIDE));
            mesh.add_colored_rect(square.intersect(visible), odd);
        }
    }
    painter.add(mesh);
}

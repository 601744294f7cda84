use std::sync::{Arc, LazyLock};

use image::{Rgba, RgbaImage};

use super::Picture;

/// What stands in for a picture that cannot be shown: a crossed magenta checkerboard that no one mistakes for art.
pub fn placeholder() -> Arc<Picture> {
    const SIDE: u32 = 128;
    static PLACEHOLDER: LazyLock<Arc<Picture>> = LazyLock::new(|| {
        Arc::new(Picture::new(RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let (from_left, from_top) = (x.min(SIDE - 1 - x), y.min(SIDE - 1 - y));
            let on_line = from_left.min(from_top) < 3 || from_left.abs_diff(from_top) < 2;
            match (on_line, (x / 16 + y / 16) % 2) {
                (true, _) => Rgba([255, 64, 200, 255]),
                (false, 0) => Rgba([74, 20, 62, 255]),
                (false, _) => Rgba([44, 14, 40, 255]),
            }
        })))
    });
    PLACEHOLDER.clone()
}

use image::RgbaImage;
use rayon::prelude::*;

use crate::scene::{Color, Settings};

/// Turns a target's bytes into a picture for a file.
///
/// Over an opaque background that is what a monitor shows, which ignores alpha. Over a see-through one it has straight
/// alpha, raised where need be to carry the colour, so that glows survive and edges do not darken.
pub fn finish_picture(mut raw: RgbaImage, settings: &Settings) -> RgbaImage {
    let pixels = raw.as_chunks_mut::<4>().0.par_iter_mut().with_min_len(1 << 16);
    pixels.for_each(|pixel| *pixel = finish_pixel(Color(*pixel), settings).0);
    raw
}

/// One pixel of [`finish_picture`].
#[inline]
pub fn finish_pixel(raw: Color, settings: &Settings) -> Color {
    if settings.background.is_opaque() {
        raw.opaque()
    } else if raw.is_opaque() || raw == Color::CLEAR {
        raw
    } else {
        let stored = settings.blend_space.decode(raw);
        let alpha = stored.max_element();
        settings.blend_space.encode((stored / alpha).with_w(alpha))
    }
}

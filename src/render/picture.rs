use image::RgbaImage;
use rayon::prelude::*;

use crate::scene::{Color, Settings};

/// Turns a target's bytes into a picture for a file.
///
/// Over an opaque background that is what a monitor shows, which ignores alpha. Over a see-through one it has straight
/// alpha, raised where need be to carry the colour, so that glows survive and edges do not darken.
pub fn finish_picture(mut raw: RgbaImage, settings: &Settings) -> RgbaImage {
    let (space, is_opaque) = (settings.blend_space, settings.background.is_opaque());
    raw.as_chunks_mut::<4>().0.par_iter_mut().with_min_len(1 << 16).for_each(|pixel| {
        if is_opaque {
            pixel[3] = 255;
        } else if pixel[3] != 255 && *pixel != [0; 4] {
            let stored = space.decode(Color(*pixel));
            let alpha = stored.max_element();
            *pixel = space.encode((stored / alpha).with_w(alpha)).0;
        }
    });
    raw
}

use glam::UVec2;
use image::RgbaImage;

use super::{Picture, TexelRect};

/// A copy of part of a picture, no longer than `max_side` and premultiplied, so that hidden colours do not show.
pub fn shrink(picture: &Picture, rect: TexelRect, max_side: u32) -> RgbaImage {
    /// Each pixel is the mean of at most this many texels each way, so the cost does not grow with the picture.
    const MAX_SAMPLES: u32 = 4;
    let step = rect.size.max_element().div_ceil(max_side);
    let size = UVec2::new(rect.size.x.div_ceil(step), rect.size.y.div_ceil(step));
    let samples = step.min(MAX_SAMPLES);
    let places = |axis: usize| -> Vec<usize> {
        let (count, length) = (u64::from(size[axis] * samples), u64::from(rect.size[axis]));
        (0..count).map(|at| rect.corner[axis] as usize + ((2 * at + 1) * length / (2 * count)) as usize).collect()
    };
    let (columns, rows) = (places(0), places(1));
    let (texels, width) = (picture.pixels().as_chunks::<4>().0, picture.size().x as usize);
    let mut bytes = Vec::with_capacity(size.element_product() as usize * 4);
    for rows in rows.chunks(samples as usize) {
        for columns in columns.chunks(samples as usize) {
            let mut sum = [0; 4];
            for row in rows {
                for column in columns {
                    let [red, green, blue, alpha] = texels[row * width + column];
                    let alpha = u32::from(alpha);
                    sum[0] += u32::from(red) * alpha;
                    sum[1] += u32::from(green) * alpha;
                    sum[2] += u32::from(blue) * alpha;
                    sum[3] += 255 * alpha;
                }
            }
            let total = 255 * samples * samples;
            bytes.extend(sum.map(|channel| ((channel + total / 2) / total) as u8));
        }
    }
    RgbaImage::from_raw(size.x, size.y, bytes).expect("four bytes were written for each pixel")
}

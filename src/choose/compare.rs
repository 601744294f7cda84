//! How far a picture is from a reference.

use std::path::Path;

use glam::UVec2;
use image::RgbaImage;
use rayon::prelude::*;

use crate::assets::{Loading, picture};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the reference is {} x {}, but the picture is {} x {}", reference.x, reference.y, picture.x, picture.y)]
pub struct SizeMismatch {
    pub picture: UVec2,
    pub reference: UVec2,
}

#[derive(Clone, Debug)]
pub struct Difference {
    /// The most that any channel of any pixel is off by.
    pub largest: u8,
    /// The first pixel that is off by that much.
    pub worst: UVec2,
    /// How many pixels are off by more than the tolerance.
    pub differing: usize,
    /// Those, from magenta for the least error to yellow for the most, on a dim grey copy of the picture.
    pub picture: RgbaImage,
}

impl Difference {
    pub fn between(picture: &RgbaImage, reference: &RgbaImage, tolerance: u8) -> Result<Self, SizeMismatch> {
        let (width, height) = picture.dimensions();
        if reference.dimensions() != (width, height) {
            return Err(SizeMismatch { picture: (width, height).into(), reference: reference.dimensions().into() });
        }
        let mut marked = RgbaImage::new(width, height);
        let compare_row = |y: usize, marks: &mut [u8], row: &[u8], wanted: &[u8]| {
            let (mut differing, mut worst) = (0, (0, 0, y));
            let pairs = row.as_chunks::<4>().0.iter().zip(wanted.as_chunks::<4>().0);
            for (x, (mark, (&pixel, &wanted))) in marks.as_chunks_mut().0.iter_mut().zip(pairs).enumerate() {
                let error = if pixel == wanted { 0 } else { largest_error(pixel, wanted) };
                let grey = pixel[0] / 16 + pixel[1] / 8 + pixel[2] / 16;
                *mark = if error > tolerance { [255, error, 255 - error, 255] } else { [grey, grey, grey, 255] };
                differing += usize::from(error > tolerance);
                worst = if error > worst.0 { (error, x, y) } else { worst };
            }
            (differing, worst)
        };
        let stride = (width as usize * 4).max(1);
        let rows = marked.par_chunks_mut(stride).zip(picture.par_chunks(stride).zip(reference.par_chunks(stride)));
        let rows: Vec<_> =
            rows.enumerate().map(|(y, (marks, (row, wanted)))| compare_row(y, marks, row, wanted)).collect();
        let (largest, x, y) = rows.iter().rev().map(|row| row.1).max_by_key(|worst| worst.0).unwrap_or_default();
        let differing = rows.iter().map(|row| row.0).sum();
        Ok(Self { largest, worst: UVec2::new(x as u32, y as u32), differing, picture: marked })
    }

    /// The differing pixels as a share of all, in words. It never rounds to none or all.
    pub fn share(&self) -> String {
        match self.differing as f64 * 400.0 / self.picture.len() as f64 {
            percent if percent > 0.0 && percent < 0.1 => "under 0.1%".into(),
            percent => format!("{:.1}%", (percent * 10.0).floor() / 10.0),
        }
    }
}

pub(super) fn largest_error(one: [u8; 4], other: [u8; 4]) -> u8 {
    (0..4).fold(0, |largest, channel| one[channel].abs_diff(other[channel]).max(largest))
}

/// Reads a picture in any format that a sprite may have. The error names the file.
pub fn load_reference(path: &Path, loading: &Loading) -> Result<RgbaImage, String> {
    let decoded = loading.read(path).and_then(|bytes| picture::decode(&bytes, path, loading));
    decoded.map_err(|error| format!("{}: {error}", path.display()))
}

/// Paint programs leave any colour under zero alpha, where an export has none.
pub fn clear_hidden_color(picture: &mut RgbaImage) {
    picture.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);
}

//! Guessing a sheet's grid from the transparent lines between its frames.

use std::ops::Range;

use image::RgbaImage;

use crate::assets::Picture;
use crate::scene::Grid;

/// Soft effects leave a haze this faint in their gutters.
const MAX_GUTTER_ALPHA: u8 = 8;
const MIN_CELL_SIDE: usize = 8;
/// Two shapes side by side are as likely to be one picture.
const MIN_FRAMES: usize = 3;
/// The margins and spacings that are tried, likeliest first.
const GAPS: [(usize, usize); 10] = [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 4), (2, 4), (4, 4), (1, 0)];

/// The grid that `picture` seems to be laid out in, or `None` if that is not plain to see.
pub fn guess_grid(picture: &Picture) -> Option<Grid> {
    let pixels = picture.pixels();
    if picture.is_opaque() {
        return None;
    }
    let mut inked_columns = vec![false; pixels.width() as usize];
    let mut inked_rows = vec![false; pixels.height() as usize];
    for (row, inked_row) in pixels.rows().zip(&mut inked_rows) {
        for (_, inked_column) in row.zip(&mut inked_columns).filter(|(texel, _)| texel[3] > MAX_GUTTER_ALPHA) {
            (*inked_column, *inked_row) = (true, true);
        }
    }
    let layouts = GAPS.into_iter().filter_map(|(margin, spacing)| {
        Some((bands(&inked_columns, margin, spacing)?, bands(&inked_rows, margin, spacing)?, margin, spacing))
    });
    let (columns, rows, margin, spacing) =
        layouts.rev().max_by_key(|(columns, rows, ..)| columns.len() * rows.len())?;

    let cells = rows.iter().flat_map(|row| columns.iter().map(move |column| (column, row)));
    let filled: Vec<bool> = cells.map(|(column, row)| has_ink(pixels, column, row)).collect();
    let count = filled.iter().rposition(|&filled| filled)? + 1;
    let frames = filled.iter().filter(|&&filled| filled).count();
    (frames >= MIN_FRAMES && frames * 3 >= count * 2).then(|| Grid {
        columns: columns.len() as u32,
        rows: rows.len() as u32,
        count: (count < filled.len()).then_some(count as u32),
        margin: margin as u32,
        spacing: spacing as u32,
    })
}

/// The most bands of equal width that each hold some ink, with none between them or running from one to the next.
fn bands(inked: &[bool], margin: usize, spacing: usize) -> Option<Vec<Range<usize>>> {
    let span = inked.len().checked_sub(2 * margin)? + spacing;
    let is_clear = |lines: Range<usize>| !inked[lines].contains(&true);
    if !is_clear(0..margin) || !is_clear(inked.len() - margin..inked.len()) {
        return None;
    }
    let most = (span / (MIN_CELL_SIDE + spacing)).min(Grid::MAX_CELLS_PER_SIDE as usize);
    (1..=most).rev().filter(|&count| span.is_multiple_of(count)).find_map(|count| {
        let stride = span / count;
        let bands: Vec<_> =
            (0..count).map(|band| margin + band * stride..margin + (band + 1) * stride - spacing).collect();
        let are_apart = |pair: &[Range<usize>]| match spacing {
            0 => !inked[pair[0].end - 1] || !inked[pair[1].start],
            _ => is_clear(pair[0].end..pair[1].start),
        };
        (bands.windows(2).all(are_apart) && !bands.iter().cloned().any(is_clear)).then_some(bands)
    })
}

fn has_ink(pixels: &RgbaImage, columns: &Range<usize>, rows: &Range<usize>) -> bool {
    rows.clone().any(|y| columns.clone().any(|x| pixels.get_pixel(x as u32, y as u32)[3] > MAX_GUTTER_ALPHA))
}

//! The cure for dark or bright halos under linear filtering.

use image::RgbaImage;

#[derive(Clone, Copy, PartialEq)]
enum Texel {
    Waiting,
    Queued,
    Coloured,
}

/// Gives every texel of alpha 0 the colour of the visible texels nearest to it. No alpha changes.
///
/// Colour spreads outwards a ring at a time, to the edges so that mipmaps are clean too. Each texel is in one ring.
pub fn bleed_edges(picture: &mut RgbaImage) {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let (texels, _) = picture.as_chunks_mut::<4>();
    let around = |index: usize| {
        let (x, y) = (index % width, index / width);
        let columns = x.saturating_sub(1)..(x + 2).min(width);
        (y.saturating_sub(1)..(y + 2).min(height)).map(move |y| y * width + columns.start..y * width + columns.end)
    };
    let mut states: Vec<Texel> =
        texels.iter().map(|texel| if texel[3] == 0 { Texel::Waiting } else { Texel::Coloured }).collect();

    let mut ring = Vec::new();
    for index in 0..states.len() {
        if states[index] == Texel::Waiting && around(index).any(|row| states[row].contains(&Texel::Coloured)) {
            states[index] = Texel::Queued;
            ring.push(index);
        }
    }
    let mut next_ring = Vec::new();
    while !ring.is_empty() {
        for &index in &ring {
            let (mut sum, mut count) = ([0_u32; 3], 0);
            for neighbour in around(index).flatten() {
                match states[neighbour] {
                    Texel::Coloured => {
                        sum = std::array::from_fn(|channel| sum[channel] + u32::from(texels[neighbour][channel]));
                        count += 1;
                    }
                    Texel::Waiting => {
                        states[neighbour] = Texel::Queued;
                        next_ring.push(neighbour);
                    }
                    Texel::Queued => {}
                }
            }
            texels[index][..3].copy_from_slice(&sum.map(|total| ((total + count / 2) / count) as u8));
        }
        for index in ring.drain(..) {
            states[index] = Texel::Coloured;
        }
        std::mem::swap(&mut ring, &mut next_ring);
    }
}

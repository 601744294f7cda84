use glam::Vec2;

/// Middles for boxes of these sizes in rows round (0, 0), from the top left, so that none covers another.
pub(super) fn in_rows(sizes: &[Vec2]) -> Vec<Vec2> {
    const ROOMINESS: f32 = 1.1;
    const ASPECT: f32 = 16.0 / 9.0;
    // A flat model still needs some room.
    let cells: Vec<Vec2> =
        sizes.iter().map(|size| size.max(Vec2::splat(size.max_element() / 8.0)) * ROOMINESS).collect();
    let limit = (cells.iter().map(|cell| cell.element_product()).sum::<f32>() * ASPECT).sqrt();
    let (mut middles, mut top, mut rest) = (Vec::new(), 0.0, &cells[..]);
    while !rest.is_empty() {
        let (mut count, mut row) = (0, Vec2::ZERO);
        while let Some(cell) = rest.get(count).filter(|cell| count == 0 || row.x + cell.x / 2.0 <= limit) {
            (count, row) = (count + 1, Vec2::new(row.x + cell.x, row.y.max(cell.y)));
        }
        let mut left = -row.x / 2.0;
        for cell in &rest[..count] {
            middles.push(Vec2::new(left + cell.x / 2.0, top - row.y / 2.0));
            left += cell.x;
        }
        (top, rest) = (top - row.y, &rest[count..]);
    }
    middles.into_iter().map(|middle| middle - Vec2::Y * top / 2.0).collect()
}

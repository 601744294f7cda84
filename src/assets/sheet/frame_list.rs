//! A sheet's frames as one sprite sees them.

use glam::{I64Vec2, UVec2};

use super::{Frame, Sheet, nearest};
use crate::assets::TexelRect;
use crate::scene::Grid;

/// The frames of a sheet, or the cells that a grid cuts its first frame into. Never empty.
#[derive(Clone, Copy, Debug)]
pub struct FrameList<'a> {
    sheet: &'a Sheet,
    cells: Option<Cells>,
}

#[derive(Clone, Copy, Debug)]
struct Cells {
    first: TexelRect,
    stride: UVec2,
    columns: u32,
    count: u32,
}

impl Cells {
    /// Texels that do not divide among the cells are left over at the right and the bottom.
    fn new(grid: &Grid, area: TexelRect) -> Result<Self, String> {
        let Grid { columns, rows, count, margin, spacing } = *grid;
        let cells = UVec2::new(columns, rows).clamp(UVec2::ONE, UVec2::splat(Grid::MAX_CELLS_PER_SIDE));
        let gaps = I64Vec2::splat(2 * i64::from(margin)) + (cells - 1).as_i64vec2() * i64::from(spacing);
        let size = (area.size.as_i64vec2() - gaps) / cells.as_i64vec2();
        if size.min_element() < 1 {
            let UVec2 { x, y } = area.size;
            let gaps = if margin == 0 && spacing == 0 { "" } else { ", with its margin and spacing," };
            return Err(format!("a grid of {columns} x {rows}{gaps} does not fit the {x} x {y} picture"));
        }
        let count = count.unwrap_or(cells.element_product()).max(1);
        if count > cells.element_product() {
            return Err(format!("a count of {count} frames does not fit a grid of {columns} x {rows}"));
        }
        let first = TexelRect { corner: area.corner + margin, size: size.as_uvec2() };
        Ok(Self { first, stride: first.size.saturating_add(UVec2::splat(spacing)), columns: cells.x, count })
    }

    fn rect(&self, number: u32) -> TexelRect {
        let cell = UVec2::new(number % self.columns, number / self.columns);
        TexelRect { corner: self.first.corner + cell * self.stride, size: self.first.size }
    }
}

impl<'a> FrameList<'a> {
    pub(super) fn new(sheet: &'a Sheet, grid: Option<&Grid>) -> Result<Self, String> {
        Ok(Self { sheet, cells: grid.map(|grid| Cells::new(grid, sheet.frames[0].rect)).transpose()? })
    }

    pub fn count(&self) -> usize {
        self.cells.map_or(self.sheet.frames.len(), |cells| cells.count as usize)
    }

    /// The frame of that number, from 0; the last one if there are fewer.
    pub fn frame(&self, number: usize) -> Frame {
        let number = number.min(self.count() - 1);
        match self.cells {
            None => self.sheet.frames[number].clone(),
            Some(cells) => {
                let whole = Frame::whole(number, self.sheet.frames[0].picture.clone(), Frame::DEFAULT_MILLISECONDS);
                Frame { rect: cells.rect(number as u32), ..whole }
            }
        }
    }

    /// The number of the grid's cell that holds a texel of the picture.
    pub fn cell_at(&self, texel: UVec2) -> Option<usize> {
        let cells = self.cells?;
        let cell = texel.checked_sub(cells.first.corner)? / cells.stride;
        let number = cell.y.saturating_mul(cells.columns).saturating_add(cell.x);
        (cell.x < cells.columns && number < cells.count).then_some(number as usize)
    }

    /// The number of the frame that a sprite's `frame` stands for.
    pub fn number_of(&self, name: &str) -> Result<usize, String> {
        let named = if self.cells.is_none() { self.sheet.frame_numbers.get(name).copied() } else { None };
        let number = named.or_else(|| name.parse().ok().filter(|&number| number < self.count()));
        number.ok_or_else(|| {
            let names = self.sheet.frames.iter().map(|frame| &frame.name);
            let has_names = self.cells.is_none() && self.sheet.frames[0].name != "0";
            let advice = match nearest(name, names.filter(|_| has_names)) {
                Some(nearest) if name.parse::<usize>().is_err() => format!("the nearest is {nearest:?}"),
                _ if self.count() == 1 => "the only one is \"0\"".to_owned(),
                _ => format!("they run from \"0\" to \"{}\"", self.count() - 1),
            };
            format!("there is no frame {name:?}; {advice}")
        })
    }
}

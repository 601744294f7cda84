//! Grids, regions and guessing a grid.

use std::sync::Arc;

use image::{Rgba, RgbaImage};
use multiplane::assets::sheet::guess_grid;
use multiplane::assets::{Picture, Sheet};
use multiplane::scene::{Grid, Play, Sprite};

use crate::pictures::{CLEAR, RED};

fn blank(width: u32, height: u32) -> Sheet {
    Sheet::of_picture(Arc::new(Picture::new(RgbaImage::new(width, height))))
}

fn cell(grid: Grid, frame: &str) -> Sprite {
    Sprite { grid: Some(grid.into()), frame: Some(frame.into()), ..Sprite::default() }
}

fn grid(columns: u32, rows: u32) -> Grid {
    Grid { columns, rows, ..Grid::default() }
}

fn shown(sheet: &Sheet, sprite: &Sprite) -> Result<[u32; 4], String> {
    let rect = sheet.frame_for(sprite, 0.0)?.rect;
    Ok([rect.corner.x, rect.corner.y, rect.size.x, rect.size.y])
}

#[test]
fn cells_are_numbered_row_by_row() {
    let spaced = Grid { count: Some(5), margin: 2, spacing: 1, ..grid(3, 2) };
    let sheet = blank(36, 21);
    assert_eq!(shown(&sheet, &cell(spaced.clone(), "0")), Ok([2, 2, 10, 8]));
    assert_eq!(shown(&sheet, &cell(spaced.clone(), "4")), Ok([13, 11, 10, 8]));
    let frames = sheet.frame_list(&cell(spaced.clone(), "0")).unwrap();
    assert_eq!((frames.count(), frames.frame(4).name.as_str(), frames.frame(4).milliseconds), (5, "4", 100));
    assert_eq!(shown(&sheet, &cell(spaced, "5")).unwrap_err(), r#"there is no frame "5"; they run from "0" to "4""#);
    assert_eq!(shown(&sheet, &cell(grid(5, 1), "4")), Ok([28, 0, 7, 21]));
}

#[test]
fn a_region_is_part_of_the_frame() {
    let with_region = |region| Sprite { region: Some(region), ..cell(grid(2, 1), "1") };
    assert_eq!(shown(&blank(16, 8), &with_region([2, 3, 6, 5])), Ok([10, 3, 6, 5]));
    let message = shown(&blank(16, 8), &with_region([2, 3, 7, 5])).unwrap_err();
    assert_eq!(message, "the region of 7 x 5 at (2, 3) is outside the 8 x 8 frame");
}

#[test]
fn a_grid_that_does_not_fit_says_so() {
    for grid in [grid(17, 1), Grid { margin: 4, ..grid(1, 1) }, Grid { count: Some(5), ..grid(2, 2) }] {
        assert!(shown(&blank(16, 8), &cell(grid, "0")).unwrap_err().contains("does not fit"));
    }
}

#[test]
fn any_grid_gives_a_frame_inside_the_picture_or_an_error() {
    let sheet = blank(40, 30);
    let mut random = fastrand::Rng::with_seed(4);
    let mut fitted = 0;
    for _ in 0..5000 {
        let [columns, rows, count, margin, spacing] =
            [(); 5].map(|()| if random.u8(..12) == 0 { u32::MAX } else { random.u32(..7) });
        let grid = Grid { columns, rows, count: random.bool().then_some(count), margin, spacing };
        let sprite = Sprite { play: Some(Play::default().into()), ..cell(grid, "0") };
        if let Ok(frame) = sheet.frame_for(&sprite, random.f64() * 10.0) {
            assert!(frame.rect.fits_in(frame.picture.size()) && frame.rect.size.min_element() > 0, "{sprite:?}");
            fitted += 1;
        }
    }
    assert!(fitted > 1000, "{fitted}");
}

fn guess(width: u32, height: u32, is_ink: impl Fn(u32, u32) -> bool) -> Option<Grid> {
    guess_grid(&Picture::new(RgbaImage::from_fn(width, height, |x, y| Rgba(if is_ink(x, y) { RED } else { CLEAR }))))
}

#[test]
fn gutters_give_the_grid_away() {
    let growing_disc = |x: u32, y: u32| {
        let number = y / 32 * 4 + x / 32;
        number < 10 && (x % 32).abs_diff(16).pow(2) + (y % 32).abs_diff(16).pow(2) < (3 + number).pow(2)
    };
    assert_eq!(guess(128, 96, growing_disc), Some(Grid { count: Some(10), ..grid(4, 3) }));
    assert_eq!(guess(128, 32, growing_disc), Some(grid(4, 1)));
    assert_eq!(guess(84, 50, |x, y| x % 17 < 16 && y % 17 < 16), Some(Grid { spacing: 1, ..grid(5, 3) }));
}

#[test]
fn no_grid_is_guessed_for_one_picture() {
    assert_eq!(guess(64, 64, |_, _| true), None);
    assert_eq!(guess(64, 64, |_, _| false), None);
    assert_eq!(guess(64, 64, |x, y| x.abs_diff(32) + y.abs_diff(32) < 20), None);
    assert_eq!(guess(64, 32, |x, y| (8..24).contains(&(x % 32)) && y > 8), None);
}

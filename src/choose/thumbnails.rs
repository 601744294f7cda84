//! Small pictures of one node under many blends.

use glam::{UVec2, Vec2};
use image::RgbaImage;
use rayon::prelude::*;

use super::cast::{Cast, Company, Subject, Unsuitable};
use super::tape::{Player, Tapes, cleared_to};
use crate::render::{Lattice, Recorder, RenderError};
use crate::scene::{Blend, BlendSpace, Choice, Color, Settings, View};

/// Thumbnails whose bytes are all this close look alike.
const LIKENESS: u8 = 2;

/// What the node is shown over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backdrop {
    #[default]
    Behind,
    Scene,
    Black,
    White,
    Grey,
    Checker,
}

impl Choice for Backdrop {
    const ALL: &'static [Self] = &[Self::Behind, Self::Scene, Self::Black, Self::White, Self::Grey, Self::Checker];

    fn name(self) -> &'static str {
        ["What is behind", "Whole scene", "Black", "White", "Grey", "Checker"][self as usize]
    }

    fn help(self) -> &'static str {
        match self {
            Self::Behind => "Shows the node over what really lies behind it.",
            Self::Scene => "Shows the node with everything behind it and in front of it.",
            Self::Black => "Shows the node alone on black, where whatever brightens shows best.",
            Self::White => "Shows the node alone on white, where whatever darkens shows best.",
            Self::Grey => "Shows the node alone on mid grey.",
            Self::Checker => "Shows the node alone on light and dark squares.",
        }
    }
}

/// All that thumbnails are made from. It is quick to take, and no longer needs the scene.
pub struct Sitting {
    /// What each thumbnail shows.
    pub view: View,
    backdrop: Backdrop,
    casts: Vec<Cast>,
}

pub struct Thumbnails {
    /// For each blend, a picture for each space, of the target's bytes. On an opaque background, where
    /// a monitor ignores alpha, that is 255.
    pub pictures: Vec<Vec<RgbaImage>>,
    /// For each blend, the one that stands for all that look like it; a preset, if one does.
    pub originals: Vec<usize>,
}

impl Sitting {
    /// Frames the subject as `view` sees it, in squares of `side` pixels.
    pub fn new(
        mut subject: Subject,
        view: &View,
        backdrop: Backdrop,
        spaces: &[BlendSpace],
        side: u32,
    ) -> Result<Self, Unsuitable> {
        let (corner, extent) = square_round(subject.box_in(view)?, view.size.as_vec2());
        let view = view.window(corner, Vec2::splat(extent), UVec2::splat(side.max(1)));
        let company = match backdrop {
            Backdrop::Behind => Company::Behind,
            Backdrop::Scene => Company::Everything,
            _ => Company::Nothing,
        };
        let mut casts = subject.casts(company, &view, spaces)?;
        for Cast { settings, .. } in &mut casts {
            settings.background = match backdrop {
                Backdrop::Behind | Backdrop::Scene => settings.background,
                Backdrop::Black => Color::BLACK,
                Backdrop::White => Color::WHITE,
                Backdrop::Grey => Color::rgb(128, 128, 128),
                Backdrop::Checker => Color::rgb(192, 192, 192),
            };
        }
        Ok(Self { view, backdrop, casts })
    }

    pub fn draw(&self, recorder: &mut Recorder, blends: &[Blend]) -> Result<Thumbnails, RenderError> {
        let size = self.view.size;
        let (lattice, square) = (Lattice { corner: UVec2::ZERO, stride: 1, count: size }, size.x.div_ceil(6));
        let mut recorded = Vec::new();
        for cast in &self.casts {
            let cleared = cleared_to(cast.settings.background, cast.settings.blend_space);
            let is_dark = |pixel: UVec2| self.backdrop == Backdrop::Checker && (pixel / square).element_sum() % 2 == 1;
            let background = |pixel| if is_dark(pixel) { Color::rgb(64, 64, 64) } else { cleared };
            let blender = recorder.blender(cast.settings.blend_space)?;
            recorded
                .push((Tapes::record(recorder, &blender, cast, (&self.view, &[lattice]), background)?, &cast.settings));
        }
        let in_each_space = |&blend: &Blend| -> Vec<RgbaImage> {
            recorded.iter().map(|(tapes, settings)| picture(&tapes.player(blend), settings, size)).collect()
        };
        let pictures: Vec<_> = blends.par_iter().map(in_each_space).collect();
        Ok(Thumbnails { originals: originals(blends, &pictures), pictures })
    }
}

/// The corner and side of a square round a box. It stays on the screen if any of the box is.
fn square_round([least, most]: [Vec2; 2], screen: Vec2) -> (Vec2, f32) {
    let shown = [least.max(Vec2::ZERO), most.min(screen)];
    let is_on_screen = shown[0].cmplt(shown[1]).all();
    let [least, most] = if is_on_screen { shown } else { [least, most] };
    let side = ((most - least).max_element() * 1.1).max(1.0);
    if !is_on_screen {
        return (least.midpoint(most) - side / 2.0, side);
    }
    let side = side.min(screen.min_element());
    ((least.midpoint(most) - side / 2.0).clamp(Vec2::ZERO, screen - side), side)
}

fn picture(player: &Player, settings: &Settings, size: UVec2) -> RgbaImage {
    let (mut picture, mut color) = (RgbaImage::new(size.x, size.y), Color::CLEAR);
    for (pixel, bytes) in picture.as_chunks_mut().0.iter_mut().enumerate() {
        if pixel == 0 || !player.tape.are_twins(pixel - 1, pixel) {
            color = player.play(pixel);
        }
        *bytes = if settings.background.is_opaque() { color.opaque() } else { color }.0;
    }
    picture
}

fn originals(blends: &[Blend], pictures: &[Vec<RgbaImage>]) -> Vec<usize> {
    let is_close = |(one, other): (&[u8], &[u8])| {
        one == other || one.iter().zip(other).all(|(one, other)| one.abs_diff(*other) <= LIKENESS)
    };
    // The lower half first: it starts in the middle of the node, where they differ soonest.
    let look_alike = |(one, other): (&RgbaImage, &RgbaImage)| {
        let (one, other) = (one.split_at(one.len() / 2), other.split_at(one.len() / 2));
        one.1.chunks(256).chain(one.0.chunks(256)).zip(other.1.chunks(256).chain(other.0.chunks(256))).all(is_close)
    };
    let mut presets_first = Vec::from_iter(0..blends.len());
    presets_first.sort_by_cached_key(|&index| blends[index].preset().is_none());
    let (mut distinct, mut originals) = (Vec::<usize>::new(), vec![0; blends.len()]);
    for index in presets_first {
        let original = distinct.iter().find(|&&other| pictures[index].iter().zip(&pictures[other]).all(look_alike));
        originals[index] = original.copied().unwrap_or(index);
        distinct.extend((originals[index] == index).then_some(index));
    }
    originals
}

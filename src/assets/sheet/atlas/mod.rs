//! JSON atlases: frames that a packer has trimmed, turned and packed into a picture.

mod json;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use glam::{IVec2, UVec2, Vec2, Vec2Swizzles};
use image::RgbaImage;
use smol_str::SmolStr;

use super::{Clip, Frame, Intake, Sheet, has_extension, sequence, tags};
use crate::assets::{AssetError, Picture, TexelRect, collected_copy, picture};
use crate::scene::AssetPath;
use json::{Atlas, Entry, Named, Page, Slice};

pub(super) fn load(path: &Path, intake: &Intake) -> Result<Sheet, AssetError> {
    let Atlas { frames, textures, animations, meta } = Atlas::parse(&intake.loading.read(path)?)?;
    let pages = match frames {
        Some(frames) => vec![Page { image: meta.image, frames }],
        None if textures.is_empty() => return Err(AssetError::damaged("it is not a JSON atlas: it has no \"frames\"")),
        None => textures,
    };
    let count = pages.iter().map(|page| page.frames.0.len()).sum();
    intake.allow_frames(count)?;

    let mut frames = Vec::with_capacity(count);
    for page in pages.into_iter().filter(|page| !page.frames.0.is_empty()) {
        let picture = Arc::new(Picture::new(intake.decode_part(&find_picture(path, page.image.as_deref(), intake))?));
        // All are checked before any is restored, so that too large an atlas is refused at once.
        let mut placed = Vec::new();
        for (number, (key, entry)) in (frames.len()..).zip(page.frames.0) {
            let frame = describe(Frame::whole(number, picture.clone(), entry.duration.round() as u32), key, &entry);
            placed.push((Placement::checked(&entry, &frame, intake)?, frame));
        }
        for (placement, frame) in placed {
            intake.advance(frames.len(), count)?;
            frames.push(placement.apply(frame, intake));
        }
    }
    tags::set_pivots(&mut frames, slice_pivots(&meta.slices));
    let mut clips = tags::clips(meta.tags, count)?;
    if let Some(animations) = animations {
        clips.extend(animation_clips(animations, &frames, !meta.related_multi_packs.is_empty())?);
    }
    Ok(Sheet::new(frames, clips))
}

/// The picture as the atlas states it, else the file of that name beside the atlas, in any case: exports often keep
/// a path from the artist's machine. With none stated, it is the picture with the atlas's own name.
fn find_picture(atlas: &Path, stated: Option<&str>, intake: &Intake) -> PathBuf {
    let folder = atlas.parent().unwrap_or(atlas);
    let stated = stated.filter(|stated| !stated.is_empty());
    if let Some(copy) = stated.and_then(|stated| collected_copy(atlas, stated)).filter(|copy| copy.is_file()) {
        return copy;
    }
    let wanted = match stated {
        Some(stated) => AssetPath::new(stated.replace('\\', "/")).resolve(folder).as_path().to_owned(),
        None => atlas.with_extension("png"),
    };
    if wanted.is_file() {
        return wanted;
    }
    let name = wanted.file_name().unwrap_or_default();
    intake.loading.depend_on(&wanted);
    intake.loading.depend_on(&folder.join(name));
    let will_do = |other: &PathBuf| match stated {
        Some(_) => other.file_name().is_some_and(|other| other.eq_ignore_ascii_case(name)),
        None => other.file_stem() == atlas.file_stem() && has_extension(other, &picture::EXTENSIONS),
    };
    sequence::siblings(atlas).filter(will_do).min().unwrap_or(wanted)
}

fn describe(frame: Frame, key: Option<SmolStr>, entry: &Entry) -> Frame {
    let name = key.or_else(|| entry.filename.clone()).filter(|name| !name.is_empty());
    let pivot = entry.pivot.or(entry.anchor).map(|point| tags::from_bottom_left(point.into()));
    Frame { name: name.unwrap_or(frame.name), pivot: pivot.filter(|pivot| pivot.is_finite()), ..frame }
}

/// Where a frame is in the packed picture, and where that goes in the artist's original.
struct Placement {
    stored: TexelRect,
    rotated: bool,
    offset: IVec2,
    original_size: UVec2,
}

impl Placement {
    fn checked(entry: &Entry, frame: &Frame, intake: &Intake) -> Result<Self, AssetError> {
        let (corner, size) = (entry.frame.corner(), entry.frame.size());
        let stored = TexelRect { corner: corner.as_uvec2(), size: if entry.rotated { size.yx() } else { size } };
        let mut placement = Self { stored, rotated: entry.rotated, offset: IVec2::ZERO, original_size: size };
        if let Some(original) = entry.source_size.filter(|_| entry.trimmed != Some(false)) {
            placement.original_size = original.size();
            if let Some(kept) = entry.sprite_source_size {
                // Aseprite's inner padding is part of `frame` but not of what was kept.
                let padding = size.saturating_sub(kept.size()) / 2;
                placement.offset = (kept.corner() - padding.as_vec2()).as_ivec2();
            }
        }
        let name = &frame.name;
        if corner.min_element() < 0.0 || !stored.fits_in(frame.picture.size()) {
            let UVec2 { x, y } = frame.picture.size();
            return Err(AssetError::Damaged(format!("frame {name:?} lies outside the {x} x {y} picture")));
        }
        if placement.original_size.min_element() == 0 {
            return Err(AssetError::Damaged(format!("frame {name:?} has no pixels")));
        }
        if placement.needs_own_picture(intake) {
            intake.reserve(placement.original_size, 1)?;
        }
        Ok(placement)
    }

    /// Bleeding in the packed picture would bring in the neighbours' colours.
    fn needs_own_picture(&self, intake: &Intake) -> bool {
        self.rotated || self.offset != IVec2::ZERO || self.original_size != self.stored.size || intake.bleed
    }

    /// Narrows a frame that is all of the packed picture to the artist's original.
    fn apply(&self, frame: Frame, intake: &Intake) -> Frame {
        if !self.needs_own_picture(intake) {
            return Frame { rect: self.stored, ..frame };
        }
        let picture = intake.keep(self.restore(frame.picture.pixels()));
        Frame { rect: picture.whole(), picture, ..frame }
    }

    fn restore(&self, packed: &RgbaImage) -> RgbaImage {
        let mut original = RgbaImage::new(self.original_size.x, self.original_size.y);
        let TexelRect { corner, size } = self.stored;
        let upright_size = if self.rotated { size.yx() } else { size };
        // Only the texels that land inside the original are visited.
        let offset = self.offset.as_i64vec2();
        let start = offset.max(glam::I64Vec2::ZERO);
        let end = (offset + upright_size.as_i64vec2()).min(self.original_size.as_i64vec2());
        for y in start.y..end.y {
            for x in start.x..end.x {
                let (across, down) = ((x - offset.x) as u32, (y - offset.y) as u32);
                let (across, down) = if self.rotated { (size.x - 1 - down, across) } else { (across, down) };
                original.put_pixel(x as u32, y as u32, *packed.get_pixel(corner.x + across, corner.y + down));
            }
        }
        original
    }
}

/// The keys of the first slice that has a pivot.
fn slice_pivots(slices: &[Slice]) -> Vec<(usize, Vec2)> {
    let pivots = |slice: &Slice| -> Vec<_> {
        let keys = slice.keys.iter().filter_map(|key| Some((key.frame, key.bounds.corner() + Vec2::from(key.pivot?))));
        keys.filter(|(_, point)| point.is_finite()).collect()
    };
    slices.iter().map(pivots).find(|keys| !keys.is_empty()).unwrap_or_default()
}

fn animation_clips(
    animations: Named<Vec<SmolStr>>,
    frames: &[Frame],
    is_one_of_many: bool,
) -> Result<Vec<Clip>, AssetError> {
    let numbers: HashMap<&SmolStr, usize> = frames.iter().map(|frame| &frame.name).zip(0..frames.len()).rev().collect();
    let mut clips = Vec::new();
    for (index, (name, frame_names)) in animations.0.into_iter().enumerate() {
        let name = name.unwrap_or_else(|| index.to_string().into());
        if let Some(unknown) = frame_names.iter().find(|frame| !is_one_of_many && !numbers.contains_key(frame)) {
            return Err(AssetError::Damaged(format!("animation {name:?} names {unknown:?}, which is not a frame")));
        }
        let frames: Vec<usize> = frame_names.iter().filter_map(|frame| numbers.get(frame).copied()).collect();
        if !frames.is_empty() {
            clips.push(Clip { name, frames });
        }
    }
    Ok(clips)
}

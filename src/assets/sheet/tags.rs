//! Aseprite's tags and slice pivots, which its own files and its JSON atlases share.

use glam::Vec2;
use serde::Deserialize;
use smol_str::SmolStr;

use super::{Clip, Frame};
use crate::assets::AssetError;

/// For all of a sheet's clips together. A few bytes of a tag can stand for thousands of steps.
const MAX_CLIP_STEPS: usize = 1_000_000;

#[derive(Deserialize)]
pub struct Tag {
    pub name: SmolStr,
    pub from: usize,
    pub to: usize,
    #[serde(default)]
    pub direction: Direction,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// Aseprite keeps every tag when it exports only some frames, so tags are cut to the frames that exist.
pub fn clips(tags: impl IntoIterator<Item = Tag>, frame_count: usize) -> Result<Vec<Clip>, AssetError> {
    let mut clips = Vec::new();
    let mut steps = 0;
    for Tag { name, from, to, direction } in tags {
        let mut frames: Vec<usize> = (from..=to.min(frame_count - 1)).collect();
        if matches!(direction, Direction::Reverse | Direction::PingpongReverse) {
            frames.reverse();
        }
        if let (Direction::Pingpong | Direction::PingpongReverse, [_, between @ .., _]) = (direction, &frames[..]) {
            let way_back: Vec<usize> = between.iter().rev().copied().collect();
            frames.extend(way_back);
        }
        steps += frames.len();
        if steps > MAX_CLIP_STEPS {
            return Err(AssetError::TooLarge(format!("its tags are over the limit of {MAX_CLIP_STEPS} steps in all")));
        }
        if !frames.is_empty() {
            clips.push(Clip { name, frames });
        }
    }
    Ok(clips)
}

/// Each key is a frame's number and a point in texels from the top left, which holds until the next key.
pub fn set_pivots(frames: &mut [Frame], mut keys: Vec<(usize, Vec2)>) {
    keys.sort_by_key(|&(from, _)| from);
    for (number, frame) in frames.iter_mut().enumerate() {
        if let Some(&(_, point)) = keys[..keys.partition_point(|&(from, _)| from <= number)].last() {
            frame.pivot = Some(from_bottom_left(point / frame.rect.size.as_vec2()));
        }
    }
}

/// Packers measure down from the top; anchors go up from the bottom.
pub fn from_bottom_left(fraction: Vec2) -> Vec2 {
    Vec2::new(fraction.x, 1.0 - fraction.y)
}

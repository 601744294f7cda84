//! The JSON that TexturePacker, Aseprite and their kin write.

use std::fmt;
use std::marker::PhantomData;

use glam::{UVec2, Vec2};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use smol_str::SmolStr;

use crate::assets::AssetError;
use crate::assets::sheet::tags::Tag;

const MAX_BYTES: usize = 32 << 20;

#[derive(Deserialize)]
#[serde(expecting = "an object with \"frames\"")]
pub struct Atlas {
    pub frames: Option<Named<Entry>>,
    /// In place of `frames`, in the form made for Phaser 3.
    #[serde(default)]
    pub textures: Vec<Page>,
    pub animations: Option<Named<Vec<SmolStr>>>,
    #[serde(default)]
    pub meta: Meta,
}

impl Atlas {
    pub fn parse(bytes: &[u8]) -> Result<Self, AssetError> {
        if bytes.len() > MAX_BYTES {
            return Err(AssetError::TooLarge("the file is over the limit of 32 MiB for an atlas".into()));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        serde_json::from_str(&text).map_err(|error| AssetError::Damaged(format!("it is not a JSON atlas: {error}")))
    }
}

/// One picture and the frames in it.
#[derive(Deserialize)]
pub struct Page {
    pub image: Option<String>,
    pub frames: Named<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Meta {
    pub image: Option<String>,
    #[serde(rename = "frameTags")]
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// Other atlases, which hold the rest of the frames that `animations` names.
    pub related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame such as {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}}")]
pub struct Entry {
    pub filename: Option<SmolStr>,
    /// Its size is the upright one, also if it is stored turned.
    pub frame: Rect,
    /// Stored a quarter turn clockwise.
    #[serde(default)]
    pub rotated: bool,
    pub trimmed: Option<bool>,
    pub sprite_source_size: Option<Rect>,
    pub source_size: Option<Rect>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
    #[serde(default)]
    pub duration: f64,
}

/// Some packers write whole numbers as `16.0`.
#[derive(Clone, Copy, Deserialize)]
pub struct Rect {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    w: f32,
    h: f32,
}

impl Rect {
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x, self.y).round()
    }

    pub fn size(self) -> UVec2 {
        Vec2::new(self.w, self.h).round().as_uvec2()
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point {
    x: f32,
    y: f32,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

#[derive(Deserialize)]
pub struct Slice {
    #[serde(default)]
    pub keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
pub struct SliceKey {
    pub frame: usize,
    pub bounds: Rect,
    /// From the corner of `bounds`.
    pub pivot: Option<Point>,
}

/// An object's values with their keys, or an array's with none, in the file's order.
pub struct Named<T>(pub Vec<(Option<SmolStr>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NamedVisitor(PhantomData))
    }
}

struct NamedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedVisitor<T> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.map(|entry| entry.map(|(key, value)| (Some(key), value))).collect::<Result<_, _>>().map(Named)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let values = std::iter::from_fn(|| array.next_element().transpose());
        values.map(|value| value.map(|value| (None, value))).collect::<Result<_, _>>().map(Named)
    }
}

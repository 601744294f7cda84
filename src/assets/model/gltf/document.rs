//! The JSON of a glTF file, and the bytes that it points to.
//!
//! The `gltf` crate's validator and its typed views both panic on some bad input. So only its JSON types are used,
//! and every index is checked as it is followed.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{Index, Root, buffer};

use crate::assets::model::search::Search;
use crate::assets::model::{limits, text};
use crate::assets::{AssetError, Loading};

const GLB_HEADER_BYTES: usize = 12;

pub struct Document<'a> {
    pub root: Root,
    /// A buffer that cannot be read is an error only once it is needed: it may hold just animations.
    buffers: Vec<Result<Cow<'a, [u8]>, AssetError>>,
}

pub enum Uri<'a> {
    Data(Result<Vec<u8>, AssetError>),
    File(Cow<'a, str>),
}

impl<'a> Uri<'a> {
    pub fn parse(uri: &'a str) -> Self {
        let unescape = percent_encoding::percent_decode_str;
        let Some((kind, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) else {
            return Self::File(unescape(uri).decode_utf8().unwrap_or(uri.into()));
        };
        Self::Data(if kind.ends_with(";base64") {
            BASE64.decode(data).map_err(|_| AssetError::damaged("its data is not base64"))
        } else {
            Ok(unescape(data).collect())
        })
    }
}

impl<'a> Document<'a> {
    pub fn open(bytes: &'a [u8], search: &mut Search, loading: &Loading) -> Result<Self, AssetError> {
        let (json, mut binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes.into(), None) };
        let root = parse(&text::without_bom(&json))?;
        limits::FILES.allow(root.buffers.len())?;

        let (mut buffers, mut total) = (Vec::new(), 0);
        for (number, buffer) in root.buffers.iter().enumerate() {
            loading.advance(0.0)?;
            let (name, data) = match buffer.uri.as_deref().map(Uri::parse) {
                None => (number.to_string(), binary.take().ok_or(AssetError::damaged("it has no data"))),
                Some(Uri::Data(data)) => (number.to_string(), data.map(Cow::Owned)),
                Some(Uri::File(name)) => (text::quote(&*name), loading.read(&search.find(&name, None)).map(Cow::Owned)),
            };
            total += data.as_ref().map_or(0, |data| data.len());
            limits::BUFFER_MIB.allow_bytes(total)?;
            buffers.push(data.map_err(|error| AssetError::damaged(format!("buffer {name}: {error}"))));
        }
        Ok(Self { root, buffers })
    }

    pub fn get<T>(&self, kind: &str, index: Index<T>) -> Result<&T, AssetError>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| AssetError::damaged(format!("there is no {kind} {index}")))
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<buffer::View>) -> Result<(&[u8], Option<usize>), AssetError> {
        let view = self.get("buffer view", index)?;
        self.get("buffer", view.buffer)?;
        let buffer = self.buffers[view.buffer.value()].as_ref().map_err(Clone::clone)?;
        let start = size(view.byte_offset.map_or(0, |offset| offset.0));
        match buffer.get(start..).and_then(|tail| tail.get(..size(view.byte_length.0))) {
            Some(bytes) => Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0))),
            None => Err(AssetError::damaged(format!(
                "buffer view {index} runs past the end of buffer {}, which may be cut off",
                view.buffer
            ))),
        }
    }
}

pub fn size(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// A field that must have one of the values that the specification lists.
pub fn known<T: Copy>(field: &str, value: Checked<T>) -> Result<T, AssetError> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(AssetError::damaged(format!("its {field} is not one that glTF defines"))),
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split_glb(bytes: &[u8]) -> Result<Chunks<'_>, AssetError> {
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length) as usize);
    let whole = length.and_then(|length| bytes.get(..length)).filter(|whole| whole.len() >= GLB_HEADER_BYTES);
    let whole = whole.ok_or(AssetError::damaged("the file is cut off, or the length in its header is wrong"))?;
    let glb = gltf::Glb::from_slice(whole).map_err(|error| AssetError::damaged(format!("bad GLB: {error}")))?;
    Ok((glb.json, glb.bin))
}

fn parse(json: &[u8]) -> Result<Root, AssetError> {
    limits::JSON_MIB.allow_bytes(json.len())?;
    // Two bytes of JSON can become hundreds in memory.
    limits::JSON_OBJECTS.allow(memchr::memchr2_iter(b'{', b'[', json).count())?;
    limits::JSON_VALUES.allow(memchr::memchr_iter(b',', json).count())?;
    let root: Root = serde_json::from_slice(json).map_err(|error| {
        let version = serde_json::from_slice::<Versioned>(json).map(|file| file.asset.version);
        match version {
            Ok(version) if !version.starts_with('2') => other_version(&version),
            _ if error.is_eof() => AssetError::damaged(format!("line {}: the file is cut off", error.line())),
            _ => AssetError::damaged(format!("bad glTF: {error}")),
        }
    })?;
    if !root.asset.version.starts_with('2') {
        return Err(other_version(&root.asset.version));
    }
    match root.extensions_required.iter().find(|extension| !can_show(extension)) {
        Some(extension) => Err(AssetError::damaged(format!(
            "it needs the extension {}, which Multiplane does not read; export it without",
            text::quote(extension)
        ))),
        None => Ok(root),
    }
}

/// As much as glTF 1 and 2 have in common.
#[derive(serde::Deserialize)]
struct Versioned {
    asset: gltf::json::Asset,
}

fn other_version(version: &str) -> AssetError {
    AssetError::damaged(format!("it is glTF version {}, and only version 2 is read", text::quote(version)))
}

/// Extensions that are read, or that only refine lighting that is not drawn here anyway.
fn can_show(extension: &str) -> bool {
    matches!(extension, "KHR_texture_transform" | "KHR_mesh_quantization" | "KHR_lights_punctual")
        || extension.starts_with("KHR_materials_")
}

//! Reads the textures that a model shows: each once, and side by side.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashMap;
use glam::UVec2;
use image::ImageReader;
use rayon::prelude::*;

use super::contents::GEOMETRY_SHARE;
use super::look::Skin;
use super::search::Search;
use super::{limits, text};
use crate::assets::picture::decode;
use crate::assets::{AssetError, Loading, Picture};

enum Texture {
    /// `home` is the folder of the material file that names it.
    File {
        name: String,
        home: Option<PathBuf>,
    },
    Embedded {
        number: usize,
        bytes: Vec<u8>,
    },
}

/// The textures that a file mentions. Looks refer to them by number.
#[derive(Default)]
pub struct Textures {
    all: Vec<Texture>,
    numbers: HashMap<(String, Option<PathBuf>), usize>,
}

impl Textures {
    pub fn file(&mut self, name: &str, home: Option<&Path>) -> usize {
        *self.numbers.entry((name.to_owned(), home.map(Path::to_owned))).or_insert_with_key(|(name, home)| {
            self.all.push(Texture::File { name: name.clone(), home: home.clone() });
            self.all.len() - 1
        })
    }

    /// `number` is what the file calls it.
    pub fn embedded(&mut self, number: usize, bytes: Vec<u8>) -> usize {
        self.all.push(Texture::Embedded { number, bytes });
        self.all.len() - 1
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Source<'a> {
    File(PathBuf),
    Bytes(&'a [u8]),
}

/// Decodes the `wanted` textures. One that cannot be read adds a fault and is left out.
pub fn load(
    textures: &Textures,
    wanted: impl Iterator<Item = usize>,
    faults: &mut Vec<String>,
    search: &mut Search,
    loading: &Loading,
) -> Result<HashMap<usize, Skin>, AssetError> {
    let mut jobs: Vec<(Source, &Texture)> = Vec::new();
    let mut job_of_source = HashMap::default();
    let mut job_of_texture = HashMap::default();
    for index in wanted {
        job_of_texture.entry(index).or_insert_with(|| {
            let texture = &textures.all[index];
            let source = match texture {
                Texture::Embedded { bytes, .. } => Source::Bytes(bytes),
                Texture::File { name, home } => Source::File(search.find(name, home.as_deref())),
            };
            *job_of_source.entry(source.clone()).or_insert_with(|| {
                jobs.push((source, texture));
                jobs.len() - 1
            })
        });
        limits::FILES.allow(job_of_texture.len())?;
    }

    let (done, spent) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let spend = |bytes: usize| limits::TEXTURE_MIB.allow_bytes(spent.fetch_add(bytes, Ordering::Relaxed) + bytes);
    let decoded = jobs.par_iter().map(|(source, _)| {
        let (bytes, name) = match source {
            Source::File(path) => (loading.read(path).map(Cow::Owned), path.as_path()),
            Source::Bytes(bytes) => (Ok(Cow::Borrowed(*bytes)), Path::new("")),
        };
        // Paying in advance keeps many threads from each unpacking a huge picture before the limit is noticed.
        let foreseen = bytes.as_ref().ok().and_then(|bytes| decoded_size(bytes, loading)).unwrap_or(0);
        spend(foreseen)?;
        let pixels = bytes.and_then(|bytes| decode(&bytes, name, loading));
        spend(pixels.as_ref().map_or(0, |pixels| pixels.len().saturating_sub(foreseen)))?;
        let share = done.fetch_add(1, Ordering::Relaxed) as f32 / jobs.len() as f32;
        loading.advance(GEOMETRY_SHARE + share * (1.0 - GEOMETRY_SHARE))?;
        Ok(pixels.map(|pixels| Skin::new(Picture::new(pixels))))
    });
    let decoded: Vec<Result<Skin, AssetError>> = decoded.collect::<Result<_, AssetError>>()?;

    for ((_, texture), skin) in jobs.iter().zip(&decoded) {
        match (texture, skin) {
            (_, Ok(_)) => {}
            (Texture::File { name, .. }, Err(error)) => faults.push(format!("texture {}: {error}", text::quote(name))),
            (Texture::Embedded { number, .. }, Err(error)) => faults.push(format!("image {number}: {error}")),
        }
    }
    Ok(job_of_texture.into_iter().filter_map(|(index, job)| Some((index, decoded[job].clone().ok()?))).collect())
}

/// The bytes that a picture will take, if its header says so and the picture is allowed.
fn decoded_size(bytes: &[u8], loading: &Loading) -> Option<usize> {
    let size = UVec2::from(ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_dimensions().ok()?);
    loading.allow_picture(size).ok().map(|()| size.element_product() as usize * 4)
}

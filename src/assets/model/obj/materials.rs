//! MTL files.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use glam::Vec3;

use super::words::Words;
use crate::assets::model::contents::Contents;
use crate::assets::model::look::Look;
use crate::assets::model::search::Search;
use crate::assets::model::{Coverage, limits, text};
use crate::assets::{AssetError, Loading};
use crate::scene::Address;

/// The look that each `usemtl` name stands for.
type Looks<'a> = HashMap<Cow<'a, str>, usize>;

/// Fills in `looks` from the files that the `mtllib` statements name. What goes wrong with those is only a fault.
pub fn define(
    looks: &Looks,
    statements: &[Cow<str>],
    contents: &mut Contents,
    search: &mut Search,
    loading: &Loading,
) -> Result<(), AssetError> {
    let mut libraries: Vec<(&str, PathBuf)> = Vec::new();
    for statement in statements {
        // A statement holds one name with spaces in it, or several names.
        let names = statement.split_whitespace();
        let several = names.clone().all(|name| name.to_lowercase().ends_with(".mtl"));
        let names = if several { names.collect() } else { vec![statement.trim_matches('"')] };
        limits::FILES.allow(libraries.len() + names.len())?;
        libraries.extend(names.into_iter().map(|name| (name, search.find(name, None))));
    }
    // A model and its materials are often renamed together.
    if let [(_, path)] = &mut libraries[..]
        && !path.is_file()
    {
        loading.depend_on(path);
        *path =
            search.find(&search.model().with_extension("mtl").file_name().unwrap_or_default().to_string_lossy(), None);
    }

    let mut undefined: BTreeSet<&str> = looks.keys().map(|name| &**name).collect();
    let (mut seen, mut all_read) = (BTreeSet::new(), true);
    for (name, path) in libraries.iter().filter(|(_, path)| seen.insert(path)) {
        loading.advance(0.0)?;
        let read = loading.read(path).and_then(|bytes| read_library(&bytes, path, looks, &mut undefined, contents));
        if let Err(error) = read {
            contents.fault(format!("material file {}: {error}", text::quote(name)));
            all_read = false;
        }
    }
    // Blender writes these two for faces with no material.
    undefined.retain(|name| !matches!(*name, "" | "(null)" | "None"));
    if all_read && !libraries.is_empty() {
        undefined.iter().for_each(|name| contents.undefined_material(name));
    }
    Ok(())
}

/// Reads on past a bad line, and then reports the first.
fn read_library(
    bytes: &[u8],
    path: &Path,
    looks: &Looks,
    undefined: &mut BTreeSet<&str>,
    contents: &mut Contents,
) -> Result<(), AssetError> {
    let bytes = text::without_bom(bytes);
    let mut words = Words::new(&bytes);
    let (mut current, mut outcome): (Option<(usize, Entry)>, _) = (None, Ok(()));
    loop {
        let keyword = words.keyword().map(<[u8]>::to_ascii_lowercase);
        if matches!(keyword.as_deref(), None | Some(b"newmtl"))
            && let Some((look, entry)) = current.take()
        {
            contents.looks[look] = entry.into_look(path, contents);
        }
        let Some(keyword) = keyword else { return outcome };
        let arguments = words.remainder();
        if keyword == b"newmtl" {
            let name = text::name(arguments);
            current = undefined.remove(&*name).then(|| (looks[&name], Entry::default()));
        } else if let Some((_, entry)) = &mut current
            && entry.apply(&keyword, arguments).is_none()
            && outcome.is_ok()
        {
            outcome = Err(words.error(format_args!("expected numbers, found {}", text::quote(arguments))));
        }
    }
}

#[derive(Default)]
struct Entry {
    diffuse: Option<Vec3>,
    dissolve: Option<f32>,
    transparency: Option<f32>,
    diffuse_map: Option<Map>,
    dissolve_map: Option<Map>,
}

impl Entry {
    /// Fails if a number is not one.
    fn apply(&mut self, keyword: &[u8], arguments: &[u8]) -> Option<()> {
        let mut numbers = [0.0; 3];
        let mut read =
            || Words::new(arguments.strip_prefix(b"-halo").unwrap_or(arguments)).numbers(1, &mut numbers).ok();
        match keyword {
            b"kd" => self.diffuse = Some(if read()? == 3 { numbers.into() } else { Vec3::splat(numbers[0]) }),
            b"d" => self.dissolve = Some(read().map(|_| numbers[0])?),
            b"tr" => self.transparency = Some(read().map(|_| numbers[0])?),
            b"map_kd" => self.diffuse_map = Map::parse(&text::name(arguments)),
            b"map_d" => self.dissolve_map = Map::parse(&text::name(arguments)),
            _ => {}
        }
        Some(())
    }

    fn into_look(self, library: &Path, contents: &mut Contents) -> Look {
        let alpha = self.dissolve.or(self.transparency.map(|transparency| 1.0 - transparency)).unwrap_or(1.0);
        let texture = self.diffuse_map.as_ref().map(|map| contents.textures.file(&map.file, library.parent()));
        let mut look = Look::classic(self.diffuse.unwrap_or(Vec3::ONE).extend(alpha), texture);
        if let Some(map) = self.diffuse_map {
            look.material.address = [map.address; 2];
            if self.dissolve_map.is_some_and(|dissolve| dissolve.file == map.file) {
                look.material.coverage = Coverage::Translucent;
            }
        }
        look
    }
}

struct Map {
    file: String,
    address: Address,
}

impl Map {
    /// Options, then a file name that may have spaces in it.
    fn parse(mut arguments: &str) -> Option<Self> {
        let split = |text| str::split_once(text, [' ', '\t']).map(|(word, rest)| (word, rest.trim_start()));
        let mut address = Address::Wrap;
        while let Some((option, rest)) = split(arguments).filter(|(word, _)| word.starts_with('-')) {
            let Some((value, rest)) = split(rest) else { break };
            if (option, value) == ("-clamp", "on") {
                address = Address::Clamp;
            }
            arguments = rest;
            let more_values = match option {
                "-o" | "-s" | "-t" => 2,
                "-mm" => 1,
                _ => 0,
            };
            for _ in 0..more_values {
                arguments = split(arguments).filter(|(word, _)| word.parse::<f32>().is_ok()).map_or(arguments, |s| s.1);
            }
        }
        let file = arguments.trim_matches('"');
        (!file.is_empty()).then(|| Self { file: file.to_owned(), address })
    }
}

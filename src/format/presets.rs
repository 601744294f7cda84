//! A file of blend states that someone has named.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{FormatError, VERSION, blend_to_text, read_text, ron_options, save_text};
use crate::scene::Blend;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedBlend {
    pub name: String,
    pub blend: Blend,
}

/// No two have the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Presets(Vec<NamedBlend>);

#[derive(Deserialize)]
#[serde(rename = "Presets", deny_unknown_fields)]
struct Written {
    version: u32,
    presets: Vec<NamedBlend>,
}

impl Presets {
    pub const MAX: usize = 250;

    pub fn load(path: &Path) -> Result<Self, FormatError> {
        Self::from_text(&read_text(path)?).map_err(|error| error.in_file(path))
    }

    fn from_text(text: &str) -> Result<Self, FormatError> {
        let Written { version, presets } = ron_options().from_str(text)?;
        if version != VERSION {
            return Err(FormatError::new(format!("it is version {version}, and this Multiplane reads {VERSION}")));
        }
        let mut all = Self::default();
        presets.into_iter().try_for_each(|preset| all.add(preset))?;
        Ok(all)
    }

    /// One preset a line, so that a shared file merges well.
    pub fn save(&self, path: &Path) -> Result<(), FormatError> {
        let mut text = format!("Presets(\n    version: {VERSION},\n    presets: [\n");
        for NamedBlend { name, blend } in &self.0 {
            let name = ron::to_string(name).map_err(|error| FormatError::new(error).in_file(path))?;
            text += &format!("        (name: {name}, blend: {}),\n", blend_to_text(*blend));
        }
        save_text(&(text + "    ],\n)\n"), path)
    }

    pub fn all(&self) -> &[NamedBlend] {
        &self.0
    }

    /// Nothing is ever replaced: a name that is taken by another blend gets a number.
    pub fn add(&mut self, NamedBlend { name, blend }: NamedBlend) -> Result<(), FormatError> {
        let stem = name.trim();
        if stem.is_empty() {
            return Err(FormatError::new("a preset needs a name"));
        }
        let (mut name, mut number) = (stem.to_owned(), 1);
        while let Some(namesake) = self.0.iter().find(|preset| preset.name == name) {
            if namesake.blend == blend {
                return Ok(());
            }
            number += 1;
            name = format!("{stem} {number}");
        }
        if self.0.len() == Self::MAX {
            return Err(FormatError::new(format!("there can be at most {} presets", Self::MAX)));
        }
        self.0.push(NamedBlend { name, blend });
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|preset| preset.name != name);
    }
}

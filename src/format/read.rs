use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::outline::Outline;
use super::records::{NodeRecord, SceneRecord};
use super::{FormatError, VERSION, ron_options};
use crate::scene::{AssetPath, Blend, Checked, Node, NodeId, NodeKey, Place, Scene, Settings};

/// A node, and the id of its parent.
type Parsed = (Arc<Node>, Option<NodeId>);

const MAX_FILE_BYTES: u64 = 640 << 20;
/// Enough to outweigh the cost of a task, few enough to stay in the cache.
const NODES_PER_TASK: usize = 512;

/// A file's text: UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String, FormatError> {
    let fail = |cause: &dyn std::fmt::Display| FormatError::new(format!("cannot be read: {cause}")).in_file(path);
    let metadata = std::fs::metadata(path).map_err(|error| fail(&error))?;
    if !metadata.is_file() {
        return Err(fail(&"it is a folder, a pipe or a device, not a file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(fail(&format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let bytes = std::fs::read(path).map_err(|error| fail(&error))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(FormatError::at(&text, offset, "this is not Unicode text; save the file as UTF-8").in_file(path));
    }
    Ok(text.into_owned())
}

/// Reads a scene whose relative paths start from `folder`.
pub fn from_text(text: &str, folder: &Path) -> Result<Scene, FormatError> {
    let outline = Outline::of(text);
    let reader = Reader { text, outline: &outline, folder };
    reader.check_version()?;
    if outline.node_starts.len() > Scene::MAX_NODES {
        return Err(reader.at_field("nodes", format!("there are more nodes than the limit of {}", Scene::MAX_NODES)));
    }
    let settings = reader.settings()?;
    // Nodes are read a few hundred at a time, on every core.
    let mut cuts = vec![outline.list.start];
    cuts.extend(outline.separators.iter().skip(NODES_PER_TASK - 1).step_by(NODES_PER_TASK));
    cuts.push(outline.list.end.max(cuts[cuts.len() - 1]));
    let runs: Vec<_> = cuts.par_windows(2).enumerate().map(|(run, cut)| reader.nodes(run, cut[0]..cut[1])).collect();
    let runs = runs.into_iter().collect::<Result<Vec<_>, Failure>>().map_err(|failure| reader.explain(failure))?;
    reader.assemble(settings, runs.into_iter().flatten())
}

/// Reads a blend as a scene file writes it, such as `Additive` or `Custom(..)`.
pub fn blend_from_text(text: &str) -> Result<Blend, FormatError> {
    Ok(ron_options().from_str(text)?)
}

/// Kept cheap to make, since every task may fail and only the first failure is explained.
enum Failure {
    Syntax(ron::error::SpannedError),
    Node { index: usize, id: NodeId, cause: String },
}

struct Reader<'a> {
    text: &'a str,
    outline: &'a Outline,
    folder: &'a Path,
}

impl Reader<'_> {
    /// Comes first, as a newer file would otherwise be blamed for its unknown fields.
    fn check_version(&self) -> Result<(), FormatError> {
        let after_colon = self.colon_of("version").map_or("", |colon| self.text[colon + 1..].trim_start());
        let digits = after_colon.split(|letter: char| !letter.is_ascii_digit()).next();
        match digits.and_then(|digits| digits.parse::<u32>().ok()) {
            Some(version) if version > VERSION => Err(self.at_field(
                "version",
                format!("the scene is version {version}, but this Multiplane reads up to {VERSION}; update Multiplane"),
            )),
            _ => Ok(()),
        }
    }

    fn settings(&self) -> Result<Settings, FormatError> {
        let list = &self.outline.list;
        let without_nodes = [&self.text[..list.start], &self.text[list.end..]].concat();
        let record: SceneRecord =
            ron_options().from_str(&without_nodes).map_err(|error| self.explain(Failure::Syntax(error)))?;
        if record.version != Some(VERSION) {
            return Err(self.at_field("version", format!("a scene needs the field `version: {VERSION}`")));
        }
        if !record.nodes.is_empty() {
            return Err(self.at_field("nodes", "`nodes` must be one plain list"));
        }
        let mut settings = Settings { comments: self.outline.scene_comments.clone(), ..record.into_settings() };
        settings.check("settings").map_err(|invalid| match invalid.field {
            "canvas" | "camera" => self.at_field(invalid.field, invalid),
            "direction" => self.at_field("light", format!("light: {invalid}")),
            _ => self.at_field("camera", format!("camera: {invalid}")),
        })?;
        Ok(settings)
    }

    fn nodes(&self, run: usize, span: std::ops::Range<usize>) -> Result<Vec<Parsed>, Failure> {
        let list = ["[", &self.text[span], "]"].concat();
        let records: Vec<NodeRecord> = ron_options().from_str(&list).map_err(Failure::Syntax)?;
        let mut resolved = HashMap::<AssetPath, AssetPath>::default();
        let finish = |(index, record): (usize, NodeRecord)| {
            let (mut node, parent) = record.into_node();
            let checked = match node.id.0.is_empty() {
                true => Err("every node needs an `id`".to_owned()),
                false => node.check("node").map_err(|invalid| invalid.to_string()),
            };
            checked.map_err(|cause| Failure::Node { index, id: node.id.clone(), cause })?;
            for path in node.content.paths_mut() {
                *path = resolved.entry(path.clone()).or_insert_with(|| path.resolve(self.folder)).clone();
            }
            node.comments = self.outline.node_comments.get(&index).cloned().unwrap_or_default();
            Ok((Arc::new(node), parent))
        };
        (run * NODES_PER_TASK..).zip(records).map(finish).collect()
    }

    fn assemble(
        &self,
        settings: Settings,
        nodes: impl Iterator<Item = (Arc<Node>, Option<NodeId>)>,
    ) -> Result<Scene, FormatError> {
        let fail = |key: NodeKey, id: &NodeId, cause: String| {
            self.explain(Failure::Node { index: key.index(), id: id.clone(), cause })
        };
        let mut scene = Scene::new(settings);
        scene.reserve(self.outline.node_starts.len());
        let mut parents = Vec::with_capacity(self.outline.node_starts.len());
        for (node, parent) in nodes {
            let key = scene.vacant_key();
            scene.occupy(key, node);
            if scene.len() == parents.len() {
                return Err(fail(key, &scene[key].id, "an earlier node has the same id".into()));
            }
            parents.push((key, parent));
        }
        for (key, parent) in &parents {
            let missing = |id| fail(*key, &scene[*key].id, format!("its parent \"{id}\" is not in the scene"));
            let parent = parent.as_ref().map(|id| scene.key_of(id).ok_or_else(|| missing(id))).transpose()?;
            scene.link(*key, Place::last_in(parent));
        }
        // No walk from the top reaches a cycle, and every walk up from below one ends inside it.
        let mut reached = vec![false; scene.key_limit()];
        scene.keys().for_each(|key| reached[key.index()] = true);
        let stranded = reached.iter().position(|reached| !reached).map(NodeKey::from_index);
        match stranded.and_then(|key| scene.ancestors(key).nth(scene.len())) {
            Some(key) => Err(fail(key, &scene[key].id, "it is its own ancestor; parents must not form a cycle".into())),
            None => Ok(scene),
        }
    }

    fn explain(&self, failure: Failure) -> FormatError {
        match failure {
            Failure::Node { index, id, cause } => {
                let offset = self.outline.node_starts.get(index).copied().unwrap_or(0);
                let cause = if id.0.is_empty() { cause } else { format!("node \"{id}\": {cause}") };
                FormatError::at(self.text, offset, cause)
            }
            Failure::Syntax(_) if self.text.trim().is_empty() => FormatError::at(self.text, 0, "the file is empty"),
            Failure::Syntax(error) => match self.text.find("\n<<<<<<<") {
                Some(newline) => {
                    FormatError::at(self.text, newline + 1, "merge conflict markers; resolve the conflict first")
                }
                // The error's position is within a piece of the text. Only reading it whole gives the true one.
                None => ron_options().from_str::<SceneRecord>(self.text).err().unwrap_or(error).into(),
            },
        }
    }

    fn colon_of(&self, field: &str) -> Option<usize> {
        self.outline.scene_fields.iter().find(|(name, _)| name == field).map(|(_, colon)| *colon)
    }

    fn at_field(&self, field: &str, cause: impl std::fmt::Display) -> FormatError {
        FormatError::at(self.text, self.colon_of(field).map_or(0, |colon| colon + 1), cause)
    }
}

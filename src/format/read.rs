use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use super::outline::Outline;
use super::records::{NodeRecord, SceneRecord};
use super::runs::{NODES_PER_RUN, each_run};
use super::{FormatError, Progress, UNWATCHED, VERSION, ron_options};
use crate::scene::{AssetPath, Blend, Checked, Node, NodeId, NodeKey, Place, Scene, Settings};

/// A node, and the id of its parent.
type Parsed = (Arc<Node>, Option<NodeId>);

/// Reads a scene whose relative paths start from `folder`.
pub fn from_text(text: &str, folder: &Path) -> Result<Scene, FormatError> {
    parse(text, folder, UNWATCHED)
}

/// [`from_text`], for a scene that may take a while.
pub fn parse(text: &str, folder: &Path, progress: Progress) -> Result<Scene, FormatError> {
    let text = &*with_line_feeds(text);
    let outline = Outline::of(text)?;
    let reader = Reader { text: outline.mended.as_deref().unwrap_or(text), outline: &outline, folder };
    reader.check_version()?;
    let mut cuts = vec![outline.list.start];
    cuts.extend(&outline.cuts);
    cuts.push(outline.list.end.max(cuts[cuts.len() - 1]));
    // Only the first failure is told, so the runs after it need not be read.
    let first_failed = AtomicUsize::new(usize::MAX);
    let runs = each_run(cuts.len() - 1, progress, |run| match run < first_failed.load(Relaxed) {
        true => reader.nodes(run, cuts[run]..cuts[run + 1]).inspect_err(|_| _ = first_failed.fetch_min(run, Relaxed)),
        false => Ok(Vec::new()),
    })?;
    let runs: Vec<_> = runs.into_iter().collect::<Result<_, _>>().map_err(|failure| reader.explain(failure))?;
    reader.assemble(reader.settings(cuts[cuts.len() - 1])?, runs.into_iter().flatten())
}

/// To ron a lone carriage return ends no line, so a comment would swallow the fields after it.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(text);
    for at in memchr::memchr_iter(b'\r', text.as_bytes()).filter(|at| !text[at + 1..].starts_with('\n')) {
        mended.to_mut().replace_range(at..=at, "\n");
    }
    mended
}

/// Reads a blend as a scene file writes it, such as `Additive` or `Custom(..)`.
pub fn blend_from_text(text: &str) -> Result<Blend, FormatError> {
    Ok(ron_options().from_str(text)?)
}

/// Kept cheap to make, since every task may fail and only the first failure is explained.
enum Failure {
    /// The nodes before this offset are sound.
    Syntax(usize),
    Node {
        index: usize,
        id: NodeId,
        cause: String,
    },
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

    fn settings(&self, nodes_end: usize) -> Result<Settings, FormatError> {
        let record = self.record_without_nodes_before(nodes_end)?;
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
        let list = ["[", &self.text[span.clone()], "]"].concat();
        let records: Vec<NodeRecord> = ron_options().from_str(&list).map_err(|_| Failure::Syntax(span.start))?;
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
        (run * NODES_PER_RUN..).zip(records).map(finish).collect()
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
            // The fault may be what made the outline cut in the wrong places. Only reading on from sound text finds it.
            Failure::Syntax(sound_until) => (self.record_without_nodes_before(sound_until).err())
                .unwrap_or_else(|| FormatError::at(self.text, sound_until, "`nodes` must be one plain list")),
        }
    }

    fn record_without_nodes_before(&self, offset: usize) -> Result<SceneRecord, FormatError> {
        let gap = self.outline.list.start..offset;
        let rest: Cow<str> = match gap.is_empty() {
            true => self.text.into(),
            false => [&self.text[..gap.start], &self.text[gap.end..]].concat().into(),
        };
        ron_options().from_str(&rest).map_err(|error| match conflict_marker(self.text) {
            Some(marker) => FormatError::at(self.text, marker, "merge conflict markers; resolve the conflict first"),
            None if self.text.trim().is_empty() => FormatError::at(self.text, 0, "the file is empty"),
            None => FormatError::of_syntax(error, &rest).across(self.text, gap),
        })
    }

    fn colon_of(&self, field: &str) -> Option<usize> {
        self.outline.scene_fields.iter().find(|(name, _)| name == field).map(|(_, colon)| *colon)
    }

    fn at_field(&self, field: &str, cause: impl std::fmt::Display) -> FormatError {
        FormatError::at(self.text, self.colon_of(field).map_or(0, |colon| colon + 1), cause)
    }
}

/// Where the first line that git writes round a conflict starts. One is enough: the others may be gone already.
fn conflict_marker(text: &str) -> Option<usize> {
    let starts_line = |&at: &usize| at == 0 || text.as_bytes()[at - 1] == b'\n';
    let first = |marker: &str| memchr::memmem::find_iter(text.as_bytes(), marker).find(starts_line);
    ["<<<<<<<", "=======", ">>>>>>>"].into_iter().filter_map(first).min()
}

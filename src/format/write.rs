use std::path::Path;

use foldhash::HashMap;
use ron::ser::PrettyConfig;

use super::outline::{CLOSING, LIST_END, OPENING, string_end};
use super::records::{NodeRecord, SceneRecord};
use super::runs::{NODES_PER_RUN, each_run};
use super::{FormatError, MAX_FILE_BYTES, Progress, UNWATCHED, folder_of, ron_options};
use crate::scene::{AssetPath, Blend, Comment, Comments, Cull, Node, NodeId, NodeKey, Scene, Settings};

const NODE_INDENT: &str = "        ";

/// A scene as the editor saves it in `folder`.
pub fn to_text(scene: &Scene, folder: &Path) -> Result<String, FormatError> {
    write_whole(scene, Some(folder), UNWATCHED)
}

/// A scene as the editor saves it in the file at `path`.
pub fn text_for(scene: &Scene, path: &Path, progress: Progress) -> Result<String, FormatError> {
    write_whole(scene, Some(&folder_of(path)), progress).map_err(|error| error.in_file(path))
}

/// A scene with absolute paths, which means the same in any folder.
pub fn to_placeless_text(scene: &Scene) -> Result<String, FormatError> {
    write_whole(scene, None, UNWATCHED)
}

fn write_whole(scene: &Scene, folder: Option<&Path>, progress: Progress) -> Result<String, FormatError> {
    let nodes: Vec<_> = scene.keys().map(|key| (&scene[key], parent_id(scene, key))).collect();
    write_scene(scene.settings(), &nodes, folder, progress)
}

/// Subtrees as a scene of their own with absolute paths, for the clipboard. Each root stands in for its node.
pub fn fragment_to_text(scene: &Scene, roots: &[(NodeKey, Node)]) -> Result<String, FormatError> {
    let mut nodes = Vec::new();
    for (key, root) in roots {
        nodes.push((root, None));
        nodes.extend(scene.subtree(*key).skip(1).map(|key| (&scene[key], parent_id(scene, key))));
    }
    write_scene(&Settings::default(), &nodes, None, UNWATCHED)
}

/// A blend as a scene file writes it.
pub fn blend_to_text(blend: Blend) -> String {
    let one_line = PrettyConfig::new().depth_limit(0);
    ron_options().to_string_pretty(&blend, one_line).expect("a blend holds nothing that ron cannot write")
}

fn parent_id(scene: &Scene, key: NodeKey) -> Option<&NodeId> {
    scene.parent(key).map(|parent| &scene[parent].id)
}

/// One field a line, so that changing one value changes one line.
fn field_per_line(new_line: &'static str) -> PrettyConfig {
    PrettyConfig::new().depth_limit(1).new_line(new_line)
}

fn write_scene(
    settings: &Settings,
    nodes: &[(&Node, Option<&NodeId>)],
    folder: Option<&Path>,
    progress: Progress,
) -> Result<String, FormatError> {
    let runs: Vec<_> = nodes.chunks(NODES_PER_RUN).collect();
    let runs = each_run(runs.len(), progress, |run| write_nodes(runs[run], folder))?;
    let runs: Vec<String> = runs.into_iter().collect::<Result<_, _>>().map_err(FormatError::new)?;
    let record = SceneRecord::without_nodes(settings);
    let fields = ron_options().to_string_pretty(&record, field_per_line("\n")).map_err(FormatError::new)?;

    let mut text = String::with_capacity(runs.iter().map(String::len).sum::<usize>() + 1024);
    text.push_str("#![enable(implicit_some)]\n");
    let mut block = Block::new(&mut text, &settings.comments);
    block.line(OPENING, "Scene(");
    block.fields(&fields);
    block.line("nodes", "    nodes: [");
    runs.into_iter().for_each(|run| block.text.push_str(&run));
    block.line(LIST_END, "    ],");
    block.close(")");
    if text.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(FormatError::new(format!("the scene is over the limit of {limit} MiB, and would not open again")));
    }
    Ok(text)
}

fn write_nodes(nodes: &[(&Node, Option<&NodeId>)], folder: Option<&Path>) -> ron::error::Result<String> {
    let (mut text, mut fields) = (String::new(), String::new());
    let mut relative = HashMap::<AssetPath, AssetPath>::default();
    for (node, parent) in nodes {
        let mut record = NodeRecord::new(node, parent.cloned());
        for (path, folder) in record.content.paths_mut().filter_map(|path| Some((path, folder?))) {
            // A file on another drive has no relative path.
            let rebase = || pathdiff::diff_paths(path.as_path(), folder).map_or(path.clone(), AssetPath::new);
            *path = relative.entry(path.clone()).or_insert_with(rebase).clone();
        }
        fields.clear();
        ron_options().to_writer_pretty(&mut fields, &record, field_per_line("\n        "))?;
        if node.content.surface().is_some_and(|surface| surface.cull == Cull::None) {
            spell_none_plainly(&mut fields);
        }
        if node.comments.as_slice().is_empty() {
            text.extend([NODE_INDENT, &fields, ",\n"]);
        } else {
            let mut block = Block::new(&mut text, &node.comments);
            block.line(OPENING, &format!("{NODE_INDENT}("));
            block.fields(&fields);
            block.close(&format!("{NODE_INDENT}),"));
        }
    }
    Ok(text)
}

/// ron writes a variant called `None` as `r#None`, though it reads both.
fn spell_none_plainly(fields: &mut String) {
    let mut at = 0;
    while let Some(found) = fields.as_bytes().get(at..).and_then(|rest| memchr::memchr2(b'"', b'#', rest)) {
        at += found;
        if fields[at..].starts_with("#None") {
            return fields.replace_range(at - 1..=at, "");
        }
        at = string_end(fields.as_bytes(), at);
    }
}

/// Writes the lines of a node or of the scene with their comments back in place.
struct Block<'a> {
    text: &'a mut String,
    unwritten: Vec<&'a Comment>,
}

impl<'a> Block<'a> {
    fn new(text: &'a mut String, comments: &'a Comments) -> Self {
        Self { text, unwritten: comments.as_slice().iter().collect() }
    }

    /// The lines between the parentheses of a struct that ron wrote.
    fn fields(&mut self, written: &str) {
        for line in written.lines() {
            if let Some((field, _)) = line.split_once(':') {
                self.line(field.trim_start(), line);
            }
        }
    }

    fn line(&mut self, field: &str, line: &str) {
        self.above(line, |comment| comment.field == field && !comment.trailing);
        self.text.push_str(line);
        for comment in self.unwritten.extract_if(.., |comment| comment.field == field) {
            self.text.extend([" ", &comment.text]);
        }
        self.text.push('\n');
    }

    /// Comments whose field is back at its default, and so has no line, gather here.
    fn close(mut self, line: &str) {
        self.above(line, |comment| comment.field != CLOSING);
        self.line(CLOSING, line);
    }

    fn above(&mut self, line: &str, belongs: impl Fn(&Comment) -> bool) {
        let code = line.trim_start();
        let indent = &line[..line.len() - code.len()];
        let inset = if code.starts_with([')', ']']) { "    " } else { "" };
        for comment in self.unwritten.extract_if(.., |comment| belongs(comment)) {
            self.text.extend([indent, inset, &comment.text, "\n"]);
        }
    }
}

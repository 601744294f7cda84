//! One quick pass over a scene's text for what serde does not tell: where each node is, the comments, and paths
//! pasted from Windows.
//!
//! It judges nothing but the limits. On text that ron rejects, what it finds is merely unused.

use std::ops::Range;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::runs::NODES_PER_RUN;
use super::{FormatError, MAX_COMMENTS};
use crate::scene::{Comment, Comments, Scene};

/// [`Comment::field`] for the opening and closing lines of a node or the scene, and the end of the node list.
pub(super) const OPENING: &str = "";
pub(super) const CLOSING: &str = ")";
pub(super) const LIST_END: &str = "]";

const PATH_FIELDS: [&str; 2] = ["image", "file"];

/// Bracket depths.
const IN_SCENE: usize = 1;
const IN_LIST: usize = 2;
const IN_NODE: usize = 3;

/// More than a scene has, so ron will reject the text.
const MOST_SCENE_FIELDS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Outline {
    /// What lies between the brackets of `nodes: [..]`.
    pub list: Range<usize>,
    /// The opening parenthesis of each node.
    pub node_starts: Vec<usize>,
    /// Just past the last comma of each full run of nodes.
    pub cuts: Vec<usize>,
    /// The scene's own fields, each with the place of its colon.
    pub scene_fields: Vec<(SmolStr, usize)>,
    pub scene_comments: Comments,
    /// By the node's place in the list.
    pub node_comments: HashMap<usize, Comments>,
    /// The text with `/` for each single backslash in a path, which RON would take for an escape; none if it has none.
    pub mended: Option<String>,
}

/// The line that a comment belongs to: a field of a node, or else of the scene.
#[derive(Clone, Copy)]
struct Anchor<'a> {
    node: Option<usize>,
    field: &'a str,
}

struct Scanner<'a> {
    text: &'a str,
    outline: Outline,
    depth: usize,
    in_list: bool,
    anchor: Anchor<'a>,
    /// Comments on lines of their own, waiting for the next anchor.
    waiting: Vec<String>,
    commas: usize,
    comments: usize,
}

impl Outline {
    pub(super) fn of(text: &str) -> Result<Self, FormatError> {
        let anchor = Anchor { node: None, field: OPENING };
        let mut scanner = Scanner {
            text,
            outline: Self::default(),
            depth: 0,
            in_list: false,
            anchor,
            waiting: vec![],
            commas: 0,
            comments: 0,
        };
        scanner.scan()?;
        scanner.arrive(None, CLOSING);
        Ok(scanner.outline)
    }
}

impl<'a> Scanner<'a> {
    fn scan(&mut self) -> Result<(), FormatError> {
        let bytes = self.text.as_bytes();
        let (mut at, mut word, mut code_on_line) = (0, 0..0, false);
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b' ' | b'\t' | b'\r' => continue,
                b'\n' => {
                    code_on_line = false;
                    continue;
                }
                b'/' if matches!(bytes.get(at), Some(b'/' | b'*')) => {
                    self.comments += 1;
                    self.allow(self.comments, MAX_COMMENTS, "comments", start)?;
                    at = comment_end(bytes, start);
                    self.comment(self.text[start..at].trim_end().replace('\r', ""), code_on_line);
                    continue;
                }
                b'"' => {
                    at = string_end(bytes, start);
                    let name = std::mem::take(&mut word);
                    if PATH_FIELDS.contains(&&self.text[name.clone()]) && self.text[name.end..start].trim() == ":" {
                        self.mend_path(start..at);
                    }
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    at += bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
                    word = start..at;
                }
                b':' => self.field(&self.text[word.clone()], start),
                b',' if self.in_list && self.depth == IN_LIST => {
                    self.commas += 1;
                    self.outline.cuts.extend(self.commas.is_multiple_of(NODES_PER_RUN).then_some(at));
                }
                b'(' | b'[' | b'{' => {
                    self.open(byte, start);
                    self.allow(self.outline.node_starts.len(), Scene::MAX_NODES, "nodes", start)?;
                }
                b')' | b']' | b'}' => self.close(start),
                _ => {}
            }
            code_on_line = true;
        }
        Ok(())
    }

    fn allow(&self, count: usize, limit: usize, what: &str, at: usize) -> Result<(), FormatError> {
        match count <= limit {
            true => Ok(()),
            false => Err(FormatError::at(self.text, at, format!("there are more {what} than the limit of {limit}"))),
        }
    }

    fn mend_path(&mut self, string: Range<usize>) {
        let (bytes, mut at) = (&self.text.as_bytes()[..string.end], string.start);
        while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
            at += found;
            // These escapes are written by a save, and no path from Windows holds them.
            if !matches!(bytes[at + 1..], [b'\\' | b'"' | b'\'', ..] | [b'u', b'{', ..]) {
                self.outline.mended.get_or_insert_with(|| self.text.into()).replace_range(at..at + 1, "/");
            }
            at += 2;
        }
    }

    fn field(&mut self, name: &'a str, colon: usize) {
        if self.depth == IN_SCENE && self.outline.scene_fields.len() < MOST_SCENE_FIELDS {
            self.outline.scene_fields.push((field_name(name), colon));
            self.arrive(None, name);
        } else if self.in_list && self.depth == IN_NODE {
            self.arrive(self.anchor.node, name);
        }
    }

    fn open(&mut self, bracket: u8, at: usize) {
        self.depth += 1;
        if self.depth == IN_SCENE && bracket == b'(' {
            self.arrive(None, OPENING);
        } else if self.depth == IN_LIST
            && bracket == b'['
            && self.anchor.field == "nodes"
            && self.outline.list.start == 0
        {
            self.in_list = true;
            self.outline.list = at + 1..at + 1;
        } else if self.in_list && self.depth == IN_NODE {
            self.arrive(Some(self.outline.node_starts.len()), OPENING);
            self.outline.node_starts.push(at);
        }
    }

    fn close(&mut self, at: usize) {
        if self.in_list && self.depth == IN_NODE {
            self.arrive(self.anchor.node, CLOSING);
        } else if self.in_list && self.depth == IN_LIST {
            self.in_list = false;
            self.outline.list.end = at;
            self.arrive(None, LIST_END);
        } else if self.depth == IN_SCENE && !self.outline.scene_fields.is_empty() {
            self.arrive(None, CLOSING);
        }
        self.depth = self.depth.saturating_sub(1);
    }

    fn comment(&mut self, text: String, follows_code: bool) {
        // A value is saved on one line, so comments from inside it move above it.
        let inside_value = self.depth > if self.in_list { IN_NODE } else { IN_SCENE };
        if inside_value || (follows_code && text.contains('\n')) {
            self.attach(text, false);
        } else if follows_code {
            self.attach(text, true);
        } else {
            self.waiting.push(text);
        }
    }

    fn arrive(&mut self, node: Option<usize>, field: &'a str) {
        self.anchor = Anchor { node, field };
        if !self.waiting.is_empty() {
            std::mem::take(&mut self.waiting).into_iter().for_each(|text| self.attach(text, false));
        }
    }

    fn attach(&mut self, text: String, trailing: bool) {
        let comments = match self.anchor.node {
            Some(node) => self.outline.node_comments.entry(node).or_default(),
            None => &mut self.outline.scene_comments,
        };
        comments.push(Comment { field: field_name(self.anchor.field), trailing, text });
    }
}

/// No real field has a long name, and a damaged file's must not be copied for each comment.
fn field_name(word: &str) -> SmolStr {
    word[..word.len().min(20)].into()
}

/// Block comments nest in RON.
fn comment_end(bytes: &[u8], start: usize) -> usize {
    if bytes[start + 1] == b'/' {
        return memchr::memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |length| start + length);
    }
    let (mut at, mut depth) = (start + 2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match &bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

pub(super) fn string_end(bytes: &[u8], quote: usize) -> usize {
    let hashes = bytes[..quote].iter().rev().take_while(|byte| **byte == b'#').count();
    let is_raw = bytes[..quote - hashes].ends_with(b"r");
    let mut at = quote + 1;
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        if byte == b'\\' && !is_raw {
            at += 1;
        } else if byte == b'"' && bytes[at..].starts_with(&bytes[quote - hashes..quote]) {
            return at + hashes;
        }
    }
    bytes.len()
}

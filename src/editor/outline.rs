//! The rows of the hierarchy panel. They are worked out when something changes, so that a frame costs only the
//! rows on screen.

use super::Editor;
use crate::edit::Revision;
use crate::scene::{NodeKey, NodeSet, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub key: NodeKey,
    pub depth: u32,
    /// False for a row that shows only because something under it matches the search.
    pub matches: bool,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub search: String,
    open: NodeSet,
    rows: Vec<Row>,
    built_for: Option<(Revision, String)>,
}

impl Outline {
    /// A scene with more nodes than this starts with its groups closed.
    const SMALL_SCENE: usize = 60;

    pub fn for_scene(scene: &Scene) -> Self {
        let open = if scene.len() <= Self::SMALL_SCENE { scene.keys().collect() } else { NodeSet::default() };
        Self { open, ..Self::default() }
    }

    pub fn is_open(&self, key: NodeKey) -> bool {
        self.open.contains(key) || !self.search.trim().is_empty()
    }

    pub fn set_open(&mut self, key: NodeKey, open: bool) {
        if if open { self.open.insert(key) } else { self.open.remove(key) } {
            self.built_for = None;
        }
    }

    /// Opens or closes a node and all under it.
    pub fn set_all_open(&mut self, scene: &Scene, root: NodeKey, open: bool) {
        scene.subtree(root).filter(|&key| scene.has_children(key)).for_each(|key| self.set_open(key, open));
    }

    /// Opens whatever hides a node's row.
    pub fn reveal(&mut self, scene: &Scene, key: NodeKey) {
        scene.ancestors(key).for_each(|ancestor| self.set_open(ancestor, true));
    }

    /// As of the last [`Self::update`].
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn position(&self, key: NodeKey) -> Option<usize> {
        self.rows.iter().position(|row| row.key == key)
    }

    pub fn update(&mut self, editor: &Editor) {
        let search = self.search.trim().to_lowercase();
        let revision = if search.is_empty() { editor.hierarchy_revision() } else { editor.content_revision() };
        if self.built_for.as_ref().is_some_and(|built| built.0 == revision && built.1 == search) {
            return;
        }
        let scene = editor.scene();
        self.rows.clear();
        // The rows above this one in the tree, and how many of them are listed already.
        let (mut line, mut listed) = (Vec::<Row>::new(), 0);
        let mut next = scene.keys().next();
        while let Some(key) = next {
            while line.last().is_some_and(|above| Some(above.key) != scene.parent(key)) {
                line.pop();
            }
            listed = listed.min(line.len());
            let matches = search.is_empty() || scene[key].answers_to(&search) || scene[key].id.0 == search;
            let row = Row { key, depth: line.len() as u32, matches };
            if matches {
                if listed < line.len() {
                    self.rows.extend(&line[listed..]);
                }
                self.rows.push(row);
                listed = line.len() + 1;
            }
            line.push(row);
            next = scene.step(key, None, !search.is_empty() || self.open.contains(key));
        }
        self.built_for = Some((revision, search));
    }
}

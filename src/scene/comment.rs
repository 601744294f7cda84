use std::sync::Arc;

use smol_str::SmolStr;

/// A comment typed into a scene file, kept so that a save does not lose it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The field that it was written above or beside; empty for the node or scene as a whole.
    pub field: SmolStr,
    /// It follows code on its line, rather than standing above it.
    pub trailing: bool,
    /// With its `//` or `/* */`.
    pub text: String,
}

/// The comments of one node or of the scene's settings. Nearly always there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments(Option<Arc<Vec<Comment>>>);

impl Comments {
    pub fn as_slice(&self) -> &[Comment] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn push(&mut self, comment: Comment) {
        Arc::make_mut(self.0.get_or_insert_default()).push(comment);
    }
}

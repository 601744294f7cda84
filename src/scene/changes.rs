use super::NodeKey;

/// What some edits touched, so that only that is derived again. A key may be listed twice, or be gone since.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Nodes that changed in nothing but their transform or notes.
    pub moved: Vec<NodeKey>,
    /// Nodes that changed in any other way, are new, or have a new place in the hierarchy.
    pub altered: Vec<NodeKey>,
    /// Those of `altered` that are new or have a new place.
    pub linked: Vec<NodeKey>,
    /// Every node that left the scene.
    pub removed: Vec<NodeKey>,
    /// Nodes were added, removed or rearranged.
    pub hierarchy: bool,
    pub settings: bool,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

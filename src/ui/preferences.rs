use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// What the editor remembers from one run to the next. None of it enters a scene.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    /// Scenes, the latest first.
    pub recent: Vec<PathBuf>,
    pub radians: bool,
    pub linked_scale: bool,
    pub grid: bool,
    pub hide_ground: bool,
    pub tools: crate::editor::tools::Options,
    pub hide_frustum: bool,
    pub drive: crate::editor::drive::Handlings,
    pub notation: crate::editor::matrices::Notation,
}

impl Preferences {
    const RECENT_SCENES: usize = 10;

    pub fn remember(&mut self, scene: &Path) {
        self.recent.retain(|other| other != scene);
        // A name that is not Unicode cannot be stored, and would take every other preference with it.
        if scene.to_str().is_some() {
            self.recent.insert(0, scene.to_owned());
            self.recent.truncate(Self::RECENT_SCENES);
        }
    }
}

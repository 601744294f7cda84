use crate::assets::AssetError;
use crate::scene::AssetPath;

/// Why a node is not drawn as the scene asks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// A placeholder shows instead, and choosing another file would mend it.
    #[error("{path}: {error}")]
    File { path: AssetPath, error: AssetError },
    #[error("its position or size in the world overflows, so it is not drawn")]
    Overflow,
    /// A placeholder shows instead, for a fault in the node's own fields.
    #[error("{0}")]
    Unusable(String),
    /// It shows, but with something missing.
    #[error("{0}")]
    Flawed(String),
    /// A file contradicts itself in a way that other readers pass over too.
    #[error("{0}")]
    Oversight(String),
}

impl Problem {
    /// Whether a picture of the scene would lack something that the scene asks for and a game would show.
    pub fn spoils_the_picture(&self) -> bool {
        !matches!(self, Self::Overflow | Self::Oversight(_))
    }

    pub fn shows_placeholder(&self) -> bool {
        matches!(self, Self::File { .. } | Self::Unusable(_))
    }
}

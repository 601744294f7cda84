//! The mipmap chains that have been built.

use std::sync::{Arc, Weak};

use foldhash::HashMap;

use super::{AssetId, Mipmaps, Picture};

/// Each with the picture that it was made from.
#[derive(Default)]
pub(super) struct Chains(HashMap<(AssetId, Mipmaps), (Weak<Picture>, Arc<Picture>)>);

impl Chains {
    /// How many may gather before those that nothing draws are dropped.
    const SPARE: usize = 256;

    pub fn get(&self, picture: &Picture, mipmaps: Mipmaps) -> Option<Arc<Picture>> {
        self.0.get(&(picture.id(), mipmaps)).map(|(_, chain)| chain.clone())
    }

    pub fn make_room(&mut self) {
        if self.0.len().is_multiple_of(Self::SPARE) {
            self.0.retain(|_, (_, chain)| Arc::strong_count(chain) > 1);
        }
    }

    pub fn insert(&mut self, picture: &Arc<Picture>, mipmaps: Mipmaps, chain: Picture) {
        self.0.insert((picture.id(), mipmaps), (Arc::downgrade(picture), Arc::new(chain)));
    }

    /// Drops those of pictures that have been reloaded or forgotten.
    pub fn drop_orphans(&mut self) {
        self.0.retain(|_, (picture, _)| picture.strong_count() > 0);
    }
}

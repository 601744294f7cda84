//! Numbers that grow in hierarchy order. They are spread far apart, so that a new node finds one between its
//! neighbours' and no other has to change.

use std::iter::successors;

use crate::scene::{NodeKey, Scene};

const UNRANKED: u64 = 0;

/// By [`NodeKey::index`].
#[derive(Clone, Debug, Default)]
pub(super) struct Ranks(Vec<u64>);

impl Ranks {
    pub fn of(&self, key: NodeKey) -> u64 {
        self.0[key.index()]
    }

    pub fn renumber(&mut self, scene: &Scene) {
        self.0.resize(scene.key_limit(), UNRANKED);
        self.spread(scene.keys(), UNRANKED, u64::MAX / (scene.len() as u64 + 1));
    }

    /// Follows the arrival of `linked`, and all under them, at new places.
    pub fn follow(&mut self, scene: &Scene, linked: &[NodeKey]) {
        self.0.resize(scene.key_limit(), UNRANKED);
        if self.fit_in(scene, linked).is_none() {
            self.renumber(scene);
        }
    }

    /// Fails if a gap is too narrow, or if numbering everything is no more work.
    fn fit_in(&mut self, scene: &Scene, linked: &[NodeKey]) -> Option<()> {
        const MOST_LINKED: usize = 256;
        let present = || linked.iter().copied().filter(|&key| scene.contains(key));
        let mut budget = (linked.len() <= MOST_LINKED).then_some(scene.len())?;
        for key in present().flat_map(|root| scene.subtree(root)) {
            budget = budget.checked_sub(1)?;
            self.0[key.index()] = UNRANKED;
        }
        for key in present() {
            let previous = scene.step_back(key).map(|previous| self.of(previous));
            // Each run of unranked nodes starts at a linked one, and is numbered when that one's turn comes.
            if self.of(key) != UNRANKED || previous == Some(UNRANKED) {
                continue;
            }
            let onward = || successors(Some(key), |&key| scene.step(key, None, true));
            let length = onward().take_while(|&key| self.of(key) == UNRANKED).count();
            let (low, high) = (previous.unwrap_or(UNRANKED), onward().nth(length).map_or(u64::MAX, |key| self.of(key)));
            let gap = Some((high - low) / (length as u64 + 1)).filter(|&gap| gap > 0)?;
            self.spread(onward().take(length), low, gap);
        }
        Some(())
    }

    fn spread(&mut self, keys: impl Iterator<Item = NodeKey>, low: u64, gap: u64) {
        keys.zip(1..).for_each(|(key, place)| self.0[key.index()] = low + gap * place);
    }
}

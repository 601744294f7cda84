//! Multiplane's scenes, and the editor that makes them.
//!
//! With default features off, this is what a game needs: [`format::load`] reads a [`scene::Scene`], and a
//! [`world::World`] gives its matrices, draw order and blend states. `docs/architecture.md` has the map.

pub mod assets;
pub mod edit;
pub mod format;
pub mod handoff;
#[cfg(feature = "render")]
pub mod render;
pub mod scene;
pub mod world;

//! Multiplane's scenes, and the editor that makes them.
//!
//! With default features off, this is what a game needs: [`format::load`] reads a [`scene::Scene`], and a
//! [`world::World`] gives its matrices, draw order and blend states. `docs/architecture.md` has the map.

pub mod assets;
#[cfg(feature = "render")]
pub mod choose;
#[cfg(feature = "cli")]
pub mod cli;
pub mod edit;
pub mod editor;
#[cfg(feature = "render")]
pub mod explain;
#[cfg(feature = "render")]
pub mod export;
pub mod format;
pub mod handoff;
pub mod recovery;
#[cfg(feature = "render")]
pub mod render;
pub mod scene;
#[cfg(feature = "ui")]
pub mod ui;
pub mod world;

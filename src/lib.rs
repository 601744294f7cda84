pub mod assets;
pub mod handoff;
pub mod scene;

//! One draw's state as source code for a graphics API, and as the built-in modes of game engines.

mod api;
mod comparison;
mod direct3d;
mod engines;
mod gl;
mod header;
mod node;
mod shader;
mod spelling;
mod stand_in;
mod state;
mod text;
mod three;
mod unity;
mod vulkan;
mod wgpu_rust;

pub use api::{Api, code};
pub use comparison::Likeness;
pub use engines::{EngineAnswer, EngineMode, engine_modes};
pub use node::{NoDraws, code_for_all};
pub use state::{Coverage, CulledFace, DrawState, Sampler, Topology};

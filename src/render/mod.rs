//! Draws a [`World`](crate::world::World) with wgpu. The window, the command line and the tests all use this one
//! renderer, and it knows nothing of any of them.

mod atlas;
mod batch;
mod buffer;
mod gpu;
mod look;
mod meshes;
mod pass;
mod picture;
mod pipelines;
mod present;
mod renderer;
mod target;

pub use gpu::{Gpu, RenderError};
pub use picture::finish_picture;
pub use present::{Framing, Presenter, Surroundings};
pub use renderer::{Renderer, Work};
pub use target::Target;

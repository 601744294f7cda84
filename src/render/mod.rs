//! Draws a [`World`](crate::world::World) with wgpu. The window, the command line and the tests all use this one
//! renderer, and it knows nothing of any of them.

mod area;
mod atlas;
mod batch;
mod blender;
mod buffer;
mod candidates;
mod curve;
mod footprint;
mod gpu;
mod lens;
mod look;
mod meshes;
mod output;
mod pass;
mod picture;
mod pipelines;
mod present;
mod process;
mod recorder;
mod recording;
mod redraw;
mod regroup;
mod renderer;
mod replay;
mod shrink;
mod target;
mod trace;

pub use area::Area;
pub use blender::Blender;
pub use gpu::{Gpu, RenderError};
pub use lens::Lens;
pub use picture::{finish_picture, finish_pixel};
pub use present::{Framing, Presenter, Surroundings};
pub use process::prepare_process;
pub use recorder::Recorder;
pub use recording::{Lattice, Placed, Recorded};
pub use renderer::{Renderer, Work};
pub use replay::{Replay, Replayer, Stroke};
pub use target::Target;
pub use trace::{Fragment, Sample, Tracer};

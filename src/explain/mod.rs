//! Why a pixel is what it is, and why a sprite has a halo.

mod probe;

pub use probe::{PixelHistory, ProbeError, Prober, Rejection, Touch};

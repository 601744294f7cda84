//! Why a pixel is what it is, and why a sprite has a halo.

pub mod doctor;
mod order;
mod probe;
mod terms;

pub use order::OrderReason;
pub use probe::{PixelHistory, ProbeError, Prober, Rejection, Touch};
pub use terms::{Quantity, Term, blend_name};

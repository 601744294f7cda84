//! Why a node is where it is: its matrix taken apart, a point followed to the screen, and what the axes say.

mod spaces;
mod steps;
mod text;
mod vectors;

pub use spaces::{Followed, Journey, Outcome, Space};
pub use steps::{Chain, Order, Step};
pub use text::{Notation, brief, numbers_text};
pub use vectors::{Basis, Pair};

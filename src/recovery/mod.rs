//! Unsaved work, kept where a crash cannot reach it.
//!
//! Each editor with unsaved work has a folder of its own under `recovery`, and holds a lock on a file in it. The
//! system lets go of that lock however the process ends, so a folder that can be locked is work that nobody has open.

mod abandoned;
mod keeper;
mod slot;

pub use abandoned::Abandoned;
pub use keeper::Keeper;

//! The document: a scene that changes only through reversible edits, grouped into the steps of a history.

mod document;
mod history;
mod primitive;
mod transaction;

pub use document::Document;
pub use history::{History, Revision};
pub use transaction::{Refusal, Transaction};

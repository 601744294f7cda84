//! Every integration test, in one binary because linking is the slow part.

mod handoff;
mod models;
mod pictures;
mod sheets;
mod support;

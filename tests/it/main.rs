//! Every integration test, in one binary because linking is the slow part.

mod basics;
mod choose;
mod explain;
mod gizmos;
mod handoff;
mod jobs;
mod models;
mod pictures;
mod safety;
mod sheets;
mod space;
mod sprites;
mod support;
mod ui;

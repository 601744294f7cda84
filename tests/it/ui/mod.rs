//! The editor driven as a user drives it, through egui_kittest.

mod main_job;
mod window;

pub use window::Window;

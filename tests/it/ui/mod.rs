//! The editor driven as a user drives it, through egui_kittest.

mod blend;
mod commands;
mod dock;
mod files;
mod hierarchy;
mod inspector;
mod main_job;
mod stored;
mod viewport;
mod window;

pub use window::Window;

const SHIFT_COMMAND: egui::Modifiers = egui::Modifiers::COMMAND.plus(egui::Modifiers::SHIFT);

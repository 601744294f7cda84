//! What keeps work from being lost: recovery after a crash, and an eye on the scene's file.

mod changes;
mod crash;
mod offer;

use std::path::Path;
use std::sync::Arc;

pub(super) use changes::mark;
pub(super) use crash::{DeviceLoss, last_words};
pub(super) use offer::command;

use super::Workspace;
use super::files::Traffic;
use crate::assets::Waker;
use crate::recovery::Keeper;
use crate::render::Gpu;

pub(super) struct Safety {
    pub(super) keeper: Keeper,
    /// The user knows that recovery is not working.
    is_warned: bool,
    pub device_loss: DeviceLoss,
    pub watch: changes::Watch,
    pub traffic: Traffic,
}

impl Safety {
    pub fn new(context: &egui::Context, gpu: &Gpu, data_folder: &Path) -> Self {
        Self {
            keeper: Keeper::new(data_folder, Keeper::INTERVAL, waker(context)),
            is_warned: false,
            device_loss: DeviceLoss::of(gpu, waker(context)),
            watch: changes::Watch::default(),
            traffic: Traffic::default(),
        }
    }
}

pub(super) fn waker(context: &egui::Context) -> Waker {
    let context = context.clone();
    Arc::new(move || context.request_repaint())
}

/// Runs before each frame, and also while the window is hidden.
pub(super) fn poll(workspace: &mut Workspace) {
    crash::close_if_device_is_lost(workspace);
    workspace.run_what_waited_for_the_save();
    changes::poll(workspace);
    keep_work(workspace);
}

/// Runs after each frame too, since no other need follow the one that made an edit.
pub(super) fn keep_work(workspace: &mut Workspace) {
    workspace.safety.keeper.follow(&workspace.editor);
    let fault = workspace.safety.keeper.fault();
    if !std::mem::replace(&mut workspace.safety.is_warned, fault.is_some())
        && let Some(fault) = fault
    {
        workspace
            .alert("A crash would lose unsaved work", format!("No spare copy can be kept, so save often.\n\n{fault}"));
    }
}

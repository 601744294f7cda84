//! Endings that the user did not ask for: a panic, or a lost graphics device.

use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use crate::assets::Waker;
use crate::recovery::Abandoned;
use crate::render::Gpu;
use crate::ui::Workspace;

/// Holds the driver's words once the device is lost.
#[derive(Clone, Default)]
pub struct DeviceLoss(Arc<OnceLock<String>>);

impl DeviceLoss {
    pub(super) fn of(gpu: &Gpu, wake: Waker) -> Self {
        let loss = Self::default();
        let cause = loss.0.clone();
        gpu.device.set_device_lost_callback(move |reason, words| {
            _ = cause.set(if words.is_empty() { format!("{reason:?}") } else { words });
            wake();
        });
        loss
    }

    pub fn cause(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }
}

/// With no device not even a question can be drawn, so all that is left is to keep the work and go.
pub(super) fn close_if_device_is_lost(workspace: &mut Workspace) {
    if workspace.safety.device_loss.cause().is_some() {
        workspace.safety.keeper.keep_now(&workspace.editor);
        workspace.context.send_viewport_cmd(egui::ViewportCommand::Close);
    }
}

/// However the editor ends, short of being killed, it comes through here.
impl Drop for Workspace {
    fn drop(&mut self) {
        self.recall_editor();
        let keeper = &mut self.safety.keeper;
        if self.is_quitting {
            keeper.discard();
        } else {
            // After one panic the scene may cause another. The copy from just before it then stays.
            _ = std::panic::catch_unwind(AssertUnwindSafe(|| keeper.keep_now(&self.editor)));
        }
    }
}

/// What to tell the user once an editor that started at `start` has had to close.
pub fn last_words(loss: &DeviceLoss, data_folder: &Path, start: SystemTime) -> String {
    let cause = match loss.cause() {
        Some(cause) => format!("The graphics device was lost ({cause}), so Multiplane had to close."),
        None => "Multiplane met a bug and had to close.".into(),
    };
    match Abandoned::find(data_folder).first().filter(|work| work.kept_at >= start) {
        Some(work) => format!(
            "{cause}\nYour unsaved work is kept in {}. Start Multiplane again, and it will offer it back.",
            work.file().display()
        ),
        None => cause,
    }
}

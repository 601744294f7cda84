use super::Workspace;

#[derive(Default)]
pub(super) struct Drive {}

/// Tells whether it has taken the left button.
pub(super) fn overlay(_: &mut Workspace, _: &mut egui::Ui, _: &super::viewport::Stage) -> bool {
    false
}

pub(super) fn commands() -> Vec<super::commands::Entry> {
    Vec::new()
}

/// Runs before the shortcuts, so that it can take their keys.
pub(super) fn take_keys(_: &mut Workspace) {}

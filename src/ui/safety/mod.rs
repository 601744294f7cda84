use super::Workspace;

#[derive(Default)]
pub(super) struct Safety {}

/// Runs before each frame, and also while the window is hidden.
pub(super) fn poll(_: &mut Workspace) {}

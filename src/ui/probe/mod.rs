use super::Workspace;

#[derive(Default)]
pub(super) struct Probe {
    pub lens: crate::render::Lens,
}

pub(super) fn show(_: &mut Workspace, _: &mut egui::Ui) {}

/// Tells whether it has taken the left button.
pub(super) fn overlay(_: &mut Workspace, _: &mut egui::Ui, _: &super::viewport::Stage) -> bool {
    false
}

pub(super) fn commands() -> Vec<super::commands::Entry> {
    Vec::new()
}

pub(super) fn toolbar(_: &mut Workspace, _: &mut egui::Ui) {}

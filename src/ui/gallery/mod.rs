use super::Workspace;

#[derive(Default)]
pub(super) struct Gallery {}

pub(super) fn show(_: &mut Workspace, _: &mut egui::Ui) {}

pub(super) fn commands() -> Vec<super::commands::Entry> {
    Vec::new()
}

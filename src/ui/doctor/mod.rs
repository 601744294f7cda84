use super::Workspace;

#[derive(Default)]
pub(super) struct Doctor {}

pub(super) fn show(_: &mut Workspace, _: &mut egui::Ui) {}

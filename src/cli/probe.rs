use super::Outcome;

#[derive(clap::Args)]
pub(super) struct Probe {}

impl Probe {
    pub(super) fn run(self) -> Outcome {
        Err("not built yet".into())
    }
}

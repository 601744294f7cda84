use super::Outcome;

#[derive(clap::Args)]
pub(super) struct Collect {}

impl Collect {
    pub(super) fn run(self) -> Outcome {
        Err("not built yet".into())
    }
}

use super::Outcome;

#[derive(clap::Args)]
pub(super) struct Export {}

impl Export {
    pub(super) fn run(self) -> Outcome {
        Err("not built yet".into())
    }
}

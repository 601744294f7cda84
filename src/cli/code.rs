use super::Outcome;

#[derive(clap::Args)]
pub(super) struct Code {}

impl Code {
    pub(super) fn run(self) -> Outcome {
        Err("not built yet".into())
    }
}

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::stage::{SceneAt, find_node};
use super::{Outcome, print};
use crate::handoff::{Api, DrawState, code_for_all};

/// Print a node's blend, depth, cull and sampler state, shader and world matrix as source code
#[derive(clap::Args)]
pub(super) struct Code {
    #[command(flatten)]
    scene: SceneAt,
    /// The node's id, or its name if no other node has it
    node: String,
    /// What to write it for
    #[arg(long = "for", value_name = "API", value_parser = api(), ignore_case = true)]
    api: Api,
}

fn api() -> impl TypedValueParser<Value = Api> {
    let names = Api::ALL.map(|api| PossibleValue::new(api.name()).help(api.title()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Api>())
}

impl Code {
    pub(super) fn run(self) -> Outcome {
        let stage = self.scene.load()?;
        let in_scene = |cause: String| format!("{}: {cause}", stage.path.display());
        let key = find_node(&stage.scene, &self.node).map_err(in_scene)?;
        let states = DrawState::of_node(&stage.scene, &stage.world, key)
            .map_err(|cause| in_scene(format!("node {:?}: {cause}", self.node)))?;
        print(|out| out.write_all(code_for_all(&states, self.api).as_bytes()))
    }
}

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::stage::SceneAt;
use super::{Outcome, print};
use crate::handoff::{Api, DrawState, code_for_all};
use crate::scene::{NodeKey, Scene};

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
        let key = find(&stage.scene, &self.node).map_err(in_scene)?;
        let states = DrawState::of_node(&stage.scene, &stage.world, key)
            .map_err(|cause| in_scene(format!("node {:?}: {cause}", self.node)))?;
        print(|out| out.write_all(code_for_all(&states, self.api).as_bytes()))
    }
}

fn find(scene: &Scene, wanted: &str) -> Result<NodeKey, String> {
    const LISTED: usize = 8;
    if let Some(key) = scene.key_of(&wanted.into()) {
        return Ok(key);
    }
    match scene.keys().filter(|&key| scene[key].name == wanted).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => {
            let likeness =
                |label: &str| (strsim::jaro_winkler(&label.to_lowercase(), &wanted.to_lowercase()) * 100.0) as u8;
            let nearest = scene.keys().map(|key| scene[key].label()).max_by_key(|label| likeness(label));
            let hint = nearest.filter(|label| likeness(label) > 80).map(|label| format!("; did you mean {label:?}?"));
            Err(format!("no node has the id or name {wanted:?}{}", hint.unwrap_or_default()))
        }
        ref several => {
            let ids: Vec<_> = several.iter().take(LISTED).map(|&key| format!("{:?}", scene[key].id.0)).collect();
            let more = if several.len() > LISTED { ", …" } else { "" };
            Err(format!("{} nodes are called {wanted:?}; give an id: {}{more}", several.len(), ids.join(", ")))
        }
    }
}

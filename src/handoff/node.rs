//! From a node of a world to the draws that repeat it.

use super::text::indented;
use super::{Api, Coverage, CulledFace, DrawState, Sampler, Topology, code};
use crate::assets::model;
use crate::scene::{Address, Cull, Filter, Node, NodeKey, Scene};
use crate::world::{Draw, Geometry, Problem, World};

/// Why a node has no code.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoDraws {
    #[error("it draws nothing itself; choose one of its children")]
    Group,
    #[error("it draws nothing yet")]
    Empty,
    /// A placeholder's state would pass for the node's own.
    #[error("{0}")]
    Broken(Problem),
}

impl DrawState {
    /// One for each of the node's draws, in order: a mesh has one for each part, or for each side of a see-through one.
    pub fn of_node(scene: &Scene, world: &World, key: NodeKey) -> Result<Vec<Self>, NoDraws> {
        if let Some(problem) = world.problems_of(key).iter().find(|problem| problem.shows_placeholder()) {
            return Err(NoDraws::Broken(problem.clone()));
        }
        // The quads of a nine-slice differ only in their vertices.
        let count = if scene[key].content.sprite().is_some() { 1 } else { usize::MAX };
        let states: Vec<_> =
            world.draws_of(key).take(count).map(|draw| Self::of_draw(&scene[key], world, draw)).collect();
        match states.is_empty() {
            true if scene[key].content == crate::scene::Content::Group => Err(NoDraws::Group),
            true => Err(NoDraws::Empty),
            false => Ok(states),
        }
    }

    fn of_draw(node: &Node, world: &World, draw: &Draw) -> Self {
        let is_target = matches!(draw.geometry, Geometry::Target);
        let sampler = match &draw.texture {
            Some(texture) => {
                Some(Sampler { filter: texture.filter, address: texture.address, mipmaps: texture.mipmaps })
            }
            None => {
                is_target.then_some(Sampler { filter: Filter::Point, address: [Address::Clamp; 2], mipmaps: false })
            }
        };
        let content = &node.content;
        let image = content.sprite().map(|sprite| &sprite.image).or(content.surface().map(|surface| &surface.image));
        Self {
            name: node.name.to_string(),
            id: node.id.to_string(),
            picture: image.filter(|image| !image.is_empty()).map(|image| image.file_name().into()),
            blend: draw.blend,
            space: world.settings().blend_space,
            tint: draw.tint,
            opacity: draw.opacity,
            material: draw.material,
            coverage: match draw.coverage {
                model::Coverage::Translucent => Coverage::Blended,
                model::Coverage::Solid => Coverage::Solid,
                model::Coverage::Cutout(threshold) => Coverage::Cutout(threshold),
            },
            light: draw.lit.then(|| world.settings().light.clone()),
            premultiplied: draw.premultiplied,
            depth_test: draw.depth_test,
            depth_write: draw.depth_write,
            cull: match draw.cull {
                Cull::Auto | Cull::Back => Some(CulledFace::Back),
                Cull::Front => Some(CulledFace::Front),
                Cull::None => None,
            },
            mirrored: draw.geometry.part().is_some() && world.is_mirrored(draw.node),
            sampler,
            topology: match draw.geometry {
                Geometry::Part { lines: true, .. } => Topology::Lines,
                _ => Topology::Triangles,
            },
            // A group's picture covers the target pixel for pixel; its own matrix is in its children's.
            world: if is_target { glam::Mat4::IDENTITY } else { world.world_from_content(draw.node).into() },
            ..Self::default()
        }
    }
}

/// [`code`] for all of a node's draws. Several are numbered and kept apart, since they declare the same names.
pub fn code_for_all(states: &[DrawState], api: Api) -> String {
    if let [only] = states {
        return code(only, api);
    }
    let numbered = |(number, state)| {
        let (banner, text) = (format!("// ---- Draw {number} of {}", states.len()), code(state, api));
        match api {
            Api::Unity => format!("{banner}: a .shader file of its own ----\n{text}"),
            _ => format!("{banner}: issue it at the end of its block ----\n{{\n{}\n}}\n", indented(&text, 4)),
        }
    };
    (1..).zip(states).map(numbered).collect::<Vec<_>>().join("\n")
}

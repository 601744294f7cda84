use glam::{Mat4, Vec3};
use serde::Serialize;

use super::stage::SceneAt;
use super::{Outcome, print};
use crate::scene::NodeId;

/// Print the camera's matrices, and each node's world matrix and bounds, as JSON
#[derive(clap::Args)]
pub(super) struct Inspect {
    #[command(flatten)]
    scene: SceneAt,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a NodeId,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<&'a NodeId>,
    world: [f32; 16],
    #[serde(skip_serializing_if = "Option::is_none")]
    triangles: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[Vec3; 2]>,
}

/// In DirectXMath's layout, and with no `-0.0`.
fn numbers(matrix: impl Into<Mat4>) -> [f32; 16] {
    matrix.into().to_cols_array().map(|number| number + 0.0)
}

impl Inspect {
    pub(super) fn run(self) -> Outcome {
        let stage = self.scene.load()?;
        let (scene, world, view) = (&stage.scene, &stage.world, stage.scene.settings().view());
        print(|out| {
            let [view, projection] =
                [view.view_from_world, view.clip_from_view].map(|matrix| serde_json::to_string(&numbers(matrix)));
            write!(out, "{{\n  \"view\": {},\n  \"projection\": {},\n  \"nodes\": [", view?, projection?)?;
            for (index, key) in scene.keys().enumerate() {
                // A placeholder's size would pass for the real thing.
                let is_real = !world.problems_of(key).iter().any(crate::world::Problem::shows_placeholder);
                let bounds = world.vertex_bounds(key).filter(|_| is_real);
                let entry = Entry {
                    id: &scene[key].id,
                    name: &scene[key].name,
                    parent: scene.parent(key).map(|parent| &scene[parent].id),
                    world: numbers(world.world_from_local(key)),
                    triangles: bounds.map(|_| world.triangles(key)),
                    bounds: bounds.map(|corners| corners.map(|corner| corner + 0.0)),
                };
                out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
                serde_json::to_writer(&mut *out, &entry)?;
            }
            out.write_all(b"\n  ]\n}\n")
        })?;
        stage.report(crate::world::Problem::shows_placeholder)
    }
}

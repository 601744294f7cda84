//! New nodes, sized and placed to suit the view.

mod arrival;
mod layout;
mod showing;

use std::path::Path;

use glam::{Vec2, Vec3};

pub(super) use arrival::Arrival;

use super::Editor;
use crate::assets::{Model, has_extension};
use crate::scene::{Camera, Content, Node, Place, Transform};

pub fn is_model_file(path: &Path) -> bool {
    has_extension(path, &Model::EXTENSIONS)
}

impl Editor {
    /// Adds a node in the middle of the view.
    pub fn add(&mut self, mut content: Content) {
        let (position, reach) = self.viewpoint.spot_for_new_content(self.scene().settings(), None);
        let side = round_size(reach / 5.0);
        match &mut content {
            Content::Rect(rect) => rect.size = Vec2::splat(side),
            Content::Circle(circle) => circle.radius = side / 2.0,
            Content::Cube(cube) => cube.size = Vec3::splat(side),
            Content::Sphere(sphere) => sphere.radius = side / 2.0,
            _ => {}
        }
        let label = format!("Add {}", content.kind().to_lowercase());
        let node = Node { transform: Transform::at(position), ..Node::new(content.kind(), content) };
        self.add_nodes(&label, vec![node], None);
    }

    /// Whether the last step of the history added nodes.
    pub fn has_just_added(&self) -> bool {
        let last = self.history().done().checked_sub(1).and_then(|last| self.history().labels().nth(last));
        last.is_some_and(|label| label.starts_with("Add "))
    }

    fn add_nodes(&mut self, label: &str, nodes: Vec<Node>, camera: Option<Camera>) {
        self.perform(label, |editing| {
            if let Some(camera) = camera {
                editing.transaction.update_settings(|settings| settings.camera = camera)?;
            }
            let insert = |node| editing.transaction.insert(node, Place::default());
            let added: Vec<_> = nodes.into_iter().map(insert).collect::<Result<_, _>>()?;
            editing.selection.set(added);
            Ok(())
        });
    }
}

/// The nearest of 1, 2, 5, 10, 20 and so on.
fn round_size(size: f32) -> f32 {
    let decade = 10f64.powf(f64::from(size).log10().floor());
    let step = [(1.5, 1.0), (3.5, 2.0), (7.5, 5.0)].into_iter().find(|(below, _)| f64::from(size) / decade < *below);
    (decade * step.map_or(10.0, |(_, step)| step)) as f32
}

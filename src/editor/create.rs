//! New nodes, sized and placed to suit the view.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};

use super::{Editor, Looking, Notice, OrbitView};
use crate::assets::{Model, Sheet, SheetSource};
use crate::format::asset_path;
use crate::scene::{AssetPath, Camera, Content, Mesh, Node, Place, Sprite, Transform};
use crate::world::{box_corners, enclose};

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub fn is_model_file(path: &Path) -> bool {
    has_extension(path, &Model::EXTENSIONS)
}

/// Files that the user has added. They become nodes once they have loaded, since their sizes decide how.
#[derive(Debug)]
pub(super) struct Arrival {
    contents: Vec<Content>,
    /// A pixel of the viewport; none for its middle.
    at: Option<Vec2>,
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

    /// Adds a sprite or a mesh for each file, as one step, at a pixel of the viewport or else in its middle.
    /// That happens in the first [`Self::receive_files`] after they have loaded.
    pub fn add_files(&mut self, files: &[PathBuf], at: Option<Vec2>) {
        let mut contents = Vec::new();
        for file in files {
            if is_model_file(file) {
                contents.push(Content::Mesh(Mesh { file: asset_path(file), ..Mesh::default() }));
            } else if has_extension(file, &Sheet::EXTENSIONS) {
                contents.push(Content::Sprite(Sprite::new(asset_path(file))));
            } else {
                let name = file.file_name().unwrap_or_default().display();
                self.notice = Some(Notice::Refused(format!("{name} is not a picture or model that Multiplane reads")));
            }
        }
        if !contents.is_empty() {
            self.arrivals.push(Arrival { contents, at });
            self.receive_files();
        }
    }

    /// Turns the added files that have loaded, or failed to, into nodes.
    pub fn receive_files(&mut self) {
        for arrival in std::mem::take(&mut self.arrivals) {
            let sizes: Vec<_> = arrival.contents.iter().map(|content| self.own_bounds(content)).collect();
            match sizes.into_iter().collect::<Option<Vec<_>>>() {
                Some(sizes) if !self.has_gesture() => self.place(arrival, sizes),
                _ => self.arrivals.push(arrival),
            }
        }
    }

    /// The box round a file's content at its own size; none while it loads.
    fn own_bounds(&mut self, content: &Content) -> Option<[Vec3; 2]> {
        let size = match content {
            Content::Mesh(mesh) => match self.assets.model(mesh.file.clone())? {
                Ok(model) => return Some(model.bounds),
                Err(_) => Vec3::ONE,
            },
            other => {
                let sheet = self.assets.sheet(SheetSource::of(other.sprite()?))?;
                let size = sheet.map_or(crate::assets::placeholder().size(), |sheet| sheet.frames[0].rect.size);
                size.as_vec2().extend(0.0)
            }
        };
        Some([size * -0.5, size * 0.5])
    }

    fn place(&mut self, Arrival { contents, at }: Arrival, bounds: Vec<[Vec3; 2]>) {
        let is_model = |content: &Content| matches!(content, Content::Mesh(_));
        let models = contents.iter().zip(&bounds).filter(|(content, _)| is_model(content));
        let model_bounds = enclose(models.flat_map(|(_, bounds)| box_corners(*bounds)));
        let is_flat = self.scene().settings().camera == Camera::Flat;

        // A model in an empty scene makes it a 3D scene, with a camera that frames the model as it was made.
        let first_model = model_bounds.filter(|_| is_flat && self.scene().is_empty());
        let camera = first_model.map(|bounds| {
            (self.viewpoint.looking, self.viewpoint.orbit) = (Looking::Around, OrbitView::default());
            self.viewpoint.frame(self.document.scene().settings(), bounds);
            self.viewpoint.orbit.camera(self.scene().settings().canvas)
        });
        let (spot, reach) = self.viewpoint.spot_for_new_content(self.scene().settings(), at);
        let position = if camera.is_some() { Vec3::ZERO } else { spot };
        let in_pixels = is_flat && camera.is_none();
        let canvas = self.scene().settings().canvas.as_vec2().extend(0.0);

        let node = |(content, [least, most]): (Content, [Vec3; 2])| {
            // A sprite among pixels and a model among models have their own size; the odd one out is made to fit.
            let fits = round_size(reach / 3.0 / (most - least).max_element().max(1e-6));
            let scale = Vec3::splat(if is_model(&content) == in_pixels { fits } else { 1.0 });
            let file = content.paths().next().map(AssetPath::as_path).and_then(Path::file_stem).unwrap_or_default();
            // A picture of the canvas's own size is a backdrop, wherever it was dropped.
            let position = if in_pixels && most - least == canvas { canvas / 2.0 } else { position };
            let transform = Transform { scale, ..Transform::at(position) };
            Node { transform, ..Node::new(file.to_string_lossy().into_owned(), content) }
        };
        let nodes: Vec<Node> = contents.into_iter().zip(bounds).map(node).collect();
        let label = match &nodes[..] {
            [only] => format!("Add {}", only.name),
            many => format!("Add {} files", many.len()),
        };
        let refused_files = self.notice.take();
        self.add_nodes(&label, nodes, camera);
        self.notice = self.notice.take().or(refused_files);
        if model_bounds.is_some() && !in_pixels {
            self.viewpoint.looking = Looking::Around;
            self.frame_selection();
        }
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

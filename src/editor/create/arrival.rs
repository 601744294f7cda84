//! From dropped files to nodes that show them well.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use glam::{Vec2, Vec3};

use super::layout::in_rows;
use super::{is_model_file, round_size};
use crate::assets::sheet::whole_sequences;
use crate::assets::{Listing, Sheet, SheetSource, has_extension, is_asset_file, placeholder};
use crate::editor::{Editor, Looking, Notice, OrbitView};
use crate::format::asset_path;
use crate::scene::{AssetPath, Camera, Content, Mesh, Node, Sprite, Transform, shortest_near};
use crate::world::{box_corners, enclose};

/// Files that the user has added. They become nodes once they have loaded, since what they hold decides how.
#[derive(Debug)]
pub struct Arrival {
    /// Each is one file, or a run of numbered ones.
    groups: Vec<Vec<AssetPath>>,
    /// Of no kind that makes a node, though a model may need them.
    others: Vec<AssetPath>,
    /// A pixel of the viewport; none for its middle.
    at: Option<Vec2>,
}

/// A node to be.
struct Newcomer {
    name: String,
    content: Content,
    /// Round its content at its own size.
    bounds: [Vec3; 2],
    is_opaque: bool,
}

impl Newcomer {
    fn is_model(&self) -> bool {
        matches!(self.content, Content::Mesh(_))
    }

    fn size(&self) -> Vec3 {
        self.bounds[1] - self.bounds[0]
    }
}

impl Editor {
    /// Adds sprites and meshes for files, or for the files in a folder, as one step, at a pixel of the viewport or else
    /// in its middle. That happens in the first [`Self::receive_files`] after they have loaded.
    pub fn add_files(&mut self, files: &[PathBuf], at: Option<Vec2>) {
        let mut seen = HashSet::default();
        let files = files.iter().flat_map(|file| contents_of(file)).filter(|file| seen.insert(file.clone()));
        let (known, others): (Vec<_>, Vec<_>) = files.partition(|file| is_asset_file(file));
        let paths = |files: &[PathBuf]| files.iter().map(|file| asset_path(file)).collect::<Vec<_>>();
        let groups = whole_sequences(&known).iter().map(|group| paths(group)).collect();
        self.arrivals.push(Arrival { groups, others: paths(&others), at });
        self.receive_files();
    }

    /// Turns the added files that have loaded, or failed to, into nodes.
    pub fn receive_files(&mut self) {
        for mut arrival in std::mem::take(&mut self.arrivals) {
            self.split_false_sequences(&mut arrival);
            let loaded: Vec<_> = arrival.groups.iter().map(|group| self.newcomer(group)).collect();
            match loaded.into_iter().collect::<Option<Vec<_>>>() {
                Some(newcomers) if !self.has_gesture() => self.welcome(newcomers, arrival),
                _ => self.arrivals.push(arrival),
            }
        }
    }

    /// Numbered pictures of different sizes are variants, such as `tree_1` and `tree_2`, rather than frames.
    fn split_false_sequences(&mut self, arrival: &mut Arrival) {
        for group in std::mem::take(&mut arrival.groups) {
            let source = SheetSource { sequence: true, ..SheetSource::plain(group[0].clone()) };
            match (group.len() > 1).then(|| self.assets.sheet(source)).flatten() {
                Some(Ok(sheet)) if !sheet.has_equal_frames() => arrival.groups.extend(group.chunks(1).map(Vec::from)),
                _ => arrival.groups.push(group),
            }
        }
    }

    /// None while it loads.
    fn newcomer(&mut self, group: &[AssetPath]) -> Option<Newcomer> {
        let (path, sequence) = (group[0].clone(), group.len() > 1);
        let stem = path.as_path().file_stem().unwrap_or_default().to_string_lossy();
        let unnumbered = stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || "_-. ".contains(letter));
        let name = if sequence && !unnumbered.is_empty() { unnumbered } else { &stem }.to_owned();
        if is_model_file(path.as_path()) {
            let bounds = self.assets.model(path.clone())?.map_or([Vec3::splat(-0.5), Vec3::splat(0.5)], |it| it.bounds);
            let content = Content::Mesh(Mesh { file: path, ..Mesh::default() });
            return Some(Newcomer { name, content, bounds, is_opaque: false });
        }
        let mut sprite = Sprite { sequence, ..Sprite::new(path) };
        let sheet = self.assets.sheet(SheetSource::of(&sprite))?;
        let sheet = sheet.unwrap_or_else(|_| Sheet::of_picture(placeholder()).into());
        let (first, centre) = (&sheet.frames[0], sprite.anchor);
        sprite.play = sheet.suggested_play().map(Box::new);
        sprite.frame_pivots = sheet.frames.iter().any(|frame| frame.pivot.is_some_and(|pivot| pivot != centre));
        let (size, anchor) = (first.rect.size.as_vec2(), first.pivot.unwrap_or(centre));
        let bounds = [-anchor * size, (1.0 - anchor) * size].map(|corner| corner.extend(0.0));
        Some(Newcomer { name, content: Content::Sprite(sprite), bounds, is_opaque: first.picture.is_opaque() })
    }

    fn welcome(&mut self, mut newcomers: Vec<Newcomer>, Arrival { groups, others, at }: Arrival) {
        // An atlas's page and a model's textures are shown by it already.
        let owners = groups.iter().map(|group| &group[0]);
        let owners = owners.filter(|path| is_model_file(path.as_path()) || has_extension(path.as_path(), &["json"]));
        let parts_of = |owner| self.assets.files_of(owner).filter(move |part| *part != AssetPath::as_path(owner));
        let parts: HashSet<AssetPath> = owners.flat_map(parts_of).map(|part| asset_path(part)).collect();
        newcomers.retain(|newcomer| !newcomer.content.paths().any(|path| parts.contains(path)));
        if !newcomers.is_empty() {
            self.place(newcomers, at);
        }
        if let Some(file) = others.iter().find(|file| !parts.contains(file)) {
            let name = file.file_name();
            self.notice = Some(Notice::Refused(format!("{name} is not a picture or model that Multiplane reads")));
        }
    }

    fn place(&mut self, mut newcomers: Vec<Newcomer>, at: Option<Vec2>) {
        let is_flat = self.scene().settings().camera == Camera::Flat;
        let has_model = newcomers.iter().any(Newcomer::is_model);
        // A model in an empty scene makes it a 3D scene, with a camera that frames the model as it was made.
        let becomes_3d = has_model && is_flat && self.scene().is_empty();
        let in_pixels = is_flat && !becomes_3d;
        let canvas = self.scene().settings().canvas;
        let backdrops = if in_pixels { take_backdrops(&mut newcomers, canvas.as_vec2()) } else { Vec::new() };

        let (mut spot, mut reach) = self.viewpoint.spot_for_new_content(self.scene().settings(), at);
        if becomes_3d {
            let models = newcomers.iter().filter(|newcomer| newcomer.is_model());
            (spot, reach) = (Vec3::ZERO, 3.0 * models.map(|model| model.size().max_element()).fold(1e-6, f32::max));
        }
        let transforms = arrange(&newcomers, spot, reach, in_pixels);
        let corners = newcomers.iter().zip(&transforms).flat_map(|(newcomer, transform)| {
            box_corners(newcomer.bounds).map(|corner| corner * transform.scale + transform.position)
        });
        let bounds = enclose(corners);
        let camera = bounds.filter(|_| becomes_3d).map(|bounds| {
            (self.viewpoint.looking, self.viewpoint.orbit) = (Looking::Around, OrbitView::default());
            self.viewpoint.frame(self.document.scene().settings(), bounds);
            self.viewpoint.orbit.camera(canvas)
        });
        let overflows = newcomers.len() > 1 && bounds.is_some_and(|[least, most]| most.y - least.y > reach);

        let centred = std::iter::repeat(Transform::at(canvas.as_vec2().extend(0.0) / 2.0));
        let placed = backdrops.into_iter().zip(centred).chain(newcomers.into_iter().zip(transforms));
        let nodes: Vec<Node> =
            placed.map(|(it, transform)| Node { transform, ..Node::new(it.name, it.content) }).collect();
        let label = match &nodes[..] {
            [only] => format!("Add {}", only.name),
            many => format!("Add {} files", many.len()),
        };
        self.clock.playing |= nodes.iter().any(|node| node.content.sprite().is_some_and(|it| it.play.is_some()));
        self.add_nodes(&label, nodes, camera);
        if has_model && !in_pixels {
            self.viewpoint.looking = Looking::Around;
        }
        if overflows || (has_model && !in_pixels) {
            self.frame_selection();
        }
    }
}

/// A folder stands for the assets in it, if it has any.
fn contents_of(path: &Path) -> Vec<PathBuf> {
    let entries = path.read_dir().into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(|file| Listing::includes(file)).collect();
    files.sort();
    if files.is_empty() { vec![path.to_owned()] } else { files }
}

/// What belongs in the middle of the canvas and behind the rest, wherever it was dropped, from the back: one opaque
/// picture that covers the canvas, then the see-through ones of just its size.
fn take_backdrops(newcomers: &mut Vec<Newcomer>, canvas: Vec2) -> Vec<Newcomer> {
    let covers = |newcomer: &Newcomer| newcomer.is_opaque && newcomer.size().truncate().cmpge(canvas).all();
    let mut backdrops = Vec::from_iter(newcomers.iter().position(covers).map(|index| newcomers.remove(index)));
    backdrops.extend(newcomers.extract_if(.., |it| !it.is_opaque && it.size() == canvas.extend(0.0)));
    backdrops
}

/// One goes at `spot`, and several side by side round it. `reach` is how much of the world shows there.
fn arrange(newcomers: &[Newcomer], spot: Vec3, reach: f32, in_pixels: bool) -> Vec<Transform> {
    // A sprite among pixels and a model among models have their own size; the odd one out is made to fit.
    let scale = |newcomer: &Newcomer| match newcomer.is_model() == in_pixels {
        true => round_size(reach / 3.0 / newcomer.size().max_element().max(1e-6)),
        false => 1.0,
    };
    let sizes: Vec<Vec2> = newcomers.iter().map(|newcomer| newcomer.size().truncate() * scale(newcomer)).collect();
    let transform = |(newcomer, middle): (&Newcomer, Vec2)| {
        let own_middle = newcomer.bounds[0].midpoint(newcomer.bounds[1]) * scale(newcomer);
        let tolerance = f64::from(newcomer.size().max_element() * scale(newcomer)) / 100.0;
        let position = match spot + (middle - own_middle.truncate()).extend(0.0) {
            _ if newcomers.len() == 1 => spot,
            position if in_pixels => position.round(),
            position => position.map(|number| shortest_near(number.into(), tolerance)),
        };
        Transform { scale: Vec3::splat(scale(newcomer)), ..Transform::at(position) }
    };
    newcomers.iter().zip(in_rows(&sizes)).map(transform).collect()
}

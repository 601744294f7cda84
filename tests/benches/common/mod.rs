//! The scenes and the stopwatch that the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::path::Path;
use std::time::Instant;

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use multiplane::edit::{Document, Transaction};
use multiplane::scene::{
    AssetPath, Camera, Choice, Content, Cube, Node, NodeKey, Place, Preset, Scene, Sprite, Transform,
};

/// What follows `--` on the command line, without Cargo's own flags.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect()
}

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

pub fn median(times: impl IntoIterator<Item = f64>) -> f64 {
    let mut times: Vec<f64> = times.into_iter().collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Half-transparent pictures of one colour each.
pub fn pictures(folder: &Path, count: usize, side: impl Fn(usize) -> u32) -> Vec<AssetPath> {
    let write = |index: usize| {
        let [red, green, blue] = [1, 2, 4].map(|bit| if index & bit != 0 { 255 } else { 64 });
        let path = folder.join(format!("{index}.png"));
        RgbaImage::from_pixel(side(index), side(index), Rgba([red, green, blue, 128])).save(&path).unwrap();
        multiplane::format::asset_path(&path)
    };
    (0..count).map(write).collect()
}

fn build(fill: impl FnOnce(&mut Transaction)) -> Scene {
    let mut document = Document::default();
    fill(&mut document.transaction());
    document.into_scene()
}

fn add(transaction: &mut Transaction, parent: Option<NodeKey>, position: Vec3, node: Node) -> NodeKey {
    transaction.insert(Node { transform: Transform::at(position), ..node }, Place::last_in(parent)).unwrap()
}

fn scattered(index: usize) -> Vec3 {
    let fraction = |step: f64| (index as f64 * step).fract() as f32;
    Vec3::new(fraction(0.618_033_988_7) * 1280.0, fraction(0.754_877_666_2) * 720.0, 0.0)
}

fn sprite(index: usize, pictures: &[AssetPath]) -> Node {
    let content = Content::Sprite(Sprite::new(pictures[index % pictures.len()].clone()));
    Node::new(format!("sprite {}", index % 100), content)
}

/// Groups of a hundred, each a spiral, spread over the canvas. `adjust` gets every node with its number.
fn spirals(sprites: usize, pictures: &[AssetPath], adjust: impl Fn(usize, Node) -> Node, nesting: usize) -> Scene {
    build(|transaction| {
        let mut above = None;
        for index in 0..sprites / 100 {
            let parent = above.filter(|_| index % nesting != 0);
            let position = scattered(index) - parent.map_or(Vec3::ZERO, |_| scattered(index - 1));
            let group =
                add(transaction, parent, position, adjust(index, Node::new(format!("group {index}"), Content::Group)));
            for child in 0..100 {
                let offset = Vec2::from_angle((child as f32 * 137.5).to_radians()) * 4.0 * (child as f32).sqrt();
                let number = index * 100 + child;
                add(transaction, Some(group), offset.extend(0.0), adjust(number, sprite(number, pictures)));
            }
            above = Some(group);
        }
    })
}

/// The workload that the peers run.
pub fn swarm(sprites: usize, pictures: &[AssetPath]) -> Scene {
    spirals(sprites, pictures, |_, node| node, 1)
}

const SHAPES: [&str; 7] = ["swarm", "chain", "flat", "pictures", "blends", "targets", "glass"];

/// One of [`SHAPES`], with its pictures written into `folder`.
fn shape(name: &str, nodes: usize, folder: &Path) -> Scene {
    let few = pictures(folder, 8, |_| 8);
    match name {
        "swarm" => swarm(nodes, &few),
        "chain" => build(|transaction| {
            (0..nodes).fold(None, |parent, index| {
                let step = scattered(index) - parent.map_or(Vec3::ZERO, |_| scattered(index - 1));
                Some(add(transaction, parent, step, sprite(index, &few)))
            });
        }),
        "flat" => build(|transaction| {
            (0..nodes).for_each(|index| _ = add(transaction, None, scattered(index), sprite(index, &few)))
        }),
        "pictures" => {
            let small = |_, mut node: Node| {
                node.content.sprite_mut().into_iter().for_each(|sprite| sprite.size = Some(Vec2::splat(8.0)));
                node
            };
            spirals(nodes, &pictures(folder, 1000, |index| 4 + (index * index % 200) as u32), small, 1)
        }
        "blends" => spirals(nodes, &few, |index, node| Node { blend: Preset::ALL[index % 4].blend(), ..node }, 1),
        "targets" => {
            let as_target = |_, node: Node| {
                if node.content == Content::Group { Node { content: Content::RenderTarget, ..node } } else { node }
            };
            spirals(nodes, &few, as_target, 4)
        }
        "glass" => build(|transaction| {
            transaction.update_settings(|settings| settings.camera = Camera::Perspective(<_>::default())).unwrap();
            let (cube, mut random) =
                (Content::Cube(Cube { size: Vec3::splat(0.02), ..Cube::default() }), fastrand::Rng::with_seed(1));
            for index in 0..nodes {
                let position = Vec3::new(random.f32(), random.f32(), random.f32()) * 3.0 - 1.5;
                add(
                    transaction,
                    None,
                    position,
                    Node { opacity: 0.5, ..Node::new(format!("sprite {}", index % 100), cube.clone()) },
                );
            }
        }),
        other => panic!("no shape is called {other}; there are {SHAPES:?}"),
    }
}

/// Milliseconds, by what took them.
pub type Rows = Vec<(String, f64)>;

/// Prints a column for each shape of `NODES [SHAPE...]`. `measure` gets its scene file, in a folder of its own.
pub fn compare_shapes(measure: impl Fn(&Path, usize) -> Rows) {
    let arguments = arguments();
    let nodes = arguments.first().map_or(100_000, |nodes| nodes.parse().unwrap());
    let names = if arguments.len() > 1 { arguments[1..].iter().map(String::as_str).collect() } else { SHAPES.to_vec() };
    let column = |name: &&str| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(format!("{name}.ron"));
        multiplane::format::save(&shape(name, nodes, folder.path()), &file).unwrap();
        measure(&file, nodes)
    };
    let columns: Vec<_> = names.iter().map(column).collect();
    let headings: String = names.iter().map(|name| format!("{name:>10}")).collect();
    println!("{:<42}{headings}", format!("ms, {nodes} nodes"));
    for (index, (name, _)) in columns[0].iter().enumerate() {
        println!("{name:<42}{}", columns.iter().map(|column| format!("{:>10.1}", column[index].1)).collect::<String>());
    }
}

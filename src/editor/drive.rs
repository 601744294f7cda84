//! Drive mode: the selection moved by held keys, as a game's update loop would move it.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{Direction, Editor};
use crate::scene::{Camera, NodeKey, Orthographic, Perspective, Transform, rotation_matrix, shortest_near};

const GESTURE: &str = "Drive";
/// Scales stay within this factor of where they began, far from both zero and overflow.
const MOST_GROWTH: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheme {
    /// Each number of the position and rotation has a pair of keys.
    Axes,
    /// Turn, and move along the node's own heading.
    Steer,
}

/// What holding one key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Move(Direction),
    Turn(Direction),
    Forward,
    Back,
    Left,
    Right,
    Grow,
    Shrink,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speeds {
    /// The parent's units a second.
    pub travel: f32,
    /// Degrees a second.
    pub turn: f32,
}

/// How the keys act in one kind of scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    pub scheme: Scheme,
    pub axes: Speeds,
    pub steer: Speeds,
    /// What the scale is multiplied by in a second.
    pub growth: f32,
    /// The node's own axis that it is steered along.
    pub forward: Direction,
}

impl Handling {
    pub fn speeds_mut(&mut self) -> &mut Speeds {
        if self.scheme == Scheme::Axes { &mut self.axes } else { &mut self.steer }
    }
}

/// A speed that suits a world of units would take minutes to cross a canvas of pixels, so each has its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handlings {
    units: Handling,
    pixels: Handling,
    /// The [`magnitude`] of the scene that the speeds in `units` are for.
    magnitude: i32,
}

impl Default for Handlings {
    fn default() -> Self {
        let radian = 1f32.to_degrees();
        let units = Handling {
            scheme: Scheme::Axes,
            axes: Speeds { travel: 1.0, turn: radian },
            // At 60 frames a second these are 0.3 units, 5 degrees and a factor of 1.01 a frame.
            steer: Speeds { travel: 18.0, turn: 300.0 },
            growth: 1.01f64.powi(60) as f32,
            forward: Direction::MinusZ,
        };
        let pixels = Handling {
            scheme: Scheme::Steer,
            axes: Speeds { travel: 300.0, ..units.axes },
            steer: Speeds { travel: 300.0, ..units.steer },
            forward: Direction::PlusY,
            ..units
        };
        Self { units, pixels, magnitude: 0 }
    }
}

impl Handlings {
    pub fn under(&mut self, camera: &Camera) -> &mut Handling {
        let Some(magnitude) = magnitude(camera) else { return &mut self.pixels };
        let shift = magnitude.saturating_sub(std::mem::replace(&mut self.magnitude, magnitude));
        for speeds in [&mut self.units.axes, &mut self.units.steer].into_iter().filter(|_| shift != 0) {
            let travel = f64::from(speeds.travel) * 10f64.powi(shift);
            speeds.travel = shortest_near(travel, travel * 1e-6);
        }
        &mut self.units
    }
}

/// By how many whole powers of ten a 3D scene is larger than the usual, going by how far its camera stands off. Models
/// come in metres, centimetres and worse. None for a scene in pixels.
pub fn magnitude(camera: &Camera) -> Option<i32> {
    const USUAL_DISTANCE: f32 = 5.0;
    let (Camera::Perspective(Perspective { eye, target, .. }) | Camera::Orthographic(Orthographic { eye, target, .. })) =
        camera
    else {
        return None;
    };
    Some((eye.distance(*target) / USUAL_DISTANCE).log10().clamp(-3.0, 4.0) as i32)
}

/// The axis that a right turn is a positive turn about: the one that points up from the plane that is driven on.
pub fn steering_axis(camera: &Camera, forward: Direction) -> Direction {
    let is_on_canvas = forward.axis() == 1 || (forward.axis() == 0 && *camera == Camera::Flat);
    if is_on_canvas { Direction::MinusZ } else { Direction::PlusY }
}

#[derive(Debug)]
struct Driven {
    key: NodeKey,
    start: Transform,
    travelled: DVec3,
}

/// One drive, which is one gesture. It sums in double precision and writes the totals, so no rounding builds up.
#[derive(Debug)]
pub struct Drive {
    nodes: Vec<Driven>,
    turned: DVec3,
    grown: f64,
}

impl Drive {
    /// None if nothing that may move is selected.
    pub fn start(editor: &mut Editor) -> Option<Self> {
        editor.end_gesture();
        let scene = editor.scene();
        let free = editor.selection().roots(scene).into_iter().filter(|&key| !editor.world().inherited(key).locked);
        let nodes: Vec<_> =
            free.map(|key| Driven { key, start: scene[key].transform, travelled: DVec3::ZERO }).collect();
        if nodes.is_empty() {
            return None;
        }
        editor.preview(GESTURE, |_| Ok(()));
        editor.hold(GESTURE);
        Some(Self { nodes, turned: DVec3::ZERO, grown: 1.0 })
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = NodeKey> {
        self.nodes.iter().map(|node| node.key)
    }

    /// Ending or cancelling the gesture ends the drive, and so does any other edit or change of selection.
    pub fn goes_on(&self, editor: &Editor) -> bool {
        editor.gesture() == Some(GESTURE)
    }

    /// To be called every frame, with what was held for the `seconds` since the last.
    pub fn advance(&mut self, editor: &mut Editor, mut handling: Handling, held: &[Effect], seconds: f64) {
        editor.hold(GESTURE);
        if held.is_empty() || seconds <= 0.0 || !self.goes_on(editor) {
            return;
        }
        let (scene, speeds) = (editor.scene(), *handling.speeds_mut());
        let up = steering_axis(&scene.settings().camera, handling.forward);
        let (distance, degrees) = (f64::from(speeds.travel) * seconds, f64::from(speeds.turn) * seconds);
        let (mut slide, mut turn, mut ahead, mut growing) = (DVec3::ZERO, DVec3::ZERO, 0.0, 0.0);
        for effect in held {
            match effect {
                Effect::Move(direction) => slide += direction.vector().as_dvec3() * distance,
                Effect::Turn(direction) => turn += direction.vector().as_dvec3() * degrees,
                Effect::Forward => ahead += distance,
                Effect::Back => ahead -= distance,
                Effect::Left => turn -= up.vector().as_dvec3() * degrees,
                Effect::Right => turn += up.vector().as_dvec3() * degrees,
                Effect::Grow => growing += seconds,
                Effect::Shrink => growing -= seconds,
            }
        }
        for node in &mut self.nodes {
            let spun = scene[node.key].transform_at(editor.clock.seconds).rotation - scene[node.key].transform.rotation;
            let rotation = ((node.start.rotation + spun).as_dvec3() + self.turned + turn / 2.0) % 360.0;
            let halfway = Transform { rotation: rotation.as_vec3(), ..node.start };
            node.travelled += slide + chord(&halfway, handling.forward, up, turn[up.axis()]) * ahead;
        }
        self.turned += turn;
        self.grown = (self.grown * f64::from(handling.growth).powf(growing)).clamp(1.0 / MOST_GROWTH, MOST_GROWTH);

        // No more digits than can be seen; and among pixels whole ones, which keeps sprites crisp.
        let blur = if scene.settings().camera == Camera::Flat { 1.0 / 600.0 } else { 1e-5 };
        self.write(editor, (f64::from(speeds.travel) * blur).min(0.5));
    }

    fn write(&self, editor: &mut Editor, tolerance: f64) {
        let offset = |start: Vec3, change: DVec3, tolerance| {
            Vec3::from_array(std::array::from_fn(|axis| match shortest_near(change[axis], tolerance) {
                0.0 => start[axis],
                change => {
                    // In single precision 0.1 + 0.2 would be written as 0.30000001.
                    let noise = f64::from(start[axis].abs().max(change.abs()) * f32::EPSILON);
                    shortest_near(f64::from(start[axis]) + f64::from(change), noise)
                }
            }))
        };
        let grow = |scale: f32| {
            let grown = f64::from(scale) * self.grown;
            if (self.grown - 1.0).abs() < 1e-9 { scale } else { shortest_near(grown, grown.abs() * 1e-5) }
        };
        editor.preview(GESTURE, |editing| {
            self.nodes.iter().try_for_each(|&Driven { key, start, travelled }| {
                let position = offset(start.position, travelled, tolerance);
                let (rotation, scale) = (offset(start.rotation, self.turned, 1e-3), start.scale.map(grow));
                editing
                    .transaction
                    .update(key, |node| node.transform = Transform { position, rotation, scale, ..start })
            })
        });
    }
}

/// Where one unit of travel leads while the node turns by `degrees` about `up`, given its pose `halfway` through.
///
/// This is the arc's exact chord. Stepping along the heading would draw a different circle at each frame rate.
fn chord(halfway: &Transform, forward: Direction, up: Direction, degrees: f64) -> DVec3 {
    let (turn, forward) = (rotation_matrix(halfway.rotation), forward.vector().as_dvec3());
    let heading = (halfway.linear() * forward).normalize_or(turn * forward);
    // Yaw is applied last, so it turns about the parent's Y; roll is applied first, so about the node's own Z.
    let axis = if up.axis() == 1 { DVec3::Y } else { turn.z_axis };
    let half = degrees.to_radians() / 2.0;
    let along = axis * heading.dot(axis);
    along + (heading - along) * if half == 0.0 { 1.0 } else { half.sin() / half }
}

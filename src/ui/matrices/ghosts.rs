//! What the panel's pages draw in the viewport.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, vec2};
use glam::{Affine3A, Vec3};

use super::steps::{END, Steps};
use super::{spaces, vectors};
use crate::editor::matrices::{Basis, Chain, Followed, brief};
use crate::scene::NodeKey;
use crate::ui::viewport::Stage;
use crate::ui::{Workspace, theme};
use crate::world::{box_corners, enclose};

const GHOST: Color32 = Color32::from_rgb(120, 225, 235);
const WRONG: Color32 = Color32::from_rgb(255, 120, 200);
/// The length of an arrow that only shows a direction, in points.
const ARROW: f32 = 76.0;
const LABEL_ROOM: egui::Vec2 = vec2(80.0, 22.0);
/// The trail is sampled this many times in each step.
const TRAIL_SAMPLES: u8 = 24;

/// How much of the world one point of the screen covers, near `place`.
fn units_per_point(stage: &Stage, place: Vec3) -> f32 {
    let Some(screen) = stage.view.project(place) else { return 0.0 };
    stage.view.unproject(screen).distance(stage.view.unproject(screen + Vec3::X * 100.0)) / 100.0 * stage.scale
}

/// Returns where the tip is, if that is in front of the eye and clear of the tail.
fn arrow(stage: &Stage, from: Vec3, to: Vec3, stroke: Stroke) -> Option<Pos2> {
    stage.line(from, to, (stroke.width + 1.5, Color32::from_black_alpha(stroke.color.a() / 3)));
    stage.line(from, to, stroke);
    let (tail, tip) = (stage.project(from)?, stage.project(to)?);
    if tail.distance(tip) < 10.0 {
        return None;
    }
    let way = (tip - tail).normalized() * 9.0;
    let head = vec![tip + way * 0.3, tip - way + way.rot90() * 0.45, tip - way - way.rot90() * 0.45];
    stage.painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
    Some(tip)
}

/// Labels on leader lines, which step aside for those before them.
struct Labels<'a> {
    stage: &'a Stage,
    taken: Vec<Rect>,
}

impl<'a> Labels<'a> {
    fn on(stage: &'a Stage) -> Self {
        Self { stage, taken: Vec::new() }
    }

    fn put(&mut self, place: Option<Pos2>, text: &str) {
        let Some(place) = place.filter(|&place| self.stage.rect.contains(place)) else { return };
        let round_it = |reach: f32| {
            [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, y)| {
                (place + vec2(x * 14.0, y * reach), if x > 0.0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER })
            })
        };
        let is_free = |&(end, anchor): &(Pos2, Align2)| {
            let room = anchor.anchor_size(end, LABEL_ROOM);
            self.stage.rect.contains_rect(room) && !self.taken.iter().any(|other| other.intersects(room))
        };
        if let Some((end, anchor)) = [20.0, 32.0, 44.0, 68.0, 92.0].into_iter().flat_map(round_it).find(is_free) {
            self.stage.painter.line_segment([place, end], (1.0, Color32::from_white_alpha(140)));
            self.taken.push(self.stage.label(end, anchor, text));
        }
    }
}

pub(super) fn steps(workspace: &Workspace, stage: &Stage, key: NodeKey) {
    let (chain, Steps { order, progress, .. }) = (Chain::of(&workspace.editor, key), workspace.matrices.steps);
    let color = if chain.order_matters(&order) { WRONG } else { GHOST };
    let bounds = workspace.editor.world().local_bounds(key);
    let at = |progress: f32| chain.product(&order, progress).as_affine3a();

    let samples = (0..=TRAIL_SAMPLES * order.len() as u8).map(|sample| f32::from(sample) / f32::from(TRAIL_SAMPLES));
    let trail: Vec<Vec3> = samples.map(|progress| at(progress).transform_point3(chain.transform.pivot)).collect();
    for (index, ends) in trail.windows(2).enumerate().filter(|(_, ends)| ends[0] != ends[1]) {
        let is_behind = (index as f32) < progress * f32::from(TRAIL_SAMPLES);
        stage.line(ends[0], ends[1], (1.5, color.gamma_multiply(if is_behind { 0.8 } else { 0.25 })));
    }

    // A step that changes nothing has no ghost of its own.
    let taken = (1u8..).zip(order).filter(|&(_, step)| !chain.does_nothing(step));
    let stops = std::iter::once((0.0, "Start".to_owned()))
        .chain(taken.map(|(number, step)| (f32::from(number), format!("{number} {}", step.name()))));
    for (stop, _) in stops.clone() {
        ghost(stage, bounds, at(stop), Stroke::new(1.0, color.gamma_multiply(0.5)));
    }
    // At the true end the node itself is there, and its colours must not be tinted.
    if progress < END || color == WRONG {
        let now = at(progress);
        fill(stage, bounds, now, color.gamma_multiply(0.16));
        ghost(stage, bounds, now, Stroke::new(2.0, color));
        let origin = Vec3::from(now.translation);
        for (axis, color) in theme::OVERLAY_AXES.into_iter().enumerate() {
            let way = Vec3::from(now.matrix3.col(axis)).normalize_or_zero();
            arrow(stage, origin, origin + way * units_per_point(stage, origin) * ARROW / 2.0, Stroke::new(1.5, color));
        }
    }
    let mut labels = Labels::on(stage);
    for (stop, name) in stops {
        labels.put(stage.project(at(stop).transform_point3(chain.transform.pivot)), &name);
    }
}

fn corners(bounds: [Vec3; 2], matrix: Affine3A) -> [Vec3; 8] {
    box_corners(bounds).map(|corner| matrix.transform_point3(corner))
}

/// A group has no box, so it is a ring at its origin.
fn ghost(stage: &Stage, bounds: Option<[Vec3; 2]>, matrix: Affine3A, stroke: Stroke) {
    match (bounds, stage.project(matrix.translation.into())) {
        (Some(bounds), _) => stage.wire_box(corners(bounds, matrix), stroke),
        (None, Some(origin)) => _ = stage.painter.circle_stroke(origin, 6.0, stroke),
        (None, None) => {}
    }
}

/// Tints the box's front, which tells it from the back and the sides.
fn fill(stage: &Stage, bounds: Option<[Vec3; 2]>, matrix: Affine3A, color: Color32) {
    let Some(corners) = bounds.map(|bounds| corners(bounds, matrix)) else { return };
    let face: Option<Vec<Pos2>> = [0, 1, 3, 2].into_iter().map(|corner| stage.project(corners[corner])).collect();
    let Some(face) = face else { return };
    let mut mesh = egui::Mesh::default();
    face.into_iter().for_each(|corner| mesh.colored_vertex(corner, color));
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    stage.painter.add(mesh);
}

/// Turns the viewport to the node and all its ghosts.
pub(super) fn frame(workspace: &mut Workspace) {
    let editor = &mut workspace.editor;
    let Some(key) = editor.selection().primary() else { return };
    let (chain, order) = (Chain::of(editor, key), workspace.matrices.steps.order);
    let bounds = editor.world().local_bounds(key).unwrap_or_default();
    let stops = (0..=order.len()).map(|done| chain.product(&order, done as f32).as_affine3a());
    let points = stops.chain([editor.world().world_from_local(key)]).flat_map(|matrix| corners(bounds, matrix));
    if let Some(all) = enclose(points.filter(|point| point.is_finite())) {
        let settings = editor.scene().settings().clone();
        editor.viewpoint.frame(&settings, all);
    }
}

pub(super) fn followed(workspace: &Workspace, stage: &Stage, key: NodeKey) {
    let journey = spaces::journey(workspace, key);
    let (Followed::Point(local) | Followed::Direction(local)) = journey.followed;
    let [origin, tip] = [Vec3::ZERO, local].map(|point| journey.world_from_local.transform_point3(point));
    let place = match journey.followed {
        Followed::Point(_) => stage.project(tip).inspect(|&place| {
            stage.painter.circle(place, 5.0, GHOST, (1.5, Color32::BLACK));
        }),
        // One pixel long is too short to point anywhere.
        Followed::Direction(_) => {
            let (way, length) = (tip - origin).normalize_and_length();
            let length = length.max(units_per_point(stage, origin) * ARROW / 2.0);
            (tip != origin).then(|| arrow(stage, origin, origin + way * length, Stroke::new(2.0, GHOST))).flatten()
        }
    };
    Labels::on(stage).put(place, &format!("local {}", local.to_array().map(brief).join(", ")));
}

fn axis_arrow(stage: &Stage, basis: Basis, axis: usize) -> Option<Pos2> {
    let origin = basis.origin().as_vec3();
    let tip = origin + basis.direction(axis)?.as_vec3() * units_per_point(stage, origin) * ARROW;
    arrow(stage, origin, tip, Stroke::new(2.0, theme::OVERLAY_AXES[axis]))
}

pub(super) fn vectors(workspace: &Workspace, stage: &Stage, key: NodeKey) {
    let mut labels = Labels::on(stage);
    for (axis, name) in Basis::AXES.into_iter().enumerate() {
        labels.put(axis_arrow(stage, vectors::basis(workspace, key), axis), name);
    }
}

pub(super) fn pair(workspace: &Workspace, stage: &Stage) {
    let Some(keys) = vectors::selected_pair(workspace) else { return };
    let bases = keys.map(|key| vectors::basis(workspace, key));
    let [from, to] = bases.map(|basis| basis.origin().as_vec3());
    stage.line(from, to, (1.5, GHOST));
    bases.into_iter().for_each(|basis| _ = axis_arrow(stage, basis, workspace.matrices.pair.axis));
    Labels::on(stage).put(stage.project(from.midpoint(to)), &brief(from.distance(to)));
}

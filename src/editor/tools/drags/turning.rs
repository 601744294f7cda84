//! Rotating and orbiting.

use glam::{DMat3, DVec3, Vec2};

use super::{Drag, Feedback, Hand, Press, shown, stepped, tidy};
use crate::editor::Editor;
use crate::editor::tools::dial::Dial;
use crate::editor::tools::gizmo::{REACH, normal_of};
use crate::editor::tools::subject::Subject;
use crate::scene::shortest_near;

pub(super) struct Turning {
    subject: Subject,
    dial: Dial,
    grab: Grab,
    /// The orbit angle that changes; none for the rotation.
    orbit: Option<usize>,
    /// The angle that the leader had, so that steps count from zero rather than from there.
    before: f64,
    /// How far it has turned, counting whole turns.
    degrees: f64,
}

enum Grab {
    /// This point of the dial's plane turns to face the pointer.
    Face(DVec3),
    Edge {
        pixel: Vec2,
        radius: f64,
    },
}

impl Turning {
    /// Nodes turn in their parent's space, so that only their rotation changes however that is stretched. Nodes with
    /// different parents have only the world in common.
    pub fn rotate(press: Press, axis: Option<usize>) -> Option<Self> {
        let (subject, scene) = (&press.subject, press.editor.scene());
        let are_siblings = subject.keys.iter().all(|&key| scene.parent(key) == scene.parent(subject.leader));
        let space =
            if are_siblings { subject.parent.world_from_orbit(&subject.shown).matrix3 } else { DMat3::IDENTITY };
        let normal = axis.map_or(press.lens.axes()[2], |axis| normal_of(subject.axes(press.is_local), axis));
        let dial = Dial::in_plane(subject.centre, normal, space);
        let rotation = scene[subject.leader].transform.rotation.as_dvec3();
        let is_plain = dial.axis.abs().max_element() > 1.0 - 1e-9 && rotation.cross(dial.axis).length() < 1e-6;
        let before = if is_plain && subject.keys.len() == 1 { rotation.dot(dial.axis) } else { 0.0 };
        let radius = press.lens.length_at(dial.centre, REACH)?;
        Self::new(press, dial, radius, None, before)
    }

    pub fn orbit(press: Press, axis: usize) -> Option<Self> {
        let dial = Dial::for_orbit(&press.subject, axis);
        let before = press.editor.scene()[press.subject.leader].transform.orbit[axis].into();
        let radius = Dial::orbit_pivot(&press.subject).distance(dial.centre);
        Self::new(press, dial, radius, Some(axis), before)
    }

    fn new(press: Press, dial: Dial, radius: f64, orbit: Option<usize>, before: f64) -> Option<Self> {
        let face = dial.point_under(&press.lens, press.pixel).filter(|_| !dial.is_edge_on(&press.lens));
        let grab = face.map_or(Grab::Edge { pixel: press.pixel, radius }, Grab::Face);
        (radius > 0.0).then_some(Self { subject: press.subject, dial, grab, orbit, before, degrees: 0.0 })
    }
}

impl Drag for Turning {
    fn follow(&mut self, editor: &mut Editor, label: &str, hand: &Hand) -> Option<Feedback> {
        let (dial, lens, keys) = (self.dial, &hand.lens, &self.subject.keys);
        let radius = match self.grab {
            Grab::Face(start) => {
                let point = dial.point_under(lens, hand.pointer.pixel)?;
                let degrees = dial.degrees_between(start, point);
                self.degrees = degrees + ((self.degrees - degrees) / 360.0).round() * 360.0;
                point.distance(dial.centre)
            }
            Grab::Edge { pixel, radius } => {
                self.degrees = dial.degrees_pushed(lens, [pixel, hand.pointer.pixel], radius)?;
                radius
            }
        };
        let half_pixel = (lens.pixel_at(dial.centre)? / 2.0 / radius).to_degrees().min(0.5);
        let angle = self.before + self.degrees;
        let angle = if hand.steps() { stepped(angle, hand.options.snapping.degrees) } else { tidy(angle, half_pixel) };
        let (degrees, grain) = (angle - self.before, hand.grain(dial.centre)?);

        editor.preview(label, |editing| match self.orbit {
            None => editing.transform_tidily(keys, dial.turning(degrees), grain),
            Some(axis) => keys.iter().try_for_each(|&key| {
                editing.transaction.update(key, |node| {
                    let orbit = &mut node.transform.orbit[axis];
                    *orbit = shortest_near(f64::from(*orbit) + degrees, 1e-4);
                })
            }),
        });
        let spokes = match self.grab {
            Grab::Face(start) => {
                vec![[dial.centre, start], [dial.centre, dial.turning(degrees).transform_point3(start)]]
            }
            Grab::Edge { .. } => Vec::new(),
        };
        Some(Feedback { text: format!("{:+}°", shown(degrees)), spokes, ..Feedback::default() })
    }
}

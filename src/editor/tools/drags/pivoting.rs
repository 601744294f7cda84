use glam::DVec3;

use super::guides::PULL;
use super::slide::Slide;
use super::{Drag, Feedback, Hand, Press};
use crate::editor::Editor;
use crate::editor::tools::Along;
use crate::editor::tools::gizmo::{GRAZING, normal_of};
use crate::editor::tools::subject::Subject;

pub(super) struct Pivoting {
    subject: Subject,
    slide: Slide,
    is_free: bool,
}

impl Pivoting {
    pub fn new(press: Press, along: Along) -> Option<Self> {
        let (subject, is_free) = (&press.subject, along == Along::Free);
        let shows_its_face = normal_of(subject.local_axes, 2).dot(press.lens.sight_of(subject.centre)).abs() > GRAZING;
        let mut slide = if is_free && subject.is_flat() && shows_its_face {
            Slide::new(&press, subject.centre, subject.local_axes, Along::Plane(2))?
        } else {
            Slide::new(&press, subject.centre, subject.axes(press.is_local), along)?
        };
        if !press.on_grip {
            // The pivot comes to the pointer.
            slide.start = subject.centre;
        }
        Some(Self { subject: press.subject, slide, is_free })
    }

    /// The offered point that `place` is close to on screen. These pull with snapping off too, unless Ctrl is held.
    fn spot_near(&self, place: DVec3, hand: &Hand) -> Option<DVec3> {
        let pixel = hand.lens.project(place).filter(|_| self.is_free && !hand.pointer.command)?;
        let spots = self.subject.pivot_spots(hand.lens.is_2d);
        let distances = spots.filter_map(|(_, spot)| Some((hand.lens.project(spot)?.distance(pixel), spot)));
        let (distance, spot) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (distance <= PULL * hand.lens.scale).then_some(spot)
    }
}

impl Drag for Pivoting {
    fn follow(&mut self, editor: &mut Editor, label: &str, hand: &Hand) -> Option<Feedback> {
        let centre = self.subject.centre;
        let mut travel = self.slide.travel(hand, hand.pointer.shift)?;
        let spot = self.spot_near(centre + self.slide.step(&travel), hand).filter(|_| !hand.pointer.shift);
        let loose = travel.loose;
        if spot.is_none() && !hand.pointer.command {
            self.slide.snap_to_nodes(&mut travel, editor, &self.subject, hand, [centre; 2]);
            self.slide.snap_to_grid(&mut travel, editor, hand, centre);
        }
        let grain = if spot.is_some() || travel.loose != loose {
            hand.grain(centre)?
        } else if hand.lens.is_2d && hand.options.snapping.pixels {
            0.5
        } else {
            hand.lens.pixel_at(centre)? / 2.0
        };
        let (key, step) = (self.subject.leader, spot.map_or(self.slide.step(&travel), |spot| spot - centre));
        editor.preview(label, |editing| editing.shift_pivot(key, step, grain));

        let pivot = editor.scene().get(key)?.transform.pivot;
        let depth = if pivot.z == 0.0 { String::new() } else { format!(", {}", pivot.z) };
        let text = format!("Pivot {}, {}{depth}", pivot.x, pivot.y);
        Some(Feedback { text, ..self.slide.feedback(&travel, hand, [centre; 2]) })
    }
}

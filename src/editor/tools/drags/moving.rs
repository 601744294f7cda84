use glam::DAffine3;

use super::slide::Slide;
use super::{Drag, Feedback, Hand, Press, tidy};
use crate::editor::Editor;
use crate::editor::placing::Bounds;
use crate::editor::tools::Along;
use crate::editor::tools::subject::Subject;

pub(super) struct Moving {
    subject: Subject,
    slide: Slide,
    extent: Bounds,
}

impl Moving {
    pub fn new(press: Press, along: Along) -> Option<Self> {
        let slide = Slide::new(&press, press.subject.centre, press.subject.axes(press.is_local), along)?;
        let extent = press.editor.extent(&press.subject.keys)?;
        Some(Self { subject: press.subject, slide, extent })
    }
}

impl Drag for Moving {
    fn follow(&mut self, editor: &mut Editor, label: &str, hand: &Hand) -> Option<Feedback> {
        let Self { subject, slide, extent } = self;
        let mut travel = slide.travel(hand, hand.pointer.shift)?;
        slide.snap_to_nodes(&mut travel, editor, subject, hand, *extent);
        slide.snap_to_grid(&mut travel, editor, hand, subject.centre);

        // Whole pixels keep sprites crisp; otherwise, no more digits than the pointer can tell apart.
        let position = subject.parent.world_from_orbit(&subject.shown).transform_point3(subject.shown.position.into());
        let half_pixel = hand.lens.pixel_at(subject.centre)? / 2.0;
        let whole = hand.lens.is_2d && hand.options.snapping.pixels;
        slide.round(&mut travel, position, |value| if whole { value.round() } else { tidy(value, half_pixel) });

        let (change, grain) = (DAffine3::from_translation(slide.step(&travel)), hand.grain(subject.centre)?);
        editor.preview(label, |editing| editing.transform_tidily(&subject.keys, change, grain));
        Some(slide.feedback(&travel, hand, *extent))
    }
}

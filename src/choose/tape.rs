//! All that happens to some pixels, reduced to what depends on the subject's blend.

use std::sync::Arc;

use glam::{UVec2, Vec4};

use super::cast::{Cast, Cue, Role, Solidity};
use crate::render::{Blender, Lattice, Recorded, Recorder, RenderError};
use crate::scene::{Blend, BlendSpace, Color, Factor, View};
use crate::world::Geometry;

/// One thing that happens to the colour that the subject is drawn into.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Event {
    /// A fragment of the subject, before `premultiply`.
    Subject(Vec4),
    /// A fragment of something else.
    Other(Vec4, Blend),
    /// The group that holds the colour is tinted, and blended onto what is behind it.
    Close { tint: Vec4, blend: Blend, behind: Color },
}

#[derive(Clone, Debug)]
struct Track {
    /// The colour just before the subject's first fragment; the final one if it has none.
    start: Color,
    events: std::ops::Range<usize>,
}

pub(super) struct Tape {
    blender: Arc<Blender>,
    /// The subject's colour is already multiplied by its alpha.
    premultiplied: bool,
    tracks: Vec<Track>,
    events: Vec<Event>,
}

/// The canvas or a group's target at one pixel.
struct Surface {
    color: Color,
    holds_subject: bool,
    /// With the layer that wrote it.
    depth: Option<(i32, f32)>,
}

impl Surface {
    fn new(color: Color) -> Self {
        Self { color, holds_subject: false, depth: None }
    }

    fn passes_depth_test(&mut self, Cue { placed, layer, .. }: &Cue, depth: f32) -> bool {
        let is_hidden = placed.draw.depth_test && self.depth.is_some_and(|(of, held)| of == *layer && depth > held);
        if placed.draw.depth_write && !is_hidden {
            self.depth = Some((*layer, depth));
        }
        !is_hidden
    }
}

impl Tape {
    fn new(blender: Arc<Blender>, premultiplied: bool) -> Self {
        Self { blender, premultiplied, tracks: Vec::new(), events: Vec::new() }
    }

    /// A pixel for each source and the colour behind it.
    fn of_swatches(swatches: impl Iterator<Item = (Vec4, Color)>) -> Self {
        let mut tape = Self::new(Arc::new(Blender::ideal(BlendSpace::Gamma)), false);
        for (index, (source, start)) in swatches.enumerate() {
            tape.tracks.push(Track { start, events: index..index + 1 });
            tape.events.push(Event::Subject(source));
        }
        tape
    }

    /// Adds a pixel for each of `backgrounds`.
    fn extend(&mut self, cues: &[Cue], space: BlendSpace, fragments: &[Recorded], backgrounds: Vec<Color>) {
        let is_group = |index: &usize| matches!(cues[*index].placed.draw.geometry, Geometry::Target);
        let groups: Vec<usize> = (0..cues.len()).filter(is_group).collect();
        let blends: Vec<Blend> = cues.iter().map(|cue| cue.placed.draw.gpu_blend().normalized()).collect();
        let (mut fragments, mut open) = (fragments.iter().peekable(), Vec::new());
        for (pixel, background) in (0..).zip(backgrounds) {
            let (first, mut groups) = (self.events.len(), groups.iter().copied().peekable());
            let (mut top, mut start) = (Surface::new(background), None);
            loop {
                let is_next = |fragment: &&Recorded| {
                    fragment.pixel == pixel && groups.peek().is_none_or(|&group| (fragment.draw as usize) < group)
                };
                let (index, source) = if let Some(fragment) = fragments.next_if(is_next) {
                    if !top.passes_depth_test(&cues[fragment.draw as usize], fragment.depth) {
                        continue;
                    }
                    (fragment.draw as usize, fragment.source)
                } else {
                    let Some(index) = groups.next() else { break };
                    if cues[index].role == Role::Open {
                        open.push(std::mem::replace(&mut top, Surface::new(Color::CLEAR)));
                        continue;
                    }
                    let Some(outer) = open.pop() else { break };
                    let (group, tint) = (std::mem::replace(&mut top, outer), cues[index].placed.draw.color(space));
                    if group.holds_subject {
                        self.events.push(Event::Close { tint, blend: blends[index], behind: top.color });
                        top.holds_subject = true;
                        continue;
                    }
                    (index, self.blender.decode(group.color) * tint)
                };
                if cues[index].role == Role::Subject {
                    start.get_or_insert(top.color);
                    top.holds_subject = true;
                    self.events.push(Event::Subject(source));
                } else if top.holds_subject {
                    self.events.push(Event::Other(source, blends[index]));
                } else {
                    top.color = self.blender.blend(blends[index], source, top.color);
                }
            }
            self.tracks.push(Track { start: start.unwrap_or(top.color), events: first..self.events.len() });
        }
    }

    pub fn len(&self) -> usize {
        self.tracks.len()
    }

    fn events_of(&self, pixel: usize) -> &[Event] {
        &self.events[self.tracks[pixel].events.clone()]
    }

    /// Whether the subject reaches this pixel.
    pub fn is_touched(&self, pixel: usize) -> bool {
        !self.tracks[pixel].events.is_empty()
    }

    /// Whether every blend must leave two pixels alike.
    pub fn are_twins(&self, one: usize, other: usize) -> bool {
        self.tracks[one].start == self.tracks[other].start && self.events_of(one) == self.events_of(other)
    }

    /// Pixels that differ in this tell different things about a blend.
    pub fn character(&self, pixel: usize) -> impl std::hash::Hash + Ord + use<> {
        let events = self.events_of(pixel);
        let source = if let Some(Event::Subject(source)) = events.first() { *source } else { Vec4::ZERO };
        let coarse = |Color([red, green, blue, alpha])| (alpha.div_ceil(127), red / 128, green / 128, blue / 128);
        (coarse(Color::from_unit(source)), coarse(self.tracks[pixel].start), events.len().min(3))
    }

    /// Whether anything reads the alpha that the subject leaves.
    pub fn reads_alpha(&self) -> bool {
        let reads = |event: &Event| match event {
            Event::Other(_, blend) => {
                [Factor::DestAlpha, Factor::InvDestAlpha, Factor::SrcAlphaSat].iter().any(|&it| blend.color.uses(it))
            }
            Event::Subject(_) | Event::Close { .. } => true,
        };
        (0..self.len()).any(|pixel| self.events_of(pixel).iter().skip(1).any(reads))
    }

    /// The pixel's final bytes if `paint` mixes each of the subject's fragments into the colour behind it.
    #[inline]
    fn play(&self, pixel: usize, paint: impl Fn(Vec4, Color) -> Color) -> Color {
        self.events_of(pixel).iter().fold(self.tracks[pixel].start, |color, event| match *event {
            Event::Subject(source) => paint(source, color),
            Event::Other(source, blend) => self.blender.blend(blend, source, color),
            Event::Close { tint, blend, behind } => {
                self.blender.blend(blend, self.blender.decode(color) * tint, behind)
            }
        })
    }

    /// Like a blend, but by any formula of the source, with straight alpha, and the colour behind it.
    pub fn play_formula(&self, pixel: usize, formula: impl Fn(Vec4, Vec4) -> Vec4) -> Color {
        self.play(pixel, |source, behind| {
            let divisor = if self.premultiplied { source.w.max(1e-6) } else { 1.0 };
            let straight = (source / divisor).with_w(source.w).min(Vec4::ONE);
            Color::from_unit(formula(straight, behind.to_unit()))
        })
    }
}

/// The same pixels for each [`Solidity`], in one blend space.
pub(super) struct Tapes([Arc<Tape>; 3]);

impl Tapes {
    /// The pixels of `lattices`, one after another. `background` gives the bytes that each is cleared to.
    pub fn record(
        recorder: &mut Recorder,
        blender: &Arc<Blender>,
        Cast { settings, takes }: &Cast,
        (view, lattices): (&View, &[Lattice]),
        background: impl Fn(UVec2) -> Color,
    ) -> Result<Self, RenderError> {
        let mut tapes: Vec<Arc<Tape>> = Vec::new();
        for cues in takes {
            if let Some((twin, _)) = tapes.iter().zip(takes).find(|(_, earlier)| Arc::ptr_eq(earlier, cues)) {
                tapes.push(twin.clone());
                continue;
            }
            let premultiplied = cues.iter().any(|cue| cue.role == Role::Subject && cue.placed.draw.premultiplied);
            let mut tape = Tape::new(blender.clone(), premultiplied);
            let draws: Vec<_> = cues.iter().map(|cue| &cue.placed).collect();
            for &lattice in lattices {
                let fragments = recorder.record(&draws, settings, view, lattice)?;
                tape.extend(cues, settings.blend_space, &fragments, lattice.pixels().map(&background).collect());
            }
            tapes.push(Arc::new(tape));
        }
        Ok(Self(std::array::from_fn(|solidity| tapes[solidity].clone())))
    }

    pub fn of_swatches(swatches: impl Iterator<Item = (Vec4, Color)>) -> Self {
        let tape = Arc::new(Tape::of_swatches(swatches));
        Self([(); 3].map(|()| tape.clone()))
    }

    /// The one for nearly every blend. The subject reaches at least as many of its pixels as of the others'.
    pub fn usual(&self) -> &Tape {
        &self.0[Solidity::Translucent as usize]
    }

    pub fn player(&self, blend: Blend) -> Player<'_> {
        let is_one_tape = self.0.iter().all(|tape| Arc::ptr_eq(tape, &self.0[0]));
        let tape = if is_one_tape { self.usual() } else { &self.0[Solidity::of(blend) as usize] };
        let blend = if tape.premultiplied { blend.for_premultiplied_source() } else { blend };
        Player { tape, blend: blend.normalized() }
    }
}

/// Tapes with the subject's blend chosen.
pub(super) struct Player<'a> {
    pub tape: &'a Tape,
    blend: Blend,
}

impl Player<'_> {
    /// The bytes that the target ends up with.
    #[inline]
    pub fn play(&self, pixel: usize) -> Color {
        self.tape.play(pixel, |source, behind| {
            let source = if self.blend.premultiply { (source * source.w).with_w(source.w) } else { source };
            self.tape.blender.blend(self.blend, source, behind)
        })
    }
}

/// The bytes that a target is cleared to.
pub(super) fn cleared_to(background: Color, space: BlendSpace) -> Color {
    let color = space.decode(background);
    space.encode((color * color.w).with_w(color.w))
}

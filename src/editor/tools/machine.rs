//! What a press, a drag and a release of the left button come to.

use glam::Vec2;

use super::drags::{self, Drag, Hand, Press};
use super::gizmo::Gizmo;
use super::select::{self, Clicks};
use super::subject::SubjectCache;
use super::{Along, Cursor, Feedback, Grip, Handle, Lens, Options, Pointer, Shape, Tool};
use crate::editor::{Editor, Looking};
use crate::scene::NodeKey;

/// A press that travels less than this many points is a click.
const DRAG_THRESHOLD: f32 = 3.0;
/// A handle is grabbed from this many points away.
const GRAB_REACH: f32 = 6.0;

pub struct Tools {
    pub tool: Tool,
    pub options: Options,
    /// The viewport's pixels for each point.
    pub scale: f32,
    state: State,
    subject: SubjectCache,
    clicks: Clicks,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Pressed {
        from: Pointer,
        grip: Option<Handle>,
        stack: Vec<NodeKey>,
    },
    Dragging(Box<Dragging>),
    Boxing {
        corners: [Vec2; 2],
        adds: bool,
    },
    TurningView {
        last: Vec2,
    },
}

struct Dragging {
    handle: Handle,
    drag: Box<dyn Drag>,
    /// What the preview was made for. A pointer that rests costs nothing.
    last: Option<Hand>,
    feedback: Feedback,
    /// Time stands still during a drag.
    was_playing: bool,
}

impl Default for Tools {
    fn default() -> Self {
        let (tool, options, state, subject, clicks) = Default::default();
        Self { tool, options, scale: 1.0, state, subject, clicks }
    }
}

impl Tools {
    /// Forgets what belonged to another scene.
    pub fn reset(&mut self) {
        *self = Self { tool: self.tool, options: self.options, scale: self.scale, ..Self::default() };
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub fn press(&mut self, editor: &mut Editor, pointer: Pointer) {
        self.release(editor);
        let grip = self.handle_at(editor, pointer.pixel);
        self.state = State::Pressed { from: pointer, grip, stack: select::stack_at(editor, pointer.pixel) };
    }

    /// To be called every frame while the button is down.
    pub fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        self.state = match std::mem::take(&mut self.state) {
            State::Pressed { from, grip, stack }
                if from.pixel.distance(pointer.pixel) >= DRAG_THRESHOLD * self.scale =>
            {
                self.set_off(editor, from, grip, &stack)
            }
            state => state,
        };
        match &mut self.state {
            State::Idle | State::Pressed { .. } => {}
            State::Boxing { corners, .. } => corners[1] = pointer.pixel,
            State::TurningView { last } => {
                super::turn_view(editor, (pointer.pixel - std::mem::replace(last, pointer.pixel)) / self.scale);
                editor.refresh();
            }
            // Escape, an undo or some other command has ended it.
            State::Dragging(dragging) if editor.gesture() != Some(dragging.handle.label()) => self.cancel(editor),
            State::Dragging(dragging) => {
                let hand = Hand { pointer, lens: Lens::of(editor, self.scale), options: self.options };
                if dragging.last.replace(hand) != Some(hand)
                    && let Some(feedback) = dragging.drag.follow(editor, dragging.handle.label(), &hand)
                {
                    dragging.feedback = feedback;
                }
                editor.hold(dragging.handle.label());
            }
        }
    }

    pub fn release(&mut self, editor: &mut Editor) {
        match std::mem::take(&mut self.state) {
            State::Pressed { grip: Some(Handle::PivotSpot(spot)), .. } => {
                editor.place_pivots_of(editor.selection().primary().as_slice(), spot);
            }
            // A click that was meant for a handle should not lose the selection.
            State::Pressed { grip: Some(_), stack, .. } if stack.is_empty() => {}
            State::Pressed { from, mut stack, .. } => {
                stack.retain(|&key| editor.scene().contains(key));
                self.clicks.click(editor, from, &stack, self.scale);
            }
            State::Dragging(dragging) => {
                editor.end_gesture();
                editor.clock.playing |= dragging.was_playing;
            }
            State::Boxing { corners, adds } => {
                let kept: Vec<_> = editor.selection().iter().filter(|_| adds).collect();
                editor.select(kept.into_iter().chain(select::in_box(editor, &Lens::of(editor, self.scale), corners)));
            }
            State::Idle | State::TurningView { .. } => {}
        }
    }

    pub fn cancel(&mut self, editor: &mut Editor) {
        if let State::Dragging(dragging) = std::mem::take(&mut self.state) {
            if editor.gesture() == Some(dragging.handle.label()) {
                editor.cancel_gesture();
            }
            editor.clock.playing |= dragging.was_playing;
        }
    }

    /// Makes sure that a menu opened at a pixel is about what is there.
    pub fn select_for_menu(&mut self, editor: &mut Editor, pixel: Vec2) {
        let stack = select::stack_at(editor, pixel);
        if !stack.is_empty() && !self.clicks.holds_selection(editor, &stack, true) {
            editor.select([stack[0]]);
        }
    }

    /// A press has become a drag: of what?
    fn set_off(&mut self, editor: &mut Editor, from: Pointer, grip: Option<Handle>, stack: &[NodeKey]) -> State {
        if !stack.iter().all(|&key| editor.scene().contains(key)) {
            return State::Idle;
        }
        let moves = matches!(self.tool, Tool::Select | Tool::Move | Tool::Scale);
        if grip.is_none() && !self.clicks.holds_selection(editor, stack, moves) {
            let adds = from.shift || from.command;
            match stack.first() {
                Some(&top) if !from.shift => editor.select([top]),
                None if !adds && editor.viewpoint.looking == Looking::Around => {
                    return State::TurningView { last: from.pixel };
                }
                _ => return State::Boxing { corners: [from.pixel; 2], adds },
            }
        }
        editor.end_gesture();
        let Some((handle, drag)) = self.begin_drag(editor, from.pixel, grip) else {
            editor.decline(match self.tool {
                Tool::Orbit => "a node at its parent's origin has no orbit; move it away first",
                _ => "it is locked, behind the eye, or flattened by a parent's scale of zero",
            });
            return State::Idle;
        };
        editor.preview(handle.label(), |_| Ok(()));
        let was_playing = std::mem::take(&mut editor.clock.playing);
        State::Dragging(Box::new(Dragging { handle, drag, last: None, feedback: Feedback::default(), was_playing }))
    }

    fn begin_drag(&mut self, editor: &Editor, pixel: Vec2, grip: Option<Handle>) -> Option<(Handle, Box<dyn Drag>)> {
        let handle = match (grip, self.tool) {
            (Some(handle), _) => handle,
            (None, Tool::Select | Tool::Move | Tool::Scale) => Handle::Move(Along::Free),
            (None, Tool::Rotate) => Handle::Rotate(None),
            (None, Tool::Pivot) => Handle::Pivot(Along::Free),
            (None, Tool::Orbit) => Handle::Orbit(self.with_gizmo(editor, |gizmo| gizmo.main_orbit_axis())?),
        };
        let (subject, lens) = (self.subject.get(editor, self.tool)?.clone(), Lens::of(editor, self.scale));
        let (is_local, on_grip) = (self.options.is_local(self.tool), grip.is_some());
        Some((handle, drags::begin(handle, Press { editor, subject, lens, pixel, is_local, on_grip })?))
    }

    fn with_gizmo<T>(&mut self, editor: &Editor, read: impl FnOnce(Gizmo) -> Option<T>) -> Option<T> {
        let subject = self.subject.get(editor, self.tool)?;
        let (node, axes) = (&editor.scene()[subject.leader], subject.axes(self.options.is_local(self.tool)));
        read(Gizmo { subject, node, lens: &Lens::of(editor, self.scale), axes })
    }

    /// The handles on screen, bottom first.
    pub fn grips(&mut self, editor: &Editor) -> Vec<Grip> {
        let tool = self.tool;
        self.with_gizmo(editor, |gizmo| gizmo.grips(tool)).unwrap_or_default()
    }

    /// The circle of a node that orbits, for when the tool in hand does not show it.
    pub fn orbit_path(&mut self, editor: &Editor) -> Option<Shape> {
        let is_wanted = self.tool != Tool::Orbit;
        self.with_gizmo(editor, |gizmo| {
            let orbits = gizmo.node.orbit_rate.length() + gizmo.node.transform.orbit.length() > 0.0;
            gizmo.orbit_circle((is_wanted && orbits).then(|| gizmo.main_orbit_axis())??)
        })
    }

    fn handle_at(&mut self, editor: &Editor, pixel: Vec2) -> Option<Handle> {
        let grips = self.grips(editor);
        let distances = grips.iter().rev().map(|grip| (grip.shape.distance(pixel, self.scale), grip.handle));
        let (distance, handle) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (distance <= GRAB_REACH).then_some(handle)
    }

    /// The handle that is held, or else the one under the pointer.
    pub fn active_handle(&mut self, editor: &Editor, pointer: Option<Vec2>) -> Option<Handle> {
        match &self.state {
            State::Idle => self.handle_at(editor, pointer?),
            State::Pressed { grip, .. } => *grip,
            State::Dragging(dragging) => Some(dragging.handle),
            State::Boxing { .. } | State::TurningView { .. } => None,
        }
    }

    pub fn feedback(&self) -> Option<&Feedback> {
        if let State::Dragging(dragging) = &self.state { Some(&dragging.feedback) } else { None }
    }

    /// Two opposite corners of the box that is being drawn.
    pub fn selection_box(&self) -> Option<[Vec2; 2]> {
        if let State::Boxing { corners, .. } = self.state { Some(corners) } else { None }
    }

    pub fn hint(&self, editor: &Editor, active: Option<Handle>) -> String {
        let on_nothing = match editor.viewpoint.looking {
            Looking::ThroughCamera => "Drag on nothing to box-select, right-drag to pan",
            Looking::Around => "Drag on nothing to look around, with Shift to box-select; middle-drag pans",
        };
        match (&self.state, active) {
            (State::Boxing { .. }, _) => "Selects what the box touches. Esc cancels.".into(),
            (State::Dragging(_), Some(handle)) => format!("{}. Esc cancels.", handle.hint()),
            (_, Some(handle)) => format!("{}.", handle.hint()),
            (_, None) => format!("{}. {on_nothing}.", self.tool.hint()),
        }
    }

    pub fn cursor(&mut self, editor: &Editor, active: Option<Handle>) -> Cursor {
        match active {
            None if matches!(self.state, State::TurningView { .. }) => Cursor::Grabbing,
            None => Cursor::Arrow,
            Some(Handle::Move(_)) => Cursor::Move,
            Some(Handle::Pivot(_) | Handle::PivotSpot(_)) => Cursor::Aim,
            Some(Handle::Resize(spot)) => {
                self.with_gizmo(editor, |gizmo| gizmo.outwards(spot)).map_or(Cursor::Grab, Cursor::Resize)
            }
            Some(_) if self.is_idle() => Cursor::Grab,
            Some(_) => Cursor::Grabbing,
        }
    }
}

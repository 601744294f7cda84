use glam::{DAffine3, Vec2, Vec3};

use super::Pointer;
use crate::editor::Editor;
use crate::scene::{NodeKey, shortest_near};

/// A press that travels less than this many pixels is a click.
const DRAG_THRESHOLD: f32 = 4.0;
const MOVE: &str = "Move";

/// Click to select, drag to move.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum SelectTool {
    #[default]
    Idle,
    Pressed {
        from: Pointer,
        on: Option<NodeKey>,
    },
    Moving {
        from: Vec2,
        /// A point of the plane, square to the view, that the nodes slide in.
        anchor: Vec3,
    },
}

impl SelectTool {
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Idle | Self::Pressed { .. } => "Click to select, Shift+click to add, drag to move",
            Self::Moving { .. } => "Shift keeps to one direction, Esc cancels",
        }
    }

    pub fn press(&mut self, editor: &mut Editor, pointer: Pointer) {
        let (view, world) = (editor.viewpoint.view(editor.scene().settings()), editor.world());
        let on = world.pick(&view, pointer.pixel).into_iter().find(|&key| !world.inherited(key).locked);
        *self = Self::Pressed { from: pointer, on };
    }

    /// To be called every frame while the button is down.
    pub fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        if let Self::Pressed { from, on: Some(key) } = *self
            && from.pixel.distance(pointer.pixel) >= DRAG_THRESHOLD
            && editor.scene().contains(key)
        {
            let selection = editor.selection();
            if !selection.contains(key) && !editor.scene().ancestors(key).any(|above| selection.contains(above)) {
                editor.select([key]);
            }
            *self = Self::Moving { from: from.pixel, anchor: editor.world().world_from_local(key).translation.into() };
        }
        let Self::Moving { from, anchor } = *self else { return };
        let settings = editor.scene().settings();
        let view = editor.viewpoint.view(settings);
        let travel = pointer.pixel - from;
        let along = if travel.x.abs() > travel.y.abs() { Vec2::X } else { Vec2::Y };
        let to = from + if pointer.shift { travel * along } else { travel };
        let on_plane = |pixel| view.point_on_plane(pixel, anchor, view.forward());
        if let (Some(start), Some(end), Some(beside)) = (on_plane(from), on_plane(to), on_plane(to + Vec2::X)) {
            // No more digits than a pixel can tell apart; and in 2D whole pixels, which keeps sprites crisp.
            let tidy = |number: f32| shortest_near(number.into(), f64::from(end.distance(beside)) / 2.0);
            let step = if editor.viewpoint.is_2d(settings) { (end - start).round() } else { (end - start).map(tidy) };
            let mut movable = editor.selection().roots(editor.scene());
            movable.retain(|&key| !editor.world().inherited(key).locked);
            editor
                .preview(MOVE, |editing| editing.transform_in_world(&movable, DAffine3::from_translation(step.into())));
        }
        editor.hold(MOVE);
    }

    pub fn release(&mut self, editor: &mut Editor) {
        match std::mem::take(self) {
            Self::Pressed { from, on } if from.shift || from.command => {
                on.into_iter().for_each(|key| editor.toggle_selected(key))
            }
            Self::Pressed { on, .. } => editor.select(on),
            Self::Moving { .. } => editor.end_gesture(),
            Self::Idle => {}
        }
    }

    pub fn cancel(&mut self, editor: &mut Editor) {
        if matches!(std::mem::take(self), Self::Moving { .. }) {
            editor.cancel_gesture();
        }
    }
}

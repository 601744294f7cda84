//! Choosing nodes with the pointer.

use glam::Vec2;
use rayon::prelude::*;

use super::{Lens, Pointer};
use crate::editor::Editor;
use crate::scene::{Content, NodeKey};

/// A click within this many points of the last is in the same place.
const SAME_PLACE: f32 = 4.0;

/// The unlocked nodes that show at a pixel, topmost first.
pub(super) fn stack_at(editor: &Editor, pixel: Vec2) -> Vec<NodeKey> {
    let mut stack = editor.world().pick(&editor.viewpoint.view(editor.scene().settings()), pixel);
    stack.retain(|&key| !editor.world().inherited(key).locked);
    stack
}

/// Remembers the last click, so that another in the same place reaches the next node down.
#[derive(Debug, Default)]
pub(super) struct Clicks {
    last: Option<Click>,
}

#[derive(Clone, Copy, Debug)]
struct Click {
    pixel: Vec2,
    chosen: NodeKey,
    /// The node that showed there.
    top: NodeKey,
}

impl Clicks {
    pub fn click(&mut self, editor: &mut Editor, pointer: Pointer, stack: &[NodeKey], scale: f32) {
        if pointer.shift || pointer.command {
            self.last = None;
            return stack.first().into_iter().for_each(|&key| editor.toggle_selected(key));
        }
        let is_again = self.last.is_some_and(|last| last.pixel.distance(pointer.pixel) <= SAME_PLACE * scale);
        let next = self.depth_in(editor, stack).filter(|_| is_again).map_or(0, |depth| (depth + 1) % stack.len());
        self.last = stack.get(next).map(|&chosen| Click { pixel: pointer.pixel, chosen, top: stack[0] });
        editor.select(stack.get(next).copied());
    }

    /// Where in a stack the node last clicked is, while it is the whole selection.
    fn depth_in(&self, editor: &Editor, stack: &[NodeKey]) -> Option<usize> {
        let last = self.last.filter(|last| **editor.selection().keys() == [last.chosen])?;
        stack.iter().position(|&key| key == last.chosen)
    }

    /// Whether a drag from here takes hold of the selection: by a selected node, by one that was just clicked through
    /// to, by one that its own parent covers, or by something under one. Unless `by_any_child`, that last counts only
    /// for groups, which have no art.
    pub fn holds_selection(&self, editor: &Editor, stack: &[NodeKey], by_any_child: bool) -> bool {
        let (scene, selection) = (editor.scene(), editor.selection());
        let carries = |above| selection.contains(above) && (by_any_child || scene[above].content == Content::Group);
        let was_dug_out = self.depth_in(editor, stack).is_some() && self.last.is_some_and(|last| last.top == stack[0]);
        let Some(&top) = stack.first() else { return false };
        let is_behind_parent =
            |&key: &NodeKey| selection.contains(key) && scene.ancestors(key).any(|above| above == top);
        was_dug_out
            || selection.contains(top)
            || scene.ancestors(top).any(carries)
            || stack.iter().any(is_behind_parent)
    }
}

/// The nodes that a box on screen touches, but for those that it lies wholly within, such as a backdrop.
pub(super) fn in_box(editor: &Editor, lens: &Lens, [from, to]: [Vec2; 2]) -> Vec<NodeKey> {
    let (world, frame) = (editor.world(), [from, from.with_x(to.x), to, from.with_y(to.y)]);
    let is_caught = |key| {
        let mut pixels = [Vec2::ZERO; 8];
        for (pixel, corner) in pixels.iter_mut().zip(world.corners(key)?) {
            *pixel = lens.project(corner.into())?;
        }
        // Two convex shapes are apart if their shadows are, across an edge of either.
        let edges = [1, 2, 4].map(|corner| (pixels[corner] - pixels[0]).perp());
        let mut is_within = true;
        for direction in [Vec2::X, Vec2::Y].into_iter().chain(edges) {
            let (node, frame) = (shadow(&pixels, direction), shadow(&frame, direction));
            if node.1 < frame.0 || frame.1 < node.0 {
                return None;
            }
            is_within &= node.0 <= frame.0 && frame.1 <= node.1;
        }
        (!is_within).then_some(key)
    };
    let view = editor.viewpoint.view(world.settings());
    let near = world.nodes_near(&view, [from.min(to), from.max(to)]).filter(|&key| !world.inherited(key).locked);
    let mut caught: Vec<_> = Vec::from_iter(near).into_par_iter().with_min_len(1024).filter_map(is_caught).collect();
    caught.sort_by_key(|&key| world.rank(key));
    caught
}

fn shadow(points: &[Vec2], direction: Vec2) -> (f32, f32) {
    let places = points.iter().map(|point| point.dot(direction));
    places.fold((f32::INFINITY, f32::NEG_INFINITY), |(least, most), place| (least.min(place), most.max(place)))
}

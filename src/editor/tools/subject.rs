//! What the handles act on.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};

use super::Tool;
use crate::edit::Revision;
use crate::editor::placing::Bounds;
use crate::editor::poses::{ParentSpace, lengths};
use crate::editor::{Editor, Spot};
use crate::scene::{NodeKey, Transform};
use crate::world::Stamp;

/// The selection as it stands at one moment.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    /// None is locked, or under another.
    pub keys: Arc<[NodeKey]>,
    /// The one whose axes and numbers count.
    pub leader: NodeKey,
    /// The leader's transform as it shows.
    pub shown: Transform,
    pub parent: ParentSpace,
    /// The pivot in the world; for several nodes, the middle of their pivots.
    pub centre: DVec3,
    /// The leader's axes in the world, each of unit length. Under shear they are not square to each other.
    pub local_axes: DMat3,
    /// The leader's box in its own space, for the tools that put handles on it.
    pub bounds: Option<Bounds>,
}

impl Subject {
    fn of(editor: &Editor, roots: &[NodeKey], tool: Tool) -> Option<Self> {
        let (scene, world, seconds) = (editor.scene(), editor.world(), editor.clock.seconds);
        let primary = editor.selection().primary()?;
        let chosen = if tool == Tool::Pivot { &[primary] } else { roots };
        let keys: Arc<[NodeKey]> = chosen.iter().copied().filter(|&key| !world.inherited(key).locked).collect();
        let leader = if keys.contains(&primary) { primary } else { *keys.last()? };
        let (shown, parent) = (scene[leader].transform_at(seconds), editor.poses.parent_space(scene, leader, seconds)?);

        let centre = if keys.len() == 1 {
            parent.world_from_orbit(&shown).transform_point3(shown.position.as_dvec3() + shown.pivot.as_dvec3())
        } else {
            let pivot = |&key: &NodeKey| world.world_from_local(key).transform_point3(scene[key].transform.pivot);
            keys.iter().map(|key| pivot(key).as_dvec3()).sum::<DVec3>() / keys.len() as f64
        };
        let axes = parent.unscaled_axes(&shown);
        let local_axes = axes * DMat3::from_diagonal(shown.scale.signum().as_dvec3() / lengths(axes));
        // A sprite that faces the camera is not where its matrix says.
        let is_billboard = scene[leader].content.sprite().is_some_and(|sprite| sprite.face_camera);
        let bounds = match tool {
            Tool::Pivot => editor.local_box(leader),
            Tool::Select if keys.len() == 1 && !is_billboard => world.local_bounds(leader).map(|b| b.map(DVec3::from)),
            _ => None,
        };
        let subject = Self { keys, leader, shown, parent, centre, local_axes, bounds };
        (centre.is_finite() && local_axes.is_finite()).then_some(subject)
    }

    pub fn axes(&self, is_local: bool) -> DMat3 {
        if is_local { self.local_axes } else { DMat3::IDENTITY }
    }

    pub fn world_from_local(&self) -> DAffine3 {
        self.parent.world_from_parent * self.shown.parent_from_local_f64()
    }

    pub fn is_flat(&self) -> bool {
        self.bounds.is_some_and(|[least, most]| least.z == most.z)
    }

    /// Where a point of the leader's box is in the world.
    pub fn place_of(&self, spot: Spot) -> Option<DVec3> {
        Some(self.world_from_local().transform_point3(spot.on(self.bounds?)))
    }

    /// The points that the pivot tool offers.
    pub fn pivot_spots(&self, is_2d: bool) -> impl Iterator<Item = (Spot, DVec3)> {
        let offered = move |spot: &Spot| is_2d || self.is_flat() || [Spot::CENTRE, Spot::FEET].contains(spot);
        Spot::all().filter(offered).filter_map(|spot| Some((spot, self.place_of(spot)?)))
    }
}

/// Keeps a frame's cost from growing with the selection or the scene.
#[derive(Debug, Default)]
pub(super) struct SubjectCache {
    roots: Vec<NodeKey>,
    roots_for: Option<[Revision; 2]>,
    subject: Option<Subject>,
    subject_for: Option<(Revision, Revision, Stamp, Tool)>,
}

impl SubjectCache {
    pub fn get(&mut self, editor: &Editor, tool: Tool) -> Option<&Subject> {
        let selection = editor.selection().revision();
        let state = [selection, editor.hierarchy_revision()];
        if self.roots_for.replace(state) != Some(state) {
            self.roots = editor.selection().roots(editor.scene());
        }
        let state = (selection, editor.scene_revision(), editor.world().stamp(), tool);
        if self.subject_for.replace(state) != Some(state) {
            self.subject = Subject::of(editor, &self.roots, tool);
        }
        self.subject.as_ref()
    }
}

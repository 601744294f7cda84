//! A node and the draws round it, copied out of the world so that they can be studied on another thread.

use std::sync::Arc;

use glam::Vec2;

use crate::assets::Assets;
use crate::render::Placed;
use crate::scene::{Blend, BlendSpace, Content, Node, NodeKey, Preset, Scene, Settings, View};
use crate::world::{Draw, Geometry, Step, World, enclose};

/// Why a node's blend cannot be studied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsuitable {
    #[error("A plain group has no blend. Select something in it, or make it a render-target group.")]
    Group,
    #[error("This node is hidden, so its blend changes nothing.")]
    Hidden,
    #[error("This node has nothing to draw yet.")]
    Empty,
    #[error("This node is out of the camera's sight.")]
    OutOfSight,
}

/// The node whose blend is in question.
pub struct Subject<'a> {
    pub scene: &'a Scene,
    pub world: &'a World,
    pub assets: &'a mut Assets,
    pub key: NodeKey,
}

/// How much of the scene comes along with the subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Company {
    Nothing,
    Behind,
    Everything,
}

/// A mesh writes depth under some blends, which changes its draws and its place in the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solidity {
    Translucent,
    Normal,
    Opaque,
}

impl Solidity {
    /// A blend of each kind. None premultiplies, so the subject's fragments are recorded as they are.
    const EXAMPLES: [Preset; 3] = [Preset::Additive, Preset::Normal, Preset::Opaque];

    pub fn of(blend: Blend) -> Self {
        match blend.preset() {
            Some(Preset::Normal) => Self::Normal,
            Some(Preset::Opaque) => Self::Opaque,
            _ => Self::Translucent,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A render-target group starts.
    Open,
    Subject,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Cue {
    pub placed: Placed,
    pub role: Role,
    pub layer: i32,
}

/// A draw list.
type Take = Arc<Vec<Cue>>;

/// The draw lists of one blend space.
pub(super) struct Cast {
    pub settings: Settings,
    /// By [`Solidity`]. Those that are alike are shared.
    pub takes: [Take; 3],
}

impl Subject<'_> {
    pub(super) fn node(&self) -> &Node {
        &self.scene[self.key]
    }

    /// Whether it is a render-target group, whose blend reaches every pixel.
    pub(super) fn is_target(&self) -> bool {
        self.world.draws_of(self.key).any(|draw| matches!(draw.geometry, Geometry::Target))
    }

    /// The top left and bottom right of the box round it in `view`, which it may overhang.
    pub(super) fn box_in(&self, view: &View) -> Result<[Vec2; 2], Unsuitable> {
        let (world, key) = (self.world, self.key);
        if self.node().content == Content::Group {
            return Err(Unsuitable::Group);
        } else if !world.inherited(key).visible {
            return Err(Unsuitable::Hidden);
        }
        let members = self.scene.subtree(key).take(if self.is_target() { usize::MAX } else { 1 });
        let corners = members.filter(|&key| world.inherited(key).visible).filter_map(|key| world.corners(key));
        let (screen_from_world, mut reaches_behind_eye) = (view.screen_from_world(), false);
        let projected = corners.flatten().map(|corner| {
            let screen = screen_from_world * corner.extend(1.0);
            reaches_behind_eye |= screen.w <= 1e-9;
            screen.truncate() / screen.w
        });
        let bounds = enclose(projected).ok_or(Unsuitable::Empty)?.map(|corner| corner.truncate());
        let is_sound = !reaches_behind_eye && bounds.iter().all(|corner| corner.is_finite());
        Ok(if is_sound { bounds } else { [Vec2::ZERO, view.size.as_vec2()] })
    }

    /// The subject and as much of `company` as shows in `view`, once for each of `spaces`.
    pub(super) fn casts(
        &mut self,
        company: Company,
        view: &View,
        spaces: &[BlendSpace],
    ) -> Result<Vec<Cast>, Unsuitable> {
        let steps = self.steps_in_sight(company, view);
        let mut casts: Vec<Cast> = Vec::new();
        for &space in spaces {
            // Only mipmaps make a draw differ between the spaces.
            let shared = casts.first().filter(|first| !first.takes[0].iter().any(|cue| has_mipmaps(&cue.placed.draw)));
            let takes = shared.map_or_else(|| self.takes(&steps, company, space), |first| Ok(first.takes.clone()))?;
            casts.push(Cast { settings: Settings { blend_space: space, ..self.world.settings().clone() }, takes });
        }
        Ok(casts)
    }

    fn takes(&mut self, steps: &[Step], company: Company, space: BlendSpace) -> Result<[Take; 3], Unsuitable> {
        let versions = Solidity::EXAMPLES.map(|example| {
            let node = Node { blend: example.blend(), ..self.node().clone() };
            self.world.draws_if(self.key, &node, space, self.assets)
        });
        // A placeholder ignores the node's blend.
        if versions[0].first().is_none_or(|draw| draw.blend != Solidity::EXAMPLES[0].blend()) {
            return Err(Unsuitable::Empty);
        }
        let steps = if company == Company::Behind { self.steps_behind(steps, &versions[0]) } else { steps.to_vec() };
        let shape = |draws: &[Draw]| draws.iter().map(|draw| (draw.depth_write, draw.cull)).collect::<Vec<_>>();
        let mut takes: Vec<Take> = Vec::new();
        for draws in &versions {
            let twin = takes.iter().zip(&versions).find(|(_, earlier)| shape(earlier) == shape(draws));
            takes.push(twin.map(|(take, _)| take.clone()).unwrap_or_else(|| self.take(&steps, draws, space)));
        }
        Ok(std::array::from_fn(|solidity| takes[solidity].clone()))
    }

    /// The draw list without what cannot matter, and without the subject unless that is a group.
    fn steps_in_sight(&self, company: Company, view: &View) -> Vec<Step> {
        let (world, is_own) = (self.world, |step: &Step| self.world[step.id()].node == self.key);
        let near = world.steps_near(view, [Vec2::ZERO, view.size.as_vec2()], Some(self.key));
        let mut steps: Vec<Step> = near.into_iter().map(|index| world.steps()[index as usize]).collect();
        if company == Company::Nothing {
            let own = steps.iter().position(is_own).zip(steps.iter().rposition(is_own));
            steps = own.map_or(Vec::new(), |(first, last)| steps[first..=last].to_vec());
        }
        steps.retain(|step| !is_own(step) || self.is_target());
        steps
    }

    /// The steps up to the subject, and those that finish the groups that it is in.
    fn steps_behind(&self, steps: &[Step], draws: &[Draw]) -> Vec<Step> {
        let node_of = |step: &Step| self.world[step.id()].node;
        let end = match steps.iter().rposition(|step| node_of(step) == self.key) {
            Some(own) => own + 1,
            None => draws.iter().map(|draw| self.place_for(steps, draw)).max().unwrap_or(0),
        };
        let target_of = |key: &NodeKey| self.world.inherited(*key).target;
        let groups: Vec<NodeKey> = std::iter::successors(target_of(&self.key), target_of).collect();
        steps[..end].iter().chain(steps[end..].iter().filter(|step| groups.contains(&node_of(step)))).copied().collect()
    }

    /// The step that a draw of the subject comes before.
    fn place_for(&self, steps: &[Step], draw: &Draw) -> usize {
        let world = self.world;
        let own = world.sort_key_if(self.key, draw.depth_write);
        let target = world.inherited(self.key).target;
        let comes_after = |step: &Step| match world[step.id()].node {
            node if Some(node) == target => matches!(step, Step::Draw(_)),
            node => world.inherited(node).target == target && world.sort_key(step.id()) > own,
        };
        steps.iter().position(comes_after).unwrap_or(steps.len())
    }

    fn take(&mut self, steps: &[Step], draws: &[Draw], space: BlendSpace) -> Take {
        let world = self.world;
        let cue = |draw: Draw, role| {
            let (key, layer) = (draw.node, world.inherited(draw.node).layer);
            let (world_from_content, mirrored) = (world.world_from_content(key), world.is_mirrored(key));
            Cue { placed: Placed { draw, world_from_content, mirrored }, role, layer }
        };
        let mut cues = Vec::with_capacity(steps.len() + draws.len());
        for step in steps {
            let mut draw = world[step.id()].clone();
            // Mipmaps are averaged in the blend space.
            if space != world.settings().blend_space && has_mipmaps(&draw) {
                let again = world.draws_if(draw.node, &self.scene[draw.node], space, self.assets);
                draw.texture = again.into_iter().next().and_then(|draw| draw.texture);
            }
            let role = match step {
                Step::Open(_) => Role::Open,
                Step::Draw(_) if draw.node == self.key => Role::Subject,
                Step::Draw(_) => Role::Other,
            };
            cues.push(cue(draw, role));
        }
        // The later place first, so that the earlier one stays where it was found.
        for writes_depth in [false, true].into_iter().filter(|_| !self.is_target()) {
            let mut own = draws.iter().filter(|draw| draw.depth_write == writes_depth).peekable();
            if let Some(place) = own.peek().map(|draw| self.place_for(steps, draw)) {
                cues.splice(place..place, own.map(|draw| cue(draw.clone(), Role::Subject)));
            }
        }
        cues.into()
    }
}

fn has_mipmaps(draw: &Draw) -> bool {
    draw.texture.as_ref().is_some_and(|texture| texture.mipmaps)
}

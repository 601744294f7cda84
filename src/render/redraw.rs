//! Chooses what to draw: all of a world, or only the draws near the pixels that have gone stale.

use std::sync::Arc;

use super::area::{Patches, patches_round};
use super::batch::{self, Pass};
use super::footprint::footprints;
use super::output::Output;
use super::pass::Drawing;
use super::regroup::{self, regroup};
use super::target::Contents;
use super::{Area, RenderError, Renderer, Target, Work};
use crate::scene::{NodeKey, View};
use crate::world::{Sight, Step, World};

impl Target {
    /// Where it differs from `world` as `view` sees it; none if that may be most of it.
    pub(super) fn stale_areas(&self, world: &World, view: &View) -> Option<Patches> {
        let held = self.contents.filter(|held| held.view == *view)?;
        let balls = world.damage_since(held.stamp)?.flat_map(|damage| damage.balls.iter().copied());
        // The lenses report on every pixel of a group, also those that it leaves as they are.
        patches_round(balls, view).filter(|_| self.output == Output::Picture || held.stamp == world.stamp())
    }
}

impl Renderer {
    /// Submits `world` as `view` sees it, without waiting for the GPU.
    ///
    /// The draw order is that of the world's own [`Moment`](crate::world::Moment), which should have this view's
    /// direction.
    pub fn draw(&mut self, world: &World, view: &View, target: &mut Target) -> Result<Work, RenderError> {
        let (view, mut work) = (View { size: target.size(), ..*view }, self.sync(world)?);
        target.contents = None;
        self.draw_area(world, &view, None, Area::whole(view.size), target, &mut work)?;
        Ok(work)
    }

    /// Gives the same pixels as [`Self::draw`], but leaves those alone that the last call has made right already, and
    /// leaves out whatever cannot reach the others.
    pub fn redraw(&mut self, world: &World, view: &View, target: &mut Target) -> Result<Work, RenderError> {
        let (view, stamp) = (View { size: target.size(), ..*view }, world.stamp());
        if target.contents.is_some_and(|held| (held.stamp, held.view) == (stamp, view)) {
            return Ok(Work::default());
        }
        let (mut work, stale) = (self.sync(world)?, target.stale_areas(world, &view));
        // The canvas's depth buffer ends up with this node's layer, so an area must see it, however far off it is.
        let last_solid = self.last_to_write_depth(world);
        let depth_layer = last_solid.map(|key| world.inherited(key).layer);
        let same_layer = target.contents.take().is_some_and(|held| held.depth_layer == depth_layer);
        for &area in stale.filter(|_| same_layer).unwrap_or_else(|| Area::whole(view.size).into()).areas() {
            let near = (target.output == Output::Picture).then(|| world.steps_near(&view, area.corners(), last_solid));
            // The whole list is on the GPU already.
            let near = near.filter(|near| near.len() <= world.steps().len() / 2);
            let steps = near.map(|near| near.into_iter().map(|index| world.steps()[index as usize]).collect());
            self.draw_area(world, &view, steps, area, target, &mut work)?;
        }
        target.contents = Some(Contents { stamp, view, depth_layer });
        Ok(work)
    }

    fn last_to_write_depth(&self, world: &World) -> Option<NodeKey> {
        let steps = if self.prepared.may_write_depth() { world.steps() } else { &[] };
        let writes = |step: &&Step| self.prepared.get(step.id()).is_some_and(|draw| draw.state.fixed.depth_write);
        let writers = steps.iter().rev().filter(writes).map(|step| world[step.id()].node);
        writers.into_iter().find(|&key| world.inherited(key).target.is_none())
    }

    /// Draws `some` of the world's steps, or else all.
    fn draw_area(
        &mut self,
        world: &World,
        view: &View,
        some: Option<Vec<Step>>,
        area: Area,
        target: &mut Target,
        work: &mut Work,
    ) -> Result<(), RenderError> {
        let (steps, sight) = (some.as_deref().unwrap_or(world.steps()), Sight::new(view));
        let mut passes: Arc<[Pass]> = match some {
            Some(_) => batch::plan(steps, &self.prepared).into(),
            None => self.whole_plan.get_or_insert_with(|| batch::plan(steps, &self.prepared).into()).clone(),
        };
        let order = if regroup::is_worthwhile(&passes) {
            let (order, fewer) = regroup(world, &self.prepared, (steps, &passes), &sight, area);
            passes = fewer.into();
            self.passing_order.fill(&self.gpu, order.len(), |place| order[place].index() as u32)?
        } else if some.is_some() {
            self.passing_order.fill(&self.gpu, steps.len(), |place| steps[place].id().index() as u32)?
        } else {
            work.order_uploaded |= self.order_is_stale;
            self.whole_order(world)?
        };
        let has_footprints = target.output == Output::Picture && passes.iter().any(|pass| pass.nesting > 0);
        let footprints = if has_footprints { footprints(world, steps, &sight, area) } else { Vec::new() };
        let scene = self.bind_scene(world.settings(), view, &order);
        self.submit(world.settings(), Drawing { passes: &passes, scene, area, footprints }, target);
        work.draw_calls += passes.iter().map(|pass| pass.batches.len()).sum::<usize>();
        work.draws += passes.iter().map(|pass| pass.steps().len()).sum::<usize>();
        work.area = work.area.union(area);
        Ok(())
    }
}

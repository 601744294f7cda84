//! The parts of the screen that each render-target group can change. It is cleared and blended only there.

use super::Area;
use super::area::Patches;
use crate::world::{Geometry, Sight, Step, World};

/// One for each group of `steps`, in the order in which they open. None reaches outside `within`.
pub(super) fn footprints(world: &World, steps: &[Step], sight: &Sight, within: Area) -> Vec<Patches> {
    let (mut footprints, mut open) = (Vec::new(), Vec::new());
    for &step in steps {
        match step {
            Step::Open(_) => {
                open.push(footprints.len());
                footprints.push(Patches::default());
            }
            Step::Draw(id) => {
                let Some(&innermost) = open.last() else { continue };
                let own = sight.box_round(world.ball(world[id].node)).map(|corners| within.touched_by(corners));
                footprints[innermost].add(own.unwrap_or_default());
                if matches!(world[id].geometry, Geometry::Target) {
                    open.pop();
                    if let Some(&outer) = open.last() {
                        footprints[innermost].clone().areas().iter().for_each(|&area| footprints[outer].add(area));
                    }
                }
            }
        }
    }
    footprints
}

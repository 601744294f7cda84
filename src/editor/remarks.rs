//! Why a choice of blend does nothing, or not what a designer would expect, where it is made.

use crate::scene::{Content, Factor, NodeKey, Preset, Scene};
use crate::world::World;

pub fn blend_remarks(scene: &Scene, world: &World, key: NodeKey) -> Vec<&'static str> {
    let (node, inherited) = (&scene[key], world.inherited(key));
    let blend = node.blend;
    let on_opaque = inherited.target.is_none() && scene.settings().background.is_opaque();
    let reads_alpha_behind = [Factor::DestAlpha, Factor::InvDestAlpha, Factor::SrcAlphaSat]
        .into_iter()
        .any(|factor| blend.color.uses(factor));
    let is_premultiplied = world.draws_of(key).any(|draw| draw.premultiplied);
    let is_faded = inherited.opacity < 1.0 || !node.tint.is_opaque();
    let remarks = [
        (
            on_opaque && blend.preset() == Some(Preset::Behind),
            "The background is opaque, so there is nothing to go behind. Put this node in a render-target group, or make \
             the background see-through.",
        ),
        (
            on_opaque && blend.preset() == Some(Preset::Erase),
            "On an opaque background a hole shows as black. In a render-target group it erases only that group.",
        ),
        (
            on_opaque && reads_alpha_behind && blend.preset().is_none(),
            "The background is opaque, so the alpha behind starts as 1 everywhere. To mask, use a render-target group.",
        ),
        (
            !blend.color_depends_on_alpha() && !is_premultiplied && is_faded,
            "Opacity has no effect on the colour: this blend never reads the node's alpha. Tick Premultiply to make it fade.",
        ),
        (!blend.color.op.uses_factors() && blend.preset().is_none(), "Min and Max ignore the factors."),
        (blend.write.0 == [false; 4], "No channel is written, so it changes no colour."),
        (
            on_opaque && blend.write.0 == [false, false, false, true],
            "Only alpha is written. A monitor does not show that, but later nodes can read it as DestAlpha.",
        ),
    ];
    remarks
        .into_iter()
        .filter(|(applies, _)| *applies && node.content != Content::Group)
        .map(|(_, remark)| remark)
        .collect()
}

//! What the probe says about particular pixels, and the draw list about its order.

use glam::UVec2;
use image::{Rgba, RgbaImage};
use multiplane::explain::{OrderReason, ProbeError, Prober, Rejection};
use multiplane::render::{Renderer, Replayer};
use multiplane::scene::{Color, Cull};
use serde_json::{Value, json};

use super::{assert_near, probe, square_model, world_of};
use crate::support::{gpu, key, multiplane, render, scene};

#[test]
fn each_rejected_fragment_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("leaf.png");
    RgbaImage::from_pixel(1, 1, Rgba([0, 255, 0, 51])).save(&picture).unwrap();
    let leaf = square_model(&picture, Color::WHITE, "MASK", 0.5);
    let scene = scene(&format!(
        r#"canvas: (8, 8), nodes: [
            (id: "wall", content: Cube(size: (40, 30, 10), lit: false)),
            (id: "leaf", content: Mesh(file: {leaf:?}), position: (0, 0, -20), scale: (30, 20, 1)),
            (id: "lost", content: Rect(), position: (0, 0, 20000)),
            (id: "behind", content: Rect(), position: (0, 0, 50)),
            (id: "unseen", content: Rect(), visible: false),
            (id: "above", content: Rect(), position: (0, 0, 50), layer: 1, opacity: 0.5),
        ]"#
    ));
    let history = probe(&scene, 2, 2);
    let told: Vec<_> = (history.touches.iter())
        .map(|touch| format!("{} {}", scene[touch.draw.node].id, touch.rejection.map_or("drawn", Rejection::name)))
        .collect();
    assert_eq!(told, ["wall drawn", "wall culled", "leaf cut out", "lost clipped", "behind hidden", "above drawn"]);
    assert_eq!(history.touches[1].rejection, Some(Rejection::Culled(Cull::Back)));
    assert!(history.touches[2].verdict(&scene).contains("0.200 is below the material's cutoff of 0.500"));
    assert!(matches!(history.touches[4].rejection, Some(Rejection::Hidden { by, .. }) if by == key(&scene, "wall")));
}

#[test]
fn an_edge_through_a_pixel_centre_belongs_to_one_side_only() {
    let scene = scene(
        r#"canvas: (8, 8), nodes: [
            (id: "left", content: Rect(size: (4, 20)), position: (2.5, 0, 0)),
            (id: "right", content: Rect(size: (4, 20)), position: (6.5, 0, 0)),
        ]"#,
    );
    let touched: Vec<_> = probe(&scene, 4, 4).touches.iter().map(|touch| touch.draw.node).collect();
    assert_eq!(touched, [key(&scene, "right")]);
}

#[test]
fn a_deep_pile_is_followed_and_a_deeper_one_refused() {
    let pile = |count: usize| {
        let nodes: String = (0..count).map(|id| format!(r#"(id: "{id}", content: Rect(), opacity: 0.01),"#)).collect();
        scene(&format!("canvas: (4, 4), nodes: [{nodes}]"))
    };
    let history = probe(&pile(300), 1, 1);
    assert_eq!((history.touches.len(), history.result.0), (300, render(&pile(300))[(1, 1)].0));
    let world = world_of(&pile(Replayer::MAX_STROKES + 1));
    assert_eq!(Prober::default().probe(&mut Renderer::new(gpu()), &world, UVec2::ONE).err(), Some(ProbeError::Crowded));
}

#[test]
fn the_draw_list_names_the_rule_that_places_each_entry() {
    let world = world_of(&scene(
        r#"nodes: [
            (id: "top", content: RenderTarget, layer: 2),
            (id: "inside", parent: "top", content: Cube(cull: None), opacity: 0.5),
            (id: "near", content: Rect()),
            (id: "later", content: Rect()),
            (id: "far", content: Rect(), position: (0, 0, 5)),
            (id: "solid", content: Cube()),
        ]"#,
    ));
    use OrderReason::*;
    let reasons: Vec<_> = (0..world.steps().len()).map(|index| OrderReason::of(&world, index)).collect();
    let higher = HigherLayer { layer: 2, previous: 0 };
    assert_eq!(reasons, [First, WritesNoDepth, Nearer, LaterInHierarchy, higher, First, SameNode, GroupIsDone]);
}

#[test]
fn the_probe_command_explains_as_text_and_as_json() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scene.ron");
    let fields = r##"canvas: (8, 8), background: "#00000000", nodes: [
        (id: "g", content: RenderTarget),
        (id: "a", name: "Say \"hi\"\n", parent: "g", content: Rect(size: (20, 8)), tint: "#ffffff80"),
    ]"##;
    multiplane::format::save(&scene(fields), &file).unwrap();
    let run = |arguments: &[&str]| multiplane().arg("probe").arg(&file).args(arguments).output().unwrap();

    let printed: Value = serde_json::from_slice(&run(&["1", "6", "--json"]).stdout).unwrap();
    assert_eq!((&printed["raw"], &printed["result"]), (&json!([128, 128, 128, 128]), &json!([255, 255, 255, 128])));
    let step = &printed["steps"][0];
    assert_eq!((&step["name"], &step["group"], &step["rejected"]), (&json!("Say \"hi\"\n"), &json!("g"), &Value::Null));
    assert_near(serde_json::from_value(step["source_factor"].clone()).unwrap(), [128, 128, 128, 255]);
    assert_eq!(printed["steps"][1]["texel"], step["result"]);
    let above: Value = serde_json::from_slice(&run(&["1", "1", "--json"]).stdout).unwrap();
    assert_eq!(above["steps"], json!([]));

    let text = String::from_utf8(run(&["1", "6"]).stdout).unwrap();
    assert!(
        text.contains(r#"1. "Say \"hi\"\n" (id "a"), Normal, into "g""#) && text.contains("× InvSrcAlpha"),
        "{text}"
    );
    let outside = run(&["8", "0"]);
    assert_eq!(outside.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&outside.stderr).contains("outside the canvas, which runs from 0, 0 to 7, 7"));
    assert_eq!(run(&["one", "0"]).status.code(), Some(2));
}

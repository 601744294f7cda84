//! Reparenting and moving a pivot change numbers, and nothing that shows.

use glam::{Affine3A, Vec3};
use multiplane::editor::Editor;
use multiplane::format;
use multiplane::scene::{NodeKey, Place, Transform};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{BARE, Bench, rect};
use crate::support::{self, render};

const NODES: usize = 5;

fn vector(number: impl Strategy<Value = f32> + Clone) -> impl Strategy<Value = Vec3> {
    [number.clone(), number.clone(), number].prop_map(Vec3::from)
}

fn transform() -> impl Strategy<Value = Transform> {
    // Quarter turns are where Euler angles have many answers.
    let angles = || vector(prop_oneof![-720f32..720.0, (-4..=4).prop_map(|quarters| quarters as f32 * 90.0)]);
    let scale = vector(prop_oneof![0.5f32..2.0, -2f32..-0.5]);
    (vector(-50f32..50.0), angles(), scale, vector(-20f32..20.0), angles(), vector(-0.5f32..0.5)).prop_map(
        |(position, rotation, scale, pivot, orbit, shear)| Transform { position, rotation, scale, pivot, orbit, shear },
    )
}

/// Each node's transform, and a choice of parent among the nodes before it.
fn tree() -> impl Strategy<Value = Vec<(Transform, usize)>> {
    prop::collection::vec((transform(), 0..60usize), NODES)
}

fn build(tree: &[(Transform, usize)]) -> (Editor, Vec<NodeKey>) {
    let (mut editor, mut keys) = (Editor::default(), Vec::new());
    editor.perform("Build", |editing| {
        for &(transform, choice) in tree {
            let place = Place::last_in(keys.get(choice % (keys.len() + 1)).copied());
            keys.push(editing.transaction.insert(multiplane::scene::Node { transform, ..<_>::default() }, place)?);
        }
        Ok(())
    });
    (editor, keys)
}

fn matrices(editor: &Editor, keys: &[NodeKey]) -> Vec<Affine3A> {
    keys.iter().map(|&key| editor.world().world_from_local(key)).collect()
}

fn are_alike(before: &[Affine3A], after: &[Affine3A]) -> bool {
    before
        .iter()
        .zip(after)
        .all(|(a, b)| a.matrix3.abs_diff_eq(b.matrix3, 2e-3) && a.translation.abs_diff_eq(b.translation, 0.05))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn reparenting_leaves_every_world_matrix_unchanged(tree in tree(), child in 0..NODES, parent in 0..=NODES) {
        let (mut editor, keys) = build(&tree);
        let (child, parent, before) = (keys[child], keys.get(parent).copied(), matrices(&editor, &keys));
        let old = editor.scene()[child].transform;
        let is_cycle = editor.scene().subtree(child).any(|key| Some(key) == parent);
        let allowed = editor.perform("Reparent", |editing| editing.reparent(&[child], Place::last_in(parent), true));
        prop_assert_eq!(allowed, !is_cycle);
        prop_assert!(is_cycle || editor.scene().parent(child) == parent);
        prop_assert!(are_alike(&before, &matrices(&editor, &keys)));
        let new = editor.scene()[child].transform;
        prop_assert_eq!((new.pivot, new.orbit), (old.pivot, old.orbit));
        editor.travel(1);
        prop_assert_eq!(matrices(&editor, &keys), before);
    }

    #[test]
    fn moving_a_pivot_leaves_every_world_matrix_unchanged(tree in tree(), node in 0..NODES, pivot in vector(-99f32..99.0)) {
        let (mut editor, keys) = build(&tree);
        let before = matrices(&editor, &keys);
        editor.perform("Move pivot", |editing| editing.set_pivot(keys[node], pivot));
        prop_assert_eq!(editor.scene()[keys[node]].transform.pivot, pivot);
        prop_assert!(are_alike(&before, &matrices(&editor, &keys)));
    }
}

#[test]
fn a_scaled_node_with_a_child_looks_the_same_after_its_pivot_moves() {
    let nodes = rect("a", (0.0, 0.0), (100.0, 100.0), "scale: (2, 2, 2)")
        + &rect("child", (90.0, 60.0), (20.0, 20.0), r##"parent: "a", tint: "#ff0000""##);
    let mut bench = Bench::with(&nodes);
    let before = render(bench.editor.scene());
    bench.tools.tool = multiplane::editor::tools::Tool::Pivot;
    bench.select(&["a"]);
    bench.drag((0.0, 0.0), (20.0, 0.0), BARE);
    assert_eq!((bench.transform("a").pivot, bench.position("a")), (Vec3::new(10.0, 0.0, 0.0), (10.0, 0.0)));
    assert!(render(bench.editor.scene()) == before);
}

#[test]
fn a_turned_square_keeps_its_corners_when_it_leaves_a_stretched_parent() {
    let square = rect("square", (0.0, 0.0), (1.0, 1.0), r#"parent: "parent", rotation: (0, 0, 45)"#);
    let mut bench = Bench::with(&format!(r#"(id: "parent", scale: (2, 1, 1)), {square}"#));
    let (key, before) = (support::key(bench.editor.scene(), "square"), bench.transform("square"));
    bench.select(&["square"]);
    bench.editor.perform("Detach", |editing| editing.detach());
    assert_eq!(bench.editor.scene().parent(key), None);
    let reach = std::f32::consts::SQRT_2;
    let expected = [(0.0, -reach / 2.0), (reach, 0.0), (-reach, 0.0), (0.0, reach / 2.0)];
    for (corner, (x, y)) in bench.editor.world().corners(key).unwrap().into_iter().zip(expected) {
        assert!(corner.abs_diff_eq(Vec3::new(x, y, 0.0), 1e-5), "{corner}");
    }
    bench.editor.undo();
    assert_eq!(bench.transform("square"), before);
    assert!(bench.editor.scene().parent(key).is_some());
}

#[test]
fn numbers_stay_as_typed_through_a_move_a_new_parent_and_the_file() {
    let folder = tempfile::tempdir().unwrap();
    for typed in ["scale: (-1, 1, 1)", "rotation: (0, 180, 0)", "rotation: (90, 90, 90)", "rotation: (0, 0, 720)"] {
        let mut bench = Bench::with(&format!(
            r#"(id: "a", position: (300, 300, 0), {typed}, content: Cube(size: (80, 80, 80))), (id: "group")"#
        ));
        let before = bench.transform("a");
        bench.drag((300.0, 300.0), (340.0, 310.0), BARE);
        bench.select(&["a", "group"]);
        bench.editor.perform("Attach", |editing| editing.attach_to_primary());
        let file = folder.path().join("scene.ron");
        bench.editor.save_as(&file).unwrap();
        let scene = format::load(&file).unwrap();
        let key = support::key(&scene, "a");
        assert_eq!(scene[key].transform, Transform { position: Vec3::new(340.0, 310.0, 0.0), ..before });
        assert_eq!(scene.parent(key), Some(support::key(&scene, "group")));
    }
}

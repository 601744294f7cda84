//! World matrices against DirectXMath's.

use glam::{Mat4, Vec3};
use multiplane::assets::Assets;
use multiplane::scene::Scene;
use multiplane::world::World;
use serde_json::Value;

use crate::support::{key, read_json, reference, scene};

fn world_of(scene: &Scene) -> World {
    World::settled(scene, &mut Assets::default(), 0.0)
}

fn numbers(list: &Value) -> Vec<f32> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap() as f32).collect()
}

/// Within 5e-5 of the largest number of `matrix`.
fn assert_close(found: &[f32], expected: &Value, matrix: &Value, what: &str) {
    let largest =
        numbers(matrix).into_iter().chain(numbers(expected)).fold(1f32, |most, number| most.max(number.abs()));
    let is_close =
        found.iter().zip(numbers(expected)).all(|(found, expected)| (found - expected).abs() <= 5e-5 * largest);
    assert!(is_close, "{what}: {found:?} is not {expected}");
}

#[test]
#[ignore = "reads the reference files"]
fn every_reference_chain_matches_directxmath() {
    let file = read_json(&reference("transforms/transforms.json"));
    let cases = file["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 200);
    for case in cases {
        let (name, chain) = (&case["name"], case["nodes"].as_array().unwrap());
        let written = |(index, node): (usize, &Value)| {
            let parent = index.checked_sub(1).map(|above| format!("parent: \"{above}\",")).unwrap_or_default();
            let fields = ["position", "rotation", "scale", "pivot", "orbit"].map(|field| {
                format!("{field}: {:?}", <(f32, f32, f32)>::from(Vec3::from_slice(&numbers(&node[field]))))
            });
            format!("(id: \"{index}\", {parent} {}),", fields.join(", "))
        };
        let scene = scene(&format!("nodes: [{}]", chain.iter().enumerate().map(written).collect::<String>()));
        let world = world_of(&scene);
        for (key, node) in scene.keys().zip(chain) {
            let matrices =
                [("local", scene[key].transform.parent_from_local()), ("world", world.world_from_local(key))];
            for (which, matrix) in matrices {
                assert_close(
                    &Mat4::from(matrix).to_cols_array(),
                    &node[which],
                    &node[which],
                    &format!("{name} {which}"),
                );
            }
        }
        let last = world.world_from_local(scene.keys().last().unwrap());
        for point in case["points"].as_array().unwrap() {
            let found = last.transform_point3(Vec3::from_slice(&numbers(&point["local"])));
            assert_close(found.as_ref(), &point["world"], &chain[chain.len() - 1]["world"], &format!("{name} point"));
        }
    }
}

#[test]
fn each_part_of_a_transform_moves_a_point_as_documented() {
    for (fields, from, to) in [
        ("rotation: (0, 0, 90)", [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]),
        ("rotation: (0, 90, 0)", [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]),
        ("rotation: (90, 0, 0)", [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]),
        // Roll takes X to Y, pitch takes that to Z, and yaw takes that back to X.
        ("rotation: (90, 90, 90)", [1.0, 0.0, 0.0], [1.0, 0.0, 0.0]),
        ("scale: (2, 3, 1), rotation: (0, 0, 90), position: (5, 0, 0)", [1.0, 1.0, 0.0], [2.0, 2.0, 0.0]),
        ("scale: (2, 2, 2), pivot: (10, 0, 0)", [0.0, 0.0, 0.0], [-10.0, 0.0, 0.0]),
        ("position: (5, 0, 0), orbit: (0, 0, 90)", [1.0, 0.0, 0.0], [0.0, 6.0, 0.0]),
        ("shear: (1, 2, 3)", [0.0, 1.0, 1.0], [3.0, 4.0, 1.0]),
        ("scale: (0, 0, 0), position: (1, 2, 3)", [7.0, 7.0, 7.0], [1.0, 2.0, 3.0]),
    ] {
        let scene =
            scene(&format!(r#"nodes: [(id: "up", position: (0, 0, 100)), (id: "it", parent: "up", {fields})]"#));
        let found = world_of(&scene).world_from_local(key(&scene, "it")).transform_point3(from.into());
        assert_eq!(found, Vec3::from(to) + Vec3::Z * 100.0, "{fields}");
    }
}

#[test]
fn a_node_whose_matrix_overflows_is_skipped_and_reported() {
    let scene = scene(
        r#"nodes: [(id: "a", scale: (1e30, 1, 1)), (id: "b", parent: "a", scale: (1e30, 1, 1), content: Rect()),
                   (id: "c", content: Rect())]"#,
    );
    let world = world_of(&scene);
    assert_eq!(world.problems_of(key(&scene, "b")), [multiplane::world::Problem::Overflow]);
    assert_eq!(world.steps().iter().map(|step| world[step.id()].node).collect::<Vec<_>>(), [key(&scene, "c")]);
}

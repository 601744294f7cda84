use egui::{Key, Modifiers};
use glam::{Mat4, Vec3};

use super::{drop_art, origin, save_as};
use crate::support::{multiplane, render};
use crate::ui::Window;

super::on_both_screens!(add_glass_and_sparks_drive_and_copy_the_matrix);

fn add_glass_and_sparks_drive_and_copy_the_matrix(window: &mut Window) {
    drop_art(window, &["models/lighthouse.x"]);
    let bare = render(window.editor().scene());

    window.choose("Add", "Sphere");
    window.choose("Parent", "lighthouse");
    window.click("Keep proportions");
    window.enter("Scale X", "4");
    window.enter("Tint", "#80c0ff");
    window.enter("Opacity", "0.25");
    let (glazed, middle) = (render(window.editor().scene()), (640, 360));
    for (channel, glass) in (0..3).map(|at| (at, f32::from(glazed[middle][at]) - 0.75 * f32::from(bare[middle][at]))) {
        assert!(bare[middle][channel] > 0 && (3.0..=65.0).contains(&glass), "the model shows through: {glass}");
    }

    drop_art(window, &["level/spark.png"]);
    window.choose("Parent", "lighthouse");
    window.enter("Position X", "3");
    window.enter("Position Z", "0");
    window.click("Additive");
    window.click("Face camera");
    window.click("Motion section");
    window.enter("Orbit rate Y", "90");
    window.press(Modifiers::COMMAND, Key::D);
    window.enter("Orbit Y", "180");
    window.enter("Time", "1");
    let height = origin(window, "spark").y;
    for (name, z) in [("spark", -3.0), ("spark 2", 3.0)] {
        assert!(origin(window, name).distance(Vec3::new(0.0, height, z)) < 1e-3, "{}", origin(window, name));
    }

    window.click("lighthouse");
    let shell = origin(window, "Sphere");
    window.tap(Key::D);
    window.enter("Move speed", "30");
    // A click stops the harness's clock.
    window.harness.input_mut().time = None;
    [Key::W, Key::W, Key::R, Key::Enter].into_iter().for_each(|key| window.tap(key));
    let driven = window.node("lighthouse").transform;
    assert!(driven.position.z > 0.0 && driven.rotation.y > 0.0 && window.steps().last() == Some(&"Drive"));
    assert!((origin(window, "Sphere") - shell).distance(driven.position) < 0.05, "the shell goes along");

    window.click("Matrices panel");
    window.click("Copy world matrix");
    let copied: Vec<f32> = window.clipboard.split(',').map(|number| number.trim().parse().unwrap()).collect();
    let expected = Mat4::from_translation(driven.position) * Mat4::from_rotation_y(driven.rotation.y.to_radians());
    assert!(Mat4::from_cols_slice(&copied).abs_diff_eq(expected, 1e-5), "{}", window.clipboard);

    let printed = multiplane().arg("inspect").arg(save_as(window, "lighthouse")).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&printed.stdout).unwrap();
    let world = serde_json::from_value(report["nodes"][0]["world"].clone()).unwrap();
    assert!(Mat4::from_cols_array(&world).abs_diff_eq(expected, 1e-5));
}

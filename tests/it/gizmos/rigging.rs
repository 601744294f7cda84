//! A cut-out character from loose parts, with no number typed.

use egui::{Key, Modifiers};
use glam::{Affine3A, Vec3};

use super::{assert_tidy, matrix, pivot, window};
use crate::ui::Window;

#[test]
fn a_designer_rigs_an_arm_poses_it_and_mirrors_a_copy_about_the_body() {
    let part = |name: &str, x: u32| {
        format!(
            r#"(id: "{name}", name: "{name}", position: ({x}, 400, 0), content: Sprite(image: "robot/{name}.png")),"#
        )
    };
    let mut window =
        window(&format!("nodes: [{}]", part("torso", 640) + &part("upper_arm", 300) + &part("forearm", 150)));
    let at = |window: &Window, (x, y)| window.at(Vec3::new(x, y, 0.0));
    let drag = |window: &mut Window, from, to| window.stride(at(window, from), at(window, to));
    let attach = |window: &mut Window, child, parent| {
        window.click_at(at(window, child));
        window.hold(Modifiers::SHIFT);
        window.click_at(at(window, parent));
        window.hold(Modifiers::NONE);
        window.press(Modifiers::COMMAND, Key::P);
    };

    drag(&mut window, (300.0, 400.0), (570.0, 420.0));
    drag(&mut window, (150.0, 400.0), (572.0, 350.0));
    attach(&mut window, (572.0, 340.0), (570.0, 435.0));
    attach(&mut window, (570.0, 435.0), (650.0, 410.0));

    window.click("Pivot tool");
    drag(&mut window, (572.0, 340.0), (570.0, 388.0));
    drag(&mut window, (570.0, 435.0), (570.0, 444.0));
    assert!(pivot(window.editor(), "forearm").abs_diff_eq(Vec3::new(570.0, 388.0, 0.0), 0.6));
    let shoulder = pivot(window.editor(), "upper_arm");
    assert!(shoulder.abs_diff_eq(Vec3::new(570.0, 444.0, 0.0), 0.6), "{shoulder}");

    window.tap(Key::E);
    drag(&mut window, (570.0, 420.0), (470.0, 344.0));
    assert!((window.node("upper_arm").transform.rotation.z + 45.0).abs() < 2.0);
    assert!(pivot(window.editor(), "upper_arm").abs_diff_eq(shoulder, 1e-3));

    window.press(Modifiers::SHIFT, Key::M);
    let (editor, scene) = (window.editor(), window.editor().scene());
    let copy = editor.selection().primary().unwrap();
    assert_eq!((scene.parent(copy), scene[copy].transform.scale.x), (Some(window.key("torso")), -1.0));
    let mirror = Affine3A::from_translation(Vec3::X * 1280.0) * Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    assert_eq!(scene.subtree(copy).count(), 2);
    for (key, original) in scene.subtree(copy).zip(["upper_arm", "forearm"]) {
        assert!(editor.world().world_from_local(key).abs_diff_eq(mirror * matrix(editor, original), 1e-3));
    }
    scene.keys().for_each(|key| assert_tidy(scene[key].transform, 1));
}

use std::time::Duration;

use egui::{Key, Role, ViewportId, vec2};
use egui_kittest::kittest::Queryable;
use glam::Vec3;

use super::Window;
use crate::support::{render, scene};

#[test]
fn at_actual_size_the_window_shows_the_pixels_of_render() {
    for (scale, space, grey) in [(1.0, "Gamma", 128), (1.5, "Gamma", 128), (1.0, "Linear", 188), (1.5, "Linear", 188)] {
        // The last leaves an alpha of zero in the target, which the window must not show through.
        let scene = scene(&format!(
            r##"canvas: (151, 101), blend_space: {space}, nodes: [
                (id: "half", position: (0, 101, 0), content: Rect(size: (9, 9)), tint: "#ffffff80"),
                (id: "rocket", position: (90, 40, 0), rotation: (0, 0, 20), scale: (0.4, 0.4, 1),
                 content: Sprite(image: "anchors/rocket.png", filter: Linear)),
                (id: "spark", position: (60, 50, 0), content: Sprite(image: "level/spark.png"), blend: Additive),
                (id: "hole", position: (140, 10, 0), content: Rect(size: (30, 30)), tint: "#20c04000", blend: Opaque)]"##
        ));
        let expected = render(&scene);
        assert!(expected[(0, 0)][0].abs_diff(grey) <= 1);
        let mut window = Window::sized(scene, vec2(641.0, 401.0), scale);
        window.tap(Key::Num1);
        let corner = (window.at(Vec3::new(0.0, 101.0, 0.0)) * scale).round();
        let screen = window.harness.render().unwrap();
        let shown = image::imageops::crop_imm(&screen, corner.x as u32, corner.y as u32, 151, 101).to_image();
        let differing = shown.pixels().zip(expected.pixels()).filter(|(shown, expected)| shown != expected).count();
        assert_eq!(differing, 0, "at {scale} in {space}");
    }
}

#[test]
fn a_click_picks_by_visible_pixels_and_a_drag_moves() {
    let scene = scene(
        r#"canvas: (200, 200), nodes: [(id: "floor", position: (100, 100, 0), content: Rect(size: (200, 200))),
            (id: "glow", position: (100, 100, 0), content: Sprite(image: "room/glow.png", size: (200, 200)))]"#,
    );
    let mut window = Window::sized(scene, vec2(800.0, 400.0), 1.0);
    let [corner, middle] = [4.0, 100.0].map(|along| window.at(Vec3::new(along, along, 0.0)));
    window.click_at(corner);
    assert_eq!(window.selected(), ["floor"]);
    window.click_at(middle + vec2(-3.0, 25.0));
    assert_eq!(window.selected(), ["glow"]);
    window.drag(middle + vec2(-3.0, 25.0), middle + vec2(27.0, 45.0));
    assert_eq!((window.node("glow").transform.position, window.steps().len()), (Vec3::new(130.0, 80.0, 0.0), 1));
}

#[test]
fn a_still_scene_asks_for_no_repaints_shown_or_minimised() {
    let mut window = Window::sized(
        scene(r#"nodes: [(id: "a", content: Sprite(image: "level/spark.png"))]"#),
        vec2(800.0, 400.0),
        1.0,
    );
    window.click("a");
    window.click("Name");
    window.pause();
    window.settle();
    let draws = window.workspace().scene_draws();
    for minimised in [false, true] {
        window.harness.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().minimized = Some(minimised);
        for _ in 0..10 {
            window.pause();
            let delay = window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
            assert_eq!(delay, Duration::MAX, "{:?}", window.harness.ctx.repaint_causes());
        }
    }
    assert_eq!(window.workspace().scene_draws(), draws);
}

#[test]
fn the_toolbars_buttons_never_overlap_or_leave_a_narrow_viewport() {
    for camera in ["Flat", "Perspective()"] {
        let mut window = Window::sized(scene(&format!("canvas: (8, 8), camera: {camera}")), vec2(1280.0, 400.0), 1.0);
        for width in (560..=1120).step_by(40) {
            window.harness.set_size(vec2(width as f32, 400.0));
            window.settle();
            let (stage, row) = (window.control("Scene").rect(), window.control("Look around in 3D").rect());
            let buttons = window.harness.query_all_by_role(Role::Button).map(|button| button.rect());
            let mut buttons: Vec<_> =
                buttons.filter(|rect| rect.intersects(row.union(stage).with_max_y(row.bottom()).shrink(1.0))).collect();
            buttons.sort_by(|a, b| a.left().total_cmp(&b.left()));
            assert!(
                buttons.len() >= 6 && buttons.iter().all(|rect| rect.right() <= stage.right()),
                "{width}: {buttons:?}"
            );
            assert!(buttons.windows(2).all(|pair| pair[0].right() <= pair[1].left()), "{width}: {buttons:?}");
        }
    }
}

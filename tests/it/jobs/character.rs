use egui::{Key, Modifiers};
use glam::Vec3;

use super::{drop_art, origin, save_as};
use crate::support::render;
use crate::ui::Window;

super::on_both_screens!(rig_pose_mirror_save_and_reopen);

fn drag(window: &mut Window, from: Vec3, to: Vec3) {
    window.drag(window.at(from), window.at(to));
}

fn pivot(window: &Window, name: &str) -> Vec3 {
    window.editor().world().world_from_local(window.key(name)).transform_point3(window.node(name).transform.pivot)
}

fn rig_pose_mirror_save_and_reopen(window: &mut Window) {
    let at = |x, y| Vec3::new(x, y, 0.0);
    drop_art(window, &["robot/torso.png", "robot/head.png", "robot/upper_arm.png", "robot/forearm.png"]);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::A);
    for (name, place) in [
        ("torso", at(200.0, 300.0)),
        ("head", at(200.0, 460.0)),
        ("upper_arm", at(140.0, 310.0)),
        ("forearm", at(140.0, 230.0)),
    ] {
        drag(window, origin(window, name), place);
        assert!(origin(window, name).distance(place) < 3.0, "{name} is at {}", origin(window, name));
    }

    window.tap(Key::P);
    for (name, joint) in [("forearm", at(140.0, 268.0)), ("upper_arm", at(140.0, 338.0))] {
        let before = origin(window, name);
        drag(window, before, joint);
        assert!(pivot(window, name).distance(joint) < 3.0 && origin(window, name) == before, "{name}");
    }

    for (child, parent) in [("forearm", "upper_arm"), ("upper_arm", "torso"), ("head", "torso")] {
        let rows = [child, parent].map(|name| window.find(name));
        window.drag(rows[0], rows[1]);
        assert_eq!(window.editor().scene().parent(window.key(child)), Some(window.key(parent)));
    }

    // Both the arm and the torso cover this pixel.
    let overlap = |window: &Window| render(window.editor().scene())[(152, 720 - 330)];
    let arm = overlap(window);
    window.click("Hide upper_arm");
    let torso = overlap(window);
    window.click("Show upper_arm");
    window.click("upper_arm");
    window.choose("Edit", "Send behind the parent");
    assert!(overlap(window) == torso && torso != arm, "{arm:?} {torso:?}");

    // The drag starts where the torso hides the arm.
    window.tap(Key::E);
    let (shoulder, elbow) = (pivot(window, "upper_arm"), pivot(window, "forearm"));
    drag(window, shoulder + at(0.0, -50.0), shoulder + at(-80.0, 0.0));
    assert!(pivot(window, "upper_arm").distance(shoulder) < 0.01);
    assert!(pivot(window, "forearm").distance(shoulder - at(shoulder.distance(elbow), 0.0)) < 5.0);

    window.press(Modifiers::SHIFT, Key::M);
    let (left, right) = (pivot(window, "upper_arm"), pivot(window, "upper_arm 2"));
    assert!(right.distance(left.with_x(2.0 * origin(window, "torso").x - left.x)) < 0.01, "{left} {right}");
    assert_eq!(window.editor().scene().len(), 6);

    let posed = render(window.editor().scene());
    save_as(window, "robot");
    window.press(Modifiers::COMMAND, Key::N);
    assert!(window.editor().scene().is_empty());
    window.press(Modifiers::COMMAND, Key::O);
    window.choose("robot.ron", "Open");
    assert!(render(window.editor().scene()) == posed && !window.editor().is_modified());
}

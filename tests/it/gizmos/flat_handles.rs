//! Each handle of the 2D view, dragged in the window, under a plain parent and under a twisted one.

use egui::{Key, Modifiers, vec2};
use glam::Vec3;
use multiplane::editor::tools::{Along, Handle};
use multiplane::editor::{Side, Spot};
use multiplane::scene::Transform;

use super::{assert_tidy, matrix, pivot, window};
use crate::support;
use crate::ui::Window;

const PLAIN: &str = "position: (600, 340, 0)";
const TWISTED: &str =
    "position: (690, 130, 0), rotation: (0, 0, 20), scale: (-1.6, 0.9, 1), shear: (0.3, 0, 0), orbit: (0, 0, 15)";

fn fields(parent: &str) -> String {
    format!(
        r#"nodes: [
            (id: "parent", {parent}),
            (id: "art", parent: "parent", position: (70, 40, 0), rotation: (0, 0, 25), pivot: (10, -20, 0),
                orbit: (0, 0, 10), content: Sprite(image: "robot/torso.png")),
            (id: "child", parent: "art", position: (30, 0, 0)),
        ]"#
    )
}

/// Runs `check` with the sprite selected and a tool in hand, once under each parent.
fn under_each_parent(tool: Key, check: impl Fn(&mut Window)) {
    let mut window = window("");
    for parent in [PLAIN, TWISTED] {
        window.workspace().start(support::scene(&fields(parent)), "Untitled");
        window.settle();
        window.pick("art", tool);
        check(&mut window);
    }
}

impl Window {
    fn flat_point(&self, position: egui::Pos2) -> Vec3 {
        self.point_at(position, Vec3::ZERO, Vec3::Z)
    }

    fn art(&self) -> Transform {
        self.node("art").transform
    }

    /// Drags a handle to `to`, and checks that the point which it held has come to `expected`.
    #[track_caller]
    fn assert_carries(&mut self, handle: Handle, to: egui::Pos2, expected: egui::Pos2) {
        let from = self.handle(handle);
        let arrived = self.carry("art", self.flat_point(from), from, to);
        assert!(self.at(arrived).distance(expected) < 1.0, "{handle:?}: at {}, not {expected}", self.at(arrived));
        assert_tidy(self.art(), 4);
    }
}

#[test]
fn move_handles_follow_the_pointer_in_world_and_local_axes() {
    under_each_parent(Key::W, |window| {
        let before = window.art();
        for is_local in [false, true] {
            let (centre, axes) = (pivot(window.editor(), "art"), matrix(window.editor(), "art").matrix3);
            for axis in 0..2 {
                let direction = if is_local { axes.col(axis).into() } else { Vec3::AXES[axis] };
                let along = (window.at(centre + direction * 50.0) - window.at(centre)).normalized();
                let target = window.handle(Handle::Move(Along::Axis(axis))) + along * 47.0;
                window.assert_carries(Handle::Move(Along::Axis(axis)), target + along.rot90() * 30.0, target);
                assert_eq!(window.art(), Transform { position: window.art().position, ..before });
                window.take_back("Move");
            }
            window.tap(Key::X);
        }
        let target = window.handle(Handle::Move(Along::Free)) + vec2(-61.0, 37.0);
        window.assert_carries(Handle::Move(Along::Free), target, target);
        assert_eq!(window.workspace().position_of_handle(Handle::Move(Along::Axis(2))), None);
    });
}

#[test]
fn the_ring_turns_the_grabbed_point_to_the_pointer_and_changes_only_the_rotation() {
    under_each_parent(Key::E, |window| {
        let (before, centre) = (window.art(), window.at(pivot(window.editor(), "art")));
        for towards in [vec2(90.0, 20.0), vec2(-30.0, -120.0), vec2(-70.0, 60.0)] {
            let from = window.handle(Handle::Rotate(None));
            let arrived = window.carry("art", window.flat_point(from), from, centre + towards);
            assert!((window.at(arrived) - centre).normalized().dot(towards.normalized()) > 0.9999);
            assert_eq!(window.art(), Transform { rotation: Vec3::Z * window.art().rotation.z, ..before });
            assert_tidy(window.art(), 1);
            window.take_back("Rotate");
        }
        window.hold(Modifiers::SHIFT);
        let from = window.handle(Handle::Rotate(None));
        window.stride(from, centre + vec2(90.0, 20.0));
        window.hold(Modifiers::NONE);
        assert_eq!(window.art().rotation.z % 15.0, 0.0);
    });
}

#[test]
fn scale_handles_follow_the_pointer_and_change_only_the_scale() {
    under_each_parent(Key::R, |window| {
        let (before, centre) = (window.art(), window.at(pivot(window.editor(), "art")));
        for (along, factor, scale) in [
            (Along::Axis(0), 1.5, Vec3::new(1.5, 1.0, 1.0)),
            (Along::Axis(1), -0.75, Vec3::new(1.0, -0.75, 1.0)),
            (Along::Plane(2), 2.0, Vec3::new(2.0, 2.0, 1.0)),
        ] {
            let target = centre.lerp(window.handle(Handle::Scale(along)), factor);
            window.assert_carries(Handle::Scale(along), target, target);
            assert_eq!(window.art(), Transform { scale, ..before });
            window.take_back("Scale");
        }
        window.stride(centre, centre + vec2(100.0, 0.0));
        assert_eq!(window.art(), Transform { scale: Vec3::new(2.0, 2.0, 1.0), ..before });
        window.take_back("Scale");

        window.tap(Key::X);
        let target = window.handle(Handle::Scale(Along::Axis(0))) + vec2(38.0, 0.0);
        let from = window.handle(Handle::Scale(Along::Axis(0)));
        let arrived = window.carry("art", window.flat_point(from), from, target);
        assert!(window.at(arrived).distance(target) < 1.0 && (target.y - centre.y).abs() < 0.01);
        window.tap(Key::X);
    });
}

#[test]
fn corners_and_edges_follow_the_pointer_and_the_opposite_side_stays() {
    under_each_parent(Key::Q, |window| {
        let sign = |side| [-1.0, 0.0, 1.0][side as usize];
        for spot in Spot::all().filter(|&spot| spot != Spot::CENTRE) {
            let local = Vec3::new(sign(spot.0) * 74.0, sign(spot.1) * 87.0, 0.0);
            let place = |window: &Window, local| window.at(matrix(window.editor(), "art").transform_point3(local));
            assert!(window.handle(Handle::Resize(spot)).distance(place(window, local)) < 0.01);
            let (opposite, target) = (place(window, -local), place(window, local * Vec3::new(1.6, 0.7, 1.0)));
            // Sliding along an edge does nothing to it.
            let astray =
                Vec3::select([spot.0 == Side::Middle, spot.1 == Side::Middle, false].into(), Vec3::ONE, Vec3::ZERO);
            let pointer = place(window, local * Vec3::new(1.6, 0.7, 1.0) + astray * 25.0);
            window.assert_carries(Handle::Resize(spot), pointer, target);
            assert!(place(window, -local).distance(opposite) < 0.1, "{spot:?}");
            assert_eq!((window.art().rotation.z, window.art().shear), (25.0, Vec3::ZERO));
            window.take_back("Resize");
        }
    });
}

#[test]
fn the_pivot_follows_the_pointer_or_goes_to_one_of_nine_points_and_nothing_moves() {
    under_each_parent(Key::P, |window| {
        let before = ["art", "child"].map(|name| matrix(window.editor(), name));
        let assert_still = |window: &mut Window| {
            let after = ["art", "child"].map(|name| matrix(window.editor(), name));
            assert!(before.iter().zip(after).all(|(before, after)| before.abs_diff_eq(after, 1e-3)));
            window.take_back("Move pivot");
        };
        let from = window.handle(Handle::Pivot(Along::Free));
        let target = window.at(before[0].transform_point3(Vec3::new(-37.2, 41.1, 0.0)));
        window.stride(from, target);
        assert_eq!(window.art().pivot, Vec3::new(-37.0, 41.0, 0.0));
        assert_still(window);

        for (spot, expected) in
            Spot::all().zip([87.0, 0.0, -87.0].into_iter().flat_map(|y| [-74.0, 0.0, 74.0].map(|x| (x, y))))
        {
            // The pivot's own handle covers the middle one, which a drag lands on.
            let dot = window.handle(Handle::PivotSpot(spot));
            window.stride(if spot == Spot::CENTRE { from } else { dot }, dot + vec2(1.0, 2.0));
            assert_eq!(window.art().pivot, Vec3::new(expected.0, expected.1, 0.0));
            assert_still(window);
        }
    });
}

#[test]
fn the_orbit_handle_swings_the_node_round_its_parent_towards_the_pointer() {
    under_each_parent(Key::O, |window| {
        let (before, origin) = (window.art(), window.at(matrix(window.editor(), "parent").translation.into()));
        for towards in [vec2(20.0, 150.0), vec2(-120.0, -40.0)] {
            let from = window.handle(Handle::Orbit(2));
            window.stride(from, origin + towards);
            let arrived = window.at(pivot(window.editor(), "art"));
            assert!((arrived - origin).normalized().dot(towards.normalized()) > 0.9999);
            assert_eq!(window.art(), Transform { orbit: Vec3::Z * window.art().orbit.z, ..before });
            assert_tidy(window.art(), 1);
            window.take_back("Orbit");
        }
    });
}

#[test]
fn escape_cancels_a_drag_and_two_long_drags_are_two_steps() {
    let mut window = Window::sized(support::scene(&fields(TWISTED)), vec2(1100.0, 640.0), 1.5);
    window.pick("art", Key::W);
    let (before, from) = (window.art(), window.handle(Handle::Move(Along::Axis(0))));
    window.start_drag(from, from + vec2(60.0, 0.0));
    assert!(window.handle(Handle::Move(Along::Axis(0))).distance(from + vec2(60.0, 0.0)) < 1.0);
    window.tap(Key::Escape);
    window.move_to(from + vec2(90.0, 0.0));
    window.release();
    assert_eq!((window.art(), window.steps().len(), window.selected()), (before, 0, vec!["art"]));

    window.drag(from, from + vec2(60.0, 0.0));
    window.drag(from + vec2(60.0, 0.0), from + vec2(20.0, 0.0));
    assert_eq!(window.steps(), ["Move", "Move"]);
}

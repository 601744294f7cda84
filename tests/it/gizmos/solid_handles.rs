//! Each handle of the 3D view, dragged in the window, under a plain parent and under a twisted one.

use egui::{Key, Modifiers, Pos2, vec2};
use glam::{Quat, Vec3};
use multiplane::editor::Spot;
use multiplane::editor::tools::{Along, Handle};
use multiplane::scene::Transform;

use super::{assert_tidy, matrix, pivot, window};
use crate::support;
use crate::ui::Window;

const TWISTED: &str = "rotation: (8, 12, -10), scale: (-1.3, 0.8, 1.1), shear: (0.1, 0, 0.1), orbit: (0, 5, 0)";

fn fields(parent: &str) -> String {
    format!(
        r#"camera: Perspective(eye: (5, 4.5, -6)), nodes: [
            (id: "parent", {parent}),
            (id: "cube", parent: "parent", position: (1, 0.5, -0.6), rotation: (0, 10, 0), content: Cube(size: (1, 2, 1))),
        ]"#
    )
}

fn under_each_parent(tool: Key, check: impl Fn(&mut Window)) {
    let mut window = window("");
    for parent in ["", TWISTED] {
        window.workspace().start(support::scene(&fields(parent)), "Untitled");
        window.settle();
        window.pick("cube", tool);
        check(&mut window);
    }
}

impl Window {
    fn cube(&self) -> Transform {
        self.node("cube").transform
    }

    /// A handle's place in the window, and in the world given that it lies in a plane through the cube's pivot.
    fn grip(&mut self, handle: Handle, normal: Vec3) -> (Pos2, Vec3) {
        let position = self.handle(handle);
        (position, self.point_at(position, pivot(self.editor(), "cube"), normal))
    }
}

#[test]
fn arrows_and_planes_move_along_their_axes() {
    under_each_parent(Key::W, |window| {
        for axis in 0..3 {
            let [own, next, last] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
            for (along, normal, step) in
                [(Along::Axis(axis), next, own * 0.8), (Along::Plane(axis), own, next * 0.5 - last)]
            {
                let (from, grabbed) = window.grip(Handle::Move(along), normal);
                let arrived = window.carry("cube", grabbed, from, window.at(grabbed + step));
                assert!(arrived.abs_diff_eq(grabbed + step, 0.01), "{along:?}: {}", arrived - grabbed);
                assert_tidy(window.cube(), 4);
                window.take_back("Move");
            }
        }
    });
}

#[test]
fn rings_turn_the_grabbed_point_to_the_pointer_and_change_only_the_rotation() {
    under_each_parent(Key::E, |window| {
        let (before, centre) = (window.cube(), pivot(window.editor(), "cube"));
        let sight = window.editor().viewpoint.orbit.axes()[2];
        for (axis, normal) in [(Some(0), Vec3::X), (Some(1), Vec3::Y), (Some(2), Vec3::Z), (None, sight)] {
            let (from, grabbed) = window.grip(Handle::Rotate(axis), normal);
            let towards = Quat::from_axis_angle(normal, 0.9) * (grabbed - centre);
            let arrived = window.carry("cube", grabbed, from, window.at(centre + towards));
            assert!((arrived - centre).angle_between(towards) < 0.015, "{axis:?}");
            assert_eq!(window.cube(), Transform { rotation: window.cube().rotation, ..before });
            assert_tidy(window.cube(), 2);
            window.take_back("Rotate");
        }
    });
}

#[test]
fn a_ring_seen_edge_on_is_pushed_like_a_thumbwheel() {
    let mut window = window(r#"camera: Perspective(eye: (0, 0, -6)), nodes: [(id: "cube", content: Cube())]"#);
    window.pick("cube", Key::E);
    let from = window.at(Vec3::ZERO) + vec2(-30.0, 0.0);
    let front = window.carry("cube", Vec3::NEG_Z, from, from + vec2(60.0, 0.0));
    assert!(front.x > 0.6 && front.y == 0.0, "{front}");
    assert_eq!(window.cube().rotation, Vec3::new(0.0, -45.0, 0.0));
}

#[test]
fn rods_stretch_one_local_axis_and_the_middle_all_three() {
    under_each_parent(Key::R, |window| {
        let (before, centre, axes) =
            (window.cube(), pivot(window.editor(), "cube"), matrix(window.editor(), "cube").matrix3);
        for axis in 0..3 {
            let normal = axes.col(axis).cross(axes.col((axis + 1) % 3)).into();
            let (from, grabbed) = window.grip(Handle::Scale(Along::Axis(axis)), normal);
            window.stride(from, window.at(centre.lerp(grabbed, 1.5)));
            assert_eq!(window.cube(), Transform { scale: Vec3::ONE + Vec3::AXES[axis] * 0.5, ..before });
            window.take_back("Scale");
        }
        let from = window.handle(Handle::Scale(Along::Free));
        window.stride(from, from + vec2(-100.0, 0.0));
        assert_eq!(window.cube(), Transform { scale: Vec3::splat(0.5), ..before });
    });
}

#[test]
fn a_mesh_gets_its_pivot_at_its_feet_at_its_centre_or_along_an_arrow() {
    under_each_parent(Key::P, |window| {
        let before = matrix(window.editor(), "cube");
        let feet = window.handle(Handle::PivotSpot(Spot::FEET));
        window.stride(feet, feet);
        assert_eq!(window.cube().pivot, Vec3::NEG_Y);
        let (start, (from, grabbed)) =
            (pivot(window.editor(), "cube"), window.grip(Handle::Pivot(Along::Axis(0)), Vec3::Y));
        window.stride(from, window.at(grabbed + Vec3::X * 0.5));
        assert!(pivot(window.editor(), "cube").abs_diff_eq(start + Vec3::X * 0.5, 0.02));
        assert!(matrix(window.editor(), "cube").abs_diff_eq(before, 1e-5));
        window.command("Pivot to the centre");
        assert_eq!(window.cube().pivot, Vec3::ZERO);
        assert!(matrix(window.editor(), "cube").abs_diff_eq(before, 1e-5));
    });
}

#[test]
fn each_orbit_circle_changes_its_own_angle() {
    under_each_parent(Key::O, |window| {
        let (before, parent) = (window.cube(), matrix(window.editor(), "parent"));
        for axis in 0..3 {
            let from = window.handle(Handle::Orbit(axis));
            let [u, v] = [1, 2].map(|step| parent.matrix3.col((axis + step) % 3));
            let grabbed = parent.inverse().transform_point3(window.point_at(
                from,
                pivot(window.editor(), "cube"),
                u.cross(v).into(),
            ));
            let target = parent.transform_point3(Quat::from_axis_angle(Vec3::AXES[axis], 40f32.to_radians()) * grabbed);
            window.stride(from, window.at(target));
            assert_eq!(window.cube(), Transform { orbit: Vec3::AXES[axis] * 40.0, ..before });
            window.take_back("Orbit");
        }
    });
}

#[test]
fn a_drag_on_nothing_looks_around_and_with_shift_selects() {
    let mut window = window(&fields(""));
    let (cube, theta) = (window.at(pivot(window.editor(), "cube")), window.editor().viewpoint.orbit.theta);
    let nothing = cube + vec2(-220.0, -160.0);
    window.hold(Modifiers::SHIFT);
    window.drag(nothing, cube);
    window.hold(Modifiers::NONE);
    assert_eq!((window.selected(), window.editor().viewpoint.orbit.theta), (vec!["cube"], theta));

    window.drag(nothing, nothing + vec2(50.0, 0.0));
    assert!((window.editor().viewpoint.orbit.theta - (theta - 20.0)).abs() < 0.01);
    assert_eq!((window.selected(), window.steps().len()), (vec!["cube"], 0));
}

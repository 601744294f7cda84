//! The sums behind the Matrices panel.

use glam::{Affine3A, DAffine3, DVec3, Mat4, Vec3, Vec4};
use multiplane::editor::matrices::{Basis, Chain, Followed, Journey, Notation, Outcome, Pair, Space, Step, brief};
use multiplane::scene::Transform;
use proptest::prelude::*;

use super::{assert_near, seeded, vectors};
use crate::support;

fn transforms() -> impl Strategy<Value = Transform> {
    (vectors(9.0), vectors(400.0), vectors(3.0), vectors(2.0), vectors(180.0), vectors(1.0)).prop_map(
        |(position, rotation, scale, pivot, orbit, shear)| Transform { position, rotation, scale, pivot, orbit, shear },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_steps_lead_from_nothing_to_the_world_matrix_without_a_jump(transform in transforms(), parent in transforms()) {
        let chain = Chain { transform, world_from_parent: parent.parent_from_local_f64() };
        let at = |progress| chain.product(&Step::ORDER, progress);
        prop_assert_eq!(at(0.0), DAffine3::IDENTITY);
        prop_assert!(at(5.0).abs_diff_eq(chain.world_from_parent * transform.parent_from_local_f64(), 1e-9));
        for stop in 0..=5 {
            let near = |offset| at(stop as f32 + offset).abs_diff_eq(at(stop as f32), 0.01);
            prop_assert!(near(-2e-6) && near(2e-6), "at step {stop}");
        }
    }

    #[test]
    fn the_inverse_undoes_the_matrix(transform in transforms(), point in vectors(5.0)) {
        let (matrix, volume) = (transform.parent_from_local(), f64::from(transform.scale.element_product()));
        let basis = Basis::new(matrix);
        prop_assert!((basis.determinant() / volume - 1.0).abs() < 1e-5);
        let there = matrix.as_daffine3().transform_point3(point.as_dvec3());
        prop_assert!(basis.inverse().unwrap().transform_point3(there).abs_diff_eq(point.as_dvec3(), 1e-6));
    }

    #[test]
    fn under_a_flattened_parent_there_is_no_inverse_and_no_nan(transform in transforms(), parent in transforms()) {
        let world_from_parent = Transform { scale: parent.scale.with_y(0.0), ..parent }.parent_from_local_f64();
        let basis = Basis::new(world_from_parent.as_affine3a() * transform.parent_from_local());
        prop_assert_eq!((basis.determinant(), basis.inverse()), (0.0, None));
        let chain = Chain { transform, world_from_parent };
        prop_assert!(chain.product(&Step::ORDER, 4.5).is_finite());
    }

    #[test]
    fn a_brief_number_fits_its_cell_and_is_near(exponent in -8..12, mantissa in -10f32..10.0) {
        let number = mantissa * 10f32.powi(exponent);
        let text = brief(number);
        prop_assert!(text.len() <= 8 && text != "-0", "{text}");
        prop_assert!((text.parse::<f32>().unwrap() - number).abs() <= 6e-6 + number.abs() * 0.05);
    }
}

#[test]
fn translating_before_spinning_swings_the_node_round_the_origin() {
    let transform = Transform { rotation: Vec3::Z * 90.0, ..Transform::at(Vec3::X * 2.0) };
    let chain = Chain { transform, world_from_parent: DAffine3::IDENTITY };
    let wrong = [Step::Scale, Step::Translate, Step::Spin, Step::Orbit, Step::Parent];
    assert_eq!(chain.product(&Step::ORDER, 5.0).translation, DVec3::X * 2.0);
    assert_eq!(chain.product(&wrong, 5.0).translation, DVec3::Y * 2.0);
    assert_near(chain.product(&wrong, 2.5).translation.as_vec3(), [2f32.sqrt(), 2f32.sqrt(), 0.0], 1e-6);
    assert!(chain.order_matters(&wrong));
    assert!(!chain.order_matters(&[Step::Spin, Step::Parent, Step::Scale, Step::Translate, Step::Orbit]));
}

#[test]
fn a_point_and_a_direction_are_followed_to_the_screen() {
    let camera = "canvas: (200, 100), camera: Perspective(eye: (0, 0, -4), fov_y: 90, near: 1, far: 9)";
    let (view, world_from_local) = (support::scene(camera).settings().view(), Mat4::from_translation(Vec3::X));
    let journey = |followed| Journey { world_from_local, view, followed };
    let follow = |followed, expected: [[f32; 4]; 6]| {
        for (space, expected) in Space::ALL.into_iter().zip(expected) {
            let found = journey(followed).at(space).unwrap();
            assert!(found.abs_diff_eq(Vec4::from(expected), 1e-4), "{space:?} is {found}");
        }
    };
    #[rustfmt::skip]
    follow(Followed::Point(Vec3::new(1.0, 2.0, 0.0)), [
        [1.0, 2.0, 0.0, 1.0], [2.0, 2.0, 0.0, 1.0], [2.0, 2.0, 4.0, 1.0],
        [1.0, 2.0, 3.375, 4.0], [0.25, 0.5, 0.84375, 1.0], [125.0, 25.0, 0.84375, 1.0],
    ]);
    let up = [0.0, 1.0, 0.0, 0.0];
    follow(Followed::Direction(Vec3::Y), [up, up, up, up, [0.0, 0.25, 0.0, 0.0], [0.0, -12.5, 0.0, 0.0]]);

    let outcome = |point: [f32; 3]| journey(Followed::Point(point.into())).outcome();
    let points = [[0.0; 3], [0.0, 5.0, 0.0], [-1.0, 0.0, -3.5], [0.0, 0.0, 6.0], [0.0, 0.0, -5.0]];
    use Outcome::*;
    assert_eq!(points.map(outcome), [OnCanvas, OffCanvas, TooNear, TooFar, BehindCamera]);
}

#[test]
fn two_forward_vectors_are_compared_whatever_their_scale() {
    let turned = |yaw, scale| {
        Basis::new(Transform { rotation: Vec3::Y * yaw, scale, ..Transform::IDENTITY }.parent_from_local())
    };
    let pair = Pair::of([turned(10.0, Vec3::splat(5.0)), turned(70.0, Vec3::ONE)], 2).unwrap();
    assert!((pair.dot - 0.5).abs() < 1e-6 && (pair.degrees - 60.0).abs() < 1e-4);
    assert_near(pair.cross.as_vec3(), Vec3::Y * 0.75f32.sqrt(), 1e-6);
    assert_eq!(Pair::of([Basis::new(Affine3A::IDENTITY), turned(0.0, Vec3::X)], 2), None);
}

#[test]
fn column_vectors_transpose_a_matrix_and_reverse_a_product() {
    let matrix = Mat4::from_translation(Vec3::new(0.1, -0.0, 3.0));
    assert_eq!(Notation::RowVectors.text(matrix), "1, 0, 0, 0,\n0, 1, 0, 0,\n0, 0, 1, 0,\n0.1, 0, 3, 1");
    assert_eq!(Notation::ColumnVectors.text(matrix), "1, 0, 0, 0.1,\n0, 1, 0, 0,\n0, 0, 1, 3,\n0, 0, 0, 1");
    assert_eq!(Notation::ColumnVectors.product(["S", "R", "T"].into_iter()), "T × R × S");
}

//! OBJ and MTL files.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use multiplane::assets::model::Coverage;
use multiplane::scene::Address;
use proptest::prelude::*;

use super::damaged::seeded;
use super::{area, assert_faces, assert_refused, load, png, triangles, try_load};

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn polygon(points: &[Vec3]) -> String {
    let vertices: String = points.iter().map(|point| format!("v {} {} {}\n", point.x, point.y, point.z)).collect();
    let corners: String = (1..=points.len()).map(|number| format!(" {number}")).collect();
    format!("{vertices}f{corners}\n")
}

fn star(radii: &[f32]) -> Vec<Vec2> {
    radii.iter().enumerate().map(|(i, radius)| Vec2::from_angle(TAU * i as f32 / radii.len() as f32) * radius).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_concave_polygon_is_covered_exactly(radii in prop::collection::vec(0.1_f32..1.0, 4..24), tilt in 0.0..TAU) {
        let outline = star(&radii);
        let turn = glam::Quat::from_axis_angle(Vec3::new(0.6, 0.8, 0.0), tilt);
        let points: Vec<Vec3> = outline.iter().map(|point| turn * point.extend(0.0)).collect();
        let model = try_load("star.obj", polygon(&points)).unwrap();
        let expected: f32 = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum();
        prop_assert!((area(&model) - f64::from(expected)).abs() < 1e-4);
        let outside = turn * Vec3::Z * Vec3::new(1.0, 1.0, -1.0);
        prop_assert!(triangles(&model).all(|triangle| super::front(triangle).dot(outside) > -1e-6));
    }
}

#[test]
fn faces_come_in_every_form() {
    let faces =
        "vt 0.25\nvn 0 0 1\nf 1 2 3 # plain\nf 1/1 2/1 3/1\nf 1//1 2//1 3//1\nf -3/-1/-1 -2/1/ \\\n-1\nl 1 2\np 1\n";
    let model = try_load("model.obj", format!("o a\ng\ns off\n{CORNERS}{faces}")).unwrap();
    assert_faces(&model, |_| Vec3::NEG_Z);
    let uvs: Vec<_> = triangles(&model).map(|triangle| triangle[0].uv).collect();
    assert_eq!(uvs, [Vec2::ZERO, Vec2::new(0.25, 1.0), Vec2::ZERO, Vec2::new(0.25, 1.0)]);
}

#[test]
fn gentle_bends_are_smoothed_across_a_seam() {
    let roof = "v 0 0 0\nv 0 0 1\nv 4 -1 0\nv -4 -1 0\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 2/2 1/2 4/2\n";
    let model = try_load("roof.obj", roof).unwrap();
    let ridge: Vec<_> = model.vertices.iter().filter(|vertex| vertex.position.x == 0.0).collect();
    assert!(ridge.len() == 4 && ridge.iter().all(|vertex| vertex.normal.abs_diff_eq(Vec3::Y, 1e-5)), "{ridge:?}");
}

#[test]
fn vertex_colours_are_fractions_or_bytes() {
    for color in ["1 0.2 0", "255 51 0"] {
        let model = try_load("model.obj", format!("v 0 0 0 1\nv 1 0 0 {color}\nv 0 1 0\nf 1 2 3")).unwrap();
        let colors: Vec<_> = model.vertices.iter().map(|vertex| vertex.color).collect();
        assert_eq!(colors, [[255; 4], [255, 51, 0, 255], [255; 4]]);
    }
}

#[test]
fn materials_are_read_from_several_libraries() {
    let faces = ["grey one", "glass", "leaf"].map(|name| format!("usemtl\t{name}\nf 1 2 3\n")).concat();
    let leaf = "newmtl leaf\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on 2 leaf.png\nmap_d 2 leaf.png\nbump gone.png";
    let model = load(&[
        ("model.obj", format!("{CORNERS}{faces}mtllib a.mtl more/b.mtl").as_bytes()),
        (
            "a.mtl",
            b"newmtl grey one\r\n\tKd 0.2\r\nnewmtl glass\r\nKd 0 0 1\r\nTr 0.75\r\nnewmtl unused\r\nmap_Kd gone.png",
        ),
        ("more/b.mtl", leaf.as_bytes()),
        ("more/2 leaf.png", &png(&[[0, 255, 0, 100]])),
    ]);
    assert_eq!(model.faults, [""; 0]);
    let materials: Vec<_> =
        model.parts.iter().map(|part| &part.material).map(|m| (m.color.0, m.coverage, m.address[0])).collect();
    let expected = [
        ([51, 51, 51, 255], Coverage::Solid, Address::Wrap),
        ([0, 0, 255, 64], Coverage::Translucent, Address::Wrap),
        ([255; 4], Coverage::Translucent, Address::Clamp),
    ];
    assert_eq!(materials, expected);
}

#[test]
fn trouble_with_materials_is_only_a_fault() {
    let obj = format!("mtllib my box.mtl\n{CORNERS}usemtl red\nf 1 2 3");
    let faults = |name, library: &[u8]| load(&[("model.obj", obj.as_bytes()), (name, library)]).faults;
    assert_eq!(faults("other.mtl", b""), ["material file \"my box.mtl\": the file is missing"]);
    let undefined = load(&[("model.obj", obj.as_bytes()), ("my box.mtl", b"newmtl blue")]);
    assert!(undefined.faults.is_empty() && undefined.oversights == ["material \"red\" is not defined"]);
    assert_eq!(faults("model.mtl", b"newmtl red"), [""; 0]);
    let expected = "material file \"my box.mtl\": line 2: expected numbers, found \"0,5 0 0\"";
    assert_eq!(faults("MY BOX.MTL", b"newmtl red\nKd 0,5 0 0"), [expected]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (line, cause) in [
        ("f 1 2 4", "line 4: there is no vertex 4; the file has 3 so far"),
        ("f 1 2 -4", "line 4: there is no vertex -4"),
        ("f 0 1 2", "line 4: there is no vertex 0"),
        ("vn 0 0 1\nf 1//2 2//1 3//1", "line 5: there is no normal 2"),
        ("f 1 2 99999999999999999999999", "line 4: expected a corner"),
        ("f 1 2", "line 4: the file is cut off"),
        ("v 0,5 1 2", "line 4: expected a number, found \"0,5\""),
        ("v 1 2\n", "line 4: expected 3 numbers, found 2"),
        ("v 1 2 nan", "line 4: a vertex's position is infinite or not a number"),
        ("l 1 2 3", "no triangles"),
    ] {
        assert_refused(try_load("model.obj", format!("{CORNERS}{line}")), cause);
    }
    let saw: Vec<Vec3> = star(&[1.0, 0.5].repeat(2100)).iter().map(|point| point.extend(0.0)).collect();
    assert_refused(try_load("model.obj", polygon(&saw)), "limit of 4096 corners in one concave polygon");
}

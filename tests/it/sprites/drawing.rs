use image::{Rgba, RgbaImage};

use super::{BLACK, BLUE, GREEN, RED, Studio, WHITE, art, plain};
use crate::support::render;

/// One sprite of `picture` on a black canvas. `node` holds its transform.
fn draw(picture: &RgbaImage, canvas: (u32, u32), node: &str, fields: &str) -> RgbaImage {
    let studio = Studio::new();
    studio.picture("a.png", picture);
    let node = format!(r#"(id: "a", {node}, content: Sprite(image: "a.png", {fields}))"#);
    render(&studio.scene(&format!("canvas: {canvas:?}, nodes: [{node}]")))
}

/// The sprite has its bottom left at the canvas's, and must give just `expected`.
fn assert_draws(picture: &[&str], fields: &str, expected: &[&str]) {
    let expected = art(expected);
    let drawn = draw(&art(picture), expected.dimensions(), "name: \"a\"", &format!("anchor: (0, 0), {fields}"));
    assert_eq!(drawn, expected, "{fields}");
}

#[test]
fn a_flip_mirrors_about_the_anchor() {
    let flipped =
        |fields| draw(&art(&["rg", "bw"]), (4, 4), "position: (2, 2, 0)", &format!("anchor: (0, 0), {fields}"));
    assert_eq!(flipped(""), art(&["kkrg", "kkbw", "kkkk", "kkkk"]));
    assert_eq!(flipped("flip_x: true"), art(&["grkk", "wbkk", "kkkk", "kkkk"]));
    assert_eq!(flipped("flip_y: true"), art(&["kkkk", "kkkk", "kkbw", "kkrg"]));
    assert_eq!(flipped("flip_x: true, flip_y: true"), art(&["kkkk", "kkkk", "wbkk", "grkk"]));
}

#[test]
fn a_region_shows_its_texels_alone_also_inside_a_cell() {
    assert_draws(&["rrrr", "rgbr", "rrrr"], "region: (1, 1, 2, 1)", &["kkk", "gbk"]);
    assert_draws(&["rrgb", "rrwg"], r#"grid: (columns: 2), frame: "1", region: (0, 1, 2, 1)"#, &["kkk", "wgk"]);
}

#[test]
fn tiles_wrap_mirror_or_clamp_within_their_own_frame() {
    for (address, row) in [("Wrap", "rgrgrgk"), ("Mirror", "rggrrgk"), ("Clamp", "rgggggk")] {
        assert_draws(&["brgb"], &format!("region: (1, 0, 2, 1), tiles: (3, 2), address: {address}"), &[row, row]);
    }
    assert_draws(&["r", "g"], "tiles: (1, 2), address: Wrap", &["r", "g", "r", "g"]);
}

#[test]
fn nine_slice_keeps_its_corners_and_stretches_the_rest() {
    let picture = ["rrgb", "bwwg", "ggbr"];
    let fields = "nine_slice: (2, 1, 1, 1), size: (6, 4)";
    assert_draws(&picture, fields, &["rrgggb", "bwwwwg", "bwwwwg", "ggbbbr"]);
    // Borders that do not fit shrink, and the middle goes.
    assert_draws(&["rrwbb"], "nine_slice: (2, 0, 2, 0), size: (2, 1)", &["rbk"]);
}

#[test]
fn mipmaps_average_what_point_sampling_would_pick_from() {
    let checks = RgbaImage::from_fn(64, 64, |x, y| Rgba(if (x + y) % 2 == 0 { WHITE } else { BLACK }));
    let small = |fields| draw(&checks, (8, 8), "position: (4, 4, 0), scale: (0.125, 0.125, 1)", fields);
    assert!(small("").pixels().all(|pixel| [0, 255].contains(&pixel[0])));
    for fields in ["mipmaps: true", "mipmaps: true, filter: Linear"] {
        assert!(small(fields).pixels().all(|pixel| pixel[0].abs_diff(128) <= 1), "{fields}");
    }
    assert_eq!(draw(&checks, (64, 64), "position: (32, 32, 0)", "mipmaps: true"), checks);
}

#[test]
fn mipmaps_of_odd_sizes_average_light_in_linear_space() {
    let studio = Studio::new();
    studio.picture("a.png", &RgbaImage::from_fn(33, 17, |x, _| Rgba(if x % 2 == 0 { WHITE } else { BLACK })));
    let node = r#"(id: "a", position: (1, 1, 0), content: Sprite(image: "a.png", size: (2, 2), mipmaps: true))"#;
    for (space, grey) in [("Gamma", 128), ("Linear", 188)] {
        let drawn = render(&studio.scene(&format!("canvas: (2, 2), blend_space: {space}, nodes: [{node}]")));
        assert!(drawn.pixels().all(|pixel| pixel[0].abs_diff(grey) <= 1), "{space}: {drawn:?}");
    }
}

#[test]
fn a_neighbouring_cell_never_bleeds_in() {
    let studio = Studio::new();
    studio.picture(
        "a.png",
        &RgbaImage::from_fn(48, 48, |x, y| Rgba(if (x / 16, y / 16) == (1, 1) { RED } else { GREEN })),
    );
    let looks = ["Point", "Linear"].into_iter().flat_map(|filter| {
        ["mipmaps: false", "mipmaps: true", "address: Wrap", "address: Mirror"].map(|more| (filter, more))
    });
    for (filter, more) in looks {
        let node = |(index, scale): (usize, f32)| {
            let place = format!("position: ({}, 30.3, 0), scale: ({scale}, {scale}, 1)", 30.3 + 60.0 * index as f32);
            let cell = format!(r#"grid: (columns: 3, rows: 3), frame: "4", filter: {filter}, {more}"#);
            format!(r#"(id: "{index}", {place}, content: Sprite(image: "a.png", {cell})),"#)
        };
        let nodes: String = [1.37, 0.13, 3.3].into_iter().enumerate().map(node).collect();
        let drawn = render(&studio.scene(&format!("canvas: (180, 60), nodes: [{nodes}]")));
        assert_eq!([30, 90, 150].map(|x| drawn[(x, 29)].0), [RED; 3], "{filter} {more}");
        assert!(drawn.pixels().all(|pixel| pixel[1] == 0), "{filter} {more}");
    }
}

#[test]
fn differently_trimmed_frames_keep_a_dot_in_place_when_flipped() {
    let studio = Studio::new();
    // The dot is at (2, 1) of 7 x 5 in both: alone, and in the corner of a larger trim.
    let mut page = plain(5, 3, [0; 4]);
    (page[(0, 0)], page[(4, 1)]) = (Rgba(BLUE), Rgba(BLUE));
    studio.picture("a.png", &page);
    let frame = |x, [left, top, w, h]: [u32; 4]| {
        serde_json::json!({
            "frame": { "x": x, "y": 0, "w": w, "h": h }, "trimmed": true,
            "spriteSourceSize": { "x": left, "y": top, "w": w, "h": h }, "sourceSize": { "w": 7, "h": 5 },
        })
    };
    studio
        .write("a.json", serde_json::json!({ "frames": [frame(0, [2, 1, 1, 1]), frame(2, [0, 0, 3, 3])] }).to_string());
    for (flip, dot) in [("flip_x: false", (2, 1)), ("flip_x: true", (4, 1)), ("flip_y: true", (2, 3))] {
        for frame in 0..2 {
            let content = format!(r#"Sprite(image: "a.json", frame: "{frame}", {flip})"#);
            let scene = format!(r#"canvas: (7, 5), nodes: [(id: "a", position: (3.5, 2.5, 0), content: {content})]"#);
            let expected = RgbaImage::from_fn(7, 5, |x, y| Rgba(if (x, y) == dot { BLUE } else { BLACK }));
            assert_eq!(render(&studio.scene(&scene)), expected, "{flip}, frame {frame}");
        }
    }
}

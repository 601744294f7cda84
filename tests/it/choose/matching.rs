use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;
use image::RgbaImage;
use multiplane::assets::{Assets, Loading};
use multiplane::choose::{Difference, Generally, Goal, Matches, PaintMode, Query, SearchError, Unsuitable};
use multiplane::render::{Recorder, Renderer};
use multiplane::scene::{Blend, BlendSpace, Choice, Color, Operation, Preset, Scene};
use multiplane::world::World;

use super::stages::{STAGES, random_blend};
use super::with_subject;
use crate::support::{self, gpu, render};

fn search(scene: &Scene, goal: &Goal) -> Result<Matches, SearchError> {
    let query = with_subject(scene, &mut Assets::default(), Query::new).unwrap();
    query.search(&mut Recorder::new(gpu()), goal, &Loading::default())
}

fn picture_of(scene: &Scene) -> Goal {
    Goal::Picture(Arc::new(render(scene)))
}

fn mode(name: &str) -> PaintMode {
    *PaintMode::ALL.iter().find(|mode| mode.name == name).unwrap()
}

/// With colour multiplied by alpha again: an export divides by it, which magnifies an error of 1.
fn largest_error(picture: &RgbaImage, reference: &RgbaImage) -> u8 {
    let [picture, reference] = [picture, reference].map(|picture| {
        RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
            let straight = Color(picture[(x, y)].0).to_unit();
            Color::from_unit((straight * straight.w).with_w(straight.w)).0.into()
        })
    });
    Difference::between(&picture, &reference, 0).unwrap().largest
}

/// Hides a random state and space for each seed, and counts the best matches that the real renderer draws the same.
fn recovered(seeds: Range<u64>) -> usize {
    let (mut assets, mut renderer, mut recorder) = (Assets::default(), Renderer::new(gpu()), Recorder::new(gpu()));
    let is_recovered = |&seed: &u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        let (stage, hidden) = (STAGES[seed as usize % STAGES.len()], random_blend(&mut random));
        let [hidden_space, space] = [(); 2].map(|()| BlendSpace::ALL[random.usize(..2)]);
        let start = stage.scene(Blend { constant: hidden.constant, ..Blend::default() }, space, true);
        let query = with_subject(&start, &mut assets, Query::new).unwrap();
        let mut draw = |blend, space| {
            let world = World::settled(&stage.scene(blend, space, true), &mut assets, 0.0);
            renderer.picture(&world, world.settings().canvas).unwrap()
        };
        let reference = Arc::new(draw(hidden, hidden_space));
        let best =
            query.search(&mut recorder, &Goal::Picture(reference.clone()), &Loading::default()).unwrap().ranked[0];
        let error = largest_error(&draw(best.blend, best.space), &reference);
        if error > 1 {
            println!("seed {seed}, {}, {hidden_space:?}: off by {error}\n{hidden:?}\n{best:?}", stage.name);
        }
        error <= 1
    };
    seeds.filter(is_recovered).count()
}

#[test]
fn a_hidden_state_is_recovered_on_each_stage() {
    assert_eq!(recovered(100..107), 7);
}

#[test]
#[ignore = "takes a minute in a debug build"]
fn a_hidden_state_is_recovered_in_95_of_100_trials() {
    let count = recovered(0..100);
    println!("recovered {count} of 100");
    assert!(count >= 95);
}

#[test]
fn a_preset_wins_among_equals_and_the_rest_follow_in_order() {
    let reference = picture_of(&STAGES[0].scene(Preset::Screen.blend(), BlendSpace::Linear, true));
    let matches = search(&STAGES[0].scene(Blend::default(), BlendSpace::Gamma, true), &reference).unwrap();
    assert_eq!((matches.ranked[0].blend.preset(), matches.ranked[0].space), (Some(Preset::Screen), BlendSpace::Linear));
    assert_eq!(matches.verdict(), (true, "Screen in Linear space gives the reference.".into()));
    assert!(matches.ranked.len() > 3 && matches.ranked.last().unwrap().mean_error > matches.ranked[0].mean_error);
    assert!(matches.ranked.iter().any(|found| found.space == BlendSpace::Gamma));
}

#[test]
fn the_rest_of_the_canvas_decides_the_space_where_the_node_cannot() {
    let scene = |space| {
        support::scene(&format!(
            r##"canvas: (300, 200), blend_space: {space}, nodes: [
                (id: "haze", position: (200, 100, 0), content: Rect(size: (80, 80)), opacity: 0.5),
                (id: "it", position: (20, 20, 0), content: Rect(size: (8, 8)), tint: "#ff8000")]"##
        ))
    };
    assert_eq!(search(&scene("Gamma"), &picture_of(&scene("Linear"))).unwrap().ranked[0].space, BlendSpace::Linear);
    assert_eq!(search(&scene("Linear"), &picture_of(&scene("Linear"))).unwrap().ranked[0].space, BlendSpace::Linear);
}

#[test]
fn a_large_node_is_matched_under_what_covers_the_whole_canvas() {
    let scene = |blend| {
        support::scene(&format!(
            r##"canvas: (400, 300), nodes: [
                (id: "back", position: (200, 150, 0), content: Sprite(image: "presets/backdrop.png", size: (400, 300))),
                (id: "it", position: (200, 150, 0), content: Sprite(image: "presets/orb.png", size: (290, 290)), blend: {blend}),
                (id: "veil", position: (200, 150, 0), content: Rect(size: (900, 900)), tint: "#40208060")]"##
        ))
    };
    let matches = search(&scene("Normal"), &picture_of(&scene("Additive"))).unwrap();
    assert_eq!(matches.verdict(), (true, "Additive in Gamma space gives the reference.".into()));
    assert!(matches.ranked.is_sorted_by_key(|found| (found.mean_error * 10.0).round()), "{:?}", matches.ranked);
}

#[test]
fn a_reference_with_rounding_of_its_own_still_matches() {
    let mut picture = render(&STAGES[0].scene(Preset::Multiply.blend(), BlendSpace::Gamma, true));
    picture[(24, 24)][0] ^= 2;
    let matches = search(&STAGES[0].scene(Blend::default(), BlendSpace::Gamma, true), &Goal::Picture(picture.into()));
    assert_eq!(matches.unwrap().verdict(), (true, "Multiply in Gamma space gives the reference, to within 2.".into()));
}

#[test]
fn a_reference_that_no_state_gives_is_called_so() {
    let other = picture_of(&STAGES[3].scene(Blend::default(), BlendSpace::Gamma, true));
    let (is_possible, words) =
        search(&STAGES[0].scene(Blend::default(), BlendSpace::Gamma, true), &other).unwrap().verdict();
    assert!(!is_possible && words.starts_with("No single blend state gives the reference."), "{words}");
}

#[test]
fn paint_modes_are_matched_or_plainly_refused() {
    let scene = STAGES[0].scene(Blend::default(), BlendSpace::Linear, true);
    let verdict = |name| search(&scene, &Goal::Mode(mode(name))).unwrap().verdict();
    assert_eq!(verdict("Multiply"), (true, "Multiply gives Multiply.".into()));
    let (is_possible, words) = verdict("Overlay");
    assert!(!is_possible && words.starts_with("No single blend state gives Overlay: it needs a shader."), "{words}");

    let generally = |name| mode(name).generally(&Loading::default()).unwrap();
    assert_eq!(generally("Screen"), Generally::Always(Preset::Screen.blend()));
    assert!(matches!(generally("Exclusion"), Generally::Always(blend) if blend.premultiply));
    assert!(matches!(generally("Darken"), Generally::WhereSolid(blend) if blend.color.op == Operation::Min));
}

#[test]
#[ignore = "searches twice for each of 26 modes"]
fn the_manual_says_which_modes_one_state_gives() {
    let manual = std::fs::read_to_string(support::repository("docs/choosing-a-blend.md")).unwrap();
    for mode in PaintMode::ALL {
        let rows = manual.lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
        let (_, claim) = rows.rev().find(|(modes, _)| modes.split(", ").any(|name| name == mode.name)).unwrap();
        let truth = match mode.generally(&Loading::default()).unwrap() {
            Generally::Always(_) => "Always",
            Generally::WhereSolid(_) => "Where the node is solid",
            Generally::Never => "Never",
        };
        assert!(claim.starts_with(truth), "{}: {truth}", mode.name);
    }
}

/// Worked from the formulas of W3C Compositing and Blending Level 1.
#[test]
fn paint_modes_follow_their_formulas() {
    let (layer, behind) = (Vec4::new(0.2, 0.8, 0.4, 1.0), Vec4::new(0.6, 0.2, 0.4, 1.0));
    for (name, expected) in [
        ("Overlay", [0.36, 0.32, 0.32]),
        ("Hard Light", [0.24, 0.68, 0.32]),
        ("Soft Light", [0.456, 0.3488, 0.352]),
        ("Colour Dodge", [0.75, 1.0, 2.0 / 3.0]),
        ("Colour Burn", [0.0, 0.0, 0.0]),
        ("Difference", [0.4, 0.6, 0.0]),
        ("Luminosity", [0.834, 0.434, 0.634]),
        ("Colour", [0.0, 0.5457, 0.1819]),
        ("Hue", [0.0913, 0.4913, 0.2247]),
        ("Saturation", [0.729, 0.129, 0.429]),
    ] {
        let got = mode(name).apply(layer, behind);
        assert!(got.truncate().abs_diff_eq(expected.into(), 1e-3), "{name} gives {got}");
    }
    let corners = [Color::BLACK, Color::WHITE, Color::CLEAR].map(Color::to_unit);
    for (mode, layer) in PaintMode::ALL.iter().flat_map(|mode| corners.map(|layer| (mode, layer))) {
        assert!(corners.iter().all(|&behind| mode.apply(layer, behind).is_finite()), "{}", mode.name);
    }
}

#[test]
fn a_node_out_of_sight_or_a_stopped_search_gives_no_matches() {
    let away = support::scene(r#"nodes: [(id: "it", position: (-500, 0, 0), content: Rect(size: (8, 8)))]"#);
    assert_eq!(with_subject(&away, &mut Assets::default(), Query::new).err(), Some(Unsuitable::OutOfSight));

    let (scene, loading) = (STAGES[0].scene(Blend::default(), BlendSpace::Gamma, true), Loading::default());
    loading.cancel();
    let query = with_subject(&scene, &mut Assets::default(), Query::new).unwrap();
    let stopped = query.search(&mut Recorder::new(gpu()), &Goal::Mode(mode("Screen")), &loading);
    assert!(matches!(stopped, Err(SearchError::Stopped(_))));
}

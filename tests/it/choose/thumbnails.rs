use image::RgbaImage;
use multiplane::assets::Assets;
use multiplane::choose::{Backdrop, Difference, Sitting, Thumbnails, Unsuitable, with_color_row};
use multiplane::render::{Recorder, Renderer, Target, finish_picture};
use multiplane::scene::{Blend, BlendSpace, Choice, Equation, Factor, Operation, Preset, Scene};
use multiplane::world::World;

use super::stages::{STAGES, Stage, random_blend};
use super::with_subject;
use crate::support::{self, gpu};

fn sitting(scene: &Scene, assets: &mut Assets, backdrop: Backdrop) -> Result<Sitting, Unsuitable> {
    with_subject(scene, assets, |it| Sitting::new(it, &scene.settings().view(), backdrop, BlendSpace::ALL, 32))
}

fn thumbnails(fields: &str, backdrop: Backdrop, blends: &[Blend]) -> Thumbnails {
    let sitting = sitting(&support::scene(fields), &mut Assets::default(), backdrop).unwrap();
    sitting.draw(&mut Recorder::new(gpu()), blends).unwrap()
}

/// Draws each state with the real blender, in both spaces, and compares to within 1.
fn assert_true_to_the_blender(stages: &[Stage], backdrop: Backdrop, mut blends: impl FnMut() -> Vec<Blend>) {
    let (mut assets, mut renderer, mut recorder) = (Assets::default(), Renderer::new(gpu()), Recorder::new(gpu()));
    let mut faults = Vec::new();
    for stage in stages {
        let blends = blends();
        let sitting = sitting(&stage.scene(Blend::default(), BlendSpace::Gamma, true), &mut assets, backdrop).unwrap();
        let thumbnails = sitting.draw(&mut recorder, &blends).unwrap();
        assert!(thumbnails.originals.iter().any(|&other| other != thumbnails.originals[0]), "{}", stage.name);
        let mut target = Target::new(gpu(), sitting.view.size).unwrap();
        for (&blend, pictures) in blends.iter().zip(&thumbnails.pictures) {
            for (&space, thumbnail) in BlendSpace::ALL.iter().zip(pictures) {
                let world = World::settled(&stage.scene(blend, space, backdrop == Backdrop::Scene), &mut assets, 0.0);
                renderer.draw(&world, &sitting.view, &mut target).unwrap();
                let (raw, settings) = (target.read().unwrap(), world.settings());
                let real = if settings.background.is_opaque() { finish_picture(raw, settings) } else { raw };
                let error = Difference::between(thumbnail, &real, 0).unwrap().largest;
                faults.extend((error > 1).then(|| format!("{}, {space:?}: off by {error} for {blend:?}", stage.name)));
            }
        }
    }
    assert!(faults.is_empty(), "{} thumbnails are wrong:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn thumbnails_are_what_the_real_blender_draws() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut blends = || {
        let presets = [Preset::Normal, Preset::Opaque, Preset::Multiply, Preset::Subtract].map(Preset::blend);
        presets.into_iter().chain([(); 2].map(|()| random_blend(&mut random))).collect()
    };
    assert_true_to_the_blender(&STAGES, Backdrop::Behind, &mut blends);
    assert_true_to_the_blender(&STAGES, Backdrop::Scene, &mut blends);
}

#[test]
#[ignore = "makes thousands of pipelines"]
fn every_preset_and_every_cell_of_the_grid_is_what_the_real_blender_draws() {
    let grid = |op| {
        let rows = Factor::ALL.iter().flat_map(|&src| Factor::ALL.iter().map(move |&dst| Equation::new(src, dst, op)));
        let base = Blend { constant: "#c0804060".parse().unwrap(), ..Blend::default() };
        rows.map(|row| with_color_row(base, row, op == Operation::Subtract)).collect::<Vec<_>>()
    };
    assert_true_to_the_blender(&STAGES, Backdrop::Behind, || Preset::ALL.iter().map(|preset| preset.blend()).collect());
    assert_true_to_the_blender(&STAGES, Backdrop::Behind, || grid(Operation::Add));
    for op in [Operation::Subtract, Operation::RevSubtract] {
        assert_true_to_the_blender(&[STAGES[0], STAGES[5]], Backdrop::Behind, || grid(op));
    }
}

const HALF_WHITE: &str = r##"nodes: [
    (id: "red", position: (99, 99, 0), content: Rect(size: (80, 80)), tint: "#ff0000"),
    (id: "it", position: (99, 99, 0), content: Rect(size: (40, 40)), tint: "#ffffff80")]"##;

fn middle(picture: &RgbaImage) -> [u8; 4] {
    picture[(15, 15)].0
}

#[test]
fn half_white_on_black_is_128_in_gamma_and_188_in_linear() {
    let pictures = &thumbnails(HALF_WHITE, Backdrop::Black, &[Blend::default()]).pictures[0];
    assert_eq!([middle(&pictures[0]), middle(&pictures[1])], [[128, 128, 128, 255], [188, 188, 188, 255]]);
}

#[test]
fn each_backdrop_shows_through() {
    let in_gamma = |backdrop| thumbnails(HALF_WHITE, backdrop, &[Blend::default()]).pictures.remove(0).remove(0);
    assert_eq!(middle(&in_gamma(Backdrop::Behind)), [255, 128, 128, 255]);
    assert_eq!(middle(&in_gamma(Backdrop::White)), [255; 4]);
    assert_eq!(middle(&in_gamma(Backdrop::Grey)), [192, 192, 192, 255]);
    let checker = in_gamma(Backdrop::Checker);
    assert_eq!([checker[(15, 15)][0], checker[(21, 15)][0]], [224, 160]);
}

#[test]
fn look_alikes_point_to_the_preset_among_them() {
    // On an opaque backdrop DestAlpha is One.
    let twin =
        with_color_row(Blend::default(), Equation::new(Factor::SrcAlpha, Factor::DestAlpha, Operation::Add), false);
    let blends = [twin, Preset::Multiply.blend(), Preset::Additive.blend()];
    assert_eq!(thumbnails(HALF_WHITE, Backdrop::Grey, &blends).originals, [2, 1, 2]);
}

#[test]
fn a_node_with_no_blend_to_show_says_why() {
    for (node, why) in [
        ("", Unsuitable::Group),
        ("content: Rect(), visible: false", Unsuitable::Hidden),
        ("content: RenderTarget", Unsuitable::Empty),
        (r#"content: Sprite(image: "gone.png")"#, Unsuitable::Empty),
    ] {
        let scene = support::scene(&format!(r#"nodes: [(id: "it", {node})]"#));
        assert_eq!(sitting(&scene, &mut Assets::default(), Backdrop::Behind).err(), Some(why));
    }
}

//! The doctor names real faults, its fixes cure them in the real renderer, and it leaves good art alone.

use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use multiplane::assets::Loading;
use multiplane::editor::Editor;
use multiplane::explain::doctor::{Cause, Finding, Fix, Patient, Shade};
use multiplane::scene::{AlphaMode, AssetPath, Preset, Scene};
use tempfile::TempDir;

use super::{assert_near, world_of};
use crate::support::{key, reference, render, repository, scene};

fn diagnose(scene: &Scene) -> Option<Finding> {
    Patient::of(scene, &world_of(scene), key(scene, "it")).unwrap().diagnose()
}

fn treated(scene: &Scene, fix: Fix) -> Scene {
    let mut editor = Editor::default();
    editor.start(scene.clone(), "Treated");
    editor.perform("Fix", |editing| editing.transaction.update(key(scene, "it"), |node| fix.apply(node)));
    editor.scene().clone()
}

/// One pixel that looks at the middle of a picture.
fn showing(picture: &Path, background: &str, sprite: &str, node: &str) -> Scene {
    scene(&format!(
        r#"canvas: (1, 1), background: "{background}",
           nodes: [(id: "it", position: (0.5, 0.5, 0), content: Sprite(image: {picture:?}, {sprite}), {node})]"#
    ))
}

fn write_row(folder: &TempDir, texels: &[[u8; 4]]) -> PathBuf {
    let file = folder.path().join(format!("{}.png", folder.path().read_dir().unwrap().count()));
    RgbaImage::from_fn(texels.len() as u32, 1, |x, _| Rgba(texels[x as usize])).save(&file).unwrap();
    file
}

/// Checks the cause, the middle pixel before and after every fix, and the same for a repaired copy.
#[track_caller]
fn assert_cured(scene: &Scene, cause: Cause, before: [u8; 3], after: [u8; 3]) -> Vec<Fix> {
    let finding = diagnose(scene).unwrap();
    assert_eq!(finding.cause, cause);
    assert_near(render(scene)[(0, 0)].0, before);
    for &fix in &finding.fixes {
        let cured = treated(scene, fix);
        assert_near(render(&cured)[(0, 0)].0, after);
        assert!(diagnose(&cured).is_none(), "{fix:?}");
        assert!(finding.close_up(Some(fix), 48) != finding.close_up(None, 48), "{fix:?}");
    }
    if let Some(repair) = finding.repair() {
        let source = scene[key(scene, "it")].content.sprite().unwrap().image.clone();
        let (original, copy) = (std::fs::read(source.as_path()).unwrap(), source.as_path().with_extension("copy.png"));
        assert!(repair.write_copy(&source, source.as_path(), &Loading::default()).unwrap_err().contains("original"));
        repair.write_copy(&source, &copy, &Loading::default()).unwrap();
        assert_eq!(std::fs::read(source.as_path()).unwrap(), original);

        let mut editor = Editor::default();
        editor.start(treated(scene, Fix::Alpha(repair.alpha_mode())), "Copy");
        editor.perform("Relink", |editing| editing.relink(&source, &AssetPath::new(&copy)));
        assert_near(render(editor.scene())[(0, 0)].0, after);
    }
    finding.fixes
}

#[test]
fn colour_under_zero_alpha_is_a_halo_only_when_filtered() {
    let folder = tempfile::tempdir().unwrap();
    let dark = write_row(&folder, &[[255; 4], [0; 4]]);
    let scene = showing(&dark, "#ffffff", "filter: Linear", "");
    let fixes = assert_cured(&scene, Cause::HiddenColor(Shade::Dark), [191; 3], [255; 3]);
    assert_eq!(fixes, [AlphaMode::BleedOnLoad, AlphaMode::PremultiplyOnLoad].map(Fix::Alpha));
    assert!(diagnose(&showing(&dark, "#ffffff", "", "")).is_none());

    let bright = showing(&write_row(&folder, &[[0, 0, 0, 255], [255, 255, 255, 0]]), "#000000", "filter: Linear", "");
    assert_cured(&bright, Cause::HiddenColor(Shade::Bright), [64; 3], [0; 3]);
    let keyed = showing(&write_row(&folder, &[[0, 255, 0, 255], [255, 0, 255, 0]]), "#00ff00", "filter: Linear", "");
    assert_cured(&keyed, Cause::HiddenColor(Shade::Coloured), [64, 191, 64], [0, 255, 0]);
}

#[test]
fn premultiplied_art_drawn_as_straight_and_the_reverse() {
    let folder = tempfile::tempdir().unwrap();
    for texels in [&[[128; 4]][..], &[[64; 4], [128; 4], [192; 4]]] {
        let scene = showing(&write_row(&folder, texels), "#ffffff", "", "");
        assert_eq!(
            assert_cured(&scene, Cause::MultipliedTwice, [191; 3], [255; 3]),
            [Fix::Alpha(AlphaMode::Premultiplied)]
        );
    }
    let straight = write_row(&folder, &[[255, 255, 255, 128]]);
    let marked = showing(&straight, "#000000", "alpha: Premultiplied", "");
    assert_eq!(assert_cured(&marked, Cause::NotPremultiplied, [255; 3], [128; 3])[0], Fix::Alpha(AlphaMode::Straight));
    let by_factors = showing(&straight, "#000000", "", "blend: Custom(color: (src: One))");
    assert!(assert_cured(&by_factors, Cause::NotPremultiplied, [255; 3], [128; 3]).contains(&Fix::Premultiply));
}

#[test]
fn a_blend_that_ignores_alpha_shows_a_box_unless_the_art_is_made_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let [on_black, on_white] =
        [0, 255].map(|grey| write_row(&folder, &[[90, 9, 9, 255], [grey, grey, grey, 0], [255; 4]]));
    let with = |picture: &Path, blend: &str| showing(picture, "#808080", "", &format!("blend: {blend}"));
    for (picture, blend, boxed, cure) in [
        (&on_black, "Opaque", 0, Preset::Normal),
        (&on_white, "AddRaw", 255, Preset::Additive),
        (&on_black, "Modulate", 0, Preset::Multiply),
    ] {
        assert_eq!(assert_cured(&with(picture, blend), Cause::IgnoredAlpha, [boxed; 3], [128; 3])[0], Fix::Blend(cure));
    }
    let mask = "Custom(color: (src: Zero, dst: SrcAlpha))";
    for (picture, blend) in [(&on_black, "AddRaw"), (&on_white, "Modulate"), (&on_white, "Screen"), (&on_white, mask)] {
        assert!(diagnose(&with(picture, blend)).is_none(), "{blend}");
    }
}

#[test]
fn dark_straight_art_is_not_taken_for_premultiplied() {
    let folder = tempfile::tempdir().unwrap();
    let outline = [64, 128, 192].map(|alpha| [40, 40, 40, alpha]);
    let over_shadow = [[0, 0, 0, 60], [0, 0, 0, 120], [150, 150, 150, 190], [215, 215, 215, 230]];
    for texels in [&outline[..], &over_shadow, &[[70, 90, 100, 128]], &[[0, 0, 0, 30], [0, 0, 0, 200]]] {
        assert!(diagnose(&showing(&write_row(&folder, texels), "#ffffff", "", "")).is_none(), "{texels:?}");
    }
}

/// The names of the PNGs in `folders` that have a finding under the Linear filter. None may under Point.
fn alarms(folders: impl IntoIterator<Item = PathBuf>) -> Vec<String> {
    let files =
        folders.into_iter().flat_map(|folder| folder.read_dir().into_iter().flatten()).map(|file| file.unwrap().path());
    let has_alarm = |file: &PathBuf| {
        let scene = showing(file, "#000000", "filter: Linear", "");
        diagnose(&scene)
            .inspect(|finding| assert_eq!(finding.cause, Cause::HiddenColor(Shade::Dark), "{file:?}"))
            .is_some()
    };
    let pictures = files.filter(|file| file.extension().is_some_and(|extension| extension == "png"));
    pictures.filter(has_alarm).map(|file| file.file_name().unwrap().display().to_string()).collect()
}

#[test]
fn of_the_sample_art_only_the_smoke_has_a_halo() {
    assert_eq!(alarms(repository("assets").read_dir().unwrap().map(|folder| folder.unwrap().path())), ["smoke.png"]);
}

#[test]
#[ignore = "reads the reference files"]
fn of_real_game_art_only_the_coin_has_a_halo() {
    // Its white rim does lie on transparent black.
    assert_eq!(alarms([reference("sprites/game")]), ["coin.png"]);
}

#[test]
fn every_soft_sample_picture_is_recognised_once_premultiplied() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["room/duck.png", "room/steam.png", "robot/head.png", "presets/orb.png", "space/sun.png"] {
        let original = repository("assets").join(name);
        let finding = diagnose(&showing(&original, "#000000", "alpha: Premultiplied", "")).unwrap();
        let copy = folder.path().join("premultiplied.png");
        finding.repair().unwrap().write_copy(&AssetPath::new(&original), &copy, &Loading::default()).unwrap();
        let cause = |sprite| diagnose(&showing(&copy, "#000000", sprite, "")).map(|finding| finding.cause);
        assert_eq!([cause(""), cause("alpha: Premultiplied")], [Some(Cause::MultipliedTwice), None], "{name}");
    }
}

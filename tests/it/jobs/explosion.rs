use egui::{Key, Modifiers};
use multiplane::scene::{Blend, Preset};

use super::{drop_art, save_as, shown};
use crate::support::multiplane;
use crate::ui::Window;

super::on_both_screens!(slice_play_blend_and_hand_over);

const OTHERS: [&str; 5] = ["spark", "smoke", "glow", "steam", "duck"];

fn slice_play_blend_and_hand_over(window: &mut Window) {
    drop_art(window, &["level/explosion.png", "level/level.png"]);
    window.eventually("the offer to slice", |window| window.says("a sheet of 4 × 4 frames"));
    window.click("Slice and play");
    assert!(window.editor().clock.playing);
    assert_eq!(window.selected(), ["explosion"]);

    window.click("explosion");
    window.tap(Key::Space);
    assert!(!window.editor().clock.playing);
    window.enter("Time", "0");
    let level = shown(window, 670.0, 340.0);
    window.enter("Time", "0.5");
    let fire = shown(window, 670.0, 340.0);
    assert_ne!(fire, level, "the fireball has grown over this point");

    window.click("Gallery panel");
    window.click("Additive in Gamma");
    window.click("Gallery panel");
    let glow = shown(window, 670.0, 340.0);
    assert!(glow != fire && (0..3).all(|at| glow[at] >= fire[at].max(level[at])), "{level:?} {fire:?} {glow:?}");
    window.press(Modifiers::COMMAND, Key::B);

    drop_art(window, &["level/spark.png", "level/smoke.png", "room/glow.png", "room/steam.png", "room/duck.png"]);
    window.paste();
    assert_eq!(OTHERS.map(|name| window.node(name).blend), [Preset::Additive.blend(); 5]);
    assert_eq!(window.node("level").blend, Blend::default());

    let file = save_as(window, "blast");
    window.click("explosion");
    window.click("Code panel");
    window.click("Copy as Direct3D 11 code");
    for line in ["SrcBlend = D3D11_BLEND_SRC_ALPHA;", "DestBlend = D3D11_BLEND_ONE;"] {
        assert!(window.clipboard.contains(line), "{}", window.clipboard);
    }
    let printed = multiplane().arg("code").arg(file).args(["explosion", "--for", "d3d11"]).output().unwrap();
    let state = |code: &str| code.lines().filter(|line| line.contains("D3D11_")).collect::<String>();
    assert_eq!(state(&window.clipboard), state(&String::from_utf8(printed.stdout).unwrap()));
}

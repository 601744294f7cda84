use super::{drop_art, shown};
use crate::support::render;
use crate::ui::Window;

super::on_both_screens!(find_cure_and_repaint);

/// The smoke is pale and lies on white, so anything much darker is its halo.
fn darkest(window: &Window) -> u8 {
    render(window.editor().scene()).pixels().map(|pixel| pixel[2]).min().unwrap()
}

fn find_cure_and_repaint(window: &mut Window) {
    window.enter("Background", "#ffffff");
    drop_art(window, &["level/smoke.png"]);
    let (file, clean) = (window.path("smoke.png"), darkest(window));
    let bytes = std::fs::read(&file).unwrap();
    window.click("Keep proportions");
    window.enter("Scale X", "8");
    window.choose("Filter", "Linear");
    assert!(darkest(window) < clean - 20, "{} {clean}", darkest(window));

    // The inspector is scrolled down to Filter, and the warning shows all the same.
    window.click_at(window.control("Dark halo: see the Doctor").rect().center());
    assert!(window.says("under its transparent texels"));
    window.click("Bleed the edges");
    assert!(darkest(window) >= clean && window.says("No cause of a halo"));
    assert!(std::fs::read(&file).unwrap() == bytes, "the cure leaves the file alone");

    let (steps, mut repainted) = (window.steps().len(), image::open(&file).unwrap().into_rgba8());
    repainted.pixels_mut().filter(|pixel| pixel[3] > 0).for_each(|pixel| pixel.0 = [255, 128, 0, pixel[3]]);
    repainted.save(&file).unwrap();
    window.eventually("the reload", |window| shown(window, 700.0, 400.0) == [255, 128, 0, 255]);
    assert_eq!(window.steps().len(), steps);
    assert!(render(window.editor().scene()).pixels().all(|pixel| pixel[0] == 255), "the new paint has no halo either");
}

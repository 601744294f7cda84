use egui::{Key, Modifiers, Pos2, vec2};
use multiplane::ui::Tab;

use super::{RED, Studio, art, four_cells, open, plain, sprite};
use crate::support::render;
use crate::ui::Window;

fn sheet_tab(studio: &Studio, fields: &str) -> Window {
    let node = format!(r#"(id: "a", position: (32, 16, 0), content: Sprite({fields}))"#);
    let mut window = studio.window(&format!("canvas: (64, 32), nodes: [{node}]"));
    window.click("a");
    window.workspace().reveal(Tab::Sheet);
    window.settle();
    window
}

/// Where a texel is, in a picture of `size` that lies on the tab's table.
fn texel(window: &Window, size: egui::Vec2, at: egui::Vec2) -> Pos2 {
    let room = window.control("The sprite's picture").rect().shrink(8.0);
    room.center() + (at - size / 2.0) * (room.size() / size).min_elem()
}

#[test]
fn a_grid_is_set_and_its_frames_chosen_from_the_picture_the_strip_and_the_keys() {
    let studio = Studio::new();
    studio.picture("a.png", &four_cells());
    let mut window = sheet_tab(&studio, r#"image: "a.png""#);
    assert!(window.has("Slice and play"));
    window.click("Grid");
    window.enter("Columns", "4");
    window.click_at(texel(&window, vec2(64.0, 16.0), vec2(40.0, 8.0)));
    assert_eq!(sprite(&window, "a").frame.as_deref(), Some("2"));
    window.click("Frame 3");
    assert_eq!(sprite(&window, "a").frame.as_deref(), Some("3"));
    window.tap(Key::Period);
    assert_eq!(sprite(&window, "a").frame, None);

    window.choose("Plays", "All frames");
    window.click("Timing");
    window.enter("Speed", "2");
    window.choose("Repeat", "PingPong");
    assert!(window.editor().clock.playing && sprite(&window, "a").play.as_ref().unwrap().speed == 2.0);

    window.workspace().editor.clock.seconds = 0.0;
    let steps = window.steps().len();
    window.workspace().editor.clock.playing = false;
    window.click("Next frame");
    assert!((window.editor().clock.seconds - 0.05).abs() < 1e-9 && window.steps().len() == steps);
}

#[test]
fn clips_are_chosen_by_name() {
    let studio = Studio::new();
    studio.picture("a.png", &four_cells());
    let frames = [0, 16, 32, 48].map(|x| serde_json::json!({ "frame": { "x": x, "y": 0, "w": 16, "h": 16 } }));
    let tags = serde_json::json!([{ "name": "idle", "from": 0, "to": 1 }, { "name": "run", "from": 2, "to": 3 }]);
    studio.write("a.json", serde_json::json!({ "frames": frames, "meta": { "frameTags": tags } }).to_string());
    let mut window = sheet_tab(&studio, r#"image: "a.json""#);
    window.choose("Plays", "run");
    assert_eq!(sprite(&window, "a").play.as_ref().unwrap().clip.as_deref(), Some("run"));
    assert_eq!(window.steps(), ["Choose clip"]);
}

#[test]
fn regions_and_borders_are_dragged_as_one_step_each() {
    let (studio, size) = (Studio::new(), vec2(20.0, 10.0));
    studio.picture("a.png", &plain(20, 10, RED));
    let mut window = sheet_tab(&studio, r#"image: "a.png""#);
    window.click("Nine-slice");
    for (border, to) in
        [("Left border", vec2(3.0, 5.0)), ("Bottom border", vec2(10.0, 6.0)), ("Right border", vec2(-9.0, 5.0))]
    {
        window.drag(window.control(border).rect().center(), texel(&window, size, to));
    }
    assert_eq!((sprite(&window, "a").nine_slice, window.steps().len()), (Some([3, 0, 17, 4]), 3));

    window.click("Crop");
    window.drag(texel(&window, size, vec2(12.5, 7.5)), texel(&window, size, vec2(4.5, 2.5)));
    assert_eq!(sprite(&window, "a").region, Some([4, 2, 9, 6]));
    window.start_drag(window.control("Right edge").rect().center(), texel(&window, size, vec2(18.0, 5.0)));
    assert_eq!(sprite(&window, "a").region, Some([4, 2, 14, 6]));
    window.tap(Key::Escape);
    window.release();
    assert_eq!((sprite(&window, "a").region, window.steps().len()), (Some([4, 2, 9, 6]), 4));
}

#[test]
fn onion_skins_show_in_the_viewport_and_not_in_an_export() {
    let studio = Studio::new();
    // A dot that moves right by a texel each frame.
    studio.picture("a.png", &art(&["w...w...w"]));
    let mut window = sheet_tab(&studio, r#"image: "a.png", grid: (columns: 3), frame: "1", size: (60, 20)"#);
    let shown = |window: &mut Window| {
        let screen = window.harness.render().unwrap();
        [12.3, 52.3].map(|x| window.at(glam::vec3(x, 16.3, 0.0))).map(|at| screen[(at.x as u32, at.y as u32)].0)
    };
    assert_eq!(shown(&mut window), [super::BLACK; 2]);
    window.command("Onion skin");
    let [before, after] = shown(&mut window);
    assert!(before[0] > before[1] + 30 && after[1] > after[0] + 30, "{before:?} {after:?}");

    window.press(Modifiers::COMMAND, Key::E);
    window.give_path(&studio.path("out.png"));
    let exported = open(&studio.path("out.png"));
    assert!(exported == render(window.editor().scene()) && exported[(12, 16)].0 == super::BLACK);
}

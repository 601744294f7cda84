//! The Assets tab on a folder of 2,000 pictures, and a 4096 x 4096 sheet from the drop to the export.
//!
//! A frame's time is the window's own work, with its accessibility tree and texture uploads, and without rasterising.

mod common;

use std::path::Path;
use std::time::Duration;

use common::{median, milliseconds};
use egui::{Event, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::UVec2;
use image::{Rgba, RgbaImage};
use multiplane::assets::sheet::guess_grid;
use multiplane::assets::{Assets, Loading, Mipmaps, Sheet, SheetSource};
use multiplane::export::{Export, Format};
use multiplane::render::Gpu;
use multiplane::scene::{AssetPath, BlendSpace};
use multiplane::ui::{App, Launch, Tab, wgpu_setup};

const PICTURES: usize = 2000;
const PICTURE_SIDE: u32 = 512;

struct Window(Harness<'static, App>, wgpu::Device);

impl Window {
    /// On a scene of these nodes, saved in `folder`.
    fn open(folder: &Path, nodes: &str) -> Self {
        let scene = folder.join("scene.ron");
        std::fs::write(&scene, format!("Scene(version: 1, nodes: [{nodes}])")).unwrap();
        let launch = Launch { files: vec![scene], data_folder: folder.join(".data"), own_file_dialog: true };
        let builder = Harness::builder().with_size(vec2(1920.0, 1080.0)).with_step_dt(1.0 / 60.0);
        let state = egui_kittest::wgpu::create_render_state(wgpu_setup(), Default::default());
        let builder = builder.renderer(egui_kittest::wgpu::WgpuTestRenderer::from_render_state(state.clone()));
        let mut window = Self(builder.build_eframe(|it| App::new(it, launch).unwrap()), state.device);
        window.settle();
        window
    }

    fn frame(&mut self) -> f64 {
        let (time, ()) = milliseconds(|| self.0.step());
        self.1.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        std::thread::sleep(Duration::from_millis(16).saturating_sub(Duration::from_secs_f64(time / 1000.0)));
        time
    }

    /// Runs until nothing is loading, and tells the longest frame.
    fn settle(&mut self) -> f64 {
        let (mut longest, mut calm_frames) = (0.0f64, 0);
        while calm_frames < 3 {
            longest = longest.max(self.frame());
            calm_frames = if self.0.state().workspace.is_busy() { 0 } else { calm_frames + 1 };
        }
        longest
    }

    fn reveal(&mut self, tab: Tab) -> f64 {
        self.0.state_mut().workspace.reveal(tab);
        milliseconds(|| self.settle()).0
    }
}

/// Shaded discs, one in each cell, with clear gutters.
fn discs(side: u32, cell: u32, blue: u8) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let from_middle = (UVec2::new(x, y) % cell).as_vec2().distance(glam::Vec2::splat(cell as f32 / 2.0));
        let is_inside = from_middle < cell as f32 * 0.45;
        Rgba(if is_inside { [(x ^ y) as u8, from_middle as u8, blue, 255] } else { [0; 4] })
    })
}

fn folder_of_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let name = |number: usize| folder.path().join(format!("picture {number}.png"));
    discs(PICTURE_SIDE, PICTURE_SIDE, 0).save(name(0)).unwrap();
    (1..PICTURES).for_each(|number| std::fs::hard_link(name(0), name(number)).unwrap());
    let mut window = Window::open(folder.path(), "");
    let peak_before = peak_memory_mib();
    println!("folder_first_thumbnails_ms={:.0}", window.reveal(Tab::Assets));

    let over_grid = window.0.get_by_label("picture 0.png").rect().center();
    window.0.input_mut().events.push(Event::PointerMoved(over_grid));
    let last = format!("picture {}.png", PICTURES - 1);
    let mut frames = Vec::new();
    while window.0.query_by_label(&last).is_none() {
        assert!(frames.len() < 2000, "the list does not scroll");
        let (unit, delta, phase) = (egui::MouseWheelUnit::Point, vec2(0.0, -40.0), egui::TouchPhase::Move);
        window.0.input_mut().events.push(Event::MouseWheel {
            unit,
            delta,
            phase,
            modifiers: <_>::default(),
            source: egui::MouseWheelSource::Wheel,
        });
        frames.push(window.frame());
    }
    frames.sort_by(f64::total_cmp);
    println!("folder_scroll_frame_ms={:.2}", frames[frames.len() / 2]);
    println!("folder_scroll_frame_p99_ms={:.2}", frames[frames.len() * 99 / 100]);
    println!("folder_catch_up_ms={:.0}", milliseconds(|| window.settle()).0);
    let textures: usize = window.0.ctx.tex_manager().read().allocated().map(|(_, it)| it.bytes_used()).sum();
    println!("folder_full_size_mib={}", (PICTURES * 4 * (PICTURE_SIDE as usize).pow(2)) >> 20);
    println!("folder_textures_mib={}", textures >> 20);
    if let Some((before, after)) = peak_before.zip(peak_memory_mib()) {
        println!("folder_peak_memory_growth_mib={}", after - before);
    }
}

/// Only Linux tells it this way.
fn peak_memory_mib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
}

fn large_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let (file, next) = (folder.path().join("sheet.png"), folder.path().join(".next.png"));
    discs(4096, 256, 0).save(&file).unwrap();
    discs(4096, 256, 255).save(&next).unwrap();

    let (time, sheet) = milliseconds(|| Sheet::load(&SheetSource::plain(AssetPath::new(&file)), &Loading::default()));
    println!("sheet_decode_ms={time:.0}");
    let picture = &sheet.unwrap().frames[0].picture.clone();
    let (time, grid) = milliseconds(|| guess_grid(picture).unwrap());
    assert_eq!((grid.columns, grid.rows), (16, 16));
    println!("sheet_guess_grid_ms={time:.0}");
    let mipmaps = Mipmaps { rect: picture.whole(), space: BlendSpace::Gamma, weigh_by_alpha: false };
    println!(
        "sheet_mipmaps_ms={:.0}",
        milliseconds(|| Assets::default().mipmaps(&AssetPath::new(&file), picture, mipmaps).unwrap()).0
    );

    let content = r#"Sprite(image: "sheet.png", grid: (columns: 16, rows: 16), play: (fps: 60))"#;
    let mut window = Window::open(folder.path(), &format!(r#"(id: "a", position: (640, 360, 0), content: {content})"#));
    window.0.state_mut().workspace.editor.select_all();
    println!("sheet_tab_ready_ms={:.0}", window.reveal(Tab::Sheet));

    let shown = |window: &Window| {
        let draw = window.0.state().workspace.editor.world().draws().next().unwrap().1;
        draw.texture.as_ref().unwrap().picture.id()
    };
    let (before, mut longest) = (shown(&window), 0.0f64);
    let (time, ()) = milliseconds(|| {
        std::fs::rename(&next, &file).unwrap();
        while shown(&window) == before {
            longest = longest.max(window.frame());
        }
    });
    println!("sheet_reload_ms={time:.0}\nsheet_reload_longest_frame_ms={:.0}", longest.max(window.settle()));
    window.0.state_mut().workspace.editor.clock.playing = true;
    println!("sheet_playing_frame_ms={:.2}", median((0..60).map(|_| window.frame())));

    let scene = window.0.state().workspace.editor.scene();
    let export = Export { only: scene.keys().collect(), transparent: true, ..Export::new(Format::Sheet) };
    let (export, gpu) = (Export { fps: Some(60.0), ..export }, Gpu::headless().unwrap());
    let output = folder.path().join("out.json");
    let (time, exported) = milliseconds(|| export.run(scene, None, &output, &gpu, &Loading::default()).unwrap());
    assert_eq!((exported.frames, exported.size), (256, UVec2::splat(256)));
    println!("sheet_export_ms={time:.0}");
}

fn main() {
    folder_of_pictures();
    large_sheet();
}

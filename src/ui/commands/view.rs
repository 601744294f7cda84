use egui::{Key, Modifiers, ThemePreference};
use lucide_icons::Icon;

use super::{Command, Entry};
use crate::editor::Looking;
use crate::ui::dock::DockRequest;
use crate::ui::{Tab, Workspace};

pub(super) fn menu() -> Vec<Entry> {
    let themes = [
        theme("Dark theme", Icon::Moon, ThemePreference::Dark),
        theme("Light theme", Icon::Sun, ThemePreference::Light),
        theme("The desktop's theme", Icon::Monitor, ThemePreference::System),
    ];
    let radians = Command::toggle(
        "Angles in radians",
        Icon::Radius,
        |workspace| workspace.preferences.radians,
        |workspace, on| workspace.preferences.radians = on,
    );
    vec![
        palette().into(),
        Entry::Separator,
        through_camera().into(),
        around().into(),
        frame_selection().into(),
        fit_canvas().into(),
        actual_size().into(),
        zoom("Zoom in", Icon::ZoomIn, 2.0).key(Modifiers::NONE, Key::Plus).key(Modifiers::NONE, Key::Equals).into(),
        zoom("Zoom out", Icon::ZoomOut, 0.5).key(Modifiers::NONE, Key::Minus).into(),
        grid().into(),
        super::transform::rulers(),
        Entry::Submenu("Camera and axes", Icon::Axis3d, crate::ui::camera::commands()),
        Entry::Submenu("Matrices", Icon::Brackets, crate::ui::matrices::commands()),
        Entry::Separator,
        play().into(),
        rewind().into(),
        Entry::Submenu("Sprite frames", Icon::Film, crate::ui::sheet::commands()),
        Entry::Separator,
        radians.help("Only how they are shown. The file always holds degrees.").into(),
        Entry::Submenu("Theme", Icon::Palette, themes.into()),
        Entry::Submenu("Panels", Icon::PanelsTopLeft, Tab::ALL.iter().map(|&tab| panel(tab).into()).collect()),
        Command::new("Reset layout", Icon::LayoutDashboard, |workspace| {
            workspace.dock_requests.push(DockRequest::Reset)
        })
        .into(),
    ]
}

pub fn palette() -> Command {
    let command = Command::new("Find a command…", Icon::Command, |workspace| workspace.palette.open());
    command.key(Modifiers::COMMAND, Key::K).key(super::SHIFT_COMMAND, Key::P).even_while_typing()
}

pub fn panel(tab: Tab) -> Command {
    let toggle = move |workspace: &mut Workspace| {
        let request = if workspace.is_visible(tab) { DockRequest::Close(tab) } else { DockRequest::Reveal(tab) };
        workspace.dock_requests.push(request);
    };
    Command::new(format!("{} panel", tab.name()), tab.icon(), toggle)
        .help(tab.help())
        .checked(move |workspace| workspace.is_visible(tab))
}

fn theme(name: &'static str, icon: Icon, theme: ThemePreference) -> Entry {
    Command::new(name, icon, move |workspace| workspace.context.set_theme(theme))
        .checked(move |workspace| workspace.context.options(|options| options.theme_preference == theme))
        .into()
}

fn looking(name: &'static str, icon: Icon, looking: Looking) -> Command {
    Command::new(name, icon, move |workspace| workspace.editor.viewpoint.looking = looking)
        .checked(move |workspace| workspace.editor.viewpoint.looking == looking)
}

pub fn through_camera() -> Command {
    let command = looking("Look through the camera", Icon::Video, Looking::ThroughCamera);
    command.help("The canvas, exactly as the game will draw it.").key(Modifiers::NONE, Key::Num2)
}

pub fn around() -> Command {
    looking("Look around in 3D", Icon::Rotate3d, Looking::Around)
        .help("The scene's camera stays where it is.")
        .key(Modifiers::NONE, Key::Num3)
}

pub fn frame_selection() -> Command {
    let command = Command::new("Frame the selection", Icon::Focus, |workspace| workspace.editor.frame_selection());
    command.help("Or everything, if nothing is selected.").key(Modifiers::NONE, Key::F)
}

pub fn fit_canvas() -> Command {
    let fit = |workspace: &mut Workspace| {
        workspace.editor.viewpoint.looking = Looking::ThroughCamera;
        workspace.editor.viewpoint.fit_canvas();
    };
    Command::new("Fit the canvas", Icon::Maximize, fit).key(Modifiers::NONE, Key::Num0)
}

pub fn actual_size() -> Command {
    let zoom = |workspace: &mut Workspace| {
        let settings = workspace.editor.scene().settings().clone();
        workspace.editor.viewpoint.looking = Looking::ThroughCamera;
        workspace.editor.viewpoint.set_zoom(&settings, 1.0);
    };
    Command::new("Actual size", Icon::Scan, zoom)
        .help("One pixel of the canvas for each pixel of your screen.")
        .key(Modifiers::NONE, Key::Num1)
}

fn zoom(name: &'static str, icon: Icon, factor: f32) -> Command {
    Command::new(name, icon, move |workspace| {
        let (settings, viewpoint) = (workspace.editor.scene().settings().clone(), &mut workspace.editor.viewpoint);
        // On to the next power of two, where every pixel of the canvas is the same size.
        let zoom = viewpoint.canvas_view(&settings).zoom;
        let step = (zoom.log2() + factor.log2() * 0.51).round().exp2() / zoom;
        let factor = if viewpoint.looking == Looking::Around { factor.sqrt() } else { step };
        viewpoint.zoom(&settings, factor, viewpoint.panel.as_vec2() / 2.0);
    })
}

/// The canvas and the 3D view each remember their own.
pub fn grid() -> Command {
    let get = |workspace: &Workspace| match workspace.editor.viewpoint.looking {
        Looking::ThroughCamera => workspace.preferences.grid,
        Looking::Around => !workspace.preferences.hide_ground,
    };
    let set = |workspace: &mut Workspace, on: bool| match workspace.editor.viewpoint.looking {
        Looking::ThroughCamera => workspace.preferences.grid = on,
        Looking::Around => workspace.preferences.hide_ground = !on,
    };
    Command::toggle("Grid", Icon::Grid3x3, get, set).help("It is never part of an export.").key(Modifiers::NONE, Key::G)
}

pub fn play() -> Command {
    Command::toggle(
        "Play or pause",
        Icon::Play,
        |workspace| workspace.editor.clock.playing,
        |workspace, on| workspace.editor.clock.playing = on,
    )
    .help("Shows spin, orbit and flipbooks. The stored values stay as they are.")
    .when(|workspace| workspace.editor.world().is_animated() || workspace.editor.clock.playing)
    .key(Modifiers::NONE, Key::Space)
}

pub fn rewind() -> Command {
    Command::new("Back to time zero", Icon::SkipBack, |workspace| workspace.editor.clock = <_>::default())
        .key(Modifiers::SHIFT, Key::Space)
}

//! The choices of an animated export.

use egui::{Align, Button, Checkbox, Id, Layout, Modal, RichText, Ui, vec2};

use crate::editor::Editor;
use crate::export::{self, Format, Timing};
use crate::scene::NodeKey;
use crate::ui::chooser::{FileKind, Request};
use crate::ui::widgets::{self, NumberField, Picked};
use crate::ui::{Workspace, theme};

const FORMATS: [(Format, &str, &str); 4] = [
    (Format::Gif, "GIF", "Plays anywhere. 256 colours a frame, and no soft transparency."),
    (Format::Apng, "Animated PNG", "Every colour and soft transparency. Plays in web browsers."),
    (Format::Sequence, "PNG sequence", "One numbered file for each frame."),
    (Format::Sheet, "Sprite sheet", "All frames in one PNG, with a JSON atlas that Multiplane and game engines read."),
];
const WIDTH: f32 = 360.0;

#[derive(Default)]
pub(in crate::ui) struct Export {
    open: Option<Choices>,
    /// Into [`FORMATS`]. It is remembered.
    format: usize,
}

impl Export {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }
}

struct Choices {
    only: Vec<NodeKey>,
    timing: Timing,
    transparent: bool,
    scale: f32,
    is_new: bool,
}

impl Choices {
    fn new(editor: &mut Editor, only: Vec<NodeKey>) -> Self {
        let scene = editor.scene().clone();
        let roots = if only.is_empty() { scene.children(None).collect() } else { only.clone() };
        let below = roots.iter().flat_map(|&root| scene.subtree(root));
        let above = only.iter().flat_map(|&root| scene.ancestors(root)).filter(|&key| scene[key].has_motion());
        let timing = Timing::natural(&scene, below.chain(above), editor.assets_mut());
        Self { transparent: !only.is_empty(), only, timing, scale: 1.0, is_new: false }
    }
}

pub(super) fn open(workspace: &mut Workspace) {
    workspace.editor.end_gesture();
    workspace.export.open = Some(Choices { is_new: true, ..Choices::new(&mut workspace.editor, Vec::new()) });
}

pub(in crate::ui) fn show(workspace: &mut Workspace) {
    let Workspace { export: Export { open: Some(choices), format }, editor, context, graphics, .. } = workspace else {
        return;
    };
    let max_side = graphics.renderer.gpu().max_texture_side();
    let had_list_open = egui::Popup::is_any_open(context);
    let modal = Modal::new(Id::unique("export")).show(context, |ui| {
        ui.set_width(WIDTH);
        ui.heading("Export an animation");
        ui.add_space(6.0);
        form(ui, choices, format, editor);
        ui.add_space(6.0);
        let is_allowed = verdict(ui, choices, FORMATS[*format].0, editor, max_side);
        ui.add_space(6.0);
        ui.allocate_ui_with_layout(vec2(WIDTH, 26.0), Layout::right_to_left(Align::Center), |ui| {
            let button = |text| Button::new(text).min_size(vec2(80.0, 26.0));
            let go = ui.add_enabled(is_allowed, button("Export…").fill(theme::colors(ui).selected));
            if !ui.is_sizing_pass() && std::mem::take(&mut choices.is_new) {
                go.request_focus();
            }
            (go.clicked(), ui.add(button("Cancel")).clicked())
        })
        .inner
    });
    let (go, cancel) = modal.inner;
    let escaped = !had_list_open && context.input(|input| input.key_pressed(egui::Key::Escape));
    let (format, name, _) = FORMATS[*format];
    let closed = workspace.export.open.take_if(|_| go || cancel || escaped);
    if let Some(Choices { only, timing, transparent, scale, .. }) = closed.filter(|_| go) {
        let stem = match only[..] {
            [key] => workspace.editor.scene().get(key).map_or("", |node| node.label()),
            _ => workspace.editor.name(),
        };
        let kind = FileKind { name, extensions: format.extensions() };
        let request = Request::save(format!("Export: {name}"), kind, &stem.replace(['/', '\\', ':'], "-"));
        let (start, end, fps) = (timing.start, Some(timing.end), Some(timing.fps));
        let export = export::Export { format, start, end, fps, only, transparent, scale, replace: false };
        workspace.defer(|workspace| workspace.export_as(export, request));
    }
}

fn form(ui: &mut Ui, choices: &mut Choices, format: &mut usize, editor: &mut Editor) {
    widgets::labelled(ui, "Format", FORMATS[*format].2, |ui| {
        let picked = widgets::choice(ui, "Format", Some(*format), &FORMATS.map(|(_, name, help)| (name, help)));
        *format = picked.and_then(Picked::chosen).unwrap_or(*format);
    });
    widgets::labelled(ui, "Shows", "Select nodes first to export them on their own.", |ui| {
        let options = [
            ("The whole canvas", "Everything that the scene's camera sees."),
            ("The selection", "The selected nodes and their children alone, cropped to fit."),
        ];
        let offered = &options[..if editor.selection().is_empty() { 1 } else { 2 }];
        let picked = widgets::choice(ui, "Shows", Some((!choices.only.is_empty()).into()), offered);
        if let Some(index) = picked.and_then(Picked::chosen) {
            let only = if index == 0 { Vec::new() } else { editor.selection().roots(editor.scene()) };
            *choices = Choices { scale: choices.scale, ..Choices::new(editor, only) };
        }
    });
    let Timing { start, end, fps } = &mut choices.timing;
    for (name, help, value, suffix, speed) in [
        ("From", "The time of the first frame.", start, " s", 0.01),
        ("To", "The time to stop before, so that a loop shows no frame twice.", end, " s", 0.01),
        ("Frame rate", "Frames a second.", fps, "", 0.25),
    ] {
        let field = NumberField::new(name, (*value * 1000.0).round() as f32 / 1000.0).speed(speed).suffix(suffix);
        *value = widgets::labelled(ui, name, help, |ui| field.show(ui).value).map_or(*value, f64::from);
    }
    widgets::labelled(ui, "Scale", "Pixels of the export for each pixel of the canvas.", |ui| {
        let field = NumberField::new("Export scale", choices.scale).speed(0.01).range(0.01..=64.0).suffix("×");
        choices.scale = field.show(ui).value.unwrap_or(choices.scale);
    });
    let help = "Leaves the scene's background colour out.";
    widgets::labelled(ui, "See-through", help, |ui| {
        ui.add(Checkbox::without_text(&mut choices.transparent)).accessible_name("See-through").on_hover_text(help)
    });
}

/// Says what will be written, or why nothing can be.
fn verdict(ui: &mut Ui, choices: &Choices, format: Format, editor: &Editor, max_side: u32) -> bool {
    let canvas = (editor.scene().settings().canvas.as_vec2() * choices.scale).round().as_uvec2().max(glam::UVec2::ONE);
    // A selection's size is known only once every frame has been measured.
    let size = choices.only.is_empty().then_some(canvas);
    let allow = |()| format.allow(choices.timing, size.unwrap_or(glam::UVec2::ONE), max_side);
    let outcome = choices.timing.check().and_then(allow);
    let frames = widgets::count(choices.timing.frames(), "frame");
    ui.label(match (&outcome, size) {
        (Ok(()), Some(size)) => RichText::new(format!("{frames} of {} × {}", size.x, size.y)).weak(),
        (Ok(()), None) => RichText::new(format!("{frames}, cropped to the selection")).weak(),
        (Err(error), _) => RichText::new(format!("Cannot export: {error}.")).color(theme::colors(ui).error),
    });
    outcome.is_ok()
}

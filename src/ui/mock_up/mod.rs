//! Comparing the canvas with a mock-up, and searching for the blend that matches it.

mod comparing;
mod overlay;
mod searching;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Button, ColorImage, Label, RichText, ScrollArea, Slider, TextureHandle, TextureOptions, Ui, vec2};
use image::RgbaImage;
use lucide_icons::Icon;

pub(super) use overlay::overlay;

use super::chooser::{FileKind, Request};
use super::commands::{Command, Entry};
use super::theme::{self, ROW_HEIGHT};
use super::{Tab, Workspace, widgets};
use crate::assets::{Loading, picture};
use crate::choose::{clear_hidden_color, load_reference};
use crate::editor::Looking;

const PICTURES: FileKind = FileKind { name: "Pictures", extensions: &picture::EXTENSIONS };
/// A narrower panel has its two halves one above the other.
const TWO_COLUMNS: f32 = 600.0;

/// How the viewport shows the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Showing {
    Nothing,
    Wipe,
    Overlay,
    Difference,
}

impl Showing {
    /// Each with its button, command, icon and help.
    const ALL: [(Self, &str, &str, Icon, &str); 4] = [
        (Self::Nothing, "Off", "Hide the reference", Icon::EyeOff, "Only the scene."),
        (
            Self::Wipe,
            "Wipe",
            "Compare by wipe",
            Icon::Columns2,
            "The reference to the right of a line that you can drag.",
        ),
        (Self::Overlay, "Overlay", "Compare by overlay", Icon::Layers, "The reference laid faintly over the scene."),
        (
            Self::Difference,
            "Difference",
            "Compare by difference",
            Icon::Diff,
            "Where they differ: magenta by a little, yellow by a lot.",
        ),
    ];
}

struct Reference {
    path: PathBuf,
    picture: Arc<RgbaImage>,
    texture: TextureHandle,
}

pub(super) struct MockUp {
    reference: Option<Reference>,
    showing: Showing,
    /// From the canvas's left edge to its right, 0 to 1.
    wipe: f32,
    opacity: f32,
    tolerance: u8,
    comparing: comparing::Comparing,
    searching: searching::Searching,
}

impl Default for MockUp {
    fn default() -> Self {
        let (comparing, searching) = Default::default();
        Self { reference: None, showing: Showing::Wipe, wipe: 0.5, opacity: 0.5, tolerance: 1, comparing, searching }
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    comparing::keep_up(workspace);
    widgets::padded(ui, |ui| {
        if ui.available_width() < TWO_COLUMNS {
            ScrollArea::vertical().show(ui, |ui| {
                reference_half(workspace, ui);
                ui.separator();
                searching::show(workspace, ui);
            });
            return;
        }
        let size = ui.available_size().max(vec2(0.0, ROW_HEIGHT));
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(284.0, size.y), egui::Layout::top_down(egui::Align::Min), |ui| {
                ScrollArea::vertical()
                    .id_salt("reference")
                    .auto_shrink(false)
                    .show(ui, |ui| reference_half(workspace, ui));
            });
            ui.separator();
            ui.vertical(|ui| {
                ScrollArea::vertical()
                    .id_salt("matches")
                    .auto_shrink(false)
                    .show(ui, |ui| searching::show(workspace, ui));
            });
        });
    });
}

fn reference_half(workspace: &mut Workspace, ui: &mut Ui) {
    let Some(reference) = &workspace.mock_up.reference else {
        widgets::empty_panel(ui, Icon::ImagePlus, "Drop a mock-up here to compare the canvas with it.");
        ui.vertical_centered(|ui| {
            let button = ui.button("Load a reference…").on_hover_text(&*load().help);
            if button.clicked() {
                load().invoke(workspace);
            }
        });
        return;
    };
    let (path, size) = (reference.path.clone(), glam::UVec2::from(reference.picture.dimensions()));
    let bar = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), bar, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        [remove(), reload(), load()].iter().for_each(|command| drop(command.icon_button(workspace, ui)));
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let name = RichText::new(path.file_name().unwrap_or_default().to_string_lossy()).strong();
            ui.add(Label::new(name).truncate()).on_hover_text(path.display().to_string());
        });
    });
    widgets::cells(ui, Showing::ALL.len(), |ui, column| {
        let (showing, name, _, _, help) = Showing::ALL[column];
        ui.spacing_mut().button_padding.x = 1.0;
        let button = Button::new(name).selected(workspace.mock_up.showing == showing).truncate();
        if ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), button).on_hover_text(help).clicked() {
            workspace.mock_up.show_as(showing, &mut workspace.editor);
        }
    });
    let mock_up = &mut workspace.mock_up;
    let slider = |ui: &mut Ui, name: &str, help: &str, value: &mut f32| {
        widgets::labelled(ui, name, help, |ui| {
            ui.spacing_mut().slider_width = ui.available_width();
            ui.add(Slider::new(value, 0.0..=1.0).show_value(false)).accessible_name(name).on_hover_text(help);
        });
    };
    match mock_up.showing {
        Showing::Wipe => slider(ui, "Wipe at", "Where the scene ends and the reference begins.", &mut mock_up.wipe),
        Showing::Overlay => slider(ui, "Strength", "How solid the reference is.", &mut mock_up.opacity),
        Showing::Nothing | Showing::Difference => {}
    }
    widgets::labelled(ui, "Tolerance", "A pixel differs if a channel is off by more than this, out of 255.", |ui| {
        let field = widgets::NumberField::new("Tolerance", mock_up.tolerance.into()).range(0.0..=255.0).speed(0.1);
        mock_up.tolerance = field.show(ui).value.map_or(mock_up.tolerance, |value| value.round() as u8);
    });
    comparing::show(workspace, ui);
    let canvas = workspace.editor.scene().settings().canvas;
    if size != canvas {
        let text = format!("It is {} × {}, stretched to {} × {}.", size.x, size.y, canvas.x, canvas.y);
        widgets::callout(ui, theme::colors(ui).warning, |ui| {
            ui.label(text);
            let command = adopt_size();
            if ui.button(&*command.name).on_hover_text(&*command.help).clicked() {
                command.invoke(workspace);
            }
        });
    }
}

impl MockUp {
    fn show_as(&mut self, showing: Showing, editor: &mut crate::editor::Editor) {
        self.showing = showing;
        if showing != Showing::Nothing {
            editor.viewpoint.looking = Looking::ThroughCamera;
        }
    }
}

/// Takes one dropped picture as the reference while the tab asks for one, and tells whether it did.
pub(super) fn take_drop(workspace: &mut Workspace, files: &[PathBuf]) -> bool {
    let is_asking = workspace.is_visible(Tab::Match) && workspace.mock_up.reference.is_none();
    let is_taken = is_asking && matches!(files, [file] if PICTURES.includes(file));
    if is_taken {
        open(workspace, &files[0]);
    }
    is_taken
}

/// Magnified, each pixel stays a sharp square, as the canvas's do.
const PIXELS: TextureOptions = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };

fn to_image(picture: &RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], picture)
}

fn open(workspace: &mut Workspace, path: &Path) {
    let (path, limits) = (path.to_owned(), Loading::new(workspace.graphics.renderer.gpu().max_texture_side()));
    let read = move |job: &Loading| {
        let loaded = load_reference(&path, &limits).map(|mut picture| {
            clear_hidden_color(&mut picture);
            (to_image(&picture), picture, path)
        });
        job.advance(1.0).is_ok().then_some(loaded)
    };
    workspace.start_job("Loading the reference", read, |workspace, loaded| match loaded {
        Some(Ok((image, picture, path))) => {
            let texture = workspace.context.load_texture("reference", image, PIXELS);
            workspace.mock_up.reference = Some(Reference { path, picture: Arc::new(picture), texture });
            workspace.editor.viewpoint.looking = Looking::ThroughCamera;
            workspace.reveal(Tab::Match);
        }
        Some(Err(error)) => workspace.alert("The reference cannot be loaded", error),
        None => {}
    });
}

fn has_reference(workspace: &Workspace) -> bool {
    workspace.mock_up.reference.is_some()
}

fn load() -> Command {
    let choose = |workspace: &mut Workspace| {
        workspace.choose_file(Request::open("Load a reference", PICTURES), |workspace, path| open(workspace, &path));
    };
    Command::new("Load a reference…", Icon::ImagePlus, choose).help("A picture of how the whole canvas should look.")
}

fn reload() -> Command {
    let reload = |workspace: &mut Workspace| {
        if let Some(path) = workspace.mock_up.reference.as_ref().map(|reference| reference.path.clone()) {
            open(workspace, &path);
        }
    };
    Command::new("Reload the reference", Icon::RefreshCw, reload).help("Reads its file again.").when(has_reference)
}

fn adopt_size() -> Command {
    let resize = |workspace: &mut Workspace| {
        let Some(reference) = &workspace.mock_up.reference else { return };
        let size = reference.picture.dimensions().into();
        workspace.editor.perform("Canvas size", |editing| editing.transaction.update_settings(|it| it.canvas = size));
        workspace.editor.viewpoint.fit_canvas();
    };
    Command::new("Use the reference's size", Icon::Scaling, resize)
        .help("Gives the canvas the reference's size, so that they compare pixel for pixel.")
        .when(has_reference)
}

fn remove() -> Command {
    let remove = |workspace: &mut Workspace| workspace.mock_up = MockUp::default();
    Command::new("Remove the reference", Icon::X, remove).help("Its file is not touched.").when(has_reference)
}

pub(super) fn commands() -> Vec<Entry> {
    let views = Showing::ALL.map(|(showing, _, name, icon, help)| {
        Command::new(name, icon, move |workspace| workspace.mock_up.show_as(showing, &mut workspace.editor))
            .help(help)
            .when(has_reference)
            .checked(move |workspace| has_reference(workspace) && workspace.mock_up.showing == showing)
    });
    let comparing = views.into_iter().chain([adopt_size(), reload(), remove()]).map(Entry::from).collect();
    vec![load().into(), Entry::Submenu("Reference", Icon::Diff, comparing), searching::command().into()]
}

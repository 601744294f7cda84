//! The selected node under every blend, to choose by eye.

mod cell;
mod grid;
mod own;
mod presets;
mod studio;

use egui::{Button, Slider, Ui, vec2};
use lucide_icons::Icon;

pub(super) use cell::{describe, offer, tooltip_beside};
pub(super) use studio::SharedRecorder;

use super::commands::{Command, Entry};
use super::theme::ROW_HEIGHT;
use super::{Tab, Workspace, widgets};
use crate::choose::Backdrop;
use crate::scene::{Blend, BlendSpace, Choice, Operation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Presets,
    Factors,
}

pub(super) struct Gallery {
    page: Page,
    backdrop: Backdrop,
    both_spaces: bool,
    /// Of a preset's thumbnail, in points.
    side: f32,
    operation: Operation,
    premultiply: bool,
    /// The node's blend and the scene's space while no choice is being tried out.
    committed: (Blend, BlendSpace),
    own: own::OwnPresets,
    studio: studio::Studio,
    pub recorder: SharedRecorder,
}

impl Default for Gallery {
    fn default() -> Self {
        Self {
            page: Page::Presets,
            backdrop: Backdrop::default(),
            both_spaces: false,
            side: 76.0,
            operation: Operation::Add,
            premultiply: false,
            committed: (Blend::default(), BlendSpace::Gamma),
            own: <_>::default(),
            studio: <_>::default(),
            recorder: <_>::default(),
        }
    }
}

impl Gallery {
    fn spaces(&self) -> Vec<BlendSpace> {
        if self.both_spaces { BlendSpace::ALL.to_vec() } else { vec![self.committed.1] }
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let editor = &workspace.editor;
    let Some(key) = editor.selection().primary() else {
        return widgets::empty_panel(ui, Icon::LayoutGrid, "Select a node to see it under every blend.");
    };
    if !editor.is_trying_out() {
        workspace.gallery.committed = (editor.scene()[key].blend, editor.scene().settings().blend_space);
    }
    own::load(workspace);
    widgets::padded(ui, |ui| {
        ui.horizontal_wrapped(|ui| toolbar(workspace, ui));
        own::name_row(workspace, ui);
        match workspace.gallery.page {
            Page::Presets => presets::show(workspace, ui, key),
            Page::Factors => grid::show(workspace, ui, key),
        }
    });
}

fn toolbar(workspace: &mut Workspace, ui: &mut Ui) {
    let gallery = &mut workspace.gallery;
    for (page, name, help) in [
        (Page::Presets, "Presets", "The named blends, and your own."),
        (Page::Factors, "All factors", "Every source factor against every destination factor."),
    ] {
        if ui.add(Button::selectable(gallery.page == page, name)).on_hover_text(help).clicked() {
            gallery.page = page;
        }
    }
    ui.separator();
    list(ui, "Backdrop", 122.0, &mut gallery.backdrop);
    ui.checkbox(&mut gallery.both_spaces, "Both spaces").on_hover_text(BOTH_SPACES_HELP);
    ui.separator();
    if gallery.page == Page::Factors {
        list(ui, "Operation of the grid", 102.0, &mut gallery.operation);
        ui.checkbox(&mut gallery.premultiply, "Premultiply")
            .accessible_name("Premultiply in the grid")
            .on_hover_text("The shader multiplies the node's colour by its alpha before each of these blends.");
    } else {
        ui.spacing_mut().slider_width = 80.0;
        ui.add(Slider::new(&mut gallery.side, 60.0..=160.0).step_by(4.0).show_value(false))
            .accessible_name("Thumbnail size")
            .on_hover_text("The size of the thumbnails.");
        own::import().icon_button(workspace, ui);
        own::export().icon_button(workspace, ui);
    }
    own::keep().icon_button(workspace, ui);
    ui.label(widgets::icon(Icon::Info).weak()).accessible_name("Key to the marks").on_hover_text(
        "= looks just like another thumbnail here; point at it to outline them all.\nP is a preset.\nG and L are Gamma and Linear.",
    );
}

fn list<T: Choice + std::fmt::Debug>(ui: &mut Ui, name: &str, width: f32, value: &mut T) {
    let picked = ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            widgets::choice_of(ui, name, Some(*value), T::ALL)
        })
    });
    *value = picked.inner.inner.and_then(widgets::Picked::chosen).unwrap_or(*value);
}

const BOTH_SPACES_HELP: &str =
    "Shows each blend in Gamma space on the left and Linear on the right. Choosing one also sets the scene's space.";

pub(super) fn commands() -> Vec<Entry> {
    let open = |name, icon, page| {
        Command::new(name, icon, move |workspace| {
            workspace.gallery.page = page;
            workspace.reveal(Tab::Gallery);
        })
    };
    let set_both = |workspace: &mut Workspace, on| {
        workspace.gallery.both_spaces = on;
        workspace.reveal(Tab::Gallery);
    };
    let commands = [
        open("Browse the presets", Icon::LayoutGrid, Page::Presets).help("The selected node under every preset."),
        open("Browse all factors", Icon::Grid3x3, Page::Factors).help("The selected node under every pair of factors."),
        Command::toggle("Gamma beside Linear", Icon::Columns2, |workspace| workspace.gallery.both_spaces, set_both)
            .help(BOTH_SPACES_HELP),
        own::keep(),
        own::import(),
        own::export(),
    ];
    commands.map(Entry::from).into()
}

//! The Probe panel: why one pinned pixel has its colour, and why things are drawn in the order that they are.

mod draw_list;
mod lenses;
mod picking;
mod steps;
mod sum;

use egui::{Align, Frame, Key, Layout, Margin, Modifiers, Panel, Ui, vec2};
use glam::UVec2;
use lucide_icons::Icon;

pub(super) use lenses::toolbar;

use super::commands::{Command, Entry, view};
use super::viewport::Stage;
use super::widgets::{self, NumberField};
use super::{Tab, Workspace, theme};
use crate::editor::Looking;
use crate::explain::{PixelHistory, ProbeError, Prober};
use crate::render::Lens;
use crate::world::Stamp;

#[derive(Default)]
pub(super) struct Probe {
    pub lens: Lens,
    /// A pixel of the canvas, from its top left.
    pin: Option<UVec2>,
    is_picking: bool,
    /// While picking, the pixel under the pointer. It is explained in place of the pin.
    aim: Option<UVec2>,
    shows_draw_list: bool,
    /// The step last clicked.
    chosen: Option<usize>,
    prober: Prober,
    found: Option<((Stamp, UVec2), Result<PixelHistory, ProbeError>)>,
}

impl Probe {
    fn pixel(&self) -> Option<UVec2> {
        self.aim.or(self.pin)
    }
}

impl Workspace {
    /// What the Probe panel last showed.
    pub fn probed(&self) -> Option<&PixelHistory> {
        self.probe.found.as_ref()?.1.as_ref().ok()
    }
}

pub(super) fn commands() -> Vec<Entry> {
    let draw_list = Command::new("Show the draw list", Icon::ListOrdered, |workspace| {
        workspace.probe.shows_draw_list = true;
        workspace.reveal(Tab::Probe);
    });
    let mut entries = vec![
        pick().into(),
        unpin().into(),
        draw_list.help("Everything that is drawn, in order, with the reason for its place.").into(),
        Entry::Submenu("Channels and overdraw", lenses::ICON, lenses::commands()),
    ];
    entries.extend(super::doctor::commands());
    entries
}

fn pick() -> Command {
    let set = |workspace: &mut Workspace, on: bool| {
        (workspace.probe.is_picking, workspace.probe.aim) = (on, None);
        if on {
            workspace.probe.shows_draw_list = false;
            workspace.editor.viewpoint.looking = Looking::ThroughCamera;
            workspace.reveal(Tab::Probe);
        }
    };
    Command::toggle("Probe a pixel", Icon::Pipette, |workspace| workspace.probe.is_picking, set)
        .help("Click a pixel of the canvas to see every draw that makes its colour.")
        .key(Modifiers::NONE, Key::I)
}

fn unpin() -> Command {
    Command::new("Unpin the probe", Icon::PinOff, |workspace| {
        (workspace.probe.pin, workspace.probe.found) = (None, None)
    })
    .when(|workspace| workspace.probe.pin.is_some())
}

/// Tells whether it has taken the left button.
pub(super) fn overlay(workspace: &mut Workspace, ui: &mut Ui, stage: &Stage) -> bool {
    lenses::legend(workspace.probe.lens, stage);
    picking::overlay(workspace, ui, stage)
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    // From any other side the draws are in another order.
    let is_through_camera = workspace.editor.viewpoint.looking == Looking::ThroughCamera;
    let pixel = workspace.probe.pixel().filter(|_| is_through_camera && !workspace.probe.shows_draw_list);
    let found = pixel.map(|pixel| {
        workspace.editor.refresh();
        let Workspace { probe, editor, graphics, .. } = workspace;
        let wanted = (editor.world().stamp(), pixel);
        let kept = probe.found.take().filter(|(of, _)| *of == wanted);
        kept.unwrap_or_else(|| (wanted, probe.prober.probe(&mut graphics.renderer, editor.world(), pixel)))
    });
    let outcome = found.as_ref().map(|(_, outcome)| outcome);

    let bar = Frame::new().inner_margin(Margin::symmetric(8, 4));
    Panel::top("probe bar")
        .frame(bar)
        .show(ui, |ui| header(workspace, ui, outcome.and_then(|found| found.as_ref().ok())));
    match outcome {
        Some(Ok(history)) => steps::show(workspace, ui, history),
        Some(Err(error)) => widgets::empty_panel(ui, Icon::TriangleAlert, &format!("Not probed: {error}.")),
        None if workspace.probe.shows_draw_list => draw_list::show(workspace, ui),
        None if workspace.probe.pin.is_some() => {
            widgets::empty_panel(ui, Icon::Video, "The probe explains the canvas, as the scene's camera draws it.");
            ui.vertical_centered(|ui| view::through_camera().text_button(workspace, ui, "Look through the camera"));
        }
        None => widgets::empty_panel(
            ui,
            Icon::Pipette,
            "Click the pipette above, then a pixel, to see every draw that touches it.",
        ),
    }
    workspace.probe.found = found;
}

fn header(workspace: &mut Workspace, ui: &mut Ui, history: Option<&PixelHistory>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (is_list, name, help) in [
            (false, "Pixel", "Every draw that touches one pixel."),
            (true, "Draw list", "Everything that is drawn, with the reason for its order."),
        ] {
            ui.selectable_value(&mut workspace.probe.shows_draw_list, is_list, name).on_hover_text(help);
        }
        if workspace.probe.shows_draw_list {
            return;
        }
        ui.separator();
        pick().icon_button(workspace, ui);
        let canvas = workspace.editor.scene().settings().canvas;
        let mut pixel = workspace.probe.pixel().unwrap_or(canvas / 2);
        for (axis, (name, letter)) in [("Probe X", "X"), ("Probe Y", "Y")].into_iter().enumerate() {
            let field = NumberField::new(name, pixel[axis] as f32).range(0.0..=(canvas[axis] - 1) as f32).speed(0.25);
            let field = ui.scope(|ui| field.letter(letter, theme::colors(ui).axes[axis]).width(62.0).show(ui));
            field.response.on_hover_text("Pixels from the canvas's top left.");
            if let Some(value) = field.inner.value {
                pixel[axis] = value.round() as u32;
                workspace.probe.pin = Some(pixel);
                ui.ctx().request_repaint();
            }
        }
        unpin().icon_button(workspace, ui);
        let Some(history) = history.filter(|_| ui.available_width() > 220.0) else { return };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let bytes = |color: crate::scene::Color| color.0.map(|byte| byte.to_string()).join(", ");
            let help = format!("What the target holds in the end. An export has {}.", bytes(history.exported));
            ui.monospace(bytes(history.result)).on_hover_text(help);
            let (_, rect) = ui.allocate_space(vec2(30.0, 16.0));
            widgets::swatch(ui, rect, history.exported);
            ui.weak("Final");
        });
    });
}

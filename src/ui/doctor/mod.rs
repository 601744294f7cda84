//! The Doctor panel: the cause of the selected sprite's halo or box, and each fix shown by eye.

mod copy;

use egui::{Align, Button, ColorImage, Image, Layout, RichText, ScrollArea, TextureHandle, TextureOptions, Ui, vec2};
use lucide_icons::Icon;

use super::commands::{Command, Entry};
use super::widgets::{self, Picked};
use super::{Tab, Workspace, theme};
use crate::assets::SheetSource;
use crate::edit::Revision;
use crate::editor::Editor;
use crate::explain::doctor::{Finding, Fix, Patient};
use crate::scene::AlphaMode;

/// The side of a close-up, in points.
const CLOSE_UP: f32 = 132.0;

#[derive(Default)]
pub(super) struct Doctor {
    patient: Option<Patient>,
    finding: Option<Finding>,
    /// As it is, then after each fix. Made when the tab first shows them.
    close_ups: Vec<TextureHandle>,
    examined_at: Option<(Revision, Revision)>,
}

impl Doctor {
    fn examine(&mut self, editor: &Editor) {
        // A fix that is being tried must not take away its own button, nor a flipbook change the finding in every frame.
        let now = Some((editor.scene_revision(), editor.selection().revision()));
        let is_only_playing = editor.clock.playing && self.examined_at == now && self.patient.is_some();
        if editor.is_trying_out() || is_only_playing {
            return;
        }
        self.examined_at = now;
        let patient = editor.selection().primary().and_then(|key| Patient::of(editor.scene(), editor.world(), key));
        if patient != self.patient {
            self.finding = patient.as_ref().and_then(Patient::diagnose);
            (self.patient, self.close_ups) = (patient, Vec::new());
        }
    }
}

pub(super) fn commands() -> Vec<Entry> {
    let examine =
        Command::new("Find the cause of a halo", Icon::Stethoscope, |workspace| workspace.reveal(Tab::Doctor));
    let cure = Command::new("Cure the halo or box", Icon::WandSparkles, |workspace| {
        workspace.doctor.examine(&workspace.editor);
        match workspace.doctor.finding.as_ref().and_then(|finding| finding.fixes.first()) {
            Some(&fix) => treat(workspace, Picked::Chosen(fix)),
            None => workspace.announce("The doctor finds nothing wrong with this sprite's alpha."),
        }
    });
    vec![
        examine.help(Tab::Doctor.help()).into(),
        cure.help("Makes the doctor's first fix to the selected sprite.").when(has_sprite).into(),
        copy::command().into(),
    ]
}

fn has_sprite(workspace: &Workspace) -> bool {
    let editor = &workspace.editor;
    editor.selection().primary().is_some_and(|key| editor.scene()[key].content.sprite().is_some())
}

fn treat(workspace: &mut Workspace, picked: Picked<Fix>) {
    let Some(key) = workspace.doctor.patient.as_ref().map(Patient::node) else { return };
    let (Picked::Considered(fix) | Picked::Chosen(fix)) = picked;
    picked.apply(&mut workspace.editor, &fix.name(), |editing, fix| {
        editing.transaction.update(key, |node| fix.apply(node))
    });
}

/// One line for the inspector, if the selected sprite has a finding.
pub(super) fn callout(workspace: &mut Workspace, ui: &mut Ui) {
    workspace.doctor.examine(&workspace.editor);
    let Some(cause) = workspace.doctor.finding.as_ref().map(|finding| finding.cause) else { return };
    let (color, text) = (theme::colors(ui).warning, format!("{}: see the Doctor", cause.symptom()));
    let button = Button::new((widgets::icon(Icon::Stethoscope).color(color), text.as_str(), egui::Atom::grow()));
    let button =
        button.fill(color.gamma_multiply(0.14)).truncate().min_size(vec2(ui.available_width(), theme::ROW_HEIGHT));
    if ui.add(button).accessible_name(text.as_str()).on_hover_text(cause.explanation()).clicked() {
        workspace.reveal(Tab::Doctor);
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    workspace.doctor.examine(&workspace.editor);
    let node = workspace.doctor.patient.as_ref().and_then(|patient| workspace.editor.scene().get(patient.node()));
    let Some(node) = node.cloned() else {
        return widgets::empty_panel(ui, Icon::Stethoscope, "Select a sprite that has a halo or a box round it.");
    };
    let Some(finding) = workspace.doctor.finding.clone() else {
        let verdict = format!("No cause of a halo or a box was found in {}.", node.label());
        return widgets::empty_panel(ui, Icon::CircleCheck, &verdict);
    };
    if workspace.doctor.close_ups.is_empty() {
        let fixes = std::iter::once(None).chain(finding.fixes.iter().copied().map(Some));
        workspace.doctor.close_ups = fixes.map(|fix| close_up(ui, &finding, fix)).collect();
        // Loaded ahead, so that the sprite does not blink when the fix is tried.
        if let Some(sprite) =
            node.content.sprite().filter(|_| finding.fixes.contains(&Fix::Alpha(AlphaMode::BleedOnLoad)))
        {
            workspace.editor.assets_mut().sheet(SheetSource { bleed: true, ..SheetSource::of(sprite) });
        }
    }
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        widgets::padded(ui, |ui| {
            let cards = (finding.fixes.len() + 1) as f32 * (CLOSE_UP + 10.0);
            let text_width = (ui.available_width() - cards - 8.0).clamp(170.0, 380.0);
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 10.0;
                column(ui, text_width, |ui| diagnosis(workspace, ui, &finding, node.label()));
                choices(workspace, ui, &finding);
            });
        });
    });
}

fn close_up(ui: &Ui, finding: &Finding, fix: Option<Fix>) -> TextureHandle {
    let picture = finding.close_up(fix, CLOSE_UP as u32);
    let image = ColorImage::from_rgba_unmultiplied([CLOSE_UP as usize; 2], &picture);
    ui.ctx().load_texture("close-up", image, TextureOptions::LINEAR)
}

fn column(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        contents(ui);
    });
}

fn diagnosis(workspace: &mut Workspace, ui: &mut Ui, finding: &Finding, name: &str) {
    ui.label(RichText::new(finding.cause.symptom()).heading().color(theme::colors(ui).warning));
    ui.add(egui::Label::new(RichText::new(name).weak()).truncate());
    ui.label(finding.cause.explanation());
    ui.weak("Point at a fix to try it in the scene. The picture's file is never changed.");
    if finding.repair().is_some() {
        ui.add_space(2.0);
        let command = copy::command();
        let button = ui.add_enabled(command.is_enabled(workspace), Button::new(&*command.name));
        let unsuited = "One PNG cannot stand in for an atlas, a sequence or an Aseprite file.";
        if button.on_hover_text(&*command.help).on_disabled_hover_text(unsuited).clicked() {
            command.invoke(workspace);
        }
    }
}

fn choices(workspace: &mut Workspace, ui: &mut Ui, finding: &Finding) {
    let mut picked = None;
    let fixes = std::iter::once(None).chain(finding.fixes.iter().map(Some));
    for (fix, texture) in fixes.zip(&workspace.doctor.close_ups) {
        column(ui, CLOSE_UP, |ui| {
            let name = fix.map_or("Now".into(), |fix| fix.name());
            let image =
                Image::new(texture).fit_to_exact_size(egui::Vec2::splat(CLOSE_UP)).corner_radius(theme::ROUNDING);
            let sense = if fix.is_some() { egui::Sense::CLICK } else { egui::Sense::hover() };
            let image = ui.add(image.sense(sense).alt_text(format!("Close-up: {name}")));
            let Some(&fix) = fix else { return drop(ui.vertical_centered(|ui| ui.weak(name))) };
            ui.spacing_mut().button_padding.x = 2.0;
            let button = Button::new(RichText::new(name).size(12.0)).truncate();
            let card = ui.add_sized(vec2(CLOSE_UP, theme::ROW_HEIGHT), button).on_hover_text(fix.help());
            if card.clicked() || image.clicked() {
                picked = Some(Picked::Chosen(fix));
            } else if widgets::is_pointed_at(&card) || widgets::is_pointed_at(&image) {
                picked = Some(Picked::Considered(fix));
                let accent = (2.0, theme::colors(ui).accent);
                ui.painter().rect_stroke(image.rect, theme::ROUNDING, accent, egui::StrokeKind::Inside);
            }
        });
    }
    picked.into_iter().for_each(|picked| treat(workspace, picked));
}

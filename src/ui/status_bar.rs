//! The line at the bottom: what just happened or what to do next, and what is loading or wrong.

use std::time::Duration;

use egui::{Align, Button, Label, Layout, ProgressBar, RichText, Ui};
use lucide_icons::Icon;
use thousands::Separable;

use super::{Tab, Workspace, commands, theme, widgets};
use crate::editor::Notice;

const NOTICE_SECONDS: f64 = 8.0;

/// Panels set the texts in each frame in which they apply.
#[derive(Default)]
pub(super) struct StatusBar {
    pub hint: String,
    /// What is under the pointer.
    pub readout: String,
    /// The notice that shows, and since when.
    notice: Option<(Notice, f64)>,
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let (hint, readout) = (std::mem::take(&mut workspace.status.hint), std::mem::take(&mut workspace.status.readout));
    // As tall as a Stop button, or each job would resize the viewport as it came and went.
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        problems(workspace, ui);
        let (nodes, selected) = (workspace.editor.scene().len(), workspace.editor.selection().len());
        ui.weak(if selected > 1 {
            format!("{} of {} selected", selected.separate_with_commas(), nodes.separate_with_commas())
        } else {
            widgets::count(nodes, "node")
        });
        if !readout.is_empty() {
            ui.separator();
            ui.label(RichText::new(readout).monospace());
        }
        progress(workspace, ui);
        let colors = theme::colors(ui);
        let text = match current_notice(workspace, ui) {
            Some(Notice::Done(text)) => RichText::new(text).color(colors.good),
            Some(Notice::Refused(text)) => RichText::new(text).color(colors.error),
            None if hint.is_empty() => {
                let keys = commands::view::palette().shortcut_text(ui.ctx());
                RichText::new(format!("Drop pictures or models on the window. {keys} finds any command.")).weak()
            }
            None => RichText::new(hint).weak(),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
    });
}

fn current_notice(workspace: &mut Workspace, ui: &Ui) -> Option<Notice> {
    let (now, shown) = (ui.input(|input| input.time), workspace.status.notice.take());
    let notice = workspace.editor.notice.take()?;
    let since = shown.filter(|(shown, _)| *shown == notice).map_or(now, |(_, since)| since);
    let left = Duration::try_from_secs_f64(since + NOTICE_SECONDS - now).ok()?;
    ui.ctx().request_repaint_after(left);
    (workspace.editor.notice, workspace.status.notice) = (Some(notice.clone()), Some((notice.clone(), since)));
    Some(notice)
}

fn problems(workspace: &mut Workspace, ui: &mut Ui) {
    let (count, colors) = (workspace.editor.world().troubled_nodes(), theme::colors(ui));
    let (icon, color, text) = match count {
        0 => (Icon::CircleCheck, colors.weak, "No problems".to_owned()),
        _ => (Icon::TriangleAlert, colors.warning, widgets::count(count, "problem")),
    };
    let button =
        Button::new((widgets::icon(icon).color(color), RichText::new(&text).color(color))).frame_when_inactive(false);
    if ui.add(button).accessible_name(text).on_hover_text(Tab::Problems.help()).clicked() {
        commands::view::panel(Tab::Problems).invoke(workspace);
    }
}

fn progress(workspace: &Workspace, ui: &mut Ui) {
    let assets = workspace.editor.assets();
    if let Some((path, fraction)) = assets.loading().max_by(|a, b| a.1.total_cmp(&b.1)) {
        let what = if assets.loading().len() == 1 {
            path.file_name()
        } else {
            widgets::count(assets.loading().len(), "file").into()
        };
        if bar(ui, &format!("Loading {what}"), fraction) {
            assets.cancel();
        }
    }
    workspace
        .jobs
        .iter()
        .filter(|job| bar(ui, &job.label, job.loading.progress()))
        .for_each(|job| job.loading.cancel());
}

/// Tells whether the user cancelled.
fn bar(ui: &mut Ui, label: &str, fraction: f32) -> bool {
    ui.ctx().request_repaint_after(Duration::from_millis(100));
    ui.separator();
    let cancelled = widgets::icon_button(ui, Icon::X, &format!("Stop {}", label.to_lowercase())).clicked();
    ui.add(ProgressBar::new(fraction).desired_width(90.0).desired_height(6.0).fill(theme::colors(ui).accent))
        .accessible_name(label);
    ui.label(label);
    cancelled
}

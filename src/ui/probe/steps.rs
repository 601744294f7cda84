//! The draws that touch the pixel, beside the sum of the chosen one.

use egui::{Atom, Button, Frame, Margin, Panel, Rect, Response, RichText, ScrollArea, Ui, vec2};

use super::sum;
use crate::explain::{PixelHistory, blend_name};
use crate::scene::{Color, NodeKey};
use crate::ui::theme::ROW_HEIGHT;
use crate::ui::{Workspace, widgets};

pub(super) const INDENT: f32 = 12.0;

#[derive(Clone, Copy)]
enum Line {
    Background,
    /// A render-target group begins, this many groups deep.
    Start(NodeKey, usize),
    Touch(usize),
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, history: &PixelHistory) {
    let (shown, lines) = (shown_step(workspace, history), lines(history));
    let width = (ui.available_width() - sum::WIDTH).clamp(110.0, 320.0);
    let list = Panel::left("probe steps").resizable(false).exact_size(width);
    list.frame(Frame::new().inner_margin(Margin::symmetric(4, 4))).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, rows| {
            for &line in &lines[rows] {
                match line {
                    Line::Background => start(workspace, ui, None, 0, history.background),
                    Line::Start(group, nesting) => start(workspace, ui, Some(group), nesting, Color::CLEAR),
                    Line::Touch(index) => step(workspace, ui, history, index, shown),
                }
            }
        });
    });
    match shown {
        Some(index) => sum::show(workspace.editor.scene(), ui, &history.touches[index], history.space),
        None => widgets::empty_panel(ui, lucide_icons::Icon::Square, "Nothing is drawn here: this is the background."),
    }
}

/// The step that was clicked, else the selected node's, else the last that was blended.
fn shown_step(workspace: &Workspace, history: &PixelHistory) -> Option<usize> {
    let (touches, selected) = (&history.touches, workspace.editor.selection().primary());
    let is_selected = |index: usize| touches.get(index).is_some_and(|touch| Some(touch.draw.node) == selected);
    let likeliest = (0..touches.len()).max_by_key(|&index| (is_selected(index), touches[index].rejection.is_none()));
    workspace.probe.chosen.filter(|&index| is_selected(index)).or(likeliest)
}

fn lines(history: &PixelHistory) -> Vec<Line> {
    let (mut lines, mut depth) = (vec![Line::Background], 0);
    for (index, touch) in history.touches.iter().enumerate() {
        for nesting in depth..touch.nesting {
            let group = history.touches[index..].iter().find(|later| later.nesting == nesting);
            lines.extend(group.map(|group| Line::Start(group.draw.node, nesting)));
        }
        lines.push(Line::Touch(index));
        depth = touch.nesting;
    }
    lines
}

/// The canvas's first bytes, or a group's.
fn start(workspace: &mut Workspace, ui: &mut Ui, group: Option<NodeKey>, nesting: usize, color: Color) {
    let (name, note, help) = match group.and_then(|key| workspace.editor.scene().get(key)) {
        Some(node) => (node.label(), "new target", "Its children are drawn into a clear target of its own."),
        None => ("Background", "cleared", "Click for the scene's settings."),
    };
    let row = row(ui, nesting, color, RichText::new(name), RichText::new(note), false);
    if row.accessible_name(format!("{name}, {note}")).on_hover_text(help).clicked() {
        workspace.editor.select(group);
    }
}

fn step(workspace: &mut Workspace, ui: &mut Ui, history: &PixelHistory, index: usize, shown: Option<usize>) {
    let touch = &history.touches[index];
    let Some(node) = workspace.editor.scene().get(touch.draw.node) else { return };
    let (name, note) = match touch.rejection {
        Some(rejection) => (RichText::new(node.label()).weak().strikethrough(), rejection.name()),
        None => (RichText::new(node.label()), blend_name(touch.draw.blend)),
    };
    let row = row(ui, touch.nesting, touch.after, name, RichText::new(note), shown == Some(index));
    let help = "The swatch is the pixel after this draw. Click to select its node.";
    if row.accessible_name(format!("Step {}: {}, {note}", index + 1, node.label())).on_hover_text(help).clicked() {
        workspace.editor.select([touch.draw.node]);
        workspace.probe.chosen = Some(index);
        ui.ctx().request_repaint();
    }
}

fn row(ui: &mut Ui, nesting: usize, color: Color, name: RichText, note: RichText, is_shown: bool) -> Response {
    let (indent, swatch) = (nesting as f32 * INDENT, vec2(20.0, 14.0));
    let room = Atom { size: Some(vec2(indent + swatch.x, 0.0)), ..Atom::default() };
    let button = Button::selectable(is_shown, (room, name, Atom::grow(), note.small().weak())).truncate();
    let response = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    let centre = response.rect.left_center() + vec2(5.0 + indent + swatch.x / 2.0, 0.0);
    widgets::swatch(ui, Rect::from_center_size(centre, swatch), color);
    response
}

//! The Sheet panel: slicing a sprite's picture over a view of it, and choosing its frame or clip.

mod cells;
mod guides;
mod offer;
mod onion;
mod previews;
mod strip;
mod table;

use std::sync::Arc;

use egui::{Button, Frame, Key, Margin, Modifiers, Panel, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::commands::{Command, Entry};
use super::viewport::Stage;
use super::{Workspace, inspector, theme, widgets};
use crate::assets::{Loaded, Sheet, SheetSource};
use crate::scene::{NodeKey, Sprite};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tool {
    #[default]
    Slice,
    Play,
    Region,
    Borders,
}

/// Each tool's name, its help, and the inspector's fields that go with it.
const TOOLS: [(Tool, &str, &str, &[&str]); 4] = [
    (
        Tool::Slice,
        "Slice",
        "Cut the picture into frames.",
        &["Grid", "Columns", "Rows", "Count", "Margin", "Spacing", "Sequence"],
    ),
    (
        Tool::Play,
        "Timing",
        "How fast it plays, and what happens at the end.",
        &["Play", "Frame rate", "Speed", "Repeat", "Start offset", "Frame pivots"],
    ),
    (
        Tool::Region,
        "Crop",
        "Show only a rectangle of the frame, and tile it.",
        &["Region", "Tiles", "Addressing", "Flip X", "Flip Y"],
    ),
    (Tool::Borders, "Nine-slice", "Borders that keep their size while the middle stretches.", &["Nine-slice", "Size"]),
];

#[derive(Default)]
pub(super) struct SheetPanel {
    tool: Tool,
    onion_skin: bool,
    previews: previews::Previews,
    offers: offer::Offers,
    table: table::Table,
    /// The frame that the strip last scrolled to.
    followed: Option<(NodeKey, usize)>,
}

impl SheetPanel {
    pub fn is_busy(&self) -> bool {
        self.previews.is_busy() || self.offers.is_busy()
    }
}

/// The primary node, with the sheet that it shows.
struct Subject {
    key: NodeKey,
    sprite: Sprite,
    sheet: Arc<Sheet>,
    seconds: f64,
}

impl Subject {
    fn of(workspace: &mut Workspace) -> Option<Loaded<Self>> {
        let editor = &mut workspace.editor;
        let (key, sprite) = editor.primary_sprite().filter(|(_, sprite)| !sprite.image.is_empty())?;
        let (sprite, seconds) = (sprite.clone(), editor.clock.seconds);
        let sheet = editor.assets_mut().sheet(SheetSource::of(&sprite));
        Some(sheet.map(|sheet| Ok(Arc::new(Self { key, sprite, sheet: sheet?, seconds }))))
    }

    /// The number of the frame that shows; none if the sprite asks for one that is not there.
    fn frame_number(&self) -> Option<usize> {
        let playlist = self.sheet.playlist(&self.sprite).ok()?;
        Some(playlist.frame_number(playlist.step_at(self.seconds)))
    }
}

pub(super) fn commands() -> Vec<Entry> {
    vec![offer::slice().into(), step(false).into(), step(true).into(), onion_skin().into()]
}

fn step(forwards: bool) -> Command {
    let (name, icon, key) = match forwards {
        true => ("Next frame", Icon::StepForward, Key::Period),
        false => ("Previous frame", Icon::StepBack, Key::Comma),
    };
    Command::new(name, icon, move |workspace| workspace.editor.step_frame(forwards))
        .help("Moves the clock if the selected sprite plays, and else chooses its frame.")
        .when(|workspace| workspace.editor.primary_sprite().is_some())
        .key(Modifiers::NONE, key)
}

fn onion_skin() -> Command {
    let set = |workspace: &mut Workspace, on| workspace.sheet.onion_skin = on;
    Command::toggle("Onion skin", Icon::Ghost, |workspace| workspace.sheet.onion_skin, set)
        .help("Shows the selected sprite's frames before in red and after in green. They never enter an export.")
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let subject = match Subject::of(workspace) {
        Some(Some(Ok(subject))) => subject,
        Some(Some(Err(error))) => {
            return widgets::empty_panel(ui, Icon::TriangleAlert, &format!("Its picture cannot be shown: {error}."));
        }
        Some(None) => return widgets::empty_panel(ui, Icon::Film, "Loading…"),
        None => {
            return widgets::empty_panel(ui, Icon::Film, "Select a sprite to slice its picture or choose its frame.");
        }
    };
    let frame = Frame::new().inner_margin(Margin::symmetric(8, 6));
    let side = Panel::right("sheet tools").frame(frame).resizable(false);
    side.exact_size((ui.available_width() * 0.5).min(350.0)).show(ui, |ui| tools(workspace, ui, &subject));
    // It stays while a grid is dragged through 1 x 1, so that nothing jumps.
    if subject.sheet.frames.len() > 1 || subject.sprite.grid.is_some() {
        let bottom = Panel::bottom("frames").frame(frame).show_separator_line(false).resizable(false);
        bottom.exact_size(strip::HEIGHT + 12.0).show(ui, |ui| strip::show(workspace, ui, &subject));
    }
    match workspace.sheet.tool {
        Tool::Slice | Tool::Play => cells::show(workspace, ui, &subject),
        Tool::Region => guides::region(workspace, ui, &subject),
        Tool::Borders => guides::borders(workspace, ui, &subject),
    }
}

fn tools(workspace: &mut Workspace, ui: &mut Ui, subject: &Subject) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.horizontal(|ui| {
        widgets::cells(ui, TOOLS.len(), |ui, index| {
            let (tool, name, help, _) = TOOLS[index];
            let text = (egui::Atom::grow(), name, egui::Atom::grow());
            let button = Button::new(text).gap(0.0).selected(workspace.sheet.tool == tool);
            let response = ui.add(button.min_size(vec2(ui.available_width(), theme::ROW_HEIGHT)));
            if response.accessible_name(name).on_hover_text(help).clicked() {
                workspace.sheet.tool = tool;
            }
        });
    });
    ui.add_space(2.0);
    let (tool, .., fields) = TOOLS[workspace.sheet.tool as usize];
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        inspector::rows(workspace, ui, fields);
        if let Some(offer) = workspace.sheet.offers.of(subject, ui.ctx()).filter(|_| tool == Tool::Slice) {
            widgets::callout(ui, theme::colors(ui).accent, |ui| offer.show(workspace, ui));
        }
        if tool == Tool::Slice && subject.sheet.frames.len() == 1 && subject.sprite.grid.is_none() {
            ui.weak(
                "Tick Grid to cut this picture into equal frames, or Sequence to play the numbered files beside it.",
            );
        }
        if let Err(cause) = subject.sheet.frame_for(&subject.sprite, subject.seconds) {
            widgets::callout(ui, theme::colors(ui).warning, |ui| _ = ui.label(format!("It cannot be shown: {cause}.")));
        }
    });
}

/// Tells whether it has taken the left button, which it never does.
pub(super) fn overlay(workspace: &mut Workspace, ui: &mut Ui, stage: &Stage) -> bool {
    if (workspace.sheet.onion_skin || workspace.editor.has_just_added())
        && let Some(Some(Ok(subject))) = Subject::of(workspace)
    {
        if workspace.sheet.onion_skin {
            onion::paint(workspace, stage, &subject);
        }
        offer::banner(workspace, ui, stage, &subject);
    }
    false
}

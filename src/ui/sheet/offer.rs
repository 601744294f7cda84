//! Offering, and never presuming, to play a picture that looks like a grid or one of a numbered run.

use egui::{Align2, Area, Context, Frame, Id, Ui, vec2};
use lucide_icons::Icon;

use super::Subject;
use crate::assets::sheet::{guess_grid, is_in_sequence};
use crate::assets::{AssetId, OnDemand};
use crate::edit::Revision;
use crate::scene::Grid;
use crate::ui::commands::Command;
use crate::ui::viewport::Stage;
use crate::ui::widgets::{self, picture};
use crate::ui::{Tab, Workspace};

#[derive(Clone)]
pub(super) enum Offer {
    Grid(Grid),
    Sequence,
}

pub(super) struct Offers {
    guesses: OnDemand<AssetId, Option<Offer>>,
    /// The state of the history in which the user waved the banner away.
    declined: Option<Revision>,
}

impl Default for Offers {
    fn default() -> Self {
        Self { guesses: OnDemand::new(16), declined: None }
    }
}

impl Offers {
    pub fn is_busy(&self) -> bool {
        self.guesses.is_busy()
    }

    pub fn of(&mut self, Subject { sprite, sheet, .. }: &Subject, context: &Context) -> Option<Offer> {
        if sheet.frames.len() > 1 || sprite.grid.is_some() || sprite.sequence {
            return None;
        }
        let guess = self.guesses.get(&sheet.frames[0].picture.id(), || {
            let (picture, path) = (sheet.frames[0].picture.clone(), sprite.image.clone());
            let numbered = move || is_in_sequence(path.as_path()).then_some(Offer::Sequence);
            (move || guess_grid(&picture).map(Offer::Grid).or_else(numbered), picture::waker(context))
        });
        guess?.clone()
    }
}

impl Offer {
    pub fn show(self, workspace: &mut Workspace, ui: &mut Ui) {
        let (text, action) = match &self {
            Self::Grid(Grid { columns, rows, .. }) => {
                (format!("This looks like a sheet of {columns} × {rows} frames."), "Slice and play")
            }
            Self::Sequence => ("This is one of a run of numbered files.".to_owned(), "Play them all"),
        };
        ui.label(text);
        if ui.button(action).on_hover_text("The Sheet panel adjusts it, and Undo takes it back.").clicked() {
            workspace.defer(|workspace| self.accept(workspace));
        }
    }

    fn accept(self, workspace: &mut Workspace) {
        let label = if matches!(self, Self::Grid(_)) { "Slice" } else { "Play numbered files" };
        workspace.editor.perform(label, |editing| {
            editing.update_sheet_users(|sprite| match &self {
                Self::Grid(grid) => {
                    (sprite.grid, sprite.region, sprite.frame) = (Some(grid.clone().into()), None, None)
                }
                Self::Sequence => sprite.sequence = true,
            })?;
            // Whatever was dropped along with the sheet must not take the blend that is chosen for it next.
            let scene = editing.scene();
            let image = |key| scene[key].content.sprite().map(|sprite| &sprite.image);
            let sheet = editing.selection.primary().and_then(image);
            let users: Vec<_> = editing.selection.iter().filter(|&key| image(key) == sheet).collect();
            editing.selection.set(users);
            editing.play_clip(None)
        });
        workspace.editor.clock.playing = true;
    }
}

pub(super) fn slice() -> Command {
    let slice = |workspace: &mut Workspace| {
        workspace.sheet.tool = super::Tool::Slice;
        workspace.reveal(Tab::Sheet);
    };
    Command::new("Slice into frames…", Icon::Grid2x2, slice)
        .help("Opens the Sheet panel, which suggests a grid if it can see one.")
        .when(|workspace| workspace.editor.primary_sprite().is_some())
}

/// At the top of the viewport, from a drop until the next edit.
pub(super) fn banner(workspace: &mut Workspace, ui: &Ui, stage: &Stage, subject: &Subject) {
    let now = Some(workspace.editor.history().revision());
    let is_due = workspace.editor.has_just_added() && workspace.sheet.offers.declined != now;
    let offer = (is_due && !workspace.is_visible(Tab::Sheet)).then(|| workspace.sheet.offers.of(subject, ui.ctx()));
    let Some(offer) = offer.flatten() else { return };
    let area = Area::new(Id::unique("slice offer")).pivot(Align2::CENTER_TOP).constrain_to(stage.rect);
    area.fixed_pos(stage.rect.center_top() + vec2(0.0, 8.0)).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.horizontal(|ui| {
                offer.show(workspace, ui);
                if widgets::icon_button(ui, Icon::X, "Leave it as it is").clicked() {
                    workspace.sheet.offers.declined = now;
                }
            });
        });
    });
}

//! The search for a blend, and its ranked results.

use egui::{Align, Atom, Button, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::comparing::fit;
use crate::assets::Loading;
use crate::choose::{Goal, Match, Matches, PaintMode, Query, blend_title};
use crate::editor::Looking;
use crate::scene::{Blend, BlendSpace, Choice, NodeId, WriteMask};
use crate::ui::commands::Command;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{Tab, Workspace, gallery, widgets};

#[derive(Default)]
pub(super) struct Searching {
    /// Which paint mode is the goal; none for the reference.
    mode: Option<usize>,
    is_busy: bool,
    /// With the node that it is for.
    found: Option<(NodeId, Result<Matches, String>)>,
    /// The node's blend and the scene's space while no choice is being tried out.
    committed: Option<(Blend, BlendSpace)>,
}

/// What the user must do before a search can start.
fn obstacle(workspace: &Workspace) -> Option<&'static str> {
    let mock_up = &workspace.mock_up;
    if workspace.editor.selection().is_empty() {
        Some("Select the node whose blend you want to find.")
    } else if mock_up.searching.mode.is_none() && mock_up.reference.is_none() {
        Some("Load a reference, or choose a paint program's mode from the list.")
    } else {
        mock_up.searching.is_busy.then_some("Searching…")
    }
}

pub(super) fn command() -> Command {
    Command::new("Find the matching blend", Icon::WandSparkles, start)
        .help("Searches every blend state, in both spaces, for those that bring the selected node closest.")
        .when(|workspace| obstacle(workspace).is_none())
}

fn start(workspace: &mut Workspace) {
    let editor = &mut workspace.editor;
    let Some(key) = editor.selection().primary() else { return };
    editor.end_gesture();
    editor.viewpoint.looking = Looking::ThroughCamera;
    editor.refresh();
    let (id, canvas) = (editor.scene()[key].id.clone(), editor.scene().settings().canvas);
    let reference = workspace.mock_up.reference.as_ref().map(|reference| reference.picture.clone());
    let mode = workspace.mock_up.searching.mode;
    let query = Query::new(workspace.subject(key));
    let (gpu, recorder) = (workspace.graphics.renderer.gpu().clone(), workspace.gallery.recorder.clone());
    let search = move |loading: &Loading| {
        let picture = || Some(Goal::Picture(fit(reference?, canvas)));
        let goal =
            mode.map(|mode| Goal::Mode(PaintMode::ALL[mode])).or_else(picture).ok_or("There is no reference.")?;
        let query = query.map_err(|why| why.to_string())?;
        recorder.with(&gpu, |recorder| query.search(recorder, &goal, loading)).map_err(|error| error.to_string())
    };
    workspace.mock_up.searching = Searching { mode, is_busy: true, ..Searching::default() };
    workspace.reveal(Tab::Match);
    workspace.start_job("Matching", search, move |workspace, found| {
        let searching = &mut workspace.mock_up.searching;
        (searching.is_busy, searching.found) = (false, (searching.mode == mode).then_some((id, found)));
    });
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        let (command, enabled) = (command(), obstacle(workspace).is_none());
        let button = ui.add_enabled(enabled, Button::new((widgets::icon(command.icon), "Match")));
        if button.accessible_name(&*command.name).on_hover_text(&*command.help).clicked() {
            command.invoke(workspace);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| goal(&mut workspace.mock_up.searching, ui));
    });
    let hint = obstacle(workspace).unwrap_or("Match ranks the blends that bring the selected node closest to this.");
    let (editor, searching) = (&mut workspace.editor, &mut workspace.mock_up.searching);
    let is_selected = |(key, (id, _)): &(_, &(NodeId, _))| editor.scene()[*key].id == *id;
    let Some((key, (_, found))) = editor.selection().primary().zip(searching.found.as_ref()).filter(is_selected) else {
        return drop(ui.weak(hint));
    };
    let matches = match found {
        Ok(matches) => matches,
        Err(why) => return widgets::callout(ui, theme::colors(ui).warning, |ui| drop(ui.label(why))),
    };
    if !editor.is_trying_out() {
        searching.committed = Some((editor.scene()[key].blend, editor.scene().settings().blend_space));
    }
    let ((is_possible, verdict), colors) = (matches.verdict(), theme::colors(ui));
    widgets::callout(ui, if is_possible { colors.good } else { colors.warning }, |ui| drop(ui.label(verdict)));
    ui.spacing_mut().item_spacing.y = 1.0;
    for (rank, found) in (1..).zip(&matches.ranked) {
        let row = row(ui, rank, found, searching.committed == Some((found.blend, found.space)));
        gallery::offer(editor, &row, Some(key), found.blend, found.space);
        gallery::tooltip_beside(ui, &row, |ui| {
            gallery::describe(ui, found.blend);
            let (share, judged) = (found.differing * 100.0, widgets::count(matches.pixels, "pixel"));
            ui.label(format!("Of {judged}, {share:.1}% differ. The largest error is {}.", found.largest_error));
            ui.label(format!("Click to use it, with the whole scene in {} space.", found.space.name()));
        });
    }
}

fn goal(searching: &mut Searching, ui: &mut Ui) {
    ui.weak("Look like");
    let modes = PaintMode::ALL.iter().map(|mode| (mode.name, "As a layer in this mode in a paint program."));
    let options: Vec<_> = [("The reference", "As it is in the mock-up.")].into_iter().chain(modes).collect();
    let picked = widgets::choice(ui, "Goal of the match", Some(searching.mode.map_or(0, |mode| mode + 1)), &options);
    if let Some(index) = picked.and_then(widgets::Picked::chosen) {
        (searching.mode, searching.found) = (index.checked_sub(1), None);
    }
}

fn row(ui: &mut Ui, rank: usize, found: &Match, is_chosen: bool) -> egui::Response {
    let Match { blend, space, mean_error, .. } = *found;
    let notes = [
        Some(space.name().to_owned()),
        (blend.premultiply && blend.preset().is_none()).then(|| "premultiply".into()),
        (blend.write != WriteMask::ALL).then(|| format!("only {}", blend.write)),
    ];
    let (title, notes) = (blend_title(blend), notes.into_iter().flatten().collect::<Vec<_>>().join(", "));
    let error = match found.is_exact() {
        true => RichText::new("exact").color(theme::colors(ui).good),
        false if found.is_faithful() => {
            RichText::new(format!("within {}", found.largest_error)).color(theme::colors(ui).good)
        }
        false => RichText::new(format!("off by {mean_error:.1}")),
    };
    let name = format!("Match {rank}: {title}, {notes}");
    let button = Button::selectable(is_chosen, (title, RichText::new(notes).small().weak(), Atom::grow(), error));
    ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(name)
}

//! The Code panel: the selected node's draw state as source code, and the engines' modes that match it.

mod highlight;

use egui::text::LayoutJob;
use egui::{Frame, Id, Margin, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::commands::{Command, Entry, has_selection};
use super::widgets::{self, Picked};
use super::{Workspace, theme};
use crate::editor::Editor;
use crate::handoff::{Api, DrawState, EngineAnswer, Likeness, code, code_for_all, engine_modes};

#[derive(Default)]
pub(super) struct CodePanel {
    /// Which of a mesh's draws is shown.
    draw: usize,
    listing: Option<Listing>,
}

struct Listing {
    /// With whether the theme is dark.
    of: (DrawState, Api, bool),
    text: LayoutJob,
    engines: [EngineAnswer; 5],
}

/// The choice of API lasts from one run to the next.
fn chosen_api(context: &egui::Context) -> Api {
    let name = context.data_mut(|data| data.get_persisted::<String>(Id::unique("code API")));
    name.and_then(|name| name.parse().ok()).unwrap_or(Api::D3d11)
}

fn choose_api(context: &egui::Context, api: Api) {
    context.data_mut(|data| data.insert_persisted(Id::unique("code API"), api.name().to_owned()));
}

fn selected_draws(editor: &Editor) -> Result<Vec<DrawState>, String> {
    let key = editor.selection().primary().ok_or("Select a node to see its draw state as code.")?;
    let draws = DrawState::of_node(editor.scene(), editor.world(), key);
    draws.map_err(|cause| format!("{} has no code: {cause}.", editor.scene()[key].label()))
}

pub(super) fn commands() -> Vec<Entry> {
    vec![Entry::Submenu("Copy as code", Icon::Code, Api::ALL.map(|api| copy(api).into()).into())]
}

fn copy(api: Api) -> Command {
    let run = move |workspace: &mut Workspace| match selected_draws(&workspace.editor) {
        Ok(draws) => {
            workspace.context.copy_text(code_for_all(&draws, api));
            choose_api(&workspace.context, api);
            workspace.announce(format!("Copied {} as {} code", widgets::count(draws.len(), "draw"), api.title()));
        }
        Err(cause) => workspace.refuse(cause),
    };
    Command::new(format!("Copy as {} code", api.title()), Icon::Copy, run)
        .help("The selected node's blend, depth, cull and sampler state, shader and world matrix, for all its draws.")
        .when(has_selection)
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let mut draws = match selected_draws(&workspace.editor) {
        Ok(draws) => draws,
        Err(why) => return widgets::empty_panel(ui, Icon::Code, &why),
    };
    let panel = &mut workspace.code;
    panel.draw = panel.draw.min(draws.len() - 1);
    let (count, api) = (draws.len(), chosen_api(ui.ctx()));
    let wanted = (draws.swap_remove(panel.draw), api, ui.visuals().dark_mode);
    let listing = panel.listing.take().filter(|listing| listing.of == wanted).unwrap_or_else(|| Listing {
        text: highlight::colour(&code(&wanted.0, api), theme::colors(ui)),
        engines: engine_modes(&wanted.0),
        of: wanted,
    });

    let side = Panel::left("code choices").resizable(false).exact_size((ui.available_width() * 0.4).min(214.0));
    side.frame(Frame::new().inner_margin(Margin::symmetric(8, 6))).show_separator_line(false).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            choices(workspace, ui, api, count);
            engines(ui, &listing.engines);
        });
    });
    Frame::new().inner_margin(Margin { left: 0, ..Margin::same(6) }).show(ui, |ui| {
        widgets::well(ui).show(ui, |ui| {
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                let mut lay_out = |ui: &Ui, _: &dyn egui::TextBuffer, _| ui.painter().layout_job(listing.text.clone());
                let mut text = listing.text.text.as_str();
                let field = TextEdit::multiline(&mut text).frame(Frame::NONE).desired_width(f32::INFINITY);
                ui.add(field.layouter(&mut lay_out)).accessible_name("Generated code");
            });
        });
    });
    workspace.code.listing = Some(listing);
}

fn choices(workspace: &mut Workspace, ui: &mut Ui, api: Api, draws: usize) {
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2((ui.available_width() - 70.0).max(0.0), theme::ROW_HEIGHT), |ui| {
            let options = Api::ALL.map(|api| (api.title(), ""));
            let picked = widgets::choice(ui, "API", Api::ALL.iter().position(|&other| other == api), &options);
            if let Some(index) = picked.and_then(Picked::chosen) {
                choose_api(ui.ctx(), Api::ALL[index]);
                ui.ctx().request_repaint();
            }
        });
        copy(api).text_button(workspace, ui, "Copy");
    });
    if draws > 1 {
        let names: Vec<_> = (1..=draws).map(|number| format!("Draw {number} of {draws}")).collect();
        let help = "A mesh has a draw for each part, or for each side of a see-through part. Copy takes them all.";
        let options: Vec<_> = names.iter().map(|name| (name.as_str(), help)).collect();
        if let Some(index) = widgets::choice(ui, "Draw", Some(workspace.code.draw), &options).and_then(Picked::chosen) {
            workspace.code.draw = index;
            ui.ctx().request_repaint();
        }
    }
}

fn engines(ui: &mut Ui, answers: &[EngineAnswer]) {
    ui.add_space(4.0);
    ui.weak("Built-in modes that match").on_hover_text("Where the engine blends in the same space as this scene.");
    ui.spacing_mut().item_spacing.y = 0.0;
    for answer in answers {
        let colors = theme::colors(ui);
        let (icon, color) = match answer.mode {
            Some(mode) if mode.likeness == Likeness::Same && !mode.needs_straight_picture => (Icon::Equal, colors.good),
            Some(_) => (Icon::EqualApproximately, colors.warning),
            None => (Icon::EqualNot, colors.weak),
        };
        let help = answer.mode.map_or("No built-in mode gives this colour.".into(), |_| answer.to_string());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(widgets::icon(icon).color(color)).on_hover_text(&help);
            ui.allocate_ui(vec2(42.0, theme::ROW_HEIGHT), |ui| {
                ui.set_min_width(42.0);
                ui.add(egui::Label::new(answer.engine).extend());
            });
            let name = RichText::new(answer.mode.map_or("none", |mode| mode.name)).monospace().size(11.5);
            ui.add(egui::Label::new(name).truncate().show_tooltip_when_elided(false)).on_hover_text(&help);
        });
    }
}

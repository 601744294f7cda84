//! The presets, and beneath them every choice that the GPU's blender has.

use egui::{Button, Checkbox, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::field::with_reset;
use crate::editor::{Editor, blend_remarks};
use crate::scene::{Blend, Choice, Content, Equation, Factor, Operation, Preset};
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::widgets::{self, Picked};
use crate::ui::{Workspace, commands};

#[derive(Default)]
pub(super) struct BlendReading {
    /// Each different blend among the selected nodes that draw.
    blends: Vec<Blend>,
    /// The preset that they share when no choice is being tried out.
    committed: Option<Preset>,
}

impl BlendReading {
    pub fn read(&mut self, editor: &Editor) {
        let nodes =
            editor.selection().iter().map(|key| &editor.scene()[key]).filter(|node| node.content != Content::Group);
        // Comparing is much quicker than hashing, and a large selection has few different blends.
        let (mut few, mut others) = (Vec::new(), foldhash::HashSet::default());
        for blend in nodes.map(|node| node.blend) {
            if !few.contains(&blend) {
                if few.len() < 8 { few.push(blend) } else { _ = others.insert(blend) }
            }
        }
        self.blends = few.into_iter().chain(others).collect();
        if !editor.is_trying_out() {
            self.committed = self.shared(Blend::preset).flatten();
        }
    }

    /// None if they differ in it.
    fn shared<T: PartialEq>(&self, part: impl Fn(Blend) -> T) -> Option<T> {
        let mut parts = self.blends.iter().copied().map(part);
        parts.next().filter(|first| parts.all(|other| other == *first))
    }
}

/// The action that changes the blend of every selected node that draws.
fn set<T: Copy + Sync>(
    change: impl Fn(&mut Blend, T) + Sync,
) -> impl FnOnce(&mut crate::editor::Editing, T) -> Result<(), crate::edit::Refusal> {
    move |editing, value| editing.update_blends(|blend| change(blend, value))
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let reading = &workspace.inspector.blend;
    if reading.blends.is_empty() {
        return;
    }
    let name = reading.shared(Blend::preset).map_or("mixed", |preset| preset.map_or("Custom", Choice::name));
    let tools = |ui: &mut Ui| {
        for (command, icon, name) in [
            (commands::edit::paste(), Icon::ClipboardPaste, "Paste a blend"),
            (commands::edit::copy_blend(), Icon::Copy, "Copy the blend"),
        ] {
            if widgets::icon_button(ui, icon, name).clicked() {
                command.invoke(workspace);
            }
        }
        ui.add_space(4.0);
        ui.label(RichText::new(name).color(theme::colors(ui).accent)).accessible_name(format!("The blend is {name}"));
    };
    if !widgets::section_with(ui, "Blend", true, tools) {
        return;
    }
    let (editor, reading) = (&mut workspace.editor, &workspace.inspector.blend);
    ui.scope_builder(egui::UiBuilder::new().scope_id(ui.make_persistent_id("blend")), |ui| {
        presets(editor, reading, ui);
        ui.add_space(2.0);
        equations(editor, reading, ui);
        options(editor, reading, ui);
    });
    if let Some(blend) = reading.shared(|blend| blend) {
        written_out(ui, blend);
    }
    for remark in
        editor.selection().primary().map(|key| blend_remarks(editor.scene(), editor.world(), key)).unwrap_or_default()
    {
        widgets::callout(ui, theme::colors(ui).accent, |ui| drop(ui.label(remark)));
    }
}

fn presets(editor: &mut Editor, reading: &BlendReading, ui: &mut Ui) {
    let (mut pointed_at, mut focused) = (None, None);
    for row in Preset::ALL.chunks(4) {
        widgets::cells(ui, row.len(), |ui, column| {
            let preset = row[column];
            ui.spacing_mut().button_padding.x = 2.0;
            let button = Button::new(preset.name()).selected(reading.committed == Some(preset)).truncate();
            let response = ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), button).on_hover_text(preset.help());
            if response.clicked() {
                pointed_at = Some(Picked::Chosen(preset));
            } else if widgets::is_pointed_at(&response) {
                pointed_at = pointed_at.or(Some(Picked::Considered(preset)));
            }
            // Once it is chosen, or undone, the look at it is over.
            if response.has_focus() && (response.gained_focus() || editor.is_trying_out()) {
                focused = Some(Picked::Considered(preset));
            }
        });
    }
    if let Some(picked) = pointed_at.or(focused) {
        picked.apply(editor, "Blend", set(|blend, preset: Preset| *blend = preset.blend()));
    }
}

fn equations(editor: &mut Editor, reading: &BlendReading, ui: &mut Ui) {
    type Row = fn(&mut Blend) -> &mut Equation;
    const ROWS: [(&str, Row); 2] = [("Colour", |blend| &mut blend.color), ("Alpha", |blend| &mut blend.alpha)];
    // As in Direct3D 11, the alpha column has no colour factors.
    let factors =
        [Factor::ALL.to_vec(), Factor::ALL.iter().copied().filter(|factor| factor.alpha_twin() == *factor).collect()];
    let columns = |ui: &mut Ui, label, help, cell: &mut dyn FnMut(&mut Ui, usize, String, Row)| {
        widgets::labelled(ui, label, help, |ui| {
            widgets::cells(ui, 2, |ui, column| {
                cell(ui, column, format!("{} {}", ROWS[column].0, str::to_lowercase(label)), ROWS[column].1)
            });
        });
    };
    columns(ui, "", "", &mut |ui, column, _, _| drop(ui.small(ROWS[column].0)));
    let factor = |editor: &mut Editor,
                  ui: &mut Ui,
                  column: usize,
                  name: String,
                  row: Row,
                  side: fn(&mut Equation) -> &mut Factor| {
        if reading.shared(|mut blend| row(&mut blend).op.uses_factors()) == Some(false) {
            ui.multiply_opacity(0.5);
        }
        if let Some(picked) =
            widgets::choice_of(ui, &name, reading.shared(|mut blend| *side(row(&mut blend))), &factors[column])
        {
            picked.apply(editor, &name, set(move |blend, factor| *side(row(blend)) = factor));
        }
    };
    columns(ui, "Source", "What this node is multiplied by.", &mut |ui, column, name, row| {
        factor(editor, ui, column, name, row, |equation| &mut equation.src);
    });
    columns(ui, "Operation", "How the two products are combined.", &mut |ui, _, name, row| {
        if let Some(picked) =
            widgets::choice_of(ui, &name, reading.shared(|mut blend| row(&mut blend).op), Operation::ALL)
        {
            picked.apply(editor, &name, set(move |blend, op| row(blend).op = op));
        }
    });
    columns(ui, "Destination", "What the picture behind this node is multiplied by.", &mut |ui, column, name, row| {
        factor(editor, ui, column, name, row, |equation| &mut equation.dst);
    });
}

fn options(editor: &mut Editor, reading: &BlendReading, ui: &mut Ui) {
    widgets::labelled(ui, "Constant", "The value of BlendFactor. It has no effect until a factor uses it.", |ui| {
        let constant = reading.shared(|blend| blend.constant);
        if reading.shared(Blend::uses_constant) == Some(false) {
            ui.multiply_opacity(0.5);
        }
        let mut edited = widgets::Edited::default();
        let default = Blend::default().constant;
        if with_reset(ui, "Constant", constant != Some(default), |ui| {
            edited = widgets::color_field(ui, "Constant", constant)
        }) {
            edited.value = Some(default);
        }
        edited.apply(editor, "Blend constant", set(|blend, constant| blend.constant = constant));
    });
    widgets::labelled(ui, "Write", "The channels that this node may change.", |ui| {
        widgets::cells(ui, 4, |ui, channel| {
            let name = ["red", "green", "blue", "alpha"][channel];
            let on = reading.shared(|blend| blend.write.0[channel]);
            if ui
                .add(Checkbox::new(&mut on.unwrap_or(false), &"RGBA"[channel..=channel]).indeterminate(on.is_none()))
                .accessible_name(format!("Write {name}"))
                .on_hover_text(format!("Untick it to leave the {name} behind this node as it is."))
                .clicked()
            {
                Picked::Chosen(on != Some(true)).apply(
                    editor,
                    "Write mask",
                    set(|blend, on| blend.write.0[channel] = on),
                );
            }
        });
    });
    let help = "The shader multiplies this node's colour by its alpha before the blend.";
    widgets::labelled(ui, "Premultiply", help, |ui| {
        let on = reading.shared(|blend| blend.premultiply);
        if ui
            .add(Checkbox::without_text(&mut on.unwrap_or(false)).indeterminate(on.is_none()))
            .accessible_name("Premultiply")
            .on_hover_text(help)
            .clicked()
        {
            Picked::Chosen(on != Some(true)).apply(editor, "Premultiply", set(|blend, on| blend.premultiply = on));
        }
    });
}

fn written_out(ui: &mut Ui, blend: Blend) {
    widgets::well(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let premultiply = blend.premultiply.then(|| "src.rgb = src.rgb × src.a".to_owned());
        for line in premultiply
            .into_iter()
            .chain([format!("rgb = {}", blend.color.formula("rgb")), format!("a = {}", blend.alpha.formula("a"))])
        {
            ui.label(RichText::new(line).size(12.0)).on_hover_text("src is this node, and dst is what lies behind it.");
        }
    });
}

//! The page that builds the world matrix step by step.

use egui::{Align, Atom, Button, Layout, RichText, Slider, Ui, vec2};
use glam::{DAffine3, DMat4, Vec3};
use lucide_icons::Icon;

use super::tables::{self, MATRIX_WIDTH};
use super::{Page, ghosts};
use crate::editor::matrices::{Chain, Order, Step, brief};
use crate::scene::NodeKey;
use crate::ui::commands::{Command, has_selection};
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{Tab, Workspace, widgets};

const LIST_WIDTH: f32 = 232.0;
pub(super) const END: f32 = Step::ORDER.len() as f32;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Steps {
    pub order: Order,
    /// How many steps have been taken, from 0 to [`END`].
    pub progress: f32,
    /// The row that the move buttons act on. Moving one shows the end, where the difference is.
    chosen: usize,
}

impl Default for Steps {
    fn default() -> Self {
        Self { order: Step::ORDER, progress: END, chosen: Step::ORDER.len() - 1 }
    }
}

impl Steps {
    fn go_to(&mut self, progress: f32) {
        self.progress = progress.clamp(0.0, END);
        self.chosen = (self.progress.ceil() as usize).max(1) - 1;
    }

    fn shift(&mut self, by: isize) {
        let to = self.chosen.saturating_add_signed(by).min(self.order.len() - 1);
        self.order.swap(self.chosen, to);
        (self.chosen, self.progress) = (to, END);
    }
}

pub(super) fn commands() -> [Command; 6] {
    let command = |name: &'static str, icon, help: &'static str, run: fn(&mut Workspace)| {
        let run = move |workspace: &mut Workspace| {
            workspace.matrices.page = Page::Steps;
            workspace.reveal(Tab::Matrices);
            run(workspace);
        };
        Command::new(name, icon, run).help(help).when(has_selection)
    };
    const GHOST_ONLY: &str = "Shows what that order would do, as a ghost. The scene does not change.";
    [
        command("Previous matrix step", Icon::StepBack, "Takes the ghost one step back.", |workspace| {
            workspace.matrices.steps.go_to(workspace.matrices.steps.progress.ceil() - 1.0);
        }),
        command("Next matrix step", Icon::StepForward, "Takes the ghost one step on.", |workspace| {
            workspace.matrices.steps.go_to(workspace.matrices.steps.progress.floor() + 1.0);
        }),
        command("Take this step earlier", Icon::ArrowUp, GHOST_ONLY, |workspace| workspace.matrices.steps.shift(-1))
            .when(|workspace| has_selection(workspace) && workspace.matrices.steps.chosen > 0),
        command("Take this step later", Icon::ArrowDown, GHOST_ONLY, |workspace| workspace.matrices.steps.shift(1))
            .when(|workspace| has_selection(workspace) && workspace.matrices.steps.chosen + 1 < Step::ORDER.len()),
        command("Back to the true order", Icon::RotateCcw, "Scale, Spin, Translate, Orbit, Parent.", |workspace| {
            workspace.matrices.steps = Steps::default();
        })
        .when(|workspace| workspace.matrices.steps.order != Step::ORDER),
        command("Frame the ghosts", Icon::Focus, "Brings every step's ghost into the viewport.", ghosts::frame),
    ]
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, key: NodeKey) {
    let (chain, before) = (Chain::of(&workspace.editor, key), workspace.matrices.steps);
    let Steps { order, progress, chosen } = before;
    let [previous, next, earlier, later, reset, frame] = commands();
    let single = |matrix: DAffine3| DMat4::from(matrix).as_mat4();
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        tables::column(ui, LIST_WIDTH, |ui| {
            (0..order.len()).for_each(|index| row(workspace, ui, key, &chain, index));
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                ui.spacing_mut().button_padding.x = 4.0;
                ui.weak("Try another order");
                ui.add_space(4.0);
                [earlier, later, reset].iter().for_each(|command| _ = command.icon_button(workspace, ui));
            });
        });
        tables::column(ui, 2.0 * MATRIX_WIDTH + 10.0, |ui| {
            ui.horizontal_top(|ui| {
                let (step, fraction) = (order[chosen], (progress - chosen as f32).min(1.0));
                let name = match fraction < 1.0 {
                    true => format!("{}, {:.0}% of it", step.name(), fraction * 100.0),
                    false => format!("{} matrix", step.name()),
                };
                let total = match (progress < END, order == Step::ORDER) {
                    (true, _) => "All steps so far",
                    (false, true) => "World matrix",
                    (false, false) => "Result of this order",
                };
                for (name, matrix) in [(&*name, chain.matrix(step, fraction)), (total, chain.product(&order, progress))]
                {
                    tables::column(ui, MATRIX_WIDTH, |ui| tables::matrix(workspace, ui, name, single(matrix)));
                }
            });
            ui.add_space(8.0);
            scrubber(workspace, ui, [previous, next, frame]);
        });
    });
    remark(workspace, ui, key, &chain);
    // The viewport may have drawn its ghosts already.
    if workspace.matrices.steps != before {
        ui.ctx().request_repaint();
    }
}

fn row(workspace: &mut Workspace, ui: &mut Ui, key: NodeKey, chain: &Chain, index: usize) {
    let (scene, steps) = (workspace.editor.scene(), &mut workspace.matrices.steps);
    let (step, transform) = (steps.order[index], &chain.transform);
    let list = |vector: Vec3| vector.to_array().map(brief).join(", ");
    let angles = |degrees: Vec3| match workspace.preferences.radians {
        true => list(degrees.map(f32::to_radians)),
        false => degrees.to_array().map(|angle| brief((angle * 10.0).round() / 10.0) + "°").join(", "),
    };
    let values = match step {
        Step::Parent => scene.parent(key).map_or("none", |parent| scene[parent].label()).to_owned(),
        _ if chain.does_nothing(step) => "no change".to_owned(),
        Step::Scale if transform.shear != Vec3::ZERO => list(transform.scale) + " and shear",
        Step::Scale => list(transform.scale),
        Step::Spin => angles(transform.rotation),
        Step::Translate => list(transform.position),
        Step::Orbit => angles(transform.orbit),
    };
    let number = RichText::new((index + 1).to_string()).monospace().weak();
    let values = egui::AtomExt::atom_shrink(RichText::new(values).small().weak(), true);
    let button = Button::selectable(steps.chosen == index, (number, step.name(), Atom::grow(), values)).truncate();
    let response = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    if response.accessible_name(format!("{} step", step.name())).on_hover_text(step.help()).clicked() {
        steps.go_to(index as f32 + 1.0);
    }
}

fn scrubber(workspace: &mut Workspace, ui: &mut Ui, [previous, next, frame]: [Command; 3]) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        previous.icon_button(workspace, ui);
        next.icon_button(workspace, ui);
        let mut progress = workspace.matrices.steps.progress;
        ui.spacing_mut().slider_width = ui.available_width() - ROW_HEIGHT - 6.0;
        let slider = Slider::new(&mut progress, 0.0..=END).show_value(false).trailing_fill(true);
        let response = ui.add(slider).accessible_name("Scrub the steps");
        if response.on_hover_text("Drag to take the ghost smoothly through the steps.").changed() {
            workspace.matrices.steps.go_to(progress);
        }
        frame.icon_button(workspace, ui);
    });
}

fn remark(workspace: &Workspace, ui: &mut Ui, key: NodeKey, chain: &Chain) {
    let (order, colors) = (workspace.matrices.steps.order, theme::colors(ui));
    let faces_camera = workspace.editor.scene()[key].content.sprite().is_some_and(|sprite| sprite.face_camera);
    let (icon, color, text) = match (order == Step::ORDER, chain.order_matters(&order)) {
        (true, _) if faces_camera => {
            (Icon::Info, colors.weak, "It faces the camera, so it is drawn with the camera's axes.")
        }
        (true, _) => (Icon::Check, colors.weak, "The order that the scene is drawn with."),
        (false, true) => (Icon::TriangleAlert, colors.warning, "Wrong order: the pink ghost is where it would end up."),
        (false, false) => (Icon::Info, colors.weak, "Another order, but with these values it ends in the same place."),
    };
    ui.horizontal(|ui| {
        ui.label(workspace.preferences.notation.product(order.iter().map(|step| step.name())));
        ui.add_space(6.0);
        ui.label(widgets::icon(icon).color(color));
        ui.colored_label(color, text);
    });
}

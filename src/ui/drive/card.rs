//! The card at the foot of the viewport: the keys, the speeds, and the way out.

use egui::{Align, Align2, Button, FontId, Key, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::keys::{self, Bindings, Group};
use crate::editor::Direction;
use crate::editor::drive::{Effect, Handling, Handlings, Scheme, steering_axis};
use crate::scene::{Camera, shortest_near};
use crate::ui::Workspace;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::viewport::Stage;
use crate::ui::widgets::{self, NumberField};

const WIDTH: f32 = 540.0;
const MARGIN: f32 = 8.0;
const ROW_STEP: f32 = ROW_HEIGHT + 4.0;
const SPEED_WIDTH: f32 = 92.0;

pub(super) fn help(scheme: Scheme) -> &'static str {
    match scheme {
        Scheme::Axes => "Each axis has a pair of keys to move along it, and a pair to turn about it.",
        Scheme::Steer => "The arrow keys turn it, and move it the way that it faces.",
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, stage: &Stage) {
    let mut handling = *super::handling(workspace);
    let groups = keys::groups(handling.scheme);
    let size = vec2(WIDTH, (groups.len() + 1) as f32 * ROW_STEP - 4.0 + 2.0 * MARGIN);
    let card = Align2::CENTER_BOTTOM.align_size_within_rect(size, stage.rect.shrink(MARGIN));
    // In a narrow viewport it is the right that is cut off, not the keys.
    let card = card.translate(vec2((stage.rect.left() - card.left()).max(0.0), 0.0));
    let colors = theme::colors(ui);
    stage.painter.rect(card, 6.0, colors.panel, (1.0, colors.accent), egui::StrokeKind::Inside);

    let mut row = |index: usize| {
        let corner = card.min + vec2(MARGIN, MARGIN + index as f32 * ROW_STEP);
        let rect = Rect::from_min_size(corner, vec2(WIDTH - 2.0 * MARGIN, ROW_HEIGHT));
        // The ways out stay in sight.
        let rect = if index == 0 {
            rect.with_max_x((stage.rect.right() - MARGIN).clamp(rect.left(), rect.right()))
        } else {
            rect
        };
        let builder = UiBuilder::new().scope_id(ui.make_persistent_id(("drive", index))).max_rect(rect);
        let mut row = ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
        row.shrink_clip_rect(stage.rect);
        row.spacing_mut().item_spacing.x = 4.0;
        row
    };
    header(workspace, &mut row(0), &mut handling);
    for (index, &(group, bindings)) in groups.iter().enumerate() {
        let ui = &mut row(index + 1);
        speed(workspace, ui, group, &mut handling);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let title = format!("{group:?}");
            let (place, _) = ui.allocate_exact_size(vec2(36.0, ROW_HEIGHT), Sense::hover());
            ui.painter().text(place.left_center(), Align2::LEFT_CENTER, title, FontId::proportional(13.0), colors.weak);
            key_caps(ui, bindings, workspace.drive.keys.down());
            if handling.scheme == Scheme::Steer {
                steering(workspace, ui, group, &mut handling);
            }
        });
    }
    if std::mem::replace(super::handling(workspace), handling) != handling {
        ui.ctx().request_repaint();
    }
}

fn header(workspace: &mut Workspace, ui: &mut Ui, handling: &mut Handling) {
    let mut exit = |name: &str, key: &str, help: &str| {
        let button = Button::new((name, RichText::new(key).weak().small()));
        ui.add(button).accessible_name(format!("{name} driving")).on_hover_text(help).clicked()
    };
    if exit("Finish", "Enter", "Keeps the whole drive, as one step to undo.") {
        workspace.defer(|workspace| workspace.editor.end_gesture());
    }
    if exit("Cancel", "Esc", "Puts everything back where it was.") {
        workspace.defer(|workspace| workspace.editor.cancel_gesture());
    }
    let scene = workspace.editor.scene();
    if widgets::icon_button(ui, Icon::RotateCcw, "Reset the speeds").clicked() {
        let Handling { scheme, forward, .. } = *handling;
        *handling = Handling { scheme, forward, ..*Handlings::default().under(&scene.settings().camera) };
    }
    ui.add_space(8.0);
    for scheme in [Scheme::Steer, Scheme::Axes] {
        ui.selectable_value(&mut handling.scheme, scheme, format!("{scheme:?}")).on_hover_text(help(scheme));
    }
    let Some(mut driven) = workspace.drive.current.as_ref().map(|drive| drive.keys()) else { return };
    let name = match (driven.len(), driven.next()) {
        (1, Some(key)) => scene[key].label().to_owned(),
        (count, _) => widgets::count(count, "node"),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.label(widgets::icon(Icon::Gamepad2).color(theme::colors(ui).accent));
        ui.add(Label::new(RichText::new(format!("Driving {name}")).strong()).truncate());
    });
}

fn speed(workspace: &Workspace, ui: &mut Ui, group: Group, handling: &mut Handling) {
    let unit = if workspace.editor.scene().settings().camera == Camera::Flat { " px/s" } else { " units/s" };
    let radians = workspace.preferences.radians;
    let (name, help, value) = match group {
        Group::Move => ("Move speed", "How far it goes in a second.", &mut handling.speeds_mut().travel),
        Group::Turn => ("Turn speed", "How far it turns in a second.", &mut handling.speeds_mut().turn),
        Group::Size => ("Growth speed", "What its scale is multiplied by in a second.", &mut handling.growth),
    };
    // A radian is 57.29578 degrees, which is more than anyone wants to read.
    let rounded = shortest_near((*value).into(), f64::from(*value) * 2e-4);
    let field =
        NumberField::new(name, if radians && group == Group::Turn { *value } else { rounded }).width(SPEED_WIDTH);
    let field = match group {
        Group::Move => field.speed(f64::from(*value) / 100.0).range(0.001..=1e6).suffix(unit),
        Group::Turn => field.angle(radians).range(0.1..=3600.0).suffix(if radians { " rad/s" } else { "°/s" }),
        Group::Size => field.speed(0.01).range(1.001..=100.0).suffix(" ×/s"),
    };
    let shown = ui.scope(|ui| field.show(ui));
    ui.interact(shown.response.rect, ui.make_persistent_id(name), Sense::hover()).on_hover_text(help);
    *value = shown.inner.value.unwrap_or(*value);
}

/// Each key beside what it does. Those that are `down` light up.
fn key_caps(ui: &mut Ui, bindings: Bindings, down: &[Key]) {
    let colors = theme::colors(ui);
    for &(key, effect) in bindings {
        let (text, color, width) = match effect {
            Effect::Move(way) | Effect::Turn(way) => (way.name().to_owned(), colors.axes[way.axis()], 58.0),
            other => (format!("{other:?}").to_lowercase(), colors.text, 74.0),
        };
        let (place, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{}: {text}", key.name())));
        let cap = Rect::from_min_size(place.min + vec2(0.0, 1.0), vec2(20.0, 20.0));
        let fill = if down.contains(&key) { colors.selected } else { colors.well };
        ui.painter().rect(cap, theme::ROUNDING, fill, (1.0, colors.line), egui::StrokeKind::Inside);
        let arrow = |icon: Icon| (icon.unicode().to_string(), theme::icon_font(12.0));
        let (legend, font) = match key {
            Key::ArrowUp => arrow(Icon::ArrowUp),
            Key::ArrowDown => arrow(Icon::ArrowDown),
            Key::ArrowLeft => arrow(Icon::ArrowLeft),
            Key::ArrowRight => arrow(Icon::ArrowRight),
            letter => (letter.name().to_owned(), FontId::monospace(12.0)),
        };
        ui.painter().text(cap.center(), Align2::CENTER_CENTER, legend, font, colors.strong);
        ui.painter().text(
            cap.right_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(13.0),
            color,
        );
    }
}

/// What the Steer scheme moves along and turns about.
fn steering(workspace: &Workspace, ui: &mut Ui, group: Group, handling: &mut Handling) {
    match group {
        Group::Move => {
            ui.weak("along");
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for direction in Direction::ALL {
                let name = format!("Forward is its own {}", direction.name());
                ui.selectable_value(&mut handling.forward, direction, direction.name())
                    .accessible_name(&name)
                    .on_hover_text(name);
            }
        }
        Group::Turn => {
            ui.weak(format!(
                "about {}",
                steering_axis(&workspace.editor.scene().settings().camera, handling.forward).letter()
            ));
        }
        Group::Size => {}
    }
}

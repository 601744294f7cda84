//! One row of the inspector, built from the field's description.

use egui::{Align, Layout, Slider, Ui};
use lucide_icons::Icon;

use super::value;
use crate::edit::Refusal;
use crate::editor::Editing;
use crate::editor::fields::{Field, Patch, Reading, Role, Subject, Value};
use crate::scene::{Node, Settings};
use crate::ui::Workspace;
use crate::ui::theme::ROW_HEIGHT;
use crate::ui::widgets::{self, Edited, NumberField};

/// What the inspector can show the fields of.
pub(super) trait Inspected: Subject + 'static {
    fn patch(editing: &mut Editing, field: &Field<Self>, patch: &Patch) -> Result<(), Refusal>;
}

impl Inspected for Node {
    fn patch(editing: &mut Editing, field: &Field<Self>, patch: &Patch) -> Result<(), Refusal> {
        editing.patch_selected(field, patch)
    }
}

impl Inspected for Settings {
    fn patch(editing: &mut Editing, field: &Field<Self>, patch: &Patch) -> Result<(), Refusal> {
        editing.transaction.update_settings(|settings| field.apply(settings, patch))
    }
}

pub(super) fn show<T: Inspected>(workspace: &mut Workspace, ui: &mut Ui, field: &'static Field<T>, reading: &Reading) {
    let is_being_edited = || workspace.editor.gesture().is_some_and(|label| label.starts_with(field.label));
    if field.role == Role::Rare && reading.is_default && !is_being_edited() {
        return;
    }
    if field.role == Role::LongText {
        return value::long_text(workspace, ui, field, reading);
    }
    widgets::labelled(ui, field.label, field.help, |ui| {
        if field.role == Role::Scale {
            link(workspace, ui);
        }
        with_reset(ui, field.label, !reading.is_default, |ui| value::show(workspace, ui, field, reading)).then(|| {
            workspace.editor.perform(&format!("Reset {}", field.label.to_lowercase()), |editing| {
                T::patch(editing, field, &Patch::Reset)
            })
        });
    });
    if let (Role::Rotation, Value::Numbers(numbers)) = (field.role, &reading.value)
        && is_flat(workspace)
    {
        clockwise(workspace, ui, 0.0 - numbers.as_slice()[2], reading.mixed[2]).apply(
            &mut workspace.editor,
            "Clockwise",
            |editing, degrees| T::patch(editing, field, &Patch::Component(2, -degrees)),
        );
    }
}

/// Keeps the end of a row for a reset button, and tells whether that was clicked.
pub(super) fn with_reset(ui: &mut Ui, label: &str, can_reset: bool, contents: impl FnOnce(&mut Ui)) -> bool {
    let row = ui.available_rect_before_wrap();
    let (left, right) = row.split_left_right_at_x((row.right() - ROW_HEIGHT).max(row.left()));
    let mut part = |name, rect| {
        let id = ui.unique_id().with(name);
        ui.new_child(egui::UiBuilder::new().scope_id(id).max_rect(rect).layout(Layout::left_to_right(Align::Center)))
    };
    contents(&mut part("value", left));
    let mut end = part("reset", right.translate(egui::vec2(1.0, 0.0)));
    end.visuals_mut().widgets.inactive.fg_stroke.color = crate::ui::theme::colors(&end).weak;
    can_reset && widgets::icon_button(&mut end, Icon::RotateCcw, &format!("Reset {}", label.to_lowercase())).clicked()
}

/// At the end of the label column, so that the numbers stay in line with those above.
fn link(workspace: &mut Workspace, ui: &mut Ui) {
    let rect =
        egui::Rect::from_min_size(ui.max_rect().min - egui::vec2(ROW_HEIGHT + 3.0, 0.0), egui::Vec2::splat(ROW_HEIGHT));
    let id = ui.unique_id().with("link");
    let mut ui = ui.new_child(egui::UiBuilder::new().scope_id(id).max_rect(rect));
    ui.set_clip_rect(rect.intersect(ui.clip_rect().with_min_x(rect.left())));
    let linked = &mut workspace.preferences.linked_scale;
    *linked ^=
        widgets::icon_toggle(&mut ui, if *linked { Icon::Link2 } else { Icon::Link2Off }, "Keep proportions", *linked)
            .clicked();
}

fn is_flat(workspace: &Workspace) -> bool {
    let scene = workspace.editor.scene();
    workspace.editor.selection().primary().is_some_and(|key| match &scene[key].content {
        crate::scene::Content::Group | crate::scene::Content::RenderTarget => {
            scene.settings().camera == crate::scene::Camera::Flat
        }
        content => content.surface().is_none(),
    })
}

fn clockwise(workspace: &Workspace, ui: &mut Ui, degrees: f32, mixed: bool) -> Edited<f32> {
    let mut edited = Edited::default();
    widgets::labelled(ui, "Clockwise", "Turns it on the screen. This is Rotation Z with the opposite sign.", |ui| {
        with_reset(ui, "Clockwise", false, |ui| {
            let number = NumberField::new("Clockwise", degrees).mixed(mixed).angle(workspace.preferences.radians);
            edited = slider_and_number(ui, "Clockwise", degrees, -180.0..=180.0, 1.0, number);
        });
    });
    edited
}

pub(super) fn slider_and_number(
    ui: &mut Ui,
    name: &str,
    value: f32,
    range: std::ops::RangeInclusive<f32>,
    step: f64,
    number: NumberField,
) -> Edited<f32> {
    let number_width = ((ui.available_width() - 6.0) / 3.0).max(0.0).round();
    ui.spacing_mut().slider_width = (ui.available_width() - number_width - ui.spacing().item_spacing.x).max(0.0);
    // A slider would clamp or round the stored value just by showing it, so it gets a copy, and counts only when used.
    let shown = value.clamp(*range.start(), *range.end());
    let mut slid = f64::from(shown);
    let slider = ui.add(Slider::new(&mut slid, f64::from(*range.start())..=f64::from(*range.end())).show_value(false));
    let slider = slider.accessible_name(format!("{name} slider"));
    // An arrow key moves it by one point, which on a wide slider would be rounded away.
    let nudge = slid - f64::from(shown);
    if nudge != 0.0 && slider.interact_pointer_pos().is_none() {
        slid = f64::from(shown) + nudge.abs().max(step).copysign(nudge);
    }
    let slid = slid.clamp(f64::from(*range.start()), f64::from(*range.end()));
    let rounded = crate::scene::shortest_near((slid / step).round() * step, step / 100.0);
    let is_used = slid != f64::from(shown) || slider.is_pointer_button_down_on();
    Edited::of(&slider, is_used.then_some(rounded).filter(|&new| new != value)).or(number.show(ui))
}

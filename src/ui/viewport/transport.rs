//! Play, pause and scrub.

use egui::{Slider, Ui};
use lucide_icons::Icon;

use crate::ui::Workspace;
use crate::ui::commands::view;
use crate::ui::widgets::NumberField;

/// The slider shows this many seconds at a time.
const PAGE: f64 = 10.0;

pub fn advance_clock(workspace: &mut Workspace) {
    let (editor, context) = (&mut workspace.editor, &workspace.context);
    // egui may lay a frame out twice.
    if editor.clock.playing && editor.world().is_animated() && context.current_pass_index() == 0 {
        editor.clock.advance(context.input(|input| input.stable_dt.min(0.5)).into());
        editor.refresh();
        context.request_repaint();
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        view::rewind().icon_button(workspace, ui);
        let mut play = view::play();
        play.icon = if workspace.editor.clock.playing { Icon::Pause } else { Icon::Play };
        play.icon_button(workspace, ui);

        let clock = &mut workspace.editor.clock;
        let shown = (clock.seconds * 1000.0).round() / 1000.0;
        let typed =
            NumberField::new("Time", shown as f32).speed(0.01).range(-1e6..=1e6).suffix(" s").width(68.0).show(ui);
        let start = (clock.seconds / PAGE).floor() * PAGE;
        let mut slid = clock.seconds;
        ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(0.0);
        let slider = Slider::new(&mut slid, start..=start + PAGE - 0.001)
            .clamping(egui::SliderClamping::Edits)
            .show_value(false)
            .trailing_fill(true);
        let scrubbed = ui.add(slider).accessible_name("Scrub").changed().then_some(slid);
        if let Some(seconds) = typed.value.map(f64::from).or(scrubbed) {
            (clock.seconds, clock.playing) = (seconds, false);
        }
        clock.playing &= !typed.is_active;
    });
}

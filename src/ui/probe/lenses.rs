//! The viewport's channel, overdraw and clipping views.

use egui::{Align2, Popup, Rect, Ui, vec2};
use lucide_icons::Icon;

use crate::render::Lens;
use crate::scene::{Choice, Color};
use crate::ui::commands::{self, Command, Entry};
use crate::ui::viewport::Stage;
use crate::ui::{Workspace, theme, widgets};

pub(super) const ICON: Icon = Icon::Blend;

fn title(lens: Lens) -> String {
    match lens {
        Lens::Colour => "Full colour view".into(),
        Lens::Overdraw => "Overdraw view".into(),
        Lens::Clipping => "Clipped colour view".into(),
        channel => format!("{} channel view", channel.name()),
    }
}

pub(super) fn commands() -> Vec<Entry> {
    let command = |&lens: &Lens| {
        let icon = match lens {
            Lens::Colour => Icon::Palette,
            Lens::Overdraw => Icon::Flame,
            Lens::Clipping => Icon::SunMedium,
            _ => Icon::Contrast,
        };
        let command = Command::new(title(lens), icon, move |workspace| workspace.probe.lens = lens);
        command.help(lens.help()).checked(move |workspace| workspace.probe.lens == lens).into()
    };
    Lens::ALL.iter().map(command).collect()
}

pub fn toolbar(workspace: &mut Workspace, ui: &mut Ui) {
    let button = widgets::icon_toggle(ui, ICON, "Channels and overdraw", workspace.probe.lens != Lens::Colour);
    Popup::menu(&button).accessible_name("Views").show(|ui| commands::show_entries(workspace, ui, &commands()));
}

/// Says that the picture is not the game's, and what its colours stand for.
pub(super) fn legend(lens: Lens, stage: &Stage) {
    let keys: Vec<(String, Color)> = match lens {
        Lens::Colour => return,
        Lens::Overdraw => Lens::HEAT[1..].iter().map(|(count, color)| (format!("{count}×"), *color)).collect(),
        Lens::Clipping => ["Past white", "Below black"].map(String::from).into_iter().zip(Lens::CLIPPED).collect(),
        _ => Vec::new(),
    };
    let mut last = stage.label(stage.rect.left_top() + vec2(8.0, 8.0), Align2::LEFT_TOP, &title(lens));
    for (text, color) in keys {
        last = stage.label(last.right_top() + vec2(3.0, 0.0), Align2::LEFT_TOP, &format!("     {text}"));
        let chip = Rect::from_center_size(last.left_center() + vec2(12.0, 0.0), vec2(10.0, 10.0));
        stage.painter.rect_filled(chip, 2.0, theme::to_egui(color));
    }
}

//! Every frame in a row, with the clip that plays.

use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};

use super::Subject;
use crate::assets::sheet::FrameList;
use crate::ui::widgets::{self, picture};
use crate::ui::{Workspace, commands, theme};

pub(super) const HEIGHT: f32 = 48.0;
const CONTROLS_WIDTH: f32 = 112.0;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui, subject: &Subject) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(CONTROLS_WIDTH, HEIGHT), egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 3.0);
            clips(workspace, ui, subject);
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 5.0;
                let mut play = commands::view::play();
                if workspace.editor.clock.playing {
                    play.icon = lucide_icons::Icon::Pause;
                }
                for command in [super::step(false), play, super::step(true), super::onion_skin()] {
                    command.icon_button(workspace, ui);
                }
            });
        });
        if let Ok(frames) = subject.sheet.frame_list(&subject.sprite) {
            row(workspace, ui, subject, frames);
        }
    });
}

fn clips(workspace: &mut Workspace, ui: &mut Ui, subject: &Subject) {
    let clips = if subject.sprite.grid.is_some() { &[] } else { &subject.sheet.clips[..] };
    let fixed = [("One frame", "Stands still on the frame that shows."), ("All frames", "Plays every frame in turn.")];
    let options: Vec<_> = fixed.into_iter().chain(clips.iter().map(|clip| (clip.name.as_str(), ""))).collect();
    let current = match subject.sprite.play.as_ref().map(|play| &play.clip) {
        None => Some(0),
        Some(None) => Some(1),
        Some(Some(name)) => clips.iter().position(|clip| clip.name == *name).map(|clip| clip + fixed.len()),
    };
    let Some(picked) = widgets::choice(ui, "Plays", current, &options) else { return };
    workspace.editor.clock.playing |= picked.chosen().is_some_and(|index| index > 0);
    let number = subject.frame_number().unwrap_or(0);
    let name = subject.sheet.frame_list(&subject.sprite).map(|frames| frames.frame(number).name).unwrap_or_default();
    picked.apply(&mut workspace.editor, "Choose clip", |editing, index| match index {
        0 => editing.show_frame(number, &name),
        _ => editing.play_clip((index >= fixed.len()).then_some(options[index].0)),
    });
}

fn row(workspace: &mut Workspace, ui: &mut Ui, subject: &Subject, frames: FrameList) {
    let (current, colors) = (subject.frame_number(), theme::colors(ui));
    let clip = subject.sprite.play.as_ref().and_then(|play| play.clip.as_ref());
    let clip = subject.sheet.clips.iter().find(|it| Some(&it.name) == clip);
    // So that a plain wheel scrolls it.
    ui.style_mut().always_scroll_the_only_direction = true;
    widgets::float_scroll_bar(ui);
    ScrollArea::horizontal().auto_shrink(false).show_viewport(ui, |ui, in_sight| {
        let origin = ui.max_rect().min;
        let rect = |number: usize| Rect::from_min_size(origin + vec2(number as f32 * HEIGHT, 0.0), Vec2::splat(HEIGHT));
        ui.set_min_size(vec2(frames.count() as f32 * HEIGHT, HEIGHT));
        for number in (in_sight.left() / HEIGHT) as usize..frames.count().min((in_sight.right() / HEIGHT) as usize + 1)
        {
            let (frame, tile) = (frames.frame(number), rect(number).shrink(1.0));
            let response = ui.interact(tile, ui.make_persistent_id(number), Sense::click());
            let (name, is_current) = (format!("Frame {}", frame.name), current == Some(number));
            response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_current, &name));

            let (painter, size) = (ui.painter(), frame.rect.size.as_vec2());
            picture::checkerboard(ui, painter, tile);
            if let Some(preview) = workspace.sheet.previews.small(&frame, ui.ctx()) {
                preview.paint(painter, picture::fit(vec2(size.x, size.y), tile.shrink(1.0)));
            }
            if clip.is_some_and(|clip| !clip.frames.contains(&number)) {
                painter.rect_filled(tile, 0.0, colors.panel.gamma_multiply(0.7));
            }
            let digits = painter.layout_no_wrap(number.to_string(), FontId::proportional(10.0), Color32::WHITE);
            let tag = Align2::LEFT_TOP.anchor_size(tile.min, digits.size() + vec2(5.0, 1.0));
            painter.rect_filled(tag, 0.0, Color32::from_black_alpha(150));
            painter.galley(tag.min + vec2(3.0, 1.0), digits, Color32::WHITE);
            if is_current || response.hovered() || response.has_focus() {
                let color = if is_current { theme::OVERLAY_SELECTION } else { colors.strong };
                painter.rect_stroke(tile, 0.0, (1.5, color), StrokeKind::Inside);
            }
            if response.on_hover_text(format!("{name}. Click to stand still on it.")).clicked() {
                workspace.editor.perform("Choose frame", |editing| editing.show_frame(number, &frame.name));
            }
        }
        // Following a playing sprite would snatch the strip from under the pointer.
        let is_running = workspace.editor.clock.playing && subject.sprite.play.is_some();
        let to_follow = current.filter(|_| !is_running).map(|number| (subject.key, number));
        if std::mem::replace(&mut workspace.sheet.followed, to_follow) != to_follow {
            to_follow.inspect(|&(_, number)| ui.scroll_to_rect(rect(number), None));
        }
    });
}

//! One frame of the window, from input to picture.

use std::error::Error;

use egui::{Frame, Key, Margin, Panel, Ui, ViewportCommand};

use super::dock::{Dock, Layout};
use super::graphics::Graphics;
use super::preferences::Preferences;
use super::{
    Launch, Workspace, chooser, commands, jobs, long_edit, menu_bar, palette, question, status_bar, theme, viewport,
    widgets,
};

const PREFERENCES_KEY: &str = "preferences";
const LAYOUT_KEY: &str = "layout";

pub struct App {
    pub workspace: Workspace,
    dock: Dock,
    title: String,
}

impl App {
    pub fn new(context: &eframe::CreationContext, launch: Launch) -> Result<Self, Box<dyn Error + Send + Sync>> {
        theme::install(&context.egui_ctx);
        let graphics = Graphics::new(context.wgpu_render_state.clone().ok_or("the window has no wgpu device")?);
        let preferences: Option<Preferences> =
            context.storage.and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY));
        let layout: Option<Layout> = context.storage.and_then(|storage| eframe::get_value(storage, LAYOUT_KEY));
        let mut workspace = Workspace::new(&context.egui_ctx, graphics, preferences.unwrap_or_default(), &launch)?;
        workspace.begin(&launch.files);
        Ok(Self { workspace, dock: Dock::new(layout), title: String::new() })
    }

    /// The scene's name and the product's.
    pub fn title(&self) -> &str {
        &self.title
    }

    fn update_title(&mut self) {
        let editor = &self.workspace.editor;
        let title = format!("{}{} - Multiplane", editor.name(), if editor.is_modified() { "*" } else { "" });
        if title != self.title {
            self.workspace.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// Runs before each frame, and also while the window is hidden.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let workspace = &mut self.workspace;
        if !long_edit::poll(workspace) {
            return;
        }
        if context.input(|input| input.viewport().close_requested()) && !workspace.may_close() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            workspace.quit();
        }
        jobs::poll(workspace);
        super::safety::poll(workspace);
        workspace.editor.refresh();
        workspace.editor.receive_files();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let workspace = &mut self.workspace;
        if long_edit::show(workspace, ui) {
            return;
        }
        widgets::begin_frame(ui.ctx());
        viewport::advance_clock(workspace);
        let is_escaping = ui.input(|input| input.key_pressed(Key::Escape));
        if is_escaping && workspace.editor.has_gesture() && !super::drive::survives_escape(workspace) {
            workspace.editor.cancel_gesture();
        }
        super::drive::take_keys(workspace);
        commands::take_shortcuts(workspace);
        workspace.take_dropped_files();
        let before = workspace.revisions();

        let bar = Frame::new().fill(theme::colors(ui).frame).inner_margin(Margin::symmetric(8, 3));
        Panel::top("menus").frame(bar).show_separator_line(false).show(ui, |ui| menu_bar::show(workspace, ui));
        let status =
            Panel::bottom("status").frame(bar.inner_margin(Margin::symmetric(8, 2))).show_separator_line(false);
        status.show(ui, |ui| status_bar::show(workspace, ui));
        self.dock.show(workspace, ui);
        super::export::show(workspace);
        palette::show(workspace);
        chooser::show(workspace);
        question::show(workspace);

        workspace.run_deferred();
        workspace.editor.end_frame();
        // Last, so that an edit made in any panel is in this frame's picture.
        viewport::present(workspace);
        // Panels laid out before an edit still show the state from before it.
        if self.dock.follow_requests(workspace) || workspace.revisions() != before {
            ui.ctx().request_repaint();
        }
        super::safety::keep_work(&mut self.workspace);
        self.update_title();
        long_edit::start(&mut self.workspace);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, PREFERENCES_KEY, &self.workspace.preferences);
        eframe::set_value(storage, LAYOUT_KEY, &self.dock.layout());
    }
}

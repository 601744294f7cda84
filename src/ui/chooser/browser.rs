//! The editor's own file dialog.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Id, Key, Layout, Modal, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::Request;
use crate::ui::{theme, widgets};

pub(super) enum Browsing {
    Going,
    Cancelled,
    Chosen(PathBuf),
}

pub(super) struct Browser {
    folder: PathBuf,
    /// Whether it is a file, and its name; so folders sort first.
    entries: Vec<(bool, PathBuf)>,
    typed: String,
    fault: Option<String>,
    wants_focus: bool,
}

impl Browser {
    pub fn new(folder: PathBuf, request: &Request) -> Self {
        let typed = request.new_name.clone().unwrap_or_default();
        let mut browser = Self { folder: PathBuf::new(), entries: Vec::new(), typed, fault: None, wants_focus: true };
        browser.enter(folder, request);
        browser
    }

    fn enter(&mut self, folder: PathBuf, request: &Request) {
        let listing = std::fs::read_dir(&folder);
        self.fault = listing.as_ref().err().map(|error| format!("{}: {error}", folder.display()));
        let Ok(listing) = listing else { return };
        self.entries = listing.flatten().map(|entry| (!entry.path().is_dir(), entry.file_name().into())).collect();
        self.entries.retain(|(is_file, name)| {
            !name.to_string_lossy().starts_with('.') && (!is_file || request.kind.includes(name))
        });
        self.entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_string_lossy().to_lowercase()));
        self.folder = dunce::canonicalize(&folder).unwrap_or(folder);
    }

    pub fn show(&mut self, context: &egui::Context, request: &Request) -> Browsing {
        let modal = Modal::new(Id::unique("file browser")).show(context, |ui| {
            ui.set_width(520.0);
            ui.heading(&request.title);
            let mut accepted = self.listing(ui, request);
            let hint = "A name, or a whole path";
            let name = ui
                .add(TextEdit::singleline(&mut self.typed).hint_text(hint).desired_width(f32::INFINITY))
                .accessible_name("File name");
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                widgets::focus_and_select_all(&name, &self.typed);
            }
            accepted |= name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if let Some(fault) = &self.fault {
                ui.colored_label(theme::colors(ui).error, fault);
            }
            ui.allocate_ui_with_layout(vec2(520.0, 30.0), Layout::right_to_left(Align::Center), |ui| {
                let button = |label| Button::new(label).min_size(vec2(80.0, 26.0));
                let verb = if request.new_name.is_some() { "Save" } else { "Open" };
                accepted |= ui.add(button(verb).fill(theme::colors(ui).selected)).clicked();
                if ui.add(button("Cancel")).clicked() {
                    ui.close();
                }
            });
            accepted
        });
        match modal.inner {
            true => self.accept(request),
            false if modal.should_close() => Browsing::Cancelled,
            false => Browsing::Going,
        }
    }

    /// Tells whether a file was double-clicked.
    fn listing(&mut self, ui: &mut Ui, request: &Request) -> bool {
        let (mut next_folder, mut accepted) = (None, false);
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, Icon::FolderUp, "Up one folder").clicked() {
                next_folder = self.folder.parent().map(Path::to_owned);
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
        widgets::well(ui).show(ui, |ui| {
            let area = ScrollArea::vertical()
                .id_salt(&self.folder)
                .max_height(220.0)
                .min_scrolled_height(220.0)
                .auto_shrink(false);
            area.show_rows(ui, theme::ROW_HEIGHT, self.entries.len(), |ui, rows| {
                for (is_file, name) in &self.entries[rows] {
                    let (icon, text) = (if *is_file { Icon::File } else { Icon::Folder }, name.to_string_lossy());
                    let row = widgets::list_row(ui, icon, &text, self.typed == text);
                    if row.clicked() && *is_file {
                        (self.typed, accepted) = (text.into_owned(), row.double_clicked());
                    } else if row.clicked() {
                        next_folder = Some(self.folder.join(name));
                    }
                }
            });
        });
        next_folder.into_iter().for_each(|folder| self.enter(folder, request));
        accepted
    }

    fn accept(&mut self, request: &Request) -> Browsing {
        // A path copied from a file manager comes in quotes, and one typed from habit starts with a tilde.
        let typed = self.typed.trim().trim_matches('"');
        let from_home = typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let path = from_home.unwrap_or_else(|| self.folder.join(typed));
        self.wants_focus = true;
        if path.is_dir() {
            self.typed = request.new_name.clone().unwrap_or_default();
            self.enter(path, request);
        } else if request.new_name.is_some() || path.exists() {
            return Browsing::Chosen(path);
        } else {
            self.fault = Some(format!("There is no file {}", path.display()));
        }
        Browsing::Going
    }
}

/// Shows that the desktop's dialog is open, and tells whether the user would rather have this one.
pub(super) fn offer(context: &egui::Context, request: &Request) -> bool {
    let modal = Modal::new(Id::unique("desktop dialog")).show(context, |ui| {
        ui.heading(&request.title);
        ui.label("Choose in your desktop's file dialog.");
        ui.button("I cannot see it").clicked()
    });
    modal.inner
}

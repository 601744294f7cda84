//! The editor's own file dialog.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Id, Key, Layout, Modal, Modifiers, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::Request;
use crate::ui::{theme, widgets};

pub(super) enum Browsing {
    Going,
    Cancelled,
    Chosen(Vec<PathBuf>),
}

pub(super) struct Browser {
    folder: PathBuf,
    /// Whether it is a file, and its name; so folders sort first.
    entries: Vec<(bool, PathBuf)>,
    typed: String,
    /// The entries that were clicked, the latest plain or Ctrl+click last. Typing forgets them.
    marked: Vec<usize>,
    fault: Option<String>,
    wants_focus: bool,
}

impl Browser {
    pub fn new(folder: PathBuf, request: &Request) -> Self {
        let typed = request.new_name.clone().unwrap_or_default();
        let (entries, marked) = (Vec::new(), Vec::new());
        let mut browser = Self { folder: PathBuf::new(), entries, typed, marked, fault: None, wants_focus: true };
        browser.enter(folder, request);
        browser
    }

    fn enter(&mut self, folder: PathBuf, request: &Request) {
        let listing = std::fs::read_dir(&folder);
        self.fault = listing.as_ref().err().map(|error| format!("{}: {error}", folder.display()));
        let Ok(listing) = listing else { return };
        self.marked.clear();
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
            let hint = match self.marked.len() {
                0 | 1 if request.takes_many => {
                    "A name or a whole path. Shift+click or Ctrl+click takes several.".into()
                }
                0 | 1 => "A name or a whole path".into(),
                count => widgets::count(count, "file"),
            };
            let name = ui
                .add(TextEdit::singleline(&mut self.typed).hint_text(hint).desired_width(f32::INFINITY))
                .accessible_name("File name");
            if name.changed() {
                self.marked.clear();
            }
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
                if request.takes_many {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        if ui.add(button("Select all")).on_hover_text("Every file in this folder.").clicked() {
                            self.mark((0..self.entries.len()).collect());
                        }
                    });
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
        let (mut next_folder, mut clicked, mut accepted) = (None, None, false);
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
                for (index, (is_file, name)) in rows.clone().zip(&self.entries[rows]) {
                    let (icon, text) = (if *is_file { Icon::File } else { Icon::Folder }, name.to_string_lossy());
                    let row = widgets::list_row(ui, icon, &text, self.typed == text || self.marked.contains(&index));
                    if row.clicked() && *is_file {
                        (clicked, accepted) = (Some(index), row.double_clicked());
                    } else if row.clicked() {
                        next_folder = Some(self.folder.join(name));
                    }
                }
            });
        });
        let held = if request.takes_many { ui.input(|input| input.modifiers) } else { Modifiers::NONE };
        clicked.into_iter().for_each(|index| self.click(index, held));
        next_folder.into_iter().for_each(|folder| self.enter(folder, request));
        accepted && held.is_none()
    }

    fn click(&mut self, index: usize, held: Modifiers) {
        let others = self.marked.iter().copied().filter(|&other| other != index);
        self.mark(match self.marked.last() {
            Some(&anchor) if held.shift => {
                (anchor.min(index)..=anchor.max(index)).filter(|&other| other != anchor).chain([anchor]).collect()
            }
            _ if held.command => others.chain((!self.marked.contains(&index)).then_some(index)).collect(),
            _ => vec![index],
        });
    }

    /// One file's name goes into the field. The field takes the focus, so that Enter accepts.
    fn mark(&mut self, mut entries: Vec<usize>) {
        entries.retain(|&index| self.entries[index].0);
        self.typed = match entries[..] {
            [only] => self.entries[only].1.to_string_lossy().into_owned(),
            _ => String::new(),
        };
        (self.marked, self.wants_focus) = (entries, true);
    }

    fn accept(&mut self, request: &Request) -> Browsing {
        if !self.marked.is_empty() {
            self.marked.sort_unstable();
            return Browsing::Chosen(
                self.marked.iter().map(|&index| self.folder.join(&self.entries[index].1)).collect(),
            );
        }
        // A path copied from a file manager comes in quotes, and one typed from habit starts with a tilde.
        let typed = self.typed.trim().trim_matches('"');
        let from_home = typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let path = from_home.unwrap_or_else(|| self.folder.join(typed));
        self.wants_focus = true;
        if path.is_dir() {
            self.typed = request.new_name.clone().unwrap_or_default();
            self.enter(path, request);
        } else if request.new_name.is_some() || path.exists() {
            return Browsing::Chosen(vec![path]);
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

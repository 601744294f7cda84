//! Asking for files: in the desktop's own dialog, or in ours where it has none.

mod browser;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use browser::{Browser, Browsing};

use super::Workspace;
use super::question::Question;
use crate::assets::{Model, Sheet};

/// With no dialog service, rfd answers as if the user had cancelled, but sooner than any user could.
const QUICKER_THAN_A_USER: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug)]
pub(super) struct FileKind {
    pub name: &'static str,
    /// A file to be written gets the first if it has none of them.
    pub extensions: &'static [&'static str],
}

impl FileKind {
    pub const SCENE: Self = Self { name: "Scenes", extensions: &["ron"] };
    pub const PNG: Self = Self { name: "PNG pictures", extensions: &["png"] };
    pub const PICTURE: Self = Self { name: "Pictures and sheets", extensions: &Sheet::EXTENSIONS };
    pub const MODEL: Self = Self { name: "Models", extensions: &Model::EXTENSIONS };

    pub fn includes(self, path: &std::path::Path) -> bool {
        crate::assets::has_extension(path, self.extensions)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Request {
    title: String,
    kind: FileKind,
    /// The name to offer, if a file is to be written.
    new_name: Option<String>,
    takes_many: bool,
}

impl Request {
    pub fn open(title: impl Into<String>, kind: FileKind) -> Self {
        Self { title: title.into(), kind, new_name: None, takes_many: false }
    }

    pub fn save(title: impl Into<String>, kind: FileKind, stem: &str) -> Self {
        Self { new_name: Some(format!("{stem}.{}", kind.extensions[0])), ..Self::open(title, kind) }
    }

    pub fn new_folder(title: impl Into<String>, name: &str) -> Self {
        Self { new_name: Some(name.into()), ..Self::open(title, FileKind { name: "Folders", extensions: &[""] }) }
    }
}

enum Dialog {
    Desktop { answer: Receiver<(Vec<PathBuf>, Duration)>, folder: PathBuf },
    Own(Browser),
}

type Receive = Box<dyn FnOnce(&mut Workspace, Vec<PathBuf>)>;

pub(super) struct Chooser {
    open: Option<(Request, Dialog, Receive)>,
    use_own: bool,
    /// Where the last choice was.
    folder: Option<PathBuf>,
}

impl Chooser {
    pub fn new(use_own: bool) -> Self {
        Self { open: None, use_own, folder: None }
    }

    /// A scene that has no file yet most likely belongs beside the art that it was made from.
    pub fn start_beside(&mut self, file: &std::path::Path) {
        self.folder = Some(crate::format::folder_of(file));
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }
}

impl Workspace {
    /// `then` runs unless the user cancels. If the file is to be written over, they have agreed to that.
    pub(super) fn choose_file(&mut self, request: Request, then: impl FnOnce(&mut Self, PathBuf) + 'static) {
        self.choose(request, Box::new(|workspace, mut files| files.pop().map_or((), |file| then(workspace, file))));
    }

    pub(super) fn choose_files(&mut self, request: Request, then: impl FnOnce(&mut Self, Vec<PathBuf>) + 'static) {
        self.choose(Request { takes_many: true, ..request }, Box::new(then));
    }

    fn choose(&mut self, request: Request, then: Receive) {
        let folder = self.editor.folder().or(self.chooser.folder.clone());
        let folder = folder.or(std::env::current_dir().ok()).unwrap_or_default();
        let dialog = if self.chooser.use_own {
            Dialog::Own(Browser::new(folder, &request))
        } else {
            Dialog::Desktop { answer: ask_desktop(&request, &folder, self.context.clone()), folder }
        };
        self.chooser.open = Some((request, dialog, then));
    }
}

fn ask_desktop(
    request: &Request,
    folder: &std::path::Path,
    context: egui::Context,
) -> Receiver<(Vec<PathBuf>, Duration)> {
    // Some desktops match patterns by letter case.
    let extensions: Vec<_> =
        request.kind.extensions.iter().flat_map(|lower| [lower.to_string(), lower.to_uppercase()]).collect();
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(&request.title)
        .set_directory(folder)
        .add_filter(request.kind.name, &extensions);
    let ((sender, answer), new_name, start) = (channel(), request.new_name.clone(), Instant::now());
    let takes_many = request.takes_many;
    std::thread::spawn(move || {
        let files = match new_name {
            Some(name) => Vec::from_iter(pollster::block_on(dialog.set_file_name(name).save_file())),
            None if takes_many => pollster::block_on(dialog.pick_files()).unwrap_or_default(),
            None => Vec::from_iter(pollster::block_on(dialog.pick_file())),
        };
        _ = sender.send((files.iter().map(|file| file.path().to_owned()).collect(), start.elapsed()));
        context.request_repaint();
    });
    answer
}

pub(super) fn show(workspace: &mut Workspace) {
    let Some((request, dialog, _)) = &mut workspace.chooser.open else { return };
    let (files, asked_before_replacing) = match dialog {
        Dialog::Own(browser) => match browser.show(&workspace.context, request) {
            Browsing::Going => return,
            Browsing::Cancelled => (Vec::new(), false),
            Browsing::Chosen(files) => (files, false),
        },
        Dialog::Desktop { answer, folder } => match answer.try_recv() {
            Ok((files, took)) if !files.is_empty() || took > QUICKER_THAN_A_USER => (files, true),
            // The way out if the desktop's dialog is lost behind a window, or never comes.
            Err(TryRecvError::Empty) if !browser::offer(&workspace.context, request) => return,
            _ => {
                *dialog = Dialog::Own(Browser::new(folder.clone(), request));
                return workspace.context.request_repaint();
            }
        },
    };
    if let Some((request, _, then)) = workspace.chooser.open.take() {
        workspace.defer(move |workspace| finish(workspace, &request, files, asked_before_replacing, then));
    }
}

fn finish(
    workspace: &mut Workspace,
    request: &Request,
    mut files: Vec<PathBuf>,
    mut asked_before_replacing: bool,
    then: Receive,
) {
    let Some(file) = files.first_mut() else { return };
    workspace.chooser.start_beside(file);
    if request.new_name.is_some() && !request.kind.includes(file) {
        file.add_extension(request.kind.extensions[0]);
        asked_before_replacing = false;
    }
    if request.new_name.is_some() && !asked_before_replacing && file.exists() {
        let question = Question::new("Replace the file?", format!("{} exists already.", file.display()));
        workspace.ask(question.risky().answer("Replace", |workspace| then(workspace, files)));
    } else {
        then(workspace, files);
    }
}

use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::{Command, Entry};
use crate::scene::Content;
use crate::ui::chooser::{FileKind, Request};
use crate::ui::widgets::content_icon;

pub fn menu() -> Vec<Entry> {
    vec![
        pictures().key(Modifiers::COMMAND, Key::I).into(),
        content("Rectangle", Content::Rect(<_>::default())),
        content("Circle", Content::Circle(<_>::default())),
        Entry::Separator,
        files("Models…", Icon::Package, FileKind::MODEL).help("DirectX .x, glTF, GLB or OBJ.").into(),
        content("Cube", Content::Cube(<_>::default())),
        content("Sphere", Content::Sphere(<_>::default())),
        Entry::Separator,
        content("Empty group", Content::Group),
        content("Render-target group", Content::RenderTarget),
    ]
}

pub fn pictures() -> Command {
    files("Pictures…", Icon::Image, FileKind::PICTURE)
        .help("Each becomes a sprite. You can also drop files on the window.")
}

fn files(name: &'static str, icon: Icon, kind: FileKind) -> Command {
    Command::new(name, icon, move |workspace| {
        let request = Request::open(format!("Add {}", kind.name.to_lowercase()), kind);
        workspace.choose_files(request, |workspace, files| workspace.editor.add_files(&files, None));
    })
}

fn content(name: &'static str, content: Content) -> Entry {
    Command::new(name, content_icon(&content), move |workspace| workspace.editor.add(content.clone())).into()
}

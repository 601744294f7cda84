use super::Workspace;
use super::chooser::{FileKind, Request};
use crate::format;
use crate::world::World;

#[derive(Default)]
pub(super) struct Export {}

pub(super) fn show(_: &mut Workspace) {}

pub(super) fn commands() -> Vec<super::commands::Entry> {
    let png = super::commands::Command::new("Export PNG…", lucide_icons::Icon::ImageDown, Workspace::export_png);
    vec![
        png.help("The canvas, exactly as `multiplane render` draws it.")
            .key(egui::Modifiers::COMMAND, egui::Key::E)
            .even_while_typing()
            .into(),
    ]
}

impl Workspace {
    pub(super) fn export_png(&mut self) {
        self.choose_file(Request::save("Export the canvas", FileKind::PNG, self.editor.name()), |workspace, path| {
            workspace.editor.end_gesture();
            // The viewport's own world may be sorted for another direction than the camera's.
            let (scene, seconds) = (workspace.editor.scene().clone(), workspace.editor.clock.seconds);
            let world = World::settled(
                &scene,
                &mut crate::assets::Assets::new(workspace.editor.assets().max_picture_side()),
                seconds,
            );
            let picture =
                workspace.graphics.renderer.picture(&world, scene.settings().canvas).map_err(|error| error.to_string());
            match picture.and_then(|picture| format::save_png(&picture, &path).map_err(|error| error.to_string())) {
                Ok(()) => workspace.announce(format!("Exported {}", path.display())),
                Err(error) => workspace.alert("The picture is not exported", error),
            }
        });
    }
}

//! Writing a repaired copy of the sprite's picture, and switching to it.

use std::path::PathBuf;

use lucide_icons::Icon;

use crate::explain::doctor::{Finding, Repair};
use crate::format;
use crate::scene::{AssetPath, NodeId};
use crate::ui::Workspace;
use crate::ui::chooser::{FileKind, Request};
use crate::ui::commands::Command;

pub(super) fn command() -> Command {
    let suits = |workspace: &Workspace| {
        let editor = &workspace.editor;
        editor.selection().primary().and_then(|key| editor.scene()[key].content.sprite()).is_some_and(Repair::suits)
    };
    Command::new("Save a repaired copy…", Icon::FileDown, ask)
        .help("Writes the fix into a new PNG, which this sprite then shows. The game needs no special loader.")
        .when(suits)
}

fn ask(workspace: &mut Workspace) {
    workspace.doctor.examine(&workspace.editor);
    let Some(repair) = workspace.doctor.finding.as_ref().and_then(Finding::repair) else {
        return workspace.refuse("The doctor finds nothing to repair in this picture.");
    };
    let node = workspace.editor.selection().primary().map(|key| &workspace.editor.scene()[key]);
    let Some((id, source)) = node.and_then(|node| Some((node.id.clone(), node.content.sprite()?.image.clone()))) else {
        return;
    };
    let stem = format!("{} repaired", source.as_path().file_stem().unwrap_or_default().display());
    let request = Request::save("Save a repaired copy", FileKind::PNG, &stem);
    workspace.choose_file(request, move |workspace, copy| write(workspace, repair, id, source, copy));
}

fn write(workspace: &mut Workspace, repair: Repair, id: NodeId, source: AssetPath, copy: PathBuf) {
    let (from, to) = (source.clone(), copy.clone());
    let work = move |loading: &_| repair.write_copy(&from, &to, loading);
    workspace.start_job("Repairing the picture", work, move |workspace, outcome| {
        if let Err(cause) = outcome {
            return workspace.alert("No copy was saved", cause);
        }
        let copy = format::asset_path(&copy);
        // The scene may have changed, or been closed, while the copy was written.
        if let Some(key) = workspace.editor.scene().key_of(&id) {
            workspace.editor.perform("Use the repaired copy", |editing| {
                editing.transaction.update(key, |node| {
                    if let Some(sprite) = node.content.sprite_mut().filter(|sprite| sprite.image == source) {
                        (sprite.image, sprite.alpha) = (copy.clone(), repair.alpha_mode());
                    }
                })
            });
        }
        workspace.announce(format!("Saved {}", copy.file_name()));
    });
}

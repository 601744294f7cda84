//! Carrying a file from the Assets panel into the viewport.

use egui::{Align2, Color32, DragAndDrop, LayerId, Order, Rect, TextureHandle, Ui, vec2};

use crate::scene::{AssetPath, NodeKey, Play};
use crate::ui::viewport::Stage;
use crate::ui::widgets::picture;
use crate::ui::{Workspace, theme};

pub(super) struct Cargo {
    pub path: AssetPath,
    pub play: Option<Play>,
    pub texture: Option<TextureHandle>,
}

pub(super) fn add(workspace: &mut Workspace, path: &AssetPath, at: Option<glam::Vec2>) {
    let file = path.as_path().to_owned();
    workspace.defer(move |workspace| workspace.editor.add_files(&[file], at));
}

pub(super) fn show_on(workspace: &mut Workspace, keys: &[NodeKey], path: &AssetPath, play: Option<&Play>) {
    workspace.editor.perform(&format!("Use {}", path.file_name()), |editing| editing.show_file(keys, path, play));
    workspace.editor.clock.playing |= play.is_some();
}

/// Tells whether it has taken the left button.
pub(in crate::ui) fn overlay(workspace: &mut Workspace, ui: &mut Ui, stage: &Stage) -> bool {
    let context = ui.ctx();
    let (Some(cargo), Some(pointer)) = (DragAndDrop::payload::<Cargo>(context), context.pointer_latest_pos()) else {
        return false;
    };
    if let Some(texture) = &cargo.texture {
        let rect = picture::fit(texture.size_vec2(), Rect::from_center_size(pointer, vec2(56.0, 56.0)));
        let painter = context.layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("dragged asset")));
        painter.image(texture.id(), rect, picture::WHOLE, Color32::from_white_alpha(200));
    }
    if !stage.response.contains_pointer() {
        return true;
    }
    // Over a backdrop everything is over a sprite, so replacing has to be asked for.
    let (editor, pixel) = (&workspace.editor, stage.pixel(pointer));
    let under = editor.world().pick(&stage.view, pixel).into_iter().find(|&key| editor.can_show(key, &cargo.path));
    let target = under.filter(|_| ui.input(|input| input.modifiers.shift || input.modifiers.alt));
    let text = match (target, under.map(|key| editor.scene()[key].label())) {
        (Some(_), Some(name)) => format!("Use for {name}"),
        (None, Some(name)) => format!("Add here, or hold Shift to use for {name}"),
        (_, None) => "Add here".to_owned(),
    };
    if let Some(corners) = target.and_then(|key| editor.world().corners(key)) {
        stage.wire_box(corners, (2.0, theme::colors(ui).accent));
    }
    stage.label(pointer - vec2(0.0, 34.0), Align2::CENTER_BOTTOM, &text);
    if stage.response.dnd_release_payload::<Cargo>().is_some() {
        match target {
            Some(key) => show_on(workspace, &[key], &cargo.path, cargo.play.as_ref()),
            None => add(workspace, &cargo.path, Some(pixel)),
        }
    }
    true
}

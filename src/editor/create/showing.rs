//! Changing what a node shows: another file, frame or clip.

use super::is_model_file;
use crate::assets::SheetSource;
use crate::edit::Refusal;
use crate::editor::{Editing, Editor};
use crate::scene::{AssetPath, Content, NodeKey, Play, Sprite};

impl Editor {
    /// Whether [`Editing::show_file`] would do anything to this node.
    pub fn can_show(&self, key: NodeKey, file: &AssetPath) -> bool {
        match &self.scene()[key].content {
            Content::Mesh(_) => true,
            other => !is_model_file(file.as_path()) && (other.sprite().is_some() || other.surface().is_some()),
        }
    }

    /// The primary node, if it is a sprite.
    pub fn primary_sprite(&self) -> Option<(NodeKey, &Sprite)> {
        let key = self.selection().primary()?;
        Some((key, self.scene().get(key)?.content.sprite()?))
    }

    /// Shows the primary sprite's next frame or its last: by moving the clock if it plays, else by an edit.
    pub fn step_frame(&mut self, forwards: bool) {
        let Some(sprite) = self.primary_sprite().map(|(_, sprite)| sprite.clone()) else { return };
        let Some(Ok(sheet)) = self.assets.sheet(SheetSource::of(&sprite)) else { return };
        let Ok(playlist) = sheet.playlist(&sprite) else { return };
        if sprite.play.is_some() {
            self.clock.seconds = playlist.next_change(self.clock.seconds, forwards).unwrap_or(self.clock.seconds);
            self.clock.playing = false;
        } else {
            let count = playlist.step_count();
            let step = (playlist.step_at(0.0) + if forwards { 1 } else { count - 1 }) % count;
            self.perform("Choose frame", |editing| editing.show_frame(step, &playlist.frame(step).name));
        }
    }
}

impl Editing<'_> {
    /// Gives nodes another picture or model. What was measured on the old picture goes; `play` suits the new one.
    pub fn show_file(&mut self, keys: &[NodeKey], file: &AssetPath, play: Option<&Play>) -> Result<(), Refusal> {
        let change = |content: &mut Content| match content {
            Content::Mesh(mesh) if is_model_file(file.as_path()) => mesh.file = file.clone(),
            _ if is_model_file(file.as_path()) => {}
            Content::Sprite(sprite) if sprite.image != *file => {
                (sprite.image, sprite.play, sprite.sequence) = (file.clone(), play.cloned().map(Box::new), false);
                (sprite.frame, sprite.grid, sprite.region) = (None, None, None);
            }
            other => other.surface_mut().into_iter().for_each(|surface| surface.image = file.clone()),
        };
        keys.iter().try_for_each(|&key| self.transaction.update(key, |node| change(&mut node.content)))
    }

    /// Changes the selected sprites that show the same file as the primary one.
    pub fn update_sheet_users(&mut self, change: impl Fn(&mut Sprite) + Sync) -> Result<(), Refusal> {
        let primary = self.selection.primary().and_then(|key| self.scene()[key].content.sprite());
        let Some(image) = primary.map(|sprite| sprite.image.clone()) else { return Ok(()) };
        self.update_selected(|node| node.content.sprite_mut().filter(|it| it.image == image).map_or((), &change))
    }

    /// Stops them on one frame.
    pub fn show_frame(&mut self, number: usize, name: &str) -> Result<(), Refusal> {
        self.update_sheet_users(|sprite| (sprite.frame, sprite.play) = ((number > 0).then(|| name.into()), None))
    }

    /// Sets them playing a clip, or every frame, at the pace that they had.
    pub fn play_clip(&mut self, clip: Option<&str>) -> Result<(), Refusal> {
        self.update_sheet_users(|sprite| sprite.play.get_or_insert_default().clip = clip.map(Into::into))
    }
}

//! Keeps the difference between the canvas and the reference up to date, in the background.

use std::sync::Arc;

use egui::{RichText, TextureHandle, TextureId, Ui};
use glam::UVec2;
use image::RgbaImage;
use image::imageops::{FilterType, resize};

use super::{PIXELS, to_image};
use crate::choose::Difference;
use crate::editor::Looking;
use crate::render::{Target, finish_picture};
use crate::ui::{Workspace, commands, theme, widgets};
use crate::world::Stamp;

pub(super) struct Comparison {
    largest: u8,
    worst: UVec2,
    /// How many pixels differ, in words; none if none do.
    differing: Option<String>,
    pub texture: TextureHandle,
}

impl Comparison {
    pub fn summary(&self) -> String {
        format!("{}. Largest error: {}.", self.differing.as_deref().unwrap_or("No pixel differs"), self.largest)
    }
}

#[derive(Default)]
pub(super) struct Comparing {
    /// The world, reference and tolerance of the last comparison that was begun.
    begun: Option<(Stamp, TextureId, u8)>,
    is_busy: bool,
    /// The reference at the canvas's size.
    fitted: Option<(TextureId, Arc<RgbaImage>)>,
    pub latest: Option<Result<Comparison, String>>,
}

/// `picture` stretched to `size`. Pixel art that is scaled by a whole number comes out exact.
pub(super) fn fit(picture: Arc<RgbaImage>, size: UVec2) -> Arc<RgbaImage> {
    let fits = UVec2::from(picture.dimensions()) == size;
    if fits { picture } else { Arc::new(resize(&*picture, size.x, size.y, FilterType::Nearest)) }
}

pub(super) fn keep_up(workspace: &mut Workspace) {
    let Workspace { editor, graphics, mock_up, .. } = workspace;
    let Some(reference) = &mock_up.reference else { return };
    let (comparing, tolerance, id) = (&mut mock_up.comparing, mock_up.tolerance, reference.texture.id());
    let wanted = Some((editor.world().stamp(), id, tolerance));
    // From anywhere else, the world is not in the order in which the game draws it.
    if comparing.is_busy || comparing.begun == wanted || editor.viewpoint.looking != Looking::ThroughCamera {
        return;
    }
    comparing.begun = wanted;
    let (settings, renderer) = (editor.world().settings().clone(), &mut graphics.renderer);
    let drawn = Target::new(renderer.gpu(), settings.canvas)
        .and_then(|mut target| renderer.draw(editor.world(), &settings.view(), &mut target).map(|_| target));
    let is_current =
        |(of, fitted): &(TextureId, Arc<RgbaImage>)| *of == id && settings.canvas == fitted.dimensions().into();
    let picture =
        comparing.fitted.take().filter(is_current).map_or_else(|| reference.picture.clone(), |fitted| fitted.1);
    comparing.is_busy = true;
    let compare = move || {
        let canvas =
            finish_picture(drawn.and_then(|target| target.read()).map_err(|error| error.to_string())?, &settings);
        let fitted = fit(picture, settings.canvas);
        let difference = Difference::between(&canvas, &fitted, tolerance).map_err(|error| error.to_string())?;
        Ok((to_image(&difference.picture), difference, fitted))
    };
    workspace.start_quiet_job("Comparing", compare, move |workspace, compared| {
        let comparing = &mut workspace.mock_up.comparing;
        // The reference has been removed since.
        if comparing.begun != wanted {
            return;
        }
        comparing.is_busy = false;
        comparing.latest = Some(compared.map(|(image, difference, fitted)| {
            comparing.fitted = Some((id, fitted));
            let Difference { largest, worst, differing, .. } = difference;
            let verb = if differing == 1 { "differs" } else { "differ" };
            let words = format!("{} {verb} ({})", widgets::count(differing, "pixel"), difference.share());
            let texture = workspace.context.load_texture("difference", image, PIXELS);
            Comparison { largest, worst, differing: (differing > 0).then_some(words), texture }
        }));
    });
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let colors = theme::colors(ui);
    if workspace.editor.viewpoint.looking != Looking::ThroughCamera {
        ui.weak("Only the scene's own camera can be compared.");
        commands::view::through_camera().text_button(workspace, ui, "Look through the camera");
        return;
    }
    match &workspace.mock_up.comparing.latest {
        Some(Ok(Comparison { largest, worst, differing, .. })) => {
            widgets::callout(ui, if differing.is_some() { colors.warning } else { colors.good }, |ui| {
                ui.label(RichText::new(differing.as_deref().unwrap_or("No pixel differs")).strong());
                let place = if *largest > 0 { format!(", at {}, {}", worst.x, worst.y) } else { String::new() };
                ui.label(format!("Largest error: {largest} of 255{place}"));
            });
        }
        Some(Err(error)) => widgets::callout(ui, colors.error, |ui| drop(ui.label(format!("Not compared: {error}")))),
        None => drop(ui.weak("Comparing…")),
    }
}

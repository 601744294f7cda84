//! The scene as the game will draw it, with the editor's overlays on top.

mod grid;
mod handles;
mod navigation;
mod outlines;
mod rulers;
mod snapping;
mod stage;
mod toolbar;
mod tools;
mod transport;

use egui::{Color32, Frame, Margin, Panel, Pos2, Rect, Sense, Ui};
use glam::Vec2;

pub(super) use snapping::open_snapping_form;
pub(super) use stage::Stage;
pub(super) use transport::advance_clock;

use super::graphics::Shown;
use super::{Tab, Workspace, theme, widgets};
use crate::editor::tools::{Handle, Tools};
use crate::render::{Framing, Gpu, Presenter, RenderError, Surroundings};
use crate::scene::Color;

/// What other panels draw over the scene, bottom first. Each tells whether it has taken the left button.
const OVERLAYS: [fn(&mut Workspace, &mut Ui, &Stage) -> bool; 6] = [
    super::sheet::overlay,
    super::matrices::overlay,
    super::camera::overlay,
    super::drive::overlay,
    super::probe::overlay,
    super::asset_browser::overlay,
];

pub(super) struct Viewport {
    presenter: Presenter,
    picture: Shown,
    /// Why there is no picture.
    fault: Option<RenderError>,
    /// Where the picture was in the last frame, and the display's scale then.
    area: Option<(Rect, f32)>,
    veil: Color,
    pub tools: Tools,
    /// An overlay had the left button in the last frame.
    is_taken: bool,
}

impl Viewport {
    pub fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        let presenter = Presenter::new(gpu)?;
        Ok(Self {
            presenter,
            picture: Shown::default(),
            fault: None,
            area: None,
            veil: Color::BLACK,
            tools: Tools::default(),
            is_taken: false,
        })
    }

    pub fn scene_replaced(&mut self) {
        self.tools.reset();
    }

    /// The viewport's pixel at a place in the window; none if that is outside it.
    pub fn pixel_under(&self, position: Pos2) -> Option<Vec2> {
        let (rect, scale) = self.area.filter(|(rect, _)| rect.contains(position))?;
        Some(Vec2::new(position.x - rect.left(), position.y - rect.top()) * scale)
    }
}

impl Workspace {
    /// Where a point of the world is in the window.
    pub fn position_of(&self, point: glam::Vec3) -> Option<Pos2> {
        let (rect, scale) = self.viewport.area?;
        let pixel = self.editor.viewpoint.view(self.editor.scene().settings()).project(point)?;
        Some(rect.min + egui::vec2(pixel.x, pixel.y) / scale)
    }

    /// Where in the window to take hold of a handle, if it shows.
    pub fn position_of_handle(&mut self, handle: Handle) -> Option<Pos2> {
        let (rect, scale) = self.viewport.area?;
        let grips = self.viewport.tools.grips(&self.editor);
        let pixel = grips.iter().rfind(|grip| grip.handle == handle)?.shape.hold()?;
        Some(rect.min + egui::vec2(pixel.x, pixel.y) / scale)
    }

    /// How many times the viewport has drawn the scene.
    pub fn scene_draws(&self) -> u64 {
        self.viewport.presenter.scene_draws()
    }
}

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let bar = Frame::new().inner_margin(Margin::symmetric(6, 4));
    Panel::top("tools").frame(bar).show_separator_line(false).show(ui, |ui| toolbar::show(workspace, ui));
    if workspace.editor.world().is_animated() {
        Panel::bottom("transport").frame(bar).show_separator_line(false).show(ui, |ui| transport::show(workspace, ui));
    }

    // On whole physical pixels, so that the picture is shown texel for pixel at any display scale.
    let scale = ui.pixels_per_point();
    let room = ui.available_rect_before_wrap();
    let (least, most) = ((room.min * scale).ceil(), (room.max * scale).floor());
    if (most - least).min_elem() < 1.0 {
        return workspace.viewport.area = None;
    }
    let rect = Rect::from_min_max(least / scale, most / scale);
    let panel = glam::uvec2((most.x - least.x) as u32, (most.y - least.y) as u32);
    workspace.editor.viewpoint.panel =
        panel.min(glam::UVec2::splat(workspace.graphics.renderer.gpu().max_texture_side()));
    workspace.viewport.area = Some((rect, scale));
    workspace.viewport.veil = theme::to_scene(theme::colors(ui).frame.gamma_multiply(0.86));

    let response = ui.interact(rect, ui.make_persistent_id("stage"), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Scene"));
    if response.is_pointer_button_down_on() || response.clicked() {
        response.request_focus();
    }
    widgets::hold_arrow_keys(&response);
    let stage = Stage::new(workspace, ui, &response);
    let is_navigating = navigation::navigate(workspace, &stage);
    tools::follow(workspace, &stage);
    tools::nudge(workspace, &stage);

    // The view may have moved.
    let stage = Stage::new(workspace, ui, &response);
    match (workspace.viewport.picture.id(), &workspace.viewport.fault) {
        (_, Some(fault)) => return widgets::empty_panel(ui, lucide_icons::Icon::TriangleAlert, &fault.to_string()),
        (Some(picture), None) => drop(stage.painter.image(
            picture,
            rect,
            Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        )),
        (None, None) => ui.ctx().request_repaint(),
    }
    let mut is_taken = is_navigating | super::mock_up::overlay(workspace, ui, &stage);
    grid::paint(workspace, &stage);
    outlines::paint(workspace, &stage);
    handles::paint(workspace, &stage);
    rulers::paint(workspace, ui, &stage);
    for overlay in OVERLAYS {
        is_taken |= overlay(workspace, ui, &stage);
    }
    tools::offer(workspace, &stage, is_taken);
    navigation::describe_pointer(workspace, &stage);
    invite(workspace, ui, &stage);
}

/// Says what to do with an empty scene, and that files being dragged over the window can be let go.
fn invite(workspace: &Workspace, ui: &Ui, stage: &Stage) {
    let is_offered = ui.input(|input| !input.raw.hovered_files.is_empty());
    if is_offered {
        stage.painter.rect_stroke(
            stage.rect.shrink(4.0),
            6.0,
            (2.0, theme::colors(ui).accent),
            egui::StrokeKind::Inside,
        );
    }
    if is_offered || (workspace.editor.scene().is_empty() && !workspace.is_busy()) {
        stage.label(
            stage.rect.center(),
            egui::Align2::CENTER_CENTER,
            "Drop pictures, sheets or models here, or use the Add menu",
        );
    }
}

/// Draws the scene if it, or the view of it, has changed.
pub(super) fn present(workspace: &mut Workspace) {
    let Some((_, scale)) = workspace.viewport.area.filter(|_| workspace.is_visible(Tab::Viewport)) else {
        return workspace.viewport.area = None;
    };
    workspace.editor.refresh();
    let ground = grid::ground_cell(workspace);
    let Workspace { editor, graphics, viewport, context, probe, .. } = workspace;
    let settings = editor.scene().settings();
    let framing =
        Framing { view: editor.viewpoint.view(settings), canvas: editor.viewpoint.canvas_corners(settings), ground };
    let surroundings = Surroundings {
        veil: viewport.veil,
        checker: [Color::rgb(102, 102, 102), Color::rgb(140, 140, 140)],
        checker_side: (10.0 * scale).round(),
        axes: theme::OVERLAY_AXES.map(theme::to_scene),
    };
    viewport.presenter.lens = probe.lens;
    let fault = viewport.presenter.present(&mut graphics.renderer, editor.world(), framing, surroundings).err();
    if std::mem::replace(&mut viewport.fault, fault) != viewport.fault {
        context.request_repaint();
    }
    viewport.presenter.sharpens_in().into_iter().for_each(|wait| context.request_repaint_after(wait));
    graphics.show(&mut viewport.picture, viewport.presenter.output().texture());
}

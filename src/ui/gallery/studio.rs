//! Keeps the thumbnails up to date in the background, and still while a choice is being tried out.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureId, TextureOptions, Ui, vec2};

use super::Page;
use crate::choose::{Backdrop, Sitting, Subject, Thumbnails};
use crate::edit::Revision;
use crate::editor::{Editor, Looking};
use crate::render::{Gpu, Recorder};
use crate::scene::{Blend, BlendSpace, Color, NodeKey, View};
use crate::ui::{Workspace, widgets};
use crate::world::Stamp;

/// While something is dragged or playing, the viewport gets the time between drawings to itself.
const REST_SECONDS: f64 = 0.15;
/// Thumbnails to a row of the texture, and the most pixels across one.
const COLUMNS: usize = 20;
const MAX_SIDE: f32 = 256.0;

/// One recorder for all background work, made when it is first needed.
#[derive(Clone, Default)]
pub struct SharedRecorder(Arc<Mutex<Option<Recorder>>>);

impl SharedRecorder {
    pub fn with<T>(&self, gpu: &Gpu, work: impl FnOnce(&mut Recorder) -> T) -> T {
        work(self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| Recorder::new(gpu)))
    }
}

/// Which thumbnails are wanted.
#[derive(Clone, PartialEq)]
struct Order {
    key: NodeKey,
    page: Page,
    blends: Vec<Blend>,
    backdrop: Backdrop,
    spaces: Vec<BlendSpace>,
    side: u32,
    view: View,
}

/// Thumbnails in one texture.
pub(super) struct Sheet {
    order: Order,
    texture: TextureHandle,
    /// As in [`Thumbnails`].
    pub originals: Vec<usize>,
}

impl Sheet {
    /// Where a blend's thumbnail is, in the first or second space.
    pub fn place(&self, blend: usize, space: usize) -> (TextureId, Rect) {
        let slot = blend * self.order.spaces.len() + space;
        let size = vec2(1.0, 1.0) * self.order.side as f32 / self.texture.size_vec2();
        let corner = vec2((slot % COLUMNS) as f32, (slot / COLUMNS) as f32) * size;
        (self.texture.id(), Rect::from_min_size(corner.to_pos2(), size))
    }
}

#[derive(Default)]
pub(super) struct Studio {
    /// The last order that was begun; none once the scene has changed under it.
    begun: Option<Order>,
    is_drawing: bool,
    finished_at: f64,
    shown: Option<Result<Arc<Sheet>, String>>,
    /// The world, the history and the trial of the last frame.
    seen: Option<(Stamp, Revision, Option<String>)>,
    drawings: u64,
}

impl Studio {
    /// A trial that begins or ends changes the world, but nothing that the thumbnails show.
    fn watch(&mut self, editor: &Editor) {
        let trial = editor.gesture().filter(|_| editor.is_trying_out()).map(str::to_owned);
        let now = (editor.world().stamp(), editor.history().revision(), trial);
        if self.seen.as_ref().is_some_and(|seen| seen.0 != now.0 && (seen.1 != now.1 || seen.2 == now.2)) {
            self.begun = None;
        }
        self.seen = Some(now);
    }
}

impl Workspace {
    /// How many times the gallery has drawn its thumbnails.
    pub fn gallery_drawings(&self) -> u64 {
        self.gallery.studio.drawings
    }

    /// A node as the choosing of its blend needs it.
    pub(in crate::ui) fn subject(&mut self, key: NodeKey) -> Subject<'_> {
        let (scene, world, assets) = self.editor.parts();
        Subject { scene, world, assets, key }
    }
}

/// The latest thumbnails that fit the page, while those of `blends` at `side` points are being made.
/// Where there can be none, it says why in `ui` and fails.
pub(super) fn thumbnails(
    workspace: &mut Workspace,
    ui: &mut Ui,
    key: NodeKey,
    blends: &[Blend],
    side: f32,
) -> Result<Option<Arc<Sheet>>, ()> {
    let (editor, gallery) = (&workspace.editor, &mut workspace.gallery);
    let view = match editor.viewpoint.looking {
        Looking::ThroughCamera => editor.scene().settings().view(),
        Looking::Around => editor.viewpoint.view(editor.scene().settings()),
    };
    let side = (side * ui.pixels_per_point()).round().clamp(1.0, MAX_SIDE) as u32;
    let (page, backdrop, spaces) = (gallery.page, gallery.backdrop, gallery.spaces());
    let order = Order { key, page, blends: blends.to_vec(), backdrop, spaces, side, view };

    let studio = &mut gallery.studio;
    studio.watch(editor);
    if studio.begun.as_ref() != Some(&order) && !studio.is_drawing && !editor.is_trying_out() {
        let (now, is_dragging) = ui.input(|input| (input.time, input.pointer.any_down()));
        let rest = studio.finished_at + REST_SECONDS - now;
        if rest > 0.0 && (is_dragging || editor.clock.playing) {
            ui.ctx().request_repaint_after_secs(rest as f32);
        } else {
            begin(workspace, order.clone());
        }
    }
    let layout = |order: &Order| (order.page, order.blends.len(), order.spaces.len());
    match &workspace.gallery.studio.shown {
        Some(Ok(sheet)) if layout(&sheet.order) == layout(&order) => Ok(Some(sheet.clone())),
        Some(Err(why)) => {
            widgets::empty_panel(ui, lucide_icons::Icon::LayoutGrid, why);
            Err(())
        }
        _ => Ok(None),
    }
}

fn begin(workspace: &mut Workspace, order: Order) {
    let sitting = Sitting::new(workspace.subject(order.key), &order.view, order.backdrop, &order.spaces, order.side);
    let (gpu, recorder) = (workspace.graphics.renderer.gpu().clone(), workspace.gallery.recorder.clone());
    let studio = &mut workspace.gallery.studio;
    studio.begun = Some(order.clone());
    let sitting = match sitting {
        Ok(sitting) => sitting,
        Err(why) => return studio.shown = Some(Err(why.to_string())),
    };
    studio.is_drawing = true;
    studio.drawings += 1;
    let draw = move || {
        let thumbnails = recorder.with(&gpu, |recorder| sitting.draw(recorder, &order.blends));
        thumbnails.map(|thumbnails| (contact_sheet(&thumbnails, &order), thumbnails.originals, order))
    };
    workspace.start_quiet_job("Drawing thumbnails", draw, |workspace, drawn| {
        let (context, studio) = (&workspace.context, &mut workspace.gallery.studio);
        (studio.is_drawing, studio.finished_at) = (false, context.input(|input| input.time));
        studio.shown = Some(match drawn {
            Ok((image, originals, order)) => {
                let texture = context.load_texture("thumbnails", image, TextureOptions::NEAREST);
                Ok(Arc::new(Sheet { order, texture, originals }))
            }
            Err(error) => Err(format!("There are no thumbnails, as {error}.")),
        });
    });
}

/// Whatever is see-through shows a checkerboard, as it does in the viewport.
fn contact_sheet(thumbnails: &Thumbnails, order: &Order) -> ColorImage {
    let (side, count) = (order.side as usize, order.blends.len() * order.spaces.len());
    let mut sheet = ColorImage::filled([COLUMNS * side, count.div_ceil(COLUMNS) * side], Color32::BLACK);
    for (slot, (picture, space)) in thumbnails.pictures.iter().flatten().zip(order.spaces.iter().cycle()).enumerate() {
        for (y, row) in picture.as_chunks::<4>().0.chunks(side).enumerate() {
            let start = (slot / COLUMNS * side + y) * COLUMNS * side + slot % COLUMNS * side;
            for (x, (shown, &pixel)) in sheet.pixels[start..start + side].iter_mut().zip(row).enumerate() {
                let [red, green, blue, _] = if pixel[3] == 255 {
                    pixel
                } else {
                    let square = Color([if (x / 8 + y / 8) % 2 == 0 { 140 } else { 102 }; 4]);
                    let color = space.decode(Color(pixel));
                    space.encode(color + space.decode(square) * (1.0 - color.max_element())).0
                };
                *shown = Color32::from_rgb(red, green, blue);
            }
        }
    }
    sheet
}

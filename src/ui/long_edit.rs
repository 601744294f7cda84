//! An edit of very many nodes. It takes the whole editor to another thread, so nothing is copied. Meanwhile the window
//! shows its last frame and the progress, and [holds](HeldInput) what is typed or dropped.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use egui::epaint::ClippedShape;
use egui::{Color32, Frame, Id, Modal, ProgressBar, Ui, ViewportCommand};

use super::held_input::HeldInput;
use super::{Workspace, theme, widgets};
use crate::edit::Refusal;
use crate::editor::{Editing, Editor};
use crate::scene::Tally;

/// An edit that ends sooner would only make the progress bar flash.
const QUIET_SECONDS: f64 = 0.2;

struct Order {
    label: String,
    nodes: usize,
    edit: Box<dyn FnOnce(&mut Editor) + Send>,
}

struct Running {
    label: String,
    nodes: usize,
    /// With its count at the start.
    tally: (Tally, usize),
    started_at: f64,
    last_frame: Vec<ClippedShape>,
    /// egui drops the focus of a widget that is not shown.
    focus: Option<Id>,
    outcome: Receiver<(Editor, std::thread::Result<()>)>,
}

#[derive(Default)]
pub(super) struct LongEdit {
    /// They start when the frame is complete.
    orders: Vec<Order>,
    running: Option<Running>,
    wants_to_close: bool,
}

impl LongEdit {
    pub fn is_busy(&self) -> bool {
        !self.orders.is_empty() || self.running.is_some()
    }
}

impl Workspace {
    /// An edit of more nodes than this is made in the background.
    pub const MOST_NODES_AT_ONCE: usize = 20_000;

    /// Makes an edit of about so many `nodes`: now if they are few, or else before the next frame is laid out.
    pub(super) fn edit(&mut self, label: &str, nodes: usize, edit: impl FnOnce(&mut Editor) + Send + 'static) {
        if nodes <= Self::MOST_NODES_AT_ONCE && !self.long_edit.is_busy() {
            edit(&mut self.editor);
        } else {
            self.long_edit.orders.push(Order { label: label.into(), nodes, edit: Box::new(edit) });
        }
    }

    /// An [edit](Self::edit) of the selection and all that is under it.
    pub fn edit_selection(&mut self, label: &str, edit: impl FnOnce(&mut Editor) + Send + 'static) {
        let (scene, selection) = (self.editor.scene(), self.editor.selection());
        self.edit(label, selection.roots(scene).into_iter().flat_map(|root| scene.subtree(root)).count(), edit);
    }

    /// One step of the history, as an [edit of the selection](Self::edit_selection).
    pub fn perform(&mut self, label: &str, action: impl FnOnce(&mut Editing) -> Result<(), Refusal> + Send + 'static) {
        let step = label.to_owned();
        self.edit_selection(label, move |editor| _ = editor.perform(&step, action));
    }

    /// Whether a long edit has [`Self::editor`].
    pub fn is_editing_in_background(&self) -> bool {
        self.long_edit.running.is_some()
    }

    /// Waits for the editor to come back, if it is away.
    pub(super) fn recall_editor(&mut self) {
        if let Some((editor, _)) = self.long_edit.running.take().and_then(|running| running.outcome.recv().ok()) {
            self.editor = editor;
        }
    }
}

/// For the end of a frame: sends the editor off with what has been ordered.
pub(super) fn start(workspace: &mut Workspace) {
    let (orders, context) = (std::mem::take(&mut workspace.long_edit.orders), workspace.context.clone());
    let Some(first) = orders.first() else { return };
    let (layers, focus) = context.memory(|memory| (Vec::from_iter(memory.layer_ids()), memory.focused()));
    let (label, nodes) = (first.label.clone(), orders.iter().map(|order| order.nodes).sum());
    workspace.safety.keeper.follow_at_once(&workspace.editor);
    let ((give, given), (give_back, outcome), window) = (channel(), channel(), context.clone());
    // The editor follows only once the thread exists, or a failure to start one would take the work with it.
    std::thread::spawn(move || {
        let Ok(mut editor) = given.recv() else { return };
        // After a panic too the editor must come back, so that the work in it is kept.
        let edited = catch_unwind(AssertUnwindSafe(|| orders.into_iter().for_each(|order| (order.edit)(&mut editor))));
        _ = give_back.send((editor, edited));
        window.request_repaint();
    });
    let tally = workspace.editor.tally();
    workspace.long_edit.running = Some(Running {
        label,
        nodes,
        tally: (tally.clone(), tally.count()),
        started_at: context.input(|input| input.time),
        last_frame: context.graphics(Clone::clone).drain(&layers, &Default::default()),
        focus,
        outcome,
    });
    _ = give.send(std::mem::take(&mut workspace.editor));
    HeldInput::with(&context, |held| held.is_holding = true);
    context.request_repaint();
}

/// Takes the editor back if it is done, and tells whether it is here. While it is not, nothing else may run.
pub(super) fn poll(workspace: &mut Workspace) -> bool {
    let Workspace { long_edit, context, editor, .. } = workspace;
    let Some(running) = &long_edit.running else { return true };
    let Ok((returned, edited)) = running.outcome.try_recv() else {
        if context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            long_edit.wants_to_close = true;
        }
        return false;
    };
    running.focus.into_iter().for_each(|focus| context.memory_mut(|memory| memory.request_focus(focus)));
    (*editor, long_edit.running) = (returned, None);
    HeldInput::with(context, |held| held.is_holding = false);
    edited.unwrap_or_else(|panic| resume_unwind(panic));
    if std::mem::take(&mut long_edit.wants_to_close) {
        workspace.defer(Workspace::quit);
    }
    true
}

/// Stands in for the whole window while the editor is away, and tells whether it did.
pub(super) fn show(workspace: &Workspace, ui: &mut Ui) -> bool {
    let Some(Running { label, nodes, tally, started_at, last_frame, .. }) = &workspace.long_edit.running else {
        return false;
    };
    ui.ctx().graphics_mut(|layers| {
        let list = layers.entry(ui.layer_id());
        last_frame.iter().for_each(|clipped| _ = list.add(clipped.clip_rect, clipped.shape.clone()));
    });
    ui.ctx().request_repaint_after(Duration::from_millis(100));
    if ui.input(|input| input.time) - started_at > QUIET_SECONDS {
        // A true modal would take the focus from the first frame after it too.
        Modal::default_area(Id::unique("long edit")).show(ui.ctx(), |ui| {
            ui.painter().rect_filled(ui.ctx().content_rect(), 0.0, Color32::from_black_alpha(100));
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(260.0);
                ui.horizontal(|ui| (ui.strong(label), ui.weak(widgets::count(*nodes, "node"))));
                ui.add_space(4.0);
                let done = (tally.0.count() - tally.1) as f32 / (2 * nodes) as f32;
                ui.add(ProgressBar::new(done).desired_height(6.0).fill(theme::colors(ui).accent))
                    .accessible_name(format!("Progress of {label}"));
            });
        });
    }
    true
}

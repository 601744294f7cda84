//! Placing things by hand.

mod flat_handles;
mod invariants;
mod placing;
mod rigging;
mod selecting;
mod snapping;
mod solid_handles;

use egui::{Key, Pos2, vec2};
use glam::{Affine3A, Vec2, Vec3};
use multiplane::editor::Editor;
use multiplane::editor::tools::{Handle, Pointer, Tools};
use multiplane::scene::{Scene, Transform};

use crate::support;
use crate::ui::Window;

/// An editor and its tools with no window, looking at the canvas at 100%.
struct Bench {
    editor: Editor,
    tools: Tools,
}

impl Bench {
    fn on(scene: Scene) -> Self {
        let mut editor = Editor::default();
        editor.start(scene, "Untitled");
        editor.wait_for_assets();
        let settings = editor.scene().settings().clone();
        editor.viewpoint.set_zoom(&settings, 1.0);
        Self { editor, tools: Tools::default() }
    }

    fn with(nodes: &str) -> Self {
        Self::on(support::scene(&format!("nodes: [{nodes}]")))
    }

    fn select(&mut self, names: &[&str]) {
        let keys: Vec<_> = names.iter().map(|name| support::key(self.editor.scene(), name)).collect();
        self.editor.select(keys);
    }

    fn selected(&self) -> Vec<&str> {
        self.editor.selection().iter().map(|key| self.editor.scene()[key].label()).collect()
    }

    fn transform(&self, name: &str) -> Transform {
        self.editor.scene()[support::key(self.editor.scene(), name)].transform
    }

    fn position(&self, name: &str) -> (f32, f32) {
        self.transform(name).position.truncate().into()
    }

    /// Over a point of the world.
    fn pointer(&self, (x, y): (f32, f32)) -> Pointer {
        let view = self.editor.viewpoint.view(self.editor.scene().settings());
        Pointer::at(view.project(Vec3::new(x, y, 0.0)).unwrap().truncate())
    }

    fn click(&mut self, at: (f32, f32)) {
        let pointer = self.pointer(at);
        self.tools.press(&mut self.editor, pointer);
        self.tools.release(&mut self.editor);
    }

    /// With the keys of `held` down, and the button left down.
    fn start_drag(&mut self, from: (f32, f32), to: (f32, f32), held: Pointer) {
        let [from, to] = [from, to].map(|at| Pointer { pixel: self.pointer(at).pixel, ..held });
        self.tools.press(&mut self.editor, from);
        self.tools.drag(&mut self.editor, to);
    }

    fn drag(&mut self, from: (f32, f32), to: (f32, f32), held: Pointer) {
        self.start_drag(from, to, held);
        self.tools.release(&mut self.editor);
    }
}

const BARE: Pointer = Pointer { pixel: Vec2::ZERO, shift: false, command: false, alt: false };
const SHIFT: Pointer = Pointer { shift: true, ..BARE };
const CTRL: Pointer = Pointer { command: true, ..BARE };

/// A white rectangle, as a node of a scene file.
fn rect(id: &str, (x, y): (f32, f32), (width, height): (f32, f32), more: &str) -> String {
    format!(r#"(id: "{id}", position: ({x}, {y}, 0), content: Rect(size: ({width}, {height})), {more}),"#)
}

fn matrix(editor: &Editor, name: &str) -> Affine3A {
    editor.world().world_from_local(support::key(editor.scene(), name))
}

fn pivot(editor: &Editor, name: &str) -> Vec3 {
    matrix(editor, name).transform_point3(editor.scene()[support::key(editor.scene(), name)].transform.pivot)
}

fn window(fields: &str) -> Window {
    Window::sized(support::scene(fields), vec2(1280.0, 720.0), 1.0)
}

impl Window {
    fn pick(&mut self, name: &str, tool: Key) {
        let key = self.key(name);
        self.workspace().editor.select([key]);
        self.tap(tool);
    }

    fn handle(&mut self, handle: Handle) -> Pos2 {
        self.workspace().position_of_handle(handle).unwrap_or_else(|| panic!("{handle:?} does not show"))
    }

    /// The point of a plane of the world that shows at a place in the window.
    fn point_at(&self, position: Pos2, origin: Vec3, normal: Vec3) -> Vec3 {
        let view = self.editor().viewpoint.view(self.editor().scene().settings());
        let offset = (position - self.at(origin)) * self.harness.ctx.pixels_per_point();
        let pixel = view.project(origin).unwrap().truncate() + Vec2::new(offset.x, offset.y);
        view.point_on_plane(pixel, origin, normal).unwrap()
    }

    /// Drags in one stride, and tells where the point of `name` that was at `grabbed` has gone.
    fn carry(&mut self, name: &str, grabbed: Vec3, from: Pos2, to: Pos2) -> Vec3 {
        let local = matrix(self.editor(), name).inverse().transform_point3(grabbed);
        self.stride(from, to);
        matrix(self.editor(), name).transform_point3(local)
    }

    /// A drag in the fewest frames.
    fn stride(&mut self, from: Pos2, to: Pos2) {
        self.move_to(from);
        self.button(egui::PointerButton::Primary, true);
        self.send([egui::Event::PointerMoved(to)]);
        self.button(egui::PointerButton::Primary, false);
    }

    /// Checks that the last drag was one step of this name, and takes it back.
    fn take_back(&mut self, step: &str) {
        assert_eq!(self.steps(), [step]);
        self.workspace().editor.undo();
    }
}

#[track_caller]
fn assert_tidy(transform: Transform, decimals: usize) {
    let Transform { position, rotation, scale, pivot, orbit, shear } = transform;
    for number in [position, rotation, scale, pivot, orbit, shear].iter().flat_map(Vec3::to_array) {
        assert!(number.to_string().split_once('.').is_none_or(|(_, tail)| tail.len() <= decimals), "{transform:?}");
    }
}

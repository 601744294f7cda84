//! What the viewport's tools cost in a scene of 100,000 sprites.
//!
//! `cargo bench --bench gizmos`

mod common;

use common::{median, milliseconds};
use glam::Vec2;
use multiplane::editor::tools::{Pointer, Tool, Tools};
use multiplane::editor::{Editor, Side};

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, mut tools) = (Editor::default(), Tools::default());
    editor.start(common::swarm(100_000, &common::pictures(folder.path(), 8, |_| 8)), "Swarm");
    editor.wait_for_assets();
    let leaves: Vec<_> = editor.scene().keys().filter(|&key| !editor.scene().has_children(key)).collect();
    tools.tool = Tool::Move;
    tools.options.snapping.on = true;

    for (name, count) in [("one", 1), ("thousand", 1000), ("all", leaves.len())] {
        editor.select(leaves[..count].iter().copied());
        let from = tools.grips(&editor).last().and_then(|grip| grip.shape.hold()).unwrap();
        let hover = median((0..15).map(|_| milliseconds(|| tools.active_handle(&editor, Some(from))).0));
        let at = |step: u8| Pointer::at(from + Vec2::splat(f32::from(step) * 7.0));
        let (start, ()) = milliseconds(|| {
            tools.press(&mut editor, at(0));
            tools.drag(&mut editor, at(1));
        });
        let frame = median((2..9).map(|step| milliseconds(|| tools.drag(&mut editor, at(step))).0));
        assert!(editor.has_gesture());
        tools.cancel(&mut editor);
        let (align, ()) = milliseconds(|| editor.align(0, Side::Least));
        editor.undo();
        println!(
            "{name}_hover_ms={hover:.3} {name}_start_ms={start:.1} {name}_drag_ms={frame:.2} {name}_align_ms={align:.1}"
        );
    }

    editor.select([]);
    tools.press(&mut editor, Pointer { shift: true, ..Pointer::at(Vec2::splat(100.0)) });
    tools.drag(&mut editor, Pointer::at(Vec2::splat(600.0)));
    let (boxed, ()) = milliseconds(|| tools.release(&mut editor));
    assert!(!editor.selection().is_empty());
    println!("box_ms={boxed:.1}");
}

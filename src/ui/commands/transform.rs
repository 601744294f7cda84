//! The tools, and the commands that place the selection.

use egui::{Key, Modifiers};
use glam::Vec2;
use lucide_icons::Icon;

use super::edit::on_selection;
use super::{Command, Entry, has_selection};
use crate::editor::tools::{Options, Tool};
use crate::editor::{Editor, Side, Spot};
use crate::ui::Workspace;

pub const PIXELS_HELP: &str = "In 2D, moves end on whole pixels of the canvas, which keeps sprites crisp.";
pub const NODES_HELP: &str = "Lines up with other nodes and with the canvas, and shows a guide line.";
pub const GRID_HELP: &str = "Puts the pivot on a multiple of the grid step.";

pub const NUDGES: [(&str, Icon, Key, Vec2); 4] = [
    ("Nudge left", Icon::ArrowLeft, Key::ArrowLeft, Vec2::NEG_X),
    ("Nudge right", Icon::ArrowRight, Key::ArrowRight, Vec2::X),
    ("Nudge up", Icon::ArrowUp, Key::ArrowUp, Vec2::Y),
    ("Nudge down", Icon::ArrowDown, Key::ArrowDown, Vec2::NEG_Y),
];

pub(super) fn menu() -> Vec<Entry> {
    let mut entries: Vec<Entry> = tools().map(|(_, command)| command.into()).into();
    entries.extend([local_axes().into(), Entry::Submenu("Snapping", Icon::Magnet, snapping())]);
    entries.extend(context_menu());
    entries.extend([Entry::Submenu("Nudge", Icon::Move, nudges()), Entry::Separator]);
    entries.extend(crate::ui::drive::commands());
    entries
}

/// What the viewport adds to a node's menu.
pub fn context_menu() -> Vec<Entry> {
    let attach = on_selection("Attach to the last selected", Icon::Link, |editing| editing.attach_to_primary())
        .help("Select the children, then Shift+click their new parent. Nothing moves.")
        .when(|workspace| workspace.editor.selection().len() > 1);
    let detach = on_selection("Detach from the parent", Icon::Unlink, |editing| editing.detach());
    vec![
        Entry::Separator,
        attach.key(Modifiers::COMMAND, Key::P).into(),
        detach.help("Takes it to the top level. Nothing moves.").key(Modifiers::ALT, Key::P).into(),
        Entry::Submenu("Flip and mirror", Icon::TrianglesCenterlineDashedVertical, flips()),
        Entry::Submenu("Align and distribute", Icon::AlignStartVertical, alignments()),
        Entry::Submenu("Place the pivot", Icon::Crosshair, pivots()),
    ]
}

pub fn tools() -> [(Tool, Command); 6] {
    [
        (Tool::Select, "Select tool", Icon::MousePointer2, Key::Q, "Drag to move; drag a corner or an edge to resize."),
        (Tool::Move, "Move tool", Icon::Move, Key::W, "Arrows that move along one axis."),
        (Tool::Rotate, "Rotate tool", Icon::RotateCw, Key::E, "Turns a node about its pivot."),
        (Tool::Scale, "Scale tool", Icon::Scaling, Key::R, "Stretches a node from its pivot."),
        (
            Tool::Pivot,
            "Pivot tool",
            Icon::Crosshair,
            Key::P,
            "Places the point that a node turns about. Nothing moves.",
        ),
        (Tool::Orbit, "Orbit tool", Icon::Orbit, Key::O, "Swings a node round its parent's origin."),
    ]
    .map(|(tool, name, icon, key, help)| {
        let command = Command::new(name, icon, move |workspace| workspace.viewport.tools.tool = tool).help(help);
        (tool, command.key(Modifiers::NONE, key).checked(move |workspace| workspace.viewport.tools.tool == tool))
    })
}

pub fn local_axes() -> Command {
    Command::toggle(
        "Local axes",
        Icon::Axis3d,
        |workspace| workspace.preferences.tools.is_local(workspace.viewport.tools.tool),
        |workspace, on| workspace.preferences.tools.set_local(workspace.viewport.tools.tool, on),
    )
    .help("The handles follow the node's own axes instead of the world's.")
    .key(Modifiers::NONE, Key::X)
}

/// Turns one of the tools' options on and off.
fn option(name: &'static str, icon: Icon, help: &'static str, flag: fn(&mut Options) -> &mut bool) -> Command {
    Command::new(name, icon, move |workspace| *flag(&mut workspace.preferences.tools) ^= true)
        .checked(move |workspace| *flag(&mut { workspace.preferences.tools }))
        .help(help)
}

pub fn snap() -> Command {
    let help = "To other nodes and the grid, and in steps of angle and scale. Ctrl reverses this during a drag.";
    option("Snap", Icon::Magnet, help, |options| &mut options.snapping.on).key(Modifiers::SHIFT, Key::S)
}

fn snapping() -> Vec<Entry> {
    vec![
        snap().into(),
        option("Snap to edges and centres", Icon::SquareDot, NODES_HELP, |options| &mut options.snapping.nodes).into(),
        option("Snap to grid points", Icon::Grid3x3, GRID_HELP, |options| &mut options.snapping.grid).into(),
        option("Snap to whole pixels", Icon::Grid2x2, PIXELS_HELP, |options| &mut options.snapping.pixels).into(),
        Command::new("Snapping steps…", Icon::Settings2, crate::ui::viewport::open_snapping_form).into(),
    ]
}

pub(super) fn rulers() -> Entry {
    let show = option("Show rulers", Icon::Ruler, "In pixels of the canvas.", |options| &mut options.rulers);
    let help = "Rulers and readouts count as paint programs do, with Y down. The scene's numbers stay Y up.";
    let y_down = option("Measure from the top left", Icon::MoveDown, help, |options| &mut options.y_down);
    Entry::Submenu("Rulers", Icon::Ruler, vec![show.key(Modifiers::SHIFT, Key::R).into(), y_down.into()])
}

fn placing(name: &'static str, icon: Icon, action: impl Fn(&mut Editor) + Copy + Send + 'static) -> Command {
    Command::new(name, icon, move |workspace| workspace.edit_selection(name, action)).when(has_selection)
}

fn flips() -> Vec<Entry> {
    let flip = |name, icon, axis| {
        placing(name, icon, move |editor| editor.flip(axis))
            .help("One node flips about its pivot, several about their middle.")
    };
    let mirror = |name, icon, as_copy| {
        placing(name, icon, move |editor| editor.mirror_across_parent(as_copy))
            .help("Left for right about the parent's pivot, as one arm is to the other.")
    };
    vec![
        flip("Flip horizontally", Icon::TrianglesCenterlineDashedVertical, 0).key(Modifiers::SHIFT, Key::H).into(),
        flip("Flip vertically", Icon::TrianglesCenterlineDashedHorizontal, 1).key(Modifiers::SHIFT, Key::V).into(),
        flip("Flip front to back", Icon::Layers, 2).into(),
        Entry::Separator,
        mirror("Mirror across the parent", Icon::TrianglesCenterlineDashedVertical, false).into(),
        mirror("Mirror a copy across the parent", Icon::CopyPlus, true).key(Modifiers::SHIFT, Key::M).into(),
    ]
}

fn alignments() -> Vec<Entry> {
    let aligns = [
        ("Align left", Icon::AlignStartVertical, 0, Side::Least),
        ("Align centres horizontally", Icon::AlignCenterVertical, 0, Side::Middle),
        ("Align right", Icon::AlignEndVertical, 0, Side::Most),
        ("Align top", Icon::AlignStartHorizontal, 1, Side::Most),
        ("Align centres vertically", Icon::AlignCenterHorizontal, 1, Side::Middle),
        ("Align bottom", Icon::AlignEndHorizontal, 1, Side::Least),
        ("Align front", Icon::BringToFront, 2, Side::Least),
        ("Align centres in depth", Icon::Layers, 2, Side::Middle),
        ("Align back", Icon::SendToBack, 2, Side::Most),
    ]
    .map(|(name, icon, axis, side)| {
        placing(name, icon, move |editor| editor.align(axis, side))
            .help("Several nodes line up with each other; one, in a 2D scene, with the canvas.")
            .into()
    });
    let distributions = [
        ("Distribute horizontally", Icon::AlignHorizontalSpaceBetween, 0),
        ("Distribute vertically", Icon::AlignVerticalSpaceBetween, 1),
        ("Distribute in depth", Icon::Layers, 2),
    ]
    .map(|(name, icon, axis)| {
        placing(name, icon, move |editor| editor.distribute(axis))
            .help("Makes the gaps between three or more nodes equal.")
            .when(|workspace| workspace.editor.selection().len() > 2)
            .into()
    });
    aligns.into_iter().chain([Entry::Separator]).chain(distributions).collect()
}

fn pivots() -> Vec<Entry> {
    let names = [
        ("Pivot to the top left", Icon::ArrowUpLeft),
        ("Pivot to the top", Icon::ArrowUp),
        ("Pivot to the top right", Icon::ArrowUpRight),
        ("Pivot to the left", Icon::ArrowLeft),
        ("Pivot to the centre", Icon::Crosshair),
        ("Pivot to the right", Icon::ArrowRight),
        ("Pivot to the bottom left", Icon::ArrowDownLeft),
        ("Pivot to the feet", Icon::Footprints),
        ("Pivot to the bottom right", Icon::ArrowDownRight),
    ];
    let command = |((name, icon), spot)| {
        placing(name, icon, move |editor| editor.place_pivots(spot)).help("Of its own picture or mesh. Nothing moves.")
    };
    names.into_iter().zip(Spot::all()).map(command).map(Entry::from).collect()
}

/// With the pivot tool in hand, it is the pivot that moves.
pub fn nudge(workspace: &mut Workspace, steps: Vec2) {
    let nudge = if workspace.viewport.tools.tool == Tool::Pivot { Editor::nudge_pivot } else { Editor::nudge };
    workspace.edit_selection("Nudge", move |editor| nudge(editor, steps));
}

fn nudges() -> Vec<Entry> {
    let command = |(name, icon, _, direction): (&'static str, Icon, Key, Vec2)| {
        Command::new(name, icon, move |workspace| nudge(workspace, direction))
            .help("One pixel. In the viewport the arrow keys do this, and ten with Shift.")
            .when(has_selection)
    };
    NUDGES.into_iter().map(command).map(Entry::from).collect()
}

//! The arrangement of the panels.

use egui::{Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Split, TabIndex, TabViewer, Tree};
use serde::{Deserialize, Serialize};

use super::tab::Home;
use super::{Tab, Workspace, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DockRequest {
    Reveal(Tab),
    Close(Tab),
    Reset,
}

/// The arrangement as it is stored. Unlike the dock's own tree, any value of it is safe to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Layout {
    Tabs { tabs: Vec<Tab>, active: usize },
    Split { stacked: bool, fraction: f32, parts: Box<[Layout; 2]> },
}

impl Default for Layout {
    fn default() -> Self {
        let tabs = |tabs: &[Tab]| Self::Tabs { tabs: tabs.to_vec(), active: 0 };
        let beside = |fraction, left, right| Self::Split { stacked: false, fraction, parts: Box::new([left, right]) };
        beside(
            0.18,
            tabs(&[Tab::Hierarchy, Tab::History]),
            beside(0.68, tabs(&[Tab::Viewport]), tabs(&[Tab::Inspector])),
        )
    }
}

impl Layout {
    fn of(tree: &Tree<Tab>, index: NodeIndex) -> Option<Self> {
        match tree.iter().nth(index.0)? {
            Node::Empty => None,
            Node::Leaf(leaf) => Some(Self::Tabs { tabs: leaf.tabs.clone(), active: leaf.active.0 }),
            node @ (Node::Vertical(split) | Node::Horizontal(split)) => {
                let parts = Box::new([Self::of(tree, index.left())?, Self::of(tree, index.right())?]);
                Some(Self::Split { stacked: node.is_vertical(), fraction: split.fraction, parts })
            }
        }
    }

    /// No tab is in it twice, which also bounds its depth.
    fn is_sound(&self, seen: &mut foldhash::HashSet<Tab>) -> bool {
        match self {
            Self::Tabs { tabs, active } => *active < tabs.len() && tabs.iter().all(|&tab| seen.insert(tab)),
            Self::Split { fraction, parts, .. } => {
                (0.0..=1.0).contains(fraction) && parts.iter().all(|part| part.is_sound(seen))
            }
        }
    }

    /// Whether every tab is in the same place of the tree.
    fn has_places_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tabs { tabs, .. }, Self::Tabs { tabs: others, .. }) => tabs == others,
            (Self::Split { parts, .. }, Self::Split { parts: others, .. }) => {
                parts.iter().zip(others.iter()).all(|(part, other)| part.has_places_of(other))
            }
            _ => false,
        }
    }

    /// Makes the leaf at `index` into this layout.
    fn build(self, tree: &mut Tree<Tab>, index: NodeIndex) {
        match self {
            Self::Tabs { tabs, active } => {
                if let Ok(leaf) = tree.leaf_mut(index) {
                    (leaf.tabs, leaf.active) = (tabs, TabIndex(active));
                }
            }
            Self::Split { stacked, fraction, parts } => {
                let split = if stacked { Split::Below } else { Split::Right };
                let halves = tree.split_tabs(index, split, fraction, vec![Tab::Viewport]);
                (*parts).into_iter().zip(halves).for_each(|(part, half)| part.build(tree, half));
            }
        }
    }
}

pub(super) struct Dock(DockState<Tab>);

impl Dock {
    pub fn new(layout: Option<Layout>) -> Self {
        let mut state = DockState::new(vec![Tab::Viewport]);
        let layout = layout.filter(|layout| layout.is_sound(&mut <_>::default())).unwrap_or_default();
        layout.build(state.main_surface_mut(), NodeIndex::root());
        Self(state)
    }

    pub fn layout(&self) -> Layout {
        Layout::of(self.0.main_surface(), NodeIndex::root()).unwrap_or_default()
    }

    pub fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        if self.0.main_surface().num_tabs() == 0 {
            workspace.visible_tabs.clear();
            egui::CentralPanel::default_margins().show(ui, |ui| {
                ui.add_space(ui.available_height() * 0.4);
                ui.vertical_centered(|ui| {
                    ui.weak("Every panel is closed.");
                    workspace
                        .dock_requests
                        .extend(ui.button("Bring them back").clicked().then_some(DockRequest::Reset));
                });
            });
            return;
        }
        let mut viewer = Viewer { workspace, shown: Vec::new() };
        let id = drag_safe_id(self.layout(), ui);
        let area = DockArea::new(&mut self.0)
            .id(id)
            .style(theme::dock_style(ui))
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .tab_context_menus(false);
        ui.name_inputs("Panel divider", |ui| area.show_inside(ui, &mut viewer));
        if std::mem::replace(&mut viewer.workspace.visible_tabs, viewer.shown) != workspace.visible_tabs {
            ui.ctx().request_repaint();
        }
    }

    /// Tells whether there were any.
    pub fn follow_requests(&mut self, workspace: &mut Workspace) -> bool {
        let requests = std::mem::take(&mut workspace.dock_requests);
        for &request in &requests {
            match request {
                DockRequest::Reveal(tab) => self.reveal(tab),
                DockRequest::Close(tab) => _ = self.0.find_tab(&tab).map(|path| self.0.remove_tab(path)),
                DockRequest::Reset => *self = Self::new(None),
            }
        }
        !requests.is_empty()
    }

    fn reveal(&mut self, tab: Tab) {
        if let Some(path) = self.0.find_tab(&tab) {
            _ = self.0.set_active_tab(path);
            return;
        }
        let tree = self.0.main_surface_mut();
        // A tool that was dragged in among the main panels does not make their pane the drawer.
        let is_home = |tabs: &[Tab], home| match home {
            Home::Drawer => tabs.iter().all(|other| other.home() == home),
            _ => tabs.iter().any(|other| other.home() == home),
        };
        let leaf_of =
            |home| tree.iter().position(|node| node.tabs().is_some_and(|tabs| is_home(tabs, home))).map(NodeIndex);
        let (neighbours, centre) = (leaf_of(tab.home()), leaf_of(Home::Centre).unwrap_or(NodeIndex::root()));
        if tree.num_tabs() == 0 {
            self.0 = DockState::new(vec![tab]);
        } else if let Some(leaf) = neighbours.and_then(|index| tree.leaf_mut(index).ok()) {
            // The menu bar's buttons are the drawer's tabs, so it shows one tool, and one click shuts it.
            match leaf.tabs.get_mut(leaf.active.0).filter(|_| tab.home() == Home::Drawer) {
                Some(shown) => *shown = tab,
                None => leaf.append_tab(tab),
            }
        } else {
            let (parent, split, fraction) = match tab.home() {
                Home::Left => (NodeIndex::root(), Split::Left, 0.18),
                Home::Centre => (NodeIndex::root(), Split::Above, 0.6),
                Home::Right => (NodeIndex::root(), Split::Right, 0.74),
                Home::Drawer => (centre, Split::Below, 0.56),
            };
            tree.split_tabs(parent, split, fraction, vec![tab]);
        }
    }
}

/// The dock keeps a dragged tab's place in the tree until the left button is let go, and panics if that place is gone
/// by then. Another id is the only way to make it forget.
fn drag_safe_id(layout: Layout, ui: &Ui) -> egui::Id {
    let (is_dragging, is_over) = ui.input(|input| (input.pointer.any_down(), input.pointer.primary_released()));
    ui.data_mut(|data| {
        let (renewals, dragged_in): &mut (u32, Option<Layout>) = data.get_temp_mut_or_default(egui::Id::unique("dock"));
        if dragged_in.as_ref().is_some_and(|before| !before.has_places_of(&layout)) {
            *renewals += 1;
            *dragged_in = None;
        }
        if is_dragging || is_over {
            *dragged_in = (!is_over).then_some(layout);
        }
        egui::Id::unique(("dock", *renewals))
    })
}

struct Viewer<'a> {
    workspace: &'a mut Workspace,
    shown: Vec<Tab>,
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        tab.name().into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        self.shown.push(*tab);
        // A pane dragged shut has no room to lay anything out in.
        if ui.available_size().min_elem() >= 24.0 {
            let is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
            tab.show(self.workspace, ui);
            if is_pointed_at && self.workspace.status.hint.is_empty() {
                self.workspace.status.hint = tab.help().into();
            }
        }
    }

    /// View > Panels closes the others. A cross on each would only invite a slip.
    fn is_closeable(&self, tab: &Tab) -> bool {
        tab.home() == Home::Drawer
    }

    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}

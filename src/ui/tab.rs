//! The panels that the dock can hold.

use egui::Ui;
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

use super::Workspace;

/// Where a tab opens if it is nowhere in the dock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Left,
    Centre,
    Right,
    /// Under the viewport, so that the inspector stays in sight.
    Drawer,
}

macro_rules! tabs {
    ($($(#[doc = $help:literal])+ $name:ident: $icon:ident, $home:ident, $module:ident;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Tab {
            $($(#[doc = $help])+ $name,)+
        }

        impl Tab {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)+ }
            }

            pub(super) fn help(self) -> &'static str {
                match self { $(Self::$name => concat!($($help),+).trim_start(),)+ }
            }

            pub(super) fn icon(self) -> Icon {
                match self { $(Self::$name => Icon::$icon,)+ }
            }

            pub(super) fn home(self) -> Home {
                match self { $(Self::$name => Home::$home,)+ }
            }

            pub(super) fn show(self, workspace: &mut Workspace, ui: &mut Ui) {
                match self { $(Self::$name => super::$module::show(workspace, ui),)+ }
            }
        }
    };
}

tabs! {
    /// Every node, in the order in which it is drawn.
    Hierarchy: ListTree, Left, hierarchy;
    /// Every change so far. Click one to go back to it.
    History: History, Left, history;
    /// The scene as the game will draw it.
    Viewport: Frame, Centre, viewport;
    /// The selection's fields, or the scene's.
    Inspector: SlidersHorizontal, Right, inspector;
    /// The pictures, sheets and models in the scene's folder.
    Assets: Images, Drawer, asset_browser;
    /// Slice a sprite's sheet, and choose its frame or clip.
    Sheet: Film, Drawer, sheet;
    /// The selected node under every blend, to choose by eye.
    Gallery: LayoutGrid, Drawer, gallery;
    /// Why one pixel has the colour that it has.
    Probe: Pipette, Drawer, probe;
    /// Finds the cause of a halo or a box round a sprite, and cures it.
    Doctor: Stethoscope, Drawer, doctor;
    /// Compare with a mock-up, and search for the blend that matches it.
    Match: Diff, Drawer, mock_up;
    /// The selected node's draw state as source code.
    Code: Code, Drawer, code;
    /// Why the selected node is where it is.
    Matrices: Brackets, Drawer, matrices;
    /// Missing files, and whatever else keeps a node from showing as it should.
    Problems: TriangleAlert, Drawer, problems;
}

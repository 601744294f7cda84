//! How the tools are set up. The editor remembers this between runs; none of it enters a scene.

use serde::{Deserialize, Serialize};

use crate::scene::{Camera, Settings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// With handles on the corners and edges of flat things.
    #[default]
    Select,
    Move,
    Rotate,
    Scale,
    Pivot,
    Orbit,
}

impl Tool {
    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Select => "Click to select, again for what is beneath; drag to move",
            Self::Move => "Drag an arrow, or the node itself",
            Self::Rotate => "Drag a ring, or the node itself, to turn it about its pivot",
            Self::Scale => "Drag a square to stretch, or the middle to scale evenly",
            Self::Pivot => "Drag on a node to place its pivot, or click a dot",
            Self::Orbit => "Drag a node round its parent's origin",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    local_axes: bool,
    /// Scaling has its own choice, because a turned node that is stretched along the world's axes shears.
    scales_along_world: bool,
    pub snapping: Snapping,
    pub rulers: bool,
    /// Rulers and readouts count from the canvas's top left, with Y down.
    pub y_down: bool,
}

impl Options {
    pub fn is_local(&self, tool: Tool) -> bool {
        if tool == Tool::Scale { !self.scales_along_world } else { self.local_axes }
    }

    pub fn set_local(&mut self, tool: Tool, local: bool) {
        if tool == Tool::Scale { self.scales_along_world = !local } else { self.local_axes = local }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapping {
    /// In 2D, moves end on whole pixels, whether or not the rest is `on`.
    pub pixels: bool,
    /// Whether all that follows applies. Ctrl reverses it during a drag.
    pub on: bool,
    /// To the edges and centres of other nodes and of the canvas.
    pub nodes: bool,
    pub grid: bool,
    /// The grid's cell where a unit is a pixel, and where it is not.
    pub grid_pixels: f32,
    pub grid_units: f32,
    pub degrees: f32,
    pub scale: f32,
}

impl Default for Snapping {
    fn default() -> Self {
        Self {
            pixels: true,
            on: false,
            nodes: true,
            grid: true,
            grid_pixels: 10.0,
            grid_units: 0.5,
            degrees: 15.0,
            scale: 0.1,
        }
    }
}

impl Snapping {
    pub fn cell(&self, settings: &Settings) -> f32 {
        if settings.camera == Camera::Flat { self.grid_pixels } else { self.grid_units }
    }
}

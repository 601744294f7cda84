//! The things that can be grabbed, and their shapes on screen.

use glam::{BVec3, Vec2};

use crate::editor::Spot;

/// The directions that a drag is free in. Axes are 0, 1 and 2 for X, Y and Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Along {
    Axis(usize),
    /// The two axes other than this one.
    Plane(usize),
    Free,
}

impl Along {
    pub(super) fn mask(self) -> BVec3 {
        BVec3::from([0, 1, 2].map(|index| match self {
            Self::Axis(axis) => index == axis,
            Self::Plane(axis) => index != axis,
            Self::Free => true,
        }))
    }

    fn axis(self) -> Option<usize> {
        if let Self::Axis(axis) | Self::Plane(axis) = self { Some(axis) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Move(Along),
    /// About an axis, or else about the line of sight.
    Rotate(Option<usize>),
    Scale(Along),
    /// A corner or an edge.
    Resize(Spot),
    Pivot(Along),
    /// A point that a click sends the pivot to.
    PivotSpot(Spot),
    /// One of the three orbit angles.
    Orbit(usize),
}

impl Handle {
    /// The axis whose colour it has.
    pub fn axis(self) -> Option<usize> {
        match self {
            Self::Move(along) | Self::Scale(along) | Self::Pivot(along) => along.axis(),
            Self::Rotate(axis) => axis,
            Self::Orbit(axis) => Some(axis),
            Self::Resize(_) | Self::PivotSpot(_) => None,
        }
    }

    /// The name of its step in the history.
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Move(_) => "Move",
            Self::Rotate(_) => "Rotate",
            Self::Scale(_) => "Scale",
            Self::Resize(_) => "Resize",
            Self::Pivot(_) | Self::PivotSpot(_) => "Move pivot",
            Self::Orbit(_) => "Orbit",
        }
    }

    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Move(Along::Axis(_)) => "Drag to move along this axis. Ctrl reverses snapping",
            Self::Move(_) => "Drag to move. Shift keeps to one direction, Ctrl reverses snapping",
            Self::Rotate(_) => "Drag to turn about the pivot. Shift turns in steps",
            Self::Scale(Along::Free) => "Drag right or up to enlarge. Shift scales in steps",
            Self::Scale(_) => "Drag to stretch from the pivot. Shift scales in steps",
            Self::Resize(_) => "Drag to resize. Shift keeps the shape; Alt, once dragging, works from the pivot",
            Self::Pivot(_) => "Drag the pivot; nothing else moves. With Ctrl nothing pulls at it",
            Self::PivotSpot(_) => "Click to put the pivot here; nothing else moves",
            Self::Orbit(_) => "Drag to swing round the parent's origin. Shift turns in steps",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cursor {
    #[default]
    Arrow,
    Move,
    Grab,
    Grabbing,
    Aim,
    /// Along this direction on screen.
    Resize(Vec2),
}

/// In the viewport's pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Arrow([Vec2; 2]),
    /// A line that ends in a square.
    Rod([Vec2; 2]),
    Patch([Vec2; 4]),
    Square(Vec2),
    Dot(Vec2),
    Knob(Vec2),
    Sight(Vec2),
    /// The pieces of a circle that can be seen.
    Arcs(Vec<Vec<Vec2>>),
}

/// A handle where it is on screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Grip {
    pub handle: Handle,
    pub shape: Shape,
}

impl Shape {
    /// A good place to take hold of it.
    pub fn hold(&self) -> Option<Vec2> {
        match self {
            Self::Arrow([_, at]) | Self::Rod([_, at]) => Some(*at),
            Self::Square(at) | Self::Dot(at) | Self::Knob(at) | Self::Sight(at) => Some(*at),
            Self::Patch(corners) => Some(corners[0].midpoint(corners[2])),
            Self::Arcs(arcs) => arcs.iter().max_by_key(|arc| arc.len()).map(|arc| arc[arc.len() * 2 / 5]),
        }
    }

    /// How far a pixel is from it, in points. Large marks count from their rim, so they win over lines beneath them.
    pub(super) fn distance(&self, pixel: Vec2, scale: f32) -> f32 {
        let to_line = |line: &[Vec2]| {
            let (run, offset) = (line[1] - line[0], pixel - line[0]);
            offset.distance(run * (offset.dot(run) / run.length_squared().max(1e-6)).clamp(0.0, 1.0)) / scale
        };
        match self {
            Self::Arrow(line) | Self::Rod(line) => to_line(line).min(pixel.distance(line[1]) / scale - 4.0),
            Self::Square(at) | Self::Dot(at) => pixel.distance(*at) / scale - 1.0,
            Self::Knob(at) | Self::Sight(at) => pixel.distance(*at) / scale - 5.0,
            Self::Patch(corners) => {
                let edges = [0, 1, 2, 3].map(|index| [corners[index], corners[(index + 1) % 4]]);
                let sides = edges.map(|[from, to]| (to - from).perp_dot(pixel - from) > 0.0);
                let nearest = edges.iter().map(|edge| to_line(edge)).fold(f32::INFINITY, f32::min);
                if sides == [sides[0]; 4] { 0.0 } else { nearest + 3.0 }
            }
            Self::Arcs(arcs) => arcs.iter().flat_map(|arc| arc.windows(2)).map(to_line).fold(f32::INFINITY, f32::min),
        }
    }
}

//! A point or a direction on its way from a node to the canvas.

use glam::{Mat4, Vec3, Vec4};

use crate::scene::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Local,
    World,
    View,
    Clip,
    /// Clip space divided by w.
    Device,
    Screen,
}

impl Space {
    pub const ALL: [Self; 6] = [Self::Local, Self::World, Self::View, Self::Clip, Self::Device, Self::Screen];

    pub fn name(self) -> &'static str {
        ["Local", "World", "View", "Clip", "Clip ÷ w", "Screen"][self as usize]
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Local => "The node's own space, before any of its transform.",
            Self::World => "After the node's world matrix.",
            Self::View => "From the scene's camera: X is right, Y is up and Z is ahead.",
            Self::Clip => "After the projection. This is what a vertex shader returns.",
            Self::Device => "The canvas runs from −1 to 1, and depth from 0 to 1.",
            Self::Screen => "Pixels from the canvas's top left, then depth.",
        }
    }
}

/// In the node's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Followed {
    Point(Vec3),
    Direction(Vec3),
}

/// Where a point, or a direction's tip, ends up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    OnCanvas,
    OffCanvas,
    TooNear,
    TooFar,
    BehindCamera,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Journey {
    pub world_from_local: Mat4,
    pub view: View,
    pub followed: Followed,
}

impl Journey {
    /// None for what lies behind the camera, once the division by w would make nonsense of it.
    ///
    /// A direction has no place to be divided at, so from there on it is the step from the node's origin to its tip.
    pub fn at(&self, space: Space) -> Option<Vec4> {
        let local = match self.followed {
            Followed::Point(point) => point.extend(1.0),
            Followed::Direction(direction) => direction.extend(0.0),
        };
        let divided = || {
            let divide = |local| Some(self.clip(local)).filter(|clip| clip.w > 1e-9).map(|clip| clip / clip.w);
            let tip = divide(local.with_w(1.0))?;
            if local.w == 0.0 { Some(tip - divide(Vec4::W)?) } else { Some(tip) }
        };
        match space {
            Space::Local => Some(local),
            Space::World => Some(self.world_from_local * local),
            Space::View => Some(self.view.view_from_world * (self.world_from_local * local)),
            Space::Clip => Some(self.clip(local)),
            Space::Device => divided(),
            Space::Screen => Some(self.view.screen_from_clip() * divided()?),
        }
    }

    /// The matrix that explains a space, with its name.
    pub fn matrix(&self, space: Space) -> (&'static str, Mat4) {
        match space {
            Space::Local | Space::World => ("World matrix", self.world_from_local),
            Space::View => ("View matrix", self.view.view_from_world),
            Space::Clip => ("Projection matrix", self.view.clip_from_view),
            Space::Device => ("World-view-projection", self.view.clip_from_world() * self.world_from_local),
            Space::Screen => ("Viewport matrix", self.view.screen_from_clip()),
        }
    }

    pub fn outcome(&self) -> Outcome {
        let (Followed::Point(tip) | Followed::Direction(tip)) = self.followed;
        match self.clip(tip.extend(1.0)) {
            clip if clip.w <= 1e-9 => Outcome::BehindCamera,
            clip if clip.z < 0.0 => Outcome::TooNear,
            clip if clip.z > clip.w => Outcome::TooFar,
            clip if clip.x.abs().max(clip.y.abs()) <= clip.w => Outcome::OnCanvas,
            _ => Outcome::OffCanvas,
        }
    }

    fn clip(&self, local: Vec4) -> Vec4 {
        self.view.clip_from_view * (self.view.view_from_world * (self.world_from_local * local))
    }
}

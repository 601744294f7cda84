//! A world matrix as five steps, which can be stopped part way or taken in another order.

use glam::{DAffine3, Vec3};

use crate::editor::Editor;
use crate::scene::{NodeKey, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// With any shear, about the pivot.
    Scale,
    /// The rotation, about the pivot.
    Spin,
    Translate,
    Orbit,
    Parent,
}

/// First step first.
pub type Order = [Step; 5];

impl Step {
    /// The order that the scene is drawn with.
    pub const ORDER: Order = [Self::Scale, Self::Spin, Self::Translate, Self::Orbit, Self::Parent];

    pub fn name(self) -> &'static str {
        ["Scale", "Spin", "Translate", "Orbit", "Parent"][self as usize]
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Scale => "Stretches it about its pivot, and applies any shear.",
            Self::Spin => "Turns it about its pivot: roll, then pitch, then yaw.",
            Self::Translate => "Moves it by its position.",
            Self::Orbit => "Swings it round its parent's origin.",
            Self::Parent => "Applies its parent's world matrix.",
        }
    }
}

/// All that a node's world matrix is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chain {
    pub transform: Transform,
    pub world_from_parent: DAffine3,
}

impl Chain {
    /// As the node shows now, with the motion preview's spin and orbit.
    pub fn of(editor: &Editor, key: NodeKey) -> Self {
        let scene = editor.scene();
        let parent = scene.parent(key).map(|parent| editor.world().world_from_local(parent).as_daffine3());
        Self {
            transform: scene[key].transform_at(editor.clock.seconds),
            world_from_parent: parent.unwrap_or(DAffine3::IDENTITY),
        }
    }

    /// One step's matrix, taken a `fraction` of the way from doing nothing.
    pub fn matrix(&self, step: Step, fraction: f32) -> DAffine3 {
        let Transform { position, rotation, scale, pivot, orbit, shear } = self.transform;
        let whole = match step {
            Step::Scale => Transform { scale, shear, pivot, ..Transform::IDENTITY },
            Step::Spin => Transform { rotation, pivot, ..Transform::IDENTITY },
            Step::Translate => Transform::at(position),
            Step::Orbit => Transform { orbit, ..Transform::IDENTITY },
            Step::Parent if fraction >= 1.0 => return self.world_from_parent,
            // Mixing the matrices' numbers instead would shrink the ghost as it turns.
            Step::Parent => Transform::IDENTITY.followed_by(self.world_from_parent),
        };
        let part = Transform {
            position: whole.position * fraction,
            rotation: whole.rotation * fraction,
            scale: whole.scale * fraction + Vec3::splat(1.0 - fraction),
            orbit: whole.orbit * fraction,
            shear: whole.shear * fraction,
            ..whole
        };
        part.parent_from_local_f64()
    }

    pub fn does_nothing(&self, step: Step) -> bool {
        self.matrix(step, 1.0).abs_diff_eq(DAffine3::IDENTITY, 1e-9)
    }

    /// The product of the first `progress` steps; at 1.5, of the first and half of the second.
    pub fn product(&self, order: &Order, progress: f32) -> DAffine3 {
        let fractions = (0u8..).map(|done| (progress - f32::from(done)).min(1.0)).take_while(|&part| part > 0.0);
        order.iter().zip(fractions).fold(DAffine3::IDENTITY, |so_far, (&step, part)| self.matrix(step, part) * so_far)
    }

    /// Whether `order` leaves the node anywhere but where the true order does.
    pub fn order_matters(&self, order: &Order) -> bool {
        let [right, other] = [&Step::ORDER, order].map(|order| self.product(order, order.len() as f32));
        let near = |a: glam::DVec3, b: glam::DVec3| a.distance(b) <= 1e-9 + a.length() * 1e-6;
        let same_axes = (0..3).all(|axis| near(right.matrix3.col(axis), other.matrix3.col(axis)));
        !(same_axes && near(right.translation, other.translation))
    }
}

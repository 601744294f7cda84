use glam::Vec3;
use serde::{Deserialize, Serialize};

/// One way along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    PlusX,
    MinusX,
    PlusY,
    MinusY,
    PlusZ,
    MinusZ,
}

impl Direction {
    pub const ALL: [Self; 6] = [Self::PlusX, Self::MinusX, Self::PlusY, Self::MinusY, Self::PlusZ, Self::MinusZ];

    /// 0 for X, 1 for Y and 2 for Z.
    pub fn axis(self) -> usize {
        self as usize / 2
    }

    pub fn is_positive(self) -> bool {
        (self as usize).is_multiple_of(2)
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn vector(self) -> Vec3 {
        if self.is_positive() { Vec3::AXES[self.axis()] } else { -Vec3::AXES[self.axis()] }
    }

    pub fn letter(self) -> &'static str {
        ["X", "Y", "Z"][self.axis()]
    }

    pub fn name(self) -> &'static str {
        ["+X", "−X", "+Y", "−Y", "+Z", "−Z"][self as usize]
    }
}

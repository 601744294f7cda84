use super::output::Output;
use crate::scene::{Color, choice};

choice! {
    /// What a viewport shows of the scene. `present.wgsl` numbers them in this order.
    Lens {
        /// The picture as the game shows it.
        Colour,
        /// Only the red channel, as grey.
        Red,
        /// Only the green channel, as grey.
        Green,
        /// Only the blue channel, as grey.
        Blue,
        /// The target's alpha, which DestAlpha reads: white is solid.
        Alpha,
        /// How many times each pixel is blended, transparent texels included.
        Overdraw,
        /// Where the blends ask for more than white, in red, or less than black, in blue.
        Clipping,
    }
}

#[expect(clippy::derivable_impls, reason = "`choice!` allows no attribute on a variant")]
impl Default for Lens {
    fn default() -> Self {
        Self::Colour
    }
}

impl Lens {
    /// The overdraw view's colours, each after the count that it stands for. It fades from one to the next.
    pub const HEAT: [(u32, Color); 7] = [
        (0, Color::rgb(0, 0, 0)),
        (1, Color::rgb(30, 45, 120)),
        (2, Color::rgb(20, 140, 170)),
        (4, Color::rgb(70, 190, 70)),
        (8, Color::rgb(245, 220, 50)),
        (16, Color::rgb(235, 60, 40)),
        (32, Color::rgb(255, 255, 255)),
    ];
    /// The clipping view's colours for too bright and too dark.
    pub const CLIPPED: [Color; 2] = [Color::rgb(255, 50, 40), Color::rgb(40, 110, 255)];

    pub(super) fn output(self) -> Output {
        match self {
            Self::Overdraw => Output::Overdraw,
            Self::Clipping => Output::Unclamped,
            _ => Output::Picture,
        }
    }
}

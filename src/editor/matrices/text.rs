//! Matrices and vectors as people read and paste them.

use glam::Mat4;
use serde::{Deserialize, Serialize};

/// Which side of a matrix a vector stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notation {
    /// `v × M`, as in DirectXMath: the translation is the bottom row.
    #[default]
    RowVectors,
    /// `M × v`, as in GLSL and most textbooks: the translation is the right column.
    ColumnVectors,
}

impl Notation {
    /// The rows, top first.
    pub fn rows(self, matrix: Mat4) -> [[f32; 4]; 4] {
        if self == Self::RowVectors { matrix.to_cols_array_2d() } else { matrix.transpose().to_cols_array_2d() }
    }

    /// A line for each row, with every digit, ready for an initialiser list.
    pub fn text(self, matrix: Mat4) -> String {
        self.rows(matrix).map(|row| numbers_text(&row)).join(",\n")
    }

    /// The product of matrices that are applied in this order.
    pub fn product<'a>(self, names: impl DoubleEndedIterator<Item = &'a str>) -> String {
        let names: Vec<_> = if self == Self::RowVectors { names.collect() } else { names.rev().collect() };
        names.join(" × ")
    }
}

/// With every digit, and no `-0`.
pub fn numbers_text(numbers: &[f32]) -> String {
    numbers.iter().map(|number| (number + 0.0).to_string()).collect::<Vec<_>>().join(", ")
}

/// For a table's cell: at most eight characters, with rounding noise shown as 0.
pub fn brief(number: f32) -> String {
    let decimals = match number.abs() {
        ..0.01 => 5,
        0.01..100.0 => 3,
        100.0..1e3 => 2,
        1e3..1e4 => 1,
        1e4..1e6 => 0,
        _ => return format!("{number:.1e}"),
    };
    let scale = 10f64.powi(decimals);
    ((f64::from(number) * scale).round() / scale + 0.0).to_string()
}

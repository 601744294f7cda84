//! The marks on a ruler along one side of the viewport.

use crate::editor::Editor;

/// Measures the canvas, in its own pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruler {
    /// The viewport's pixel where it reads zero.
    zero: f64,
    /// The viewport's pixels for each of the canvas's; negative if it counts upwards.
    pitch: f64,
    length: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub pixel: f32,
    pub value: i64,
    pub is_numbered: bool,
}

impl Ruler {
    /// The one across and the one down; none while looking around, when there is no canvas.
    pub fn pair(editor: &Editor, y_down: bool) -> Option<[Self; 2]> {
        let (viewpoint, settings) = (&editor.viewpoint, editor.scene().settings());
        let [top_left, bottom_right] = viewpoint.canvas_corners(settings)?.map(|corner| corner.as_dvec2());
        let (zoom, panel) = (f64::from(viewpoint.canvas_view(settings).zoom), viewpoint.panel.as_dvec2());
        let (zero, pitch) = if y_down { (top_left.y, zoom) } else { (bottom_right.y, -zoom) };
        Some([Self { zero: top_left.x, pitch: zoom, length: panel.x }, Self { zero, pitch, length: panel.y }])
    }

    /// The canvas's pixel that holds one of the viewport's.
    pub fn reading(&self, pixel: f32) -> i64 {
        ((f64::from(pixel) - self.zero) / self.pitch).floor() as i64
    }

    /// With round numbers at least `spacing` pixels apart.
    pub fn marks(&self, spacing: f32) -> impl Iterator<Item = Mark> {
        let least = f64::from(spacing) / self.pitch.abs();
        let round_numbers = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let numbered = round_numbers.into_iter().find(|&step| step as f64 >= least).unwrap_or(1_000_000_000);
        let step = if numbered % 5 == 0 { numbered / 5 } else { 1 };
        let ends = [0.0, self.length as f32].map(|pixel| self.reading(pixel).div_euclid(step));
        (ends[0].min(ends[1])..=ends[0].max(ends[1])).map(move |index| {
            let value = index * step;
            Mark { pixel: (self.zero + value as f64 * self.pitch) as f32, value, is_numbered: value % numbered == 0 }
        })
    }
}

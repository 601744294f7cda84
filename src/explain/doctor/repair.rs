//! A repaired copy of a picture, for games whose loader cannot make the fix.

use std::path::Path;

use image::RgbaImage;

use crate::assets::picture::{EXTENSIONS, bleed_edges};
use crate::assets::{Loading, Sheet, SheetSource};
use crate::format;
use crate::scene::{AlphaMode, AssetPath, BlendSpace, Color, Sprite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    Bleed,
    /// Then bleeds, as what was under zero alpha is lost.
    Unpremultiply,
    Premultiply(BlendSpace),
}

impl Repair {
    /// Whether one PNG could stand in for the sprite's file. An animated picture shows itself only once it is read.
    pub fn suits(sprite: &Sprite) -> bool {
        !sprite.sequence && crate::assets::has_extension(sprite.image.as_path(), &EXTENSIONS)
    }

    /// How a sprite should read the copy.
    pub fn alpha_mode(self) -> AlphaMode {
        if matches!(self, Self::Premultiply(_)) { AlphaMode::Premultiplied } else { AlphaMode::Straight }
    }

    /// Reads `source` and writes a repaired PNG at `copy`, which must be another file.
    pub fn write_copy(self, source: &AssetPath, copy: &Path, loading: &Loading) -> Result<(), String> {
        let real = |path: &Path| dunce::canonicalize(path).ok();
        let about_source = |cause: &dyn std::fmt::Display| format!("{}: {cause}", source.file_name());
        if real(copy).is_some() && real(copy) == real(source.as_path()) {
            return Err(about_source(&"this is the original, which is never written over; choose another name"));
        }
        let sheet = Sheet::load(&SheetSource::plain(source.clone()), loading).map_err(|error| about_source(&error))?;
        let [frame] = &sheet.frames[..] else {
            return Err(about_source(&"it is animated, and a copy could hold only one frame"));
        };
        let mut pixels = frame.picture.pixels().clone();
        self.mend(&mut pixels);
        loading.advance(1.0).map_err(|error| about_source(&error))?;
        format::save_png(&pixels, copy).map_err(|error| error.to_string())
    }

    fn mend(self, pixels: &mut RgbaImage) {
        for texel in pixels.pixels_mut().filter(|texel| texel[3] < 255) {
            let (stored, alpha) = (Color(texel.0), f32::from(texel[3]) / 255.0);
            let mended = match self {
                Self::Premultiply(space) => space.encode((space.decode(stored) * alpha).with_w(alpha)),
                Self::Unpremultiply if alpha > 0.0 => Color::from_unit((stored.to_unit() / alpha).with_w(alpha)),
                Self::Unpremultiply | Self::Bleed => stored,
            };
            texel.0 = mended.0;
        }
        if self.alpha_mode() == AlphaMode::Straight {
            bleed_edges(pixels);
        }
    }
}

//! Tests of sheets: their sources, grids and playing.

mod animations;
mod aseprite;
mod atlases;
mod grids;
mod playing;
mod references;
mod sequences;

use std::path::{Path, PathBuf};

use image::{GenericImageView, ImageFormat, RgbaImage};
use multiplane::assets::sheet::Frame;
use multiplane::assets::{AssetError, Loading, Sheet, SheetSource};
use multiplane::scene::{AssetPath, Sprite};

use crate::pictures::{assert_no_panic, damage, encode};

/// A scratch folder, with a name that is not ASCII.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("그림 폴더").tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn png(&self, name: &str, pixels: &RgbaImage) -> PathBuf {
        self.write(name, encode(pixels, ImageFormat::Png))
    }

    fn load(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Sheet, AssetError> {
        load(&self.write(name, bytes))
    }

    fn refusal(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        self.load(name, bytes).map(|sheet| sheet.frames.len()).unwrap_err().to_string()
    }

    /// Loads many damaged copies of a file. Those that load must be sound.
    fn survive_damage(&self, name: &str, bytes: &[u8]) {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let bytes = damage(bytes, &mut random);
            let result = Sheet::load(&source(&self.write(name, &bytes)), &Loading::new(64));
            assert_no_panic(&result, &bytes);
            let Ok(sheet) = result else { continue };
            assert!(sheet.frame_for(&Sprite::default(), 0.0).is_ok());
            for frame in &sheet.frames {
                assert!(frame.rect.fits_in(frame.picture.size()) && frame.rect.size.min_element() > 0);
                assert!(frame.milliseconds > 0);
            }
        }
    }
}

fn source(path: &Path) -> SheetSource {
    SheetSource::plain(AssetPath::new(path))
}

fn load(path: &Path) -> Result<Sheet, AssetError> {
    Sheet::load(&source(path), &Loading::default())
}

fn pixels(frame: &Frame) -> RgbaImage {
    let (corner, size) = (frame.rect.corner, frame.rect.size);
    frame.picture.pixels().view(corner.x, corner.y, size.x, size.y).to_image()
}

fn all_pixels(sheet: &Sheet) -> Vec<RgbaImage> {
    sheet.frames.iter().map(pixels).collect()
}

fn durations(sheet: &Sheet) -> Vec<u32> {
    sheet.frames.iter().map(|frame| frame.milliseconds).collect()
}

fn clips(sheet: &Sheet) -> Vec<(&str, Vec<usize>)> {
    sheet.clips.iter().map(|clip| (clip.name.as_str(), clip.frames.clone())).collect()
}

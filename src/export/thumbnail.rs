use std::path::PathBuf;

use glam::{UVec2, Vec3};
use image::RgbaImage;

use crate::assets::picture::shrink;
use crate::assets::{AssetError, Assets, Loading, Model, Sheet, SheetSource, has_extension};
use crate::edit::Document;
use crate::render::{Gpu, Renderer};
use crate::scene::{AssetPath, Camera, Color, Content, Mesh, Node, Perspective, Place, Play, Transform};
use crate::world::World;

/// A small picture of a file, and what loading it showed. The file's full-size contents are not kept.
pub struct Thumbnail {
    /// Premultiplied.
    pub pixels: RgbaImage,
    /// Its size, such as "64 × 64, 8 frames".
    pub summary: String,
    /// What it takes once loaded.
    pub memory_bytes: u64,
    /// How a new sprite would play it.
    pub play: Option<Play>,
    /// All that it was read from.
    pub files: Vec<PathBuf>,
}

impl Thumbnail {
    pub const SIDE: u32 = 128;

    pub fn of(path: &AssetPath, gpu: &Gpu) -> Result<Self, AssetError> {
        if has_extension(path.as_path(), &Model::EXTENSIONS) {
            Self::of_model(path, gpu)
        } else {
            Self::of_sheet(path, gpu)
        }
    }

    fn of_sheet(path: &AssetPath, gpu: &Gpu) -> Result<Self, AssetError> {
        let loading = Loading::new(gpu.max_texture_side());
        let sheet = Sheet::load(&SheetSource::plain(path.clone()), &loading)?;
        // The first frame of an effect is often next to empty.
        let (count, frame) = (sheet.frames.len(), &sheet.frames[(sheet.frames.len() - 1) / 2]);
        let UVec2 { x, y } = frame.rect.size;
        let summary = match count {
            1 => format!("{x} × {y}"),
            _ if sheet.has_equal_frames() => format!("{x} × {y}, {count} frames"),
            _ => format!("{count} frames"),
        };
        let (pixels, play) = (shrink(&frame.picture, frame.rect, Self::SIDE), sheet.suggested_play());
        Ok(Self { pixels, summary, memory_bytes: sheet.memory_bytes(), play, files: loading.files() })
    }

    fn of_model(path: &AssetPath, gpu: &Gpu) -> Result<Self, AssetError> {
        let mut assets = Assets::new(gpu.max_texture_side());
        assets.model(path.clone());
        assets.wait();
        let model = assets.model(path.clone()).unwrap_or(Err(AssetError::Cancelled))?;

        // Scaled into a sphere of radius one, which the camera just holds.
        let [least, most] = model.bounds;
        let scale = 2.0 / least.distance(most).max(1e-20);
        let transform = Transform { scale: Vec3::splat(scale), ..Transform::at(-least.midpoint(most) * scale) };
        let node = Node { transform, ..Node::new("", Content::Mesh(Mesh { file: path.clone(), ..Mesh::default() })) };
        let camera = Perspective { eye: Vec3::new(2.0, 1.5, -2.9), fov_y: 30.0, ..Perspective::default() };
        let mut document = Document::default();
        let mut edit = document.transaction();
        edit.update_settings(|settings| {
            (settings.canvas, settings.background) = (UVec2::splat(Self::SIDE), Color::CLEAR);
            settings.camera = Camera::Perspective(camera);
        })
        .and_then(|()| edit.insert(node, Place::default()))
        .map_err(AssetError::damaged)?;
        let world = World::settled(document.scene(), &mut assets, 0.0);
        let pixels = Renderer::new(gpu).raw_picture(&world, UVec2::splat(Self::SIDE)).map_err(AssetError::damaged)?;

        let pictures = model.parts.iter().filter_map(|part| part.material.picture.as_ref());
        let pictures: foldhash::HashMap<_, _> = pictures.map(|it| (it.id(), it.pixels().len())).collect();
        let bytes =
            size_of_val(&model.vertices[..]) + size_of_val(&model.indices[..]) + pictures.values().sum::<usize>();
        let summary = format!("{} triangles", model.indices.len() / 3);
        Ok(Self { pixels, summary, memory_bytes: bytes as u64, play: None, files: assets.files().cloned().collect() })
    }
}

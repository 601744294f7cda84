//! From a node's content to its draws.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};

use super::{Draw, Geometry, Problem, Texture};
use crate::assets::model::Coverage;
use crate::assets::{Assets, Loaded, Mipmaps, Model, Shape, SheetSource, TexelRect, placeholder};
use crate::scene::{
    AlphaMode, AssetPath, Blend, BlendSpace, Color, Content, Cull, DepthWrite, Node, NodeKey, Preset, Sprite, Surface,
};

/// Builds the draws of one node.
pub(super) struct Pieces<'a> {
    pub key: NodeKey,
    pub node: &'a Node,
    pub opacity: f32,
    pub space: BlendSpace,
    pub seconds: f64,
    pub assets: &'a mut Assets,
    pub draws: &'a mut Vec<Draw>,
    pub problems: Vec<Problem>,
}

impl Pieces<'_> {
    pub(super) fn build(mut self) -> Vec<Problem> {
        match &self.node.content {
            Content::Group => {}
            Content::RenderTarget => self.draws.push(Draw {
                premultiplied: true,
                depth_test: false,
                depth_write: false,
                ..self.flat(Geometry::Target)
            }),
            Content::Sprite(sprite) => self.sprite(sprite),
            Content::Rect(rect) => {
                let corners = [rect.size * -0.5, rect.size * 0.5];
                self.draws.push(self.flat(Geometry::Quad { corners, texels: [Vec2::ZERO; 2] }));
            }
            Content::Circle(circle) => {
                let model = self.assets.shape(Shape::Circle { segments: circle.segments, filled: circle.filled });
                let scale = Vec3::splat(circle.radius);
                self.draws.push(self.flat(Geometry::Part { model, part: 0, scale, lines: !circle.filled }));
            }
            Content::Cube(cube) => {
                let model = self.assets.shape(Shape::Cube { corner_colors: cube.corner_colors });
                self.solid(&model, cube.size.abs(), &cube.surface);
            }
            Content::Sphere(sphere) => {
                let model = self.assets.shape(Shape::Sphere { segments: sphere.segments });
                self.solid(&model, Vec3::splat(sphere.radius.abs()), &sphere.surface);
            }
            Content::Mesh(mesh) => match self.load(&mesh.file, |assets| assets.model(mesh.file.clone())) {
                Some(Some(model)) => {
                    let in_file = |text: &String| format!("{}: {text}", mesh.file.file_name());
                    self.problems.extend(model.faults.iter().map(in_file).map(Problem::Flawed));
                    self.problems.extend(model.oversights.iter().map(in_file).map(Problem::Oversight));
                    self.solid(&model, Vec3::ONE, &mesh.surface);
                }
                Some(None) => {
                    let model = self.assets.shape(Shape::Cube { corner_colors: false });
                    self.stand_in(Geometry::Part { model, part: 0, scale: Vec3::ONE, lines: false }, true);
                }
                None => {}
            },
        }
        self.problems
    }

    /// An unlit, two-sided draw with the node's own look.
    fn flat(&self, geometry: Geometry) -> Draw {
        Draw {
            node: self.key,
            geometry,
            texture: None,
            tint: self.node.tint,
            material: Color::WHITE,
            opacity: self.opacity,
            blend: self.node.blend,
            premultiplied: false,
            coverage: Coverage::Translucent,
            lit: false,
            cull: Cull::None,
            depth_test: true,
            depth_write: self.node.depth_write == DepthWrite::On,
        }
    }

    /// None while it loads, and `Some(None)` with a problem noted if it failed.
    fn load<T>(&mut self, path: &AssetPath, get: impl FnOnce(&mut Assets) -> Loaded<T>) -> Option<Option<Arc<T>>> {
        if path.is_empty() {
            self.problems.push(Problem::Unusable("no file is chosen".into()));
            return Some(None);
        }
        let outcome = get(self.assets)?;
        Some(outcome.map_err(|error| self.problems.push(Problem::File { path: path.clone(), error })).ok())
    }

    /// The placeholder ignores the node's look, which might hide it.
    fn stand_in(&mut self, geometry: Geometry, depth_write: bool) {
        let texture = Some(Texture::plain(placeholder(), placeholder().whole()));
        let (tint, opacity, blend) = (Color::WHITE, 1.0, Blend::default());
        self.draws.push(Draw { texture, tint, opacity, blend, depth_write, ..self.flat(geometry) });
    }

    fn sprite(&mut self, sprite: &Sprite) {
        let Some(sheet) = self.load(&sprite.image, |assets| assets.sheet(SheetSource::of(sprite))) else { return };
        let frame = sheet.and_then(|sheet| {
            let note = |cause| self.problems.push(Problem::Unusable(format!("{}: {cause}", sprite.image.file_name())));
            sheet.frame_for(sprite, self.seconds).map_err(note).ok()
        });
        let Some(frame) = frame else {
            let plain = Sprite { size: sprite.size, anchor: sprite.anchor, ..Sprite::default() };
            return sprite_quads(&plain, placeholder().size(), None, |quad| self.stand_in(quad, false));
        };
        let mut texture = Texture {
            filter: sprite.filter,
            address: [sprite.address; 2],
            premultiply_texels: sprite.alpha == AlphaMode::PremultiplyOnLoad,
            ..Texture::plain(frame.picture, frame.rect)
        };
        if sprite.mipmaps {
            let mipmaps = Mipmaps { rect: frame.rect, space: self.space, weigh_by_alpha: texture.premultiply_texels };
            match self.assets.mipmaps(&sprite.image, &texture.picture, mipmaps) {
                Some(Ok(picture)) => {
                    let rect = TexelRect { corner: UVec2::ZERO, ..frame.rect };
                    texture = Texture { picture, rect, mipmaps: true, ..texture };
                }
                Some(Err(error)) => self.problems.push(Problem::Flawed(format!("with its mipmaps, {error}"))),
                // It shows without them until they are built.
                None => {}
            }
        }
        let premultiplied = sprite.alpha.is_premultiplied();
        sprite_quads(sprite, frame.rect.size, frame.pivot, |quad| {
            self.draws.push(Draw { texture: Some(texture.clone()), premultiplied, ..self.flat(quad) });
        });
    }

    fn solid(&mut self, model: &Arc<Model>, scale: Vec3, surface: &Surface) {
        let chosen = (!surface.image.is_empty()).then(|| {
            match self.load(&surface.image, |assets| assets.sheet(SheetSource::plain(surface.image.clone())))? {
                Some(sheet) => sheet.frames.first().map(|frame| (frame.picture.clone(), frame.rect)),
                None => Some((placeholder(), placeholder().whole())),
            }
        });
        let chosen = chosen.flatten();
        for (part, material) in (0..).zip(model.parts.iter().map(|part| &part.material)) {
            let own = || material.picture.as_ref().map(|picture| (picture.clone(), picture.whole()));
            let texture = chosen.clone().or_else(own).map(|(picture, rect)| Texture {
                filter: surface.filter.unwrap_or(material.filter),
                address: material.address,
                ..Texture::plain(picture, rect)
            });
            let see_through = chosen.as_ref().is_some_and(|(picture, _)| !picture.is_opaque());
            let coverage = if see_through { Coverage::Translucent } else { material.coverage };
            let nothing_translucent =
                coverage != Coverage::Translucent && self.node.tint.is_opaque() && self.opacity == 1.0;
            let is_solid = match self.node.blend.preset() {
                Some(Preset::Opaque) => true,
                preset => preset == Some(Preset::Normal) && nothing_translucent,
            };
            let flat = self.flat(Geometry::Part { model: model.clone(), part, scale, lines: surface.wireframe });
            let draw = Draw {
                texture,
                material: material.color,
                coverage,
                lit: surface.lit && !material.unlit,
                depth_test: surface.depth_test,
                depth_write: flat.depth_write || (self.node.depth_write == DepthWrite::Auto && is_solid),
                ..flat
            };
            let cull = match surface.cull {
                _ if surface.wireframe => Cull::None,
                Cull::Auto if material.two_sided => Cull::None,
                Cull::Auto => Cull::Back,
                chosen => chosen,
            };
            // With no depth to sort them, the far side must be blended before the near side.
            if cull == Cull::None && !draw.depth_write && !surface.wireframe {
                self.draws.extend([Cull::Front, Cull::Back].map(|cull| Draw { cull, ..draw.clone() }));
            } else {
                self.draws.push(Draw { cull, ..draw });
            }
        }
    }
}

/// A sprite's quad, or its nine.
pub fn sprite_quads(sprite: &Sprite, frame_size: UVec2, frame_pivot: Option<Vec2>, mut emit: impl FnMut(Geometry)) {
    let texels = frame_size.as_vec2();
    let tiles = if sprite.nine_slice.is_some() { Vec2::ONE } else { sprite.tiles };
    let size = sprite.size.unwrap_or(texels * tiles.abs());
    let anchor = frame_pivot.filter(|_| sprite.frame_pivots).unwrap_or(sprite.anchor);
    // A flip mirrors about the anchor, so that a character turns round on the spot.
    let flip = Vec2::select([sprite.flip_x, sprite.flip_y].into(), Vec2::NEG_ONE, Vec2::ONE);
    let mut quad = |corners: [Vec2; 2], texels: [Vec2; 2]| {
        emit(Geometry::Quad { corners: corners.map(|corner| (corner - anchor * size) * flip), texels });
    };
    let Some([left, top, right, bottom]) = sprite.nine_slice.map(|borders| borders.map(f32::from)) else {
        return quad([Vec2::ZERO, size], [Vec2::new(0.0, texels.y * tiles.y), Vec2::new(texels.x * tiles.x, 0.0)]);
    };
    // Borders that do not fit shrink in proportion.
    let stops = |low: f32, high: f32, length: f32| {
        let fit = (length.abs() / (low + high).max(1.0)).min(1.0) * length.signum();
        [0.0, low * fit, length - high * fit, length]
    };
    let (xs, ys) = (stops(left, right, size.x), stops(bottom, top, size.y));
    let (us, vs) = (stops(left, right, texels.x), stops(bottom, top, texels.y).map(|up| texels.y - up));
    for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
        if xs[column] != xs[column + 1] && ys[row] != ys[row + 1] {
            let ends =
                |across: [f32; 4], up: [f32; 4]| [0, 1].map(|end| Vec2::new(across[column + end], up[row + end]));
            quad(ends(xs, ys), ends(us, vs));
        }
    }
}

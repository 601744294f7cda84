use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::record::{record, require};
use super::{AssetPath, Checked, Cube, Invalid, Mesh, Sphere, Sprite, Surface};

/// What a node draws.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// Nothing: the node only carries its children.
    #[default]
    Group,
    /// Its children, drawn into a target of their own and blended as one picture.
    RenderTarget,
    Sprite(Sprite),
    Rect(Rect),
    Circle(Circle),
    Cube(Cube),
    Sphere(Sphere),
    Mesh(Mesh),
}

record! {
    /// A rectangle centred on the node's origin, white unless tinted.
    pub Rect {
        size: Vec2 = Vec2::splat(100.0),
    }
}

record! {
    /// A regular polygon centred on the node's origin, white unless tinted.
    pub Circle where rules {
        radius: f32 = 50.0,
        segments: u32 = 64,
        /// Otherwise it is an outline of lines one pixel wide.
        filled: bool = true,
    }
}

impl Circle {
    pub const SEGMENTS: std::ops::RangeInclusive<u32> = 3..=4096;

    fn rules(&self) -> Result<(), Invalid> {
        require(Self::SEGMENTS.contains(&self.segments), "segments", "must be from 3 to 4096")
    }
}

impl Content {
    /// What this kind of content is called in the editor.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Group => "Group",
            Self::RenderTarget => "Render target",
            Self::Sprite(_) => "Sprite",
            Self::Rect(_) => "Rectangle",
            Self::Circle(_) => "Circle",
            Self::Cube(_) => "Cube",
            Self::Sphere(_) => "Sphere",
            Self::Mesh(_) => "Mesh",
        }
    }

    pub fn sprite(&self) -> Option<&Sprite> {
        if let Self::Sprite(sprite) = self { Some(sprite) } else { None }
    }

    pub fn sprite_mut(&mut self) -> Option<&mut Sprite> {
        if let Self::Sprite(sprite) = self { Some(sprite) } else { None }
    }

    /// The surface of a cube, sphere or mesh.
    pub fn surface(&self) -> Option<&Surface> {
        match self {
            Self::Cube(Cube { surface, .. }) | Self::Sphere(Sphere { surface, .. }) => Some(surface),
            Self::Mesh(mesh) => Some(&mesh.surface),
            _ => None,
        }
    }

    pub fn surface_mut(&mut self) -> Option<&mut Surface> {
        match self {
            Self::Cube(Cube { surface, .. }) | Self::Sphere(Sphere { surface, .. }) => Some(surface),
            Self::Mesh(mesh) => Some(&mut mesh.surface),
            _ => None,
        }
    }

    /// The files that this content names.
    pub fn paths(&self) -> impl Iterator<Item = &AssetPath> {
        let paths = match self {
            Self::Sprite(sprite) => [Some(&sprite.image), None],
            Self::Mesh(mesh) => [Some(&mesh.file), Some(&mesh.surface.image)],
            other => [other.surface().map(|surface| &surface.image), None],
        };
        paths.into_iter().flatten().filter(|path| !path.is_empty())
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut AssetPath> {
        let paths = match self {
            Self::Sprite(sprite) => [Some(&mut sprite.image), None],
            Self::Mesh(mesh) => [Some(&mut mesh.file), Some(&mut mesh.surface.image)],
            other => [other.surface_mut().map(|surface| &mut surface.image), None],
        };
        paths.into_iter().flatten().filter(|path| !path.is_empty())
    }
}

impl Checked for Content {
    fn check(&mut self, field: &'static str) -> Result<(), Invalid> {
        // In a scene file the `\t` of a path is a backslash and a letter, so a real tab could not be saved.
        let is_plain =
            |path: &AssetPath| !path.as_path().as_os_str().as_encoded_bytes().iter().any(u8::is_ascii_control);
        require(self.paths().all(is_plain), field, "names a file with a tab or a line break in its path")?;
        match self {
            Self::Group | Self::RenderTarget => Ok(()),
            Self::Sprite(sprite) => sprite.check(field),
            Self::Rect(rect) => rect.check(field),
            Self::Circle(circle) => circle.check(field),
            Self::Cube(cube) => cube.check(field),
            Self::Sphere(sphere) => sphere.check(field),
            Self::Mesh(mesh) => mesh.check(field),
        }
    }
}

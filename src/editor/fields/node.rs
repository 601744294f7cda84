//! A node's fields, in the inspector's order. Its name, parent and blend have panels of their own.

use super::Section::{Content as Shape, Look, Motion, Notes, Sheet, Transform};
use super::Unit::{Angle, Fraction, Ratio, Whole};
use super::{Field, Role, Subject};
use crate::scene::{Circle, Content, Grid, Mesh, Node, Sphere, Sprite};

impl Subject for Node {
    fn blanks(&self) -> [Self; 2] {
        let content = match &self.content {
            Content::Sprite(sprite) => Content::Sprite(Sprite::new(sprite.image.clone())),
            Content::Mesh(mesh) => Content::Mesh(Mesh { file: mesh.file.clone(), ..Mesh::default() }),
            Content::Rect(_) => Content::Rect(<_>::default()),
            Content::Circle(_) => Content::Circle(<_>::default()),
            Content::Cube(_) => Content::Cube(<_>::default()),
            Content::Sphere(_) => Content::Sphere(<_>::default()),
            Content::Group | Content::RenderTarget => self.content.clone(),
        };
        let full = Sprite { grid: Some(Box::default()), play: Some(Box::default()), ..Sprite::default() };
        [Self::new("", content), Self::new("", Content::Sprite(full))]
    }
}

impl Node {
    /// A bit for each component of each field outside its content, set where it differs from `other`.
    pub(super) fn unlike_parts(&self, other: &Self) -> u32 {
        let vectors = |node: &Self| {
            let crate::scene::Transform { position, rotation, scale, pivot, orbit, shear } = node.transform;
            [position, rotation, scale, pivot, orbit, shear, node.spin_rate, node.orbit_rate]
        };
        let wholes = [
            self.tint != other.tint,
            self.opacity != other.opacity,
            self.layer != other.layer,
            self.depth_write != other.depth_write,
            self.note != other.note,
        ];
        let pairs = vectors(self).into_iter().zip(vectors(other));
        let bits = pairs.fold(0, |bits, (own, other)| bits << 3 | own.cmpne(other).bitmask());
        wholes.into_iter().fold(bits, |bits, differs| bits << 1 | u32::from(differs))
    }
}

/// The slot of a field that one kind of content has.
macro_rules! of {
    ($kind:ident . $field:ident) => {
        |node| if let Content::$kind(content) = &mut node.content { Some(&mut content.$field) } else { None }
    };
    ($kind:ident . $part:ident ? . $field:ident) => {
        |node| {
            if let Content::$kind(content) = &mut node.content {
                Some(&mut content.$part.as_mut()?.$field)
            } else {
                None
            }
        }
    };
}

/// A group draws nothing, so it has no look of its own.
fn drawn(node: &mut Node) -> Option<&mut Node> {
    (!matches!(node.content, Content::Group)).then_some(node)
}

const SIZE: [&str; 4] = ["W", "H", "D", ""];
const MAX_CELLS: f32 = Grid::MAX_CELLS_PER_SIDE as f32;
const MAX_TEXELS: f32 = u16::MAX as f32;

type F = Field<Node>;

#[rustfmt::skip]
pub static NODE_FIELDS: &[F] = &[
    F::new(Transform, "Position", "Where it is, measured from its parent. X is right, Y is up, Z is into the screen.",
        |node| Some(&mut node.transform.position)),
    F::new(Transform, "Rotation", "Spins it in place about its pivot: roll (Z) first, then pitch (X), then yaw (Y).",
        |node| Some(&mut node.transform.rotation)).unit(Angle).role(Role::Rotation),
    F::new(Transform, "Scale", "Stretches it about its pivot. A negative number mirrors it.",
        |node| Some(&mut node.transform.scale)).unit(Ratio).role(Role::Scale),
    F::new(Transform, "Pivot", "The point that it turns and scales about, measured from its own origin.",
        |node| Some(&mut node.transform.pivot)),
    F::new(Transform, "Orbit", "Swings it round its parent's origin, like a moon round a planet.",
        |node| Some(&mut node.transform.orbit)).unit(Angle),
    F::new(Transform, "Shear", "Slants it. It appears when that is the only way to keep its shape under a new parent.",
        |node| Some(&mut node.transform.shear)).unit(Ratio).role(Role::Rare).components(["XY", "XZ", "YZ", ""]),

    F::new(Shape, "Content", "What it draws.", |node| Some(&mut node.content)),
    F::new(Shape, "Picture", "A picture, an animated GIF, an Aseprite file or a JSON atlas.",
        of!(Sprite.image)).role(Role::PictureFile),
    F::new(Shape, "Size", "Tick it to stretch the picture to a size of your own.",
        of!(Sprite.size)).components(SIZE).start(|frame| [frame.x, frame.y, 0.0, 0.0]).unset("the picture's own"),
    F::new(Shape, "Anchor", "The point of the picture that sits at its position: (0, 0) is bottom left, (0.5, 0) the feet.",
        of!(Sprite.anchor)).unit(Ratio),
    F::new(Shape, "Filter", "How the picture looks when it is scaled or turned.", of!(Sprite.filter)),
    F::new(Shape, "Addressing", "What lies past the picture's edge. It shows with tiles, and at smooth edges.", of!(Sprite.address)),
    F::new(Shape, "Alpha", "How the picture's colour relates to its transparency. The wrong choice gives a halo.", of!(Sprite.alpha)),
    F::new(Shape, "Mipmaps", "Uses smaller copies when it is drawn small, so that it does not sparkle.", of!(Sprite.mipmaps)),
    F::new(Shape, "Face camera", "Always turns the picture towards the viewer, as for sparks in 3D.", of!(Sprite.face_camera)),
    F::new(Shape, "Size", "Its width and height.", of!(Rect.size)).components(SIZE),
    F::new(Shape, "Radius", "From its centre to its edge.", of!(Circle.radius)),
    F::new(Shape, "Segments", "How many straight sides make the circle.",
        of!(Circle.segments)).unit(Whole).range(*Circle::SEGMENTS.start() as f32, *Circle::SEGMENTS.end() as f32),
    F::new(Shape, "Filled", "Untick it for an outline one pixel wide.", of!(Circle.filled)),
    F::new(Shape, "Size", "Its width, height and depth.", of!(Cube.size)).components(SIZE),
    F::new(Shape, "Corner colours", "Gives each corner its own colour: red grows with X, green with Y, blue with Z.",
        of!(Cube.corner_colors)),
    F::new(Shape, "Radius", "From its centre to its surface.", of!(Sphere.radius)),
    F::new(Shape, "Segments", "How many sides go round its equator.",
        of!(Sphere.segments)).unit(Whole).range(*Sphere::SEGMENTS.start() as f32, *Sphere::SEGMENTS.end() as f32),
    F::new(Shape, "Model", "A DirectX .x, glTF, GLB or OBJ file.", of!(Mesh.file)).role(Role::ModelFile),
    F::new(Shape, "Picture", "A picture to wrap round it, in place of its own.",
        |node| Some(&mut node.content.surface_mut()?.image)).role(Role::PictureFile),
    F::new(Shape, "Filter", "How its picture looks from close up.", |node| Some(&mut node.content.surface_mut()?.filter)),
    F::new(Shape, "Lit", "Untick it to ignore the scene's light.", |node| Some(&mut node.content.surface_mut()?.lit)),
    F::new(Shape, "Cull", "Which side of each triangle is left out.", |node| Some(&mut node.content.surface_mut()?.cull)),
    F::new(Shape, "Wireframe", "Draws only the edges of its triangles.", |node| Some(&mut node.content.surface_mut()?.wireframe)),

    F::new(Sheet, "Frame", "Which frame of the sheet shows while it is not playing.", of!(Sprite.frame)).role(Role::FrameName),
    F::new(Sheet, "Grid", "Cuts the picture into equal frames.", of!(Sprite.grid)),
    F::new(Sheet, "Columns", "Frames across.", of!(Sprite.grid?.columns)).unit(Whole).range(1.0, MAX_CELLS),
    F::new(Sheet, "Rows", "Frames down.", of!(Sprite.grid?.rows)).unit(Whole).range(1.0, MAX_CELLS),
    F::new(Sheet, "Count", "Tick it if the last cells are empty.",
        of!(Sprite.grid?.count)).unit(Whole).range(1.0, MAX_CELLS * MAX_CELLS).unset("every cell"),
    F::new(Sheet, "Margin", "Pixels round the whole grid.", of!(Sprite.grid?.margin)).unit(Whole).range(0.0, MAX_TEXELS),
    F::new(Sheet, "Spacing", "Pixels between frames.", of!(Sprite.grid?.spacing)).unit(Whole).range(0.0, MAX_TEXELS),
    F::new(Sheet, "Sequence", "Takes the numbered files beside the picture as its frames.", of!(Sprite.sequence)),
    F::new(Sheet, "Play", "Runs through the frames as the preview plays.", of!(Sprite.play)),
    F::new(Sheet, "Clip", "Which of the sheet's tags to play.", of!(Sprite.play?.clip)).role(Role::ClipName),
    F::new(Sheet, "Frame rate", "Tick it to set the frames a second, in place of the sheet's own timing.",
        of!(Sprite.play?.fps)).unit(Whole).range(0.001, 1000.0).start(|_| [12.0; 4]).unset("the sheet's own"),
    F::new(Sheet, "Speed", "2 is twice as fast; below 0 plays backwards.", of!(Sprite.play?.speed)).unit(Ratio),
    F::new(Sheet, "Repeat", "What happens at the last frame.", of!(Sprite.play?.repeat)),
    F::new(Sheet, "Start offset", "Seconds into the clip at time zero, so that copies do not move in step.",
        of!(Sprite.play?.offset)).unit(Ratio),
    F::new(Sheet, "Frame pivots", "Uses the atlas's pivot for each frame in place of the anchor.", of!(Sprite.frame_pivots)),
    F::new(Sheet, "Flip X", "Mirrors the picture left to right about its anchor. Children stay as they are.", of!(Sprite.flip_x)),
    F::new(Sheet, "Flip Y", "Mirrors the picture top to bottom about its anchor. Children stay as they are.", of!(Sprite.flip_y)),
    F::new(Sheet, "Region", "Shows only part of the frame, in pixels from its top left.",
        of!(Sprite.region)).unit(Whole).range(0.0, MAX_TEXELS).components(["X", "Y", "W", "H"])
        .start(|frame| [0.0, 0.0, frame.x, frame.y]).unset("the whole frame"),
    F::new(Sheet, "Tiles", "How many times the picture fits across and up. Set Addressing to Wrap or Mirror.",
        of!(Sprite.tiles)).unit(Ratio),
    F::new(Sheet, "Nine-slice", "Borders that keep their size while the middle stretches to Size: left, top, right, bottom.",
        of!(Sprite.nine_slice)).unit(Whole).range(0.0, MAX_TEXELS).components(["L", "T", "R", "B"])
        .start(|frame| [frame.x, frame.y, frame.x, frame.y].map(|side| (side / 3.0).floor())),

    F::new(Look, "Tint", "Multiplies its colour. Its children keep their own.", |node| Some(&mut drawn(node)?.tint)),
    F::new(Look, "Opacity", "Fades it and its children.", |node| Some(&mut node.opacity)).unit(Fraction).range(0.0, 1.0),
    F::new(Look, "Layer", "Higher layers are drawn on top, whatever their depth. It adds to the parent's.",
        |node| Some(&mut node.layer)).unit(Whole).range(-1e6, 1e6),
    F::new(Look, "Depth test", "Untick it to show through whatever is in front.",
        |node| Some(&mut node.content.surface_mut()?.depth_test)),
    F::new(Look, "Depth write", "Whether it hides what is behind it and drawn later.", |node| Some(&mut drawn(node)?.depth_write)),

    F::new(Motion, "Spin rate", "How far it turns in place each second while the preview plays.",
        |node| Some(&mut node.spin_rate)).unit(Angle),
    F::new(Motion, "Orbit rate", "How far it swings round its parent each second while the preview plays.",
        |node| Some(&mut node.orbit_rate)).unit(Angle),

    F::new(Notes, "Note", "For whoever works on this next. It is saved with the scene.", |node| Some(&mut node.note)).role(Role::LongText),
];

use glam::Vec2;
use smol_str::SmolStr;

use super::record::{choice, record, require};
use super::{AssetPath, Invalid};

choice! {
    /// How a picture is read between its texels.
    Filter {
        /// The nearest texel: crisp, for pixel art.
        Point,
        /// A mix of the four nearest texels: smooth when scaled or turned.
        Linear,
    }
}

choice! {
    /// What lies past a picture's edge.
    Address {
        /// The edge texels go on for ever.
        Clamp,
        /// The picture repeats.
        Wrap,
        /// The picture repeats, flipped every other time.
        Mirror,
    }
}

choice! {
    /// How a picture's colour relates to its alpha.
    AlphaMode {
        /// Drawn as stored, with colour independent of alpha. Paint programs save this.
        Straight,
        /// The file's colour is already multiplied by its alpha.
        Premultiplied,
        /// Multiplies colour by alpha on load, which rules out filtering halos.
        PremultiplyOnLoad,
        /// Spreads edge colours under the transparent texels on load, which removes filtering halos.
        BleedOnLoad,
    }
}

impl AlphaMode {
    /// Whether the texels that reach the shader are premultiplied.
    pub fn is_premultiplied(self) -> bool {
        matches!(self, Self::Premultiplied | Self::PremultiplyOnLoad)
    }
}

choice! {
    /// What a clip does at its end.
    Repeat {
        /// Starts again.
        Loop,
        /// Stays on the last frame.
        Once,
        /// Runs back and forth.
        PingPong,
    }
}

record! {
    /// Cuts one picture into equal frames, numbered row by row from the top left.
    pub Grid where rules {
        columns: u32 = 1,
        rows: u32 = 1,
        /// How many cells hold a frame; all of them if left out.
        count: Option<u32> = None,
        /// Pixels round the whole grid.
        margin: u32 = 0,
        /// Pixels between cells.
        spacing: u32 = 0,
    }
}

impl Grid {
    pub const MAX_CELLS_PER_SIDE: u32 = 1024;

    fn rules(&self) -> Result<(), Invalid> {
        for (field, cells) in [("columns", self.columns), ("rows", self.rows)] {
            let limit = Self::MAX_CELLS_PER_SIDE;
            require((1..=limit).contains(&cells), field, format_args!("must be from 1 to {limit}"))?;
        }
        require(self.count != Some(0), "count", "must be at least 1")
    }
}

record! {
    /// Makes a sprite run through its frames.
    pub Play where rules {
        /// A tag of the sheet; every frame if left out.
        clip: Option<SmolStr> = None,
        /// Frames a second, in place of the sheet's own durations.
        fps: Option<f32> = None,
        speed: f32 = 1.0,
        repeat: Repeat = Repeat::Loop,
        /// Seconds into the clip at time zero.
        offset: f32 = 0.0,
    }
}

impl Play {
    fn rules(&self) -> Result<(), Invalid> {
        require(self.fps.is_none_or(|fps| fps > 0.0), "fps", "must be above 0")
    }
}

record! {
    /// A picture on a flat, unlit, two-sided quad.
    pub Sprite where rules {
        /// A picture, an animated GIF, an Aseprite file or a JSON atlas.
        image: AssetPath = AssetPath::default(),
        /// The picture's own size if left out.
        size: Option<Vec2> = None,
        /// The point of the picture that sits at the node's origin; (0, 0) is bottom left.
        anchor: Vec2 = Vec2::splat(0.5),
        /// The atlas's name for the frame, else its number from "0".
        frame: Option<SmolStr> = None,
        filter: Filter = Filter::Point,
        address: Address = Address::Clamp,
        alpha: AlphaMode = AlphaMode::Straight,
        mipmaps: bool = false,
        flip_x: bool = false,
        flip_y: bool = false,
        /// The part of the frame to show: left, top, width and height in texels.
        region: Option<[u16; 4]> = None,
        /// How many times the picture fits across and up.
        tiles: Vec2 = Vec2::ONE,
        /// Borders that keep their size: left, top, right and bottom in texels.
        nine_slice: Option<[u16; 4]> = None,
        face_camera: bool = false,
        grid: Option<Box<Grid>> = None,
        /// `image` is one of a run of numbered files, which are its frames.
        sequence: bool = false,
        /// An atlas frame's own pivot takes the place of `anchor`.
        frame_pivots: bool = false,
        play: Option<Box<Play>> = None,
    }
}

impl Sprite {
    pub fn new(image: AssetPath) -> Self {
        Self { image, ..Self::default() }
    }

    fn rules(&self) -> Result<(), Invalid> {
        require(self.region.is_none_or(|[.., width, height]| width > 0 && height > 0), "region", "must not be empty")
    }
}

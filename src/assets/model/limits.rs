//! How much a model may hold. Each limit is asked before the memory or the time is spent.

use crate::assets::AssetError;

pub struct Limit {
    pub most: usize,
    of: &'static str,
}

pub const TRIANGLES: Limit = Limit { most: 10_000_000, of: "triangles" };
pub const VERTICES: Limit = Limit { most: 20_000_000, of: "vertices" };
pub const OBJECTS: Limit = Limit { most: 1_000_000, of: "nodes, meshes or materials" };
pub const DEPTH: Limit = Limit { most: 1_000, of: "levels of nesting" };
/// Cutting a concave polygon takes more than linear time.
pub const CONCAVE_CORNERS: Limit = Limit { most: 4_096, of: "corners in one concave polygon" };
pub const UNPACKED_MIB: Limit = Limit { most: 512, of: "MiB once decompressed" };
pub const PACKED_BLOCKS: Limit = Limit { most: 32_768, of: "compressed blocks" };
pub const BUFFER_MIB: Limit = Limit { most: 1_024, of: "MiB of buffers" };
pub const JSON_MIB: Limit = Limit { most: 256, of: "MiB of JSON" };
pub const JSON_OBJECTS: Limit = Limit { most: 2_000_000, of: "JSON objects and arrays" };
pub const JSON_VALUES: Limit = Limit { most: 10_000_000, of: "JSON values" };
pub const FILES: Limit = Limit { most: 4_096, of: "textures, buffers or material files" };
pub const TEXTURE_MIB: Limit = Limit { most: 1_024, of: "MiB of decoded textures" };

impl Limit {
    #[inline]
    pub fn allow(&self, count: usize) -> Result<(), AssetError> {
        if count <= self.most { Ok(()) } else { Err(self.refusal()) }
    }

    /// For the limits that are counted in MiB.
    pub fn allow_bytes(&self, bytes: usize) -> Result<(), AssetError> {
        self.allow(bytes.div_ceil(1 << 20))
    }

    #[cold]
    fn refusal(&self) -> AssetError {
        AssetError::TooLarge(format!("the model is over the limit of {} {}", self.most, self.of))
    }
}

/// A running total of geometry.
#[derive(Default)]
pub struct Tally {
    vertices: usize,
    triangles: usize,
}

impl Tally {
    pub fn add(&mut self, vertices: usize, triangles: usize) -> Result<(), AssetError> {
        self.vertices = self.vertices.saturating_add(vertices);
        self.triangles = self.triangles.saturating_add(triangles);
        TRIANGLES.allow(self.triangles)?;
        VERTICES.allow(self.vertices)
    }
}

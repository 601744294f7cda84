//! Pictures, sheets and models: decoding, caching, watching and placeholders.

mod loading;
pub mod model;
pub mod picture;
pub mod sheet;

pub use loading::{AssetError, Loading};
pub use model::Model;
pub use picture::{AssetId, Picture, TexelRect};
pub use sheet::{Sheet, SheetSource};

//! Pictures, sheets and models: decoding, caching, watching and placeholders.

mod cache;
mod loading;
mod mipmaps;
pub mod model;
pub mod picture;
mod placeholder;
mod shape;
pub mod sheet;
mod watcher;

pub use cache::{Assets, Loaded, Waker};
pub use loading::{AssetError, Loading};
pub use mipmaps::Mipmaps;
pub use model::Model;
pub use picture::{AssetId, Picture, TexelRect};
pub use placeholder::placeholder;
pub use shape::Shape;
pub use sheet::{Sheet, SheetSource};
pub use watcher::Watcher;

//! Pictures, sheets and models: decoding, caching, watching and placeholders.

mod cache;
mod chains;
mod collected;
mod listing;
mod loading;
mod mipmaps;
pub mod model;
mod on_demand;
pub mod picture;
mod placeholder;
mod shape;
pub mod sheet;
mod watcher;

pub use cache::{Assets, Loaded, Waker};
pub use collected::collected_copy;
pub use listing::{Folders, Listed, Listing};
pub use loading::{AssetError, Loading};
pub use mipmaps::Mipmaps;
pub use model::Model;
pub use on_demand::OnDemand;
pub use picture::{AssetId, Picture, TexelRect};
pub use placeholder::placeholder;
pub use shape::Shape;
pub use sheet::{Sheet, SheetSource};
pub use watcher::Watcher;

/// Whether the name ends in one of `extensions`, in any case.
pub fn has_extension(path: &std::path::Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Whether its name is that of a picture, a sheet or a model.
pub fn is_asset_file(path: &std::path::Path) -> bool {
    has_extension(path, &Sheet::EXTENSIONS) || has_extension(path, &Model::EXTENSIONS)
}

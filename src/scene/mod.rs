//! Plain data and its maths: what a scene holds, with no files, GPU or window.

mod asset_path;
mod blend;
mod camera;
mod changes;
mod color;
mod comment;
mod content;
mod node;
mod node_set;
mod preset;
mod record;
mod settings;
mod shared;
mod solid;
mod sprite;
mod transform;
mod tree;

pub use asset_path::AssetPath;
pub use blend::{Blend, Equation, Factor, Operation, WriteMask};
pub use camera::{Camera, Orthographic, Perspective, View};
pub use changes::{Changes, Tally};
pub use color::{BlendSpace, Color};
pub use comment::{Comment, Comments};
pub use content::{Circle, Content, Rect};
pub use node::{DepthWrite, Difference, Node, NodeId};
pub use node_set::NodeSet;
pub use preset::Preset;
#[cfg(feature = "render")]
pub(crate) use record::choice;
pub(crate) use record::{Checked, record};
pub use record::{Choice, Invalid};
pub use settings::{Light, Settings};
pub use solid::{Cube, Cull, Mesh, Sphere, Surface};
pub use sprite::{Address, AlphaMode, Filter, Grid, Play, Repeat, Sprite};
pub use transform::{Transform, rotation_matrix, shortest_near};
pub(crate) use tree::with_room_to_spare;
pub use tree::{NodeKey, Place, Scene};

//! The file's own shapes: flat, with parents by id.

use glam::{UVec2, Vec3};
use smol_str::SmolStr;

use crate::scene::{
    Blend, BlendSpace, Camera, Checked, Color, Content, DepthWrite, Light, Node, NodeId, Settings, Transform, record,
};

record! {
    #[serde(rename = "Scene")]
    pub(super) SceneRecord {
        version: Option<u32> = None,
        canvas: UVec2 = Settings::default().canvas,
        background: Color = Settings::default().background,
        blend_space: BlendSpace = Settings::default().blend_space,
        camera: Camera = Camera::default(),
        light: Light = Light::default(),
        nodes: Vec<NodeRecord> = Vec::new(),
    }
}

impl Checked for Vec<NodeRecord> {}

impl SceneRecord {
    pub(super) fn without_nodes(settings: &Settings) -> Self {
        let Settings { canvas, background, blend_space, camera, light, comments: _ } = settings.clone();
        Self { version: Some(super::VERSION), canvas, background, blend_space, camera, light, nodes: Vec::new() }
    }

    pub(super) fn into_settings(self) -> Settings {
        let Self { canvas, background, blend_space, camera, light, .. } = self;
        Settings { canvas, background, blend_space, camera, light, comments: <_>::default() }
    }
}

/// Lists a node's fields once for the record and both conversions; `transform`'s six are spelt out in the file.
macro_rules! node_record {
    (transform { $($part:ident),+ } $($field:ident: $type:ty,)+) => {
        record! {
            #[serde(rename = "Node")]
            pub(super) NodeRecord {
                id: NodeId = NodeId::default(),
                name: SmolStr = SmolStr::default(),
                parent: Option<NodeId> = None,
                $($part: Vec3 = Transform::IDENTITY.$part,)+
                $($field: $type = Node::default().$field,)+
            }
        }

        impl NodeRecord {
            pub(super) fn new(node: &Node, parent: Option<NodeId>) -> Self {
                let Node { id, name, transform: Transform { $($part),+ }, $($field,)+ comments: _ } = node.clone();
                Self { id, name, parent, $($part,)+ $($field,)+ }
            }

            pub(super) fn into_node(self) -> (Node, Option<NodeId>) {
                let Self { id, name, parent, $($part,)+ $($field,)+ } = self;
                (Node { id, name, transform: Transform { $($part),+ }, $($field,)+ comments: <_>::default() }, parent)
            }
        }
    };
}

node_record! {
    transform { position, rotation, scale, pivot, orbit, shear }
    spin_rate: Vec3,
    orbit_rate: Vec3,
    content: Content,
    tint: Color,
    opacity: f32,
    blend: Blend,
    visible: bool,
    locked: bool,
    layer: i32,
    depth_write: DepthWrite,
    note: SmolStr,
}

//! Content with volume. The three kinds share a [`Surface`], whose fields a file lists beside their own.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::record::{choice, record, require};
use super::{AssetPath, Checked, Filter, Invalid};

choice! {
    /// Which triangles are left out. A front face is clockwise on screen.
    Cull {
        /// Hides the inside, unless the model's material is two-sided.
        Auto,
        /// Hides the inside.
        Back,
        /// Hides the outside, as for a sky box.
        Front,
        /// Draws both sides.
        None,
    }
}

/// How a solid's triangles are drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    pub lit: bool,
    pub cull: Cull,
    pub wireframe: bool,
    pub depth_test: bool,
    /// A picture that replaces every material's own.
    pub image: AssetPath,
    /// The material's own filter if left out.
    pub filter: Option<Filter>,
}

impl Default for Surface {
    fn default() -> Self {
        Self { lit: true, cull: Cull::Auto, wireframe: false, depth_test: true, image: <_>::default(), filter: None }
    }
}

// Serde's `flatten` would lose error positions, so each kind has a flat twin that only files see.
macro_rules! solid {
    (
        $(#[$meta:meta])* $name:ident as $flat:ident = $flat_name:literal, $label:literal $(where $rules:ident)? {
            $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(from = $flat_name, into = $flat_name)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)+
            pub surface: Surface,
        }

        record! {
            #[serde(rename = $label)]
            $flat {
                $($field: $type = $default,)+
                lit: bool = Surface::default().lit,
                cull: Cull = Surface::default().cull,
                wireframe: bool = Surface::default().wireframe,
                depth_test: bool = Surface::default().depth_test,
                image: AssetPath = Surface::default().image,
                filter: Option<Filter> = Surface::default().filter,
            }
        }

        impl From<$flat> for $name {
            fn from($flat { $($field,)+ lit, cull, wireframe, depth_test, image, filter }: $flat) -> Self {
                Self { $($field,)+ surface: Surface { lit, cull, wireframe, depth_test, image, filter } }
            }
        }

        impl From<$name> for $flat {
            fn from($name { $($field,)+ surface }: $name) -> Self {
                let Surface { lit, cull, wireframe, depth_test, image, filter } = surface;
                Self { $($field,)+ lit, cull, wireframe, depth_test, image, filter }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                $flat::default().into()
            }
        }

        impl Checked for $name {
            fn check(&mut self, _: &'static str) -> Result<(), Invalid> {
                $(self.$field.check(stringify!($field))?;)+
                $(self.$rules()?;)?
                Ok(())
            }
        }
    };
}

solid! {
    /// A box centred on the node's origin.
    Cube as FlatCube = "FlatCube", "Cube" {
        size: Vec3 = Vec3::ONE,
        /// Red grows with X, green with Y and blue with Z, so that every corner has its own colour.
        corner_colors: bool = false,
    }
}

solid! {
    /// A ball centred on the node's origin.
    Sphere as FlatSphere = "FlatSphere", "Sphere" where rules {
        radius: f32 = 0.5,
        /// Sides round the equator.
        segments: u32 = 48,
    }
}

impl Sphere {
    pub const SEGMENTS: std::ops::RangeInclusive<u32> = 3..=256;

    fn rules(&self) -> Result<(), Invalid> {
        require(Self::SEGMENTS.contains(&self.segments), "segments", "must be from 3 to 256")
    }
}

solid! {
    /// A model from a DirectX `.x`, glTF, GLB or OBJ file.
    Mesh as FlatMesh = "FlatMesh", "Mesh" {
        file: AssetPath = AssetPath::default(),
    }
}

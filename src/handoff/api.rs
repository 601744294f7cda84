use std::str::FromStr;

use super::header::header;
use super::state::Handedness;
use super::{DrawState, direct3d, gl, three, unity, vulkan, wgpu_rust};

/// Something that [`code`] can write for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Api {
    D3d11,
    D3d12,
    D3d9,
    OpenGl,
    WebGl,
    Vulkan,
    Wgpu,
    Unity,
    ThreeJs,
}

impl Api {
    pub const ALL: [Self; 9] = {
        use Api::*;
        [D3d11, D3d12, D3d9, OpenGl, WebGl, Vulkan, Wgpu, Unity, ThreeJs]
    };

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.name_and_title().0
    }

    /// What a menu calls it.
    pub fn title(self) -> &'static str {
        self.name_and_title().1
    }

    fn name_and_title(self) -> (&'static str, &'static str) {
        match self {
            Self::D3d11 => ("d3d11", "Direct3D 11"),
            Self::D3d12 => ("d3d12", "Direct3D 12"),
            Self::D3d9 => ("d3d9", "Direct3D 9"),
            Self::OpenGl => ("opengl", "OpenGL"),
            Self::WebGl => ("webgl", "WebGL 2"),
            Self::Vulkan => ("vulkan", "Vulkan"),
            Self::Wgpu => ("wgpu", "wgpu"),
            Self::Unity => ("unity", "Unity"),
            Self::ThreeJs => ("threejs", "three.js"),
        }
    }

    pub(super) fn handedness(self) -> Handedness {
        match self {
            Self::D3d11 | Self::D3d12 | Self::D3d9 | Self::Unity => Handedness::Left,
            Self::OpenGl | Self::WebGl | Self::Vulkan | Self::Wgpu | Self::ThreeJs => Handedness::Right,
        }
    }
}

impl FromStr for Api {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|api| api.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| format!("{text:?} is not an API; use one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// Source code that makes `api` draw as `state` does, under a comment with one worked pixel and the engines' modes.
pub fn code(state: &DrawState, api: Api) -> String {
    let body = match api {
        Api::D3d11 => direct3d::eleven(state),
        Api::D3d12 => direct3d::twelve(state),
        Api::D3d9 => direct3d::nine(state),
        Api::OpenGl => gl::opengl(state),
        Api::WebGl => gl::webgl(state),
        Api::Vulkan => vulkan::code(state),
        Api::Wgpu => wgpu_rust::code(state),
        Api::Unity => unity::code(state),
        Api::ThreeJs => three::code(state),
    };
    format!("{}\n{body}", header(state, api))
}

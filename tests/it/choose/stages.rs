//! Small scenes that each put a node called "it" in another kind of place, and random blends for it.

use fastrand::Rng;
use multiplane::format::blend_to_text;
use multiplane::scene::{Blend, BlendSpace, Choice, Color, Equation, Factor, Operation, Scene, WriteMask};

use crate::support;

const BACKDROP: &str = r##"
    (id: "back", position: (24, 24, 90), content: Sprite(image: "presets/backdrop.png", size: (48, 48))),
    (id: "wash", position: (12, 30, 80), rotation: (0, 0, 20), content: Rect(size: (20, 60)), tint: "#f0b040", opacity: 0.6),"##;
const IN_FRONT: &str = r##"
    (id: "front", position: (30, 14, -90), content: Rect(size: (40, 12)), tint: "#3070e0", opacity: 0.5),
    (id: "post", position: (33, 30, -95), content: Rect(size: (3, 30)), tint: "#20c060"),"##;

/// The scene's own fields, and its nodes with `BLEND` where that of "it" goes and `FRONT` for whether
/// what is in front of it shows.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub name: &'static str,
    background: &'static str,
    nodes: &'static str,
}

const SPRITE: &str = r##"
    (id: "it", position: (24, 24, 0), rotation: (0, 0, 15), tint: "#ffd0a0", opacity: 0.9, blend: BLEND,
     content: Sprite(image: "presets/orb.png", size: (36, 36), filter: Linear)),"##;

pub const STAGES: [Stage; 7] = [
    Stage { name: "sprite", background: "#203040", nodes: SPRITE },
    Stage { name: "sprite on a see-through canvas", background: "#20304080", nodes: SPRITE },
    Stage {
        name: "premultiplied sprite with mipmaps",
        background: "#203040",
        nodes: r##"(id: "it", position: (24, 24, 0), opacity: 0.8, blend: BLEND,
            content: Sprite(image: "presets/orb.png", size: (30, 30), alpha: PremultiplyOnLoad, mipmaps: true)),"##,
    },
    Stage {
        name: "mesh that overlaps itself and cuts another",
        background: "#203040",
        nodes: r##"
            (id: "ball", position: (12, 34, 0), content: Sphere(radius: 10), tint: "#c04040"),
            (id: "it", position: (24, 24, 0), rotation: (25, 35, 0), scale: (-1, 1, 1), blend: BLEND,
             content: Cube(size: (24, 24, 24), corner_colors: true, cull: None)),"##,
    },
    Stage {
        name: "model whose one draw overlaps itself",
        background: "#203040",
        nodes: r##"(id: "it", position: (24, 8, 0), rotation: (-20, 30, 0), scale: (7, 7, 7), opacity: 0.7, blend: BLEND,
            content: Mesh(file: "models/lighthouse.x")),"##,
    },
    Stage {
        name: "render-target group",
        background: "#203040",
        nodes: r##"
            (id: "it", position: (24, 24, 0), content: RenderTarget, opacity: 0.8, blend: BLEND),
            (id: "orb", parent: "it", content: Sprite(image: "presets/orb.png", size: (30, 30))),
            (id: "ring", parent: "it", position: (6, 0, 0), content: Circle(radius: 12, filled: false), tint: "#80ff80c0"),"##,
    },
    Stage {
        name: "sprite inside nested groups",
        background: "#203040",
        nodes: r##"
            (id: "outer", position: (24, 24, 0), content: RenderTarget, opacity: 0.9),
            (id: "inner", parent: "outer", content: RenderTarget, tint: "#ffe0e0"),
            (id: "plate", parent: "inner", content: Rect(size: (22, 30)), tint: "#60a0c0c0"),
            (id: "it", parent: "inner", blend: BLEND, content: Sprite(image: "presets/orb.png", size: (34, 34))),
            (id: "hole", parent: "outer", position: (-8, 8, 0), content: Circle(radius: 4), blend: Erase, visible: FRONT),"##,
    },
];

impl Stage {
    pub fn scene(self, blend: Blend, space: BlendSpace, with_front: bool) -> Scene {
        let nodes = self.nodes.replace("BLEND", &blend_to_text(blend)).replace("FRONT", &with_front.to_string());
        let background = self.background;
        let (behind, front) =
            (if background.len() > 7 { "" } else { BACKDROP }, if with_front { IN_FRONT } else { "" });
        support::scene(&format!(
            r#"canvas: (48, 48), background: "{background}", blend_space: {space:?}, nodes: [{behind} {nodes} {front}]"#
        ))
    }
}

/// One in eight leaves some channels unwritten.
pub fn random_blend(random: &mut Rng) -> Blend {
    let mut row = || {
        let [src, dst] = [(); 2].map(|()| Factor::ALL[random.usize(..Factor::ALL.len())]);
        // Min and Max have one state each, so they get little of the luck.
        let ops = if random.u8(..8) == 0 { Operation::ALL.len() } else { 3 };
        Equation::new(src, dst, Operation::ALL[random.usize(..ops)])
    };
    let (color, alpha) = (row(), row());
    let write = if random.u8(..8) == 0 { WriteMask([(); 4].map(|()| random.bool())) } else { WriteMask::ALL };
    Blend { color, alpha, constant: Color(random.u32(..).to_le_bytes()), write, premultiply: random.bool() }
        .normalized()
}

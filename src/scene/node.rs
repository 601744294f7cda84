use std::fmt;

use glam::Vec3;
use smol_str::SmolStr;

use super::record::{choice, require};
use super::{Blend, Checked, Color, Comments, Content, Invalid, Transform};

/// A node's lasting name in files and scripts: any unique string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct NodeId(pub SmolStr);

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<&str> for NodeId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

choice! {
    /// Whether a node hides what is drawn behind it later.
    DepthWrite {
        /// On for solid meshes, off for everything else.
        Auto,
        /// Always, even where the picture is transparent.
        On,
        /// Never.
        Off,
    }
}

/// One thing in a scene. Its place in the hierarchy is the [`Scene`](super::Scene)'s business.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub id: NodeId,
    pub name: SmolStr,
    pub transform: Transform,
    /// Degrees a second that the motion preview adds to the rotation.
    pub spin_rate: Vec3,
    /// Degrees a second that the motion preview adds to the orbit.
    pub orbit_rate: Vec3,
    pub content: Content,
    /// Multiplies this node's colour; children are not affected.
    pub tint: Color,
    /// Multiplies the alpha of this node and its children.
    pub opacity: f32,
    pub blend: Blend,
    pub visible: bool,
    /// The viewport's tools leave this node and its children alone.
    pub locked: bool,
    /// Added to the parent's. Low layers are drawn first.
    pub layer: i32,
    pub depth_write: DepthWrite,
    pub note: SmolStr,
    pub comments: Comments,
}

/// How much of what is derived from a node an edit makes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// At most its transform, its note or its comments.
    Placing,
    /// Also its tint, opacity, blend or layer, or whether it is visible or locked.
    Look,
    /// What it is, what it is called, or how it moves.
    Substance,
}

impl Default for Node {
    fn default() -> Self {
        Self {
            id: NodeId::default(),
            name: SmolStr::default(),
            transform: Transform::IDENTITY,
            spin_rate: Vec3::ZERO,
            orbit_rate: Vec3::ZERO,
            content: Content::Group,
            tint: Color::WHITE,
            opacity: 1.0,
            blend: Blend::default(),
            visible: true,
            locked: false,
            layer: 0,
            depth_write: DepthWrite::Auto,
            note: SmolStr::default(),
            comments: Comments::default(),
        }
    }
}

impl Node {
    /// A node with no id yet: it gets one when it is added to a document.
    pub fn new(name: impl Into<SmolStr>, content: Content) -> Self {
        Self { name: name.into(), content, ..Self::default() }
    }

    /// Its name, or its id if it has none.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.id.0 } else { &self.name }
    }

    /// Whether its label holds `search`, which must be in lower case.
    pub fn answers_to(&self, search: &str) -> bool {
        let (label, length) = (self.label(), search.len());
        match label.is_ascii() && length > 0 {
            // Lowering would allocate, which is most of the time that searching a large scene takes.
            true => label.as_bytes().windows(length).any(|part| part.eq_ignore_ascii_case(search.as_bytes())),
            false => label.to_lowercase().contains(search),
        }
    }

    /// The most telling way in which it differs from `other`.
    pub fn difference(&self, other: &Self) -> Difference {
        fn traits(node: &Node) -> (impl PartialEq, impl PartialEq) {
            let Node {
                name,
                spin_rate,
                orbit_rate,
                content,
                depth_write,
                tint,
                opacity,
                blend,
                visible,
                locked,
                layer,
                id: _,
                transform: _,
                note: _,
                comments: _,
            } = node;
            ((name, spin_rate, orbit_rate, content, depth_write), (tint, opacity, blend, visible, locked, layer))
        }
        match (traits(self), traits(other)) {
            (own, other) if own.0 != other.0 => Difference::Substance,
            (own, other) if own.1 != other.1 => Difference::Look,
            _ => Difference::Placing,
        }
    }

    /// Whether the motion preview changes its transform.
    pub fn has_motion(&self) -> bool {
        self.spin_rate != Vec3::ZERO || self.orbit_rate != Vec3::ZERO
    }

    /// Its transform `seconds` into the motion preview.
    pub fn transform_at(&self, seconds: f64) -> Transform {
        if !self.has_motion() {
            return self.transform;
        }
        let turned = |angles: Vec3, rate: Vec3| angles + (rate.as_dvec3() * seconds % 360.0).as_vec3();
        Transform {
            rotation: turned(self.transform.rotation, self.spin_rate),
            orbit: turned(self.transform.orbit, self.orbit_rate),
            ..self.transform
        }
    }
}

impl Checked for Node {
    fn check(&mut self, _: &'static str) -> Result<(), Invalid> {
        let Transform { position, rotation, scale, pivot, orbit, shear } = &mut self.transform;
        position.check("position")?;
        rotation.check("rotation")?;
        scale.check("scale")?;
        pivot.check("pivot")?;
        orbit.check("orbit")?;
        shear.check("shear")?;
        self.spin_rate.check("spin_rate")?;
        self.orbit_rate.check("orbit_rate")?;
        self.content.check("content")?;
        self.blend.check("blend")?;
        self.opacity.check("opacity")?;
        require((0.0..=1.0).contains(&self.opacity), "opacity", "must be from 0 to 1")
    }
}

impl Checked for NodeId {}

//! Writes one shape in each model format. The benchmark shares this file.

use std::fmt::Write;

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

/// Left-handed and clockwise, with V down: what a load of any of its files should give.
#[derive(Clone, Debug)]
pub struct Shape {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
}

/// A token of a `.x` file.
enum Item {
    Open(&'static str),
    Close,
    /// Values, and how many make a line of text.
    Integers(Vec<u32>, usize),
    Floats(Vec<f32>, usize),
}

impl Shape {
    /// Rolling hills of `side` by `side` squares.
    pub fn terrain(side: u32) -> Self {
        let row = side + 1;
        let uvs: Vec<Vec2> =
            (0..row * row).map(|i| Vec2::new((i % row) as f32, (i / row) as f32) / side as f32).collect();
        let corners = (0..side * side).map(|i| i / side * row + i % side);
        Self {
            positions: uvs.iter().map(|uv| Vec3::new(uv.x, uv.x.sin() * uv.y.sin(), uv.y)).collect(),
            normals: (uvs.iter())
                .map(|uv| Vec3::new(-uv.x.cos() * uv.y.sin(), 1.0, -uv.x.sin() * uv.y.cos()).normalize())
                .collect(),
            triangles: corners.flat_map(|i| [[i, i + row, i + 1], [i + 1, i + row, i + row + 1]]).collect(),
            uvs,
        }
    }

    fn x_items(&self) -> Vec<Item> {
        let count = |count: usize| Item::Integers(vec![count as u32], 1);
        let faces = || Item::Integers(self.triangles.iter().flat_map(|&[a, b, c]| [3, a, b, c]).collect(), 4);
        let (vertices, triangles) = (self.positions.len(), self.triangles.len());
        let floats = |floats: &[f32], width| Item::Floats(floats.to_vec(), width);
        vec![
            Item::Open("Frame"),
            Item::Open("Mesh"),
            count(vertices),
            floats(bytemuck::cast_slice(&self.positions), 3),
            count(triangles),
            faces(),
            Item::Open("MeshNormals"),
            count(vertices),
            floats(bytemuck::cast_slice(&self.normals), 3),
            count(triangles),
            faces(),
            Item::Close,
            Item::Open("MeshTextureCoords"),
            count(vertices),
            floats(bytemuck::cast_slice(&self.uvs), 2),
            Item::Close,
            Item::Close,
            Item::Close,
        ]
    }

    pub fn x_text(&self) -> Vec<u8> {
        let mut text = String::from("xof 0303txt 0032\n");
        for item in self.x_items() {
            let lines: Vec<String> = match item {
                Item::Open(template) => vec![format!("{template} {{")],
                Item::Close => vec!["}".into()],
                Item::Integers(count, 1) => vec![format!("{};", count[0])],
                Item::Integers(faces, width) => {
                    faces.chunks(width).map(|face| format!("3;{},{},{};", face[1], face[2], face[3])).collect()
                }
                Item::Floats(floats, width) => {
                    floats.chunks(width).map(|line| line.iter().map(|float| format!("{float:.6};")).collect()).collect()
                }
            };
            writeln!(text, "{}{}", lines.join(",\n"), if lines.len() > 1 { ";" } else { "" }).unwrap();
        }
        text.into()
    }

    pub fn x_binary(&self, float_bits: u32) -> Vec<u8> {
        let mut bytes = format!("xof 0303bin 00{float_bits}").into_bytes();
        let counted = |token: u8, count: usize| [token, 0].into_iter().chain((count as u32).to_le_bytes());
        for item in self.x_items() {
            match item {
                Item::Open(template) => bytes.extend(counted(1, template.len()).chain(template.bytes()).chain([10, 0])),
                Item::Close => bytes.extend([11, 0]),
                Item::Integers(all, _) => {
                    bytes.extend(counted(6, all.len()).chain(all.iter().flat_map(|n| n.to_le_bytes())))
                }
                Item::Floats(all, _) => {
                    bytes.extend(counted(7, all.len()));
                    for float in all {
                        match float_bits {
                            32 => bytes.extend(float.to_le_bytes()),
                            _ => bytes.extend(f64::from(float).to_le_bytes()),
                        }
                    }
                }
            }
        }
        bytes
    }

    pub fn obj(&self) -> Vec<u8> {
        let mut text = String::new();
        self.positions.iter().for_each(|p| writeln!(text, "v {:.6} {:.6} {:.6}", p.x, p.y, -p.z).unwrap());
        self.uvs.iter().for_each(|uv| writeln!(text, "vt {:.6} {:.6}", uv.x, 1.0 - uv.y).unwrap());
        self.normals.iter().for_each(|n| writeln!(text, "vn {:.6} {:.6} {:.6}", n.x, n.y, -n.z).unwrap());
        for [a, b, c] in self.triangles.iter().map(|triangle| triangle.map(|index| index + 1)) {
            writeln!(text, "f {a}/{a}/{a} {c}/{c}/{c} {b}/{b}/{b}").unwrap();
        }
        text.into()
    }

    /// The JSON and the buffer. Accessors 0 to 3 are positions, normals, texture coordinates and indices.
    pub fn gltf(&self) -> (Value, Vec<u8>) {
        let mirror = |vectors: &[Vec3]| -> Vec<Vec3> { vectors.iter().map(|v| v.with_z(-v.z)).collect() };
        let (positions, normals) = (mirror(&self.positions), mirror(&self.normals));
        let indices: Vec<u32> = self.triangles.iter().flat_map(|&[a, b, c]| [a, c, b]).collect();
        let arrays: [(&[u8], &str, u32, usize); 4] = [
            (bytemuck::cast_slice(&positions), "VEC3", 5126, positions.len()),
            (bytemuck::cast_slice(&normals), "VEC3", 5126, positions.len()),
            (bytemuck::cast_slice(&self.uvs), "VEC2", 5126, positions.len()),
            (bytemuck::cast_slice(&indices), "SCALAR", 5125, indices.len()),
        ];
        let (mut buffer, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
        for (bytes, kind, component, count) in arrays {
            accessors
                .push(json!({"bufferView": views.len(), "type": kind, "componentType": component, "count": count}));
            views.push(json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len()}));
            buffer.extend(bytes);
        }
        accessors[0]["min"] = json!(positions.iter().copied().reduce(Vec3::min));
        accessors[0]["max"] = json!(positions.iter().copied().reduce(Vec3::max));
        let json = json!({
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}]}],
            "accessors": accessors,
            "bufferViews": views,
            "buffers": [{"byteLength": buffer.len()}],
        });
        (json, buffer)
    }

    /// Each file's name and bytes.
    pub fn files(&self) -> [(&'static str, Vec<u8>); 4] {
        let (json, buffer) = self.gltf();
        [
            ("text.x", self.x_text()),
            ("binary.x", self.x_binary(32)),
            ("model.glb", glb(&json, &buffer)),
            ("model.obj", self.obj()),
        ]
    }
}

pub fn glb(json: &Value, buffer: &[u8]) -> Vec<u8> {
    let mut json = json.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + buffer.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &word(buffer.len()), b"BIN\0", buffer].concat()
}

//! Reading model files.

mod damaged;
mod gltf;
mod obj;
mod reference;
mod textures;
pub mod writers;
mod x;
mod x_fuzz;

use std::io::{Cursor, Write};

use glam::Vec3;
use multiplane::assets::model::Vertex;
use multiplane::assets::{AssetError, Loading, Model};
use writers::Shape;

/// Writes the files into a fresh folder, and loads the first.
fn load_among(files: &[(&str, &[u8])], loading: &Loading) -> Result<Model, AssetError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    Model::load(&folder.path().join(files[0].0), loading).inspect(assert_sound)
}

fn try_load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Model, AssetError> {
    load_among(&[(name, bytes.as_ref())], &Loading::default())
}

fn load(files: &[(&str, &[u8])]) -> Model {
    load_among(files, &Loading::default()).unwrap()
}

#[track_caller]
fn assert_refused(result: Result<Model, AssetError>, cause: &str) {
    let error = result.map(|model| model.indices.len()).expect_err(cause).to_string();
    assert!(error.contains(cause), "{error:?} should say {cause:?}");
}

/// What the renderer may take for granted of any model.
pub fn assert_sound(model: &Model) {
    let mut used = vec![false; model.vertices.len()];
    model.indices.iter().for_each(|&index| used[index as usize] = true);
    assert!(!used.is_empty() && !used.contains(&false));
    for vertex in &model.vertices {
        assert!(vertex.position.is_finite() && vertex.uv.is_finite() && vertex.normal.is_normalized(), "{vertex:?}");
    }
    let mut end = 0;
    for part in &model.parts {
        assert!(part.indices.start == end && !part.indices.is_empty() && part.indices.len() % 3 == 0);
        end = part.indices.end;
    }
    assert_eq!(end as usize, model.indices.len());
}

fn triangles(model: &Model) -> impl Iterator<Item = [Vertex; 3]> {
    model.indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|index| model.vertices[index as usize]))
}

/// Points out of a clockwise triangle's front, and is as long as the triangle is large.
fn front([a, b, c]: [Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position) / 2.0
}

fn area(model: &Model) -> f64 {
    triangles(model).map(|triangle| f64::from(front(triangle).length())).sum()
}

/// Every triangle faces the way that `outside` says of its first corner, and so do its normals.
#[track_caller]
fn assert_faces(model: &Model, outside: impl Fn(Vec3) -> Vec3) {
    for triangle in triangles(model) {
        let facing = front(triangle).normalize();
        assert!(facing.dot(outside(triangle[0].position)) > 0.0, "{triangle:?} is inside out");
        assert!(triangle.iter().all(|corner| corner.normal.abs_diff_eq(facing, 1e-4)), "{triangle:?} is lit wrongly");
    }
}

#[track_caller]
fn assert_is(model: &Model, shape: &Shape) {
    assert_eq!(model.indices.len(), shape.triangles.len() * 3);
    for (vertex, &index) in triangles(model).flatten().zip(shape.triangles.as_flattened()) {
        assert!(vertex.position.abs_diff_eq(shape.positions[index as usize], 1e-5));
        assert!(vertex.normal.abs_diff_eq(shape.normals[index as usize], 1e-5));
        assert!(vertex.uv.abs_diff_eq(shape.uvs[index as usize], 1e-5));
    }
    assert_eq!(model.vertices.len(), shape.positions.len());
}

/// One row of texels.
fn png(texels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_raw(texels.len() as u32, 1, texels.concat()).unwrap();
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Compresses a `.x` file in blocks of `block_bytes`, which refer back into each other.
fn mszip(file: &[u8], block_bytes: usize) -> Vec<u8> {
    let encoding = if &file[8..11] == b"txt" { b"tzip" } else { b"bzip" };
    let mut packed = [&file[..8], encoding, &file[12..16], &(file.len() as u32).to_le_bytes()].concat();
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    for block in file[16..].chunks(block_bytes) {
        encoder.write_all(block).unwrap();
        encoder.flush().unwrap();
        let empty_final_block = [3, 0];
        let data = [b"CK", &std::mem::take(encoder.get_mut())[..], &empty_final_block].concat();
        packed.extend([block.len(), data.len()].iter().flat_map(|&size| (size as u16).to_le_bytes()).chain(data));
    }
    packed
}

/// The shape in every encoding of every format.
fn every_file(shape: &Shape) -> Vec<(&'static str, Vec<u8>)> {
    let mut files = shape.files().to_vec();
    files.push(("double.x", shape.x_binary(64)));
    files.push(("tzip.x", mszip(&shape.x_text(), 300)));
    files.push(("bzip.x", mszip(&shape.x_binary(32), 300)));
    files.push(("model.gltf", gltf::with_data_uri(shape).to_string().into()));
    files
}

#[test]
fn every_format_gives_the_same_triangles() {
    let shape = Shape::terrain(24);
    for (name, bytes) in every_file(&shape) {
        let loading = Loading::default();
        assert_is(&load_among(&[(name, &bytes)], &loading).unwrap(), &shape);
        assert_eq!(loading.progress(), 1.0, "{name}");
    }
}

#[test]
fn text_is_read_however_it_was_saved() {
    let shape = Shape::terrain(2);
    let gltf = format!("{:#}", gltf::with_data_uri(&shape)).into_bytes();
    for (name, bytes) in [("모형 1.X", shape.x_text()), ("모형 1.OBJ", shape.obj()), ("모형 1.glTF", gltf)] {
        let text = String::from_utf8(bytes).unwrap();
        let marked = format!("\u{feff}{text}");
        let variants: [Vec<u8>; 8] = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace(' ', "\t").into(),
            text.replace('\n', " \n\n\t").into(),
            format!("\n{}", text.trim_end()).into(),
        ];
        variants.iter().for_each(|bytes| assert_is(&load(&[(name, bytes)]), &shape));
    }
}

#[test]
fn a_cancelled_load_stops() {
    for (name, bytes) in every_file(&Shape::terrain(2)) {
        let loading = Loading::default();
        loading.cancel();
        assert_eq!(load_among(&[(name, &bytes)], &loading).err(), Some(AssetError::Cancelled));
    }
}

//! The sRGB curve as tables. Devices only approximate it, and subtracting one bright colour from another turns that
//! small error into many bytes, so it can be measured.

use std::convert::Infallible;
use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec4};

use super::gpu::TEXTURE;
use super::pass::begin_plain_pass;
use super::target::{COLOR_FORMAT, format_in, view_as};
use super::{Gpu, RenderError, Target};
use crate::scene::BlendSpace;

/// This much light, or less, encodes as 0. As in `curve.wgsl`.
const DARKEST: f32 = 1.0 / 8192.0;
/// Each float from [`DARKEST`] to 1 is a step. Even steps would be too coarse in the dark to find a byte's edge.
const FULL: u32 = 1f32.to_bits() - DARKEST.to_bits();
/// The samples in a [`Row`], and the steps in a span.
const WIDTH: u32 = 256;

/// Amounts of light to encode: [`WIDTH`] of them, from the step `start`, `1 << shift` steps apart.
#[derive(Clone, Copy)]
struct Row {
    start: u32,
    shift: u32,
}

fn start_of_every_span() -> Vec<Row> {
    (0..FULL).step_by((WIDTH * WIDTH) as usize).map(|start| Row { start, shift: WIDTH.ilog2() }).collect()
}

/// The exact curve. Every search for a paint mode wants it, and it takes half a million powers to make.
pub(super) static IDEAL: LazyLock<Arc<Encoding>> = LazyLock::new(|| Arc::new(Encoding::ideal()));

/// The byte for each amount of light.
pub(super) struct Encoding {
    /// For each span its byte; or, if that changes within it, 256 more than its row in `edges`.
    spans: Vec<u16>,
    edges: Vec<u8>,
}

impl Encoding {
    /// `starts` holds the bytes of [`start_of_every_span`].
    fn new<E>(starts: &[u8], encode: impl FnOnce(&[Row]) -> Result<Vec<u8>, E>) -> Result<Self, E> {
        // A clean curve has 255.
        const MOST_EDGES: usize = 2048;
        let mut spans: Vec<u16> = starts.iter().chain(&[u8::MAX]).map(|&byte| byte.into()).collect();
        let mut rows = Vec::new();
        for span in (0..starts.len() - 1).filter(|&span| starts[span] != starts[span + 1]).take(MOST_EDGES) {
            spans[span] = 256 + rows.len() as u16;
            rows.push(Row { start: span as u32 * WIDTH, shift: 0 });
        }
        Ok(Self { spans, edges: encode(&rows)? })
    }

    fn ideal() -> Self {
        let byte = |step: u32| BlendSpace::Linear.encode(Vec4::splat(f32::from_bits(DARKEST.to_bits() + step))).0[0];
        let encode = |rows: &[Row]| -> Vec<u8> {
            rows.iter().flat_map(|row| (0..WIDTH).map(|column| row.start + (column << row.shift))).map(byte).collect()
        };
        let Ok(ideal) = Self::new(&encode(&start_of_every_span()), |rows| Ok::<_, Infallible>(encode(rows)));
        ideal
    }

    /// For light from 0 to 1.
    #[inline]
    pub fn byte(&self, light: f32) -> u8 {
        let step = light.max(DARKEST).to_bits() - DARKEST.to_bits();
        let span = self.spans[(step / WIDTH) as usize];
        u8::try_from(span).unwrap_or_else(|_| self.edges[((u32::from(span) - 256) * WIDTH + step % WIDTH) as usize])
    }
}

/// The light that `gpu` reads each byte as, and the bytes that it writes.
pub(super) fn measure(gpu: &Gpu) -> Result<([f32; 256], Encoding), RenderError> {
    let module = gpu.shader("curve", include_str!("../../shaders/curve.wgsl"));
    let reds = |target: &Target| Ok::<_, RenderError>(Vec::from_iter(target.read()?.pixels().map(|pixel| pixel[0])));
    let rows = start_of_every_span();
    let ramp = draw(gpu, &module, &rows, None)?;
    let (starts, floats) = (reds(&ramp)?, draw(gpu, &module, &rows, Some(&ramp))?.read()?);
    let mut decoded = [0.0; 256];
    for (&byte, &float) in starts.iter().zip(floats.as_chunks().0) {
        decoded[usize::from(byte)] = f32::from_le_bytes(float);
    }
    Ok((decoded, Encoding::new(&starts, |rows| reds(&draw(gpu, &module, rows, None)?))?))
}

/// Draws `rows` encoded; or, given that as `ramp`, what they decode to.
fn draw(gpu: &Gpu, module: &wgpu::ShaderModule, rows: &[Row], ramp: Option<&Target>) -> Result<Target, RenderError> {
    let (entry, space) = if ramp.is_some() { ("decode", BlendSpace::Gamma) } else { ("ramp", BlendSpace::Linear) };
    let layout = gpu.bind_group_layout(if ramp.is_some() { &[TEXTURE] } else { &[] });
    let pipeline = gpu.strip_pipeline(module, entry, &[], &layout, &[], format_in(COLOR_FORMAT, space).into());
    let ramp = ramp.map(|ramp| view_as(ramp.texture(), BlendSpace::Linear));
    let bindings = gpu.bind_group(&layout, ramp.as_ref().map(wgpu::BindingResource::TextureView).as_slice());
    let target = Target::new(gpu, UVec2::new(WIDTH, rows.len() as u32))?;
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = begin_plain_pass(&mut encoder, &view_as(target.texture(), space), None);
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    for (y, Row { start, shift }) in (0..).zip(rows) {
        pass.set_scissor_rect(0, y, WIDTH, 1);
        pass.draw(0..3, start + shift..start + shift + 1);
    }
    drop(pass);
    gpu.submit(encoder);
    Ok(target)
}

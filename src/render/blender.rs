//! A device's blender, imitated on the CPU, where a new blend state costs no pipeline.

use std::sync::Arc;

use glam::Vec4;

use super::curve::{self, Encoding};
use super::{Gpu, RenderError};
use crate::scene::{Blend, BlendSpace, Color, Equation, Factor, WriteMask};

pub struct Blender {
    decoded: [f32; 256],
    /// None in Gamma space.
    encoding: Option<Arc<Encoding>>,
    /// The source and both products are rounded to bytes, as software rasterisers do in Gamma space.
    works_in_bytes: bool,
}

impl Blender {
    /// One that works in exact arithmetic.
    pub fn ideal(space: BlendSpace) -> Self {
        Self {
            decoded: std::array::from_fn(|byte| space.decode(Color([byte as u8; 4])).x),
            encoding: (space == BlendSpace::Linear).then(|| curve::IDEAL.clone()),
            works_in_bytes: false,
        }
    }

    /// One that rounds as `gpu` does.
    pub fn of(gpu: &Gpu, space: BlendSpace) -> Result<Self, RenderError> {
        if space == BlendSpace::Gamma {
            let works_in_bytes = gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
            return Ok(Self { works_in_bytes, ..Self::ideal(space) });
        }
        let (decoded, encoding) = curve::measure(gpu)?;
        Ok(Self { decoded, encoding: Some(Arc::new(encoding)), works_in_bytes: false })
    }

    /// Like [`BlendSpace::decode`].
    #[inline]
    pub fn decode(&self, Color([red, green, blue, alpha]): Color) -> Vec4 {
        let table = &self.decoded;
        Vec4::new(table[red as usize], table[green as usize], table[blue as usize], f32::from(alpha) / 255.0)
    }

    /// Like [`BlendSpace::encode`], for values from 0 to 1.
    #[inline]
    fn encode(&self, value: Vec4) -> Color {
        let plain = Color::from_unit(value);
        let Some(encoding) = &self.encoding else { return plain };
        Color([encoding.byte(value.x), encoding.byte(value.y), encoding.byte(value.z), plain.0[3]])
    }

    /// The bytes that a target holds after one fragment. `blend` must be [normalised](Blend::normalized).
    #[inline]
    pub fn blend(&self, blend: Blend, source: Vec4, destination: Color) -> Color {
        let (blend, write) = (Blend { write: WriteMask::ALL, ..blend }, blend.write.0);
        let behind = self.decode(destination);
        let result =
            if self.works_in_bytes { apply_in_bytes(blend, source, behind) } else { blend.apply(source, behind) };
        let result = self.encode(result);
        Color(std::array::from_fn(|channel| if write[channel] { result.0[channel] } else { destination.0[channel] }))
    }
}

#[inline]
fn apply_in_bytes(blend: Blend, source: Vec4, destination: Vec4) -> Vec4 {
    // Adding and removing this leaves a whole number.
    const ROUNDER: f32 = (3 << 22) as f32;
    // Integer code divides a product by 255 as 257/65536, which now and then rounds the other way.
    const SHORTFALL: f32 = 65535.0 / 65536.0;
    let rounded = |value: Vec4| (value * 255.0 + ROUNDER - ROUNDER) * (1.0 / 255.0);
    let (source, constant) = (rounded(source.clamp(Vec4::ZERO, Vec4::ONE)), blend.constant.to_unit());
    let value = |factor: Factor| factor.value(source, destination, constant);
    let product = |term: Vec4, color, alpha| rounded(term * value(color).with_w(value(alpha).w) * SHORTFALL);
    let unscaled = |row: Equation| Equation::new(Factor::One, Factor::One, row.op);
    Blend { color: unscaled(blend.color), alpha: unscaled(blend.alpha), ..blend }.apply(
        product(source, blend.color.src, blend.alpha.src),
        product(destination, blend.color.dst, blend.alpha.dst),
    )
}

//! A device's blender, imitated on the CPU, where a new blend state costs no pipeline.

use glam::{UVec2, Vec4};

use super::gpu::TEXTURE;
use super::pass::begin_plain_pass;
use super::target::{COLOR_FORMAT, format_in, view_as};
use super::{Gpu, RenderError, Target};
use crate::scene::{Blend, BlendSpace, Color, Equation, Factor, WriteMask};

/// The steps from no light to full in which encoding is tabled; `curve.wgsl` draws one pixel for each.
const LIGHT_STEPS: usize = 1 << 16;

pub struct Blender {
    decoded: [f32; 256],
    encoded: Vec<u8>,
    /// The source and both products are rounded to bytes, as software rasterisers do in Gamma space.
    works_in_bytes: bool,
}

impl Blender {
    /// One that works in exact arithmetic.
    pub fn ideal(space: BlendSpace) -> Self {
        let light = |step| Vec4::splat(step as f32 / (LIGHT_STEPS - 1) as f32);
        Self {
            decoded: std::array::from_fn(|byte| space.decode(Color([byte as u8; 4])).x),
            encoded: match space {
                BlendSpace::Gamma => Vec::new(),
                BlendSpace::Linear => (0..LIGHT_STEPS).map(|step| space.encode(light(step)).0[0]).collect(),
            },
            works_in_bytes: false,
        }
    }

    /// One that rounds as `gpu` does. Devices only approximate the sRGB curve, and subtracting one bright colour from
    /// another turns that small error into many bytes, so the curve is measured.
    pub fn of(gpu: &Gpu, space: BlendSpace) -> Result<Self, RenderError> {
        if space == BlendSpace::Gamma {
            let works_in_bytes = gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
            return Ok(Self { works_in_bytes, ..Self::ideal(space) });
        }
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/curve.wgsl"));
        let ramp = measure(gpu, &module, None)?;
        let floats = measure(gpu, &module, Some(&ramp))?.read()?;
        let encoded: Vec<u8> = ramp.read()?.as_chunks::<4>().0.iter().map(|pixel| pixel[0]).collect();
        let mut decoded = [0.0; 256];
        for (&byte, &float) in encoded.iter().zip(floats.as_chunks().0) {
            decoded[usize::from(byte)] = f32::from_le_bytes(float);
        }
        Ok(Self { decoded, encoded, works_in_bytes: false })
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
        if self.encoded.is_empty() {
            return plain;
        }
        let byte = |light: f32| self.encoded[(light * (LIGHT_STEPS - 1) as f32 + 0.5) as usize];
        Color([byte(value.x), byte(value.y), byte(value.z), plain.0[3]])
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

/// Draws the ramp; or, given that, what it decodes to.
fn measure(gpu: &Gpu, module: &wgpu::ShaderModule, ramp: Option<&Target>) -> Result<Target, RenderError> {
    let (entry, space) = if ramp.is_some() { ("decode", BlendSpace::Gamma) } else { ("ramp", BlendSpace::Linear) };
    let layout = gpu.bind_group_layout(if ramp.is_some() { &[TEXTURE] } else { &[] });
    let pipeline = gpu.strip_pipeline(module, entry, &layout, &[], format_in(COLOR_FORMAT, space).into());
    let ramp = ramp.map(|ramp| view_as(ramp.texture(), BlendSpace::Linear));
    let bindings = gpu.bind_group(&layout, ramp.as_ref().map(wgpu::BindingResource::TextureView).as_slice());
    let target = Target::new(gpu, UVec2::splat(LIGHT_STEPS.isqrt() as u32))?;
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = begin_plain_pass(&mut encoder, &view_as(target.texture(), space), None);
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..3, 0..1);
    drop(pass);
    gpu.submit(encoder);
    Ok(target)
}

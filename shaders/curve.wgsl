// Measures a device's sRGB curve, both ways, in rows of 256 pixels.

// The float 1 / 8192. Each float above it is one step of light.
const DARKEST_BITS = 114u << 23u;

@group(0) @binding(0) var encoded: texture_2d<f32>;

struct Varyings {
    @builtin(position) position: vec4f,
    // The row's first step of light, whose low byte holds the shift from a column to a step.
    @location(0) @interpolate(flat) row: u32,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) row: u32) -> Varyings {
    return Varyings(covering_triangle(vertex), row);
}

// Amounts of light, for an sRGB target to encode.
@fragment
fn ramp(in: Varyings) -> @location(0) vec4f {
    let steps = (in.row & ~255u) + (u32(in.position.x) << (in.row & 255u));
    return vec4(bitcast<f32>(DARKEST_BITS + steps));
}

// What each byte of the ramp decodes to, as the four bytes of that float.
@fragment
fn decode(in: Varyings) -> @location(0) vec4f {
    return unpack4x8unorm(bitcast<u32>(textureLoad(encoded, vec2i(in.position.xy), 0).r));
}

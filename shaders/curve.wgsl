// Measures a device's sRGB curve, both ways, on a target of 256 x 256.

@group(0) @binding(0) var encoded: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// Every amount of light from 0 to 1, for an sRGB target to encode.
@fragment
fn ramp(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4((floor(position.y) * 256.0 + floor(position.x)) / 65535.0);
}

// What each byte of the ramp decodes to, as the four bytes of that float.
@fragment
fn decode(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return unpack4x8unorm(bitcast<u32>(textureLoad(encoded, vec2i(position.xy), 0).r));
}

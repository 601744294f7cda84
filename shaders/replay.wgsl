// Blends one pixel's fragments again, along a strip. Each covers the strip from its own column to the right end, so
// every column keeps the pixel as it was after one more fragment.

// The strip of the render-target groups one level further in.
@group(0) @binding(0) var inner: texture_2d<f32>;

struct Stroke {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) source: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) color: vec4f,
    @location(1) column: u32,
    @location(2) is_group: u32,
) -> Stroke {
    let left = f32(column) / f32(textureDimensions(inner).x) * 2.0 - 1.0;
    let corner = vec2(select(left, 1.0, (vertex & 1u) != 0u), select(-1.0, 1.0, (vertex & 2u) != 0u));
    let picture = select(vec4(1.0), textureLoad(inner, vec2(column, 0u), 0), is_group != 0u);
    return Stroke(vec4(corner, 0.0, 1.0), picture * color);
}

@fragment
fn fragment(stroke: Stroke) -> @location(0) vec4f {
    return stroke.source;
}

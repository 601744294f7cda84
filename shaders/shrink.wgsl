// Each pixel becomes the average of the texels under it, by the area that it covers of each.

@group(0) @binding(0) var picture: texture_2d<f32>;

// A pixel that covers more texels a side than this takes evenly spaced ones.
const MAX_TAPS = 32.0;

struct Cover {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Cover {
    let uv = vec2f(vec2(vertex & 1u, vertex >> 1u)) * 2.0;
    return Cover(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv * vec2f(textureDimensions(picture)));
}

@fragment
fn fragment(cover: Cover) -> @location(0) vec4f {
    let footprint = vec2(dpdx(cover.texel.x), dpdy(cover.texel.y));
    let low = max(cover.texel - footprint * 0.5, vec2(0.0));
    let high = min(cover.texel + footprint * 0.5, vec2f(textureDimensions(picture)));
    let stride = max(ceil(footprint / MAX_TAPS), vec2(1.0));
    var sum = vec4(0.0);
    for (var y = floor(low.y); y < high.y; y += stride.y) {
        for (var x = floor(low.x); x < high.x; x += stride.x) {
            let overlap = min(vec2(x, y) + stride, high) - max(vec2(x, y), low);
            sum += textureLoad(picture, vec2i(vec2(x, y)), 0) * overlap.x * overlap.y;
        }
    }
    return sum / ((high.x - low.x) * (high.y - low.y));
}

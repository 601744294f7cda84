// Every sprite, shape and mesh of a scene. The blend itself is the pipeline's; this only makes its source.

// False where a whole batch is Point, Clamp and unmipped, as most are: software rasterisers pay for every branch.
override GENERAL_SAMPLING: bool = true;

struct Frame {
    clip_from_world: mat4x4f,
    toward_light: vec4f,
    light: vec4f,
    ambient: vec4f,
}

// One draw. `render::look` writes these.
struct Look {
    // A quad's two corners; or a model's scale, then its alpha cutoff.
    shape: vec4f,
    // The texel coordinates at a quad's two corners.
    texels: vec4f,
    color: vec4f,
    // The frame's corner and size in the atlas, each as two 16-bit numbers.
    corner: u32,
    size: u32,
    flags: u32,
    node: u32,
}

const LINEAR = 1u;
const MIPMAPS = 2u;
const PREMULTIPLY_TEXELS = 4u;
const PREMULTIPLY = 8u;
const SOLID = 16u;
const LIT = 32u;
const LINEAR_SPACE = 64u;
// Two bits for the address mode across, then two for down.
const ADDRESS_SHIFT = vec2(8u, 10u);
const WRAP = 1u;
const MIRROR = 2u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> world_from_content: array<mat4x3f>;
@group(0) @binding(2) var<storage, read> looks: array<Look>;
// The draw list, as indices into `looks`.
@group(0) @binding(3) var<storage, read> order: array<u32>;
@group(1) @binding(0) var atlas: texture_2d<f32>;

// Pictures share an atlas so that they can share a draw. Sampling by hand keeps each one's edges and
// address modes exactly as if it had a texture of its own.

fn unpack(pair: u32) -> vec2i {
    return vec2i(vec2(pair & 0xffffu, pair >> 16u));
}

fn fetch(texel: vec2f, corner: vec2i, size: vec2i, flags: u32) -> vec4f {
    let mode = (vec2(flags) >> ADDRESS_SHIFT) & vec2(3u);
    let side = vec2f(size);
    let lap = floor((texel + 0.5) / side);
    let wrapped = texel - lap * side;
    let mirrored = select(wrapped, side - 1.0 - wrapped, fract(lap * 0.5) > vec2(0.25));
    let at = select(select(texel, wrapped, mode == vec2(WRAP)), mirrored, mode == vec2(MIRROR));
    let value = textureLoad(atlas, corner + clamp(vec2i(at), vec2(0), size - 1), 0);
    return select(value, vec4(value.rgb * value.a, value.a), (flags & PREMULTIPLY_TEXELS) != 0u);
}

fn sample_level(at: vec2f, corner: vec2i, size: vec2i, flags: u32) -> vec4f {
    if (flags & LINEAR) == 0u {
        return fetch(floor(at), corner, size, flags);
    }
    let low = floor(at - 0.5);
    let weight = at - 0.5 - low;
    let top = mix(fetch(low, corner, size, flags), fetch(low + vec2(1.0, 0.0), corner, size, flags), weight.x);
    let bottom = mix(fetch(low + vec2(0.0, 1.0), corner, size, flags), fetch(low + 1.0, corner, size, flags), weight.x);
    return mix(top, bottom, weight.y);
}

// `place` is a look's corner, size and flags.
fn sample_frame(texel: vec2f, place: vec3u) -> vec4f {
    let across = dpdx(texel);
    let down = dpdy(texel);
    // A pixel centre that falls exactly between two texels takes the one right of and below it, as the fill rule
    // does for edges. Left to rounding, an odd-sized sprite would drop some texels and double others.
    let nudged = texel + (across + down) / 256.0;
    var corner = unpack(place.x);
    let full_size = unpack(place.y);
    if !GENERAL_SAMPLING {
        return textureLoad(atlas, corner + clamp(vec2i(nudged), vec2(0), full_size - 1), 0);
    }

    let flags = place.z;
    let is_linear = (flags & LINEAR) != 0u;
    let at = select(nudged, texel, is_linear);
    var detail = 0.0;
    if (flags & MIPMAPS) != 0u {
        let last = f32(firstLeadingBit(max(full_size.x, full_size.y)));
        detail = clamp(0.5 * log2(max(max(dot(across, across), dot(down, down)), 1.0)), 0.0, last);
        detail = select(round(detail), detail, is_linear);
    }
    // The first level is on the left, and its halvings are in a column to its right.
    var size = full_size;
    var sum = vec4(0.0);
    for (var level = 0.0; level < detail + 1.0; level += 1.0) {
        let weight = 1.0 - abs(detail - level);
        if weight > 0.0 {
            sum += weight * sample_level(at * (vec2f(size) / vec2f(full_size)), corner, size, flags);
        }
        corner += select(vec2(0, size.y), vec2(size.x, 0), level == 0.0);
        size = max(size >> vec2(1u), vec2(1));
    }
    return sum;
}

fn source(color: vec4f, flags: u32) -> vec4f {
    return select(color, vec4(color.rgb * color.a, color.a), (flags & PREMULTIPLY) != 0u);
}

struct Quad {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) place: vec3u,
}

// The `place_` and `shade_` functions stand apart from their entry points because other shaders call them too.

// Four vertices for each entry of the draw list.
fn place_quad(vertex: u32) -> Quad {
    let look = looks[order[vertex >> 2u]];
    let far_side = (vec2(vertex) & vec2(1u, 2u)) != vec2(0u);
    let world = world_from_content[look.node] * vec4(select(look.shape.xy, look.shape.zw, far_side), 0.0, 1.0);
    let texel = select(look.texels.xy, look.texels.zw, far_side);
    return Quad(frame.clip_from_world * vec4(world, 1.0), texel, look.color, vec3(look.corner, look.size, look.flags));
}

fn shade_quad(quad: Quad) -> vec4f {
    return source(sample_frame(quad.texel, quad.place) * quad.color, quad.place.z);
}

@vertex
fn quad_vertex(@builtin(vertex_index) vertex: u32) -> Quad {
    return place_quad(vertex);
}

@fragment
fn quad_fragment(quad: Quad) -> @location(0) vec4f {
    return shade_quad(quad);
}

// One triangle over the whole target. Here `atlas` is the group's own target.
@vertex
fn target_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) entry: u32) -> Quad {
    let look = looks[order[entry]];
    return Quad(covering_triangle(vertex), vec2(0.0), look.color, vec3(0u, 0u, look.flags));
}

@fragment
fn target_fragment(quad: Quad) -> @location(0) vec4f {
    return textureLoad(atlas, vec2i(quad.clip.xy), 0) * quad.color;
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) place: vec3u,
    @location(3) vertex_color: vec4f,
    @location(4) normal: vec3f,
    @location(5) @interpolate(flat) cutoff: f32,
}

fn largest(v: vec3f) -> f32 {
    return max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
}

// The cofactor matrix is the inverse transpose without the division, so it survives a scale of zero.
fn turn_normal(axes: mat3x3f, normal: vec3f) -> vec3f {
    let m = axes * (1.0 / largest(abs(axes[0]) + abs(axes[1]) + abs(axes[2])));
    let turned = mat3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
    let outward = turned * select(1.0, -1.0, determinant(m) < 0.0) / largest(turned);
    return outward * inverseSqrt(max(dot(outward, outward), 1e-12));
}

fn place_part(entry: u32, position: vec3f, normal: vec3f, uv: vec2f, color: vec4f) -> Surface {
    let look = looks[order[entry]];
    let matrix = world_from_content[look.node];
    let scale = look.shape.xyz;
    return Surface(
        frame.clip_from_world * vec4(matrix * vec4(position * scale, 1.0), 1.0),
        uv * vec2f(unpack(look.size)),
        look.color,
        vec3(look.corner, look.size, look.flags),
        vec4(select(color.rgb, decode_srgb(color.rgb), (look.flags & LINEAR_SPACE) != 0u), color.a),
        turn_normal(mat3x3(matrix[0] * scale.x, matrix[1] * scale.y, matrix[2] * scale.z), normal),
        look.shape.w,
    );
}

fn light_on(surface: Surface, is_front: bool) -> vec3f {
    let normal = surface.normal * inverseSqrt(max(dot(surface.normal, surface.normal), 1e-12));
    let facing = dot(select(-normal, normal, is_front), frame.toward_light.xyz);
    return select(vec3(1.0), frame.ambient.rgb + frame.light.rgb * max(facing, 0.0), (surface.place.z & LIT) != 0u);
}

fn shade_part(surface: Surface, is_front: bool) -> vec4f {
    let flags = surface.place.z;
    var texel = sample_frame(surface.texel, surface.place) * surface.vertex_color;
    if texel.a < surface.cutoff {
        discard;
    }
    texel.a = select(texel.a, 1.0, (flags & SOLID) != 0u);

    return source(saturate(texel * surface.color * vec4(light_on(surface, is_front), 1.0)), flags);
}

@vertex
fn part_vertex(
    @builtin(instance_index) entry: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
) -> Surface {
    return place_part(entry, position, normal, uv, color);
}

@fragment
fn part_fragment(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return shade_part(surface, is_front);
}
